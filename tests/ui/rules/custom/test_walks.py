"""Games built from nothing, as a new user would. The counts of clicks must not creep up."""

from fractions import Fraction
from pathlib import Path

from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.work import finish
from fairgames.files.rules_file import read_rules
from fairgames.games.custom.results import Ending
from fairgames.sheets.numbers import percent
from tests.screen import words

CHOICES = Path(__file__).parents[3] / "files" / "choices"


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


def test_one_red_and_the_other_blue(hand):
    hand.pick("Piece thrown", "balls from a bag")
    hand.pick("Rule 1: reading", "one is")
    assert (hand.read("Rule 1: faces counted"), hand.read("Rule 1: values")) == ("red", "blue")
    assert hand.read("Rule 1: probability") == "8/15 = 53.33%"


def test_craps(hand):
    hand.click("Add rule")
    hand.type("Rule 2: values", "2, 3 and 12")
    hand.pick("Rule 2: then", "Lose")
    hand.menu("Add to the game", "A counter that remembers this throw")
    hand.type("Counter 1: name", "point")
    hand.pick("Otherwise", "a new step…")
    hand.type("Step name", "Chase")
    hand.type("Rule 1: values", "point")
    hand.click("Add rule")
    hand.type("Rule 2: values", "7")
    hand.pick("Rule 2: then", "Lose")
    hand.pick("Otherwise", "do this again")
    assert hand.clicks == 13
    assert hand.read("Verdict") == "The probability of Win is 244/495 = 49.29%."


def build_pig(hand):
    hand.pick("Piece: how many", "1")
    hand.menu("Add to the game", "Another player")
    hand.pick("Otherwise", "add to a new counter…")
    hand.type("Counter 1: name", "turn")
    hand.pick("Otherwise", "ask the player: this or that…")
    hand.pick("Rule 2: then", "add to a new counter…")
    hand.type("Counter 2: name", "bank")
    hand.pick("Rule 2: then", "set turn")
    hand.pick("Rule 2: then", "pass the turn")
    hand.pick("Rule 2: then", "go to Step 1")
    hand.show_step("Step 1")
    hand.type("Rule 1: values", "1")
    hand.click("Add rule")
    hand.pick("Rule 2: reading", "a formula")
    hand.type("Rule 2: values", "100 or more")
    hand.pick("Rule 1: then", "set turn")
    hand.pick("Rule 1: then", "pass the turn")
    hand.pick("Rule 1: then", "do this again")


def test_pig_and_a_strategy_for_it(hand):
    build_pig(hand)
    assert hand.clicks == 28
    hand.type("Rule 2: values", "10 or more")
    hand.click("Add strategy")
    hand.type("Strategy 1: name", "Hold at 4")
    hand.type("Strategy 1, line 1: values", "4 or more")
    text = (CHOICES / "pig.toml").read_text().replace("100+", "10+").replace("20", "4")
    pig = read_rules(text)
    for name, shown in (("Best", "Best"), ("Hold at 4", "Strategy 1")):
        wins = finish(solve_custom(pig.under((name, "Best")))).endings[Ending("Winner", 1)]
        assert hand.read(f"{shown}: how it does") == percent(wins)


def build_monty_hall(hand):
    hand.pick("Piece thrown", "doors at random")
    hand.click("Remove rule 1")
    hand.menu("Add to the game", "Throw in secret")
    hand.type("Counter 1: name", "car")
    hand.pick("Otherwise", "ask the player for a number…")
    hand.pick("Otherwise", "set a new counter…")
    hand.type("Counter 2: name", "pick")
    hand.pick("Otherwise", "a new step…")
    hand.type("Step name", "The host opens a door")
    hand.click("Remove rule 1")
    hand.menu("Add to the game", "Allow only some throws")
    hand.click("Add a limit")
    hand.pick("Otherwise", "set a new counter…")
    hand.type("Counter 3: name", "opened")
    hand.pick("Otherwise", "ask the player for a number…")
    hand.menu("Add to the game", "Offer only some options")
    hand.click("Add rule")
    hand.type("Rule 1: values", "car")


def test_monty_hall_with_stay_and_switch(hand):
    build_monty_hall(hand)
    assert hand.clicks == 22
    assert hand.read("Verdict") == "With the best strategy, the probability of Win is 2/3 = 66.67%."
    hand.click("Add strategy")
    hand.type("Strategy 1: name", "Stay")
    hand.type("Strategy 1, line 1: choose", "pick")
    assert hand.read("Strategy 1: how it does") == "1/3 = 33.33%"
    assert hand.read("Random: how it does") == "1/2 = 50.00%"
    hand.pick("Chances under", "Stay")
    assert hand.read("Result 1: probability") == "1/3 = 33.33%"


def build_snakes_and_ladders(hand):
    hand.pick("Piece: how many", "1")
    hand.click("Remove rule 1")
    hand.menu("Add to the game", "A board to move along")
    hand.type("Counter 1: snakes and ladders", "3 to 11, 6 to 17, 14 to 4, 19 to 8, 21 to 30, 27 to 16")
    hand.menu("Add to the game", "Another player")


def test_snakes_and_ladders(hand):
    build_snakes_and_ladders(hand)
    assert hand.clicks == 7
    assert "3 ladders: 3 up to 11, 6 up to 17, 21 up to 30. 3 snakes: 14 down to 4" in words(hand.page)
    text = (CHOICES / "snakes-and-ladders.toml").read_text()
    overshooting = read_rules(text.replace("more than 30", "0").replace("square = 30", 'square = "30+"'))
    wins = finish(solve_custom(overshooting)).endings[Ending("Winner", 1)]
    assert hand.read("Verdict") == f"The probability that player 1 wins is {percent(wins)}."
    hand.type("Counter 1: squares", "100")
    assert hand.rules.steps[1].rules[0].when[0].values.text == "100 or more"


def test_five_alike_in_three_rolls(hand):
    hand.pick("Piece: how many", "5")
    hand.pick("Rule 1: reading", "they are all the same")
    for _ in range(2):
        hand.menu("Add to the game", "Keep any, and throw the rest again", within="A choice for the player")
    assert hand.clicks == 10
    assert hand.read("Verdict").endswith("4.60%.")
