"""Three games built from nothing, as a new user would. The counts of clicks must not creep up."""

from fractions import Fraction

from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.work import finish


def test_two_balls_of_the_same_colour(hand):
    hand.pick("Piece thrown", "balls from a bag")
    assert hand.read("Rule 1: reading") == "they are the same colour"
    hand.click("Add a price and winnings")
    hand.type("Price", "£1")
    hand.type("Result 1: pays", "£2")
    assert hand.clicks == 4
    assert (hand.rules.currency.code, hand.rules.price, hand.rules.results[0].pays) == ("GBP", 1_00, 2_00)
    assert [piece.kind for piece in hand.rules.pieces] == ["bag"]
    assert hand.read("Rule 1: probability") == "7/15 = 46.67%"
    assert hand.read("Verdict") == "Not fair. On average a player loses £0.07 a go."


def test_a_horse_race_of_two_dice(hand):
    hand.click("Remove rule 1")
    hand.pick("Otherwise", "a result for each total")
    assert hand.clicks == 3
    assert [result.name for result in hand.rules.results] == ["Total"]
    chances = {ending.name: chance for ending, chance in finish(solve_custom(hand.rules)).endings.items()}
    assert chances == {f"Total {total}": Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}
