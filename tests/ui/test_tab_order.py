"""The Tab key reaches every control of every page, forwards, in the order of the layout."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication

from fairgames.ui.kit.layout import controls_in
from tests.pictures import wait_until_still
from tests.places import ROUTES, places
from tests.screen import find, go


def name(widget):
    return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else repr(widget))


def stops(window, page):
    """A table keeps Tab for its cells, so the window is asked for the next stop as that key would ask."""
    window.tabs.tabBar().setFocus()
    found = []
    while window.focusNextPrevChild(True) and (stop := QApplication.focusWidget()) not in found:
        found.append(stop)
    return [stop for stop in found if page.isAncestorOf(stop)]


def faults(window, where):
    page = window.panel.page()
    reached = stops(window, page)
    wanted = [each for each in controls_in(page) if each.isVisible() and each.isEnabled()]
    if window.panel.page_name == "Rules":
        # The buttons that replace the rules are at the top, but come last.
        first = wanted.index(find(page, "Title"))
        wanted = wanted[first:] + wanted[:first]
    # Buttons that lie on a drawing are in no layout.
    in_order = [each for each in reached if each in wanted] == wanted
    return [] if in_order else [(where, [*map(name, reached)], [*map(name, wanted)])]


def test_on_a_first_start(window):
    found = []
    for panel in window.panels:
        for page in panel.tab.pages:
            go(window, panel.tab.name, page)
            wait_until_still(window)
            found += faults(window, f"{panel.tab.name} {page}")
    assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize("route", ROUTES)
def test_once_there_is_more_to_show(window, route):
    found = [fault for where, shown in places(window, route) if shown is window for fault in faults(window, where)]
    assert not found, "\n".join(map(str, found))
