import re

import pytest
from hypothesis import given, settings
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea

from fairgames.files.presets import preset
from fairgames.files.rules.items import items_of
from fairgames.files.rules_file import load_rules
from fairgames.games.custom.game import starter_game
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import theme
from tests.custom_games import custom_games
from tests.models.rules.custom.test_custom import SAMPLES
from tests.screen import find, find_all, go, settle, words


def sample(name):
    (path,) = [path for path in SAMPLES if path.stem == name]
    return load_rules(path)


def show(hand, game):
    hand.page.model.adopt_rules(game)
    settle()
    settle()


def told(hand):
    hand.wait()
    return words(hand.page)


def conditions(step):
    return [[(each.reading.text, each.values.text) for each in rule.when] for rule in step.rules]


def test_a_new_game_is_one_sentence_with_its_chances_and_no_money(hand):
    names = ["Piece: how many", "Piece thrown", "Rule 1: reading", "Rule 1: values", "Rule 1: then", "Otherwise"]
    assert list(map(hand.read, names)) == ["2", "dice", "the total", "7 or 11", "Win", "Lose"]
    assert hand.read("Result 2: probability") == "7/9 = 77.78%"
    assert not [name for name in ("Price", "Currency", "Steps", "Score: reading") if find_all(hand.page, name)]


def test_values_are_ticked_with_the_mouse_alone(hand):
    hand.tick("Rule 1: values", "11", "2", "12")
    assert (hand.read("Rule 1: values"), hand.read("Rule 1: probability")) == ("2, 7 or 12", "2/9 = 22.22%")


def test_the_keyboard_alone_goes_through_the_sentence_and_undoes(hand):
    find(hand.page, "Piece: how many").setFocus()
    visited = []
    for _ in range(4):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        visited.append(QApplication.focusWidget().accessibleName())
    assert visited == ["Piece thrown", "Rule 1: reading", "Rule 1: values", "Rule 1: then"]
    find(hand.page, "Rule 1: reading").setFocus()
    QTest.keyClicks(QApplication.focusWidget(), "i")
    settle()
    assert (hand.read("Rule 1: reading"), hand.read("Rule 1: probability")) == ("it is a double", "1/6 = 16.67%")
    assert QApplication.focusWidget() is find(hand.page, "Rule 1: reading")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert hand.read("Rule 1: reading") == "the total"
    assert QApplication.focusWidget() is find(hand.page, "Rule 1: reading")


def test_a_refused_value_changes_nothing_but_its_own_field(hand):
    hand.type("Rule 1: values", "9x")
    hand.type("Dice: faces", "1-8")
    hand.type("Result 1", "Lose")
    hand.type("Title", "Mine")
    assert "“9x” is not" in find(hand.page, "Rule 1: values").accessibleDescription()
    assert "already a result" in find(hand.page, "Result 1").accessibleDescription()
    assert (hand.rules.title, hand.rules.pieces[0].size, hand.rules.results[0].name) == ("Mine", 8, "Win")
    assert hand.rules.steps == starter_game().steps


def test_pig_is_built_with_a_score_and_a_split(hand):
    hand.pick("Piece: how many", "1")
    hand.type("Rule 1: values", "1")
    hand.pick("Rule 1: then", "Lose")
    hand.menu("Add to the game", "A running total of the throws")
    hand.pick("Otherwise", "do this again")
    hand.click("Add rule")
    hand.pick("Rule 2: reading", "the score")
    hand.type("Rule 2: values", "20+")
    hand.menu("More for result 1", "Split into a result for each value")
    hand.pick("Result 1: split: reading", "the score")
    hand.click("Add a price and winnings")
    hand.type("Result 1: each", "1")
    assert hand.read("Result 2: probability") == "62.45%"
    assert "8.14" in hand.read("Verdict")
    shown = [" ".join(hand.read(f"{name}: probability").split()) for name in ("Rule 1", "Rule 2", "Otherwise")]
    assert shown == ["1/6 = 16.67% of throws", "37.55% of goes", "depends on earlier throws"]


def test_the_best_few_a_formula_and_a_letter_are_built_in_the_form(hand):
    assert not any("total of the" in option for option in hand.options("Rule 1: reading"))
    hand.pick("Rule 1: reading", "the second die")
    hand.type("Rule 1: values", "more than A")
    assert "A is the first die" in told(hand)
    assert hand.read("Rule 1: probability") == "5/12 = 41.67%"
    hand.pick("Piece: how many", "4")
    hand.pick("Rule 1: reading", "the total of the highest")
    hand.type("Rule 1: values", "18")
    assert (hand.read("Rule 1: how many"), hand.read("Rule 1: probability")) == ("3", "7/432 = 1.62%")
    hand.pick("Rule 1: reading", "a formula")
    hand.type("Rule 1: formula", "(Total - lowest) / 3")
    hand.type("Rule 1: values", "6")
    assert hand.read("Rule 1: probability") == "7/432 = 1.62%"


def test_a_card_and_a_coin_with_two_conditions(hand):
    hand.pick("Piece: how many", "1")
    hand.pick("Piece thrown", "card")
    hand.menu("Add to the game", "Another kind of piece in this throw")
    hand.type("Rule 1: values", "face")
    hand.menu("More for rule 1", "Add a condition (and)")
    assert hand.read("Rule 1, condition 2: reading") == "the coin"
    assert conditions(hand.rules.steps[0]) == [[("A", "face"), ("B", "heads")], []]
    assert hand.read("Rule 1: probability") == "3/26 = 11.54%"


def test_a_formula_on_a_loaded_die(hand):
    hand.pick("Rule 1: reading", "a formula")
    hand.type("Rule 1: formula", "A - B")
    hand.type("Rule 1: values", "5")
    hand.click("Dice: options")
    hand.click("Dice: give each face a weight")
    hand.type("Dice: face 6: weight", "5")
    assert hand.read("Rule 1: probability") == "1/20 = 5.00%"


def test_a_tombola_with_a_prize(hand):
    hand.pick("Piece thrown", "balls from a bag")
    hand.click("Bag: options")
    assert "never, as in a tombola" not in hand.options("Bag: put back")
    hand.pick("Piece: how many", "1")
    hand.pick("Bag: put back", "never, as in a tombola")
    hand.click("Bag: type them as a list")
    hand.type("Bag: faces", "1-500")
    hand.type("Rule 1: values", "multiple of 5")
    hand.menu("More for result 1", "Give a prize, such as a sticker")
    hand.type("Result 1: prize 1", "Jar")
    assert (hand.rules.tombola.size, hand.read("Result 1: probability")) == (500, "1/5 = 20.00%")
    assert (hand.rules.results[0].prizes, [item.name for item in items_of(hand.rules)]) == ((("Jar", 1),), ["Jar"])


def test_what_cannot_happen_or_cannot_end_is_pointed_out(hand):
    hand.type("Rule 1: values", "13")
    assert (hand.read("Rule 1: probability"), hand.read("Result 1: probability")) == ("can never hold", "never reached")
    hand.pick("Otherwise", "do this again")
    assert "might never end" in told(hand)
    hand.pick("Piece thrown", "balls from a bag")
    assert "can run out" not in told(hand)
    hand.pick("Rule 1: then", "do this again")
    assert "can run out" in told(hand)
    hand.menu("Add to the game", "Another step")
    assert "No go reaches: Step 2" in told(hand)


@pytest.mark.parametrize(
    ("amount", "edge", "price", "pays", "said"),
    [
        ("what Win pays", "0", 1_00, 4_50, "Win now pays $4.50. This game is fair."),
        ("what Win pays", "20", 1_00, 3_60, "The house edge is 20.00%."),
        ("the price", "0", 44, 2_00, "as near as it comes in steps of $0.01"),
        ("the price", "x", 1_00, 2_00, "is not a number"),
    ],
)
def test_make_it_fair(hand, amount, edge, price, pays, said):
    hand.click("Add a price and winnings")
    hand.type("Price", "1")
    hand.type("Result 1: pays", "2")
    hand.pick("Amount to solve", amount)
    hand.type("Edge wanted", edge)
    hand.wait()
    hand.click("Make it fair")
    assert (hand.rules.price, hand.rules.results[0].pays) == (price, pays)
    assert said in told(hand)


def test_exactly_fair_amounts_are_one_click_and_one_undo(hand):
    show(hand, preset("same-colour"))
    hand.wait()
    hand.click("Make it fair")
    hand.click("A go costs $0.70, and Same pays $1.50")
    assert (hand.rules.price, hand.rules.results[0].pays) == (70, 1_50)
    hand.click("Undo")
    assert (hand.rules.price, hand.rules.results[0].pays) == (1_00, 2_14)


def test_hidden_answers_and_a_secret_bag_give_nothing_away(hand):
    show(hand, sample("same-colour"))
    hand.click("Bag: options")
    hand.click("Secret: hide its contents with the answers")
    hand.pick("Rule 1: reading", "the first ball")
    assert re.search(r"\d%", told(hand))
    answers().set_hidden(True)
    hand.type("Rule 1: values", "pink")
    fields = [field.text() for field in hand.page.findChildren(QLineEdit) if field.isVisible()]
    assert not re.findall(r"\d%|\d/\d|air|\bred|blue", " ".join([told(hand), *fields]))
    assert not find_all(hand.page, "Make it fair")
    assert len(hand.options("Piece: how many")) == 100


def test_every_sample_shows_and_an_edit_leaves_the_rest_as_it_was(hand):
    for game in [*map(load_rules, SAMPLES), preset("mystery-bag")]:
        show(hand, game)
        find(hand.page, "Title").setText("Changed")
        assert hand.rules == replace(game, title="Changed")


def test_any_game_shows_and_is_left_unchanged(hand):
    @settings(max_examples=12)
    @given(custom_games())
    def check(game):
        show(hand, game)
        find(hand.page, "Title").setText("Changed")
        assert hand.rules == replace(game, title="Changed")

    check()


def test_an_amount_is_written_out_once_it_is_left(hand):
    hand.click("Add a price and winnings")
    hand.type("Price", "30p")
    QTest.keyClick(find(hand.page, "Price"), Qt.Key.Key_Return)
    assert hand.read("Price") == "£0.30"


def test_removing_a_step_leaves_a_game_and_is_undone(hand):
    show(hand, craps := sample("craps"))
    hand.show_step("Point 4")
    hand.menu("More for this step", "Remove this step")
    assert "The rest end in Nothing: 1/12" in told(hand)
    hand.click("Undo")
    assert hand.rules == craps


@pytest.mark.parametrize("tab", ["Sweepstakes", "Chuck-a-luck", "TwoUP", "My games"])
def test_nothing_scrolls_sideways_with_large_text(window, tab):
    window.fairground.custom.adopt_rules(sample("card-and-coin"))
    theme().scale = 1.5
    try:
        theme().apply()
        go(window, tab, "Rules")
        settle()
        areas = [area for area in window.findChildren(QScrollArea) if area.isVisible()]
        assert {area.horizontalScrollBar().maximum() for area in areas} == {0}
        assert window.width() == 1280
    finally:
        theme().scale = 1.0
        theme().apply()


def test_a_refusal_does_not_move_the_form(hand):
    before = hand.page.form.geometry()
    hand.type("Rule 1: values", "the same as the one before it")
    settle()
    assert "Check rule 1." in told(hand)
    assert hand.page.form.geometry() == before


def test_a_formula_is_ready_to_be_typed_over(hand):
    hand.pick("Rule 1: reading", "a formula")
    assert hand.page.focusWidget().selectedText() == "A + B"


def test_a_jackpot_is_not_cut_off_in_its_field(hand):
    game = preset("same-colour")
    show(hand, replace(game, results=(replace(game.results[0], pays=10_000_000_00), *game.results[1:])))
    field = find(hand.page, "Result 1: pays")
    assert field.text() == "$10,000,000.00"
    assert field.width() - field.textMargins().right() > field.fontMetrics().horizontalAdvance(field.text()) + 8
