"""Grows the shape of a custom game's tree, in as much detail as stays readable."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import gcd
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from fairgames.analysis.exact.custom.lookahead import lookaheads
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.custom.events import happened_at
from fairgames.games.custom.faces import Exact, Face
from fairgames.games.custom.fixed_point import to_units
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.moves import Move, decide
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Seen
from fairgames.games.custom.results import Ending
from fairgames.games.custom.state import Bags, Left, State
from fairgames.sheets.diagrams.focus import Focus
from fairgames.sheets.diagrams.words import (
    LONGEST_LABEL,
    ORDINALS,
    OTHER,
    SAME,
    Label,
    alike_faces,
    faces_label,
    listed,
    named_values,
    piece_label,
    sole_number,
)
from fairgames.sheets.words.conditions import either, when_words
from fairgames.sheets.words.names import naming_of

MOST_ENDS = 16
MOST_WHOLE_ENDS = 9
MOST_LEVELS = 5
MOST_THROWS_TRIED = 3_000
FEW_FACES = 3

N = TypeVar("N")


class Back(NamedTuple):
    """A loop back to the fork at this level. `step` is empty if that is where this same throw began."""

    level: int
    step: str


class Fork(NamedTuple):
    """One branch. `then` is None if the go carries on, but the tree does not.

    From a piece that was given probabilities, it has its own as `typed`, and all of them as its `notation`.
    """

    label: Label
    ways: int
    outcomes: int
    then: "Then"
    typed: str = ""
    notation: tuple[str, ...] = ()


class Forks(NamedTuple):
    """The branches that leave one point."""

    forks: tuple[Fork, ...]


Then = Forks | Ending | Back | None


class _Plan(NamedTuple):
    """A level of detail. A `whole` tree has every piece, even once the result is sure. It stops after `throws`."""

    whole: bool = False
    by_piece: bool = True
    throws: int | None = None


_Position = tuple[State, frozenset[str]]
"""All that a go's future depends on, and the events that have happened on the way."""


class _Throw(NamedTuple):
    """A throw on the way down the tree. `earlier` has the level of each position on the way here, this one included."""

    state: State
    level: int
    earlier: dict[_Position, int]
    happened: frozenset[str]


class UnreadableError(Exception):
    """The tree is too large, or its branches too alike, at this level of detail."""


def forks_of(rules: CustomGame, focus: Focus | None = None) -> Work[tuple[Forks, list[str]] | None]:
    """With the heading of each level. One throw of many pieces gets none, as it would only list the results."""
    plans = [_Plan(whole=True), _Plan()]
    if not rules.one_throw:
        cuts = (4, 3, 2) if all(step.size == 1 for step in rules.steps) else (3, 2)
        plans += [_Plan(by_piece=False, throws=throws) for throws in (None, *cuts)]
    grower = _Grower(rules, focus)
    for plan in plans:
        with suppress(UnreadableError):
            return (yield from grower.grow(plan))
    return None


def _count_ends(then: Then) -> int:
    return sum(_count_ends(fork.then) for fork in then.forks) if isinstance(then, Forks) else 1


class _Grower:
    """A builder of one game's tree, at each level of detail in turn."""

    def __init__(self, rules: CustomGame, focus: Focus | None) -> None:
        self._rules, self._lookaheads, self._asked = rules, lookaheads(rules), named_values(rules)
        self._focus = focus
        self._watches_go = any(reading.from_go for event in rules.events for reading in event.readings)

    def grow(self, plan: _Plan) -> Work[tuple[Forks, list[str]]]:
        self._plan, self._tried = plan, 0
        self._groups: dict[Piece, list[list[Face]]] = {}
        self._headings: list[set[tuple[str, str]]] = [set() for _ in range(MOST_LEVELS)]
        root = yield from self._throw(State(bags=tuple(map(self._weights, self._rules.bags))), 0, {}, frozenset())
        assert isinstance(root, Forks)
        return root, list(map(_heading, self._headings))

    def _throw(self, state: State, level: int, earlier: dict[_Position, int], happened: frozenset[str]) -> Work[Then]:
        in_units = replace(state, score=to_units(state.score, self._rules.score_denominator))
        position = state if self._watches_go else self._lookaheads[state.step].canonical(in_units, split=True), happened
        if position in earlier:
            again = earlier[position] == max(earlier.values())
            return Back(earlier[position], "" if again else self._rules.steps[state.step].name)
        if state.throws == self._plan.throws:
            return None
        throw = _Throw(state, level, earlier | {position: level}, happened)
        if self._plan.by_piece or len(self._rules.thrown[state.step]) == 1:
            return (yield from self._piece(throw, (), state.bags))
        return (yield from self._all_at_once(throw))

    def _grouped(self, piece: Piece) -> list[list[Face]]:
        """Its faces, with those that may share a branch together. A bag here counts each group as one face."""
        if piece not in self._groups:
            few = self._plan.whole and len(piece.distinct) <= FEW_FACES
            self._groups[piece] = [[face] for face in piece.distinct] if few else alike_faces(self._rules, piece)
        return self._groups[piece]

    def _weights(self, piece: Piece) -> Left:
        return tuple(sum(face.weight for face in group) for group in self._grouped(piece))

    def _draws(self, piece: Piece, left: Bags) -> Iterator[tuple[list[Face], int, Bags]]:
        """Each group of faces that can come up, its weight, and what is then left."""
        groups, bag = self._grouped(piece), self._rules.bags.get(piece)
        weights = self._weights(piece) if bag is None else left[bag]
        common = 1 if piece.traits.drawn_from else gcd(*piece.weights)
        for place, weight in enumerate(weights):
            if weight and bag is not None:
                fewer = (*weights[:place], weight - 1, *weights[place + 1 :])
                yield groups[place], weight, (*left[:bag], fewer, *left[bag + 1 :])
            elif weight:
                yield groups[place], weight // common, left

    def _decide(self, throw: _Throw, faces: Sequence[Face], left: Bags) -> tuple[Move, frozenset[str]]:
        self._tried += 1 + len(self._rules.steps[throw.state.step].rules) // 10
        if self._tried > MOST_THROWS_TRIED:
            raise UnreadableError
        move = decide(self._rules, replace(throw.state, bags=left), faces)
        return move, throw.happened | happened_at(self._rules, throw.state.step, faces, move)

    def _after(self, throw: _Throw, move: Move, happened: frozenset[str], level: int) -> Work[Then]:
        yield
        if move.ending:
            return self._focus.ending(happened) if self._focus else move.ending
        return (yield from self._throw(move.state, level, throw.earlier, happened))

    def _name_level(self, throw: _Throw, level: int, piece: str) -> None:
        if level >= MOST_LEVELS:
            raise UnreadableError
        step, turn = isolated(self._rules.steps[throw.state.step].name), f"{ORDINALS[throw.state.throws]} throw"
        repeats = throw.state.step in self._rules.later_steps[throw.state.step]
        either_step = turn if repeats else f"{ORDINALS[throw.state.throws]} step"
        self._headings[level].add((piece or (turn if repeats else step), "" if piece else either_step))

    def _piece(self, throw: _Throw, faces: tuple[Face, ...], left: Bags) -> Work[Then]:
        thrown, level = self._rules.thrown[throw.state.step], throw.level + len(faces)
        if len(faces) == len(thrown):
            return (yield from self._after(throw, *self._decide(throw, faces, left), level))
        piece, named = thrown[len(faces)], len(thrown) > 1 or self._rules.one_throw
        self._name_level(throw, level, piece_label(self._rules, throw.state.step, len(faces)) if named else "")
        found: dict[object, tuple[list[Face], int, Then]] = {}
        for group, weight, after in self._draws(piece, left):
            then = yield from self._piece(throw, (*faces, group[0]), after)
            key = group[0] if self._plan.whole else then
            others, ways, _ = found.get(key, ([], 0, None))
            found[key] = others + group, ways + weight, then
        possible = {face for group, _, _ in found.values() for face in group}
        among, outcomes = [face for face in piece.distinct if face in possible], sum(w for _, w, _ in found.values())
        if len(found) > MOST_ENDS:
            raise UnreadableError

        def label(faces: list[Face]) -> Label:
            return faces_label(faces, among, self._asked)

        def fork(faces: list[Face], ways: int, then: Then) -> Fork:
            # An angle is no probability.
            if not piece.chances or any(chance.endswith("°") for chance in piece.chances):
                return Fork(label(faces), ways, outcomes, then)
            return Fork(label(faces), ways, outcomes, then, piece.chance_label(faces), piece.chances)

        return joined_forks(list(found.values()), label, fork, level, whole=self._plan.whole)

    def _every_throw(self, pieces: Sequence[Piece], left: Bags) -> Iterator[tuple[tuple[Face, ...], int, Bags]]:
        if not pieces:
            yield (), 1, left
            return
        for group, weight, after in self._draws(pieces[0], left):
            for faces, ways, last in self._every_throw(pieces[1:], after):
                yield (group[0], *faces), weight * ways, last

    def _all_at_once(self, throw: _Throw) -> Work[Then]:
        """A branch is named by the number that the rules work out, or else by the rule that decides."""
        step, number = self._rules.steps[throw.state.step], sole_number(self._rules, throw.state.step)
        self._name_level(throw, throw.level, "")
        thens: dict[tuple[Move, frozenset[str]], Then] = {}
        found: dict[Then, tuple[list[object], int]] = {}
        for faces, ways, after in self._every_throw(self._rules.thrown[throw.state.step], throw.state.bags):
            move, _ = decided = self._decide(throw, faces, after)
            if decided not in thens:
                thens[decided] = yield from self._after(throw, *decided, throw.level + 1)
            names, so_far = found.get(thens[decided], ([], 0))
            name = number.of(Seen(faces)) if number else move.rule
            found[thens[decided]] = names if name in names else [*names, name], so_far + ways
            yield
        named = [name for names, _ in found.values() for name in names]
        # An event may part the throws of one rule, which then cannot name a branch.
        if self._focus and len(set(named)) < len(named):
            raise UnreadableError

        def label(names: list[object]) -> Label:
            numbers = sorted(name for name in names if isinstance(name, Exact))
            if len(numbers) < len(names):
                return OTHER
            if number:
                name = listed(list(map(number_label, numbers)))
                return name if len(name.text) <= LONGEST_LABEL else OTHER
            if not all(whens := [step.rules[int(rule)].when for rule in numbers]):
                return OTHER
            return Label(either([when_words(when, naming_of(self._rules, throw.state.step)) for when in whens]))

        parts = [(names, ways, then) for then, (names, ways) in found.items()]
        outcomes = sum(ways for _, ways in found.values())

        def fork(names: list[object], ways: int, then: Then) -> Fork:
            return Fork(label(names), ways, outcomes, then)

        return joined_forks(parts, label, fork, throw.level, whole=self._plan.whole)


def joined_forks(
    parts: list[tuple[list[N], int, Then]],
    label: Callable[[list[N]], Label],
    fork: Callable[[list[N], int, Then], Fork],
    level: int,
    *,
    whole: bool,
) -> Then:
    """Branches that differ only in asking for their own value again, as the points of craps do, become one."""
    only = parts[0][2] if parts else None
    # A fork with one way on is left out, unless a loop comes back to it.
    needed = isinstance(only, Forks) or (isinstance(only, Back) and only.level == level)
    if len(parts) == 1 and level and not (whole or needed):
        return only
    alike: dict[object, list[tuple[list[N], int, Then]]] = {}
    for place, (names, ways, then) in enumerate(parts):
        alike.setdefault(place if whole else _relative(then, label(names)), []).append((names, ways, then))
    forks = []
    for group in alike.values():
        first, _, then = group[0]
        names = [name for own, _, _ in group for name in own]
        then = _relative(then, label(first)) if len(group) > 1 else then
        forks.append(fork(names, sum(ways for _, ways, _ in group), then))
    forks.sort(key=_order)
    most = MOST_WHOLE_ENDS if whole else MOST_ENDS
    if _count_ends(Forks(tuple(forks))) > most or len({fork.label.text for fork in forks}) < len(forks):
        raise UnreadableError
    return Forks(tuple(forks))


def _order(fork: Fork) -> tuple[bool, bool, bool]:
    """Ends first, so that a tree reads downwards in time; loops last, where their arrows cross nothing."""
    return isinstance(fork.then, Back), not isinstance(fork.then, Ending), fork.label.remainder


def _relative(then: Then, own: Label) -> Then:
    if not isinstance(then, Forks) or own == OTHER or all(fork.label != own for fork in then.forks):
        return then
    labels = {own: SAME} | (
        {fork.label: OTHER for fork in then.forks if fork.label != own} if len(then.forks) == 2 else {}
    )
    forks = [fork._replace(label=labels.get(fork.label, fork.label)) for fork in then.forks]
    return Forks(tuple(sorted(forks, key=lambda fork: fork.label != SAME)))


def _heading(names: set[tuple[str, str]]) -> str:
    """The first of their two names that all the forks of a level share."""
    return next((both[0] for both in zip(*names, strict=True) if len(set(both)) == 1), "")
