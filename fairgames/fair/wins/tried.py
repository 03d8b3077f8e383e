"""What a go can win where a game of skill has only been tried a few times, so that its rates are themselves unsure.

The rates follow a Dirichlet distribution, with ½ added to each count. They are drawn once for a whole day, which is
why a day varies more than it would with rates that are known.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Protocol

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from fairgames.analysis.distribution import Distribution, Floats, Ints
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.work import Work
from fairgames.fair.wins.wins import MOST_DAYS
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Ending

PRIOR = Fraction(1, 2)
# A game of several throws is solved for this many sets of rates, each picked from this many to spread them evenly.
SETS, PICKED_FROM = 200, 50
# The parts that a rate is given in, as a piece's weights are whole.
PARTS = 10_000


class Rates(Protocol):
    """What the chances of a game's results may really be."""

    def days(self, random: np.random.Generator, count: int) -> Floats:
        """A row of chances for each of `count` days."""


class DirichletRates(Struct, frozen=True, eq=False):
    """The rates of results that are each a set of a tried piece's faces."""

    alphas: Floats

    def days(self, random: np.random.Generator, count: int) -> Floats:
        return random.dirichlet(self.alphas, count)


class SolvedRates(Struct, frozen=True, eq=False):
    """The rates of results that come from several throws: a row for each equally likely set."""

    sets: Floats

    def days(self, random: np.random.Generator, count: int) -> Floats:
        return self.sets[random.permutation(max(count, len(self.sets)))[:count] % len(self.sets)]


class UnsureGo(Distribution, frozen=True, eq=False, kw_only=True):
    """What one go wins, on average over the `rates`. `amounts` is what each result wins."""

    amounts: Ints
    rates: Rates


def counts_by_day(rates: Rates, goes: int) -> Iterator[Ints]:
    """Simulated days, a few at a time: how often each result comes up. The seed is fixed."""
    random, at_once = np.random.default_rng(0), 1_000
    for _ in range(MOST_DAYS // at_once):
        yield random.multinomial(goes, rates.days(random, at_once))


def beta_binomial(hit: float, miss: float, goes: int) -> Floats:
    """The chance of each number of hits from 0 to `goes`."""
    hits = np.arange(goes)
    logs = np.append(0, np.log((goes - hits) * (hits + hit) / ((hits + 1) * (goes - hits - 1 + miss))).cumsum())
    weights: Floats = np.exp(logs - logs.max())
    return weights / float(weights.sum())


def is_tried(rules: CustomGame) -> bool:
    return any(piece.tried for thrown in rules.thrown for piece in thrown)


def solved_sets(rules: CustomGame) -> Work[list[Mapping[Ending, Fraction]]]:
    """The chances of the endings, for each of `SETS` equally likely sets of rates."""
    random = np.random.default_rng(0)
    drawn = {piece.name: _spread_rates(piece.weights, random) for piece in rules.pieces if piece.tried}
    sets: list[Mapping[Ending, Fraction]] = []
    for number in range(SETS):
        pieces = tuple(
            replace(piece, contents=tuple(zip(dict(piece.contents), drawn[piece.name][number], strict=True)))
            if piece.tried
            else piece
            for piece in rules.pieces
        )
        sets.append((yield from solve_custom(replace(rules, pieces=pieces))).endings)
    return sets


def averaged(sets: Sequence[Mapping[Ending, Fraction]]) -> dict[Ending, Fraction]:
    sums: dict[Ending, float] = defaultdict(float)
    for chances in sets:
        for ending, chance in chances.items():
            sums[ending] += float(chance)
    return {ending: Fraction(total / len(sets)) for ending, total in sums.items()}


def _spread_rates(counts: Sequence[int], random: np.random.Generator) -> list[list[int]]:
    """Each face takes a beta share of what rarer ones leave. As a Latin hypercube, few sets reach the tails."""
    alphas, left = np.array(counts) + float(PRIOR), np.ones(SETS)
    shares, (*order, commonest) = np.zeros((SETS, len(counts))), alphas.argsort(kind="stable")
    for done, face in enumerate(order, 1):
        drawn = np.sort(random.beta(alphas[face], alphas[[*order[done:], commonest]].sum(), SETS * PICKED_FROM))
        shares[:, face] = left * random.permutation(drawn[PICKED_FROM // 2 :: PICKED_FROM])
        left -= shares[:, face]
    shares[:, commonest] = left
    rates: list[list[int]] = (shares * PARTS).round().clip(1).astype(int).tolist()
    return rates
