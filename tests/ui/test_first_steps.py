"""A new user's first three tasks take no more clicks, and show no more controls, than they did on fddd74e.

Every limit is what these same steps counted on that commit, so none is to be raised.
"""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests.pictures import wait_until_still
from tests.screen import cells, click, find

CONTROLS = QAbstractButton | QAbstractItemView | QComboBox | QLineEdit | QPlainTextEdit | QTextEdit


@pytest.fixture
def window(gui, fairground, open_window):
    """In the font that comes with the app, as a smaller one brings more of a scrolling page into sight."""
    system = gui.font()
    own = QFont(system)
    own.setFamilies(["Roboto Slab"])
    gui.setFont(own)
    yield open_window(fairground)
    gui.setFont(system)


def controls(parent):
    """Each tab counts, and so does what is disabled or half scrolled away."""
    for child in parent.children():
        if isinstance(child, QWidget) and child.isVisible() and not child.isWindow():
            if isinstance(child, QTabBar):
                yield from (child.tabText(place) for place in range(child.count()) if child.isTabVisible(place))
            elif not isinstance(child, CONTROLS):
                yield from controls(child)
            elif not child.visibleRegion().isEmpty():
                yield child.accessibleName() or child.text()


def shows_at_most(window, most):
    wait_until_still(window)
    assert len(shown := list(controls(window))) <= most, shown


def click_tab(tabs, name):
    bar = tabs.tabBar()
    place = [bar.tabText(place) for place in range(bar.count())].index(name)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(place).center())


def test_a_first_roll_takes_one_click(window):
    window.welcome.greet()
    shows_at_most(window, 30)
    click(window, "Roll")
    shows_at_most(window, 30)
    assert len(cells(find(window, "Report"))) == 1


def test_two_balls_are_drawn_from_a_bag_of_one_s_own_in_six_clicks(window):
    click_tab(window.tabs, "My games")
    shows_at_most(window, 22)
    click(window, "New game")
    shows_at_most(window, 36)
    # Two clicks: one opens the list.
    piece = find(window, "Piece thrown")
    piece.setCurrentIndex(piece.findText("balls from a bag"))
    piece.activated.emit(piece.currentIndex())
    shows_at_most(window, 41)
    assert "7/15" in find(window, "Verdict").text()
    click_tab(window.panel, "Play")
    shows_at_most(window, 17)
    click(window, "Go")
    shows_at_most(window, 17)
    assert len(cells(find(window, "History"))) == 1


def test_a_tombola_is_planned_in_two_clicks(window):
    click_tab(window.tabs, "School fair")
    shows_at_most(window, 25)
    click(window, "Tombola")
    shows_at_most(window, 35)
    assert find(window, "Answer").text().startswith("Spend")
    # With nothing left to scroll to.
    window.resize(1280, 2000)
    shows_at_most(window, 46)
