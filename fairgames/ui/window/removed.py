"""Recently removed: its dialog, and the notice that follows a removal."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtWidgets import QDialog, QWidget

from fairgames.common.errors import InputError
from fairgames.common.words import counted, isolated
from fairgames.models.kit.removed import DAYS_KEPT, days_left
from fairgames.models.kit.table import Table
from fairgames.models.window.fairground import Fairground
from fairgames.sheets.columns import Column, count_column
from fairgames.store.removed import Removal
from fairgames.ui.kit.dialogs import confirm, forget_files, mention, put_out, tell
from fairgames.ui.kit.layout import STRETCH, button, column, row
from fairgames.ui.kit.notice import Notice
from fairgames.ui.kit.table_view import TableView
from fairgames.ui.kit.text import label
from fairgames.ui.kit.theme import theme
from fairgames.ui.pages.names import PageName
from fairgames.ui.window.panel import Panels
from fairgames.ui.window.tabs import MARKS, MY_GAMES, SCHOOL_FAIR

TITLE = "Recently removed"
_KINDS = {
    "game": "Game, with its plays and tallies",
    "tally": "Tally, with its reports",
    "report": "Project report",
    "fair": "Fair",
    "list": "List of test results",
}
_COLUMNS = (
    Column("Name", lambda removal: isolated(removal.name)),
    Column("What it is", lambda removal: _KINDS[removal.kind]),
    count_column("Days left", days_left),
)


class Removals(QObject):
    """The actions on removed things. `notice` offers them for the latest, until the page is left."""

    def __init__(self, tabs: Panels, fairground: Fairground) -> None:
        super().__init__(tabs)
        self.removed = fairground.removed
        self._tabs, self._fairground = tabs, fairground
        self._latest: list[Removal] = []
        back = button("Bring back", lambda: self.bring_back(self._latest), "small")
        erase = button("Erase now", lambda: self.ask_to_erase(self._latest, tabs), "small")
        self.notice = Notice("Removed", back, erase)
        self.removed.changed.connect(self._follow_removed)
        tabs.page_changed.connect(self.notice.dismiss)

    def announce(self, removal: Removal) -> None:
        self._latest = [removal]
        self.notice.tell(f"“{isolated(removal.name)}” was removed. File ▸ {TITLE} keeps it for {DAYS_KEPT} days.")

    def show_dialog(self) -> None:
        self.notice.dismiss()
        RemovedDialog(self._tabs.window(), self).open()

    def bring_back(self, removals: Sequence[Removal]) -> None:
        """Each is shown on its own page, where Undo will find the step."""
        for removal in removals:
            if removal.kind in ("fair", "list"):
                self._tabs.show_tab(MARKS if removal.kind == "list" else SCHOOL_FAIR).setCurrentIndex(0)
            try:
                self._fairground.bring_back(removal)
            except InputError as error:
                tell(self._tabs, f"“{isolated(removal.name)}” was not brought back. {error}")
                continue
            if removal.kind == "game":
                self._tabs.show_tab(MY_GAMES).show_page(PageName.LIBRARY)
            elif removal.game:
                self._tabs.show_game(self._fairground.model_of(removal.game_kind), PageName.TALLY)
            mention(self._tabs, f"Brought back “{isolated(removal.name)}”")

    def ask_to_erase(self, removals: Sequence[Removal], parent: QWidget) -> None:
        what = f"“{isolated(removals[0].name)}”" if len(removals) == 1 else counted(len(removals), "thing")
        detail = "This cannot be undone. Open recent is emptied too. Files that you saved yourself are not touched."
        if self.removed.has_copies:
            detail += " The app's older copies of your data, kept after an update or damage, are deleted."
        confirm(parent.window(), f"Erase {what} for good?", detail, "Erase", partial(self._erase, removals, what))

    def _erase(self, removals: Sequence[Removal], what: str) -> None:
        try:
            wiping = self._fairground.erase(removals)
        except InputError as error:
            tell(self._tabs, str(error))
            return

        def erasing() -> Iterator[str | None]:
            yield from wiping
            yield f"Erased {what}"

        forget_files()
        put_out(self._tabs, erasing())

    @Slot()
    def _follow_removed(self) -> None:
        if not all(map(self.removed.holds, self._latest)):
            self._latest = []
            self.notice.dismiss()


class RemovedDialog(QDialog):
    """The list of what was removed, which opens on the latest."""

    def __init__(self, parent: QWidget, removals: Removals) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._removals = removals
        self._table: Table[Removal] = Table(_COLUMNS, self)
        self._view = TableView(TITLE, self._table, "Nothing has been removed.")
        self._view.roomy = 0
        self._back = button("Bring back", self._bring_back, "primary")
        self._erase = button("Erase now", lambda: removals.ask_to_erase(self._chosen(), self))
        hint = label(f"A game, tally, fair or list waits here for {DAYS_KEPT} days, and is then erased.", wrap=True)
        layout = column(hint, (self._view, 1), row(self._erase, STRETCH, button("Close", self.reject), self._back))
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        self.resize(round(620 * theme().scale), round(340 * theme().scale))
        self._back.setDefault(True)
        self._view.doubleClicked.connect(self._back.click)
        self._view.selectionModel().selectionChanged.connect(self._enable)
        removals.removed.changed.connect(self._list)
        self._list()

    def _chosen(self) -> list[Removal]:
        return list(map(self._table.row_at, self._view.selected_places()))

    @Slot()
    def _list(self) -> None:
        self._table.set_rows(self._removals.removed.removals)
        self._view.selectRow(0)
        self._enable()

    @Slot()
    def _enable(self) -> None:
        for each in (self._back, self._erase):
            each.setEnabled(bool(self._chosen()))

    @Slot()
    def _bring_back(self) -> None:
        chosen = self._chosen()
        self.accept()
        self._removals.bring_back(chosen)
