"""The colours and outlined shapes that the drawings of stalls are made from."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from fairgames.ui.pieces.art import GOLD, INK, RED, disc, fill, polar, shape

BLUE, GREEN, PINK, ORANGE = map(QColor, ("#3b86d6", "#3f9e58", "#ee87b0", "#f08a24"))
YELLOW, WOOD, STEEL, SKY = map(QColor, ("#fbdc3a", "#a9713c", "#c9ced4", "#e2f1fb"))
BRIGHT = (RED, GOLD, BLUE, PINK, GREEN, ORANGE)
EDGE = 1.6


def polygon(painter: QPainter, colour: QColor, *corners: tuple[float, float]) -> None:
    fill(painter, colour, INK, EDGE)
    painter.drawPolygon(shape(*corners))


def block(painter: QPainter, colour: QColor, x: float, y: float, wide: float, tall: float, corner: float = 2) -> None:
    fill(painter, colour, INK, EDGE)
    painter.drawRoundedRect(QRectF(x, y, wide, tall), corner, corner)


def ball(painter: QPainter, colour: QColor, radius: float, x: float, y: float) -> None:
    fill(painter, colour, INK, EDGE)
    disc(painter, radius, x, y)


def stroke(painter: QPainter, colour: QColor, width: float, *points: tuple[float, float]) -> None:
    painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolyline(shape(*points))


def star(painter: QPainter, colour: QColor, radius: float, x: float, y: float) -> None:
    points = (polar(radius * (0.45 if tip % 2 else 1), 36 * tip) for tip in range(10))
    polygon(painter, colour, *((x + point.x(), y + point.y()) for point in points))
