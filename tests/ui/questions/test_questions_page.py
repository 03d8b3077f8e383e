"""The Questions page, used as a teacher would."""

import json
import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QScrollArea, QTabWidget

from fairgames.files.presets import preset
from fairgames.games.custom.expressions import Name
from fairgames.games.custom.game import starter_game
from fairgames.games.custom.questions import Event, Question
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Values
from fairgames.ui.kit.layout import controls_in
from tests import soak
from tests.end_to_end.test_monkey import Monkey
from tests.known_questions import KNOWN, known_game
from tests.places import close_dialogs
from tests.screen import choose, click, find, find_all, go, scroller, settle
from tests.ui.rules.custom.hand import Hand
from tests.ui.test_hide_answers import all_said

EXPECTED = json.loads((KNOWN / "expected.json").read_text())
ANSWERS = {name.removesuffix(".toml"): known["answers"] for name, (known,) in EXPECTED.items() if "answers" in known}


class Asker(Hand):
    @property
    def rules(self):
        return self.page.model.game.rules

    def wait(self):
        self._wait_until(lambda: not self.page.model.busy, timeout=60_000)
        settle()

    @property
    def answer(self):
        return self.read("Answer")


@pytest.fixture
def ask(window, fairground, qtbot):
    def open_(rules=None):
        if rules:
            fairground.open_rules(rules)
        hand = Asker(go(window, "My games", "Questions"), qtbot.waitUntil)
        hand.wait()
        return hand

    return open_


def step_back(window, key=Qt.Key.Key_Z):
    QTest.keyClick(window, key, Qt.KeyboardModifier.ControlModifier)
    settle()


@pytest.mark.parametrize("name", ANSWERS)
def test_the_known_answers_are_on_screen_and_fit(ask, window, name):
    hand = ask(known_game(name))
    for place, expected in enumerate(ANSWERS[name]):
        find(hand.page, "Questions").setCurrentRow(place)
        assert re.split(" [=≈] ", hand.answer)[1] == expected
        assert not scroller(window).verticalScrollBar().maximum()
        assert not scroller(window).horizontalScrollBar().maximum()
    assert not [area for area in hand.page.findChildren(QScrollArea) if area.horizontalScrollBar().maximum()]


def test_a_test_that_is_sometimes_wrong(ask):
    hand = ask(known_game("screening"))
    assert hand.answer == "P(Ill | Positive) = 2/13 ≈ 0.1538 ≈ 15.38%"
    assert hand.read("Answer in words") == "The probability of “Ill” given “Positive” is 2 in 13."
    working = hand.read("Working")
    assert working.startswith("Of every 2,000, on average 117 are “Positive”, and 18 of those are “Ill”.")
    assert working.endswith("= 0.009 ÷ 0.0585 = 2/13")
    hand.page.copy()
    assert QApplication.clipboard().text().startswith(hand.answer)


def test_a_first_question_takes_one_key_and_is_saved(ask, open_fairground):
    hand = ask(starter_game())
    assert hand.answer == "What is the probability of “Total 7 or more” given “1st is 4”?"
    find(hand.page, "Answer it").setFocus()
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
    assert hand.answer == "P(Total 7 or more | 1st is 4) = 2/3 ≈ 0.6667 ≈ 66.67%"
    assert QApplication.focusWidget().accessibleName() == "Ask"
    assert all(control.accessibleName() or control.text() for control in controls_in(hand.page) if control.isVisible())
    assert open_fairground().custom.rules == hand.rules


def test_questions_are_joined_by_clicking(ask):
    hand = ask(starter_game())
    hand.click("Add event")
    hand.type("Event 1: values", "even")
    assert hand.read("Event 1: name") == "Total even"
    hand.type("Event 1: name", "Even")
    hand.click("Add event")
    hand.pick("Event 2: reading", "it is a double")
    hand.click("Add question")
    assert hand.answer == "P(Even) = 1/2 = 0.5 = 50%"
    for act, said in [
        (lambda: hand.click("Ask: add and"), "P(Even ∩ Double) = 1/6"),
        (lambda: hand.pick("Ask 2", "not Double"), "P(Even ∩ Double′) = 1/3"),
        (lambda: hand.click("Ask: add or"), "P((Even ∩ Double′) ∪ Win) = 5/9"),
        (lambda: hand.click("Remove ask 1.2"), "P(Even ∪ Win) = 13/18"),
        (lambda: hand.click("Ask: not"), "P((Even ∪ Win)′) = 5/18"),
        (lambda: hand.pick("Ask: bracket", "("), "P(Even ∪ Win) = 13/18"),
        (lambda: hand.pick("Before ask 2", "and"), "P(Even ∩ Win) = 0"),
        (lambda: hand.pick("Ask 2", "a bracket ( … )"), "P(Even ∩ (Win ∪ Double)) = 1/6"),
        (lambda: hand.click("Add given"), "P(Even ∩ (Win ∪ Double) | Lose) = 3/14"),
        (lambda: hand.pick("Kind of question", "The expected value of"), "E(total | Lose) = 47/7"),
        (lambda: hand.click("Remove given"), "E(total) = 7"),
        (lambda: hand.type("Event 1: values", "odd"), "E(total) = 7"),
    ]:
        act()
        assert f"{hand.answer} ".startswith(f"{said} ")
    assert [event.name for event in hand.rules.events] == ["Even", "Double"]


def test_any_two_events_are_compared(ask):
    hand = ask(known_game("two-coins"))
    assert hand.read("Comparison").startswith("Not independent: P(Both) × P(Some) = 1/4 × 3/4 = 3/16, but")
    hand.pick("Compare", "First")
    hand.pick("Compare with", "Done")
    assert hand.read("Comparison").startswith("Independent: P(First) × P(Done)")


def test_pictures_show_counts_or_probabilities_or_are_blank(ask):
    hand = ask(known_game("two-way-table"))

    def table():
        hand.wait()
        return find(hand.page, "Two-way table").accessibleDescription()

    hand._wait_until(lambda: bool(find_all(hand.page, "Two-way table")))
    assert ": 36." in table()
    hand.pick("Pictures show", "Probabilities")
    assert ": 36." not in table()
    assert re.search("[0-9]", table())
    hand.click("Blank, to fill in")
    assert not re.search("[0-9]", table())


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("Event 3: values", "head over", "No face here"),
        ("Event 3: name", "both", "There is already an event"),
        ("Event 3: name", "Done", "There is already a result"),
        ("Event 3: name", " ", "Give this event a name"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(ask, window, field, text, cause):
    hand = ask(rules := known_game("two-coins"))
    hand.type(field, text)
    assert [each for each in hand.page.findChildren(QLabel) if each.isVisible() and cause in each.text()]
    assert hand.rules == rules
    choose(window, "Undo change that is not in force")
    assert hand.read(field) in ("heads", "First")


def test_questions_follow_a_renamed_event_and_go_with_a_removed_one_until_undone(ask, window):
    hand = ask(known_game("two-coins"))
    hand.type("Event 2: name", "One or more")
    assert hand.answer.startswith("P(Both | One or more) = 1/3")
    hand.click("Remove event 2")
    assert hand.answer.startswith("P(Both | First) = 1/2")
    assert any("and 2 questions about it" in text for text in all_said(window))
    step_back(window)
    assert hand.answer.startswith("P(Both | One or more) = 1/3")


def test_each_page_undoes_only_its_own_work(ask, window, fairground):
    fairground.open_game("ready/doubles")
    original, hand = fairground.custom.rules, ask()
    hand.click("Add event")
    events, rules = hand.rules.events, Hand(go(window, "My games", "Rules"), None)
    step_back(window)
    assert hand.rules.events == events
    rules.type("Result 1", "Twins")
    ask()
    step_back(window)
    assert (hand.rules.events, hand.rules.results[0].name) == (original.events, "Twins")
    step_back(window, Qt.Key.Key_Y)
    go(window, "My games", "Rules")
    click(rules.page, "Undo")
    assert hand.rules == replace(original, events=events)
    assert preset("doubles") == original


@pytest.mark.parametrize(
    "edit", [lambda it: it.type("Result 1", "Lucky"), lambda it: it.pick("Piece thrown", "balls from a bag")]
)
@pytest.mark.parametrize("asking", ["Add question", "Answer it"])
def test_no_question_costs_rules_its_history_and_redo_brings_back_what_undo_took(ask, window, fairground, edit, asking):
    fairground.open_rules(starter_game())
    rules, game = Hand(go(window, "My games", "Rules"), None), fairground.custom
    rules.type("Title", "Mine")
    first = game.rules
    edit(rules)
    edited = game.rules
    ask().click(asking)
    asked = game.rules
    go(window, "My games", "Rules")
    rules.click("Undo")
    assert game.rules.without_questions == first
    assert window.notice.isVisible() == (not game.rules.questions)
    rules.click("Redo")
    assert (game.rules, window.notice.isVisible()) == (asked, False)
    ask().page.own_undo_stack().undo()
    assert game.rules == edited


def test_undo_on_questions_leaves_rules_alone_and_brings_back_what_redo_on_rules_took(ask, window, fairground):
    fairground.open_rules(starter_game())
    rules, game = Hand(go(window, "My games", "Rules"), None), fairground.custom
    rules.pick("Piece thrown", "balls from a bag")
    balls = game.rules
    rules.click("Undo")
    ask().click("Answer it")
    asked = game.rules
    go(window, "My games", "Rules")
    rules.click("Redo")
    assert game.rules == balls
    ask().page.own_undo_stack().undo()
    assert game.rules == balls
    go(window, "My games", "Rules")
    rules.click("Undo")
    assert game.rules == asked
    rules.click("Redo")
    assert window.notice.isVisible()
    fairground.open_game("ready/doubles")
    assert not window.notice.isVisible()


def test_the_copy_that_a_first_question_makes_is_mentioned(ask, window, fairground):
    fairground.open_game("ready/monty-hall")
    ask().click("Answer it")
    assert "your own copy" in window.statusBar().currentMessage()


def test_rules_says_what_an_edit_takes_away_and_undo_brings_it_back(window, fairground):
    fairground.open_rules(known := known_game("two-coins"))
    rules = Hand(go(window, "My games", "Rules"), None)
    rules.pick("Piece thrown", "dice")
    assert any("and 3 questions off the Questions page" in text for text in all_said(rules.page))
    rules.click("Undo")
    assert fairground.custom.rules == known


def test_questions_follow_a_heading_of_a_table_as_it_is_retyped(ask, window, fairground):
    fairground.open_rules(known_game("two-way-table"))
    rules = Hand(go(window, "My games", "Rules"), None)
    (heading,) = [each for each in rules.page.findChildren(QLineEdit) if each.isVisible() and each.text() == "walks"]
    rules.type(heading.accessibleName(), "walks there")
    hand = ask()
    assert hand.answer.startswith("P(Walks there | Junior) = 18/25")
    assert (hand.read("Event 2: reading"), hand.read("Event 2: values")) == ("the one picked", "walks there")


def test_questions_start_no_new_score(ask, fairground):
    fairground.open_game("ready/doubles")
    fairground.custom.throw()
    fairground.custom.land()
    ask().click("Add event")
    assert fairground.custom.goes == 1


def test_hide_answers_covers_all_of_it(ask, window):
    screening = known_game("screening")
    hand = ask(replace(screening, questions=(*screening.questions, Question(mean=Reading("throws")))))
    patterns = ["2/13", r"15\.38", "2 in 13", "117", r"0\.0585", "ndependent", "xclusive", "deviation", r"\) = 2"]

    def given_away():
        said = []
        for place in range(3):
            find(hand.page, "Questions").setCurrentRow(place)
            hand.wait()
            for tabs in hand.page.findChildren(QTabWidget):
                for tab in range(tabs.count()):
                    tabs.setCurrentIndex(tab)
                    settle()
                    said += all_said(window)
            hand.page.copy()
            said += [*all_said(window), QApplication.clipboard().text()]
        return [pattern for pattern in patterns if re.search(pattern, "\n".join(said))]

    assert given_away() == patterns
    choose(window, "Hide answers")
    assert given_away() == []
    assert hand.answer == "E(throws) = ?"
    hand.click("Reveal")
    assert hand.answer == "E(throws) = 2"


def test_a_game_too_large_to_solve_says_so(ask, monkeypatch):
    monkeypatch.setattr("fairgames.analysis.exact.custom.effort.MOST_EFFORT", 1)
    event = Event("Six", (Condition(Reading("A"), Values("6")),))
    hand = ask(replace(preset("birthdays"), events=(event,), questions=(Question(Name("Six")),)))
    assert hand.answer == "P(Six) = ?"
    assert "too large" in hand.read("Answer in words")


@pytest.mark.parametrize("name", ["two-coins", "screening"])
def test_random_clicks_and_keys_here_and_on_rules(ask, window, fairground, name):
    ask(known_game(name))
    monkey = Monkey(window, seed=2)
    for turn in range(soak.times(quick=8, long=100)):
        page = go(window, "My games", "Rules" if turn % 4 == 2 else "Questions")
        for _ in range(40):
            if QApplication.activePopupWidget() or QApplication.activeModalWidget() or not page.isVisible():
                monkey.act()
            elif monkey.dice.random() < 0.1:
                step_back(window, monkey.dice.choice([Qt.Key.Key_Z, Qt.Key.Key_Z, Qt.Key.Key_Y]))
            else:
                monkey.click(page)
                settle()
        close_dialogs()
    hand = ask()
    assert hand.page.model.rules == fairground.custom.rules
    assert "…" not in hand.answer.rpartition(" = ")[2]
