"""The drawing of a horse and its rider, facing right: about 130 units long and 100 tall, about the origin."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from fairgames.ui.pieces.art import INK, IVORY, SHADOW, disc, fill, polar, saved, shape

LENGTH = 130
_COATS = ("#8a4b22", "#3d2c22", "#b8722f", "#77716c", "#5f3418")
_SKIN = QColor("#d9a57c")


def draw_horse(painter: QPainter, number: int, silks: QColor, stride: float) -> None:
    """A whole `stride` is one bound of its gallop."""
    coat, beat = QColor(_COATS[number % len(_COATS)]), 2 * math.pi * stride
    hair = coat.darker(220)
    with saved(painter):
        fill(painter, SHADOW)
        painter.drawEllipse(QPointF(-4, 44), 44, 4)
        painter.translate(0, -5 * abs(math.sin(beat / 2)))
        painter.rotate(4 * math.sin(beat))
        _legs(painter, coat.darker(140), beat + 0.9)
        tail = QPainterPath(QPointF(-34, -5))
        tail.cubicTo(-48, -16, -54, -2, -66, -4 + 6 * math.sin(beat))
        tail.cubicTo(-58, 14, -46, 2, -35, 2)
        painter.fillPath(tail, hair)
        fill(painter, hair)
        painter.drawPolygon(
            shape((42, -35), (30, -35), (32, -31), (21, -28), (25, -24), (13, -19), (18, -16), (9, -8), (30, -10))
        )
        _legs(painter, coat, beat)
        body = QPainterPath(QPointF(-26, -9))
        body.cubicTo(-16, -10, -4, -5, 12, -9)
        body.cubicTo(24, -16, 28, -28, 39, -32)
        body.lineTo(40, -42)
        body.lineTo(46, -32)
        body.cubicTo(53, -28, 58, -20, 64, -14)
        body.cubicTo(66, -8, 60, -5, 56, -8)
        body.cubicTo(51, -11, 46, -11, 43, -15)
        body.cubicTo(38, -8, 37, 0, 33, 8)
        body.cubicTo(28, 22, 4, 21, -12, 16)
        body.cubicTo(-44, 26, -46, -8, -26, -9)
        painter.fillPath(body, coat)
        fill(painter, IVORY)
        disc(painter, 2, 48, -24)
        _rider(painter, silks)


def _legs(painter: QPainter, colour: QColor, beat: float) -> None:
    for hip, swing, bend in (
        (QPointF(23, 10), 18 + 42 * math.cos(beat), -42 + 30 * math.cos(beat + 1)),
        (QPointF(-27, 9), -18 - 38 * math.cos(beat), -8 - 24 * math.sin(beat)),
    ):
        knee = hip + polar(19, 180 - swing)
        hoof = knee + polar(18, 180 - swing - bend)
        for start, end, width in ((hip, knee, 9), (knee, hoof, 5.5)):
            painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(start, end)
        fill(painter, INK)
        disc(painter, 3.6, hoof.x(), hoof.y())


def _rider(painter: QPainter, silks: QColor) -> None:
    fill(painter, silks, IVORY, 1.5)
    painter.drawPolygon(shape((-17, -8), (11, -8), (9, 11), (-15, 11)))
    _limb(painter, shape((-8, -21), (5, -12)), IVORY, 9)
    _limb(painter, shape((5, -11), (-1, 1), (4, 2)), INK, 5.5)
    _limb(painter, shape((-6, -24), (9, -32)), silks, 13)
    _limb(painter, shape((9, -30), (15, -21), (25, -21)), silks.darker(120), 5)
    fill(painter, _SKIN)
    disc(painter, 6.5, 19, -39)
    fill(painter, silks, INK, 0.8)
    cap = QPainterPath(QPointF(11.5, -39))
    cap.cubicTo(11, -50, 25, -50, 26, -42)
    cap.lineTo(31, -40)
    cap.closeSubpath()
    painter.drawPath(cap)


def _limb(painter: QPainter, line: QPolygonF, colour: QColor, width: float) -> None:
    painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolyline(line)
