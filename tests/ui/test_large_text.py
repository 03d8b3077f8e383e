"""What 150% text in a small window must not cut off or shrink."""

import pytest
from PySide6.QtWidgets import QScrollArea

from fairgames.files.presets import preset
from fairgames.ui.kit.theme import theme
from fairgames.ui.window.manual import Manual
from tests.screen import cells, choose, find, find_all, go, settle


@pytest.fixture(autouse=True)
def large_text(window):
    theme().scale = 1.5
    theme().apply()
    yield
    theme().scale = 1.0
    theme().apply()


def test_the_shopping_list_keeps_its_names_whole(window, qtbot):
    view = find(go(window, "Sweepstakes", "Stall"), "Shopping list")
    qtbot.waitUntil(lambda: bool(cells(view)), timeout=60_000)
    qtbot.waitUntil(lambda: view.columnWidth(0) > view.fontMetrics().horizontalAdvance("Smartphone charger"))


def test_a_field_s_arrows_grow_with_its_text(window):
    page = go(window, "Sweepstakes", "Stall")
    assert find(page, "More: Players").iconSize().width() > 10


def test_another_game_s_rules_are_shown_from_the_top(window, qtbot):
    window.resize(1280, 560)
    page = go(window, "My games", "Rules")
    bar = page.form.findChildren(QScrollArea)[0].verticalScrollBar()
    qtbot.waitUntil(lambda: bar.maximum() > 0)
    bar.setValue(bar.maximum())
    page.model.adopt_rules(preset("craps"))
    settle()
    settle()
    assert bar.value() == 0


def test_a_minus_is_not_parted_from_its_amount(window, qtbot):
    window.fairground.open_game("ready/lucky-seven", "Odds")
    page = window.panel.page()
    qtbot.waitUntil(lambda: bool(find_all(page, "Results note")), timeout=60_000)
    assert "-\N{WORD JOINER}" in find(page, "Results note").text()


def test_the_manual_is_read_without_scrolling_sideways(window):
    choose(window, "Manual")
    manual = window.findChild(Manual)
    for page in ("school-fair.md", "classroom.md", "python.md"):
        manual.show_page(page)
        settle()
        assert manual.text.document().size().width() <= manual.text.viewport().width(), page
