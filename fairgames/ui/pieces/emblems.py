"""Small drawings that stand for a game with doors, a board or a race, where the real one would be too small to read."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import DOORS
from fairgames.games.devices import Outcome
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.pieces.art import IVORY, RED, TAN, WOOD, Art, chequer, fill, saved
from fairgames.ui.pieces.doors import Door, DoorsScene
from fairgames.ui.pieces.horse import draw_horse
from fairgames.ui.pieces.scene import SceneArt
from fairgames.ui.pieces.snakes import draw_ladder, draw_snake
from fairgames.ui.pieces.spread import Shown, draw_spread
from fairgames.ui.pieces.tokens import draw_token

_BOARD = QRectF(-45, -45, 90, 90)


def with_emblem(rules: CustomGame, pieces: list[Shown]) -> list[Shown]:
    """The picture of a game, given that of its `pieces`, which is all that most games need."""
    if tracks := [counter for counter in rules.counters if counter.track]:
        jumps = [end - start for counter in tracks for start, end in counter.jumps]
        return [(_EmblemArt(partial(_board, rules.players, jumps), pieces), None)]
    if rules.race:
        return [(_EmblemArt(_race, pieces), None)]
    piece = rules.pieces[0] if len(rules.pieces) == 1 else None
    if piece and piece.kind == DOORS and len(piece.faces) > 1 and not piece.secret:
        shut, opened = piece.faces[:2]
        doors = (
            Door(shut.label, offered=True),
            Door(opened.label, behind=rules.results[-1].name if rules.results else ""),
        )
        return [(SceneArt(DoorsScene(doors), 1.4), None)]
    return pieces


class _EmblemArt(Art):
    """A framed picture, with the game's pieces in a corner."""

    def __init__(self, paint: Callable[[QPainter], None], pieces: Sequence[Shown]) -> None:
        self._paint, self._pieces = paint, pieces

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        fill(painter, TAN, WOOD, 6)
        painter.drawRoundedRect(_BOARD.adjusted(-1, -1, 1, 1), 3, 3)
        with saved(painter):
            self._paint(painter)
        if self._pieces:
            corner = QRectF(10, 10, 40, 40) if len(self._pieces) == 1 else QRectF(-8, 20, 58, 30)
            fill(painter, QColor(LIGHT.felt), WOOD, 2)
            painter.drawRoundedRect(corner.adjusted(0, 0, -1, -1), 6, 6)
            draw_spread(painter, corner.adjusted(2, 2, -3, -3), self._pieces)


def _board(players: int, jumps: list[int], painter: QPainter) -> None:
    """It has a ladder if any of the `jumps` rises, and a snake if any falls."""
    for column, line in product(range(3), repeat=2):
        painter.fillRect(QRectF(30 * column - 45, 30 * line - 45, 30, 30), TAN if (column + line) % 2 else IVORY)
    if any(jump > 0 for jump in jumps):
        draw_ladder(painter, QPointF(-30, 28), QPointF(-22, -32), 62)
    if any(jump < 0 for jump in jumps):
        draw_snake(painter, QPointF(24, -25), QPointF(-8, 40), 72, 0)
    if not jumps:
        chequer(painter, QRectF(15, -45, 30, 30), 10)
    for player, spot in enumerate([(-29, 29)] if jumps else [(-2, -26), (-24, 20)][:players]):
        draw_token(painter, player, QPointF(*spot), 30 if jumps else 40, alone=players == 1)


def _race(painter: QPainter) -> None:
    chequer(painter, QRectF(27, -44, 16, 88), 8)
    painter.translate(-2, -11)
    painter.scale(0.64, 0.64)
    draw_horse(painter, 0, RED, 0)
