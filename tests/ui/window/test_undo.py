"""Undo takes back the last thing done on the page that shows, and says what."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fairgames.files.presets import preset
from tests.pictures import wait_until_still
from tests.screen import cells, choose, click, find, go, settle, type_in


def offered(window):
    """What the Edit menu offers to undo and redo."""
    actions = [each for each in window.findChildren(QAction) if each.text().startswith(("&Undo", "&Redo"))]
    return [each.text().replace("&", "", 1) for each in actions if each.isEnabled()]


def ctrl_z(window):
    window.tabs.setFocus()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle()


def set_bankroll(window, amount):
    type_in(go(window, "TwoUP", "Rules"), "Bankroll", amount)
    window.tabs.setFocus()
    settle()


@pytest.mark.parametrize("page", ["Play", "Tally", "Odds", "Simulate"])
def test_rules_that_are_out_of_sight_are_left_alone(window, fairground, page):
    set_bankroll(window, "50")
    go(window, "TwoUP", page)
    assert offered(window) == []
    ctrl_z(window)
    assert fairground.two_up.rules.bankroll == 50_00
    go(window, "TwoUP", "Rules")
    assert offered(window) == ["Undo change to the bankroll"]
    ctrl_z(window)
    assert (fairground.two_up.rules.bankroll, offered(window)) == (200_00, ["Redo change to the bankroll"])
    assert window.statusBar().currentMessage() == "Undone: change to the bankroll"


def test_a_reset_is_undone_on_play_though_the_rules_changed_since(window, fairground):
    model = fairground.chuck_a_luck
    model.set_rules(replace(model.rules, title="Mine"))
    model.roll(1, 100)
    click(go(window, "Chuck-a-luck", "Play"), "Reset")
    model.set_rules(replace(model.rules, title="Ours"))
    assert (model.rolls, offered(window)) == (0, ["Undo reset"])
    ctrl_z(window)
    assert (model.rolls, model.rules.title, offered(window)) == (1, "Ours", ["Redo reset"])


def test_the_play_menu_resets_only_the_game_that_shows_and_that_is_undone(window, fairground):
    games = {
        "Sweepstakes": ("Play all", "Report"),
        "Chuck-a-luck": ("Roll", "History"),
        "TwoUP": ("Run until broke", "Games"),
        "My games": ("Go", "History"),
    }

    def listed():
        return {tab: cells(find(go(window, tab, "Play"), table)) for tab, (_, table) in games.items()}

    fairground.open_game("ready/doubles", "Play")
    for tab, (button, _) in games.items():
        click(go(window, tab, "Play"), button)
    wait_until_still(window)
    played = listed()
    assert all(played.values())
    for tab in games:
        go(window, tab, "Rules")
        choose(window, "Reset")
        assert listed() == played
        go(window, tab, "Play")
        choose(window, "Reset")
        assert listed() == played | {tab: []}
        go(window, tab, "Play")
        ctrl_z(window)
        assert listed() == played


@pytest.mark.parametrize("page", ["Play", "Rules"])
def test_undo_never_goes_on_into_another_game_and_each_keeps_its_own_history(window, fairground, page):
    model = fairground.custom
    model.set_rules(replace(model.rules, title="Mine"))
    mine = model.game_id
    model.play_out()
    model.reset()
    fairground.open_game("ready/craps", page)
    assert offered(window) == []
    ctrl_z(window)
    assert model.game_id == "ready/craps"
    fairground.open_game(mine, page)
    assert offered(window) == ["Undo reset" if page == "Play" else "Undo change to the title"]


def test_a_preset_chosen_on_rules_is_undone_there(window, fairground):
    set_bankroll(window, "50")
    click(window, "Restore defaults")
    assert (fairground.two_up.rules, offered(window)) == (preset("two-up"), ["Undo switch to “TwoUP”"])
    ctrl_z(window)
    assert (fairground.two_up.rules.bankroll, offered(window)[0]) == (50_00, "Undo change to the bankroll")


def test_once_a_game_is_opened_undo_in_the_library_removes_nothing(window, fairground):
    copy = fairground.library.copy("ready/craps")
    click(go(window, "My games", "Library"), "New game")
    go(window, "My games", "Library")
    ctrl_z(window)
    assert (offered(window), fairground.library.holds(copy), fairground.removed.removals) == ([], True, [])


def test_an_old_history_cannot_undo_newer_work(fairground):
    model = fairground.two_up
    for bankroll in (50_00, 60_00):
        model.set_rules(replace(model.rules, bankroll=bankroll))
    mine = model.game_id
    model.restore_defaults()
    fairground.open_game(mine)
    model.set_rules(replace(model.rules, bankroll=70_00))
    fairground.open_game("ready/two-up")
    for _ in range(3):
        model.rules_undo_stack.undo()
    assert fairground.library.rules(mine).bankroll == 70_00


def test_a_change_that_is_not_in_force_is_the_first_to_be_taken_back(window, fairground):
    set_bankroll(window, "50")
    set_bankroll(window, "lots")
    ctrl_z(window)
    assert (find(window, "Bankroll").text(), fairground.two_up.rules.bankroll) == ("$50", 50_00)


@pytest.mark.parametrize("keys", ["Ctrl+Shift+H", "Ctrl+=", "Ctrl+2", "F11"])
def test_a_count_that_is_being_typed_outlasts_a_shortcut(window, fairground, qtbot, keys):
    grid = find(go(window, "TwoUP", "Tally"), "Tally")
    qtbot.waitUntil(lambda: grid.model().rowCount() > 1)
    grid.setFocus()
    grid.setCurrentIndex(grid.model().index(0, 3))
    for digit in "17":
        QTest.keyClick(QApplication.focusWidget(), digit)
    QTest.keySequence(window.windowHandle(), keys)
    settle()
    assert sum(fairground.tallies[fairground.two_up].tally.pooled().values()) == 17
    choose(window, "Normal text")
