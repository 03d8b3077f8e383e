"""Moves many goes of a custom game on by one throw, and then through the choices and rules that follow it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.simulate.choosing import BulkChoosers, Pasts
from fairgames.analysis.simulate.crowd import Crowd, by_place, choices
from fairgames.analysis.simulate.endings import ending_keys, stopped_key
from fairgames.analysis.simulate.numbers import Numbers, Whole, size_of
from fairgames.analysis.simulate.steps import BulkStep, Ended
from fairgames.analysis.simulate.throwing import Chance
from fairgames.common.graphs import reachable
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import LARGEST_SCORE, MOST_IDLE, MOST_THROWS, MOST_VISITS
from fairgames.games.custom.policies import Policy
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.scope import CHOICE
from fairgames.games.custom.steps import Step


class Moved(NamedTuple):
    """Where some goes have got to: `waiting` to throw, in order of their places, or `ended`."""

    waiting: list[Crowd]
    ended: list[Ended]


class Mover:
    """The bulk form of `games/custom/moves.py`, for a game whose players follow these policies."""

    def __init__(self, rules: CustomGame, policies: Sequence[Policy]) -> None:
        self.rules, self.keys = rules, ending_keys(rules)
        places = range(len(rules.steps))
        self._steps = [BulkStep(rules, step, self.keys) for step in places]
        self._choosers = BulkChoosers(rules, policies)
        self._choices = [np.array(list(map(choices(rules).index, step.options)), np.int16) for step in rules.steps]
        advised = [_advised_by(rules, step) for step in rules.steps]
        read = [[*rules.all_readings(step), *advised[step]] for step in places]
        self.timed = any("throws" in reading.from_go for readings in read for reading in readings)
        """Whether the number of throws matters."""
        reading_faces = [at for at in places if rules.steps[at].rethrow or any(it.reads_faces for it in read[at])]
        self._needs_last = _needing(rules, [at for at in reading_faces if not rules.steps[at].throw], _throws)
        before_choosing = [advised[at] if rules.steps[at].choose else read[at] for at in places]
        reading_choice = [at for at in places if any(CHOICE in it.from_go for it in before_choosing[at])]
        self._needs_choice = _needing(rules, reading_choice, lambda step: bool(step.choose))

    def __eq__(self, other: object) -> bool:
        """The rules name the policies."""
        return isinstance(other, Mover) and self.rules == other.rules

    def __hash__(self) -> int:
        return hash(self.rules)

    def new_pasts(self) -> Pasts | None:
        """None unless a player remembers what has been seen."""
        return Pasts(self.rules, self._choosers.remembering, self.timed) if self._choosers.remembering else None

    def crowd(self, count: int) -> Crowd:
        """New goes, with no bags."""
        rules, zeros = self.rules, np.zeros(count, np.int64)
        return Crowd(
            np.arange(count),
            None if all(map(_throws, rules.steps)) else np.zeros(count, np.int32),
            score=Numbers(zeros, rules.score_denominator if rules.is_plain else 1) if rules.has_score else None,
            counters=tuple(Numbers.all(counter.start, count).lowest() for counter in rules.slots.counters),
            held=zeros if rules.events else None,
            choice=np.zeros(count, np.int16) if 0 in self._needs_choice else None,
            past=zeros if self._choosers.remembering else None,
        )

    def begin(self, crowd: Crowd, chance: Chance, pasts: Pasts | None) -> Moved:
        """As far as the first throw."""
        return self._settle([self._admitted(crowd, ended := list[Ended]())], ended, chance, pasts)

    def throw(self, crowds: Iterable[Crowd], chance: Chance, pasts: Pasts | None) -> Moved:
        ended: list[Ended] = []
        moved = [after for crowd in crowds for after in self._step(crowd, ended, chance, pasts)]
        return self._settle(moved, ended, chance, pasts)

    def stop(self, crowd: Crowd | None, ended: list[Ended]) -> None:
        if crowd:
            held = np.zeros(len(crowd), np.int64) if crowd.held is None else crowd.held
            ended.append(Ended(crowd, stopped_key(held).astype(self.keys.dtype)))

    def _settle(self, crowds: list[Crowd], ended: list[Ended], chance: Chance, pasts: Pasts | None) -> Moved:
        if self.rules.is_plain:
            return Moved(by_place(crowds), ended)
        waiting, idle, earlier = [], 0, list[Crowd]()
        while crowds:
            waiting += [crowd for crowd in crowds if self.rules.steps[crowd.step].throws]
            busy, crowds = by_place(crowd for crowd in crowds if not self.rules.steps[crowd.step].throws), []
            # Rules alone that come round to where they were would do so for ever. This is Brent's test.
            circling = _stand_alike(busy, earlier)
            if any(self.rules.steps[crowd.step].choose for crowd in busy):
                earlier = []
            elif idle.bit_count() == 1:
                earlier = busy
            for crowd in busy:
                if idle < MOST_IDLE and not circling:
                    crowds += self._step(crowd, ended, chance, pasts)
                else:
                    self.stop(crowd, ended)
            idle += 1
        return Moved(by_place(waiting), ended)

    def _step(self, crowd: Crowd, ended: list[Ended], chance: Chance, pasts: Pasts | None) -> list[Crowd]:
        step = self.rules.steps[crowd.step]
        if step.asks:
            crowd, stuck = self._choosers.choose(crowd, chance, pasts)
            self.stop(stuck, ended)
        if step.throws and crowd:
            crowd, stuck = chance.throw(crowd)
            self.stop(stuck, ended)
        if not crowd:
            return []
        if step.choose and crowd.option is not None:
            crowd = replace(crowd, choice=self._choices[crowd.step].take(crowd.option))
        past = pasts.after(crowd) if pasts and (step.asks or step.throws) else crowd.past
        going, visits = [], None if crowd.visits is None else crowd.visits + 1
        for after in self._steps[crowd.step].decide(replace(crowd, option=None, past=past, visits=visits)):
            if isinstance(after, Ended):
                ended.append(after)
            elif after := self._admitted(after, ended):
                going.append(after)
        return going

    def _admitted(self, crowd: Crowd, ended: list[Ended]) -> Crowd:
        """Those who may take their step, without what they no longer need. The others are stopped."""
        rules, step = self.rules, self.rules.steps[crowd.step]
        if crowd.last is not None and crowd.step not in self._needs_last:
            crowd = replace(crowd, last=None, shown=())
        if crowd.choice is not None and crowd.step not in self._needs_choice:
            crowd = replace(crowd, choice=None)
        faults = [crowd.bags[name][-1] < count for name, count in step.throw if name in crowd.bags]
        if crowd.throws >= MOST_THROWS or (step.rethrow and crowd.last is None):
            faults.append(np.ones(len(crowd), bool))
        if crowd.visits is not None and crowd.throws * (MOST_IDLE + 1) >= MOST_VISITS:
            faults.append(crowd.visits >= MOST_VISITS)
        most = LARGEST_SCORE * (rules.score_denominator if rules.is_plain else 1)
        for numbers in filter(None, (crowd.score, *crowd.counters)):
            if max(size_of(numbers.top), size_of(numbers.bottom)) > most:
                faults.append((abs(numbers.top) > most) | (numbers.bottoms > most))
        if faults and (stopped := np.logical_or.reduce(faults)).any():
            self.stop(crowd.where(stopped), ended)
            return crowd.where(~stopped)
        return crowd


def _stand_alike(crowds: list[Crowd], others: list[Crowd]) -> bool:
    def columns(crowd: Crowd) -> list[Whole]:
        return [crowd.who, *(part for numbers in crowd.features() for part in (numbers.top, numbers.bottom))]

    if [crowd.place for crowd in crowds] != [crowd.place for crowd in others]:
        return False
    pairs = (zip(columns(one), columns(other), strict=True) for one, other in zip(crowds, others, strict=True))
    return all(np.array_equal(*pair) for pair in chain.from_iterable(pairs))


def _advised_by(rules: CustomGame, step: Step) -> list[Reading]:
    """What the strategies in play read at this step."""
    playing = [strategy for strategy in rules.strategies if step.asks and strategy.name in rules.played_by]
    return [read for it in playing for line in it.lines if line.step in (None, step.name) for read in line.readings]


def _throws(step: Step) -> bool:
    return bool(step.throw)


def _needing(rules: CustomGame, readers: list[int], replaces: Callable[[Step], bool]) -> frozenset[int]:
    """The steps at which a value must be at hand, as it may be read before a step replaces it."""
    keepers = [place for place, step in enumerate(rules.steps) if not replaces(step)]
    return reachable(readers, lambda later: [place for place in keepers if later in rules.next_steps[place]])
