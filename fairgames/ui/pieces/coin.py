"""Coins, which turn over in the air."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from fairgames.games.devices import SIDES, Outcome
from fairgames.ui.pieces.art import BRASS, GOLD, SHADOW, disc, fill, letter, saved

_SILVER = QColor("#dfe3e6"), QColor("#7d868d"), QColor("#363d43")
_GOLDEN = GOLD, BRASS, QColor("#553a05")


class CoinArt:
    """One coin; or, for TwoUP, a pair, whose outcome has a 1 in `dice` for each head."""

    def __init__(self, count: int = 1) -> None:
        self.count = count
        self.width = 100.0 * count

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        for place in range(self.count):
            heads = (bool(outcome.dice[place]) if outcome.dice else outcome.face == SIDES[0]) if outcome else None
            with saved(painter):
                painter.translate(100 * place - 50 * (self.count - 1), 0)
                _flip(painter, heads, time, 3 + place)


def _flip(painter: QPainter, heads: bool | None, time: float, turns: int) -> None:
    height = math.sin(math.pi * time)
    facing = math.cos(2 * math.pi * turns * (1 - time) ** 1.4)
    fill(painter, SHADOW)
    painter.drawEllipse(QPointF(2, 4 + 30 * height), 41 - 14 * height, 41 - 35 * math.sqrt(height))
    painter.translate(0, -14 * height)
    painter.scale(1 - 0.18 * height, max(0.06, abs(facing)) * (1 - 0.18 * height))
    _face(painter, None if heads is None else heads == (facing > 0))


def _face(painter: QPainter, heads: bool | None) -> None:
    metal, rim, stamp = _SILVER if heads is False else _GOLDEN
    fill(painter, metal, rim, 2.5)
    disc(painter, 41)
    fill(painter, rim)
    for bead in range(36):
        disc(painter, 1, 36.5 * math.cos(bead * math.pi / 18), 36.5 * math.sin(bead * math.pi / 18))
    fill(painter, metal.lighter(108), rim, 0.8)
    disc(painter, 33)
    fill(painter, stamp)
    if heads is None:
        letter(painter, "?", 0, 0, 44, stamp)
        return
    if heads:
        disc(painter, 9, 0, -16)
        shoulders = QPainterPath(QPointF(0, 7))
        shoulders.arcTo(QRectF(-17, -6, 34, 26), 0, 180)
        painter.drawPath(shoulders)
    else:
        reaches = [(7.5 if point % 2 else 18.5, point * math.pi / 5) for point in range(10)]
        painter.drawPolygon(QPolygonF([QPointF(r * math.sin(a), -8 - r * math.cos(a)) for r, a in reaches]))
    letter(painter, SIDES[not heads].upper(), 0, 16.5, 12, stamp, 44)
