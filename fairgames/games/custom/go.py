"""Playing a go of a custom game, step by step.

A piece takes one draw from the stream, below its weights added up, and the faces share those numbers in their listed
order. A throw with `only` takes one draw in all, and a rethrow draws for the kept pieces too, so that a seed throws the
same whoever chooses. Seeds depend on this, so it must never change.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from fairgames.common.errors import InputError
from fairgames.games.chance import Stream
from fairgames.games.custom.faces import Exact, Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_IDLE, MOST_VISITS
from fairgames.games.custom.moves import Jumps, Move, advance, fitting, offered, opening, settle, weights_left
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.results import STOPPED, Ending
from fairgames.games.custom.sight import Sight, sight
from fairgames.games.custom.state import Shown, State, Stop

Record = tuple[tuple[int, ...], ...]
"""For each throw or choice of a go: the option taken, if there was one, and then what was shown."""


class Visit(Struct, frozen=True, gc=False):
    """A step in a go's history: the state `before` it, what was chosen and thrown, and the `move` that it made."""

    before: State
    option: int | None
    shown: Shown
    move: Move

    @property
    def step(self) -> int:
        return self.before.step

    @property
    def player(self) -> int:
        return self.before.player

    @property
    def rule(self) -> int | None:
        return self.move.rule

    @property
    def state(self) -> State:
        return self.move.state

    @property
    def score(self) -> Exact:
        return self.move.state.score

    @property
    def jumps(self) -> Jumps:
        return self.move.jumps

    @property
    def automatic(self) -> bool:
        """Whether its step only applied its rules."""
        return self.option is None and not self.shown


class Go(Struct, frozen=True):
    """A go so far: its visits, and the state that they led to. `stopped` says why it was not finished.

    It never rests at a step that only applies its rules. To store a go, keep its rules and `record`.
    """

    rules: CustomGame
    state: State = State()
    visits: tuple[Visit, ...] = ()
    ending: Ending | None = None
    stopped: Stop | None = None

    def __post_init__(self) -> None:
        if not (self.rules.is_plain or self.visits or self.ending) and self.state == State():
            moves = opening(self.rules)
            force_setattr(self, "visits", _automatic(moves))
            for name in ("state", "ending", "stopped"):
                force_setattr(self, name, getattr(moves[-1], name))

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def begun(self) -> bool:
        """Whether anything has been thrown or chosen."""
        return not all(visit.automatic for visit in self.visits)

    @property
    def step(self) -> int:
        """The one to take next, or the last taken once there is an ending."""
        return self.state.step

    @property
    def options(self) -> Sequence[int]:
        """Those on offer, as `moves.offered` gives them. There are none unless a choice is due."""
        return () if self.finished else offered(self.rules, self.state)

    @property
    def throws(self) -> list[Visit]:
        return [visit for visit in self.visits if visit.shown]

    @property
    def record(self) -> Record:
        return tuple(
            it.shown if it.option is None else (it.option, *it.shown) for it in self.visits if not it.automatic
        )

    @property
    def known(self) -> tuple[Sight, ...]:
        """All that every player knows: a sight of the opening, and of each throw and choice."""
        acts: list[tuple[int | None, int | None, Shown]] = [(None, None, ())]
        settled = opening(self.rules)[-1:]
        for visit in self.visits:
            if not visit.automatic:
                acts.append((visit.step, visit.option, visit.shown))
                settled.append(visit.move)
            settled[-1] = visit.move
        return tuple(sight(self.rules, *act, move) for act, move in zip(acts, settled, strict=True))

    @property
    def sold_out(self) -> bool:
        """Whether a tombola's last ticket has been drawn."""
        return (tombola := self.rules.tombola) is not None and not any(self.weights_in(tombola))

    def faces(self, throw: Visit) -> list[Face]:
        return self.rules.faces(throw.step, throw.shown)

    def weights_in(self, piece: Piece) -> tuple[int, ...]:
        """How many of each of its faces it holds now."""
        return weights_left(self.rules, self.state, piece)

    def next_go(self) -> "Go":
        """A new go. A tombola's tickets stay out, until it is sold out and they are all put back."""
        return Go(self.rules, State(bags=self.state.bags if self.rules.tombola and not self.sold_out else ()))

    def throw(self, stream: Stream) -> "Go":
        if self.finished or self.options:
            raise ValueError("No throw is due.")
        if self.rules.steps[self.step].only:
            fits = fitting(self.rules, self.state)
            return self._after(fits[_drawn(list(accumulate(weight for _, weight in fits)), stream)][0])
        return self._after(self._thrown(stream))

    def choose(self, option: int, stream: Stream) -> "Go":
        """Take one of the `options`. Only a rethrow draws from the stream."""
        if option not in self.options:
            raise ValueError("This option is not on offer.")
        rethrow = self.rules.steps[self.step].rethrow
        return self._after(self._with_kept(option, self._thrown(stream)) if rethrow else (), option)

    def play_out(self, stream: Stream, choosers: Callable[["Go"], int] | None = None) -> "Go":
        """Play until the go ends, as it always does. A game with a choice needs `choosers`."""
        go = self
        while not go.finished:
            go = go.choose(choosers(go), stream) if choosers and go.options else go.throw(stream)
        return go

    def replay(self, record: Iterable[Sequence[int]]) -> "Go":
        """The go after this stored record. Raises `InputError` if it could not have happened."""
        go = self
        for entry in record:
            chosen = bool(go.options and entry)
            option, shown = entry[0] if chosen else None, tuple(entry[chosen:])
            if go.finished or not go._could_be(option, shown):
                raise InputError("These throws do not fit the game's rules.")
            go = go._after(shown, option)
        return go

    def _could_be(self, option: int | None, shown: Shown) -> bool:
        step = self.rules.steps[self.step]
        pieces = self.rules.thrown[self.step] if step.throws else ()
        if len(shown) != len(pieces) or (self.options and (option is None or option not in self.options)):
            return False
        for letter, (piece, place) in enumerate(zip(pieces, shown, strict=True)):
            left = weights_left(self.rules, self.state, piece, shown[:letter])
            if not 0 <= place < len(left) or not left[place]:
                return False
        if step.rethrow:
            return shown == self._with_kept(option or 0, shown)
        return not (step.throw and step.only) or any(shown == fit for fit, _ in fitting(self.rules, self.state))

    def _thrown(self, stream: Stream) -> Shown:
        shown: list[int] = []
        for piece in self.rules.thrown[self.step]:
            ends: Sequence[int] = piece.running_weights
            if piece.stays_out:
                ends = list(accumulate(weights_left(self.rules, self.state, piece, shown)))
            shown.append(_drawn(ends, stream))
        return tuple(shown)

    def _with_kept(self, kept: int, shown: Shown) -> Shown:
        assert self.state.last
        return tuple(self.state.last[1][letter] if kept >> letter & 1 else new for letter, new in enumerate(shown))

    def _after(self, shown: Shown, option: int | None = None) -> "Go":
        moves = settle(self.rules, advance(self.rules, self.state, shown, option))
        visits = (*self.visits, Visit(self.state, option, shown, moves[0]), *_automatic(moves))
        if not (last := visits[-1]).move.ending and (stop := _outstayed(visits)):
            move = replace(last.move, state=replace(last.state, step=last.step), ending=STOPPED, stopped=stop)
            visits = (*visits[:-1], replace(last, move=move))
        move = visits[-1].move
        return Go(self.rules, move.state, visits, move.ending, move.stopped)


def _automatic(moves: Sequence[Move]) -> tuple[Visit, ...]:
    """The visits that made all but the first of these."""
    return tuple(Visit(before.state, None, (), move) for before, move in pairwise(moves))


def _outstayed(visits: Sequence[Visit]) -> Stop | None:
    """Choices can go round and round without throwing."""
    if len(visits) > MOST_IDLE and visits[-MOST_IDLE - 1].before.throws == visits[-1].state.throws:
        return Stop.LOOPS
    return Stop.TOO_LONG if len(visits) >= MOST_VISITS else None


def _drawn(ends: Sequence[int], stream: Stream) -> int:
    return bisect_right(ends, stream.below(ends[-1]))


def go_stream(seed: int) -> Stream:
    return Stream(seed, CustomGame.game)
