"""Floats by coin, counting a tin, and amounts typed as sums."""

import pytest
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import Currency, OtherCurrencyError, currencies_in_use
from fairgames.common.work import finish
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import stall_from_table, stall_text
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.floats import cash_in, denominations, float_of, with_card, with_cash, with_float, with_takings
from fairgames.fair.prizes import with_prizes
from fairgames.fair.settings import worth
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.sheets.floats import float_sheet, paying_in
from fairgames.fair.sums import read_guess, read_sum
from fairgames.files.tables import read_table

POUNDS = Currency("GBP")
DUCKS = ready_stall("hook-a-duck", POUNDS)


def test_the_suggested_float_gives_change_for_the_price_and_holds_the_cash_prizes():
    assert float_of(DUCKS, 0) == ((50, 10), (1_00, 10), (5_00, 1))
    assert worth(float_of(DUCKS, 12_35)) == 32_35
    assert float_of(replace(DUCKS, price=30), 0)[0][0] == 10
    assert float_of(replace(DUCKS, price=0), 0) == ()


def test_every_currency_has_a_float_in_its_own_coins():
    for currency in currencies_in_use():
        stall = ready_stall("barbecue", currency)
        coins = dict(float_of(stall, 0))
        assert coins
        assert set(coins) <= set(denominations(currency))


def test_the_float_comes_off_the_cash_and_card_goes_on_in_either_order():
    counted = with_card(with_cash(DUCKS, 116_50, 0), 12_00)
    assert counted == with_cash(with_card(DUCKS, 12_00), 116_50, 0)
    assert (counted.settings.count.takings, cash_in(counted.settings.count)) == (108_50, 116_50)
    assert stall_from_table(read_table(stall_text(counted))) == counted
    assert with_card(with_cash(counted, None, 0), None).settings.count == DUCKS.settings.count
    assert cash_in(with_takings(counted, 90_00).settings.count) is None


def test_after_the_count_only_a_change_of_float_moves_the_takings():
    counted = with_cash(DUCKS, 116_50, 0)
    assert worth(float_of(replace(counted, price=3_00), 0)) == 20_00
    assert with_float(counted, ((1_00, 30),), 0).settings.count.takings == 86_50


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("116.50-20", 96_50),
        ("£116.50 − £20", 96_50),
        ("=100+16.50 - 20", 96_50),
        ("-5", -5_00),
        ("-£5 + 50p", -4_50),
        ("£-5", -5_00),
        ("12 x 50p + 3×£5", 21_00),
        ("1,200.50-20", 1180_50),
        ("20,-", 20_00),
        ("2 pounds + 1 quid", 3_00),
        (" ", None),
    ],
)
def test_a_sum(text, cents):
    assert read_sum(text, POUNDS, -(10**6), 10**6) == cents


@pytest.mark.parametrize("text", ["116.50-", "5--3", "lots", "5+lots", "5+$3", "5-10", "5/2", "1+" * 300 + "1", "5 6"])
def test_what_is_no_sum_is_refused(text):
    with pytest.raises(InputError):
        read_sum(text, POUNDS, 0, 10**6)


def test_cash_prizes_are_ready_to_hand_over_and_asked_for_once():
    raffle = with_prizes(with_prizes(ready_stall("raffle", POUNDS), "First prize", "50"), "Second prize", "2 pounds")
    assert float_of(replace(raffle, price=0), 52_00) == ((2_00, 1), (10_00, 1), (20_00, 2))
    assert float_of(replace(with_prizes(DUCKS, "Star duck", "20p"), price=0), 3_00) == ((20, 15),)
    made = finish(FairPlanner().sheet(Fair("Fair", POUNDS, (raffle, DUCKS))))
    assert made.floats.answer == "Order £92 from the bank for the floats. That includes £52 for cash prizes."
    assert "cash prizes" not in made.shopping_answer
    made = finish(FairPlanner().sheet(Fair("Fair", POUNDS, (raffle.set(float_coins=((1_00, 20),)), DUCKS))))
    assert "Bring £52.00 for cash prizes." in made.shopping_answer


def test_an_odd_price_has_pounds_and_twenties_and_the_order_is_also_in_bags():
    stall = replace(DUCKS, price=75)
    assert float_of(stall, 0) == ((5, 80), (20, 20), (50, 8), (1_00, 3), (5_00, 1))
    order = float_sheet(Fair("Fair", POUNDS, (stall,)), [0]).order
    assert [row[-1].text for row in (*order.rows, order.total)] == [
        "1 × £5",
        "1 × £10",
        "1 × £10",
        "1 × £20",
        "–",
        "£50.00",
    ]


def test_a_prize_in_another_currency_is_not_taken_for_goods():
    with pytest.raises(OtherCurrencyError):
        with_prizes(DUCKS, "Star duck", "2 dollars")


def test_what_is_paid_in_is_the_cash_with_its_floats():
    stalls = with_card(with_cash(DUCKS, 116_50, 0), 12_00), with_takings(DUCKS, 50_00), DUCKS
    listing = paying_in(Fair("Fair", POUNDS, stalls), [0, 0, 0])
    assert [cell.text for cell in listing.total] == ["Total", "£186.50", "£40.00", "£12.00", "£158.50"]


@pytest.mark.parametrize("text", ["300", "about 300", "~300", "300 people", "Around 300 children", "300ish"])
def test_a_guess(text):
    assert read_guess(text, 1, 1_000) == 300


@pytest.mark.parametrize("text", ["200-300", "about", "300 or 400", "3 hundred"])
def test_what_is_no_one_guess_is_refused(text):
    with pytest.raises(InputError):
        read_guess(text, 1, 1_000)
