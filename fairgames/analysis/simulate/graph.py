"""The quick way to play a custom game whose states can be listed: a table from state and raw bits to the next state.

Goes in one state are alike, so only their number is kept. Each still has every throw made from bits of its own.
"""

from functools import cached_property
from math import lcm
from typing import NamedTuple

import numpy as np

from fairgames.analysis.distribution import Ints
from fairgames.analysis.simulate.bits import Array, Bits
from fairgames.games.custom.limits import MOST_THROWS

# A graph with more states is large. It is played from its table alone, which may be larger too.
MOST_STATES = 256
MOST_IN_ALL, MOST_IN_A_LARGE_TABLE = 2**19, 2**23
# Below this many for each state in use, goes are moved one by one.
FEW = 256
# Goes that have lasted this long are moved a stride at a time, and only then looked at to see if they are over.
LONG, STRIDE = 64, 16
FEW_IN_STRIDES = 4_096
MOST_FOLLOWED, NEVER = 10**8, 1e-15


class Moves(NamedTuple):
    """How many `slots` lead from each state `to` a next one, or to `~place` of an ending's key. `sources` rise."""

    sources: Array
    to: Array
    slots: Array


class SimulatedGraph:
    """A game's states, with the slots that lead from each to the next: the equally likely outcomes of its throw.

    `stopped` is where each state leads if its go is stopped. If the game `opens` with no throw, so does state 0.
    """

    def __init__(self, moves: Moves, stopped: Array, keys: Ints, opens: bool) -> None:
        sources, to, slots = _without_traps(moves, stopped)
        self._live, self._large, self._first_throw = len(stopped), len(stopped) > MOST_STATES, -opens
        used = first_seen(~np.concatenate([to[to < 0], stopped]))
        self.keys: Ints = keys.take(used)
        places = np.zeros(len(keys), np.int64)
        places[used] = self._live + np.arange(len(used))
        self._stopped, self._to = places.take(~stopped), np.where(to < 0, places.take(~to, mode="clip"), to)
        # All the states' slots are laid end to end.
        self._rows = sources.searchsorted(np.arange(self._live + 1))
        self._slots = slots // np.gcd.reduceat(slots, self._rows[:-1]).take(sources)
        self._sizes = np.add.reduceat(self._slots, self._rows[:-1]).astype(np.uint64)
        self._starts, self._ends = self._sizes.cumsum() - self._sizes, self._slots.cumsum().astype(np.uint64)

    @property
    def is_quick(self) -> bool:
        return not self._large or self._table is not None

    def may_outlast(self, throws: int) -> bool:
        """Whether a go could well last so many, or it would take too long to tell."""
        sources = np.arange(self._live).repeat(np.diff(self._rows))
        shares, going = self._slots / self._sizes.take(sources), np.eye(1, self._live)[0]
        for _ in range(min(throws, MOST_FOLLOWED // len(sources))):
            going = np.bincount(self._to, going.take(sources) * shares, self._live)[: self._live]
            if going.sum() < NEVER:
                return False
        return True

    def play(self, bits: Bits, count: int) -> Ints:
        """How many goes end with each of `keys`."""
        counts = np.zeros(self._live + len(self.keys), np.int64)
        counts[0], throws = count, self._first_throw
        while throws < MOST_THROWS and not self._large and self._crowded(counts[: self._live], throws):
            moving, counts[: self._live], throws = counts[: self._live].tolist(), 0, throws + 1
            for goes, (to, ends) in zip(moving, self._each_row, strict=True):
                if goes:
                    counts[to] += bits.count_by_halves(ends, goes)
        ended = self._move_each(bits, np.arange(self._live).repeat(counts[: self._live]), throws)
        return counts[self._live :] + np.bincount(ended, minlength=len(self.keys))

    def play_in_order(self, bits: Bits, count: int) -> Ints:
        """The key of each go."""
        return self.keys.take(self._move_each(bits, np.zeros(count, np.int64), self._first_throw))

    def _crowded(self, counts: Ints, throws: int) -> bool:
        few = FEW_IN_STRIDES if throws >= LONG and self._table is not None else FEW
        return bool(counts.sum() > few * np.count_nonzero(counts))

    def _move_each(self, bits: Bits, states: Array, throws: int) -> Ints:
        ended, who = np.zeros(len(states), np.int64), np.arange(len(states))
        while len(who) and throws < MOST_THROWS:
            if (self._large or throws >= LONG) and throws <= MOST_THROWS - STRIDE and self._table is not None:
                states, throws = _stride(self._table, bits, states), throws + STRIDE
            else:
                slots = self._starts.take(states) + bits.below_each(self._sizes.take(states))
                states, throws = self._to.take(self._ends.searchsorted(slots, "right")), throws + 1
            ended[who] = states
            (stay,) = (states < self._live).nonzero()
            who, states = who.take(stay), states.take(stay)
        ended[who] = self._stopped.take(states)
        ended -= self._live
        return ended

    @cached_property
    def _each_row(self) -> list[tuple[Array, Array]]:
        """For each state, where it leads, and where the slots of each move end."""
        tos, slots = (np.split(column, self._rows[1:-1]) for column in (self._to, self._slots))
        return [(to, row.cumsum()) for to, row in zip(tos, slots, strict=True)]

    @cached_property
    def _table(self) -> Array | None:
        """Equally many slots for every state, each with the start of the row that it leads to. An end stays put."""
        width, states = lcm(*np.unique(self._sizes).tolist()), self._live + len(self.keys)
        if width * states > (MOST_IN_A_LARGE_TABLE if self._large else MOST_IN_ALL):
            return None
        widths = self._slots * (width // self._sizes.astype(np.int64)).repeat(np.diff(self._rows))
        table: Array = np.concatenate([self._to.repeat(widths), np.arange(self._live, states).repeat(width)]) * width
        return table.astype(np.int32 if self._large else np.int64).reshape(states, width)


def _stride(table: Array, bits: Bits, states: Array) -> Array:
    width = table.shape[1]
    rows: Array = states * width
    for _ in range(STRIDE):
        rows = table.take(rows + bits.below(width, len(rows)))
    rows //= width
    return rows


def first_seen(numbers: Array) -> Array:
    """Each different one, in the order in which they first come."""
    different, firsts = np.unique(numbers, return_index=True)
    return different.take(firsts.argsort())


def _without_traps(moves: Moves, stopped: Array) -> Moves:
    """A go that can no longer end, nor meet another event, is stopped at once, and not after thousands of throws."""
    sources, to, slots = moves
    can_end = np.zeros(len(stopped), bool)
    leaves = (to < 0) | (stopped.take(to, mode="clip") != stopped.take(sources))
    unsure, leads_to = sources, to
    while leaves.any():
        can_end[unsure[leaves]] = True
        left = ~can_end.take(unsure)
        unsure, leads_to = unsure[left], leads_to[left]
        leaves = can_end.take(leads_to)
    trapped = ~can_end.take(sources)
    kept = ~trapped | (np.diff(sources, prepend=-1) > 0)
    return Moves(sources[kept], np.where(trapped, stopped.take(sources), to)[kept], slots[kept])
