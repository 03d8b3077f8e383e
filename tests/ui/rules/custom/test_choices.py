"""The parts of the builder that only games with counters and choices have."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QScrollArea

from fairgames.files.rules_file import read_rules
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import theme
from tests.screen import find, find_all, settle, words
from tests.ui.rules.custom.test_walks import CHOICES


def show(hand, name, *changes):
    text = (CHOICES / f"{name}.toml").read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    hand.page.model.adopt_rules(read_rules(text))
    settle()
    hand.wait()
    return hand.rules


def small_pig(hand):
    return show(hand, "pig", ("100+", "8+"), ("20", "4"))


def test_a_plain_game_shows_none_of_it(hand):
    hand.pick("Piece thrown", "balls from a bag")
    said = " ".join([words(hand.page), *hand.options("Rule 1: then"), *hand.options("Rule 1: reading")]).lower()
    assert [word for word in ("counter", "strateg", "turn", "player", "race", "choice") if word in said] == []


@pytest.mark.parametrize("name", ["craps", "higher-or-lower", "horse-race", "monty-hall", "snakes-and-ladders"])
def test_each_step_of_a_file_can_be_shown_and_an_edit_changes_nothing_else(hand, name):
    game = show(hand, name)
    for step in game.steps[1:]:
        hand.show_step(step.name)
    hand.type("Title", "Mine")
    assert hand.rules == replace(game, title="Mine")


def test_a_counter_is_made_where_it_is_first_named(hand):
    hand.pick("Otherwise", "do this again")
    hand.type("Rule 1: values", "more than best")
    hand.click("Make a counter called “best”")
    assert [counter.name for counter in hand.rules.counters] == ["best"]
    assert hand.rules.steps[0].rules[0].when[0].values.text == "more than best"
    assert not find_all(hand.page, "Make a counter called “best”")


def test_removing_a_counter_is_told_and_undone(hand):
    game = small_pig(hand)
    hand.menu("More for counter 1", "Remove this counter")
    assert [counter.name for counter in hand.rules.counters] == ["bank"]
    assert "This also removed 1 rule" in words(hand.page)
    hand.click("Undo")
    assert hand.rules == game


def test_an_option_that_best_never_takes_is_no_fault(hand):
    small_pig(hand)
    assert hand.read("Rule 1: probability") == "1/6 = 16.67% of throws"
    hand.show_step("Again?")
    assert hand.read("Otherwise: probability") == "never with\nBest"
    assert "can never hold" not in words(hand.page)
    hand.pick("Chances under", "Random")
    assert hand.read("Otherwise: probability").endswith("% of choices")


def test_a_limit_that_nothing_fits_is_pointed_out_even_if_best_keeps_clear_of_it(hand):
    show(hand, "monty-hall", ('{ A = "not pick" }]', '{ A = "not pick" }, { pick = "1-2" }]'))
    assert hand.read("Result 1: probability") == "2/3 = 66.67%"
    assert "nothing fits an “only where”. Look at: The host opens a door" in words(hand.page)


def test_a_circle_with_no_throw_is_pointed_out(hand):
    show(hand, "snakes-and-ladders")
    hand.show_step("Home?")
    hand.pick("Otherwise", "do this again")
    hand.wait()
    assert "round and round with no throw, at: Home?" in words(hand.page)


def test_a_strategy_is_offered_no_secret_and_is_refused_one(hand):
    game = show(hand, "monty-hall")
    hand.menu("More for strategy 1, line 1", "Add a condition (when)")
    offered = hand.options("Strategy 1, line 1: reading")
    assert "shown" in offered
    assert "car" not in offered
    hand.click("Undo")
    hand.type("Strategy 1, line 1: choose", "car")
    assert "“car” is secret" in words(hand.page)
    assert hand.rules == game


def test_hiding_the_answers_hides_how_strategies_do(hand):
    show(hand, "monty-hall")
    assert hand.read("Strategy 2: how it does") == "2/3 = 66.67%"
    answers().set_hidden(True)
    assert "%" not in words(hand.page)


def test_the_aim_changes_what_best_plays_for(hand):
    show(hand, "monty-hall")
    hand.pick("Aim", "Goat")
    assert (hand.rules.aim, hand.read("Result 2: probability")) == ("Goat", "2/3 = 66.67%")


def test_a_race_is_added_and_its_length_checked(hand):
    hand.menu("Add to the game", "A race between the results")
    hand.type("Race", "8")
    assert hand.rules.race == 8
    hand.type("Race", "lots")
    assert find(hand.page, "Race").accessibleDescription()
    hand.click("Remove the race")
    assert (hand.rules.race, hand.page.has_refused_edit()) == (0, False)


def test_nothing_scrolls_sideways_with_large_text(hand):
    small_pig(hand)
    theme().scale = 1.5
    try:
        theme().apply()
        for step in hand.rules.steps:
            hand.show_step(step.name)
            areas = [area for area in hand.page.window().findChildren(QScrollArea) if area.isVisible()]
            assert {area.horizontalScrollBar().maximum() for area in areas} == {0}
    finally:
        theme().scale = 1.0
        theme().apply()


def test_typing_a_strategy_leaves_the_other_figures_standing(hand):
    small_pig(hand)
    before = [hand.read(name) for name in ("Verdict", "Best: how it does", "Strategy 1: how it does")]
    hand.type("Strategy 1, line 1: values", "2 or more")
    assert [find(hand.page, name).text() for name in ("Verdict", "Best: how it does")] == before[:2]
    assert hand.read("Strategy 1: how it does") not in (before[2], "…")
