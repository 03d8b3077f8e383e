"""The Rules page of a game so large that a job drafts it."""

import pytest

from tests.benchmarks.rules_pages import ladder, sweepstakes
from tests.screen import find, go, settle, type_in, words

LARGE = {"My games": ladder(40), "Sweepstakes": sweepstakes(2, 1_000)}


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize("tab", LARGE)
def test_it_takes_no_edit_until_it_is_ready_and_then_undoes_at_once(window, qtbot, tab, built):
    go(window, tab, "Rules" if built else "Play")
    window.fairground.open_rules(LARGE[tab])
    page = window.panel.show_page("Rules")
    assert not page.isEnabled()
    assert "Opening the rules…" in words(page)
    assert not page.has_refused_edit()
    qtbot.waitUntil(page.isEnabled, timeout=60_000)
    qtbot.waitUntil(lambda: "Title" in words(page))
    type_in(page, "Title", "Larger")
    assert page.model.rules.title == "Larger"
    page.model.rules_undo_stack.undo()
    assert page.isEnabled()
    settle()
    assert find(page, "Title").text() == "Large"


@pytest.mark.parametrize("page_name", ["Rules", "Play"])
def test_a_game_opened_meanwhile_is_the_one_shown(window, qtbot, page_name):
    page = go(window, "My games", "Rules")
    window.fairground.open_rules(LARGE["My games"])
    window.fairground.open_game("ready/craps", page_name)
    qtbot.waitUntil(page.isEnabled, timeout=60_000)
    assert find(go(window, "My games", "Rules"), "Title").text() == page.model.rules.title == "Craps"
