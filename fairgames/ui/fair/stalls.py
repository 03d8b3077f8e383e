"""The Stalls page: the fair's budget on the left, and the chosen stall on the right."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QSignalBlocker, Slot
from PySide6.QtWidgets import QMenu, QTableView

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import stall_text
from fairgames.fair.kinds import game_of
from fairgames.fair.next_year import copy_of
from fairgames.fair.settings import MOST_VISITORS, USUAL_VISITORS
from fairgames.fair.sheets.words import money_cell, name_cell
from fairgames.fair.sums import read_guess
from fairgames.fair.visitors import with_visitors
from fairgames.models.kit.table import Table
from fairgames.models.window.fairground import Fairground
from fairgames.sheets.columns import tone_of
from fairgames.sheets.sheet import Listing
from fairgames.ui.fair.adding import COMMONEST, AddMenu, StallTiles
from fairgames.ui.fair.editor import StallEditor
from fairgames.ui.fair.fields import FairField, amount_text, captioned, read_amount
from fairgames.ui.fair.frame import FairPage
from fairgames.ui.fair.lines_form import LinesForm, add_line
from fairgames.ui.fair.rules_dialog import change_rules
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


def _size(fair: Fair) -> tuple[int, int]:
    return len(fair.stalls), len(fair.lines)


class StallsPage(FairPage):
    """The Stalls page: the fair's budget, beside the editor of the chosen stall."""

    name = PageName.STALLS

    def __init__(self, fairground: Fairground) -> None:
        super().__init__(fairground.fairs)
        self._fairground, model = fairground, self.model
        self.adding = AddMenu(self, fairground)
        self._welcome: StallTiles | None = None
        self._editor = StallEditor(model)
        self._lines = LinesForm(model)
        self._lines.hide()
        self._line: tuple[object, int] | None = None
        """The line of money that is chosen in place of a stall, after what the model showed when it was."""
        self.adding.line_wanted.connect(self._add_line)
        self._visitors = FairField(
            model,
            "Visitors",
            lambda fair: write_number(fair.visitors) if fair.visitors else "",
            lambda fair, text: with_visitors(fair, read_guess(text, 1, MOST_VISITORS) if text.strip() else 0),
            digits=8,
            hint=f"say {USUAL_VISITORS}",
        )
        self._visitors.setToolTip("How many people you expect. Stalls size themselves from it")
        names = "Spend for each visitor", "Wet day, whole fair", "Busy day, whole fair"
        self._outlook = [Figure(name, "strong") for name in names]
        self._outlook[1].setToolTip("If half as many come, with the stock already bought")
        self._outlook[2].setToolTip("If half as many again come. A stall stops when its stock runs out")
        self._answer = named(label(role="strong", wrap=True), "Fair answer")
        self._note = named(label(role="hint", wrap=True), "Budget note")
        self._totals = [Figure(f"Total {title.lower()}", "answer") for title in TITLES[1:]]
        self._whole = bare(column(flow(*self._totals, gap=16), flow(*self._outlook, gap=14), gap=4))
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
        self._options = options
        self._for_games = (
            menu.addAction("Change its &rules…", lambda: change_rules(self, model)),
            menu.addAction("&Play a copy", self._play),
        )
        self._aim = flow(captioned(self._target))
        left = column(
            flow(add, options),
            (self._view, 1),
            self._note,
            self._whole,
            self._aim,
            self._target.message,
            self._answer,
            gap=4,
        )
        self._planning = bare(row((left, 2), (self._editor, 3), (self._lines, 3), gap=14))
        self._planning.hide()
        self._holder = column((self._planning, 1))
        self.fill(self._visitors.message, (self._holder, 1), in_bar=[captioned(self._visitors)])

    def get_ready(self) -> Iterator[None]:
        """The pictures of an empty fair's tiles, whose stalls must be read first."""
        for name in COMMONEST:
            self.adding.icon_of(name)
            yield

    def follow(self) -> None:
        stall, fair = self.model.stall, self.model.fair
        self._visitors.follow()
        if not fair.lines or (self._line and self._line[0] != self.model.address):
            self._line = None
        if not stall and not self._welcome:
            self._welcome = StallTiles(self.adding)
            self._holder.addWidget(self._welcome, 1)
        going = self._welcome, None if self._line or self._lines.isHidden() else self._lines
        chosen = any(part.isAncestorOf(self.focusWidget()) for part in going if part)
        if self._welcome:
            self._welcome.setVisible(not stall)
        self._planning.setVisible(bool(stall))
        if stall:
            self._target.follow()
            self._show_budget()
            # For a lone stall, these would only repeat its own aim, its row and its days.
            several = len(fair.stalls) + len(fair.lines) > 1
            self._aim.setVisible(several or bool(fair.target) or self._target.hasFocus())
            self._whole.setVisible(several and not answers().hidden)
            self._options.setEnabled(not self._line)
            for action in self._for_games:
                action.setVisible(not stall.sells)
            self._editor.setVisible(not self._line)
            self._lines.setVisible(bool(self._line))
            (self._lines if self._line else self._editor).follow()
            if chosen:
                focus_on(self._editor, "Stall name")

    def _show_budget(self) -> None:
        model, fair = self.model, self.model.fair
        # While a change is worked out, the figures from before it stay.
        sheet = model.sheet if model.sheet and _size(model.sheet.fair) == _size(fair) else None
        if answers().hidden or not sheet:
            blank = [money_cell(None, fair.currency)] * 3
            names = *(stall.title for stall in fair.stalls), *(line.name for line in fair.lines)
            rows, total, answer, note = [[name_cell(name), *blank] for name in names], blank, "", ""
        else:
            rows, total = [*map(list, sheet.stalls.rows)], [*sheet.stalls.total[1:]]
            answer, note = sheet.remarks, sheet.stalls.note
            for figure, fact in zip(self._outlook, sheet.outlook, strict=True):
                figure.caption.setText(fact.caption)
                figure.show_value(fact.text, fact.tone)
        show_if_any(self._answer, answer)
        show_if_any(self._note, note)
        for figure, cell in zip(self._totals, total, strict=True):
            figure.show_value(cell.text, tone_of(round(cell.key or 0)) if figure is self._totals[-1] else "")
        with QSignalBlocker(self._view.selectionModel()):
            if (numbered := [(*cells, place) for place, cells in enumerate(rows)]) != self._table.rows:
                scrolled = self._view.verticalScrollBar().value()
                self._table.set_rows(numbered)
                self._view.verticalScrollBar().setValue(scrolled)
            place = len(fair.stalls) + min(self._line[1], len(fair.lines) - 1) if self._line else model.place
            if self._view.selected_places() != [chosen := self._table.place_of(place)]:
                self._view.selectRow(chosen)
                self._view.scrollTo(self._view.currentIndex())
                self._view.viewport().update()

    @Slot(QModelIndex)
    def _select(self, index: QModelIndex) -> None:
        if index.isValid():
            place, fair = self._table.row_at(index.row())[-1], self.model.fair
            line = place - len(fair.stalls)
            before, self._line = self._line, (self.model.address, line) if 0 <= line < len(fair.lines) else None
            self.model.select(place)
            if before or self._line:
                self.follow()

    @Slot()
    def _add_line(self) -> None:
        self._line = self.model.address, len(self.model.fair.lines)
        add_line(self.model)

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
            mention(self, "This is a copy. Changing it does not change the stall.")
