import logging
import sqlite3
import sys
from contextlib import closing
from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFileOpenEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QScrollArea, QWidget

from fairgames.app import report_unexpected_errors
from fairgames.files.presets import FOLDER, preset
from fairgames.files.rules_file import load_rules
from fairgames.models.window.fairground import STATE_FILE, Fairground
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.dialogs import recent_files
from fairgames.ui.kit.theme import DARK, LIGHT, theme
from fairgames.ui.window.main_window import MainWindow
from fairgames.ui.window.manual import Manual
from fairgames.ui.window.preferences import restore_view
from tests.models.window.test_fairground import roll, toss
from tests.screen import choose, click, drop, find, go, settle, type_in, words


@pytest.mark.parametrize("target", ["Results", "Search", "Pass mark", "Histogram"])
def test_a_file_can_be_dropped_anywhere(window, qtbot, tmp_path, target):
    (tmp_path / "marks.csv").write_text("Name,Score\nSpelling,61\n")
    page = go(window, "Test results")
    qtbot.waitUntil(lambda: find(page, "Histogram").plot is not None, timeout=30_000)
    drop(window, tmp_path / "marks.csv", find(page, target))
    qtbot.waitUntil(lambda: window.fairground.marks.whole.passed == "1 of 1 passed", timeout=30_000)


def test_a_dropped_rules_file_shows_its_game_and_leaves_the_one_that_was_open_whole(window, qtbot):
    drop(window, FOLDER / "casino-chuck-a-luck.toml")
    qtbot.waitUntil(lambda: window.panel.tab.name == "Chuck-a-luck")
    assert "three matches 3 to 1" in words(window)
    assert recent_files() == [FOLDER / "casino-chuck-a-luck.toml"]
    window.fairground.open_game("ready/chuck-a-luck")
    assert "three matches 10 to 1" in words(window)


def test_a_wrong_rules_file_is_explained_and_the_rules_stay(window, qtbot, tmp_path):
    path = tmp_path / "pond.toml"
    window.request(None, path)
    assert "there is no such file" in words(window.notice)
    path.write_text((FOLDER / "duck-pond.toml").read_text().replace("value = 3.65", "value = -1"))
    window.request(None, path)
    qtbot.waitUntil(lambda: "stage 1, prize 3, value" in words(window.notice))
    assert window.fairground.sweepstakes.rules == preset("sweepstakes")


def test_rules_are_saved_from_the_menu(window, qtbot, tmp_path):
    go(window, "TwoUP")
    choose(window, "Save rules…")
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "mine.toml"))
    dialog.reject()
    qtbot.waitUntil((tmp_path / "mine.toml").exists)
    assert load_rules(tmp_path / "mine.toml") == preset("two-up")


def test_closing_waits_for_a_save(window, qtbot, tmp_path):
    go(window, "Test results").grid.write_csv(tmp_path / "marks.csv")
    assert not window.close()
    qtbot.waitUntil(window.isHidden)
    assert "Programming" in (tmp_path / "marks.csv").read_text(encoding="utf-8")


def test_a_seed_is_set_from_the_menu_and_shown(window):
    choose(window, "Set seed…")
    dialog = QApplication.activeModalWidget()
    type_in(dialog, "Seed", "lucky")
    click(dialog, "Set seed")
    assert "Type a whole number" in words(dialog)
    type_in(dialog, "Seed", "42")
    click(dialog, "Set seed")
    assert words(window.statusBar()).endswith("Seed 42")


@pytest.mark.parametrize(("answer", "rolls"), [("Cancel", 1), ("Start afresh", 0)])
def test_starting_afresh_asks_first(window, answer, rolls):
    click(go(window, "Chuck-a-luck"), "Roll")
    choose(window, "Start afresh…")
    click(QApplication.activeModalWidget(), answer)
    assert window.fairground.chuck_a_luck.rolls == rolls


def test_the_user_is_told_of_a_damaged_file(open_fairground, open_window, data_folder):
    data_folder.mkdir(exist_ok=True)
    (data_folder / STATE_FILE).write_text("torn" * 100)
    assert "fairgames-damaged-1.sqlite" in words(open_window(open_fairground()).notice)


def test_play_goes_on_with_a_warning_when_nothing_can_be_saved(open_fairground, open_window, data_folder):
    data_folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(data_folder / STATE_FILE)) as database:
        database.execute("PRAGMA user_version = 99")
    window = open_window(open_fairground())
    click(go(window, "Chuck-a-luck"), "Roll")
    assert window.fairground.chuck_a_luck.rolls == 1
    assert "Nothing is being saved" in words(window.warning)


def test_a_command_line_waits_for_the_saved_state(open_fairground, data_folder):
    earlier = open_fairground()
    earlier.sweepstakes.play(0)
    toss(earlier, 1)
    earlier.close()
    window = MainWindow()
    window.request(5, None)
    window.show()
    window.open_for(fairground := Fairground(data_folder))
    assert (fairground.seed, fairground.sweepstakes.number, fairground.two_up.number) == (5, 2, 2)
    window.close()


def test_the_first_page_waits_for_no_other_game_and_they_join_the_status_bar(open_fairground, data_folder):
    earlier = open_fairground()
    roll(earlier, 3)
    earlier.close()
    window = MainWindow(fairground := Fairground(data_folder))
    window.resize(1280, 720)
    window.show()
    assert fairground.built_games == [fairground.sweepstakes]
    window.mention("Pooled 2 tallies")
    fairground.build_games()
    assert window.statusBar().currentMessage() == "Pooled 2 tallies"
    window.statusBar().clearMessage()
    assert "after 3 rolls" in words(window.statusBar())
    roll(fairground, 1)
    assert "after 4 rolls" in words(window.statusBar())
    window.close()


def test_an_unexpected_error_is_shown_and_logged(window, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.getLogger("fairgames"), "handlers", [])
    report_unexpected_errors(window, tmp_path)
    sys.excepthook(KeyError, KeyError("lost penguin"), None)
    logging.getLogger("fairgames").handlers[0].close()
    assert "lost penguin" in words(window.notice)
    assert "lost penguin" in (tmp_path / "fairgames.log").read_text()


def test_an_error_in_building_a_page_is_reported_and_never_reaches_qt(window, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: reported.append(str(error)))
    monkeypatch.setitem(window.panels[1].tab.pages, "Play", lambda fairground: 1 / 0)
    window.tabs.setCurrentIndex(1)
    assert set(reported) == {"division by zero"}
    monkeypatch.undo()
    assert find(go(window, "Chuck-a-luck", "Play"), "Roll").isEnabled()


def test_the_look_is_remembered(window):
    for item in ("Dark", "Larger text", "Larger text"):
        choose(window, item)
    theme().mode, theme().scale = "light", 1.0
    restore_view()
    assert (theme().colours, theme().scale) == (DARK, 1.3)
    assert QApplication.palette().window().color() == QColor(DARK.paper)


def test_help_opens_at_the_page_for_the_tab(window):
    for tab in ("TwoUP", "Test results"):
        go(window, tab)
        choose(window, "Manual")
        assert find(window.findChild(Manual), "Manual").toPlainText().startswith(tab)
    go(window, "Sweepstakes", "Stall")
    choose(window, "Manual")
    assert window.findChild(Manual).page == "stall.md"


def every_page(window):
    return (go(window, panel.tab.name, page) for panel in window.panels for page in panel.tab.pages)


def test_every_control_has_a_name_and_can_be_reached_with_tab(window):
    for page in every_page(window):
        settle()
        reached = set()
        for _ in range(150):
            window.focusNextChild()
            reached.add(QApplication.focusWidget())
        for control in page.findChildren(QWidget):
            tabbed = control.focusPolicy() & Qt.FocusPolicy.TabFocus and not control.focusProxy()
            if tabbed and control.isVisible() and control.isEnabled() and not isinstance(control, QScrollArea):
                assert control.accessibleName() or control.text(), control
                assert control in reached or control.group(), (page, control.text())


def contrast(*colours):
    def luminance(colour):
        linear = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in QColor(colour).getRgbF()[:3])
        return sum(weight * x for weight, x in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("c", [LIGHT, DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(c):
    grounds = c.paper, c.card, c.stripe, c.chosen, c.warning
    text = [*product((c.ink, c.muted, c.link, c.win, c.loss), grounds), (c.on_accent, c.accent)]
    text += [(c.on_felt, c.felt), (c.gold, c.felt), (LIGHT.ink, c.gold)]
    shapes = product((c.edge, c.focus, *c.series), (c.paper, c.card))
    assert [pair for pair in text if contrast(*pair) < 4.5] == []
    assert [pair for pair in shapes if contrast(*pair) < 3] == []


def test_a_file_that_macos_hands_over_is_passed_on(gui, qtbot, tmp_path):
    with qtbot.waitSignal(gui.file_given) as given:
        QApplication.sendEvent(gui, QFileOpenEvent(str(tmp_path / "Year 9.fairgames")))
    assert given.args == [tmp_path / "Year 9.fairgames"]


@pytest.mark.parametrize(("choice", "page"), [("Teach a lesson", "Library"), ("Plan a school fair", "Stalls")])
def test_a_first_start_shows_where_to_begin_and_a_later_one_does_not(window, open_window, choice, page):
    window.welcome.greet()
    click(window, choice)
    assert window.panel.page_name == page
    later = open_window(window.fairground)
    later.welcome.greet()
    assert not later.welcome.isVisible()


def test_a_first_start_offers_a_game_against_the_computer(window):
    window.welcome.greet()
    click(window, "Play the computer")
    assert (window.panel.tab.name, window.panel.page_name, window.welcome.isVisible()) == ("My games", "Play", False)
    assert window.fairground.custom.computer.seats == ("", "Best")
    assert window.focusWidget().text() == "Roll"


def test_a_teacher_is_told_of_the_tally_page_until_reaching_it(window):
    window.welcome.greet()
    click(window, "Teach a lesson")
    click(window, "Open")
    assert "Tally page" in words(window.welcome)
    go(window, "My games", "Tally")
    assert (window.welcome.isVisible(), answers().hidden) == (False, True)


def test_a_page_that_was_out_of_sight_takes_the_new_look_as_if_built_in_it(fairground, open_window):
    def pictures(window):
        places = [("Sweepstakes", "Rules"), ("Chuck-a-luck", "Play"), ("Test results", None)]
        return [(go(window, *place), window.setFocus(), settle(), window.grab().toImage())[-1] for place in places]

    pictures(window := open_window(fairground))
    choose(window, "Dark")
    changed = pictures(window)
    window.hide()
    assert changed == pictures(open_window(fairground))
