"""What the drawings of the pieces share. Each is drawn about the origin, in a box 100 units tall.

A drawing is given its piece's faces with their weights. That of a secret piece is given none, and so cannot tell.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import product
from threading import get_ident
from zlib import crc32

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from fairgames.games.devices import Outcome
from fairgames.ui.kit.theme import DARK, poster_font

# The pieces are the same objects by day and by night.
INK = QColor("#231b14")
IVORY = QColor("#fffaf0")
RED = QColor("#c1271d")
GOLD = QColor("#f2c14e")
BRASS = QColor("#a3751a")
TAN = QColor("#ecd9ae")
WOOD = QColor("#7a4a24")
SHADOW = QColor(0, 0, 0, 70)
# Marks where something is yet to be dealt.
CHALK = QColor(255, 248, 231, 110)
_GLOW = QColor(242, 193, 78, 90)
_OWN = {
    "red": RED,
    "black": INK,
    "white": IVORY,
    "yellow": QColor("#fbe94a"),
    "gold": QColor("#dba521"),
    "blue": QColor("#2569c9"),
    "green": QColor("#3fae5a"),
}
# Lettering that would shrink by more than this goes on two lines.
_SQUEEZE = 0.62

Faces = Mapping[str, int]


class Art:
    """The base of the drawing of a piece, in flight or at rest."""

    width = 100.0
    dealt = False
    """Whether it comes out of the bag or the deck that lies before it."""

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        """`time` runs from 0, as the piece is thrown, to 1, at rest on `outcome`."""
        raise NotImplementedError


class MarkedArt(Art):
    """Another drawing, with a letter or a ring added."""

    def __init__(self, art: Art, tag: str, *, lit: bool) -> None:
        self.art, self.tag, self.lit = art, tag, lit
        self._scale = 0.86 if tag else 1
        self.width, self.dealt = art.width * self._scale, art.dealt

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        if self.tag:
            if not (self.dealt and outcome and time < 1):
                letter(painter, self.tag, 0, 43, 13, IVORY)
            painter.translate(0, -7)
            painter.scale(self._scale, self._scale)
        if self.lit and time == 1:
            with saved(painter):
                half = self.art.width / 2 - 1.5
                fill(painter, _GLOW, GOLD, 2.5)
                painter.drawRoundedRect(QRectF(-half, -48.5, 2 * half, 97), 14, 14)
        self.art.draw(painter, outcome, time)


def draw_in(painter: QPainter, box: QRectF, art: Art, outcome: Outcome | None = None, time: float = 1) -> None:
    """Draw `art` as large as `box` allows."""
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(box.center())
        scale = min(box.width() / art.width, box.height() / 100)
        painter.scale(scale, scale)
        art.draw(painter, outcome, time)


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def fill(painter: QPainter, colour: QColor | None, edge: QColor | None = None, width: float = 1) -> None:
    painter.setBrush(colour if colour is not None else Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(edge, width, j=Qt.PenJoinStyle.RoundJoin) if edge is not None else QPen(Qt.PenStyle.NoPen))


def chalk(painter: QPainter) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(CHALK, 1.6, Qt.PenStyle.DashLine))


def disc(painter: QPainter, radius: float, x: float = 0, y: float = 0) -> None:
    painter.drawEllipse(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))


def chequer(painter: QPainter, box: QRectF, size: float) -> None:
    """A finish line, of squares about `size` across."""
    across, down = (max(1, round(side / size)) for side in (box.width(), box.height()))
    wide, tall = box.width() / across, box.height() / down
    for column, line in product(range(across), range(down)):
        square = QRectF(box.left() + column * wide, box.top() + line * tall, wide, tall)
        painter.fillRect(square, IVORY if (column + line) % 2 else INK)


def polar(radius: float, degrees: float) -> QPointF:
    """Clockwise from the top."""
    return QPointF(radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees)))


def shape(*corners: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(*corner) for corner in corners])


def polygon(corners: int, radius: float, turn: float = 0) -> QPolygonF:
    return QPolygonF([polar(radius, turn + 360 * corner / corners) for corner in range(corners)])


def letter(painter: QPainter, text: str, x: float, y: float, size: float, colour: QColor, widest: float = 100) -> None:
    """Centre `text` on a point. It is drawn as outlines, which turn and scale smoothly."""
    path, width = _outline(text, get_ident())
    scale = min(size / 40, widest / max(1, width))
    with saved(painter):
        painter.translate(x, y)
        painter.scale(scale, scale)
        painter.fillPath(path, colour)


def inscribe(painter: QPainter, face: str, x: float, y: float, size: float, colour: QColor, widest: float) -> None:
    """As `letter`, for a face that the user named, which may need two lines."""
    spaces = [place for place, each in enumerate(face) if each == " "]
    if not spaces or _outline(face, get_ident())[1] * size / 40 * _SQUEEZE <= widest:
        letter(painter, face, x, y, size, colour, widest)
        return
    cut = min(spaces, key=lambda place: abs(2 * place - len(face)))
    lines = face[:cut], face[cut + 1 :]
    size = min(0.7 * size, *(40 * widest / max(1, _outline(line, get_ident())[1]) for line in lines))
    for side, line in zip((-1, 1), lines, strict=True):
        letter(painter, line, x, y + side * 0.55 * size, size, colour, widest)


def plaque(painter: QPainter, text: str, y: float, widest: float = 88, size: float = 14) -> None:
    half = min(widest, _outline(text, get_ident())[1] * size / 40) / 2 + 5
    fill(painter, IVORY, INK, 0.7)
    painter.drawRoundedRect(QRectF(-half, y - 0.68 * size, 2 * half, 1.36 * size), 5, 5)
    letter(painter, text, 0, y, size, INK, widest)


@lru_cache(maxsize=2_000)
def _outline(text: str, thread: int) -> tuple[QPainterPath, float]:
    """A path changes as it is first drawn, so no two threads may share one."""
    font = poster_font(40)
    path = QPainterPath()
    path.addText(0, 0, font, text)
    box = path.boundingRect()
    return path.translated(-box.center().x(), QFontMetricsF(font).capHeight() / 2), box.width()


def slowing(time: float) -> float:
    return 1 - (1 - time) ** 3


def colour_in(name: str) -> QColor | None:
    """The colour that a name such as `red` or `blue duck` speaks of."""
    words = (word for word in name.lower().split() if word in _colour_names())
    return next((_OWN.get(word, QColor(word)) for word in words), None)


def colour_called(name: str, place: int | None = None) -> QColor:
    """As `colour_in`; or else one picked by the name's place in a list, or by the name alone."""
    if (named := colour_in(name)) is not None:
        return named
    return QColor(DARK.series[(crc32(name.encode()) if place is None else place) % len(DARK.series)])


def colours_of(faces: Iterable[str]) -> Callable[[str], QColor]:
    """Gives each face's colour when it is asked for, as a bag may have thousands."""
    places = {face: place for place, face in enumerate(faces)}
    return lambda face: colour_called(face, places.get(face))


@cache
def _colour_names() -> frozenset[str]:
    return frozenset(QColor.colorNames()) - {"transparent"}


def legible_on(colour: QColor) -> QColor:
    return INK if 0.3 * colour.redF() + 0.6 * colour.greenF() + 0.1 * colour.blueF() > 0.5 else IVORY
