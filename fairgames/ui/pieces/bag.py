"""The bag, which is shaken until an item rises out of it."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from fairgames.games.devices import Bag, Outcome
from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import INK, IVORY, RED, SHADOW, disc, fill, letter, saved, slowing

_SACKING = QColor("#cfa468")
MOST_SHOWN = 5


class BagArt:
    width = 100.0

    def __init__(self, bag: Bag) -> None:
        self.colours = {name: art.colour_called(name, place) for place, (name, _) in enumerate(bag.contents)}

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        risen = slowing(max(0, 2 * time - 1)) if outcome else 0
        with saved(painter):
            painter.translate(0, 46)
            painter.rotate(9 * math.sin(8 * math.pi * time) * (1 - time))
            painter.scale(1 - 0.28 * risen, 1 - 0.28 * risen)
            painter.translate(0, -46)
            self._sack(painter)
        if outcome and risen:
            painter.translate(0, -12 - 9 * risen)
            painter.scale(risen, risen)
            fill(painter, self.colours[outcome.face], IVORY, 2)
            disc(painter, 26)
            fill(painter, IVORY, INK, 0.6)
            painter.drawRoundedRect(QRectF(-38, -8, 76, 16), 5, 5)
            letter(painter, outcome.face, 0, 0, 12, INK, 70)

    def _sack(self, painter: QPainter) -> None:
        shown = list(self.colours.values())[:MOST_SHOWN]
        for place, colour in enumerate(shown):
            fill(painter, colour, IVORY, 1)
            disc(painter, 9, (place - (len(shown) - 1) / 2) * 32 / max(2, len(shown) - 1), -33 - 3 * (place % 2))
        sack = QPainterPath(QPointF(-27, -32))
        sack.quadTo(0, -24, 27, -32)
        sack.lineTo(17, -14)
        sack.cubicTo(48, 12, 46, 45, 20, 45)
        sack.lineTo(-20, 45)
        sack.cubicTo(-46, 45, -48, 12, -17, -14)
        sack.closeSubpath()
        painter.fillPath(sack.translated(2, 2.5), SHADOW)
        fill(painter, _SACKING, _SACKING.darker(160), 1.5)
        painter.drawPath(sack)
        fill(painter, RED)
        painter.drawRoundedRect(QRectF(-20, -17, 40, 6), 3, 3)
        letter(painter, "?", 0, 17, 34, _SACKING.darker(260))
