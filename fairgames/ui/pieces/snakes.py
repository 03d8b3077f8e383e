"""Drawings of a snake and a ladder between two points. `unit` is the size of a square."""

import math

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from fairgames.ui.pieces.art import INK, IVORY, RED, SHADOW, disc, fill, saved, shape

_SKINS = (("#2f9e4f", "#f5e663"), ("#8e44ad", "#f7c9ea"), ("#e2661b", "#ffe2a8"), ("#1f8fb5", "#d3f3ff"))
_TIMBER = QColor("#d9a04f")


def along_snake(head: QPointF, tail: QPointF, unit: float, share: float) -> QPointF:
    """The point of its spine that is `share` of the way down."""
    line = QLineF(head, tail)
    if not (length := line.length()):
        return head
    bends = max(2, round(length / unit / 0.95))
    sway = 0.2 * unit * math.sin(math.pi * bends * share) * min(1, 0.35 + 3 * share)
    return line.pointAt(share) + QPointF(-line.dy(), line.dx()) * (sway / length)


def draw_snake(painter: QPainter, head: QPointF, tail: QPointF, unit: float, number: int) -> None:
    skin, spots = map(QColor, _SKINS[number % len(_SKINS)])
    count = max(24, round(12 * QLineF(head, tail).length() / unit))
    spine = [along_snake(head, tail, unit, place / count) for place in range(count + 1)]
    girths = [0.095 * unit * min(1, 0.06 + 2.4 * (1 - place / count)) for place in range(count + 1)]
    left, right = [], []
    for place, (point, girth) in enumerate(zip(spine, girths, strict=True)):
        turn = math.radians(QLineF(spine[max(0, place - 1)], spine[min(count, place + 1)]).angle())
        left.append(point + QPointF(math.sin(turn), math.cos(turn)) * girth)
        right.append(point - QPointF(math.sin(turn), math.cos(turn)) * girth)
    body = QPolygonF(left + right[::-1])
    fill(painter, SHADOW)
    painter.drawPolygon(body.translated(0.025 * unit, 0.035 * unit))
    fill(painter, skin, skin.darker(220), 0.018 * unit)
    painter.drawPolygon(body)
    fill(painter, spots)
    for point, girth in zip(spine[3::3], girths[3::3], strict=True):
        disc(painter, 0.5 * girth, point.x(), point.y())
    with saved(painter):
        painter.translate(head)
        painter.rotate(-QLineF(spine[2], head).angle())
        painter.scale(unit / 100, unit / 100)
        fill(painter, None, RED, 2.6)
        painter.drawPolyline(shape((16, 0), (28, 0), (34, -5), (28, 0), (34, 5)))
        fill(painter, skin, skin.darker(220), 1.8)
        painter.drawEllipse(QPointF(2, 0), 19, 14.5)
        for side in (-1, 1):
            fill(painter, IVORY, INK, 1)
            disc(painter, 5.6, 2, side * 7.5)
            fill(painter, INK)
            disc(painter, 2.8, 3.6, side * 7.2)
            disc(painter, 1.1, 15, side * 3.5)


def draw_ladder(painter: QPainter, foot: QPointF, top: QPointF, unit: float) -> None:
    line = QLineF(foot, top)
    length = 100 * line.length() / unit
    rungs = max(2, round(length / 26))
    bars = [QLineF(x, -14, x, 14) for x in (length * rung / rungs for rung in range(rungs + 1))]
    bars += [QLineF(-11, y, length + 11, y) for y in (-14, 14)]
    for shift, colour, width in ((3, SHADOW, 7.5), (0, _TIMBER.darker(260), 7.5), (0, _TIMBER, 4.4)):
        with saved(painter):
            painter.translate(foot + QPointF(shift, shift) * unit / 100)
            painter.rotate(-line.angle())
            painter.scale(unit / 100, unit / 100)
            painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(bars)
