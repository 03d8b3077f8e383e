"""Floats by coin, counting a tin, and amounts typed as sums."""

import pytest
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import Currency, currencies_in_use
from fairgames.fair.files.fair_file import stall_from_table, stall_text
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.floats import cash_in, denominations, float_of, with_card, with_cash, with_float, with_takings
from fairgames.fair.settings import worth
from fairgames.fair.sums import read_sum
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
        (" ", None),
    ],
)
def test_a_sum(text, cents):
    assert read_sum(text, POUNDS, -(10**6), 10**6) == cents


@pytest.mark.parametrize("text", ["116.50-", "5--3", "lots", "5+lots", "5+$3", "5-10", "5/2", "1+" * 300 + "1", "5 6"])
def test_what_is_no_sum_is_refused(text):
    with pytest.raises(InputError):
        read_sum(text, POUNDS, 0, 10**6)
