import pytest
from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair.currencies import fair_in
from fairgames.fair.fair import Fair, Line
from fairgames.fair.prizes import with_prizes
from fairgames.fair.settings import CountUp, Offer
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.sheets.helper_sheet import helper_sheets
from tests.fair.planning.stalls import sample

POUNDS = Currency("GBP")
DUCKS = sample("hook-a-duck")


def sheet(*stalls, target=0):
    return finish(FairPlanner().sheet(Fair("Fair", POUNDS, stalls, target)))


def test_an_unknown_cost_is_told_in_both_headlines_and_reaches_no_target():
    made = sheet(with_prizes(DUCKS, "Star duck", "Kite"), target=50_00)
    assert made.reports[0].answer.endswith("Still to find: 61 × Kite. Before paying for those, expect to raise £116.")
    assert (
        made.answer
        == "The fair should raise about £116. The profit leaves out Kite, with no cost given at Hook-a-duck."
    )


def test_the_screen_and_the_helpers_sheet_give_one_figure_for_shared_packs():
    made = sheet(DUCKS, DUCKS.set(goes=200), DUCKS.set(goes=90))
    for report, paper in zip(made.reports, helper_sheets(made.reports), strict=True):
        assert [(row[0].text, row[1].text) for row in report.lasting.rows] == list(paper.stock)
    alone, shared = sheet(DUCKS.set(goes=200)).reports[0], made.reports[1]
    assert [it.lasting.rows[1][1].text for it in (alone, shared)] == ["48", "42"]
    assert shared.plan.shopping.needs[1].short > 10 * alone.plan.shopping.needs[1].short


@pytest.mark.parametrize(("price", "asked"), [(50_00, True), (20_00, True), (5_00, False), (12_50, False)])
def test_a_price_that_looks_like_pence_is_questioned(price, asked):
    doubt = f"Is the price really £{price // 100}? If you meant {price // 100}p, type that."
    assert sheet(replace(DUCKS, price=price)).reports[0].warnings == ([doubt] if asked else [])


def test_the_chance_of_a_loss_says_what_it_assumes():
    assert sheet(DUCKS).reports[0].loss.caption == "Chance of a loss if you do sell 300 goes"


def test_the_count_up_says_how_much_of_what_was_raised_is_stock():
    kept = DUCKS.set(leftovers="kept", count=CountUp(150_00, None, (("Lolly", 10), ("Small teddy", 20))))
    assert sheet(kept).count.answer.endswith("That counts £25.00 of leftovers that you keep, so the cash is £29.60.")


def test_a_currency_with_no_small_change_is_left_none():
    stall = with_prizes(DUCKS, "Star duck", "Small teddy + 20p").set(offer=Offer(3, 1_20))
    fair = fair_in(Fair("Fair", POUNDS, (stall,), lines=(Line("Entry", 50, True),)), Currency("JPY"))
    (stall,) = fair.stalls
    amounts = stall.price, stall.settings.offer.price, stall.rules.result_named["Star duck"].pays, fair.lines[0].amount
    assert (amounts, sorted(item.cost for item in stall.items)) == ((1_00,) * 4, [2_00, 14_00])
