"""Drawings of what is won: a car, a goat, a star and a rosette. Each is about 100 units wide, about the origin."""

import re

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import BRASS, GOLD, INK, IVORY, RED, SHADOW, disc, fill, polar, saved, shape

_GLASS = QColor("#bfe3f5")
_FLEECE = QColor("#f6f0e4")
_HORN = QColor("#8a6a3f")
_PINK = QColor("#eeb0a8")
_RIBBON = QColor("#2569c9")


def draw_prize(painter: QPainter, name: str) -> None:
    """Only the drawing reads the name, as it reads the names of colours. The ground is 45 units down."""
    words = set(re.findall(r"\w+", name.lower()))
    with saved(painter):
        if words & {"goat", "goats"}:
            _goat(painter)
        elif words & {"car", "cars"}:
            _car(painter)
        else:
            fill(painter, GOLD, BRASS, 3)
            painter.drawPolygon(star(5, 44, 20).translated(0, -16))
            art.plaque(painter, name, 38, 86, 19)


def star(points: int, outer: float, inner: float) -> QPolygonF:
    return QPolygonF([polar(inner if turn % 2 else outer, 180 * turn / points) for turn in range(2 * points)])


def draw_rosette(painter: QPainter, centre: QPointF, size: float) -> None:
    with saved(painter):
        painter.translate(centre)
        painter.scale(size / 100, size / 100)
        painter.translate(0, -14)
        fill(painter, _RIBBON.darker(120), IVORY, 2)
        for side in (-1, 1):
            painter.drawPolygon(shape((0, 10), (side * 20, 10), (side * 32, 58), (side * 19, 51), (side * 10, 63)))
        fill(painter, _RIBBON, IVORY, 2)
        painter.drawPolygon(star(14, 36, 29))
        fill(painter, GOLD, IVORY, 2.5)
        disc(painter, 21)
        fill(painter, RED)
        painter.drawPolygon(star(5, 17, 7))


def _car(painter: QPainter) -> None:
    fill(painter, GOLD, BRASS, 0.8)
    for x, y, size in ((-30, -26, 9), (2, -42, 13), (33, -22, 8)):
        painter.drawPolygon(star(4, size, size / 3.2).translated(x, y))
    fill(painter, SHADOW)
    painter.drawEllipse(QPointF(0, 45), 48, 4)
    body = QPainterPath(QPointF(-48, 34))
    body.cubicTo(-51, 18, -46, 13, -36, 11)
    body.cubicTo(-29, -9, -20, -11, -5, -11)
    body.cubicTo(9, -11, 14, -5, 23, 10)
    body.cubicTo(42, 12, 51, 17, 49, 34)
    body.closeSubpath()
    fill(painter, QColor("#dd2b1f"), RED.darker(160), 1.5)
    painter.drawPath(body)
    fill(painter, _GLASS, RED.darker(160), 1)
    painter.drawPolygon(shape((-29, 10), (-22, -3), (-17, -6), (-8, -6), (-8, 10)))
    painter.drawPolygon(shape((-4, 10), (-4, -6), (4, -6), (9, -2), (16, 10)))
    painter.drawLine(QPointF(-6, 12), QPointF(-6, 31))
    fill(painter, IVORY, INK, 0.6)
    for part in (QRectF(-52, 29, 11, 5), QRectF(41, 29, 11, 5), QRectF(-3, 15, 7, 2.5)):
        painter.drawRoundedRect(part, 2, 2)
    fill(painter, GOLD, INK, 0.6)
    painter.drawEllipse(QPointF(44.5, 21), 3, 4)
    for x in (-27, 27):
        for radius, colour in ((11.5, INK), (6.5, IVORY), (2.5, BRASS)):
            fill(painter, colour)
            disc(painter, radius, x, 34)


def _goat(painter: QPainter) -> None:
    edge = _HORN.darker(150)
    fill(painter, SHADOW)
    painter.drawEllipse(QPointF(6, 45), 38, 4)
    for x, shade in ((-8, 112), (30, 112), (-18, 100), (20, 100)):
        fill(painter, _FLEECE.darker(shade), edge, 1.3)
        painter.drawRect(QRectF(x, 14, 7.5, 27))
        fill(painter, edge, edge, 1.3)
        painter.drawRect(QRectF(x, 41, 7.5, 4))
    fill(painter, _FLEECE, edge, 1.3)
    painter.drawPolygon(shape((33, -3), (47, -15), (40, 6)))
    painter.drawRoundedRect(QRectF(-23, -7, 64, 34), 16, 16)
    fill(painter, _HORN.lighter(150))
    painter.drawEllipse(QPointF(22, 5), 11, 8)
    painter.translate(-15, -20)
    painter.rotate(-8)
    for side in (-1, 1):
        with saved(painter):
            painter.scale(side, 1)
            horn = QPainterPath(QPointF(3, -17))
            horn.cubicTo(4, -34, 14, -42, 25, -37)
            horn.cubicTo(16, -34, 13, -27, 12, -14)
            fill(painter, _HORN, edge, 1.3)
            painter.drawPath(horn)
            painter.translate(23, -7)
            painter.rotate(18)
            fill(painter, _FLEECE, edge, 1.3)
            painter.drawEllipse(QPointF(), 11, 5)
            fill(painter, _PINK)
            painter.drawEllipse(QPointF(), 7, 2.3)
    fill(painter, _HORN.lighter(170), edge, 1.3)
    painter.drawPolygon(shape((-7, 18), (7, 18), (4, 31), (0, 37), (-5, 30)))
    head = QPainterPath(QPointF(0, -20))
    head.cubicTo(22, -20, 17, 0, 11, 13)
    head.cubicTo(8, 25, -8, 25, -11, 13)
    head.cubicTo(-17, 0, -22, -20, 0, -20)
    fill(painter, _FLEECE, edge, 1.3)
    painter.drawPath(head)
    fill(painter, _PINK.darker(115))
    painter.drawEllipse(QPointF(0, 10), 5, 3)
    for side in (-1, 1):
        fill(painter, INK)
        disc(painter, 3, side * 8, -4)
        fill(painter, IVORY)
        disc(painter, 1, side * 8 + 1, -5)
    painter.setPen(QPen(edge, 1.2, c=Qt.PenCapStyle.RoundCap))
    painter.drawArc(QRectF(-6, 10, 12, 8), 200 * 16, 140 * 16)
