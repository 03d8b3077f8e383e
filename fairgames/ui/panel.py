"""The pages of one tab, each built when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from fairgames.models.fair import Fair
from fairgames.ui.kit.text import named
from fairgames.ui.tabs import Tab


class _Holder(QScrollArea):
    """Scrolls only when large text or a small window leaves the page too little room."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._build = build

    def page(self) -> QWidget:
        if not (page := self.widget()):
            self.setWidget(page := self._build())
        return page

    def showEvent(self, event: QShowEvent) -> None:
        self.page()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class Panel(QTabWidget):
    def __init__(self, tab: Tab, fair: Fair) -> None:
        super().__init__(tabBarAutoHide=True)
        self.tab = tab
        self.model = getattr(fair, tab.model)
        self.setProperty("role", "pages")
        named(self, f"{tab.name} pages")
        for name in tab.pages:
            self.addTab(_Holder(tab.builder(name, fair)), name)

    @property
    def page_name(self) -> str:
        return self.tabText(self.currentIndex())

    def page(self) -> QWidget:
        holder = self.currentWidget()
        assert isinstance(holder, _Holder)
        return holder.page()

    def show_page(self, name: str) -> QWidget:
        self.setCurrentIndex(list(self.tab.pages).index(name))
        return self.page()
