"""From an exercise to its answer, through the window."""

from fractions import Fraction as F

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QDialog, QPushButton

import fairgames
from fairgames.ui.kit.answers import answers
from tests.screen import click, find, go, settle, type_in, words

TABLE = "\tWalks\tBus\tSumme\nJunior\t36\t\t50\nSenior\t24\t46\t70"


@pytest.fixture
def start(window):
    def open_(name):
        menu = find(go(window, "My games", "Library"), "From an exercise", QPushButton).menu()
        next(action for action in menu.actions() if action.text() == f"{name}…").trigger()
        settle()
        return next(dialog for dialog in window.findChildren(QDialog) if dialog.isVisible())

    yield open_
    answers().reveal()
    for dialog in window.findChildren(QDialog):
        dialog.close()


def enter(dialog, *texts):
    """Each is followed by Enter, from wherever the keyboard is."""
    for text in texts:
        QTest.keyClicks(dialog.focusWidget(), text)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)


def paste(dialog, text):
    QGuiApplication.clipboard().setText(text)
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    settle()


def made(dialog, window, button="Make the game"):
    click(dialog, button)
    assert not dialog.isVisible()
    assert window.panel.page() is go(window, "My games", "Questions")
    return fairgames.odds(window.fairground.custom.rules).answers


def test_a_pasted_table_is_filled_in_and_lands_on_its_answer(start, window, qtbot):
    paste(dialog := start("Two-way table"), TABLE)
    assert find(dialog, "Row 1, column 2").placeholderText() == "14"
    assert find(dialog, "Total, total").placeholderText() == "120"
    assert made(dialog, window) == [F(3, 10)]
    qtbot.waitUntil(lambda: "3/10" in words(window.panel.page()))


def test_a_table_is_typed_with_enter_alone_and_two_are_picked(start, window):
    enter(dialog := start("Two-way table"), "cat", "dog", "young", "1", "2", "", "old", "3", "", "", "", "", "10")
    assert dialog.focusWidget().text() == "Make the game"
    QTest.keyClick(find(dialog, "Pick", QComboBox), Qt.Key.Key_Down)
    type_in(dialog, "Title", "Pets")
    assert made(dialog, window) == [F(3 * 2, 10 * 9)]
    assert window.fairground.custom.rules.title == "Pets"


def test_a_total_that_disagrees_is_marked_and_makes_no_game(start):
    paste(dialog := start("Two-way table"), TABLE)
    type_in(dialog, "Row 2, total", "71")
    assert "Senior total = 71, but" in find(dialog, "Progress").text()
    assert [find(dialog, f"Row {row}, column 1").property("tone") for row in (1, 2)] == ["", "loss"]
    assert not find(dialog, "Make the game").isEnabled()


def test_nothing_typed_is_lost_to_a_bad_paste_to_clear_or_to_cancel(start):
    paste(dialog := start("Two-way table"), TABLE)
    paste(dialog, "one\ntwo")
    assert "not a two-way table" in find(dialog, "Progress").text()
    click(dialog, "Clear")
    assert not find(dialog, "Row 1").text()
    click(dialog, "Undo")
    click(dialog, "Cancel")
    assert find(start("Two-way table"), "Row 1").text() == "Junior"


def test_a_venn_diagram_fills_in_and_its_facts_can_be_changed_afterwards(start, window, fairground):
    enter(dialog := start("Venn diagram"), "tea", "coffee", "30", "18", "15", "", "6")
    assert "tea and coffee: 9." in find(dialog, "Venn diagram").accessibleDescription()
    assert made(dialog, window) == [F(9, 30)]
    type_in(dialog := start("Venn diagram"), "Tea", "20")
    assert made(dialog, window, "Change the open game") == [F(11, 30)]
    assert len(fairground.library.own_games()) == 1


def test_three_sets_and_what_is_known_of_a_pair(start, window):
    click(dialog := start("Venn diagram"), "Add a third set")
    for name, text in {
        "A": "0.2",
        "B": "0.5",
        "C": "0.3",
        "Other fact 1": "C | B",
        "Number of other fact 1": "0.2",
    }.items():
        type_in(dialog, name, text)
    for pair, steps in (("A and B", 1), ("A and C", 2)):
        for _ in range(steps):
            QTest.keyClick(find(dialog, pair, QComboBox), Qt.Key.Key_Down)
    assert find(dialog, "None").placeholderText() == "0.2"
    assert made(dialog, window) == [0]


def test_a_tree_is_typed_as_it_is_read(start, window):
    enter(dialog := start("Tree diagram"), "ill", "1%", "positive", "90%", "negative", "", "well", "", "5%")
    assert find(dialog, "Probability of branch 2.2").placeholderText() == "95%"
    click(dialog, "Add a branch to the first stage")
    assert not find(dialog, "Make the game").isEnabled()
    click(dialog, "Remove a branch from the first stage")
    assert made(dialog, window) == [F(117, 2000)]


def test_hidden_answers_are_not_filled_in(start):
    answers().set_hidden(True)
    enter(dialog := start("Venn diagram"), "tea", "coffee", "30", "18", "15", "", "6")
    assert find(dialog, "Both").placeholderText() == "?"
    assert "9" not in find(dialog, "Venn diagram").accessibleDescription()


def test_the_sides_of_a_table_are_named_only_if_they_share_a_heading(start, window):
    dialog = start("Two-way table")
    assert "are about" not in words(dialog)
    enter(dialog, "Yes", "No", "Yes", "1", "2", "", "No", "3", "4", "", "", "", "", "Cat", "Dog")
    assert "are about" in words(dialog)
    assert [event.name for event in dialog.start.progress().game.events] == ["Cat Yes", "Cat No", "Dog Yes", "Dog No"]


def test_every_branch_of_a_tree_may_stop(start, window):
    enter(dialog := start("Tree diagram"), "approve", "42%")
    for branch in (1, 2):
        find(dialog, f"Branch {branch} stops here").click()
        settle()
    assert "Second stage" not in words(dialog)
    assert made(dialog, window) == [F(42, 100)]
