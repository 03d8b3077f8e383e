from functools import partial

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QListWidget

from fairgames.common.work import finish
from fairgames.games.worksheet import AS_USUAL
from fairgames.models.lesson.worksheet import worksheet_of
from fairgames.ui.kit.answers import answers
from fairgames.ui.lesson.handed_out import SheetChoice
from fairgames.ui.lesson.papers import worksheet_paper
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


def with_three_red(game):
    (bag,) = game.rules.pieces
    game.set_rules(replace(game.rules, pieces=(replace(bag, contents=(("red", 3), ("blue", 4))),)))
    worksheet_of(game).refresh(0)


def test_new_words_never_stand_over_the_old_answer(editor, window):
    game = window.fairground.custom
    item(editor, "played 300 times")
    find(editor, "Wording").setPlainText("It is played 600 times. How many of each?")
    assert "140" not in text(sheet(game.rules, key=True))
    assert "needs your answer" in words(editor)
    QTest.keyClicks(find(editor, "Answer", QLineEdit), "280 and 320")
    assert "How many of each? 280 and 320" in text(sheet(game.rules, key=True))
    item(editor, "Is the game fair")
    find(editor, "Wording").setPlainText("Is it unfair?")
    assert "Is it unfair? Reworded. This answers the usual words: “Is the game fair?" in text(
        sheet(game.rules, key=True)
    )
    click(editor, "Still right")
    assert "Is it unfair? It is fair only if" in text(sheet(game.rules, key=True))


def test_an_own_answer_does_not_outlive_its_game(editor, window, qtbot):
    game = window.fairground.custom
    click(editor, "Add question")
    QTest.keyClicks(find(editor, "Wording"), "Both red?")
    QTest.keyClicks(find(editor, "Answer", QLineEdit), "1/15")
    assert "Both red? 1/15" in text(sheet(replace(game.rules, title="Renamed"), key=True))
    assert "Both red? 1/15" not in text(sheet(game.rules, key=True, second=True))
    with_three_red(game)
    assert "Both red? In your own words: no answer" in text(sheet(game.rules, key=True))
    qtbot.waitUntil(
        lambda: bool(worksheet_of(game).offered) and "Check" in item(editor, "Both red").text(), timeout=60_000
    )
    assert find(editor, "Answer", QLineEdit).text() == "1/15"


def test_ticks_are_kept_through_a_redesign_or_their_loss_is_told(editor, window, qtbot):
    game, model = window.fairground.custom, worksheet_of(window.fairground.custom)
    item(editor, "How much do you pay").setCheckState(Qt.CheckState.Checked)
    ticked = {it.task.id for it in model.offered if it.ticked}
    game.set_rules(
        replace(game.rules, price=70, results=(replace(game.rules.results[0], pays=150), game.rules.results[1]))
    )
    model.refresh(0)
    qtbot.waitUntil(lambda: "does not suit: “What price for a go" in words(editor), timeout=60_000)
    assert {it.task.id for it in model.offered if it.ticked} == ticked - {"fair price"}


def test_every_printed_sheet_keeps_its_key_and_the_key_names_it(window, open_fairground):
    window.fairground.open_game("ready/same-colour")
    game = window.fairground.custom
    model, tallies = worksheet_of(game), window.fairground.tallies[game]
    model.set_level(0)
    model.set_sheet(1)
    worksheet_paper(tallies, key=False).issued()
    game.set_rules(replace(game.rules, worksheet=replace(AS_USUAL, goes=12)))
    worksheet_paper(tallies, key=False).issued()
    model.set_level(1)
    later = open_fairground()
    key = partial(worksheet_paper, later.tallies[later.custom], key=True, sheets=SheetChoice(later.custom))
    assert finish(key().handout()).beneath == "Answer key · Support · Sheet B2"
    assert "printed sheet, B2 Support, not for the one on screen, A2 Core" in key().notice
    assert key().options[0].choices == ["A2 Core (on screen)", "B2 Support (printed)", "B1 Support (printed)"]
    key().options[0].keep(2)
    assert "Play 12 goes" not in text(finish(key().handout()).sections)
    worksheet_of(later.custom).set_level(2)
    assert finish(key().handout()).beneath == "Answer key · Extension · Sheet A2"
    window.fairground.open_game("ready/monty-hall")
    assert not model.second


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
