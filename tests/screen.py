"""Finding and using what is on screen by its name, as a user does."""

import warnings

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget


def settle():
    """What a turn of the event loop does, deleting replaced widgets included."""
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def go(window, tab, page=None):
    """Show a tab, and perhaps one of its pages. Returns the page."""
    window.tabs.setCurrentIndex([panel.tab.name for panel in window.panels].index(tab))
    shown = window.panel.show_page(page) if page else window.panel.page()
    settle()
    return shown


def scroller(window):
    """What scrolls the page that is showing, if it has too little room."""
    return window.panel.page().parentWidget().parentWidget()


def find_all(root, name, kind=QWidget):
    def called(widget):
        return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")

    return [widget for widget in root.findChildren(kind) if widget.isVisible() and called(widget) == name]


def find(root, name, kind=QWidget):
    """The one visible widget with this accessible name or button text."""
    (found,) = find_all(root, name, kind)
    return found


def click(root, name):
    QTest.mouseClick(find(root, name, QAbstractButton), Qt.MouseButton.LeftButton)
    settle()


def type_in(root, name, text):
    field = find(root, name)
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    for character in text:
        field.insert(character)
    return field


def choose(window, item):
    """Trigger a menu item."""
    (action,) = [each for each in window.findChildren(QAction) if each.text().replace("&", "") == item]
    action.trigger()
    settle()


def click_header(view, title):
    place = [column.title for column in view.model().columns].index(title)
    header = view.horizontalHeader()
    spot = QPoint(header.sectionViewportPosition(place) + header.sectionSize(place) // 2, header.height() // 2)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def drop(window, dragged, on=None):
    """Drop a file or some text as the system does: on the window, which finds the widget under the pointer."""
    data = QMimeData()
    if isinstance(dragged, str):
        data.setText(dragged)
    else:
        data.setUrls([QUrl.fromLocalFile(dragged)])
    spot = on.mapTo(window, on.rect().center()) if on else window.rect().center()
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    # PySide 6.11 takes only a QPoint here, which 6.12 deprecates.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(window.windowHandle(), kind(spot, *how))


def cells(view):
    model = view.model()
    return [[model.index(row, place).data() for place in range(model.columnCount())] for row in range(model.rowCount())]


def words(root):
    """All the text of the visible labels."""
    return "\n".join(label.text() for label in root.findChildren(QLabel) if label.isVisible())
