"""A board, and the tokens that walk along it, climb its ladders and slide down its snakes."""

import math
from collections.abc import Hashable, Sequence

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from fairgames.common.numbers import write_number
from fairgames.games.custom.faces import Exact
from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import disc, fill, polar, saved
from fairgames.ui.pieces.board_grid import MOST_NUMBERED, Grid
from fairgames.ui.pieces.board_lanes import Lanes
from fairgames.ui.pieces.scene import Scene, during, eased
from fairgames.ui.pieces.tokens import draw_token

_HOP_MS, _LONGEST_WALK_MS, _JUMP_MS = 150, 750, 600


class Token(Struct, frozen=True):
    """A player's token. In the move it walks from `start` to `square`, or else to `via` and jumps from there.

    `ahead` is where it may yet get to, which is drawn faintly.
    """

    name: str
    square: Exact
    player: int = 0
    start: Exact | None = None
    via: Exact | None = None
    ahead: Exact | None = None

    @property
    def origin(self) -> Exact:
        return self.square if self.start is None else self.start

    @property
    def walked_to(self) -> Exact:
        return self.square if self.via is None or self.start is None else self.via

    @property
    def walking_ms(self) -> int:
        return min(_LONGEST_WALK_MS, _HOP_MS * math.ceil(abs(float(self.walked_to - self.origin))))

    @property
    def milliseconds(self) -> int:
        return self.walking_ms + (_JUMP_MS if self.walked_to != self.square else 0)

    def progress(self, time: float) -> tuple[float, float]:
        """The value that it has walked to, and how far through its jump it is."""
        arrival = self.walking_ms / (self.milliseconds or 1)
        value = self.origin + (self.walked_to - self.origin) * during(time, 0, arrival)
        # It rests for a moment on the snake's head, so that one sees why it falls.
        return float(value), eased(during(time, arrival + 0.2 * (1 - arrival), 1))


class BoardScene(Scene, frozen=True):
    """The squares `lowest` to `track`: a winding grid if there are `jumps`, and else lanes. `turn` is a player.

    `ends` are the squares of a lane that end the game, each with what it wins. Lanes are not `headed` by
    names and values that show elsewhere.
    """

    track: int
    jumps: tuple[tuple[int, int], ...] = ()
    tokens: Sequence[Token] = ()
    turn: int | None = None
    ends: tuple[tuple[int, str], ...] = ()
    lowest: int = 0
    headed: bool = True

    @property
    def is_grid(self) -> bool:
        return bool(self.jumps)

    @property
    def told(self) -> str:
        places = [f"{token.name}: {_written(token.square)} of {self.track}." for token in self.tokens]
        jumps = [f"From {start}, {'down' if end < start else 'up'} to {end}." for start, end in self.jumps]
        return " ".join([*places, *jumps, *(f"Square {square}: {won}." for square, won in self.ends)])

    @property
    def milliseconds(self) -> int:
        return max((token.milliseconds for token in self.tokens), default=0)

    @property
    def backdrop(self) -> Hashable:
        return self.lowest, self.track, self.jumps, self.ends, self.headed, tuple(token.name for token in self.tokens)

    @property
    def has_slow_backdrop(self) -> bool:
        return self.is_grid and self.track - self.lowest > MOST_NUMBERED

    def paint_backdrop(self, painter: QPainter, box: QRectF) -> None:
        if self.is_grid or not self.tokens:
            Grid(self.track, self.jumps, box, self.lowest).paint(painter)
            return
        lanes = self._lanes(box)
        for place, token in enumerate(self.tokens):
            lanes.paint(painter, place, token.name)

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        if self.is_grid:
            grid = Grid(self.track, self.jumps, box, self.lowest)
            # Whoever moves passes over the others.
            for place in sorted(range(len(self.tokens)), key=lambda place: self.tokens[place].start is not None):
                self._on_grid(painter, grid, place, time)
            return
        for place, token in enumerate(self.tokens):
            self._in_lane(painter, self._lanes(box), place, token, time)

    def _lanes(self, box: QRectF) -> Lanes:
        return Lanes(self.track, len(self.tokens), box, dict(self.ends), self.lowest, headed=self.headed)

    def _on_grid(self, painter: QPainter, grid: Grid, place: int, time: float) -> None:
        token = self.tokens[place]
        value, jumped = token.progress(time)
        hop = 0.0
        if time == 1 or token.start is None:
            centre = grid.centre(math.floor(token.square))
        elif jumped and token.walked_to != token.square:
            centre = grid.along_jump(math.floor(token.walked_to), math.floor(token.square), jumped)
        else:
            last, hop = math.floor(value), value % 1
            centre = QLineF(grid.centre(last), grid.centre(last + 1)).pointAt(eased(hop))
        before, was = self._huddle(place, [each.origin for each in self.tokens])
        after, will_be = self._huddle(place, [each.square for each in self.tokens])
        centre += QLineF(before, after).pointAt(time) * grid.unit
        size = (was + (will_be - was) * time) * grid.unit
        if token.ahead is not None and token.ahead != token.square:
            self._ghost(painter, token, grid.centre(math.floor(token.ahead)), size)
        if token.player == self.turn and time == 1:
            fill(painter, QColor(255, 214, 90, 190), art.BRASS, 0.03 * size)
            disc(painter, 0.66 * size, centre.x(), centre.y())
        self._token(painter, token, centre, size, 0.45 * math.sin(math.pi * hop))
        if time == 1 and token.square != self._square_of(token.square):
            with saved(painter):
                painter.translate(centre)
                painter.scale(grid.unit / 60, grid.unit / 60)
                art.plaque(painter, _written(token.square), 20, 50, 14)

    def _token(self, painter: QPainter, token: Token, centre: QPointF, size: float, lift: float = 0) -> None:
        draw_token(painter, token.player, centre, size, lift, alone=not any(each.player for each in self.tokens))

    def _ghost(self, painter: QPainter, token: Token, centre: QPointF, size: float) -> None:
        with saved(painter):
            painter.setOpacity(0.45)
            self._token(painter, token, centre, 0.85 * size)

    def _square_of(self, value: Exact) -> int:
        return max(self.lowest, min(math.floor(value), self.track))

    def _huddle(self, place: int, values: Sequence[Exact]) -> tuple[QPointF, float]:
        """A token's shift and size, in squares. Those that share one stand in a ring."""
        here = [at for at, value in enumerate(values) if self._square_of(value) == self._square_of(values[place])]
        if len(here) == 1:
            return QPointF(), 0.72
        few = len(here) < 4
        return polar(0.21 if few else 0.27, 360 * here.index(place) / len(here) - 90), 0.54 if few else 0.4

    def _in_lane(self, painter: QPainter, lanes: Lanes, place: int, token: Token, time: float) -> None:
        value, _ = token.progress(time)
        ahead = None if token.ahead is None or token.ahead == token.square else float(token.ahead)
        lanes.paint_progress(painter, place, token.player, value, ahead)
        shown = token.square if time == 1 or token.start is None else round(value)
        lanes.paint_value(painter, place, _written(shown), lit=token.player == self.turn)
        if ahead is not None:
            self._ghost(painter, token, lanes.centre(place, ahead), lanes.token_size)
        hop = math.sin(math.pi * (value % 1)) if lanes.squared and time < 1 and token.start is not None else 0
        self._token(painter, token, lanes.centre(place, value), lanes.token_size, 0.3 * hop)


def _written(value: Exact) -> str:
    return write_number(value, at_most=2)
