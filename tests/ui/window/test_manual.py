import re

import pytest
from PySide6.QtCore import QPoint, QUrl

from fairgames.ui.window.manual import DOCS, Manual
from tests.screen import settle


def follow(manual, page, link):
    """Gives the text at the top, once `link` has been clicked on `page`."""
    manual.show_page(page)
    settle()
    manual.text.anchorClicked.emit(QUrl(link))
    settle()
    return manual.text.cursorForPosition(QPoint(30, 8)).block().text()


@pytest.mark.parametrize("height", [680, 1200], ids=["scrolled", "whole"])
def test_a_link_to_a_heading_shows_it_at_the_top(window, height):
    """The page that is left may have had no scroll bar. Any change of width would move the heading, in some font."""
    manual = Manual(window)
    manual.resize(760, height)
    manual.show_page("index.md")
    settle()
    width = manual.text.viewport().width()
    assert (follow(manual, "index.md", "custom-files.md#results"), manual.page) == ("Results", "custom-files.md")
    assert manual.text.viewport().width() == width
    manual.close()


def test_every_link_to_a_heading_leads_to_it(window):
    manual = Manual(window)
    # So low that even a page's last heading can reach the top.
    manual.text.setFixedHeight(60)
    links = [
        (path.name, *link)
        for path in sorted(DOCS.glob("*.md"))
        for link in re.findall(r"]\(([\w.-]*)#([^)]+)\)", path.read_text(encoding="utf-8"))
    ]
    assert links
    for page, target, anchor in links:
        top = follow(manual, page, f"{target}#{anchor}")
        assert (manual.page, top.lower().replace(" ", "-")) == (target or page, anchor)
    manual.close()
