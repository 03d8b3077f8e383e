"""A stall with a choice is planned against the player who costs it most."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from fairgames.common.work import finish
from fairgames.fair.kinds import STALLS, game_of, stall_of
from fairgames.games.items import Item
from tests.analysis.exact.custom.positions.games import game


def take_it_or_roll(top="", sweet="{ prizes = { sweet = 1 } }"):
    return game(
        'Ask: choose = ["Take", "Roll"]; choice = "Take" -> Sweet; Throw',
        "Throw: throw = { die = 1 }; A = 6 -> Teddy; Lose",
        results=f"Sweet = {sweet}, Teddy = {{ prizes = {{ teddy = 1 }} }}, Lose = {{}}",
        top=f"{top}\nitems = {{ sweet = {{ cost = 0.1 }}, teddy = {{ cost = 3 }} }}",
    )


def teddies(stall):
    return finish(STALLS.of(stall.rules).wins(stall.rules)).means.get("teddy", 0)


@pytest.mark.parametrize("top", ["", 'aim = "Sweet"', "price = 1"])
def test_best_goes_for_the_dearer_goods_whatever_the_games_aim(top):
    stall = stall_of(take_it_or_roll(top))
    assert teddies(stall) == Fraction(1, 6)
    assert teddies(replace(stall, items=(Item("sweet", 10), Item("teddy", 590, pack=10)))) == 0
    assert game_of(stall).prize_costs == ()


def test_cash_is_weighed_against_goods():
    assert teddies(stall_of(take_it_or_roll(sweet="{ pays = 0.39, prizes = { sweet = 1 } }"))) == Fraction(1, 6)
    assert teddies(stall_of(take_it_or_roll(sweet="{ pays = 0.41, prizes = { sweet = 1 } }"))) == 0


def test_goods_that_were_given_are_still_sought():
    stall = stall_of(take_it_or_roll(sweet="{}"))
    assert teddies(replace(stall, items=(Item("teddy", have=20),))) == Fraction(1, 6)


def test_a_strategy_that_is_picked_stands():
    assert teddies(stall_of(take_it_or_roll()).set(strategy=("Random",))) == Fraction(1, 12)
