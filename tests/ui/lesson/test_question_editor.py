import pytest
from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QListWidget

from fairgames.games.worksheet import AS_USUAL
from fairgames.ui.kit.answers import answers
from fairgames.ui.paper.preview import preview
from fairgames.ui.window.papers import game_papers
from tests.lesson.papers.test_classroom_papers import sheet, text
from tests.screen import click, find, go, type_in, words


@pytest.fixture
def editor(window, qtbot):
    window.fairground.open_game("ready/same-colour")
    dialog = preview(window, game_papers(window.fairground, window.fairground.custom, "Tally"))
    qtbot.waitUntil(lambda: find(dialog, "Questions", QListWidget).count() > 0, timeout=60_000)
    yield dialog
    dialog.reject()


def item(dialog, words):
    questions = find(dialog, "Questions", QListWidget)
    (found,) = questions.findItems(words, Qt.MatchFlag.MatchContains)
    questions.setCurrentItem(found)
    return found


def test_every_kind_of_choice_is_printed_saved_and_undone(editor, window, open_fairground):
    game = window.fairground.custom
    item(editor, "tree diagram").setCheckState(Qt.CheckState.Unchecked)
    item(editor, "Is the game fair")
    find(editor, "Wording").setPlainText("Would you play?")
    click(editor, "Move up")
    item(editor, "Which result")
    click(editor, "Add question")
    QTest.keyClicks(find(editor, "Wording"), "Name the colours.")
    QTest.keyClicks(find(editor, "Answer", QLineEdit), "Red, blue.")
    said = text(sheet(open_fairground().custom.rules, key=True))
    assert "2. Name the colours. Red, blue." in said
    assert "tree diagram" not in said
    assert said.index("Would you play?") < said.index("Its total is the expected gain")
    for _ in range(6):
        click(editor, "Undo")
    assert (game.game_id, game.rules.worksheet) == ("ready/same-colour", AS_USUAL)
    assert item(editor, "tree diagram").checkState() == Qt.CheckState.Checked


def test_a_question_can_be_dragged(editor, window, qtbot):
    find(editor, "Questions", QListWidget).model().moveRow(QModelIndex(), 1, QModelIndex(), 3)
    qtbot.waitUntil(lambda: window.fairground.custom.rules.worksheet.order[1:3] == ("tally", "predict"))
    assert item(editor, "Which result").text().startswith("2.")


def test_too_long_a_question_is_explained_and_stays_in_its_field(editor, window):
    find(editor, "Wording").setPlainText("x" * 1001)
    assert ("limit is 1000" in words(editor), window.fairground.custom.rules.worksheet) == (True, AS_USUAL)
    assert len(find(editor, "Wording").toPlainText()) == 1001


def test_an_own_answer_is_kept_off_the_screen_with_the_rest(editor):
    click(editor, "Add question")
    QTest.keyClicks(field := find(editor, "Answer", QLineEdit), "Seven")
    answers().set_hidden(True)
    assert "Seven" not in field.displayText()


def test_an_edit_of_the_rules_keeps_the_choices(window):
    game = window.fairground.chuck_a_luck
    go(window, "Chuck-a-luck", "Rules")
    game.set_rules(replace(game.rules, worksheet=replace(AS_USUAL, goes=12)))
    type_in(go(window, "Chuck-a-luck", "Rules"), "Title", "Mine")
    assert (game.rules.title, game.rules.worksheet.goes) == ("Mine", 12)


def test_another_level_and_sheet_have_their_own_questions_and_game(editor, window, qtbot):
    find(editor, "Level").setCurrentText("Support")
    find(editor, "Sheet").setCurrentIndex(1)
    qtbot.waitUntil(lambda: "first is done" in item(editor, "tree diagram").text(), timeout=60_000)
    assert item(editor, "expected gain").checkState() == Qt.CheckState.Unchecked
    click(editor, "Add its game to the Library")
    library = window.fairground.library
    assert [library.rules(game.id).pieces[0].weights for game in library.own_games()] == [(2, 6)]
