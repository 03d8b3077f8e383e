"""The tabs of the window, and the pages of each, built when they are first shown or a little before."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal, Slot
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from fairgames.ui.kit.layout import column
from fairgames.ui.kit.style import FIXED_SHEET
from fairgames.ui.kit.text import label, named
from fairgames.ui.kit.theme import theme
from fairgames.ui.pages.names import PageName
from fairgames.ui.pages.page import Page, paint_unseen
from fairgames.ui.window.tabs import TABS, Tab

if TYPE_CHECKING:
    from fairgames.models.play.game import GameModel
    from fairgames.models.window.fairground import Fairground, TabModel


class _Scroller(QScrollArea):
    """A scroll area for when large text or a small window leaves a page too little room."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class _LazyPage(QWidget):
    """A page's place, which is empty until it is first shown or prepared."""

    def __init__(self, build: Callable[[], Page | None]) -> None:
        super().__init__()
        self._build = build
        self.page: Page | None = None
        theme().restyled.connect(self._dress_if_shown)

    def fill(self) -> None:
        theme().dress(self)
        self.build()
        if self.page and not self.layout():
            self.setLayout(layout := column(scroller := _Scroller()))
            scroller.show()
            layout.activate()
            scroller.setWidget(self.page)

    def build(self) -> None:
        self.page = self.page or self._build()

    def showEvent(self, event: QShowEvent) -> None:
        try:
            self.fill()
        except Exception:
            # PySide would leave the error pending while Qt goes on to call other overrides, which can crash.
            sys.excepthook(*sys.exc_info())

    @Slot()
    def _dress_if_shown(self) -> None:
        if self.isVisible():
            theme().dress(self)


class Panel(QTabWidget):
    """The widget of one tab, which holds its pages."""

    def __init__(self, tab: Tab) -> None:
        super().__init__(tabBarAutoHide=True)
        self.tab = tab
        self.setProperty("role", "pages")
        named(self, f"{tab.name} pages")
        self._is_open = False
        self._holders: dict[str, _LazyPage] = {}
        if len(tab.pages) == 1:
            # The Tab key would stick on the hidden bar.
            self.setFocusProxy(None)  # type: ignore[arg-type]
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    @property
    def page_name(self) -> str:
        return list(self.tab.pages)[max(0, self.currentIndex())]

    @property
    def model(self) -> "TabModel":
        return self.tab.model(self._fairground)

    @property
    def game(self) -> "GameModel[Any] | None":
        return self._fairground.model_of(self.tab.kind) if self.tab.kind else None

    def open_for(self, fairground: "Fairground") -> None:
        self._fairground, self._is_open = fairground, True

    def page(self) -> Page:
        self._add_holders()
        holder = self._holders[self.page_name]
        holder.fill()
        assert holder.page
        return holder.page

    def setVisible(self, visible: bool) -> None:
        if visible:
            self._add_holders()
        super().setVisible(visible)

    def showEvent(self, event: QShowEvent) -> None:
        theme().dress(self.tabBar())
        super().showEvent(event)

    def built_pages(self) -> list[Page]:
        return [holder.page for holder in self._holders.values() if holder.page]

    def show_page(self, name: str) -> Page:
        self._add_holders()
        self.setCurrentWidget(self._holders[name])
        return self.page()

    def prepare(self, name: str, size: QSize) -> Iterator[None]:
        """Build, dress and paint a page out of sight, in steps. It may be shown between any two."""
        self._add_holders()
        holder = self._holders[name]
        if not holder.page:
            holder.build()
            yield
            if not holder.layout():
                holder.resize(size)
                holder.fill()
                yield
                yield from holder.page.get_ready() if holder.page else ()
                yield from paint_unseen(holder)
        elif not holder.isVisible():
            yield from holder.page.get_ready()

    def _add_holders(self) -> None:
        if not self._holders:
            self._holders = {name: _LazyPage(partial(self._build, name)) for name in self.tab.pages}
            with QSignalBlocker(self):
                for name, holder in self._holders.items():
                    self.addTab(holder, name)

    def _build(self, name: str) -> Page | None:
        return self.tab.pages[name](self._fairground) if self._is_open else None


class Panels(QTabWidget):
    """The window's row of tabs, each with its `Panel`."""

    page_changed = Signal()
    game_shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        named(self, "Tabs")
        self.setProperty("role", "stalls")
        self.setStyleSheet(FIXED_SHEET)
        self.panels = [Panel(tab) for tab in TABS]
        for panel in self.panels:
            self.addTab(panel, panel.tab.name)
            panel.currentChanged.connect(self.page_changed)
        self.currentChanged.connect(self.page_changed)
        self._name = label("Fair Games", "name", tone="loss")
        self._name.setContentsMargins(0, 0, 16, 2)
        self.setCornerWidget(self._name)
        theme().changed.connect(self._fit_name)

    @property
    def panel(self) -> Panel:
        return self.panels[self.currentIndex()]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_name()
        super().resizeEvent(event)

    @Slot()
    def _fit_name(self) -> None:
        """The app's name gives way before any tab does."""
        self._name.setVisible(self.tabBar().sizeHint().width() + self._name.sizeHint().width() + 20 <= self.width())

    def frame_parts(self) -> list[QWidget]:
        """All that is showing here but the page."""
        return [self._name, self.tabBar(), self.panel.tabBar()]

    def show_tab(self, tab: Tab) -> Panel:
        self.setCurrentIndex(TABS.index(tab))
        return self.panel

    def show_game(self, game: "GameModel[Any]", page: str = "") -> None:
        """With no `page`, the tab stays on the one that it is on, if that shows the game."""
        panel = next(panel for panel in self.panels if panel.tab.kind == game.rules.game)
        if page or panel.page_name == PageName.LIBRARY:
            panel.show_page(page or PageName.PLAY)
        self.setCurrentWidget(panel)
        self.game_shown.emit()

    def finish_editing(self) -> None:
        for panel in self.panels:
            for page in panel.built_pages():
                page.finish_editing()
