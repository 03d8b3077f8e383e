import pytest
from msgspec.structs import replace
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QFileDialog, QLineEdit, QMessageBox, QScrollArea

from fairgames.common.money import Currency
from fairgames.fair.fair import Fair
from fairgames.fair.files.stall_figures import StallFigures
from fairgames.files.presets import preset
from fairgames.files.rules_file import load_rules
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import theme
from tests.fair.planning.stalls import CROWDED, JACKPOT, SAMPLES
from tests.screen import cells, choose, click, find, go, type_in, words
from tests.ui.fair.volunteer import Volunteer

REUSE = "Leftovers can be returned or reused"


@pytest.fixture
def page(window, settle):
    return settle(go(window, "Sweepstakes", "Stall"))


@pytest.fixture
def settle(qtbot):
    def wait(page):
        qtbot.waitUntil(lambda: page.model.current and figure(page, "Nothing runs out") not in "…–", timeout=20_000)
        return page

    return wait


@pytest.fixture
def known(page, settle):
    """The page with the figures of the known answers."""
    type_in(page, "Ticket price", "22")
    click(page, REUSE)
    return settle(page)


def figure(page, name):
    return find(page, name).text()


def in_a_fair(window, fairground, qtbot):
    volunteer = Volunteer(window, fairground, qtbot)
    volunteer.model.add_fair(Fair("Summer fair", fairground.sweepstakes.rules.currency))
    volunteer.add("Raffle").pick("Add a stall", "From the Library", "Sweepstakes", "County fair sweepstakes")
    return volunteer.click("More")


@pytest.mark.parametrize(
    ("figures", "price", "profit", "loss"),
    [
        (StallFigures(price=22_00), "$22.00", "-$286.45", "99.68%"),
        (StallFigures(price=22_00, reuse=True), "$22.00", "$222.44", "5.22%"),
        (StallFigures(price=None, reuse=True), "$22.00", "$222.44", "5.22%"),
        (StallFigures(price=None), "$22.00", "-$286.45", "99.68%"),
        (None, "$25.00", "$313.55", "0."),
        (StallFigures(costs=1_000_00), "$30.00", "$313.55", "0."),
    ],
)
def test_it_says_what_a_fair_says(fairground, window, page, settle, qtbot, figures, price, profit, loss):
    fairground.stall.put(fairground.sweepstakes.game_id, figures)
    said = [figure(settle(page), name) for name in ("Ticket price", "Mean profit", "Chance of a loss", "Answer")]
    assert (said[:2], said[2].startswith(loss)) == ([price, profit], True)
    fair = in_a_fair(window, fairground, qtbot)
    assert [fair.reads(name) for name in ("Price", "Profit", "Chance of a loss", "Answer")] == said
    assert fair.model.report.plan == page.model.report.plan


def test_a_suggested_price_follows_the_figures_until_one_is_chosen(page, settle):
    assert (figure(page, "Ticket price, as read"), page.own_undo_stack().count()) == ("suggested", 0)
    type_in(page, "Fixed costs", "1000")
    assert figure(settle(page), "Ticket price") == "$30.00"
    type_in(page, "Ticket price", "30")
    type_in(page, "Fixed costs", "0")
    assert figure(settle(page), "Mean profit") == "$1,313.55"
    assert "suggested" not in words(page)


def test_a_suggestion_does_not_replace_a_refused_price(page, settle, qtbot):
    field = type_in(page, "Ticket price", "5")
    settle(page)
    QTest.keyClicks(field, "O")
    qtbot.waitUntil(lambda: page.model.current, timeout=20_000)
    assert (field.text(), bool(field.message.text()), page.model.stall.price) == ("5O", True, 25_00)


def test_known_answers_on_screen(page, known, settle):
    type_in(page, "Ticket price", "21")
    settle(page)
    names = "Mean profit", "Chance of a loss", "Break-even ticket", "Lowest safe ticket"
    assert [figure(page, name) for name in names] == ["$22.44", "42.71%", "$20.89", "$22.02"]
    assert ["Deck of cards", "346.15", "381", "$1.00", "$381.00"] in cells(find(page, "Shopping list"))
    assert figure(page, "Ticket price") == "21"
    for told in ("value is taken as its cost", "each item alone", "simulated", "are returned or reused"):
        assert told in words(page)
    assert "Approximate" not in words(page)


def test_leftovers_change_the_profit_but_not_the_outlay(page, known, settle):
    click(page, "Charge the lowest safe ticket")
    outlay = figure(settle(page), "Outlay before the day")
    assert figure(page, "Ticket price") == "$22.02"
    click(page, REUSE)
    assert float(figure(settle(page), "Chance of a loss").strip("> %")) > 99
    assert "the whole list is a cost" in figure(page, "Stall note")
    assert figure(page, "Outlay before the day") == outlay


def test_a_duck_pond_is_priced_with_the_mouse_alone(fairground, page, settle):
    fairground.sweepstakes.set_rules(preset("duck-pond"))
    for name in ["Less: Players"] * 5 + ["More: Fixed costs"] * 3 + ["More: Confidence", REUSE]:
        click(page, name)
    click(settle(page), "Charge the break-even ticket")
    assert page.model.stall == StallFigures(150, 85, 15_00, 97_50, reuse=True)
    assert figure(settle(page), "Mean profit") == "$0.00"
    click(page, REUSE)
    assert figure(settle(page), "Chance of a loss") == "100.00%"
    assert "on average" not in figure(page, "Answer")
    assert "whatever is won" in words(page)


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("Players", "100001", "1 to 100,000"),
        ("Players", "", "1 to 100,000"),
        ("Ticket price", "-1", "negative"),
        ("Fixed costs", "lots", "not an amount"),
        ("Confidence", "100", "99.99%"),
    ],
)
def test_a_wrong_value_is_explained_and_hides_the_figures(page, known, settle, name, text, told):
    good = figure(page, name)
    assert told in type_in(page, name, text).message.text()
    assert figure(page, "Chance of a loss") == "–"
    assert not find(page, "Print sign…").isEnabled()
    type_in(page, name, good)
    assert figure(settle(page), "Chance of a loss") == "5.22%"


def test_inputs_survive_a_restart(page, open_fairground, open_window):
    typed = {"Players": "1,500", "Ticket price": "$23.10", "Fixed costs": "$40.00", "Confidence": "99%"}
    for name, text in typed.items():
        type_in(page, name, text)
    click(page, REUSE)
    page.window().close()
    again = go(open_window(open_fairground()), "Sweepstakes", "Stall")
    assert {name: find(again, name, QLineEdit).text() for name in typed} == typed
    assert find(again, REUSE).isChecked()


def test_each_game_keeps_its_own_figures_whatever_its_title(fairground, window, page, settle):
    game, names = fairground.sweepstakes, ("Players", "Ticket price", "Fixed costs")
    first = game.game_id
    for name, text in zip(names, ("150", "25", "40"), strict=True):
        type_in(page, name, text)
    fairground.open_rules(preset("duck-pond"), "Stall")
    assert [figure(settle(page), name) for name in names] == ["200", "$1.50", "$0.00"]
    fairground.open_game(first, "Stall")
    game.set_rules(replace(game.rules, title="Duck pond", currency=Currency("GBP")))
    assert [figure(page, name) for name in names] == ["150", "£25.00", "£40.00"]
    type_in(page, "Ticket price", "30p")
    assert (page.model.stall.price, page.model.figures_of(first).price) == (30, 25_00)


def test_its_figures_travel_in_the_games_file(fairground, window, page, settle, qtbot, tmp_path):
    fairground.open_rules(load_rules(SAMPLES / "jackpot.toml"), "Stall")
    for name, text in (("Ticket price", "100"), ("Confidence", "90")):
        type_in(page, name, text)
    click(page, REUSE)
    assert figure(settle(page), "Chance of a loss") == "59.53%"
    saved = page.model.stall
    choose(window, "Save rules…")
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path := tmp_path / "jackpot.fairgames"))
    dialog.reject()
    qtbot.waitUntil(path.exists, timeout=30_000)
    type_in(page, "Players", "7")
    window.opener.open_files([path])
    qtbot.waitUntil(lambda: bool(window.findChild(QMessageBox)), timeout=30_000)
    click(window.findChild(QMessageBox), "Update from the file")
    assert page.model.stall == saved


def test_each_figure_can_be_undone_in_its_own_game_alone(fairground, window, page, settle):
    first = fairground.sweepstakes.game_id
    type_in(page, "Players", "340")
    type_in(page, "Ticket price", "25")
    click(settle(page), "Charge the lowest safe ticket")
    fairground.open_rules(preset("duck-pond"), "Stall")
    assert not page.own_undo_stack().canUndo()
    fairground.open_game(first, "Stall")
    choose(window, "Undo change to Ticket price")
    assert figure(page, "Ticket price") == "$25.00"
    choose(window, "Undo change to Ticket price")
    find(page, "Fixed costs").setFocus()
    QTest.keySequence(window.focusWidget(), QKeySequence.StandardKey.Undo)
    assert (figure(page, "Players"), page.model.figures_of(first)) == ("200", None)
    choose(window, "Redo change to Players")
    assert figure(page, "Players") == "340"


@pytest.mark.parametrize(("name", "text"), [("Players", "200000"), ("Players", "35O"), ("Ticket price", "5O")])
def test_a_refused_figure_leaves_neither_a_value_nor_a_step(fairground, window, page, name, text):
    assert type_in(page, name, text).message.text()
    assert (page.model.figures_of(fairground.sweepstakes.game_id), page.own_undo_stack().count()) == (None, 0)
    choose(window, "Undo change that is not in force")
    assert not find(page, name).message.text()


def test_hidden_answers_hide_its_figures(page, known):
    answers().set_hidden(True)
    try:
        assert not [told for told in ("222.44", "5.22", "20.89", "22.02", "3,112") if told in words(page)]
        assert (cells(find(page, "Shopping list")), find(page, "Profit chart").chart) == ([], None)
    finally:
        answers().reveal()
    assert figure(page, "Chance of a loss") == "5.22%"


def test_nothing_scrolls_sideways_at_large_text(window, page, qtbot):
    theme().scale = 1.5
    theme().apply()
    try:
        qtbot.wait(50)
        areas = [area for area in window.findChildren(QAbstractScrollArea) if area.isVisible()]
        qtbot.waitUntil(lambda: not any(area.horizontalScrollBar().maximum() for area in areas), timeout=10_000)
    finally:
        theme().scale = 1.0
        theme().apply()


def test_a_hidden_page_does_no_work(fairground, window, page, settle):
    go(window, "Sweepstakes", "Play")
    fairground.sweepstakes.set_rules(replace(CROWDED, stages=(*CROWDED.stages[:3], *JACKPOT.stages)))
    assert page.model.report is None
    assert not page.model._runner.busy
    click(go(window, "Sweepstakes", "Stall"), REUSE)
    settle(page)
    assert "Approximate" in figure(page, "Stall note")
    assert figure(page, "Lowest safe ticket").startswith("about")


def test_it_fits_the_window_with_long_names_and_notes(fairground, window, page, settle, qtbot):
    fairground.sweepstakes.set_rules(CROWDED)
    settle(page)
    qtbot.wait(20)
    (holder,) = [area for area in window.findChildren(QScrollArea) if area.widget() is page]
    assert holder.verticalScrollBar().maximum() == holder.horizontalScrollBar().maximum() == 0
