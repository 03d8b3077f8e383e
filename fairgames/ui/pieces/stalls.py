"""Drawings of stalls, for their signs. Each is about the origin, in a box 200 units wide and 140 tall."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap

from fairgames.fair.settings import NO_PICTURE, OWN_PIECES
from fairgames.ui.pieces import stall_wares
from fairgames.ui.pieces.art import GOLD, INK, IVORY, RED, disc, fill, letter, polar, saved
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

WIDTH, HEIGHT = 200, 140


def draw_stall(painter: QPainter, box: QRectF, name: str) -> None:
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(box.center())
        scale = min(box.width() / WIDTH, box.height() / HEIGHT)
        painter.scale(scale, scale)
        _DRAWINGS[name][1](painter)


def picture_icon(name: str) -> QIcon:
    picture = QPixmap(2 * WIDTH, 2 * HEIGHT)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill(painter, SKY)
        painter.drawRoundedRect(picture.rect(), 20, 20)
        draw_stall(painter, QRectF(picture.rect()).adjusted(10, 10, -10, -10), name)
    return QIcon(picture)


def _ticket(painter: QPainter, colour: QColor, text: str, x: float, y: float, turn: float, size: float = 1) -> None:
    card, notches = QPainterPath(), QPainterPath()
    card.addRoundedRect(QRectF(-22, -13, 44, 26), 2, 2)
    for side in (-22, 22):
        notches.addEllipse(QPointF(side, 0), 4, 4)
    with saved(painter):
        painter.translate(x, y)
        painter.rotate(turn)
        painter.scale(size, size)
        fill(painter, colour, INK, EDGE / size)
        painter.drawPath(card.subtracted(notches))
        letter(painter, text, 0, 0, 16, INK, 30)


def _tombola(painter: QPainter) -> None:
    for side in (-1, 1):
        polygon(painter, WOOD, (side * 56 - 4, -14), (side * 56 + 4, -14), (side * 56 + 12, 58), (side * 56 - 12, 58))
    block(painter, WOOD, -72, 56, 144, 9)
    stroke(painter, INK, 4, (-58, -12), (74, -12), (74, 12), (84, 12))
    block(painter, RED, 80, 7, 16, 10, 4)
    for top, tall, colour in ((-56, 16, RED), (-40, 18, IVORY), (-22, 22, RED), (0, 18, IVORY), (18, 16, RED)):
        block(painter, colour, -48, top, 96, tall, 0)
    star(painter, GOLD, 21, 0, -10)
    _ticket(painter, PINK, "25", -76, -46, -20, 0.85)
    _ticket(painter, YELLOW, "60", 74, -50, 16, 0.85)


def _raffle(painter: QPainter) -> None:
    _ticket(painter, QColor("#9cd0f5"), "108", -42, -30, -16, 2.1)
    _ticket(painter, YELLOW, "342", 44, -24, 14, 2.1)
    _ticket(painter, PINK, "217", -2, 30, -5, 2.4)
    star(painter, GOLD, 13, -80, 40)
    star(painter, GOLD, 11, 80, 44)


def _lucky_dip(painter: QPainter) -> None:
    for x, y, turn, colour, ribbon in ((-34, -26, -18, BLUE, GOLD), (36, -24, 20, GREEN, PINK), (0, -36, 3, GOLD, RED)):
        with saved(painter):
            painter.translate(x, y)
            painter.rotate(turn)
            for side in (-1, 1):
                polygon(painter, ribbon, (0, -19), (side * 14, -31), (side * 15, -20))
            block(painter, colour, -19, -19, 38, 46)
            block(painter, ribbon, -4, -19, 8, 46, 0)
    for stripe in range(7):
        left, right = stripe / 3.5 - 1, (stripe + 1) / 3.5 - 1
        polygon(
            painter, IVORY if stripe % 2 else RED, (left * 58, -4), (right * 58, -4), (right * 46, 66), (left * 46, 66)
        )
    block(painter, RED, -63, -11, 126, 12, 5)
    ball(painter, GOLD, 20, 0, 33)
    letter(painter, "?", 0, 33, 32, INK)


def _lolly_tree(painter: QPainter) -> None:
    polygon(painter, RED, (-22, 46), (22, 46), (17, 67), (-17, 67))
    polygon(painter, GREEN, (0, -52), (44, 46), (-44, 46))
    sides = [(side * (10 + 11 * row), -28 + 23 * row, side * 62) for row in range(4) for side in (-1, 1)]
    middle = [(0, -44, 0), (0, 8, 0), (-12, 40, -12), (12, 40, 12)]
    for place, (x, y, turn) in enumerate(sides + middle):
        end = polar(26 if place < len(sides) else 16, turn)
        for colour, width in ((INK, 4.4), (IVORY, 2.2)):
            stroke(painter, colour, width, (x, y), (x + end.x(), y + end.y()))
        ball(painter, (RED, GOLD, BLUE, PINK, ORANGE)[place % 5], 8.5, x + end.x(), y + end.y())
        fill(painter, QColor(255, 255, 255, 170))
        disc(painter, 2.2, x + end.x() - 3, y + end.y() - 3)


def _duck(painter: QPainter) -> None:
    stroke(painter, WOOD, 4, (94, -46), (-20, -66))
    stroke(painter, INK, 1.6, (-20, -66), (-20, -52))
    painter.setPen(QPen(INK, 2.6))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(-20, -45), 6.5, 6.5)
    body, head = QPainterPath(QPointF(-48, 8)), QPainterPath()
    body.cubicTo(-20, -6, 0, 8, 24, 4)
    body.quadTo(44, 2, 58, -14)
    body.cubicTo(74, 20, 56, 56, 8, 56)
    body.cubicTo(-50, 58, -66, 28, -48, 8)
    head.addEllipse(QPointF(-22, -14), 26, 26)
    polygon(painter, ORANGE, (-44, -18), (-68, -14), (-63, -5), (-44, -2))
    fill(painter, YELLOW, INK, EDGE)
    painter.drawPath(body.united(head))
    wing = QPainterPath(QPointF(-10, 20))
    wing.quadTo(16, 22, 38, 14)
    wing.cubicTo(36, 44, -4, 44, -10, 20)
    fill(painter, GOLD, INK, EDGE)
    painter.drawPath(wing)
    ball(painter, INK, 3.2, -31, -21)
    water = QPainterPath(QPointF(-90, 46))
    for left in range(-90, 90, 30):
        water.quadTo(left + 15, 60, left + 30, 46)
    water.quadTo(88, 68, 66, 68)
    water.lineTo(-66, 68)
    water.quadTo(-88, 68, -90, 46)
    fill(painter, BLUE, INK, EDGE)
    painter.drawPath(water)


def _wheel(painter: QPainter) -> None:
    polygon(painter, WOOD, (0, -6), (30, 68), (-30, 68))
    ball(painter, WOOD, 57, 0, -4)
    for sector in range(12):
        fill(painter, BRIGHT[sector % 6], INK, EDGE / 2)
        painter.drawPie(QRectF(-51, -55, 102, 102), 16 * (15 + 30 * sector), 16 * 30)
    ball(painter, IVORY, 9, 0, -4)
    polygon(painter, IVORY, (-8, -68), (8, -68), (0, -46))


def _cans(painter: QPainter) -> None:
    block(painter, WOOD, -42, 56, 132, 9)
    for place, (x, y) in enumerate(((-10, 18), (24, 18), (58, 18), (7, -20), (41, -20), (24, -58))):
        block(painter, STEEL, x - 15, y, 30, 38, 3)
        block(painter, BRIGHT[place], x - 15, y + 8, 30, 22, 0)
        star(painter, IVORY, 8, x, y + 19.5)
    for down in (0, 11, 22):
        stroke(painter, INK, 1.8, (-94, -8 + down), (-76, -16 + down))
    ball(painter, RED, 15, -56, -14)
    fill(painter, QColor(255, 255, 255, 170))
    disc(painter, 3.5, -61, -20)


def _dice(painter: QPainter) -> None:
    for place, turn in enumerate((-10, 6, -4, 8, -7, 12)):
        with saved(painter):
            painter.translate(62 * (place % 3 - 1), 62 * (place // 3) - 31)
            painter.rotate(turn)
            block(painter, RED if place % 2 else IVORY, -24, -24, 48, 48, 9)
            fill(painter, IVORY if place % 2 else INK)
            for pip in range(6):
                disc(painter, 4.6, 22 * (pip % 2) - 11, 13 * (pip // 2 - 1))


def _fruit(painter: QPainter) -> None:
    stroke(painter, INK, 4, (76, 20), (88, 20), (88, -30))
    ball(painter, RED, 8, 88, -36)
    block(painter, RED, -88, -56, 166, 112, 14)
    for x in (-56, -5, 46):
        star(painter, GOLD, 9, x, -43)
        block(painter, IVORY, x - 22, -29, 44, 60, 6)
        stroke(painter, INK, 2.2, (x, -6), (x + 1, -17))
        polygon(painter, GREEN, (x + 1, -14), (x + 8, -22), (x + 15, -19), (x + 9, -12))
        apple, half = QPainterPath(), QPainterPath()
        apple.addEllipse(QPointF(x - 5, 7), 11.5, 15)
        half.addEllipse(QPointF(x + 5, 7), 11.5, 15)
        fill(painter, QColor("#8cc63f"), INK, EDGE)
        painter.drawPath(apple.united(half))
    block(painter, GOLD, -35, 38, 60, 10, 4)


_DRAWINGS: dict[str, tuple[str, Callable[[QPainter], None]]] = {
    "tombola": ("Tombola drum", _tombola),
    "raffle": ("Tickets", _raffle),
    "lucky dip": ("Lucky dip", _lucky_dip),
    "lolly tree": ("Lolly tree", _lolly_tree),
    "duck": ("Duck", _duck),
    "wheel": ("Wheel", _wheel),
    "cans": ("Tin cans", _cans),
    "dice": ("Six dice", _dice),
    "fruit": ("Fruit machine", _fruit),
    "beanbags": ("Beanbags", stall_wares.beanbags),
    "burger": ("Burger", stall_wares.burger),
    "cake": ("Cakes", stall_wares.cakes),
    "drink": ("Drinks", stall_wares.drinks),
    "castle": ("Bouncy castle", stall_wares.castle),
    "face": ("Painted face", stall_wares.face),
    "jar": ("Jar of sweets", stall_wares.jar),
}
PICTURE_NAMES = {OWN_PIECES: "The game's pieces", NO_PICTURE: "None"} | {key: it[0] for key, it in _DRAWINGS.items()}
