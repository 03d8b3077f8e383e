"""The deck, whose top card slides off and turns over."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from fairgames.games.devices import Outcome
from fairgames.ui.pieces.art import GOLD, INK, IVORY, RED, SHADOW, disc, fill, letter, saved, slowing

_CARD = QRectF(-30, -42, 60, 84)


class CardArt:
    width = 112.0

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        moved = slowing(time) if outcome else 0
        for depth in (2, 1, 0):
            with saved(painter):
                painter.translate(-19 * moved - 1.6 * depth, 1.2 * depth)
                painter.rotate(-5 * moved)
                _back(painter)
        if outcome:
            facing = math.cos(math.pi * time)
            painter.translate(19 * moved, -5 * math.sin(math.pi * time))
            painter.rotate(4 * moved)
            painter.scale(max(0.03, abs(facing)), 1)
            if facing > 0:
                _back(painter)
            else:
                _front(painter, outcome)


def _blank(painter: QPainter) -> None:
    fill(painter, SHADOW)
    painter.drawRoundedRect(_CARD.translated(1.2, 1.8), 6, 6)
    fill(painter, IVORY, IVORY.darker(150), 0.7)
    painter.drawRoundedRect(_CARD, 6, 6)


def _back(painter: QPainter) -> None:
    _blank(painter)
    fill(painter, RED)
    painter.drawRoundedRect(_CARD.adjusted(4, 4, -4, -4), 3, 3)
    fill(painter, RED.lighter(135))
    for x in range(-18, 19, 12):
        for y in range(-30, 31, 12):
            _diamond(painter, x, y, 4, 5)
    fill(painter, GOLD, IVORY, 1.2)
    disc(painter, 13)
    letter(painter, "?", 0, 0, 19, INK)


def _front(painter: QPainter, outcome: Outcome) -> None:
    _blank(painter)
    colour = RED if outcome.kind in ("diamonds", "hearts") else INK
    rank = outcome.face if outcome.face.isdigit() else outcome.face[0].upper()
    for turn in (0, 180):
        with saved(painter):
            painter.rotate(turn)
            letter(painter, rank, -17, -29, 20, colour, 20)
    _suit(painter, outcome.kind, colour)


def _suit(painter: QPainter, suit: str, colour: QColor) -> None:
    fill(painter, colour)
    if suit == "diamonds":
        _diamond(painter, 0, 0, 15, 20)
        return
    shape = QPainterPath(QPointF(0, 17))
    shape.setFillRule(Qt.FillRule.WindingFill)
    if suit == "clubs":
        for x, y in ((0, -10), (-9, 3), (9, 3), (0, 0)):
            shape.addEllipse(QPointF(x, y), 8, 8)
    else:
        shape.cubicTo(-30, -5, -11, -25, 0, -9)
        shape.cubicTo(11, -25, 30, -5, 0, 17)
    if suit != "hearts":
        painter.drawPolygon(QPolygonF([QPointF(0, 1), QPointF(6, 19), QPointF(-6, 19)]))
    if suit == "spades":
        painter.translate(0, -3)
        painter.rotate(180)
    painter.drawPath(shape)


def _diamond(painter: QPainter, x: float, y: float, across: float, down: float) -> None:
    corners = ((0, -down), (across, 0), (0, down), (-across, 0))
    painter.drawPolygon(QPolygonF([QPointF(x + right, y + below) for right, below in corners]))
