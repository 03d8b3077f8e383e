"""The Questions page at 150% text."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar

from fairgames.files.presets import preset
from fairgames.ui.diagrams.painting import SMALLEST
from fairgames.ui.diagrams.view import DiagramView
from tests.pictures import wait_until_still
from tests.screen import find
from tests.ui.questions.test_questions_page import ask  # noqa: F401
from tests.ui.test_keyboard import large_text  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
def page(ask, window, large_text):
    window.resize(1280, 720)
    (hand := ask(preset("same-colour"))).click("Answer it")
    wait_until_still(window)
    return hand.page


def in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_the_venn_diagram_is_in_sight_with_its_options_and_about_as_large_as_the_text(page, window):
    bar = find(page, "Pictures", QTabBar)
    bar.setCurrentIndex(1)
    wait_until_still(window)
    view = find(page, "Venn diagram", DiagramView)
    assert view.height() > 0.9 * view.needed_size().height() / SMALLEST
    assert in_sight(view)
    assert in_sight(find(page, "Blank, to fill in"))
    assert bar.tabRect(bar.count() - 1).right() <= bar.width()


def test_the_comparison_comes_into_sight_with_its_boxes(page):
    (before := find(page, "Remove event 2")).setFocus()
    assert not in_sight(find(page, "Comparison"))
    QTest.keyClick(before, Qt.Key.Key_Tab)
    assert in_sight(find(page, "Comparison"))
