"""The wheel: numbers on the outer ring and colours on the inner, which turn opposite ways."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from fairgames.games.devices import Outcome, Wheel
from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import BRASS, GOLD, INK, IVORY, RED, SHADOW, disc, fill, letter, saved, slowing

MOST_LABELS = 12
MOST_POCKETS = 100
_TAN = QColor("#ecd9ae")


class WheelArt:
    width = 100.0

    def __init__(self, wheel: Wheel) -> None:
        self.numbers = wheel.numbers
        self.colours = [name for name, _ in wheel.multipliers]

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        left = 1 - slowing(time)
        at_rest = outcome if time == 1 else None
        painter.translate(0, 2)
        fill(painter, SHADOW)
        disc(painter, 46, 1.5, 1.5)
        fill(painter, IVORY, BRASS, 2.5)
        disc(painter, 45)
        with saved(painter):
            painter.rotate(-900 * left)
            self._numbers(painter, int(outcome.face) if outcome else self.numbers, bool(at_rest))
        chosen = self.colours.index(outcome.kind) if outcome and self.colours else 0
        with saved(painter):
            painter.rotate(620 * left)
            self._colours(painter, chosen)
        hub = art.colour_called(at_rest.kind, chosen) if at_rest and at_rest.kind else GOLD
        fill(painter, hub, IVORY, 1.5)
        disc(painter, 16)
        letter(painter, at_rest.face if at_rest else "?", 0, 0, 17, art.legible_on(hub), 25)
        fill(painter, RED, IVORY, 1)
        painter.drawPolygon(QPolygonF([QPointF(-5.5, -51), QPointF(5.5, -51), QPointF(0, -41.5)]))

    def _numbers(self, painter: QPainter, top: int, won: bool) -> None:
        pockets = min(self.numbers, MOST_POCKETS)
        fill(painter, _TAN)
        for pocket in range(1, pockets, 2):
            _slice(painter, 44, pocket, pockets)
        if won:
            fill(painter, GOLD)
            _slice(painter, 44, 0, max(pockets, 2) if pockets <= MOST_LABELS else MOST_LABELS)
        # Labels count from the winning number, so that it is always one of them.
        step = math.ceil(self.numbers / MOST_LABELS)
        step = step if step < 5 else 10 * math.ceil(step / 10)
        for ahead in range(0, self.numbers - step + 1, step):
            with saved(painter):
                painter.rotate(360 * ahead / self.numbers)
                letter(painter, str((top - 1 + ahead) % self.numbers + 1), 0, -36, 9, INK, 16)

    def _colours(self, painter: QPainter, top: int) -> None:
        names = self.colours or ["red"]
        slices = len(names) * max(1, 12 // len(names))
        for ahead in range(slices):
            place = (top + ahead) % len(names)
            fill(painter, art.colour_called(names[place], place), IVORY, 0.6)
            _slice(painter, 29, ahead, slices)


def _slice(painter: QPainter, radius: float, ahead: int, of: int) -> None:
    """The slice that is `ahead` places clockwise of the top."""
    span = 360 * 16 / of
    painter.drawPie(
        QRectF(-radius, -radius, 2 * radius, 2 * radius), round(90 * 16 - (ahead + 0.5) * span), round(span)
    )
