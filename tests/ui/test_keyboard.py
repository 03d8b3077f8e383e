"""Where the focus goes, and that it can be seen there."""

import pytest
from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from fairgames.ui.kit.theme import theme
from tests.screen import choose, click, find, find_all, go, settle


def focused():
    widget = QApplication.focusWidget()
    return widget.accessibleName() or widget.text()


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)
    settle()


def tab_stops(count):
    stops = []
    for _ in range(count):
        press(Qt.Key.Key_Tab)
        stops.append(focused())
    return stops


@pytest.fixture
def large_text(window):
    theme().scale = 1.5
    theme().apply()
    yield
    theme().scale = 1.0
    theme().apply()


@pytest.mark.parametrize(("tab", "main"), [("Sweepstakes", "Play all"), ("Chuck-a-luck", "Roll"), ("TwoUP", "Toss")])
def test_a_tab_s_shortcut_leaves_the_keyboard_ready_to_play(window, tab, main):
    choose(window, tab)
    assert focused() == main
    choose(window, "Next page")
    assert focused() == "Tally"
    choose(window, "Previous page")
    assert focused() == main


def test_a_start_leaves_the_keyboard_ready_to_play(fairground, open_window):
    QSettings().setValue("tab", 1)
    open_window(fairground)
    assert focused() == "Roll"


def test_the_focus_is_on_a_control_after_every_turn_of_the_page(window):
    for panel in window.panels:
        choose(window, panel.tab.name)
        for _ in panel.tab.pages:
            choose(window, "Next page")
            widget = QApplication.focusWidget()
            assert panel.isAncestorOf(widget), panel.page_name
            assert widget.focusPolicy() & Qt.FocusPolicy.TabFocus, panel.page_name


def test_a_game_that_is_opened_is_played_with_space(window):
    find(go(window, "My games", "Play"), "History").setFocus()
    find(go(window, "My games", "Library"), "Games").setFocus()
    press(Qt.Key.Key_Return)
    assert focused() == "Go"


def test_the_arrow_keys_go_on_along_the_tabs(window):
    window.tabs.tabBar().setFocus()
    press(Qt.Key.Key_Right)
    press(Qt.Key.Key_Right)
    assert (window.panel.tab.name, focused()) == ("TwoUP", "Tabs")


def test_tab_goes_through_the_picture_and_then_the_table(window, qtbot):
    page = go(window, "Chuck-a-luck", "Odds")
    qtbot.waitUntil(lambda: len(find_all(page, "Tree diagram") + find_all(page, "Working")) == 2, timeout=60_000)
    find(page, "More").setFocus()
    assert tab_stops(6) == ["Copy picture", "Save picture", "Tree diagram", "Copy table", "Save table", "Working"]
    click(page, "More")
    find(page, "Tree diagram").setFocus()
    assert tab_stops(1) == ["Tables"]


def test_tab_scrolls_to_a_control_as_it_enters_a_scrolling_part(window, large_text, qtbot):
    window.resize(1280, 560)
    page = go(window, "Sweepstakes", "Rules")
    title = find(page, "Title")
    (area,) = [each for each in page.findChildren(QScrollArea) if each.isAncestorOf(title)]
    qtbot.waitUntil(lambda: area.verticalScrollBar().maximum() > 2 * title.height())
    area.verticalScrollBar().setValue(area.verticalScrollBar().maximum())
    window.panel.tabBar().setFocus()
    while focused() != "Title":
        press(Qt.Key.Key_Tab)
    assert title.mapTo(area, QPoint()).y() >= 0


def test_a_field_that_is_left_shows_the_beginning_of_its_text(window):
    field = find(go(window, "Sweepstakes", "Rules"), "Prize 1: name")
    field.setFocus(Qt.FocusReason.TabFocusReason)
    press(Qt.Key.Key_Tab)
    assert field.cursorPosition() == 0


def test_a_first_stall_shows_its_focus_and_is_added_with_enter(window, qtbot):
    page = go(window, "School fair", "Stalls")
    qtbot.waitUntil(lambda: bool(find_all(page, "Raffle")), timeout=60_000)
    tile = find(page, "Raffle")
    tile.setFocus()
    assert tile.grab().toImage().pixelColor(1, tile.height() // 2).name() == theme().colours.focus
    press(Qt.Key.Key_Return)
    assert find(page, "Stall name").text() == "Raffle"
    assert focused() == "Stall name"


@pytest.mark.parametrize("tab", ["Sweepstakes", "Chuck-a-luck", "TwoUP", "My games"])
def test_rules_begin_at_the_title_and_not_on_a_button_that_replaces_them(window, tab):
    go(window, tab, "Simulate")
    choose(window, tab)
    choose(window, "Next page")
    assert focused() == "Title"
    press(Qt.Key.Key_Backtab)
    assert focused() == f"{tab} pages"


def test_the_arrow_keys_go_through_a_preview_s_papers(window, qtbot):
    choose(window, "Print or save as PDF…")
    dialog = QApplication.activeModalWidget()
    qtbot.waitUntil(dialog.isActiveWindow)
    assert "Sweepstakes report" in tab_stops(6)
    find(dialog, "Sweepstakes report").setFocus()
    press(Qt.Key.Key_Down)
    assert (focused(), QApplication.focusWidget().isChecked()) == ("Worksheet", True)
    dialog.close()
