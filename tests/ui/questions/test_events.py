"""What the Questions page says of an event is true, whatever is renamed, refused or secret."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QLineEdit

from fairgames.files.presets import preset
from fairgames.games.custom.expressions import And, Name, Not, Or
from fairgames.games.custom.game import starter_game
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.steps import Condition, Rule, Step
from fairgames.games.custom.values import Values
from fairgames.sheets.words.questions import expression_words
from tests.end_to_end.test_monkey import Monkey
from tests.known_questions import known_game
from tests.places import close_dialogs
from tests.screen import click, find, find_all, go, settle, words
from tests.ui.questions.test_questions_page import ask, step_back  # noqa: F401
from tests.ui.rules.custom.hand import Hand

# ruff: noqa: F811


def one_throw_of(piece, wins):
    rules = Rule((Condition(Reading("A"), Values(wins)),), "Win"), Rule((), "Lose")
    return replace(starter_game(), pieces=(piece,), steps=(Step("Step 1", ((piece.name, 1),), rules),))


def test_a_name_that_the_app_gave_follows_renamed_faces_and_the_users_own_stays(ask, window):
    hand = ask(one_throw_of(Piece("bag", "bag", (("red", 2), ("blue", 4))), "red"))
    for _ in range(3):
        hand.click("Add event")
    hand.type("Event 3: name", "Lucky")
    hand.click("Add question")
    assert hand.answer.startswith("P(Red) = 1/3")
    rules = Hand(go(window, "My games", "Rules"), None)
    for old, new in (("red", "green"), ("blue", "red")):
        fields = rules.page.findChildren(QLineEdit)
        (face,) = [
            each for each in fields if each.isVisible() and each.text() == old and "values" not in each.accessibleName()
        ]
        rules.type(face.accessibleName(), new)
    assert "off the Questions page" not in words(rules.page)
    assert [event.name for event in ask().rules.events] == ["Green", "Red", "Lucky"]
    assert hand.answer.startswith("P(Green) = 1/3")


def test_nothing_is_answered_from_an_event_whose_value_is_refused(ask, window):
    hand = ask(known_game("two-coins"))
    hand.type("Event 2: faces counted", "haeds")
    assert hand.answer == "P(Both | Some) = ?"
    assert not find_all(hand.page, "Working")
    assert not find_all(hand.page, "Comparison")
    listing = find(hand.page, "Questions")
    assert [listing.item(place).text().endswith("?") for place in range(3)] == [True, False, True]
    go(window, "My games", "Simulate")
    assert "is not in force (event 2" in words(window.notice)
    ask().type("Event 2: faces counted", "heads")
    assert hand.answer.startswith("P(Both | Some) = 1/3")
    assert not window.notice.isVisible()


def test_the_starters_rule_is_in_no_tree_and_no_comparison(ask):
    hand = ask(one_throw_of(Piece("die", "die", tuple((str(n), 1) for n in range(1, 281))), "6"))
    hand.click("Add event")
    hand.type("Event 1: values", "1-15")
    hand.click("Add question")
    hand.wait()
    (tree,) = [each.drawing for each in hand.page.model.answer().pictures if each.name.startswith("Tree")]
    assert sorted(end.probability * 280 for end in tree.ends) == [15, 265]
    assert hand.page.model.pair is None
    hand.pick("Ask", "Win")
    assert hand.page.model.pair == ("Win", "Shows 1 to 15")


def test_a_name_does_not_run_into_its_numbers(ask):
    hand = ask(starter_game())
    for number in (1, 2):
        hand.click("Add event")
        hand.pick(f"Event {number}: reading", "a formula")
        hand.type(f"Event {number}: formula", "A - B")
        hand.type(f"Event {number}: values", "0")
    assert [event.name for event in hand.rules.events] == ["A - B is 0", "A - B is 0 (2)"]


def test_a_not_covers_only_its_own_name():
    a, b = Name("A"), Name("B")
    assert expression_words(And((Not(a), b))) == "(not “A”) and “B”"
    assert expression_words(Or((a, Not(b)))) == "“A” or not “B”"
    assert expression_words(Not(And((a, b)))) == "not both “A” and “B”"


@pytest.mark.parametrize("name", ["mystery-bag", "suspect-die"])
def test_a_new_event_names_no_face_of_a_secret_piece(ask, name):
    hand = ask(preset(name).without_questions)
    hand.click("Add event")
    assert (hand.read("Event 1: name"), hand.read("Event 1: values")) == ("Event 1", "")
    face = hand.rules.pieces[0].faces[0].name
    hand.type("Event 1: values", face)
    assert [face in event.name.lower() for event in hand.rules.events] == [True]
    hand.click("Add a condition to event 1")
    assert hand.read("Event 1, condition 2: values") == ""


def test_undo_says_when_the_page_has_nothing_to_undo(ask, window, fairground):
    fairground.open_rules(starter_game())
    Hand(go(window, "My games", "Rules"), None).type("Result 1", "Lucky")
    hand = ask()
    step_back(window)
    assert window.statusBar().currentMessage().startswith("Nothing to undo on this page.")
    hand.click("Add event")
    step_back(window)
    assert (hand.rules.events, hand.rules.results[0].name) == ((), "Lucky")


@pytest.mark.parametrize("later", ["", "Something else"])
def test_the_notice_of_a_refused_change_goes_with_its_game(window, fairground, later):
    fairground.open_rules(starter_game())
    Hand(go(window, "My games", "Rules"), None).type("Result 1", " ")
    go(window, "My games", "Library")
    assert "is not in force" in words(window.notice)
    if later:
        window.tell(later)
    fairground.open_game("ready/doubles")
    assert window.notice.text.text() == later


def test_random_clicks_on_a_game_with_a_secret_piece(ask, window):
    page, monkey = ask(preset("mystery-bag")).page, Monkey(window, seed=3)
    for _ in range(250):
        if QApplication.activePopupWidget() or QApplication.activeModalWidget():
            monkey.act()
        else:
            monkey.click(go(window, "My games", "Questions"))
            settle()
    close_dialogs()
    assert page.model.rules == ask().rules


def test_a_click_on_the_other_of_two_colours_swaps_them(ask):
    hand = ask(preset("same-colour"))
    hand.click("Answer it")
    hand.click("Choose: Event 1: values")
    click(QApplication.activePopupWidget(), "blue")
    assert (hand.read("Event 1: values"), QApplication.activePopupWidget()) == ("blue", None)
