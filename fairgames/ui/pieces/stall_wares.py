"""Drawings of what stalls sell, and of the beanbag toss. Each is about the origin, 200 units wide and 140 tall."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from fairgames.ui.pieces.art import GOLD, INK, IVORY, RED, fill, letter, saved
from fairgames.ui.pieces.stall_shapes import (
    BLUE,
    BRIGHT,
    EDGE,
    GREEN,
    ORANGE,
    PINK,
    SKY,
    STEEL,
    WOOD,
    YELLOW,
    ball,
    block,
    polygon,
    star,
    stroke,
)

BREAD, BROWN = QColor("#e8ac5c"), QColor("#6b3d22")


def _dome(painter: QPainter, colour: QColor, x: float, base: float, wide: float, tall: float) -> None:
    fill(painter, colour, INK, EDGE)
    painter.drawChord(QRectF(x - wide / 2, base - tall, wide, 2 * tall), 0, 16 * 180)


def beanbags(painter: QPainter) -> None:
    polygon(painter, WOOD, (-14, -54), (62, -54), (90, 62), (-42, 62))
    for radius, colour in ((36, IVORY), (27, RED), (17, INK)):
        ball(painter, colour, radius, 24, -2)
    for x, y, turn, colour in ((-62, -36, -24, BLUE), (-68, 46, 12, GOLD), (58, 48, -10, GREEN)):
        with saved(painter):
            painter.translate(x, y)
            painter.rotate(turn)
            block(painter, colour, -17, -15, 34, 30, 9)
            star(painter, IVORY, 8, 0, 0)


def burger(painter: QPainter) -> None:
    block(painter, BREAD, -66, 34, 132, 26, 12)
    block(painter, BROWN, -72, 14, 144, 24, 12)
    polygon(painter, YELLOW, (-68, 10), (68, 10), (60, 17), (26, 17), (4, 34), (-20, 17), (-60, 17))
    block(painter, RED, -64, 1, 128, 11, 5)
    for x in range(-60, 61, 20):
        block(painter, GREEN, x - 13, -9, 26, 15, 7)
    _dome(painter, BREAD, 0, -4, 136, 56)
    fill(painter, IVORY)
    for x, y in ((-38, -24), (-18, -42), (-6, -22), (14, -44), (24, -26), (44, -20)):
        painter.drawEllipse(QPointF(x, y), 4.4, 2.2)


def cakes(painter: QPainter) -> None:
    for x, size, icing, case in ((-62, 0.72, YELLOW, GREEN), (62, 0.72, BROWN, GOLD), (0, 1, PINK, BLUE)):
        with saved(painter):
            painter.translate(x, 62)
            painter.scale(size, size)
            polygon(painter, case, (-40, -48), (40, -48), (29, 0), (-29, 0))
            for fold in range(-2, 3):
                stroke(painter, INK, 1, (13 * fold, -46), (10 * fold, -1))
            for wide, top in ((44, -100), (70, -84), (90, -66)):
                block(painter, icing, -wide / 2, top, wide, 22, 11)
            ball(painter, RED, 10, 0, -108)


def drinks(painter: QPainter) -> None:
    stroke(painter, RED, 5, (-44, -20), (-34, -56), (-14, -62))
    polygon(painter, IVORY, (-82, -36), (-14, -36), (-23, 62), (-73, 62))
    polygon(painter, ORANGE, (-80, -18), (-16, -18), (-23, 62), (-73, 62))
    for x, y in ((-60, 4), (-38, 18), (-54, 40)):
        ball(painter, YELLOW, 5, x, y)
    ball(painter, BLUE, 21, 70, 22)
    ball(painter, SKY, 12, 70, 22)
    block(painter, BLUE, 4, -8, 66, 70, 10)
    star(painter, IVORY, 18, 37, 27)
    for x in (20, 37, 54):
        stroke(painter, STEEL, 3.5, (x, -18), (x - 4, -27), (x + 3, -37), (x - 1, -46))


def castle(painter: QPainter) -> None:
    for x in range(-50, 50, 20):
        block(painter, YELLOW, x, -26, 20, 66, 9)
    _dome(painter, ORANGE, 0, 38, 56, 48)
    for side in (-1, 1):
        for top in (14, -10, -34):
            block(painter, RED, side * 66 - 17, top, 34, 26, 11)
        polygon(painter, BLUE, (side * 66 - 20, -32), (side * 66, -66), (side * 66 + 20, -32))
    for top, colour in ((50, GREEN), (35, BLUE)):
        block(painter, colour, -90, top, 180, 17, 8)
    star(painter, GOLD, 14, 0, -46)


def face(painter: QPainter) -> None:
    for side in (-1, 1):
        ball(painter, ORANGE, 15, -14 + side * 42, -44)
        ball(painter, PINK, 7, -14 + side * 42, -44)
    ball(painter, ORANGE, 58, -14, 6)
    for across in (-14, 0, 14):
        polygon(painter, INK, (across - 19, -49), (across - 9, -49), (across - 14, -26))
    for side in (-1, 1):
        for down in (-2, 16):
            polygon(painter, INK, (-14 + side * 56, down - 4), (-14 + side * 56, down + 5), (-14 + side * 36, down + 3))
        ball(painter, IVORY, 9, -14 + side * 21, -8)
        ball(painter, INK, 4, -14 + side * 21, -7)
    smile = QPainterPath(QPointF(-38, 28))
    smile.cubicTo(-32, 56, 4, 56, 10, 28)
    smile.closeSubpath()
    fill(painter, IVORY, INK, EDGE)
    painter.drawPath(smile)
    polygon(painter, PINK, (-23, 8), (-5, 8), (-14, 20))
    with saved(painter):
        painter.translate(72, 6)
        painter.rotate(16)
        polygon(painter, BLUE, (0, -62), (8, -42), (5, -30), (-5, -30), (-8, -42))
        block(painter, STEEL, -5, -30, 10, 16)
        block(painter, WOOD, -4, -14, 8, 72, 4)


def jar(painter: QPainter) -> None:
    block(painter, IVORY, -50, -46, 100, 112, 18)
    for place in range(28):
        line, across = divmod(place, 5)
        if across < 4 or not line % 2:
            ball(painter, BRIGHT[place % 6], 8.6, -35 + 17.5 * across + 9 * (line % 2), 53 - 15.5 * line)
    block(painter, RED, -40, -64, 80, 19, 5)
    for x, y, size in ((-76, -18, 54), (76, 16, 54)):
        letter(painter, "?", x, y, size, RED)
