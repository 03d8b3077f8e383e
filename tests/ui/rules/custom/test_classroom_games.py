"""Classroom games built by the form alone, and edits that must change no more than was asked."""

from fractions import Fraction
from math import comb

from PySide6.QtWidgets import QApplication

from fairgames.files.presets import preset
from fairgames.files.rules_file import read_rules, write_rules
from fairgames.sheets.numbers import probability
from fairgames.sheets.words.custom import custom_rules
from fairgames.sheets.words.custom_play import ACTION, rule_lines
from tests.screen import settle, words

ADD, CHOICE = "Add to the game", "A choice for the player"


def build_rock_paper_scissors(hand):
    hand.menu(ADD, "At the start, pick a number, a door or a word", within=CHOICE)
    hand.type("Option 1", "rock, paper, scissors")
    hand.page.focusWidget().editingFinished.emit()
    settle()
    hand.show_step("Step 2")
    hand.pick("Piece thrown", "the computer’s pick, at random")


def test_words_as_options_invent_no_rules_and_the_computer_can_pick_among_them(hand):
    build_rock_paper_scissors(hand)
    pick, throw = hand.rules.steps
    assert (pick.choose, [rule.then for rule in pick.rules]) == (("rock", "paper", "scissors"), [throw.name])
    assert hand.read("Rule 1: reading") == "the computer’s spinner"
    hand.click("Choose: Rule 1: values")
    pad = QApplication.activePopupWidget()
    next(action for action in pad.actions() if action.text() == "choice").trigger()
    pad.close()
    assert hand.read("Verdict") == "With the best strategy, the probability of Win is 1/3 = 33.33%."
    hand.click("Add rule")
    hand.pick("Rule 2: reading", "the choice")
    hand.type("Rule 2: values", "paper")
    hand.pick("Rule 2: then", "Lose")
    assert hand.read("Rule 2: probability") == "no choice\nis better"


def test_an_added_option_goes_where_the_last_does_and_play_lists_no_rule_that_cannot_hold(hand):
    hand.menu(ADD, "Next, such as Roll or Hold", within=CHOICE)
    hand.click("Add option")
    assert [rule.then for rule in hand.rules.steps[1].rules] == ["Step 1", "Lose", "Lose"]
    assert [line.place for line in rule_lines(hand.rules) if line.step == 1] == [ACTION, 0, 1, 2]


def test_the_headline_of_a_race_is_the_chance_of_the_race(hand):
    hand.pick("Piece: how many", "1")
    hand.type("Rule 1: values", "1-4")
    hand.menu(ADD, "A race between the results")
    hand.type("Race", "6")
    wins = sum(comb(5 + lost, lost) * Fraction(2, 3) ** 6 / 3**lost for lost in range(6))
    assert hand.read("Verdict") == f"The probability that Win wins the race is {probability(wins)}."


def test_odds_and_evens_keeps_its_rule_with_numbered_balls(hand):
    hand.type("Rule 1: values", "even")
    hand.pick("Piece thrown", "numbered balls from a bag")
    hand.type("Bag: faces", "2-6")
    assert hand.read("Verdict") == "The probability of Win is 2/5 = 40.00%."


def test_only_a_rule_of_the_users_own_is_said_to_be_replaced(hand):
    hand.pick("Piece thrown", "balls from a bag")
    assert "replaced" not in words(hand.page)
    hand.pick("Piece thrown", "dice")
    hand.type("Rule 1: values", "even")
    hand.pick("Piece thrown", "balls from a bag")
    assert "“the total is even” no longer made sense, and was replaced." in words(hand.page)


def test_a_result_that_no_rule_names_is_said_to_be_left_out_and_can_come_back(hand):
    hand.pick("Otherwise", "do this again")
    assert "Left out until a rule leads there: Lose." in words(hand.page)
    hand.click("Remove rule 1")
    assert hand.read("Verdict") == "No go can finish yet."
    hand.pick("Otherwise", "Lose")
    assert [result.name for result in hand.rules.results] == ["Lose"]


def test_with_another_player_to_lose_is_for_the_other_to_win(hand):
    hand.menu(ADD, "Another player")
    assert custom_rules(hand.rules)[-1].endswith("you win. Otherwise the other player wins.")


def build_tug_of_war(hand):
    hand.pick("Piece: how many", "1")
    hand.menu(ADD, "A board to move along")
    hand.type("Counter 1: first square", "-5")
    hand.type("Counter 1: squares", "5")
    hand.menu(ADD, "Another player")
    hand.click("Counter 1: one for each player")
    hand.click("Add rule")
    hand.pick("Rule 1: reading", "the player's number")
    hand.type("Rule 1: values", "2")
    hand.pick("Rule 1: then", "add to square")
    hand.pick("Rule 1, change 1: verb", "take")
    hand.pick("Rule 1: then", "go to Home?")
    hand.show_step("Home?")
    hand.type("Rule 1: values", "-5 or less or 5 or more")


def test_tug_of_war_on_a_board_that_starts_below_0(hand):
    build_tug_of_war(hand)
    assert hand.read("Verdict").endswith("72.04%.")
    assert read_rules(write_rules(hand.rules)) == hand.rules
    setting, step = custom_rules(hand.rules)
    assert "The board has squares from -5 to 5, and the token starts on square 0." in setting.replace("−", "-")
    assert "move the token back" in step
    assert "your square" not in step
    hand.type("Counter 1: first square", "5")
    assert "Give a first square from" in words(hand.page)


def test_the_hare_and_the_tortoise(hand):
    hand.pick("Piece: how many", "1")
    hand.type("Rule 1: values", "1-4")
    for number, name in enumerate(("tortoise", "hare"), 1):
        hand.menu(ADD, "A counter of points, lives or turns")
        hand.type(f"Counter {number}: name", name)
        hand.menu(f"More for counter {number}", "Show it on a board")
        if number == 1:
            hand.type("Counter 1: squares", "6")
    assert not any(rule.sets for rule in hand.rules.steps[0].rules)
    assert [counter.track for counter in hand.rules.counters] == [6, 6]
    for rule, then, name, squares in (
        ("Rule 1", "Rule 1: then", "tortoise", "1"),
        ("Otherwise", "Otherwise", "hare", "3"),
    ):
        hand.pick(then, "do this again")
        hand.pick(then, f"add to {name}")
        hand.pick(f"{rule}, change 1: reading", "the number")
        hand.type(f"{rule}, change 1: number", squares)
    hand.menu(ADD, "A check of the counters, after this step")
    assert (hand.read("Rule 1: reading"), hand.read("Rule 1: values")) == ("hare", "6 or more")
    hand.pick("Rule 1: then", "Lose")
    hand.click("Add rule")
    hand.pick("Rule 2: reading", "tortoise")
    hand.type("Rule 2: values", "6")
    assert hand.read("Verdict") == "The probability of Win is 64/243 = 26.34%."


def test_a_step_changes_its_kind_and_keeps_its_place_and_what_leads_to_it(hand):
    hand.pick("Otherwise", "a new step…")
    hand.type("Rule 1: values", "7, 11")
    for item, kind in (("a choice", "CHOOSE"), ("only check rules", "RULES"), ("keep any, and throw again", "RETHROW")):
        hand.menu("More for this step", f"Make it {item}")
        assert (hand.rules.steps[1].kind.name, hand.rules.steps[0].rules[-1].then) == (kind, "Step 2")
    hand.menu("More for this step", "Make it a throw")
    assert hand.read("Verdict") == "The probability of Win is 32/81 = 39.51%."


def test_the_form_calls_a_piece_what_the_rules_call_it(hand):
    hand.page.model.adopt_rules(preset("ring-of-dice"))
    settle()
    hand.show_step(hand.rules.steps[4].name)
    assert (hand.read("Piece thrown"), hand.read("Rule 1: reading")) == ("red die", "the red die")


def test_a_first_strategy_for_pig_goes_by_the_turn(hand):
    hand.page.model.adopt_rules(read_rules(write_rules(preset("two-player-pig")).replace("100", "8")))
    settle()
    hand.menu(ADD, "A strategy of your own")
    assert hand.rules.strategies[-1].lines[0].when[0].reading.text == "turn"
