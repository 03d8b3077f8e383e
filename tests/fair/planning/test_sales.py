"""Stalls that sell, and the known answers of a whole fair that has some."""

import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import fair_from_table, fair_text
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.planning.sales import sell
from fairgames.fair.prizes import with_item
from fairgames.fair.sales import Sale
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.sheets.helper_sheet import helper_sheets
from fairgames.fair.visitors import with_hours, with_visitors
from fairgames.files.tables import load_table, read_table

SUMMER = Path(__file__).parents[1] / "summer.toml"
BURGER = Sale("Burger", 3_50, 120, uses=(("Patty", 1), ("Bun", 1)))
HOT_DOG = Sale("Hot dog", 2_50, 90, uses=(("Sausage", 1), ("Bun", 1)))


def summer():
    return fair_from_table(load_table(SUMMER))


def sheet_of(fair):
    return finish(FairPlanner().sheet(fair))


def test_the_summer_fair_gives_its_known_answers():
    sheet = sheet_of(summer())
    barbecue, cakes, *_ = plans = [report.plan for report in sheet.reports]
    assert [need.packs for need in barbecue.shopping.needs] == [5, 5, 18]
    assert [plan.mean_profit for plan in plans] == [490_60, 120_00, 210_00, 29_60]
    assert cakes.sold == (120,)
    assert "Slice sells out after 120 of the 150 expected." in sheet.reports[1].note


def test_it_comes_back_whole_from_its_own_file():
    assert fair_from_table(read_table(fair_text(summer()))) == summer()


def test_a_quiet_day_has_bought_the_same_and_a_busy_one_stops_with_the_stock():
    forecast = sheet_of(summer()).reports[0].forecast
    assert forecast.quiet.profit == 60 * 3_50 + 45 * 2_50 - 154_40
    # The 120 patties go first, and hot dogs then have the last 6 of the 216 buns.
    assert forecast.busy.profit == 120 * 3_50 + 96 * 2_50 - 154_40


@pytest.mark.parametrize(
    ("stock", "sold"),
    [
        ({}, (120, 90)),
        ({"bun": 70}, (40, 30)),
        ({"bun": 100}, (57, 43)),
        ({"bun": 100, "patty": 20}, (20, 80)),
        ({"patty": 0}, (0, 90)),
    ],
)
def test_things_share_an_item_until_it_runs_out(stock, sold):
    assert sell([BURGER, HOT_DOG], [120, 90], stock) == sold


def test_sales_are_within_one_of_a_queue_served_in_turn():
    rng = random.Random(1)
    for _ in range(100):
        sells = [
            Sale(str(n), 1, rng.randint(0, 60), uses=tuple((k, 1) for k in rng.sample("abc", 2))) for n in range(3)
        ]
        stock = {key: rng.randint(0, 90) for key in "abc"}
        queue = sorted((Fraction(2 * n + 1, it.sold), at) for at, it in enumerate(sells) for n in range(it.sold))
        left, served = Counter(stock), [0, 0, 0]
        for _, at in queue:
            if all(left[key] for key in sells[at].used):
                left.subtract(sells[at].used)
                served[at] += 1
        sold = sell(sells, [it.sold for it in sells], stock)
        assert all(abs(ours - theirs) <= 1 for ours, theirs in zip(sold, served, strict=True))
        assert all(sum(n for n, it in zip(sold, sells, strict=True) if key in it.used) <= stock[key] for key in stock)


def test_no_more_are_served_than_the_hours_allow():
    fair = Fair("Fair", Currency("GBP"), (ready_stall("bouncy-castle", Currency("GBP")),))
    for hours, turns in ((None, 160), ((840, 1020), 240), ((540, 1020), 500)):
        (report,) = finish(FairPlanner().sheet(with_hours(with_visitors(fair, 1_000), hours))).reports
        assert report.plan.sold == (turns,)
        told = f"time to serve only {turns} of the 500" if turns < 500 else "busy day there is time to serve only 640"
        assert told in report.note


def test_donations_follow_the_visitors_until_they_are_typed():
    fair = Fair("Fair", Currency("GBP"), (ready_stall("cakes", Currency("GBP")),))
    assert [item.have for item in with_visitors(fair, 600).stalls[0].items] == [160, 192]
    promised = with_visitors(with_item(fair, 0, "cupcake", have=50), 600)
    assert [item.have for item in promised.stalls[0].items] == [160, 50]


def test_a_stall_that_shares_packs_begins_with_the_same_on_screen_and_on_its_sheet():
    barbecue = ready_stall("barbecue", Currency("GBP"))
    reports = finish(FairPlanner().sheet(Fair("Fair", barbecue.currency, (barbecue, barbecue)))).reports
    assert [dict(sheet.stock)["Patty"] for sheet in helper_sheets(reports)] == ["102", "90"]
    assert [report.buys["patty"] for report in reports] == ["Uses 90. Begins with 102.", "Uses 90. Begins with 90."]
