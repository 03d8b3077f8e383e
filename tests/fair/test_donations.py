"""A guess at what will be donated is never taken for stock in hand."""

import pytest

from fairgames.common.money import Currency
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import fair_from_table, fair_text
from fairgames.fair.files.ready_stalls import READY_SALES, READY_STALLS, ready_stall
from fairgames.fair.prizes import with_item, with_prizes
from fairgames.fair.sheets.helper_sheet import helper_sheets
from fairgames.fair.visitors import with_following, with_visitors
from fairgames.files.tables import read_table
from tests.fair.planning.test_sales import sheet_of

POUNDS = Currency("GBP")


def fair_of(name):
    return Fair("Fair", POUNDS, (ready_stall(name, POUNDS),), visitors=300)


def reopened(fair):
    return fair_from_table(read_table(fair_text(fair)))


def listed(fair, item):
    """Have, Buy and Cost."""
    row = next(row for row in sheet_of(fair).shopping.rows if row[0].plain == item)
    return row[3].text, row[4].text, row[6].text


@pytest.mark.parametrize("name", [*READY_STALLS, *READY_SALES])
def test_a_ready_made_stall_has_nothing_in_hand(name):
    assert not any(item.in_hand for item in reopened(fair_of(name)).stalls[0].items)


@pytest.mark.parametrize("follows", [True, False])
@pytest.mark.parametrize("order", [1, -1])
def test_cakes_that_are_given_a_cost_are_all_bought(order, follows):
    fair = fair_of("cakes")
    fair = fair.with_stall(0, with_following(fair.stalls[0], 300, on=follows))
    for change in ({"cost": 3_00}, {"pack": 12})[::order]:
        fair = reopened(with_item(fair, 0, "cupcake", **change))
    assert listed(fair, "Cupcake") == ("0", "8 packs of 12", "£24.00")
    assert listed(fair, "Slice of cake") == ("0", "ask for 80", "£0.00")
    assert sheet_of(fair).budget.profit == 91_00
    assert listed(with_visitors(fair, 600), "Cupcake")[0] == "0"


@pytest.mark.parametrize(
    ("name", "prize", "profit"), [("tombola", "Hamper", 77_80), ("raffle", "Family hamper", 249_00)]
)
def test_a_hamper_is_asked_for_until_it_has_a_cost(name, prize, profit):
    fair = fair_of(name)
    assert listed(fair, prize) == ("0", "ask for 1", "£0.00")
    assert sheet_of(fair).reports[0].buys[prize.lower()] == "Needs 1. Ask for 1 to be donated."
    fair = with_item(fair, 0, prize.lower(), cost=25_00)
    assert listed(fair, prize) == ("0", "1", "£25.00")
    assert sheet_of(fair).budget.profit == profit


def test_a_number_that_is_typed_is_in_hand_even_if_it_was_the_guess():
    fair = with_visitors(reopened(with_item(fair_of("cakes"), 0, "cupcake", have=96)), 400)
    assert listed(with_item(fair, 0, "cupcake", cost=30), "Cupcake") == ("96", "24", "£7.20")


def test_every_hamper_that_can_be_won_is_asked_for():
    fair = fair_of("tombola")
    fair = fair.with_stall(0, with_prizes(fair.stalls[0], "Star prize", "3 Hamper"))
    made = sheet_of(fair)
    assert listed(fair, "Hamper")[1] == "ask for 3"
    assert all("Still to find: 3 ×" in told for told in (made.shopping_answer, made.reports[0].answer))


def test_helpers_are_not_told_that_they_begin_with_a_guess():
    fair = with_item(fair_of("cakes"), 0, "cupcake", have=50)
    assert [count for _, count in helper_sheets(sheet_of(fair).reports)[0].stock] == ["", "50"]


def test_a_file_with_gifts_but_no_word_of_hope_opens_as_it_was():
    fair = fair_of("cakes")
    assert fair_from_table(read_table(fair_text(fair).replace("hoped = true", "pack = 1"))) == fair
    tombola = fair_from_table(read_table(fair_text(fair_of("tombola")).replace("hoped = true", "pack = 1")))
    assert listed(tombola, "Hamper") == ("1", "none", "£0.00")
