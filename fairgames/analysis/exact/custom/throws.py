"""The different things that one throw of a step can do, and the ways to each."""

from typing import Any, NamedTuple

from fairgames.analysis.exact.custom.counting import ThrowCounter
from fairgames.analysis.exact.custom.effort import THROW_TOO_LARGE, Effort
from fairgames.analysis.exact.custom.lookahead import Lookahead
from fairgames.analysis.exact.custom.masks import RuleMasks, conditions_of, first_rule
from fairgames.analysis.exact.custom.trackers import ShownFace
from fairgames.common.work import Work
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import Result
from fairgames.games.custom.state import Bags
from fairgames.games.custom.values import Value


class Effect(NamedTuple):
    """What a throw does, as far as the rules can tell. `values` are those of `StepSolver.splits`.

    `standing` are the rules that may decide, and the events that may hold, by the score and the throws.
    `add` is in units of `score_denominator`.
    """

    standing: int
    add: int
    values: tuple[Value, ...]
    bags: Bags


class Effects(NamedTuple):
    """The ways to each effect of a throw, out of its `outcomes`."""

    ways: dict[Effect, int]
    outcomes: int


class StepSolver(ThrowCounter):
    """The solver of one step's throw, from any bags. Call `fill` before `effects`."""

    def __init__(self, rules: CustomGame, place: int, lookahead: Lookahead, effort: Effort) -> None:
        super().__init__(rules, place, effort)
        self.thens = rules.thens[place]
        self.events = sum(1 << at for at in rules.events_at[place])
        """Those that can hold here. In a mask they are shifted past the rules."""
        self.lasting = sum(1 << at for at, event in rules.events_at[place].items() if event.step)
        """Those of them that count even if the go carries on."""
        self._means = rules.means_at[place]
        conditions = conditions_of(rules, place)
        self.score = RuleMasks(conditions.pop(Reading("score"), []), effort, rules.score_denominator)
        self.throws = RuleMasks(conditions.pop(Reading("throws"), []), effort)
        self.mixed = {reading: conditions.pop(reading) for reading in list(conditions) if reading.from_go}
        """The conditions on what is worked out from the score or the throws."""
        of_go = self.score.conditions, self.throws.conditions, *self.mixed.values()
        self.of_go = sum({1 << rule for asked in of_go for rule, _ in asked})
        inputs = (each for reading in rules.all_readings(place) if reading.from_go for each in reading.inputs)
        self._inputs = [reading for reading in dict.fromkeys(inputs) if not reading.from_go]
        self.splits = [it for it in dict.fromkeys([*rules.read_at_end(place), *self._inputs]) if not it.from_go]
        self._add = add if (add := self.step.add) and lookahead.needs_score and not add.from_go else None
        self._watched = self.events << len(self.thens)
        exact = [r for r in self.splits if r.kind != "piece"] + ([self._add] if self._add else [])
        shown = {reading: ShownFace(reading.places[0]) for reading in self.splits if reading.kind == "piece"}
        by_reading = self._track(conditions, exact, list(shown.values()))
        self._add_at = self.trackers.index(by_reading[self._add]) if self._add else None
        self._add_times = self.score.denominator // self._add.denominator(self._thrown) if self._add else 0
        self._splits_at = [self.trackers.index(shown.get(reading) or by_reading[reading]) for reading in self.splits]
        self._trimmed: dict[int, tuple[int, set[Reading | None], bool]] = {}
        self._known: dict[Bags, Effects] = {}

    def read(self, reading: Reading, effect: Effect, score: Exact, throws: int) -> Value:
        """One of `splits`, or a reading that takes the score or the throws."""
        if reading.traits.of_go:
            return score if reading.kind == "score" else throws
        if reading in self.splits:
            return effect.values[self.splits.index(reading)]
        self._effort.spent += 5
        return reading.given([self.read(operand, effect, score, throws) for operand in reading.operands])

    def effects(self, bags: Bags) -> Work[Effects]:
        if bags not in self._known:
            refusal = self._effort.refusal
            if not self._known:
                self._effort.refusal = THROW_TOO_LARGE.format(step=self.step.name)
            self._known[bags] = yield from self._effects(bags)
            self._effort.refusal = refusal
        return self._known[bags]

    def _effects(self, bags: Bags) -> Work[Effects]:
        ways, outcomes = yield from self._ways(bags)
        effects: dict[Effect, int] = {}
        cost = 4 + len(self.trackers) + sum(len(bags[index]) for index in self._drawn) // 4
        for held, count in ways.items():
            effect = self._effect(held, bags)
            effects[effect] = effects.get(effect, 0) + count
            if self._effort.spend(cost):
                yield
        return Effects(effects, outcomes)

    def _effect(self, held: tuple[Any, ...], bags: Bags) -> Effect:
        standing = (self.events + 1 << len(self.thens)) - 1
        for tracker, value in zip(self.trackers, held, strict=False):
            standing &= tracker.standing(value)
        standing, splits, goes_on = self._trimmed.get(standing) or self._trim(standing)
        values = tuple(
            self.trackers[at].reads(held[at]) if reading in splits else None
            for reading, at in zip(self.splits, self._splits_at, strict=True)
        )
        add = 0 if self._add_at is None else self.trackers[self._add_at].value(held[self._add_at]) or 0
        add *= self._add_times
        return Effect(standing, add, values, self._left(held, bags) if goes_on else ())

    def _trim(self, standing: int) -> tuple[int, set[Reading | None], bool]:
        """The events and the rules up to the first sure one, what is read at their ends, and whether any goes on."""
        self.could_hold |= standing
        last = first_rule(standing & ~self.of_go)
        thens = [then for rule, then in enumerate(self.thens[: last + 1]) if standing >> rule & 1]
        results = [then for then in thens if isinstance(then, Result)]
        events = (self.events if results else self.lasting) << len(self.thens)
        splits = {result.by for result in results}.union(self._means if results else (), self._inputs)
        trimmed = standing & ((2 << last) - 1 | events), splits, len(results) < len(thens)
        self._trimmed[standing] = trimmed
        self._effort.spent += last // 8
        return trimmed
