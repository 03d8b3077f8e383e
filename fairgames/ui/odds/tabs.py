"""What a sheet's pictures and its tables share: a tab for each, with Copy and Save for the one on show."""

from collections.abc import Container

from PySide6.QtCore import QEvent, QSize, Qt, Signal, Slot
from PySide6.QtWidgets import QTabWidget, QWidget

from fairgames.ui.kit.layout import bare, column, empty, order_tabs, row
from fairgames.ui.kit.staggered_timer import StaggeredTimer
from fairgames.ui.kit.text import named
from fairgames.ui.odds.parts import link

# In lines of text.
LEAST_WIDTH, LEAST_HEIGHT = 15, 11


class Tabs(QTabWidget):
    """The base of the tabs of pictures and of tables. A page is made when it is first shown."""

    pointed = Signal(object)
    """The name of the result that the reader points at, or None."""

    def __init__(self, name: str, copy: tuple[str, str], save: tuple[str, str]) -> None:
        """`copy` and `save` are the accessible name and the tooltip of each link."""
        super().__init__()
        named(self, name)
        # As a proxy for its bar it is a second Tab stop, which leaps over whatever is put in order between the two.
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUsesScrollButtons(False)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        links = link("Copy", copy[0], self.copy, copy[1]), link("Save…", save[0], self.save, save[1])
        self._links = bare(row(*links, gap=0))
        self.setCornerWidget(self._links, Qt.Corner.TopRightCorner)
        self._chosen = ""
        self._needed = QSize()
        self._filler = StaggeredTimer(self, self._fill)
        self.currentChanged.connect(self._fill)
        self.currentChanged.connect(self._choose)

    @Slot()
    def copy(self) -> None:
        raise NotImplementedError

    @Slot()
    def save(self) -> None:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        names = self.tabBar().sizeHint().width() + self._links.sizeHint().width()
        least = QSize(LEAST_WIDTH, LEAST_HEIGHT) * self.fontMetrics().height()
        return least.expandedTo(QSize(names, 0)).expandedTo(self._needed)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._filler.ask()

    def hasHeightForWidth(self) -> bool:
        return False

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    @Slot()
    def _fill(self) -> None:
        raise NotImplementedError

    def _refill(self, made: Container[int]) -> None:
        """Making a page takes a while, but one that is on show must never lag behind the figures."""
        if self.currentIndex() in made:
            self._fill()
        else:
            self._filler.ask()

    @Slot()
    def _choose(self) -> None:
        self._chosen = self.tabText(self.currentIndex())

    def _name_tabs(self, names: list[str]) -> int:
        """The tab that the reader chose comes back when it can. Returns how many of the first pages are kept."""
        kept = 0
        while kept < min(len(names), self.count()) and names[kept] == self.tabText(kept):
            kept += 1
        self.blockSignals(True)
        while page := self.widget(kept):
            self.removeTab(kept)
            page.hide()
            page.deleteLater()
        for name in names[kept:]:
            self.addTab(bare(column()), name)
        self.setCurrentIndex(names.index(self._chosen) if self._chosen in names else 0)
        self.blockSignals(False)
        self.setVisible(bool(names))
        # A lone tab is only a heading.
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus if len(names) > 1 else Qt.FocusPolicy.NoFocus)
        return kept

    def _put(self, view: QWidget) -> None:
        layout = self.currentWidget().layout()
        assert layout
        empty(layout)
        layout.addWidget(view)
        order_tabs(self._links, *filter(None, map(self.widget, range(self.count()))))
