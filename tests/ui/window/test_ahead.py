"""Pages that are got ready while the app is idle."""

import subprocess
import sys
from itertools import islice

import pytest

from fairgames.ui.window import ahead
from fairgames.ui.window.tabs import TABS
from tests.screen import find, go, type_in


@pytest.fixture
def prepare(window, qtbot, monkeypatch):
    # Waiting in a test is itself not idle.
    monkeypatch.setattr(ahead, "IDLE_SECONDS", 60)
    monkeypatch.setattr(ahead.gc, "freeze", lambda: None)
    timer = ahead.Ahead(window.tabs)
    timer.setInterval(0)

    def prepare_():
        timer.begin()
        qtbot.waitUntil(lambda: not timer.isActive(), timeout=120_000)

    return prepare_


def built(window):
    return [len(panel.built_pages()) for panel in window.panels]


def test_the_pages_one_click_away_are_built_and_nothing_in_sight_changes(window, prepare):
    page, focus = window.panel.page(), window.focusWidget()
    prepare()
    assert built(window) == [len(TABS[0].pages), 1, 1, 1, 1, 1]
    assert [each for panel in window.panels for each in panel.built_pages() if each.isVisible()] == [page]
    assert window.focusWidget() is focus


def test_every_page_can_be_got_ready_and_then_shown(window, prepare):
    for tab in TABS:
        go(window, tab.name)
        prepare()
    assert built(window) == [len(tab.pages) for tab in TABS]
    for panel in window.panels:
        ready = panel.built_pages()
        assert [go(window, panel.tab.name, name) for name in panel.tab.pages] == ready


@pytest.mark.parametrize("steps", [1, 2, 3, 4, 9, 99])
def test_a_page_shown_between_steps_has_the_rules_of_that_moment(window, steps):
    preparing = window.panel.prepare("Rules", window.panel.currentWidget().size())
    list(islice(preparing, steps))
    window.fairground.open_game("ready/duck-pond", "Play")
    page = go(window, "Sweepstakes", "Rules")
    list(preparing)
    assert find(page, "Title").text() == window.fairground.sweepstakes.rules.title != "Sweepstakes"
    type_in(page, "Title", "Ducks")
    assert window.fairground.sweepstakes.rules.title == "Ducks"


def test_another_game_s_rules_are_set_out_unseen_and_solved_only_when_shown(window, prepare, qtbot):
    page = go(window, "My games", "Rules")
    go(window, "My games", "Play")
    prepare()
    window.fairground.open_game("ready/pig")
    qtbot.waitUntil(lambda: page.ready and page._drafted == page.model.rules, timeout=60_000)
    assert not page.checks.busy
    assert page.checks.odds is None
    go(window, "My games", "Rules")
    assert find(page, "Title").text() == page.model.rules.title
    qtbot.waitUntil(lambda: page.checks.odds is not None, timeout=60_000)


def test_nothing_is_built_while_the_app_is_busy(window, monkeypatch):
    clock = iter(range(1, 100))
    monkeypatch.setattr(ahead, "process_time", lambda: next(clock))
    timer = ahead.Ahead(window.tabs)
    timer.begin()
    for _ in range(20):
        timer.timeout.emit()
    assert timer.isActive()
    assert built(window) == [1, 0, 0, 0, 0, 0]


def test_a_page_s_modules_are_loaded_one_at_a_time():
    script = """
import sys
from fairgames.ui.window import ahead, tabs
print(sum(1 for _ in ahead._load(tabs.MARKS.pages["Results"])), "fairgames.ui.marks.page" in sys.modules)
"""
    steps, loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert int(steps) > 20
    assert loaded == "True"
