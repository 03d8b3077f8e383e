"""The Test results tab."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit

from fairgames.marks.lists import SAMPLES_NAME, unused_list_name
from fairgames.models.marks.model import NEW_LIST, MarksModel
from fairgames.models.marks.opening import ScoreOpener
from fairgames.ui.kit.dialogs import choose_to_open
from fairgames.ui.kit.layout import STRETCH, button, column, fill_page, row
from fairgames.ui.kit.name_dialog import ask_name
from fairgames.ui.kit.text import announce, label, named
from fairgames.ui.marks.figures import MarksFigures
from fairgames.ui.marks.grid import MarksGrid
from fairgames.ui.marks.list_box import ListBox
from fairgames.ui.marks.opening import OpeningStrip
from fairgames.ui.marks.pass_mark import PassMarkFields
from fairgames.ui.marks.saving import save_list
from fairgames.ui.pages.page import Page, SaveOffer
from fairgames.ui.paper.paper import PaperOffer

if TYPE_CHECKING:
    from fairgames.ui.marks.listings import MarksPaper

FILE_FILTERS = ["Score files (*.csv *.tsv *.txt *.xlsx *.xls *.ods)", "All files (*)"]
HOW_TO = "Double-click a cell to edit it. Open, drop or paste a file of your own scores to make a new list."


class MarksPage(Page):
    """The page that shows one list at a time, with its figures."""

    def __init__(self, model: MarksModel) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._model = model
        self.opener = ScoreOpener(model, self)
        self.grid = MarksGrid(model)
        self._lists = ListBox("List")
        self._search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search")
        self._search.setToolTip("Find a name or an ID")
        self._search.setMaxLength(200)
        self._search.setAcceptDrops(False)
        self._fields = PassMarkFields(model, self)
        mark, total = self._fields.mark, self._fields.total
        self._passing = button("Passing only", tip="Show only the scores at or above the pass mark")
        self._passing.setCheckable(True)
        self._fault = label(tone="loss", wrap=True)
        self._hint = label(HOW_TO, "hint", wrap=True)
        self._remove = button("Remove", self.grid.remove, tip="Remove the selected rows")
        self._save = button("Save…", self.save, tip="Save this list as xlsx or CSV")
        self._percent = button(
            "Turn into percentages", self.opener.to_percentages, "link", tip="Make the scores out of 100"
        )
        self._rearrange = button("Sort again", model.rearrange, "link", tip="Rows stay in place while you edit them")
        self._samples = button("Restore sample rows", model.restore_samples, "link", tip="Show them as a list")

        lists = row(
            self._lists.caption,
            (self._lists, 3),
            button("New list…", self._ask_for_list),
            button("Rename…", self._ask_to_rename),
            button("Remove list", model.remove_list),
            STRETCH,
            button(
                "Open…", self._choose_to_open, "primary", tip="Open a CSV, TSV, xlsx, xls or ods file as a new list"
            ),
            button("Append…", self._choose_to_append, tip="Add a file's rows to this list"),
            self._save,
            gap=8,
        )
        fields = mark.caption, mark, mark.reading, total.caption, total
        filters = row((self._search, 1), *fields, self._passing, gap=8)
        add = button("Add", self.grid.add, tip="Add a row (Insert)")
        edits = row(add, self._remove, self._rearrange, STRETCH, self._percent, self._samples)
        left = column(filters, mark.message, total.message, (self.grid, 1), self._fault, self._hint, edits, gap=8)
        fill_page(self, lists, OpeningStrip(self.opener), (row((left, 5), (MarksFigures(model), 4), gap=14), 1))

        self._lists.chosen.connect(model.choose)
        self._search.textChanged.connect(model.set_search)
        self._passing.toggled.connect(model.set_passing_only)
        self.grid.table_pasted.connect(self.opener.paste)
        self.grid.file_pasted.connect(self.open_file)
        self.grid.selectionModel().selectionChanged.connect(self._enable)
        model.changed.connect(self._redraw)
        model.lists_changed.connect(self._show_lists)
        model.refused.connect(self._explain)
        self.opener.changed.connect(self._enable)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._find)
        for key, deed in ((Qt.Key.Key_Escape, self._search.clear), (Qt.Key.Key_Down, self.grid.enter)):
            shortcut = QShortcut(QKeySequence(key), self._search)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(deed)
        self._show_lists()
        self._redraw()

    def showEvent(self, event: QShowEvent) -> None:
        self._model.load()

    def finish_editing(self) -> None:
        self.grid.finish_editing()

    def own_save(self) -> SaveOffer:
        return SaveOffer("Save results…", self.save)

    def own_papers(self) -> Sequence[PaperOffer]:
        return [PaperOffer("Test results", lambda: self._paper.make())]

    def open_file(self, path: Path) -> None:
        self.opener.open(path)

    @Slot()
    def copy(self) -> None:
        self.grid.copy()

    @Slot()
    def paste(self) -> None:
        self.grid.paste()

    @Slot()
    def save(self) -> None:
        self.finish_editing()
        save_list(self, self._model)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.finish_editing()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Cells dragged from a spreadsheet. Files are left to the window."""
        if "\t" in event.mimeData().text() and not event.mimeData().hasUrls():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.opener.paste(event.mimeData().text())

    @cached_property
    def _paper(self) -> "MarksPaper":
        from fairgames.ui.marks.listings import MarksPaper

        return MarksPaper(self._model)

    @Slot()
    def _ask_for_list(self) -> None:
        model = self._model
        name = unused_list_name(NEW_LIST, model.shelf.names())
        ask_name(self, "New list", name, model.new_list, partial(model.read_name, new=True))

    @Slot()
    def _ask_to_rename(self) -> None:
        ask_name(self, "Rename list", self._model.list.name, self._model.rename_list, self._model.read_name)

    @Slot()
    def _choose_to_open(self) -> None:
        choose_to_open(self, "Open scores", FILE_FILTERS, self.open_file)

    @Slot()
    def _choose_to_append(self) -> None:
        choose_to_open(self, "Append scores", FILE_FILTERS, lambda path: self.opener.open(path, append=True))

    @Slot()
    def _find(self) -> None:
        self._search.setFocus()
        self._search.selectAll()

    @Slot()
    def _show_lists(self) -> None:
        details = self._model.list.details
        self._lists.show_lists(self._model.shelf.lists, self._model.list)
        self._hint.setVisible(details.name == SAMPLES_NAME)
        self._fields.redraw()

    @Slot()
    def _redraw(self) -> None:
        model = self._model
        if self._search.text() != model.search:
            self._search.setText(model.search)
        self._passing.setChecked(model.passing_only)
        if model.loading:
            self.grid.empty = "Reading this list…"
        elif model.whole.count:
            self.grid.empty = "No row matches. Clear the search, or turn off Passing only."
        else:
            self.grid.empty = "No results yet. Click Add, open a file, or paste cells from a spreadsheet."
        self._explain("")
        self._enable()

    @Slot()
    def _enable(self) -> None:
        model = self._model
        self._remove.setEnabled(self.grid.selectionModel().hasSelection())
        self._save.setEnabled(bool(model.whole.count))
        self._rearrange.setText("Sort again" if model.table.sort_column >= 0 else "Filter again")
        self._rearrange.setVisible(bool(model.table.astray))
        offered = bool(self.opener.totals)  # by the notice
        self._percent.setVisible(
            model.list.details.total not in (None, 100) and bool(model.whole.scores) and not offered
        )

    @Slot(str)
    def _explain(self, fault: str) -> None:
        self._fault.setText(fault)
        self._fault.setVisible(bool(fault))
        announce(self.grid, fault)
