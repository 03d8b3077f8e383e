"""Grows the tree of a game with counters, players or choices, by playing every go under its stated strategies."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import gcd
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.policies import policies
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.custom.events import happened_in
from fairgames.games.custom.faces import Exact, Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.moves import every_throw
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.policies import Policy
from fairgames.games.custom.state import Shown
from fairgames.sheets.diagrams.focus import Focus
from fairgames.sheets.diagrams.forks import MOST_LEVELS, Back, Fork, Forks, Then, UnreadableError, joined_forks
from fairgames.sheets.diagrams.words import LONGEST_LABEL, OTHER, Label, faces_label, listed, named_values, piece_label
from fairgames.sheets.words.conditions import when_words
from fairgames.sheets.words.names import naming_of
from fairgames.sheets.words.values import either, quoted

N = TypeVar("N")

MOST_TRIED = 1_500
LONGEST_RULE = 3 * LONGEST_LABEL

_Earlier = dict[object, int]
"""The level of each position on the way here."""


class Grown(NamedTuple):
    """A tree's shape, the heading of each level, and what it takes for granted."""

    root: Forks
    headings: list[str]
    note: str = ""


class _Plan(NamedTuple):
    """A level of detail. A `whole` tree joins no branches. A blind first choice may be `fixed` at this option."""

    whole: bool
    by_piece: bool
    fixed: int | None = None


def turns_of(rules: CustomGame, focus: Focus | None = None) -> Work[Grown | None]:
    """None if it would be too large to read."""
    with suppress(TooLargeError):
        grower = _Grower(rules, focus, (yield from policies(rules)))
        for whole, by_piece in ((True, True), (False, True), (False, False)):
            with suppress(UnreadableError):
                return (yield from grower.grow(_Plan(whole, by_piece)))
            if grower.blind > 1:
                with suppress(UnreadableError):
                    return (yield from grower.without_loss(_Plan(whole, by_piece)))
    return None


def _chances(then: Then) -> Counter[Then]:
    if not isinstance(then, Forks):
        return Counter({then: 1})
    chances: Counter[Then] = Counter()
    for fork in then.forks:
        chances.update({end: it * Fraction(fork.ways, fork.outcomes) for end, it in _chances(fork.then).items()})
    return chances


class _Grower:
    """A builder of one game's tree. `blind` is how many options are taken at random before anything has been seen."""

    def __init__(self, rules: CustomGame, focus: Focus | None, players: Sequence[Policy]) -> None:
        self._rules, self._focus, self._players, self._asked = rules, focus, players, named_values(rules)
        readings = [it for step in range(len(rules.steps)) for it in rules.all_readings(step)]
        readings += (it for strategy in rules.strategies for line in strategy.lines for it in line.readings)
        self._counts_throws = any("throws" in reading.from_go for reading in readings)
        self.blind = 0

    def grow(self, plan: _Plan) -> Work[Grown]:
        self._plan, self._tried, self._note = plan, 0, ""
        self._headings: list[set[str]] = [set() for _ in range(MOST_LEVELS)]
        if not isinstance(root := (yield from self._from(Go(self._rules), 0, {})), Forks):
            raise UnreadableError
        return Grown(root, ["Then" if len(names) > 1 else "".join(names) for names in self._headings], self._note)

    def without_loss(self, plan: _Plan) -> Work[Grown]:
        """With the blind choice fixed, as a teacher would, if every option gives the same probabilities."""
        first = yield from self.grow(plan._replace(fixed=0))
        for place in range(1, self.blind):
            other = yield from self.grow(plan._replace(fixed=place))
            if _chances(other.root) != _chances(first.root):
                raise UnreadableError
        return first

    def _from(self, go: Go, level: int, earlier: _Earlier) -> Work[Then]:
        rules = self._rules
        self._tried += 1
        if self._tried > MOST_TRIED or rules.steps[go.step].rethrow:
            raise UnreadableError
        yield
        if go.ending:
            return self._focus.ending(happened_in(go)) if self._focus else go.ending
        # With secrets, what has been seen on the way matters too.
        if not rules.secrets:
            last = None if rules.steps[go.step].throw else go.state.last
            state = replace(go.state, throws=go.state.throws if self._counts_throws else 0, last=last)
            if (position := (state, happened_in(go))) in earlier:
                again = earlier[position] == max(earlier.values()) and rules.steps[go.step].throw
                return Back(earlier[position], "" if again else rules.steps[go.step].name)
            earlier = earlier | {position: level}
        if go.options:
            return (yield from self._choice(go, level, earlier))
        throws = list(islice(every_throw(rules, go.state), MOST_TRIED + 1))
        if len(throws) > MOST_TRIED:
            raise UnreadableError
        if self._plan.by_piece or len(rules.thrown[go.step]) == 1:
            return (yield from self._piece(go, throws, 0, level, earlier))
        return (yield from self._all_at_once(go, throws, level, earlier))

    def _name(self, go: Go, level: int, name: str = "") -> None:
        if level >= MOST_LEVELS:
            raise UnreadableError
        chooser = f"Player {go.state.player + 1} chooses" if go.options and self._rules.players > 1 else ""
        self._headings[level].add(name or chooser or isolated(self._rules.steps[go.step].name))

    def _label(self, faces: list[Face], among: Sequence[Face]) -> Label:
        """A bare number beside a branch's probability is hard to read, so a door says that it is one."""
        doors = {it.name for piece in self._rules.pieces if piece.kind == "doors" for it in piece.faces if it.numeral}
        label = faces_label(faces, among, self._asked)
        return Label(f"door {label.text}") if len(faces) == 1 and {it.name for it in among} <= doors else label

    def _choice(self, go: Go, level: int, earlier: _Earlier) -> Work[Then]:
        step, options = self._rules.steps[go.step], self._players[go.state.player].options(go)
        if all(visit.automatic or self._rules.steps[visit.step].secret for visit in go.visits):
            self.blind = len(options)
            if self._plan.fixed is not None and self._plan.fixed < len(options):
                option = options[self._plan.fixed]
                said = f"Say that {isolated(step.options[option].label)} is chosen at {quoted(step.name)}"
                self._note = f"{said}: the others give the same probabilities."
                return (yield from self._from(go.replay([(option,)]), level, {}))
        self._name(go, level)
        parts = []
        for option in options:
            parts.append((step.options[option], 1, (yield from self._from(go.replay([(option,)]), level + 1, earlier))))
        return self._joined(parts, lambda faces: self._label(faces, step.options), level)

    def _piece(self, go: Go, throws: list[tuple[Shown, int]], letter: int, level: int, earlier: _Earlier) -> Work[Then]:
        thrown = self._rules.thrown[go.step]
        if letter == len(thrown):
            return (yield from self._from(go.replay([throws[0][0]]), level, earlier))
        self._name(go, level, piece_label(self._rules, go.step, letter) if len(thrown) > 1 else "")
        by_face: dict[str, tuple[Face, list[tuple[Shown, int]]]] = {}
        for shown, weight in throws:
            face = thrown[letter].faces[shown[letter]]
            by_face.setdefault(face.name, (face, []))[1].append((shown, weight))
        parts = []
        for face, own in by_face.values():
            then = yield from self._piece(go, own, letter + 1, level + 1, earlier)
            parts.append((face, sum(weight for _, weight in own), then))
        common, among = gcd(*(ways for _, ways, _ in parts)), [face for face, _, _ in parts]
        parts = [(face, ways // common, then) for face, ways, then in parts]
        return self._joined(parts, lambda faces: self._label(faces, among), level)

    def _all_at_once(self, go: Go, throws: list[tuple[Shown, int]], level: int, earlier: _Earlier) -> Work[Then]:
        """A branch is named by its totals if they settle what follows, or else by the rule that decides."""
        self._name(go, level)
        step, thens, found = self._rules.steps[go.step], dict[object, Then](), []
        for shown, weight in throws:
            after = go.replay([shown])
            if (key := after if self._rules.secrets else (after.state, after.ending, happened_in(after))) not in thens:
                thens[key] = yield from self._from(after, level + 1, earlier)
            total = sum(face.number or 0 for face in self._rules.faces(go.step, shown))
            found.append((total, after.visits[len(go.visits)].rule, weight, thens[key]))
            yield
        by_total = any(reading.kind == "total" for it in self._rules.readings(go.step) for reading in (it, *it.inputs))
        if by_total and len({(it[0], it[3]) for it in found}) == len({it[0] for it in found}):

            def totals(numbers: list[Exact]) -> Label:
                name = listed(list(map(number_label, sorted(set(numbers)))))
                return name if len(name.text) <= LONGEST_LABEL else OTHER

            return self._joined([(total, weight, then) for total, _, weight, then in found], totals, level)
        if len({(it[1], it[3]) for it in found}) > len({it[1] for it in found}):
            raise UnreadableError

        def decided(places: list[int | None]) -> Label:
            whens = [() if place is None else step.rules[place].when for place in dict.fromkeys(places)]
            if not all(whens):
                return OTHER
            if len(text := either([when_words(it, naming_of(self._rules, go.step)) for it in whens])) > LONGEST_RULE:
                raise UnreadableError
            return Label(text)

        return self._joined([(rule, weight, then) for _, rule, weight, then in found], decided, level)

    def _joined(self, parts: list[tuple[N, int, Then]], label: Callable[[list[N]], Label], level: int) -> Then:
        found: dict[object, tuple[list[N], int, Then]] = {}
        for name, ways, then in parts:
            names, so_far, _ = found.get(key := name if self._plan.whole else then, ([], 0, None))
            found[key] = [*names, name], so_far + ways, then
        outcomes = sum(ways for _, ways, _ in parts)

        def fork(names: list[N], ways: int, then: Then) -> Fork:
            return Fork(label(names), ways, outcomes, then)

        return joined_forks(list(found.values()), label, fork, level, whole=self._plan.whole)
