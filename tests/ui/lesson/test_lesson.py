"""The manual's lesson from end to end, on a projector: 1280 by 720, with text at 150%."""

import shutil

import pytest
from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFileDialog, QStyle, QStyleOptionViewItem

from fairgames.models.kit.jobs import Runner
from fairgames.ui.kit.theme import theme
from fairgames.ui.paper.preview import Preview
from tests.screen import choose, click, find, go, scroller, settle, type_in, words
from tests.ui.lesson.test_tally_page import column, paste, put_cursor, type_down
from tests.ui.paper.reading import has_poppler, pages


@pytest.fixture
def rest(qtbot):
    def wait():
        for _ in range(2):
            qtbot.wait(20)
            qtbot.waitUntil(lambda: not Runner._threads, timeout=120_000)

    return wait


@pytest.fixture
def projector(window):
    theme().scale = 1.5
    theme().apply()
    yield window
    theme().scale = 1.0
    theme().apply()


def sideways(window):
    areas = window.findChildren(QAbstractScrollArea)
    return [area for area in areas if area.isVisible() and area.horizontalScrollBar().maximum()]


def cut_short(grid):
    """The cells whose text does not fit, as the style would draw them."""
    model, style, cut = grid.model(), grid.style(), []
    for place in (place for place in range(model.columnCount()) if not grid.isColumnHidden(place)):
        for index in (model.index(row, place) for row in range(model.rowCount())):
            grid.initViewItemOption(option := QStyleOptionViewItem())
            option.rect = grid.visualRect(index)
            grid.itemDelegate().initStyleOption(option, index)
            room = style.subElementRect(QStyle.SubElement.SE_ItemViewItemText, option, grid).width()
            margin = style.pixelMetric(QStyle.PixelMetric.PM_FocusFrameHMargin, None, grid) + 1
            if QFontMetrics(option.font).horizontalAdvance(option.text) > room - 2 * margin:
                cut.append(option.text)
    return cut


def save_as(window, path, qtbot):
    (chooser,) = [each for each in window.findChildren(QFileDialog) if each.isVisible()]
    chooser.fileSelected.emit(str(path))
    chooser.reject()
    qtbot.waitUntil(path.exists, timeout=60_000)
    with qtbot.waitActive(window):
        window.activateWindow()
    return path


@pytest.mark.skipif(not has_poppler(), reason="needs poppler-utils")
def test_a_class_predicts_plays_pools_and_then_sees_the_theory(projector, fairground, rest, qtbot, tmp_path):
    window = projector

    def printed(name, **typed):
        click(go(window, "My games", "Tally"), "Worksheet and report…")
        click(dialog := window.findChild(Preview), name)
        for field, text in typed.items():
            QTest.keyClicks(find(dialog, field), text)
        qtbot.waitUntil(lambda: dialog.view.drawn, timeout=60_000)
        click(dialog, "Save as PDF…")
        return " ".join(pages(save_as(window, tmp_path / f"{name}.pdf", qtbot)))

    def check_fit():
        rest()
        assert (sideways(window), cut_short(page.grid)) == ([], [])
        assert not scroller(window).verticalScrollBar().maximum()

    fairground.open_game("ready/same-colour")
    page = go(window, "My games", "Tally")
    click(page, "Hide answers")
    sheet = printed("Worksheet")
    assert ("Predict, then play" in sheet, "not fair" in sheet) == (True, False)

    # A pupil's tally, which is then put away to stand for another computer's.
    rest()
    paste(page, "14\n16")
    choose(window, "Save to hand in…")
    type_in(dialog := QApplication.activeModalWidget(), "Name", "Table 8")
    click(dialog, "OK")
    handed_in = save_as(window, tmp_path / "handed in.fairgames", qtbot)
    page.model.begin("9 West")
    rest()

    put_cursor(page, "Prediction")
    type_down("20")
    assert "predict the other results too" in words(page)
    type_down("10", "13", "17", "15", "15")
    check_fit()
    page.grid.setCurrentIndex(QModelIndex())
    page.grid.clearSelection()
    paste(page, "12\t16\t14\t11\t17\n18\t14\t16\t19\t13")
    window.request(None, handed_in, shutil.copyfile(handed_in, tmp_path / "again.fairgames"))
    qtbot.waitUntil(lambda: "pooled already, as “Table 8”" in words(window.notice), timeout=60_000)
    click(window.notice, "Dismiss")
    check_fit()
    assert (find(page, "Goes").text(), column(page, "Table 8")) == ("240", ["14", "16", "30"])
    assert "within chance" not in words(page)

    click(page, "Reveal answers")
    check_fit()
    assert "within chance" in words(page)
    assert set(page.grid.group_columns[:8]) <= set(page.grid.shown_groups)
    assert column(page, "Theoretical probability")[:2] == ["46.7%", "53.3%"]

    rules = go(window, "My games", "Rules")
    rest()
    click(rules, "Make it fair")
    rest()
    report = printed("Project report", Name="Table 8", Conclusion="It was close.")
    assert [it for it in ("Table 8", "46.67%", "240 goes were played", "It was close.") if it not in report] == []


def test_a_table_of_many_results_keeps_its_height_as_groups_are_added(projector, fairground, rest):
    fairground.open_game("ready/horse-race")
    page = go(projector, "My games", "Tally")
    rest()
    paste(page, "\n".join(["\t".join(["12"] * 8)] * 11))
    rest()
    assert page.grid.viewport().height() >= 10 * page.grid.rowHeight(0)
    assert (sideways(projector), cut_short(page.grid)) == ([], [])


def test_a_table_of_few_results_takes_the_width_for_its_groups(projector, rest):
    page = go(projector, "Chuck-a-luck", "Tally")
    rest()
    paste(page, "\t".join(["12"] * 6))
    rest()
    assert list(page.grid.shown_groups) == page.grid.group_columns


def test_no_page_of_any_tab_scrolls_sideways(projector, rest):
    found = []
    for panel in projector.panels:
        for name in panel.tab.pages:
            go(projector, panel.tab.name, name)
            rest()
            settle()
            found += [(panel.tab.name, name, area.accessibleName()) for area in sideways(projector)]
    assert (found, projector.width(), projector.height()) == ([], 1280, 720)
