from fractions import Fraction
from functools import cache

import pytest
from scipy.stats import nbinom

from fairgames.analysis.exact.race import race_odds
from fairgames.common.work import finish

TWO_DICE = {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}


def race(chances, length, **how):
    return finish(race_odds(chances, length, **how))


def by_every_position(chances, length):
    """Each horse's chance, and then the mean number of goes."""
    moving = sum(chances)

    @cache
    def from_here(places):
        if length in places:
            return [*(int(place == length) for place in places), 0]
        later = [from_here(tuple(p + (at == horse) for at, p in enumerate(places))) for horse in range(len(places))]
        *wins, goes = (sum(map(Fraction.__mul__, chances, each)) / moving for each in zip(*later, strict=True))
        return [*wins, goes + 1 / moving]

    return from_here((0,) * len(chances))


@pytest.mark.parametrize("length", [1, 2, 5])
@pytest.mark.parametrize("chances", ["1/2 1/3 1/6", "1/7 1/7 2/7 1/10", "1/1000000 1/2", "1/4 1/4", "1/3", "1/2 0 1/5"])
def test_small_races_are_as_every_position_says(chances, length):
    chances = list(map(Fraction, chances.split()))
    *wins, goes = by_every_position(chances, length)
    exact, decimal = (race(dict(enumerate(chances)), length, exact=exact) for exact in (True, False))
    assert (list(exact.wins.values()), exact.exact, decimal.exact) == (wins, True, False)
    assert list(decimal.wins.values()) == pytest.approx(wins, rel=1e-12, abs=0)
    assert exact.mean_goes == pytest.approx(goes, rel=1e-12)


def test_the_two_dice_race():
    odds = race(TWO_DICE, 8)
    assert (odds.exact, sum(odds.wins.values())) == (True, 1)
    assert [f"{float(odds.wins[horse]):.8f}" for horse in (7, 2)] == ["0.38214099", "0.00003440"]


def test_decimals_agree_with_fractions_even_for_an_outsider():
    exact, decimal = race(TWO_DICE, 40), race(TWO_DICE, 40, exact=False)
    assert exact.exact
    assert decimal.wins == pytest.approx(exact.wins, rel=1e-11, abs=0)


@pytest.mark.parametrize("share", [Fraction(499, 1000), Fraction(2, 5), Fraction(1, 5)])
def test_a_long_track(share):
    odds = race({"slow": share, "quick": 1 - share}, 1_000)
    assert not odds.exact
    assert odds.wins["slow"] == pytest.approx(nbinom.cdf(999, 1_000, float(share)), rel=1e-9, abs=0)


def test_a_race_of_two_moves_among_many_is_the_birthday_problem():
    odds = race(dict.fromkeys(range(365), Fraction(1, 365)), 2)
    assert (set(odds.wins.values()), odds.mean_goes) == ({Fraction(1, 365)}, pytest.approx(24.616585894598853))


def test_thousands_of_different_horses_on_a_long_track():
    wins = list(race({horse: Fraction(horse, 2_001_000) for horse in range(1, 2_001)}, 100).wins.values())
    assert wins == sorted(wins)
    assert sum(wins) == pytest.approx(1, abs=1e-12)


def test_with_no_horse_that_moves_nobody_wins():
    assert race({"lame": Fraction()}, 3).wins == {"lame": 0}
