"""Dice, which tumble and come to rest."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from fairgames.games.devices import Outcome
from fairgames.ui.pieces.art import BRASS, GOLD, INK, IVORY, RED, SHADOW, disc, fill, letter, saved, slowing

_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0)]


class DiceArt:
    """Dice that show the outcome's `face` are lit, if `matching`."""

    def __init__(self, count: int, sides: int, *, matching: bool = False) -> None:
        self.count, self.sides, self.matching = count, sides, matching
        self._across = count if matching or count < 3 else math.ceil(count / 2)
        self._down = math.ceil(count / self._across)
        self.width = 100 * self._across / self._down

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        painter.scale(1 / self._down, 1 / self._down)
        for place in range(self.count):
            line, along = divmod(place, self._across)
            in_line = min(self._across, self.count - line * self._across)
            # Each die stops a little after the one before.
            left = 1 - slowing(min(1, time * (1 + 0.08 * (self.count - 1 - place))))
            face = (outcome.dice[place] - 1 + int(left * 9) * (self.sides - 1)) % self.sides + 1 if outcome else 0
            with saved(painter):
                painter.translate(100 * along - 50 * (in_line - 1), 100 * line - 50 * (self._down - 1))
                painter.translate(0, -16 * abs(math.sin(3 * math.pi * time)) * (1 - time))
                painter.rotate((-1) ** place * 540 * left)
                painter.scale(1 - 0.25 * left, 1 - 0.25 * left)
                self._die(
                    painter, face, self.matching and time == 1 and outcome is not None and outcome.face == str(face)
                )

    def _die(self, painter: QPainter, face: int, lit: bool) -> None:
        if lit:
            fill(painter, None, GOLD, 3)
            painter.drawRoundedRect(QRectF(-44, -44, 88, 88), 20, 20)
        fill(painter, SHADOW)
        self._body(painter, 2.5)
        fill(painter, GOLD if lit else IVORY, BRASS if lit else IVORY.darker(135), 1.5)
        self._body(painter, 0)
        if not face or self.sides > 6:
            letter(painter, str(face or "?"), 0, 0, 40, INK, 54)
            return
        fill(painter, RED if face == 1 else INK)
        for x, y in _CORNERS[: face // 2 * 2] + [(0, 0)] * (face % 2):
            disc(painter, 9 if face == 1 else 6.6, 19 * x, 19 * y)

    def _body(self, painter: QPainter, shift: float) -> None:
        if self.sides <= 6:
            painter.drawRoundedRect(QRectF(shift - 36, 1.5 * shift - 36, 72, 72), 14, 14)
            return
        corners = 5 if self.sides <= 12 else 6 if self.sides <= 20 else 10
        turns = [2 * math.pi * corner / corners for corner in range(corners)]
        painter.drawPolygon(
            QPolygonF([QPointF(shift + 43 * math.sin(a), 1.5 * shift - 43 * math.cos(a)) for a in turns])
        )
