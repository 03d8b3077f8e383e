from PySide6.QtCore import QPoint, QUrl

from fairgames.ui.window.manual import Manual
from tests.screen import settle


def test_a_link_to_a_heading_shows_it_at_the_top(window):
    manual = Manual(window)
    manual.show_page("index.md")
    manual.text.anchorClicked.emit(QUrl("custom-files.md#results"))
    settle()
    assert (manual.page, manual.text.cursorForPosition(QPoint(30, 8)).block().text()) == ("custom-files.md", "Results")
    manual.close()
