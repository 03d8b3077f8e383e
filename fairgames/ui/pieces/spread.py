"""Several pieces on the felt at once, laid out as large as the room allows."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from fairgames.games.devices import Outcome
from fairgames.ui.pieces.art import Art, draw_in, slowing

Shown = tuple[Art, Outcome | None]
"""A piece, and what it shows: nothing, until it is thrown."""

# The last piece sets off this far into the throw.
STAGGER = 0.3
# A bag or a deck that deals more than this stands beside the rows.
MOST_IN_LINE = 5
SOURCE_SHARE = 0.22


def places(widths: Sequence[float], box: QRectF) -> list[QRectF]:
    """A box for each piece, in reading order, in centred rows of much the same length."""
    best: tuple[float, list[list[float]]] = (0, [])
    for count in range(1, len(widths) + 1):
        if box.height() / (100 * count) <= best[0]:
            break
        rows: list[list[float]] = [[]]
        length = sum(widths) / count - 1e-6
        for width in widths:
            if sum(rows[-1]) >= length:
                rows.append([])
            rows[-1].append(width)
        scale = min(box.height() / (100 * len(rows)), box.width() / max(map(sum, rows)))
        # One row reads more easily, so another must earn its place.
        if scale > 1.08 * best[0]:
            best = scale, rows
    scale, rows = best
    boxes = []
    for line, row in enumerate(rows):
        corner = box.center() + QPointF(-sum(row) / 2, 100 * (line - len(rows) / 2)) * scale
        for width in row:
            boxes.append(QRectF(corner, QSizeF(width, 100) * scale))
            corner = boxes[-1].topRight()
    return boxes


def boxes_for(spread: Sequence[Shown], box: QRectF) -> list[QRectF]:
    widths = [art.width for art, _ in spread]
    if len(spread) <= MOST_IN_LINE + 1 or not all(art.dealt for art, _ in spread[1:]):
        return places(widths, box)
    side = min(SOURCE_SHARE * box.width(), box.height() * widths[0] / 100)
    rest = places(widths[1:], box.adjusted(side, 0, 0, 0))
    return [QRectF(min(each.left() for each in rest) - side, box.top(), side, box.height()), *rest]


def draw_spread(painter: QPainter, box: QRectF, spread: Sequence[Shown], time: float = 1) -> None:
    if not spread or box.isEmpty():
        return
    source, thrown = box.center(), sum(outcome is not None for _, outcome in spread)
    turn = 0
    for (art, outcome), place in zip(spread, boxes_for(spread, box), strict=True):
        own = time
        if outcome:
            own = own_time(time, turn, thrown)
            turn += 1
        if not art.dealt:
            source = place.center()
        if outcome and not own:
            # One that waits its turn must not show how it will land.
            draw_in(painter, place, art)
        elif outcome and art.dealt and own < 1:
            draw_in(painter, place, art)
            draw_in(painter, place.translated((source - place.center()) * (1 - slowing(own))), art, outcome, own)
        else:
            draw_in(painter, place, art, outcome, own)


def own_time(time: float, turn: int, thrown: int) -> float:
    """Pieces set off one after another, and the last comes to rest as the throw ends."""
    step = STAGGER / thrown
    return 1 if time >= 1 else min(1, max(0, (time - step * turn) / (1 - step * (thrown - 1))))
