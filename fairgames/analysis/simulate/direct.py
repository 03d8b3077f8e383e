"""Plays many goes of any custom game side by side, throwing each piece from random bits."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.distribution import Ints
from fairgames.analysis.simulate.bits import Bits
from fairgames.analysis.simulate.crowd import Crowd
from fairgames.analysis.simulate.mover import Mover
from fairgames.analysis.simulate.steps import Ended
from fairgames.analysis.simulate.throwing import PieceSampler, Sampling

# Of the arrays that a throw works on: enough to outweigh the cost of a call, and few enough to stay in the cache.
CELLS = 2**19
MOST_GOES = 2**15
TIMED_GOES = 256


class DirectSampler:
    """A sampler of goes that throws every piece, for games with too many states for a graph."""

    def __init__(self, mover: Mover) -> None:
        self._mover, rules = mover, mover.rules
        self._samplers = {piece.name: PieceSampler(piece) for piece in rules.pieces}
        throws = rules.steps[:1] if rules.one_throw else rules.steps
        # A single draw from a full bag leaves nothing to remember.
        first = rules.draws[0]
        self._bags = [piece.name for piece, bag in rules.bags.items() if not rules.one_throw or first.get(bag, 0) > 1]
        cells = sum(len(self._samplers[name].ends) for name in self._bags) + max(step.size for step in throws)
        at_once = min(MOST_GOES, max(256, CELLS // max(1, cells + 8 * len(rules.slots.counters))))
        self._in_turn = rules.is_plain and len(rules.steps) > 1
        self.batch_size = 4 * at_once
        # The last few long goes of a crowd take as many calls as the whole crowd, so such games have large crowds.
        self._at_once = at_once if rules.one_throw else self.batch_size
        # A go at a step from which no rule leads to a result would only run on until it was stopped.
        last_steps = {step for step in range(len(rules.steps)) if rules.results_of(step)}
        self._can_end = {step for step, later in enumerate(rules.later_steps) if last_steps & {step, *later}}
        # It is still played while an event may yet hold.
        self._events_ahead = [
            sum({1 << place for at in {step, *later} for place in rules.events_at[at]})
            for step, later in enumerate(rules.later_steps)
        ]

    def play(self, bits: Bits, count: int) -> Ints:
        """The key of each go."""
        keys: Ints = np.zeros(count, self._mover.keys.dtype)
        for start in range(0, count, self._at_once):
            for crowd, found in self._play_out(bits, min(self._at_once, count - start)):
                keys[start + crowd.who] = found
        return keys

    def mean_throws(self, bits: Bits) -> float:
        """Of a few goes."""
        return sum(crowd.throws * len(crowd) for crowd, _ in self._play_out(bits, TIMED_GOES)) / TIMED_GOES

    def _play_out(self, bits: Bits, count: int) -> Iterator[Ended]:
        mover, pasts = self._mover, self._mover.new_pasts()
        chance = Sampling(mover.rules, self._samplers, bits)
        bags = {name: self._samplers[name].ends[:, None].repeat(count, axis=1) for name in self._bags}
        waiting, ended = mover.begin(replace(mover.crowd(count), bags=bags), chance, pasts)
        while waiting:
            ready = [self._ready(crowd, ended) for crowd in waiting]
            yield from ended
            waiting, ended = mover.throw(filter(len, ready), chance, pasts)
            if pasts:
                pasts.keep_only(waiting)
        yield from ended

    def _ready(self, crowd: Crowd, ended: list[Ended]) -> Crowd:
        """Those with something still to decide. The others are stopped."""
        if crowd.step not in self._can_end:
            ahead = self._events_ahead[crowd.step]
            undecided = np.zeros(len(crowd), bool) if crowd.held is None else ~crowd.held & ahead != 0
            self._mover.stop(crowd.where(~undecided), ended)
            crowd = crowd.where(undecided)
        # What a seed gives for a plain game depends on their throwing in turn.
        if self._in_turn and (crowd.who[1:] < crowd.who[:-1]).any():
            return crowd.take(crowd.who.argsort(kind="stable"))
        return crowd
