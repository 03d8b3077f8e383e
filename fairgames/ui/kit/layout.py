"""Rows, columns, frames and buttons, so that a page's layout reads as it looks."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, Slot
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QGridLayout,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QWidget,
)

GAP = 10
STRETCH = None
_DEEPEST_FORM = 8

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout, perhaps with its share of the spare room; or `STRETCH`, an empty space that grows."""


def row(*items: Item, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, gap)


def column(*items: Item, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap)


def grid(across: int, down: int) -> QGridLayout:
    made = QGridLayout()
    made.setHorizontalSpacing(across)
    made.setVerticalSpacing(down)
    return made


def frame(layout: QLayout, role: str = "card", margins: tuple[int, int] = (14, 10)) -> QFrame:
    """`role` is card, felt or notice."""
    made = QFrame()
    made.setProperty("role", role)
    layout.setContentsMargins(*margins, *margins)
    made.setLayout(layout)
    return made


def bare(layout: QLayout) -> QFrame:
    """`layout` as a widget, with no frame or margin."""
    return frame(layout, "", (0, 0))


def fill_page(page: QWidget, *items: Item) -> None:
    """Lay `items` down `page`, with the margins that every page has."""
    layout = column(*items, gap=8)
    layout.setContentsMargins(14, 6, 14, 8)
    page.setLayout(layout)


class _Button(QPushButton):
    """A button that does not go on looking pointed at once its menu has closed."""

    def setMenu(self, menu: QMenu) -> None:
        super().setMenu(menu)
        # The menu takes the pointer, so the button is never told that it has left.
        menu.aboutToHide.connect(self._left)

    @Slot()
    def _left(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        self.update()


def button(
    text: str,
    clicked: Callable[[], object] | None = None,
    role: str = "",
    *,
    tip: str = "",
    parent: QWidget | None = None,
) -> QPushButton:
    """`role` is primary, small, link, pick or felt. Given its `parent` now, it is styled once and not twice."""
    # Enter presses the button that has the focus, as Space does.
    made = _Button(text, parent, autoDefault=True)
    made.setProperty("role", role)
    made.setToolTip(tip)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if clicked:
        made.clicked.connect(clicked)
    return made


def empty(layout: QLayout) -> None:
    """Take every widget out of `layout`, and delete it."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            empty(inner)


def show_in(layout: QLayout, *widgets: QWidget) -> None:
    """Show widgets of their parent's `layout`. Left to itself, Qt would lay out the whole page again after each."""
    layout.setEnabled(False)
    for widget in widgets:
        widget.show()
    layout.setEnabled(True)


def add_submenu(menu: QMenu, title: str) -> QMenu:
    """For a menu that is filled again and again: PySide never lets go of one that `QMenu.addMenu` made."""
    menu.addMenu(inner := QMenu(title, menu))
    return inner


def empty_menu(menu: QMenu) -> None:
    """`QMenu.clear` alone leaves the submenus behind, unseen."""
    menu.clear()
    for child in menu.children():
        if isinstance(child, QMenu):
            child.deleteLater()


def order_tabs(*parts: QWidget | QLayout) -> None:
    """Make the Tab key follow the layout of `parts`. Widgets added after a page is built would otherwise come last."""
    for earlier, later in pairwise(control for part in parts for control in controls_in(part)):
        QWidget.setTabOrder(earlier, later)


def controls_in(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from controls_in(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from controls_in(part.widget())
    elif isinstance(part, QTabWidget):
        for inner in (part.tabBar(), part.cornerWidget(), *map(part.widget, range(part.count()))):
            yield from controls_in(inner)
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from controls_in(part.layout())


def finish_layouts() -> None:
    """Each level of a form that has changed is otherwise laid out in a turn of its own."""
    for _ in range(_DEEPEST_FORM):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def scroll_to(control: QWidget, margin: int = GAP) -> None:
    around = control.parentWidget()
    while around:
        if isinstance(around, QScrollArea) and (inner := around.widget()) and inner.isAncestorOf(control):
            # Of a table or a text box, Qt shows only the cursor. That still wins if the whole will not fit.
            middle = control.mapTo(inner, control.rect().center()).y()
            around.ensureVisible(around.horizontalScrollBar().value(), middle, 0, control.height() // 2 + margin)
            around.ensureWidgetVisible(control, 0, margin)
        around = around.parentWidget()


def _box(direction: QBoxLayout.Direction, items: tuple[Item, ...], gap: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)
    return layout
