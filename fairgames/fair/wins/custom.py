"""What a go of a custom game can win."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm

import numpy as np
from msgspec import Struct

from fairgames.analysis.distribution import Distribution, Ints, gather
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.errors import InputError
from fairgames.common.names import same_name
from fairgames.common.work import Work
from fairgames.fair.draws import drawn_piece, face_endings
from fairgames.fair.wins.tried import (
    PRIOR,
    DirichletRates,
    Rates,
    SolvedRates,
    UnsureGo,
    averaged,
    counts_by_day,
    is_tried,
    solved_sets,
)
from fairgames.fair.wins.wins import MOST_DAYS, Wins
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import STOPPED, Ending

# A go that is not finished is void, and a plan counts on each being paid for.
MOST_UNFINISHED = Fraction(1, 10**6)
# Costs are added up in whole parts of a cent, and no finer than this.
FINEST_PART = 10_000
# So that the most goes can be added up in 64 bits.
LARGEST_COST = 2**44


def custom_wins(rules: CustomGame) -> Work[Wins]:
    ways: dict[Ending, Fraction]
    sets: list[Mapping[Ending, Fraction]] = []
    if piece := drawn_piece(rules):
        counts: dict[Ending, Fraction] = defaultdict(Fraction)
        for ending, weight in zip(face_endings(rules), piece.weights, strict=True):
            counts[ending] += weight + PRIOR if piece.tried else weight
        ways = {ending: counts[ending] for ending in rules.in_order(counts)}
    elif is_tried(rules):
        ways = averaged(sets := (yield from solved_sets(rules)))
    else:
        ways = dict((yield from solve_custom(rules)).endings)
    if ways.pop(STOPPED, 0) > MOST_UNFINISHED:
        raise InputError("Some goes of this game never finish. Its Rules page says why.")
    goods = {name: {same_name(item): count for item, count in it.prizes} for name, it in rules.result_named.items()}
    wins = [StallResult(ending, count, goods[ending.result]) for ending, count in ways.items() if count]
    rates: Rates | None = None
    if sets:
        rows = np.array([[float(chances.get(win.ending, 0)) for win in wins] for chances in sets])
        rates = SolvedRates(rows / rows.sum(axis=1, keepdims=True))
    elif is_tried(rules):
        rates = DirichletRates(np.array([float(win.ways) for win in wins]))
    return ResultWins(wins, rates, put_back=not rules.tombola)


class StallResult(Struct, frozen=True):
    """A result: its chance, or its number of tickets, and the goods that it is given beside its pay."""

    ending: Ending
    ways: Fraction
    goods: Mapping[str, int]


class ResultWins:
    """The `Wins` of a game whose every go ends in exactly one result."""

    def __init__(self, wins: Sequence[StallResult], rates: Rates | None, *, put_back: bool) -> None:
        """There are `rates` if the chances are unsure."""
        self._wins, self._rates = wins, rates
        whole = sum(win.ways for win in self._wins)
        self.tickets = 0 if put_back else int(whole)
        self._ways = np.array([float(win.ways if self.tickets else win.ways / whole) for win in self._wins])
        if any(abs(win.ending.pays) > LARGEST_COST for win in self._wins):
            raise InputError("This game can pay too much for a stall to be planned.")
        self.chances: Mapping[Ending, Fraction] = {win.ending: win.ways / whole for win in self._wins}
        means: dict[str, Fraction] = defaultdict(Fraction)
        for win in self._wins:
            for key, count in win.goods.items():
                means[key] += self.chances[win.ending] * count
        self.means: Mapping[str, Fraction] = dict(means)
        self.mean_cash = sum((win.ways * win.ending.pays for win in self._wins), Fraction()) / whole

    def quantity(self, key: str) -> Distribution:
        return self._spread([win.goods.get(key, 0) for win in self._wins])

    def cost(self, each: Mapping[str, Fraction]) -> Work[tuple[Distribution, int] | None]:
        yield
        costs = [
            sum((each.get(key, 0) * count for key, count in win.goods.items()), Fraction(win.ending.pays))
            for win in self._wins
        ]
        parts = lcm(*(cost.denominator for cost in costs))
        if parts > FINEST_PART or max(max(costs), -min(costs)) * parts > LARGEST_COST:
            return None
        return self._spread([int(cost * parts) for cost in costs]), parts

    def days(self, goes: int) -> Iterator[Ints]:
        given = np.array([[*(win.goods.get(key, 0) for key in self.means), win.ending.pays] for win in self._wins])
        if self._rates:
            yield from (counts @ given for counts in counts_by_day(self._rates, goes))
            return
        random, at_once = np.random.default_rng(0), 500
        for _ in range(MOST_DAYS // at_once):
            if self.tickets:
                yield random.multivariate_hypergeometric(self._ways.astype(np.int64), goes, at_once) @ given
            else:
                yield random.multinomial(goes, self._ways / self._ways.sum(), at_once) @ given

    def _spread(self, amounts: list[int]) -> Distribution:
        values, ways = gather(np.array(amounts), self._ways)
        if self._rates:
            return UnsureGo(values, ways, amounts=np.array(amounts), rates=self._rates)
        return Distribution(values, ways, self.tickets or 1.0)
