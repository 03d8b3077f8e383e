"""The Stalls page: the fair's budget on the left, and the chosen stall on the right."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QSignalBlocker, Slot
from PySide6.QtWidgets import QMenu, QTableView

from fairgames.common.words import isolated
from fairgames.fair.files.fair_file import stall_text
from fairgames.fair.kinds import game_of
from fairgames.fair.next_year import copy_of
from fairgames.fair.sheets.words import money_cell, name_cell
from fairgames.models.kit.table import Table
from fairgames.models.window.fairground import Fairground
from fairgames.sheets.columns import tone_of
from fairgames.sheets.sheet import Listing
from fairgames.ui.fair.adding import AddMenu, StallTiles
from fairgames.ui.fair.editor import StallEditor
from fairgames.ui.fair.fields import FairField, amount_text, captioned, read_amount
from fairgames.ui.fair.frame import FairPage
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.dialogs import mention
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import bare, button, column, row
from fairgames.ui.kit.table_view import WideTable
from fairgames.ui.kit.text import Figure, label, named, show_if_any
from fairgames.ui.kit.text_files import save_own
from fairgames.ui.pages.names import PageName
from fairgames.ui.rules.place import focus_on

TITLES = "Stall", "Outlay", "Takings", "Profit"


class StallsPage(FairPage):
    """The Stalls page: the fair's budget, beside the editor of the chosen stall."""

    name = PageName.STALLS

    def __init__(self, fairground: Fairground) -> None:
        super().__init__(fairground.fairs)
        self._fairground, model = fairground, self.model
        self.adding = AddMenu(self, fairground)
        self._welcome: StallTiles | None = None
        self._editor = StallEditor(model)
        self._answer = named(label(role="strong", wrap=True), "Fair answer")
        self._note = named(label(role="hint", wrap=True), "Budget note")
        self._totals = [Figure(f"Total {title.lower()}", "answer") for title in TITLES[1:]]
        *columns, profit = Listing("Stalls", TITLES, []).columns
        toned = profit._replace(tone=lambda row: tone_of(round(row[len(columns)].key or 0)))
        self._table: Table[Any] = Table([*columns, toned], self)
        self._view = WideTable("Stalls", self._table)
        self._view.roomy = 0
        self._view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self._view.selectionModel().currentRowChanged.connect(self._select)
        self._target = FairField(
            model,
            "Fair target",
            lambda fair: amount_text(fair.target or None, fair),
            lambda fair, text: replace(fair, target=read_amount(text, fair) or 0),
            digits=9,
            hint="none",
        )
        add, options, menu = button("Add a stall"), button("This stall"), QMenu(self)
        add.setMenu(self.adding)
        options.setMenu(menu)
        menu.addAction("&Copy", self._copy_stall)
        menu.addAction("Re&move", self._remove_stall)
        menu.addAction("&Save to a file…", self._save_stall)
        menu.addAction("&Play it, or change its rules", self._play)
        left = column(
            flow(add, options),
            (self._view, 1),
            self._note,
            flow(*self._totals, gap=16),
            flow(captioned(self._target)),
            self._target.message,
            self._answer,
            gap=4,
        )
        self._planning = bare(row((left, 2), (self._editor, 3), gap=14))
        self._planning.hide()
        self._holder = column((self._planning, 1))
        self.fill((self._holder, 1))

    def follow(self) -> None:
        stall = self.model.stall
        if not stall and not self._welcome:
            self._welcome = StallTiles(self.adding)
            self._holder.addWidget(self._welcome, 1)
        chosen = self._welcome and self._welcome.isAncestorOf(self.focusWidget())
        if self._welcome:
            self._welcome.setVisible(not stall)
        self._planning.setVisible(bool(stall))
        if stall:
            self._target.follow()
            self._show_budget()
            self._editor.follow()
            if chosen:
                focus_on(self._editor, "Stall name")

    def _show_budget(self) -> None:
        model, fair = self.model, self.model.fair
        # While a change is worked out, the figures from before it stay.
        sheet = model.sheet if model.sheet and len(model.sheet.fair.stalls) == len(fair.stalls) else None
        if answers().hidden or not sheet:
            blank = [money_cell(None, fair.currency)] * 3
            rows, total, answer, note = [[name_cell(it.title), *blank] for it in fair.stalls], blank, "", ""
        else:
            rows, total = [*map(list, sheet.stalls.rows)], [*sheet.stalls.total[1:]]
            answer, note = sheet.answer, sheet.stalls.note
        show_if_any(self._answer, answer)
        show_if_any(self._note, note)
        for figure, cell in zip(self._totals, total, strict=True):
            figure.show_value(cell.text, tone_of(round(cell.key or 0)) if figure is self._totals[-1] else "")
        with QSignalBlocker(self._view.selectionModel()):
            if (numbered := [(*cells, place) for place, cells in enumerate(rows)]) != self._table.rows:
                scrolled = self._view.verticalScrollBar().value()
                self._table.set_rows(numbered)
                self._view.verticalScrollBar().setValue(scrolled)
            if self._view.selected_places() != [chosen := self._table.place_of(model.place)]:
                self._view.selectRow(chosen)
                self._view.scrollTo(self._view.currentIndex())
                self._view.viewport().update()

    @Slot(QModelIndex)
    def _select(self, index: QModelIndex) -> None:
        if index.isValid():
            self.model.select(self._table.row_at(index.row())[-1])

    def _copy_stall(self) -> None:
        if self.model.stall:
            self.adding.add(copy_of(self.model.stall))

    def _remove_stall(self) -> None:
        if stall := self.model.stall:
            self.model.remove_stall()
            mention(self, f"Removed {isolated(stall.title)}. Edit ▸ Undo brings it back.")

    def _save_stall(self) -> None:
        if stall := self.model.stall:
            save_own(self, self.model.store, self.model.address, stall.title, "Stall", partial(stall_text, stall))

    def _play(self) -> None:
        if stall := self.model.stall:
            self._fairground.open_rules(game_of(stall))
            mention(self, "This is a copy. If you change its rules, add it to the fair from the Library.")
