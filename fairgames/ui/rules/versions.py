"""The dialog that compares a game's versions, and goes back to one."""

from typing import Any

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QDialog, QGridLayout, QListWidget, QScrollArea, QWidget

from fairgames.common.words import isolated
from fairgames.models.play.game import GameModel
from fairgames.sheets.changes import changes_listing
from fairgames.store.versions import GameVersion
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import STRETCH, bare, button, column, empty, grid, row
from fairgames.ui.kit.text import label, named

KEPT = "A version is kept once something is played, tallied or printed under it. Going back loses none of them."
UNUSED = "Nothing has been played under the present rules, so going back replaces them. Undo brings them back."


class VersionsDialog(QDialog):
    """The other versions of the game in force, each set beside the present rules."""

    def __init__(self, parent: QWidget, model: GameModel[Any]) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Versions")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._model, self._now = model, model.version
        self._others = [each for each in model.versions if each.number != self._now.number]
        self._list = named(QListWidget(), "Versions")
        self._list.addItems(list(map(self._name, self._others)))
        self._list.setFixedWidth(11 * self.fontMetrics().height())
        self._changes: QGridLayout = grid(18, 8)
        compared = named(QScrollArea(widgetResizable=True), "What was changed")
        compared.setWidget(bare(column(self._changes, STRETCH)))
        self._back = button("", self._go_back, "primary")
        title = label(f"{isolated(model.rules.title)} is now at version {self._now.number}", "heading", wrap=True)
        note = label(KEPT if model.library.versions.holds(model.game_id, model.rules) else UNUSED, "hint", wrap=True)
        buttons = row((note, 1), self._back, close := button("Close", self.reject))
        self.setLayout(layout := column(title, (row(self._list, (compared, 1), gap=18), 1), buttons))
        layout.setContentsMargins(14, 14, 14, 14)
        close.setDefault(True)
        self.resize(min(parent.window().width() - 40, 48 * self.fontMetrics().height()), 400)
        self._list.currentRowChanged.connect(self._compare)
        self._list.setCurrentRow(max(0, sum(each.number < self._now.number for each in self._others) - 1))

    def _name(self, version: GameVersion) -> str:
        return f"Version {version.number}, printed" if version.sheets else f"Version {version.number}"

    @Slot(int)
    def _compare(self, place: int) -> None:
        version = self._others[place]
        empty(self._changes)
        for across, title in enumerate(["", f"Version {version.number}", f"Now (version {self._now.number})"]):
            self._changes.addWidget(label(title, "heading"), 0, across)
            self._changes.setColumnStretch(across, 3 if across else 2)
        listing = changes_listing(version.rules, self._now.rules, hidden=answers().hidden)
        for down, cells in enumerate(listing.rows, 1):
            for across, cell in enumerate(cells):
                told = label(cell.text, "" if across else "hint", wrap=True)
                told.setAlignment(Qt.AlignmentFlag.AlignTop)
                self._changes.addWidget(told, down, across)
        self._back.setText(f"Go back to version {version.number}")

    @Slot()
    def _go_back(self) -> None:
        self._model.go_back(self._others[self._list.currentRow()])
        self.accept()
