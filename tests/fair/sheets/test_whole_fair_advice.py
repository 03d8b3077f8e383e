"""What is said of a stall reaches the fair's own pages and papers."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair import draws
from fairgames.fair.fair import Fair, Line
from fairgames.fair.files.fair_file import stall_from_table, stall_table
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.prizes import with_item, with_prizes
from fairgames.fair.selling import blank_sales, with_gate, with_uses
from fairgames.fair.settings import Sign
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.sheets.helper_sheet import helper_sheets
from fairgames.fair.sheets.words import chance_words

POUNDS = Currency("GBP")


def ready(name):
    return ready_stall(name, POUNDS)


def planned(fair):
    return finish(FairPlanner().sheet(fair))


def sheet(*stalls):
    return planned(Fair("Fair", POUNDS, stalls))


def test_stock_with_no_cost_cannot_be_bought_and_is_not_taken_as_free():
    made = sheet(with_uses(blank_sales(POUNDS), 0, "Popcorn bag"))
    assert made.reports[0].answer == "Without Popcorn bag, expect to raise nothing."
    assert made.answer.endswith("The profit leaves out Popcorn bag, with no cost given at New stall.")
    assert (made.budget.profit, made.shopping.rows[0][4].text) == (0, "no cost given")


def test_the_fair_says_what_is_short_and_which_price_is_doubtful():
    tombola = with_prizes(ready("tombola"), "Prize", "Wine")
    fair = with_item(Fair("Fair", POUNDS, (tombola, replace(ready("hook-a-duck"), price=50_00))), 0, "wine", have=40)
    assert planned(fair).answer.endswith("Still to find: 19 × Wine. Check the price at Hook-a-duck: it looks too high.")


@pytest.mark.parametrize(("prize", "warned"), [("Bottle of wine", True), ("Wine gums", False), ("Ginger beer", False)])
def test_helpers_give_alcohol_only_to_adults(prize, warned):
    (told,) = helper_sheets(sheet(with_prizes(ready("tombola"), "Prize", prize)).reports)
    assert any("only to adults" in note for note in told.notes) == warned


@pytest.mark.parametrize(("name", "picture"), [("lolly-tree", "none"), ("lucky-dip", "lolly tree")])
def test_the_picture_on_the_sign_changes_nothing_for_the_helpers(name, picture):
    stall = ready(name)
    other = stall_from_table(stall_table(stall.set(sign=Sign(stall.settings.sign.words, picture))))
    assert helper_sheets(sheet(other).reports) == helper_sheets(sheet(stall).reports)


def test_the_gate_as_a_stall_raises_the_same_and_has_a_float():
    fair = Fair("Fair", POUNDS, (ready("tombola"),), visitors=300, lines=(Line("Entry", 1_00, each=True),))
    before, after = planned(fair), planned(with_gate(fair, 0))
    assert (after.answer, after.outlook) == (before.answer, before.outlook)
    assert after.floats.total == before.floats.total + 20_00


def test_a_trial_says_how_many_are_expected_beside_how_many_to_allow_for():
    stall = draws.with_trial(draws.with_counts(ready("tin-can-alley"), [3, 9, 8]), True)
    assert sheet(stall).reports[0].buys["small teddy"].startswith("Expect to give 49, but allow for ")
    assert chance_words(Fraction(7, 43), rough=stall.tried) == "about 16 in 100"


def test_a_near_certainty_is_not_rounded_down():
    assert chance_words(Fraction(46_655, 46_656)) == "all but 1 in 46,656"
    assert chance_words(Fraction(46_650, 46_657)) == "all but about 1 in 6,665"
