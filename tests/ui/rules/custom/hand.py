"""Uses the sentence builder with real clicks and keys, and counts the clicks."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMenu

from tests.screen import click, find, settle

LEFT = Qt.MouseButton.LeftButton


class Hand:
    def __init__(self, page, wait_until):
        self.page, self.clicks, self._wait_until = page, 0, wait_until

    @property
    def rules(self):
        return self.page.model.rules

    def click(self, name):
        self.clicks += 1
        click(self.page, name)
        settle()

    def options(self, name):
        box = find(self.page, name, QComboBox)
        return [box.itemText(place) for place in range(box.count())]

    def pick(self, name, option):
        self.clicks += 2
        box = find(self.page, name, QComboBox)
        QTest.mouseClick(box, LEFT)
        view = box.view()
        view.setCurrentIndex(view.model().index(self.options(name).index(option), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        settle()
        settle()

    def menu(self, name, item, within=""):
        self.clicks += 2 + bool(within)
        menu = find(self.page, name).menu()
        menu.aboutToShow.emit()
        if within:
            (menu,) = [
                each
                for each in menu.findChildren(QMenu)
                if each.title() == within and each.menuAction() in menu.actions()
            ]
        (action,) = [each for each in menu.actions() if each.text() == item and each.isEnabled()]
        action.trigger()
        settle()
        settle()

    def tick(self, name, *values):
        """Open a field's pad, and click each of `values`."""
        self.click(f"Choose: {name}")
        pad = QApplication.activePopupWidget()
        for value in values:
            self.clicks += 1
            click(pad, value)
        assert pad.isVisible()
        QTest.keyClick(pad, Qt.Key.Key_Escape)
        settle()

    def type(self, name, text):
        """It takes a click, unless the field is waiting with its text selected."""
        field = find(self.page, name, QLineEdit)
        if not (self.page.focusWidget() is field and field.selectedText() == field.text()):
            self.clicks += 1
            field.setFocus()
            field.selectAll()
        for character in text:
            field.insert(character)
        settle()

    def show_step(self, name):
        self.clicks += 1
        steps = find(self.page, "Steps")
        (item,) = steps.findItems(name, Qt.MatchFlag.MatchEndsWith)
        QTest.mouseClick(steps.viewport(), LEFT, pos=steps.visualItemRect(item).center())
        settle()
        settle()

    def wait(self):
        self._wait_until(lambda: not self.page.checks.busy, timeout=60_000)
        settle()

    def read(self, name):
        self.wait()
        shown = find(self.page, name)
        return shown.currentText() if isinstance(shown, QComboBox) else shown.text()
