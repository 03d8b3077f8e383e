"""Small drawings that stand for a board game or a race, where the real one would be too small to read."""

from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from fairgames.games.custom.game import CustomGame
from fairgames.games.devices import Outcome
from fairgames.ui.pieces.art import IVORY, RED, TAN, WOOD, Art, chequer, fill
from fairgames.ui.pieces.horse import draw_horse
from fairgames.ui.pieces.snakes import draw_ladder, draw_snake
from fairgames.ui.pieces.spread import Shown
from fairgames.ui.pieces.tokens import draw_token


def emblem_of(rules: CustomGame) -> list[Shown]:
    """Nothing, unless it is a race or has a board."""
    tracks = [counter for counter in rules.counters if counter.track]
    if tracks:
        return [(_BoardArt(rules.players, [end - start for each in tracks for start, end in each.jumps]), None)]
    return [(_RaceArt(), None)] if rules.race else []


class _BoardArt(Art):
    """A corner of a board, with a ladder if any of the `jumps` rises, and a snake if any falls."""

    width = 180.0

    def __init__(self, players: int, jumps: list[int]) -> None:
        self._players, self._jumps = players, jumps

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        fill(painter, WOOD)
        painter.drawRoundedRect(QRectF(-88, -46, 176, 92), 6, 6)
        for column, line in product(range(4), range(2)):
            painter.fillRect(QRectF(42 * column - 84, 42 * line - 42, 42, 42), IVORY if (column + line) % 2 else TAN)
        if any(jump > 0 for jump in self._jumps):
            draw_ladder(painter, QPointF(-26, 27), QPointF(-60, -27), 68)
        if any(jump < 0 for jump in self._jumps):
            draw_snake(painter, QPointF(4, -22), QPointF(74, 32), 78, 0)
        if not self._jumps:
            chequer(painter, QRectF(56, -42, 28, 84), 14)
        spots = ((-64, 22), (63, -21)) if self._jumps else ((21, -21), (-42, 21))
        for player, spot in enumerate(spots[: self._players]):
            draw_token(painter, player, QPointF(*spot), 40)


class _RaceArt(Art):
    """A horse at the finish."""

    width = 170.0

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        fill(painter, TAN, WOOD, 4)
        painter.drawRoundedRect(QRectF(-82, -46, 164, 92), 6, 6)
        chequer(painter, QRectF(54, -44, 22, 88), 11)
        painter.translate(-12, 2)
        painter.scale(0.88, 0.88)
        draw_horse(painter, 0, RED, 0)
