"""The odds of a race: goes are repeated until one ending, a horse, has come up `length` times.

Let the goes come at the random times of a Poisson process. That changes no winner, and the horses then run
independently, each home after a gamma-distributed time. A horse wins if all the others are still out when it gets home.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from fractions import Fraction
from math import factorial, lcm, lgamma, log, sqrt
from typing import Generic, TypeVar

import numpy as np
from msgspec import Struct

from fairgames.analysis.distribution import Floats
from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.common.work import Work
from fairgames.games.custom.horses import is_horse
from fairgames.games.custom.results import Ending

Horse = TypeVar("Horse", bound=Hashable)

# Python prints no longer number, and nobody reads one.
MOST_BITS = 12_000
MOST_PRODUCTS = 200_000
SCOUTING_POINTS, POINTS = 50, 400
# As logarithms: a share too small to change a float, and a chance too small to be one.
NEGLIGIBLE, UNDERFLOW = -45, -760
TERMS_AT_ONCE = 2**18


class RaceOdds(Struct, Generic[Horse], frozen=True):
    """Each horse's chance of winning, and the mean number of goes in a race. With no horses, a race never ends."""

    wins: dict[Horse, Fraction]
    mean_goes: float
    exact: bool = True
    """If not, show no fractions of them."""


def solve_race(odds: CustomOdds) -> Work[RaceOdds[Ending]]:
    """The race of a game that has one, from the odds of its go. The horses are in order, and can all move."""
    horses = {ending: chance for ending, chance in odds.endings.items() if is_horse(odds.rules, ending)}
    return (yield from race_odds(horses, odds.rules.race, exact=odds.exact and not odds.left))


def race_odds(chances: Mapping[Horse, Fraction], length: int, *, exact: bool = True) -> Work[RaceOdds[Horse]]:
    """`chances` are those of one go, and fall short of 1 by the goes in which no horse moves."""
    alike = Counter(chance for chance in chances.values() if chance)
    if not alike:
        return RaceOdds(dict.fromkeys(chances, Fraction()), float("inf"))
    moving = sum(chance * count for chance, count in alike.items())
    shares = [chance / moving for chance in alike]
    decimals, moves = yield from _integrated(shares, list(alike.values()), length)
    if len(alike) == 1 or length == 1:
        wins = shares
    elif exact := exact and _is_practical(shares, alike.total(), length):
        wins = yield from _counted(shares, list(alike.values()), length)
    else:
        wins = list(map(Fraction, decimals))
    by_chance = dict(zip(alike, wins, strict=True))
    mean_goes = float(min(Fraction(moves) / moving, Fraction(10**300)))
    return RaceOdds({horse: by_chance.get(chance, Fraction()) for horse, chance in chances.items()}, mean_goes, exact)


def _is_practical(shares: list[Fraction], horses: int, length: int) -> bool:
    if horses * horses * length * length > MOST_PRODUCTS:
        return False
    return horses * length * lcm(*(share.denominator for share in shares)).bit_length() <= MOST_BITS


def _counted(shares: list[Fraction], counts: list[int], length: int) -> Work[list[Fraction]]:
    """By exponential generating functions, in whole numbers. Each horse's has a term for each place short of home."""
    whole, scale = lcm(*(share.denominator for share in shares)), factorial(length - 1)
    weights = [int(share * whole) for share in shares]
    own = [[weight**moves * (scale // factorial(moves)) for moves in range(length)] for weight in weights]
    field = np.ones(1, object)
    for terms, count in zip(own, counts, strict=True):
        for _ in range(count):
            field = np.convolve(field, np.array(terms, object))
            yield
    wins = []
    for weight, terms in zip(weights, own, strict=True):
        others = _quotient(field.tolist(), terms)
        ways = 0
        for moves, term in enumerate(others):
            ways = ways * whole + term * factorial(length - 1 + moves)
        wins.append(Fraction(ways * weight**length, whole ** (len(others) - 1 + length) * scale ** sum(counts)))
        yield
    return wins


def _quotient(product: list[int], factor: list[int]) -> list[int]:
    """Of two polynomials, lowest power first, where nothing is left over."""
    terms: list[int] = []
    for term in product[: len(product) - len(factor) + 1]:
        known = sum(earlier * part for earlier, part in zip(reversed(terms), factor[1:], strict=False))
        terms.append((term - known) // factor[0])
    return terms


def _integrated(shares: list[Fraction], counts: list[int], length: int) -> Work[tuple[list[float], float]]:
    """The chances, and the mean number of moves, by the trapezium rule over the logarithm of the time.

    There each horse's density is one smooth hump, for which that rule is as good as a float can tell.
    """
    rates, horses = np.array([log(share.numerator) - log(share.denominator) for share in shares]), np.array(counts)
    start = log(length) + NEGLIGIBLE / length - 10 / sqrt(length)
    end = log(4 * length - 2 * NEGLIGIBLE) - rates.max()
    while True:
        times, span = np.linspace(start, end, SCOUTING_POINTS), end - start
        density = yield from _log_density(rates, horses, length, times)
        peaks = density.max(axis=1, keepdims=True)
        matter = np.flatnonzero(((density > peaks + NEGLIGIBLE) & (peaks > peaks.max() + UNDERFLOW)).any(axis=0))
        start, end = times[max(matter[0] - 1, 0)], times[min(matter[-1] + 1, len(times) - 1)]
        if end - start > span / 2:
            break
    times = np.linspace(start, end, POINTS)
    density = np.exp((yield from _log_density(rates, horses, length, times)))
    whole = (horses @ density).sum()
    return (density.sum(axis=1) / whole).tolist(), float(horses @ density @ np.exp(times) / whole)


def _log_density(rates: Floats, horses: Floats, length: int, times: Floats) -> Work[Floats]:
    """Of each kind of horse winning at each time. Rates and times are logarithms too."""
    log_means = np.add.outer(rates, times)
    means = np.exp(log_means)
    home = length * log_means - means - lgamma(length)
    still_out = np.zeros(home.shape)
    moves = np.arange(length)
    log_factorials = np.array([lgamma(count + 1) for count in range(length)])
    unsure = np.flatnonzero((means > length) | (home > NEGLIGIBLE))
    for first in range(0, len(unsure), at_once := max(1, TERMS_AT_ONCE // length)):
        some = unsure[first : first + at_once]
        terms = np.outer(log_means.take(some), moves) - log_factorials
        largest = terms.max(axis=1)
        still_out.put(some, np.log(np.exp(terms - largest[:, None]).sum(axis=1)) + largest - means.take(some))
        yield
    density: Floats = home - still_out + horses @ still_out
    return density
