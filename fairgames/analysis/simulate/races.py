"""Runs whole races, go by go, from simulated goes."""

from collections.abc import Sequence

import numpy as np

from fairgames.analysis.distribution import Floats, Ints
from fairgames.analysis.simulate.bits import Array, Bits
from fairgames.analysis.simulate.endings import ending_keys
from fairgames.analysis.simulate.goes import FIRST_BATCH, IN_ORDER, GoSimulator, growing
from fairgames.analysis.simulate.trials import Batch, Simulator
from fairgames.common.errors import InputError
from fairgames.common.numbers import write_number
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.horses import is_horse
from fairgames.games.custom.policies import Policy
from fairgames.games.custom.results import Ending

FEWEST_RACES, MOST_RACES = 128, 2**15
MOST_GOES = 2**16
# Of the table of how far each horse has come in each race, at a byte each.
MOST_CELLS = 2**24
LONGEST_WAIT = 10_000_000


class _Moves:
    """An endless run of the horses that move. They are numbered as they first come up, and `keys` has one for each."""

    def __init__(self, rules: CustomGame, goes: GoSimulator, bits: Bits, done: int) -> None:
        self._rules, self._goes, self._bits, self._done = rules, goes, bits, done
        self._ready: Array = np.zeros(0, np.int64)
        self._horse_of: dict[int, int] = {}
        self._horses: dict[Ending, int] = {}
        self.keys: list[int] = []

    def next(self, count: int) -> Array:
        waited = 0
        while len(self._ready) < count:
            size = min(MOST_GOES, max(IN_ORDER, count, self._done))
            keys, places = np.unique(self._goes.in_order(self._bits, size, self._done), return_inverse=True)
            horses = np.array(list(map(self._horse, keys.tolist()))).take(places)
            self._ready, self._done = np.append(self._ready, horses[horses >= 0]), self._done + size
            waited = 0 if horses.max() >= 0 else waited + size
            if waited >= LONGEST_WAIT:
                raise InputError(f"No horse moved in {write_number(LONGEST_WAIT)} goes, so the race was given up.")
        taken, self._ready = self._ready[:count], self._ready[count:]
        return taken

    def _horse(self, key: int) -> int:
        if key not in self._horse_of:
            ending = ending_keys(self._rules).ending(key)
            if is_horse(self._rules, ending) and ending not in self._horses:
                self._horses[ending] = len(self.keys)
                self.keys.append(key)
            self._horse_of[key] = self._horses.get(ending, -1)
            if len(self.keys) > GoSimulator.most_keys:
                raise InputError(f"More than {write_number(GoSimulator.most_keys)} horses came up, which is too many.")
        return self._horse_of[key]


class RaceSimulator(Simulator):
    """A simulator of races. The key of a race is that of a go which moves its winner."""

    shares = True

    def __init__(self, rules: CustomGame, policies: Sequence[Policy] = ()) -> None:
        self._rules, self._goes = rules, GoSimulator(rules, policies)

    def batch_size(self, done: int) -> int:
        if done < IN_ORDER:
            return IN_ORDER - done if done else FIRST_BATCH
        return MOST_RACES

    def play(self, bits: Bits, count: int, done: int) -> Batch:
        moves, winners = _Moves(self._rules, self._goes, bits, done * self._rules.race), list[Array]()
        # These goes only show how many horses there may be. The square allows for those not yet seen.
        moves.next(min(count, FIRST_BATCH))
        while left := count - sum(map(len, winners)):
            winners.append(self._run(moves, min(left, max(FEWEST_RACES, MOST_CELLS // len(moves.keys) ** 2))))
        each: Ints = np.array(moves.keys, ending_keys(self._rules).dtype).take(np.concatenate(winners))
        keys, counts = np.unique(each, return_counts=True)
        if done < IN_ORDER:
            return Batch(keys, counts, each)
        return Batch(keys, counts, parts=bits.deal(counts, growing(done, done + count)))

    def worth(self, keys: Ints) -> Floats:
        """A race has no money of its own."""
        return np.zeros(len(keys))

    def _run(self, moves: _Moves, count: int) -> Array:
        winners, running = np.zeros(count, np.int64), np.arange(count)
        places = np.zeros((0, count), np.min_scalar_type(self._rules.race))
        while len(running):
            horses = moves.next(len(running))
            if len(moves.keys) > len(places):
                places = np.pad(places, ((0, 2 * len(moves.keys) - len(places)), (0, 0)))
            places[horses, running] = reached = places[horses, running] + 1
            winners[running] = horses
            running = running[reached < self._rules.race]
        return winners
