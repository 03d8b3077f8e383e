import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from fairgames.common.work import finish
from fairgames.fair import draws
from fairgames.fair.files.fair_file import stall_from_table
from fairgames.fair.prizes import with_prizes
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.files.tables import load_table
from tests.fair.planning.stalls import SAMPLES

TABLE = load_table(SAMPLES / "tried-twenty-times.toml")
TRIED = stall_from_table(TABLE)


def report(stall):
    return finish(FairPlanner().report(stall))


def teddies(stall):
    return report(stall).plan.shopping.needs[0]


def test_the_known_answers():
    assert (teddies(TRIED).needed, teddies(TRIED).cost) == (54, 40_50)
    assert teddies(TRIED).short == pytest.approx(stats.betabinom.sf(54, 300, 1.5, 20))
    assert teddies(draws.with_trial(TRIED, False)).needed == 21
    only_21 = replace(TRIED, items=(replace(TRIED.items[0], cost=None, have=21),))
    assert round(100 * teddies(only_21).short) == 39


def test_a_trial_that_is_typed_in_with_no_wins_still_buys_prizes():
    stall = draws.with_count(draws.with_trial(TRIED, False), 0, 0)
    assert teddies(stall).needed == stats.betabinom.ppf(0.95, 300, 0.5, 20)
    assert report(stall).warnings == []
    assert "19 tries" in report(stall).note


def test_a_prize_that_is_won_in_several_numbers():
    stall = with_prizes(TRIED, "Bad luck", "Teddy")
    assert teddies(stall).needed == 300
    rules = [{"when": {"A": "all"}, "then": "All down"}, {"when": {"A": "some"}, "then": "Some"}]
    results = {"All down": {"prizes": {"Teddy": 3}}, "Some": {"prizes": {"Teddy": 1}}}
    stall = stall_from_table(TABLE | {"steps": [{"throw": {"throws": 1}, "rules": rules}], "results": results})
    random = np.random.default_rng(1)
    days = random.multinomial(300, random.dirichlet([1.5, 11.5, 8.5], 200_000)) @ [3, 1, 0]
    assert teddies(stall).needed == pytest.approx(np.quantile(days, 0.95), rel=0.02)


def test_several_throws_share_one_unsure_rate():
    rules = [{"when": {"count all": "1-3"}, "then": "All down"}, {"then": "Bad luck"}]
    stall = stall_from_table(TABLE | {"steps": [{"throw": {"throws": 3}, "rules": rules}]})
    random = np.random.default_rng(1)
    days = random.binomial(300, 1 - (1 - random.beta(1.5, 20, 200_000)) ** 3)
    assert teddies(stall).needed == pytest.approx(np.quantile(days, 0.95), rel=0.05)
    assert float(teddies(stall).mean) == pytest.approx(days.mean(), rel=0.03)
