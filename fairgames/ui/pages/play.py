"""What the Play pages share: a heading, the felt, and the record of play beneath it."""

from PySide6.QtCore import QEvent, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from fairgames.ui.kit.layout import Item, column, fill_page, row
from fairgames.ui.kit.more import More
from fairgames.ui.kit.text import label
from fairgames.ui.pages.page import Page

# The window's size in lines of text. A narrower one stacks the record, and one that is also shorter holds it back.
NARROW, SHORT = 66, 40


class PlayPage(Page):
    """The base of every Play page.

    Large text must not shrink the pieces, so where room is short the tables and charts wait behind More.
    """

    felt_share = 3
    """Of the height, to the record's 2."""

    def __init__(self) -> None:
        super().__init__()
        self._title = label(role="heading", wrap=True)
        self._how = label(role="hint", wrap=True)
        self._more = More("play", tip="Show or hide the record of play")
        self._record = row()
        self._details: list[QWidget] = []
        self._roomy = False

    def set_out(self, buttons: list[QWidget], top: Item, record: QBoxLayout, details: list[QWidget]) -> None:
        """`details` are the parts of `record` that can be held back."""
        self._record, self._details = record, details
        fill_page(self, row((column(self._title, self._how, gap=0), 1), *buttons, self._more), top, record)
        self._more.toggled.connect(self._fit)

    def give_room(self, roomy: bool) -> None:
        """A board or a row of choices needs the height, so the record then waits behind More at any size."""
        if roomy or self._roomy:
            self._roomy = roomy
            self._fit()

    def main_control(self) -> QWidget | None:
        return next((each for each in self.findChildren(QPushButton) if each.property("role") == "primary"), None)

    def kept_in_sight(self, crowded: bool) -> QWidget | None:
        """For a page to move a part of the record that is held back to where there is room, unless it is `crowded`."""
        return None

    def stacked(self, narrow: bool) -> None:
        """For a page to suit the rest of its layout to the record's."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self._details:
            self._fit()

    @Slot()
    def _fit(self) -> None:
        line, window = self.fontMetrics().height(), self.window()
        narrow = window.width() < NARROW * line
        cramped = self._roomy or (narrow and window.height() < SHORT * line)
        shown = not cramped or self._more.isChecked()
        self._more.setVisible(cramped)
        self._record.setDirection(QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight)
        kept = self.kept_in_sight(narrow or shown)
        for detail in self._details:
            detail.setVisible(shown or detail is kept)
            detail.setMinimumHeight(9 * line * narrow)
        page = self.layout()
        assert isinstance(page, QBoxLayout)
        page.setStretch(1, self.felt_share)
        page.setStretch(2, 2 * shown)
        self.stacked(narrow)
