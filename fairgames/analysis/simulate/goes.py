"""Plays goes of a custom game in bulk, from random bits, the rules and the players' policies alone."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from threading import Lock

import numpy as np

from fairgames.analysis.distribution import Floats, Ints
from fairgames.analysis.simulate.bits import Bits
from fairgames.analysis.simulate.direct import DirectSampler
from fairgames.analysis.simulate.exploring import Explorer, state_graph
from fairgames.analysis.simulate.graph import SimulatedGraph
from fairgames.analysis.simulate.mover import Mover
from fairgames.analysis.simulate.trials import Batch, Simulator
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.policies import Policy

FIRST_BATCH = 512
# The first goes are kept in order, so that the running figures can be drawn from the very first.
IN_ORDER = 4_096
MOST_ON_A_GRAPH = 2**23
# Finding a move of a graph costs as much as making this many throws without one.
THROWS_A_MOVE = 3


class _LargeGraph:
    """A graph with many states, which is searched for only as far as the goes asked for would repay.

    Whether a batch gets it depends on those goes alone, so threads make no difference.
    """

    def __init__(self, mover: Mover) -> None:
        self._explorer, self._direct = Explorer(mover, large=True), DirectSampler(mover)
        self._search, self._lock = self._explorer.search(), Lock()
        self._throws: float | None = None
        self._graph: SimulatedGraph | None = None
        self._work = 0

    def worth_it_for(self, goes: int, bits: Bits) -> SimulatedGraph | None:
        if goes <= IN_ORDER:
            return None
        with self._lock:
            if self._throws is None:
                self._throws = self._direct.mean_throws(bits.always_the_same())
            budget = goes * self._throws / THROWS_A_MOVE
            while self._work <= budget and not self._graph:
                bits.check()
                try:
                    self._graph, self._work = next(self._search), self._explorer.work
                except StopIteration:
                    break
            return self._graph if self._work <= budget else None


# Each run of a sample has a new simulator.
_large_graph = lru_cache(maxsize=1)(_LargeGraph)


class GoSimulator(Simulator):
    """A simulator of goes, each worth its gain in cents. Bags start full, so a tombola's go is its first."""

    most_keys = 200_000
    shares = True

    def __init__(self, rules: CustomGame, policies: Sequence[Policy] = ()) -> None:
        mover = Mover(rules, policies)
        self._keys = mover.keys
        if rules.events:
            # Events alone must never be too many to count.
            self.most_keys += 2 << len(rules.events)
        self._graph, self._direct = state_graph(mover), DirectSampler(mover)
        if self._graph:
            # Its work is in short steps, between which two threads would only wait for each other.
            self.most_threads = 1
        self._large = None if self._graph or rules.is_plain else _large_graph(mover)

    def batch_size(self, done: int) -> int:
        if done < IN_ORDER:
            return IN_ORDER - done if done else FIRST_BATCH
        return min(MOST_ON_A_GRAPH, 63 * done) if self._graph else min(self._direct.batch_size, 31 * done)

    def in_order(self, bits: Bits, count: int, done: int) -> Ints:
        """The key of each go."""
        graph = self._graph_for(bits, count, done)
        return graph.play_in_order(bits, count) if graph else self._direct.play(bits, count)

    def play(self, bits: Bits, count: int, done: int) -> Batch:
        if done >= IN_ORDER and (graph := self._graph_for(bits, count, done)):
            keys, counts = graph.keys, graph.play(bits, count)
        else:
            keys, counts = _counted(each := self.in_order(bits, count, done))
            if done < IN_ORDER:
                return Batch(keys, counts, each)
        # Goes that were played side by side have no order, so any order will do.
        return Batch(keys, counts, parts=bits.deal(counts, growing(done, done + count)))

    def worth(self, keys: Ints) -> Floats:
        return self._keys.gains(keys)

    def _graph_for(self, bits: Bits, count: int, done: int) -> SimulatedGraph | None:
        return self._large.worth_it_for(done + count, bits) if self._large else self._graph


def _counted(each: Ints) -> tuple[Ints, Ints]:
    """Each different key, rising, and its count. Python's own numbers are slow to sort."""
    if each.dtype != object:
        return np.unique(each, return_counts=True)
    keys, counts = zip(*sorted(Counter(each.tolist()).items()), strict=True)
    return np.array(keys, object), np.array(counts)


def growing(done: int, goal: int) -> list[int]:
    sizes = []
    while done < goal:
        sizes.append(min(done // 4, goal - done))
        done += sizes[-1]
    return sizes
