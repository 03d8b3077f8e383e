"""Counts the ways that one step's throw can fall, by what some trackers then hold."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from math import prod
from typing import Any

from fairgames.analysis.exact.custom.bags import Drawn, MergedBag
from fairgames.analysis.exact.custom.effort import MOST_EFFORT, Effort
from fairgames.analysis.exact.custom.formulas import TRACKERS
from fairgames.analysis.exact.custom.letters import by_letter
from fairgames.analysis.exact.custom.masks import RuleMasks
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.pool import Pool, marks_of
from fairgames.analysis.exact.custom.source import PieceSource, Ways
from fairgames.analysis.exact.custom.trackers import Letters, Tracker
from fairgames.common.work import Work
from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.state import Bags
from fairgames.games.custom.values import Values

MANY_LETTERS = 4


class ThrowCounter:
    """The counter of one step's throw, from any bags. A subclass says what to `_track`; then call `fill`."""

    def __init__(self, rules: CustomGame, place: int, effort: Effort) -> None:
        self.step, self._thrown, self._effort = rules.steps[place], rules.thrown[place], effort
        self._needed_later = {bag for later in rules.later_steps[place] for bag in rules.draws[later]}
        self.of_go = 0
        """The rules that ask for the score or the throws."""
        self._watched = 0
        """The bits that are wanted whichever rule decides."""
        self.could_hold = 0
        """The rules whose conditions on the pieces have been seen to hold, as far as they were tried."""
        self._lone: dict[Face, tuple[Any, ...]] = {}

    def _track(
        self, asked: dict[Reading, list[tuple[int, Values]]], exact: Sequence[Reading], others: Sequence[Tracker]
    ) -> dict[Reading, Tracker]:
        """Follow what is `asked` of each reading, by bit, the value of the `exact` ones, and the `others`."""
        letters = {r.places[0]: RuleMasks(asked.pop(r), self._effort) for r in list(asked) if r.kind == "piece"}
        by_reading: dict[Reading, Tracker] = {
            reading: TRACKERS[reading.kind](
                reading,
                self._thrown,
                RuleMasks(asked.get(reading, []), self._effort, reading.denominator(self._thrown)),
                exact=reading in exact,
            )
            for reading in dict.fromkeys([*asked, *exact])
        }
        self.trackers = [*by_reading.values(), *others]
        lettered = {*letters, *(place for tracker in self.trackers for place in tracker.places)}
        self._by_letter = len(lettered) >= MANY_LETTERS and not any(tracker.matching for tracker in self.trackers)
        if letters or self._by_letter:
            self.trackers.append(Letters(letters))
        self.slots: dict[str, tuple[tuple[int | None, int], ...]] = {}
        for name, count in self.step.throw:
            own = [(place, 1) for place in sorted(lettered) if self._thrown[place].name == name]
            self.slots[name] = (*own, (None, count - len(own))) if count > len(own) else tuple(own)
        return by_reading

    def fill(self, bags: list[MergedBag]) -> None:
        self._own = {index: bag for index, bag in enumerate(bags) if bag.piece.name in self.slots}
        self._drawn = {index: Drawn(bag) for index, bag in self._own.items() if index in self._needed_later}
        self._pool = Pool([*self.trackers, *self._drawn.values()], self._effort)

    def _ways(self, bags: Bags) -> Work[tuple[Ways, int]]:
        """With the number of outcomes."""
        pieces = dict.fromkeys(self._thrown)
        faces = {piece: [(face, face.weight) for face in piece.distinct] for piece in pieces if not piece.stays_out}
        for index, bag in self._own.items():
            faces[bag.piece] = [pair for pair in zip(bag.faces, bags[index], strict=True) if pair[1]]
        for index, drawn in self._drawn.items():
            drawn.now = drawn.bag.places(bags[index])
        sources = [PieceSource(piece, faces[piece], self.slots[piece.name]) for piece in pieces]
        ways = yield from (self._one_piece(*sources) if len(self._thrown) == 1 else self._many_pieces(sources))
        return ways, prod(source.outcomes for source in sources)

    def _many_pieces(self, sources: list[PieceSource]) -> Work[Ways]:
        if self._by_letter and not self._drawn:
            # A try that fails must leave the pool all of its own allowance.
            trial = Effort(start := max(self._effort.spent, MOST_EFFORT // 2))
            with suppress(TooLargeError):
                ways, passed_over = yield from by_letter(self.trackers, sources, self.of_go, self._watched, trial)
                self._effort.spent += trial.spent - start
                self.could_hold |= passed_over
                return ways
            self._by_letter = False
        return (yield from self._pool.ways(sources))

    def _one_piece(self, source: PieceSource) -> Work[Ways]:
        """As the pool would give, but quick enough for every state of a deck that is dealt card by card."""
        ways: Ways = {}
        for face, weight in source.faces:
            if face not in self._lone:
                (marks,) = marks_of(self.trackers, source.piece, face, [source.slots[0][0]])
                pairs = zip(self.trackers, marks, strict=True)
                self._lone[face] = tuple(tracker.take(tracker.start, ((mark, 1),), 0) for tracker, mark in pairs)
            held = (*self._lone[face], *(((drawn.now[face], 1),) for drawn in self._drawn.values()))
            ways[held] = ways.get(held, 0) + weight
            if self._effort.spend(3):
                yield
        return ways

    def _left(self, held: tuple[Any, ...], bags: Bags) -> Bags:
        """After a throw that leaves the trackers holding this."""
        after = list(bags)
        for (index, drawn), taken in zip(self._drawn.items(), held[len(self.trackers) :], strict=True):
            after[index] = drawn.bag.without(bags[index], taken)
        return tuple(after)


def fill_bags(rules: CustomGame, solvers: Sequence[ThrowCounter], effort: Effort) -> Work[list[MergedBag]]:
    """A bag for each piece that is drawn without replacement, shared by all the steps."""
    bags = []
    for piece in rules.bags:
        users = [solver for solver in solvers if piece.name in solver.slots]
        kinds: dict[Face, Hashable] = {}
        for face in piece.distinct:
            kinds[face] = tuple(
                marks_of(user.trackers, piece, face, [place for place, _ in user.slots[piece.name]]) for user in users
            )
            if effort.spend(sum(2 + len(user.trackers) * len(user.slots[piece.name]) for user in users)):
                yield
        matchers = [user for user in users if any(tracker.matching for tracker in user.trackers)]
        bags.append(
            MergedBag(piece, kinds, matched=bool(matchers), alone=all(len(user.slots) == 1 for user in matchers))
        )
    for solver in solvers:
        solver.fill(bags)
    return bags
