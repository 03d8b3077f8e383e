"""Applies a step's rules to many goes at once."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.distribution import Ints
from fairgames.analysis.simulate.bits import Array
from fairgames.analysis.simulate.crowd import Crowd
from fairgames.analysis.simulate.endings import EndingKeys
from fairgames.analysis.simulate.numbers import Numbers, work_out
from fairgames.analysis.simulate.readings import Throws
from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import NextStep


class Ended(NamedTuple):
    """Some goes that are over, with the key of each."""

    crowd: Crowd
    keys: Ints


class _Effect(NamedTuple):
    """What a rule does. `then` is the next step, or None for any result."""

    sets: tuple[tuple[str, Reading], ...]
    passes: bool
    then: int | None


class BulkStep:
    """A step's rules, made ready to decide a crowd."""

    def __init__(self, rules: CustomGame, step: int, keys: EndingKeys) -> None:
        self._rules, self._step, self._keys = rules, rules.steps[step], keys
        thens, changes = rules.thens[step], [*((rule.sets, rule.passes) for rule in self._step.rules), ((), False)]
        effects = [
            _Effect(*change, then.place if isinstance(then, NextStep) else None)
            for change, then in zip(changes, thens, strict=True)
        ]
        self._effects = list(dict.fromkeys(effects if self._step.falls_through else effects[:-1]))
        self._effect_of = np.array([self._effects.index(it) if it in self._effects else 0 for it in effects], np.int16)
        self._results = np.array([keys.place_of(then) if isinstance(then, Result) else 0 for then in thens])
        self._split = [result for result in rules.results_of(step) if result.by]
        self._events = {place: event for place, event in rules.events_at[step].items() if event.step}

    def decide(self, crowd: Crowd) -> Iterator[Crowd | Ended]:
        """What becomes of those who have just thrown or chosen. The limits on a go are left to the caller."""
        seen = Throws(self._rules, crowd)
        if self._step.add and crowd.score:
            added = seen.read(self._step.add)
            score = work_out("+", crowd.score, replace(added, known=None))
            if self._rules.is_plain:
                score = Numbers(score.in_units(self._rules.score_denominator), self._rules.score_denominator)
            seen.crowd = replace(crowd, score=score if self._rules.is_plain else score.lowest())
        for place, event in self._events.items():
            held = seen.all_hold(event.when).astype(np.int64) << place
            seen.crowd = replace(seen.crowd, held=held if seen.crowd.held is None else held | seen.crowd.held)
        # A go passes each rule that does not hold, so the number that it passes is the place of the one that does.
        passed, undecided = np.zeros(len(crowd), np.int16), np.ones(len(crowd), bool)
        for rule in takewhile(lambda it: it.when, self._step.rules):
            undecided &= ~seen.all_hold(rule.when)
            passed += undecided
        if len(self._effects) == 1:
            yield self._apply(self._effects[0], seen, passed)
            return
        effects = self._effect_of.take(passed)
        for place, effect in enumerate(self._effects):
            (rows,) = (effects == place).nonzero()
            if len(rows) == len(crowd):
                yield self._apply(effect, seen, passed)
                return
            if len(rows):
                yield self._apply(effect, seen.take(rows), passed.take(rows))

    def _apply(self, effect: _Effect, seen: Throws, passed: Array) -> Crowd | Ended:
        crowd, slots = seen.crowd, self._rules.slots
        counters = list(crowd.counters)
        for name, reading in effect.sets:
            slot, value = slots.of(name, crowd.player), seen.read(reading).lowest()
            jumped = _jumped(slots.counters[slot], value)
            counters[slot] = jumped if value.known is None else counters[slot].replaced(value.known, jumped)
        crowd = replace(crowd, counters=tuple(counters), player=(crowd.player + effect.passes) % slots.players)
        if effect.then is not None:
            return replace(crowd, step=effect.then)
        seen.crowd = crowd
        return Ended(crowd, self._keys.of(self._results.take(passed), self._split, seen))


def _jumped(counter: GameCounter, value: Numbers) -> Numbers:
    if not counter.jumps:
        return value
    starts, ends = np.array(sorted(counter.jumps)).T
    nearest = starts.searchsorted(value.top).clip(max=len(starts) - 1)
    jumps = (starts.take(nearest) == value.top) & (value.bottom == 1)
    return Numbers(np.where(jumps, ends.take(nearest), value.top), value.bottom)
