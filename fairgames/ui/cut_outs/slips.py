"""Counters, cards, doors and tokens to cut out. They share their edges, so that a few straight cuts part them all."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from fairgames.lesson.papers.cut_outs import Doors, Slips
from fairgames.ui.cut_outs.pen import colour_of, cutting, label, solid
from fairgames.ui.paper.blocks import GAP, Strip
from fairgames.ui.pieces.art import disc, saved
from fairgames.ui.pieces.tokens import player_colour

CARD, DOOR, PRIZE, TOKEN = QSizeF(96, 134), QSizeF(120, 180), QSizeF(96, 96), QSizeF(34, 34)
# The side of a counter, and the most that are cut as large.
COUNTERS = ((78, 12), (60, 64), (48, 130))
SMALLEST_COUNTER = 36
MOST_LARGE_DOORS = 8

Face = Callable[[QPainter, QRectF, str], None]


def slip_strips(slips: Slips, page: QSizeF) -> Iterator[Strip]:
    side = next((side for side, most in COUNTERS if len(slips.labels) <= most), SMALLEST_COUNTER)
    if (longest := _longest(slips.labels)) > 8:
        side = max(side, 60)
    size = CARD if slips.cards else QSizeF(side, side)
    return _sheet(slips.labels, size, page, partial(_slip, slips.title if longest else "", longest))


def door_strips(doors: Doors, page: QSizeF) -> Iterator[Strip]:
    scale = 1 if len(doors.labels) <= MOST_LARGE_DOORS else 0.6
    yield from _sheet(doors.labels, DOOR * scale, page, _door)
    yield from _sheet(doors.prizes, PRIZE * scale, page, partial(_slip, "", _longest(doors.prizes)))
    yield from _sheet(doors.labels, TOKEN, page, partial(_slip, "", _longest(doors.labels)))


def token_strips(tokens: Sequence[str], page: QSizeF) -> Iterator[Strip]:
    def token(painter: QPainter, box: QRectF, text: str) -> None:
        solid(painter, 3, player_colour(tokens.index(text)))
        disc(painter, 0.38 * box.width(), box.center().x(), box.center().y())
        label(painter, box.adjusted(8, 8, -8, -8), text, 13)

    return _sheet(tokens, TOKEN, page, token)


def _longest(labels: Sequence[str]) -> int:
    return max((len(line) for text in labels for line in text.splitlines()), default=0)


def _sheet(labels: Sequence[str], size: QSizeF, page: QSizeF, face: Face) -> Iterator[Strip]:
    """A few rows stay together."""
    across = int(page.width() // size.width())
    for first in range(0, len(labels), across):
        paint = partial(_row, labels[first : first + across], size.width(), face)
        yield Strip(size.height(), paint, keep=len(labels) <= 4 * across and first + across < len(labels))
    yield Strip(GAP)


def _row(labels: Sequence[str], width: float, face: Face, painter: QPainter, box: QRectF) -> None:
    for place, text in enumerate(labels):
        with saved(painter):
            face(painter, QRectF(box.left() + place * width, box.top(), width, box.height()), text)
    cutting(painter)
    edges = [box.left() + place * width for place in range(len(labels) + 1)]
    # Each line starts at the left, so that its dashes fall on those of the row above.
    painter.drawLines([QLineF(edges[0], y, edges[-1], y) for y in (box.top(), box.bottom())])
    painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in edges])


def _slip(piece: str, longest: int, painter: QPainter, box: QRectF, text: str) -> None:
    """It bears the name of its `piece`, so that two bags can be sorted out again. The `longest` line sizes all."""
    inside = box.adjusted(4, 4, -4, -4)
    if (colour := colour_of(text)) is not None:
        solid(painter, 3, colour)
        painter.drawRoundedRect(inside.adjusted(1, 1, -1, -1), 8, 8)
        inside.adjust(4, 3, -4, -3)
    if box.width() >= 48:
        label(painter, QRectF(inside.left(), inside.bottom() - 8, inside.width(), 8), piece, 6, bold=False)
        inside.adjust(0, 6, 0, -8)
    label(painter, inside, text, box.width() / min(7.5, max(2.6, 0.9 * longest)), loose=True)


def _door(painter: QPainter, box: QRectF, text: str) -> None:
    unit = box.width() / 12
    solid(painter, 1.4)
    painter.drawRect(door := box.adjusted(unit, unit, -unit, -unit))
    solid(painter)
    plate = door.adjusted(1.5 * unit, 1.5 * unit, -1.5 * unit, -9 * unit)
    painter.drawRects([plate, plate.translated(0, 7.5 * unit)])
    disc(painter, 0.5 * unit, door.right() - unit, door.center().y())
    label(painter, plate.adjusted(2, 2, -2, -2), text, 4 * unit)
