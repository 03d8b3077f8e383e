"""The Rules page of a game so large that a job drafts it."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from fairgames.files.presets import preset
from fairgames.games.custom.strategies import Strategy
from tests.benchmarks.large_games import many_choices, many_conditions, many_faces, many_pieces
from tests.benchmarks.rules_pages import ladder, sweepstakes
from tests.screen import click, find, find_all, go, settle, type_in, words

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


@pytest.fixture
def slowly(monkeypatch):
    """A turn takes one step."""
    monkeypatch.setattr("fairgames.ui.rules.page.TURN_SECONDS", 0)


@pytest.mark.parametrize("half_set_out", [False, True])
@pytest.mark.parametrize("page_name", ["Rules", "Play"])
def test_a_game_opened_meanwhile_is_the_one_shown(window, qtbot, slowly, page_name, half_set_out):
    page = go(window, "My games", "Rules")
    window.fairground.open_rules(LARGE["My games"])
    if half_set_out:
        wait_until_half_set_out(page, qtbot)
    window.fairground.open_game("ready/craps", page_name)
    assert find(go(window, "My games", "Rules"), "Title").text() == page.model.rules.title == "Craps"
    assert page.isEnabled()
    assert page.form.updatesEnabled()


def wait_until_half_set_out(page, qtbot):
    qtbot.waitUntil(lambda: bool(find_all(page, "Rule 3: then")), timeout=60_000)
    assert not page.isEnabled()


def test_leaving_it_half_set_out_loses_nothing(window, qtbot, slowly):
    window.fairground.open_rules(LARGE["My games"])
    page = go(window, "My games", "Rules")
    wait_until_half_set_out(page, qtbot)
    go(window, "My games", "Play")
    assert not page.checks.busy
    go(window, "My games", "Rules")
    qtbot.waitUntil(lambda: page.isEnabled() and page.form.updatesEnabled(), timeout=60_000)
    assert find(page, "Rule 8: values").text() == "9"
    assert page.model.rules == LARGE["My games"]


def test_strategies_and_their_lines_are_shown_a_page_at_a_time(window, qtbot):
    rules = preset("pig")
    lines = rules.strategies[1].lines[:1] * 20
    window.fairground.open_rules(replace(rules, strategies=tuple(Strategy(f"Plan {n}", lines) for n in range(8))))
    page = go(window, "My games", "Rules")
    qtbot.waitUntil(page.isEnabled, timeout=60_000)
    assert not find_all(page, "Strategy 5: name")
    assert not find_all(page, "Strategy 2, line 9: choose")
    click(page, "Later lines of strategy 2")
    type_in(page, "Strategy 2, line 9: values", "7")
    assert [line.when[0].values.text for line in page.model.rules.strategies[1].lines].index("7") == 8
    click(page, "Strategy 1: add line")
    assert page.focusWidget() is find(page, "Strategy 1, line 21: choose")
    click(page, "Add strategy")
    assert page.focusWidget() is find(page, "Strategy 9: name")
    click(page, "Remove strategy 9")
    assert find(page, "Strategy 5: name").text() == "Plan 4"


def test_faces_too_many_for_a_line_are_rows_and_an_edit_keeps_them_all(window, qtbot):
    rules = many_faces()
    window.fairground.open_rules(rules)
    page = go(window, "My games", "Rules")
    qtbot.waitUntil(page.isEnabled, timeout=60_000)
    find(page, "Spinner: sector 1").setText("teal")
    assert page.model.rules.pieces[1].contents == (("teal", 1), *rules.pieces[1].contents[1:])


def opened(window, qtbot, rules):
    window.fairground.open_rules(rules)
    page = go(window, "My games", "Rules")
    qtbot.waitUntil(lambda: page.isEnabled() and page.form.updatesEnabled(), timeout=60_000)
    return page


def test_a_rule_s_conditions_are_shown_a_page_at_a_time(window, qtbot):
    page = opened(window, qtbot, many_conditions())
    assert not find_all(page, "Rule 1, condition 7: values")
    find(page, "Later conditions of rule 1").setFocus()
    click(page, "Later conditions of rule 1")
    assert page.focusWidget() is find(page, "Later conditions of rule 1")
    type_in(page, "Rule 1, condition 7: values", "500")
    click(page, "Remove condition 8 of rule 1")
    asked = [each.values.text for each in page.model.rules.steps[0].rules[0].when]
    assert (len(asked), asked[5:8]) == (99, ["not 6", "500", "not 9"])
    page.model.rules_undo_stack.undo()
    settle()
    assert find(page, "Rule 1, condition 8: values").text() == "not 8"
    page.model.rules_undo_stack.redo()
    menu = find(page, "More for rule 1", QPushButton).menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    settle()
    assert page.focusWidget() is find(page, "Rule 1, condition 100: reading")


def test_the_keyboard_goes_to_a_control_once_it_is_set_out(window, qtbot):
    window.fairground.open_rules(replace(rules := many_choices(), strategies=rules.strategies[:1]), "Play")
    window.show_control("Rules", "Add strategy")
    page = window.panel.page()
    assert not page.isEnabled()
    qtbot.waitUntil(lambda: [page.focusWidget()] == find_all(page, "Add strategy"), timeout=60_000)


def test_the_pieces_of_a_throw_are_shown_a_page_at_a_time(window, qtbot):
    page = opened(window, qtbot, many_pieces())
    assert not find_all(page, "Piece 7 thrown")
    click(page, "Later pieces")
    type_in(page, "Dice 7: faces", "1-4")
    assert [piece.size for piece in page.model.rules.pieces[5:8]] == [6, 4, 6]
    click(page, "Later pieces thrown")
    click(page, "Earlier pieces thrown")
    assert page.focusWidget() is find(page, "Later pieces thrown")
    click(page, "Later pieces thrown")
    click(page, "Remove piece 8")
    assert [name for name, _ in page.model.rules.steps[0].throw[6:8]] == ["die 7", "die 9"]
