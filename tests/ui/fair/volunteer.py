"""Using the School fair tab as a volunteer does."""

from PySide6.QtWidgets import QAbstractButton, QDialog, QFileDialog, QLineEdit

from tests.screen import cells, click, find, find_all, go, settle, type_in


class Volunteer:
    def __init__(self, window, fairground, qtbot):
        self.window, self.model, self._qtbot = window, fairground.fairs, qtbot
        self.go("Stalls")

    def go(self, name):
        self.page = go(self.window, "School fair", name)
        return self.wait()

    def wait(self):
        self._qtbot.waitUntil(lambda: self.model.loaded and self.model.current, timeout=60_000)
        settle()
        return self

    def pick(self, button, *items):
        """From the menu of a button, and its submenus."""
        menu = find(self.page, button, QAbstractButton).menu()
        for item in items:
            menu.aboutToShow.emit()
            action = next(each for each in menu.actions() if each.text().replace("&", "") == item)
            menu = action.menu()
        action.trigger()
        return self.wait()

    def add(self, *titles):
        for title in titles:
            if self.model.stall:
                self.pick("Add a stall", title)
            elif find_all(self.page, title):
                self.click(title)
            else:
                self.pick("More stalls", title)
        return self

    def select(self, title):
        view = find(self.page, "Stalls")
        view.selectRow([row[0] for row in cells(view)].index(title))
        return self.wait()

    def click(self, name):
        click(self.page, name)
        return self.wait()

    def type(self, name, text):
        """The message that it brings, if any."""
        field = type_in(self.page, name, text)
        self.wait()
        return field.message.text()

    def reads(self, name):
        return find(self.page, name).text()

    def table(self, name):
        return cells(find(self.page, name))

    def dialog(self, kind=QDialog):
        (dialog,) = [each for each in self.window.findChildren(kind) if each.isVisible()]
        return dialog

    def answer(self, button, **typed):
        dialog = self.dialog()
        for name, text in typed.items():
            find(dialog, name.replace("_", " "), QLineEdit).setText(text)
        click(dialog, button)
        return self.wait()

    def choose_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.fileSelected.emit(str(path))
        dialog.reject()
        self._qtbot.waitUntil(path.exists, timeout=60_000)
        return self.wait()

    def open(self, path):
        before = self.model.fair
        self.window.opener.open_files([path])
        self._qtbot.waitUntil(lambda: self.model.fair != before, timeout=60_000)
        return self.wait()
