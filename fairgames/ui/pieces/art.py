"""What the drawings of the pieces share. Each is drawn about the origin, in a box 100 units tall."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen

from fairgames.games.devices import Outcome
from fairgames.ui.kit.theme import DARK, poster_font

# The pieces are the same objects by day and by night.
INK = QColor("#231b14")
IVORY = QColor("#fffaf0")
RED = QColor("#c1271d")
GOLD = QColor("#f2c14e")
BRASS = QColor("#a3751a")
SHADOW = QColor(0, 0, 0, 70)


class Art(Protocol):
    width: float

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        """`time` runs from 0, as the piece is thrown, to 1, at rest on `outcome`."""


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


def disc(painter: QPainter, radius: float, x: float = 0, y: float = 0) -> None:
    painter.drawEllipse(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))


def letter(painter: QPainter, text: str, x: float, y: float, size: float, colour: QColor, widest: float = 100) -> None:
    """Centre `text` on a point. It is drawn as outlines, which turn and scale smoothly."""
    font = poster_font(40)
    path = QPainterPath()
    path.addText(0, 0, font, text)
    box = path.boundingRect()
    scale = min(size / 40, widest / max(1, box.width()))
    with saved(painter):
        painter.translate(x, y)
        painter.scale(scale, scale)
        painter.translate(-box.center().x(), QFontMetricsF(font).capHeight() / 2)
        painter.fillPath(path, colour)


def slowing(time: float) -> float:
    return 1 - (1 - time) ** 3


def colour_called(name: str, place: int) -> QColor:
    """The colour that a name such as `red` or `blue duck` speaks of, or else one picked by its place in a list."""
    own = {"red": RED, "black": INK, "yellow": QColor("#fbe94a"), "gold": QColor("#dba521"), "blue": QColor("#2569c9")}
    for word in name.lower().split():
        if word in own or (word != "transparent" and word in QColor.colorNames()):
            return own.get(word, QColor(word))
    return QColor(DARK.series[place % len(DARK.series)])


def legible_on(colour: QColor) -> QColor:
    return INK if 0.3 * colour.redF() + 0.6 * colour.greenF() + 0.1 * colour.blueF() > 0.5 else IVORY
