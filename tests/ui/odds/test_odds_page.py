import csv
from fractions import Fraction

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fairgames.files.presets import preset
from fairgames.games.two_up import TwoUp
from fairgames.ui.diagrams.view import DiagramView
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.table_view import TableView
from fairgames.ui.kit.text import Figure
from fairgames.ui.kit.theme import theme
from tests.odds_screen import figures, filled, open_more, tab_names, table
from tests.screen import cells, click, click_header, find, find_all, go, scroller, settle, type_in, words
from tests.sheets.reading import all_words

TABS = ["Sweepstakes", "Chuck-a-luck", "TwoUP"]


@pytest.fixture
def odds_of(window, qtbot):
    def show(tab, *, more=True):
        page = go(window, tab, "Odds")
        if more:
            open_more(page)
        qtbot.waitUntil(lambda: filled(page), timeout=60_000)
        settle()
        return page

    yield show
    answers().reveal()


@pytest.mark.parametrize("tab", TABS)
def test_a_page_opens_with_little_and_more_shows_the_rest(odds_of, tab):
    def shown(page):
        count = sum(figure.isVisible() for figure in page.findChildren(Figure))
        return count, len(tab_names(page, "Pictures")), len(tab_names(page, "Tables"))

    count, *tabs = shown(page := odds_of(tab, more=False))
    assert (count <= 4, tabs) == (True, [1, 1])
    click(page, "More")
    count, *tabs = shown(odds_of(tab, more=False))
    assert (count > 4, min(tabs) > 1) == (True, True)


def test_more_outlasts_a_restart(odds_of, open_window, fairground):
    odds_of("TwoUP")
    again = open_window(fairground)
    assert go(again, "TwoUP", "Odds")._view.more.isChecked()
    assert not go(again, "Sweepstakes", "Odds")._view.more.isChecked()


def test_the_sweepstakes_shows_its_known_answers(odds_of):
    page = odds_of("Sweepstakes")
    assert figures(page, "Answer")[0].startswith("On average an entry wins $20.89")
    assert figures(page, "Expected value", "Standard deviation", "Range", "Expected value without consolation") == [
        "$20.89",
        "$9.52",
        "$5.00 to $73.99",
        "$19.94",
    ]
    assert [row[-1] for row in cells(table(page, "Stages"))] == [
        "$5.24",
        "$5.18",
        "$5.005",
        "$4.52 ($235/52)",
        "$19.94",
    ]
    assert [row[1] for row in cells(table(page, "Booby prizes"))] == [
        "4/13",
        "92/195",
        "149/780",
        "11/390",
        "1/780",
        "",
    ]
    assert [cells(table(page, name))[-1][-1] for name in ("Payouts", "Prizes")] == ["$20.89"] * 2


def test_chuck_a_luck_follows_the_number_of_rolls(odds_of):
    page = odds_of("Chuck-a-luck")
    assert figures(page, "Answer", "House edge", "Standard deviation", "Ahead", "Level") == [
        "This game is not fair: on average you lose $4.63 of every $100 you bet.",
        "5/108 = 4.63%",
        "1.29016 bets",
        "33.20%",
        "2.80%",
    ]
    assert [row[1] for row in cells(table(page, "Working"))][:4] == [f"{ways} of 216" for ways in (125, 75, 15, 1)]
    type_in(page, "Rolls", "500")
    assert figures(odds_of("Chuck-a-luck"), "Ahead") == ["20.42%"]
    type_in(page, "Rolls", "100001")
    assert "from 1 to 100,000" in words(page)
    assert not find_all(page, "Ahead")


def test_two_up_shows_its_known_answers(odds_of):
    page = odds_of("TwoUP")
    names = ("Expected games", "Median games", "5% to 95% of runs", "House edge", "Broke within", "Reaches the target")
    assert figures(page, *names) == ["427.0", "190", "37 to 1,626", "1/32 = 3.125%", "29.1427%", "31.641%"]
    assert figures(page, "Probability of winning a game", "Expected tosses") == ["31/64 = 48.44%", "31/16 = 1.9375"]
    assert cells(table(page, "Strategies")) == [
        ["$10 or $20 at random *", "427.009", "190", "37 to 1,626", "31.641%", "155.05"],
        ["Always $10", "640.000", "364", "84 to 2,140", "22.263%", "355.03"],
        ["Always $20", "320.000", "128", "24 to 1,268", "34.860%", "96.90"],
        ["Double after a loss", "–", "–", "–", "43.798%", "32.01"],
        ["Bold", "–", "–", "–", "48.4375%", "1.00"],
    ]
    assert "No strategy changes the edge" in words(page)


def test_the_target_is_a_what_if_that_leaves_the_run_alone(odds_of):
    page = odds_of("TwoUP")
    type_in(page, "Games", "500")
    type_in(page, "Target", "$200")
    assert "more than the bankroll of $200" in words(page)
    type_in(page, "Target", "300")
    assert figures(odds_of("TwoUP"), "Expected games", "Broke within") == ["427.0", "77.0941%"]
    assert "Reaches $300 first" in words(page)


def test_pages_follow_the_rules_in_force(odds_of, fairground):
    odds_of("Chuck-a-luck")
    fairground.chuck_a_luck.set_rules(
        replace(fairground.chuck_a_luck.rules, pays=(Fraction(1), Fraction(8, 3), Fraction(10)))
    )
    page = odds_of("Chuck-a-luck")
    assert figures(page, "Answer") == ["This game is fair: on average you neither win nor lose."]
    assert "rounded down" in words(page)

    odds_of("TwoUP")
    fairground.two_up.set_rules(replace(fairground.two_up.rules, bankroll=500_00, target=600_00))
    page = odds_of("TwoUP")
    assert find(page, "Target").text() == "$600"
    assert "turn $500 into $600" in figures(page, "Answer")[0]


def test_a_hidden_page_waits_to_be_shown(odds_of, window, fairground):
    page = odds_of("Sweepstakes")
    go(window, "Sweepstakes", "Play")
    fairground.sweepstakes.set_rules(preset("duck-pond"))
    assert not page.model.busy
    assert figures(odds_of("Sweepstakes"), "Expected value") == ["$0.75"]


def test_the_working_sorts_by_size_and_keeps_its_sum_last(odds_of):
    view = table(odds_of("Chuck-a-luck"), "Working")
    click_header(view, "Probability")
    assert [row[2] for row in cells(view)] == ["1/216", "5/72", "25/72", "125/216", ""]
    click_header(view, "Probability × gain")
    click_header(view, "Probability × gain")
    assert [row[0] for row in cells(view)] == ["One match", "Two matches", "Three matches", "No match", "Sum"]


def test_a_table_goes_into_a_spreadsheet(odds_of, qtbot, tmp_path):
    page = odds_of("Sweepstakes")
    view = table(page, "Booby prizes")
    click(page, "Copy table")
    copied = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert copied[0] == ["Outcome", "Probability", "Percent", "Value", "Probability × value"]
    assert copied[1][1:3] == ["0 4/13", "30.76923077%"]
    view.write_csv(path := tmp_path / "boobies.csv")
    qtbot.waitUntil(path.exists)
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines())) == copied


@pytest.mark.parametrize("tab", TABS)
def test_a_page_fits_the_window_and_with_large_text_never_scrolls_sideways(odds_of, window, tab):
    assert odds_of(tab, more=False).size() == scroller(window).maximumViewportSize()
    theme().scale = 1.5
    try:
        theme().apply()
        for name in tab_names(page := odds_of(tab), "Tables"):
            view = table(page, name)
            settle()
            assert not view.horizontalScrollBar().maximum()
            assert not scroller(window).horizontalScrollBar().maximum()
            assert view.mapTo(page, view.rect().topRight()).x() < page.width()
    finally:
        theme().scale = 1.0
        theme().apply()


@pytest.mark.parametrize("tab", TABS)
def test_hidden_answers_go_at_once_and_reveal_brings_them_back(odds_of, tab):
    page = odds_of(tab)
    before = words(page)
    answers().set_hidden(True)
    assert "%" not in words(page)
    assert not [view for view in page.findChildren(TableView) if view.isVisible()]
    click(odds_of(tab), "Copy table")
    assert "%" not in words(page) + QApplication.clipboard().text()
    click(page, "Reveal")
    assert (answers().hidden, words(odds_of(tab))) == (False, before)


def test_pointing_at_a_result_lights_it_in_the_picture_and_in_the_table(odds_of, fairground):
    fairground.custom.set_rules(preset("doubles"))
    page = odds_of("My games", more=False)
    grid, view = find(page, "Sample space", DiagramView), find(page, "Results", TableView)
    QTest.mouseMove(view.viewport(), view.visualRect(view.model().index(1, 0)).center())
    assert grid.lit == "No double"
    view.selectRow(0)
    assert grid.lit == "Double"
    QTest.keyClick(grid, Qt.Key.Key_Right)
    assert (grid.lit, view.selected_places()) == ("No double", [1])


@pytest.mark.parametrize(("tab", "name"), [("Chuck-a-luck", "Two matches"), ("TwoUP", "5 odds in a row")])
def test_a_betting_game_opens_on_its_tree_which_is_empty_while_answers_are_hidden(odds_of, tab, name):
    tree = find(page := odds_of(tab, more=False), "Tree diagram", DiagramView)
    assert name in [row[0] for row in cells(table(page, "Working"))]
    assert "/" in tree.diagram.told_of(name)
    answers().set_hidden(True)
    tree = find(odds_of(tab, more=False), "Tree diagram", DiagramView)
    assert "/" not in all_words(tree.diagram) + tree.accessibleDescription()


def test_heavy_rules_give_the_quick_figures_and_can_be_stopped(window, fairground, qtbot):
    stakes = tuple(100 * stake for stake in (1, 2, 3, 5, 7, 11, 499, 500))
    fairground.two_up.set_rules(TwoUp("Heavy", 1_000_00, stakes, 20, target=20_000_00))
    page = go(window, "TwoUP", "Odds")
    qtbot.waitUntil(lambda: bool(find_all(page, "Progress")), timeout=60_000)
    click(page, "Stop")
    assert not page.model.busy
    assert figures(page, "House edge", "Median games") == ["1/1048576 = 0.000095%", "…"]
    click(page, "Carry on")
    assert page.model.busy
