"""A two-way table of faces that can be typed into, with its totals."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from fairgames.common.errors import Nth, Place
from fairgames.common.words import isolated
from fairgames.models.rules.custom.table import AxisDraft, TableDraft
from fairgames.models.rules.draft import Binding, NamedDraft
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import STRETCH, Item, bare, grid, row
from fairgames.ui.kit.text import label, named, show_text
from fairgames.ui.rules.cell import DraftField
from fairgames.ui.rules.custom.part import BuilderState, Part
from fairgames.ui.rules.form import HIDDEN
from fairgames.ui.rules.rows import PAGE, Pager, enter_moves_on

COLUMNS_SHOWN = 6
_NARROWEST = 48
_CENTRE = Qt.AlignmentFlag.AlignCenter


class TableForm(Part):
    """The form of a piece's table. `name` begins the name of each control, and `place` is that of its faces."""

    def __init__(self, state: BuilderState, table: TableDraft, name: str, place: Place) -> None:
        super().__init__(state, gap=4)
        self._table, self._name, self._place = table, name, place
        self._firsts = [0, 0]
        """The first row and the first column that are shown."""

    def shape(self) -> object:
        return self._table.headings, tuple(self._firsts)

    def set_out(self) -> Sequence[Item]:
        self._fault = self.message(*self._place)
        self.gather(*self._place)
        self._totals: dict[tuple[int, int], QLabel] = {}
        self.keep_up(self._show_totals)
        pagers = self._pagers()
        foot = bare(row(*map(self._adder, self._table.axes[-2:]), STRETCH, *pagers, gap=6))
        return row(self._grid(*pagers), STRETCH), foot, self._fault

    def _grid(self, row_pager: Pager, column_pager: Pager) -> QGridLayout:
        rows, (*down, across) = self._table.rows(), self._table.axes
        shown_rows, shown_columns = row_pager.numbers(len(rows)), column_pager.numbers(len(across.headings))
        cells, fields, seen = grid(4, 3), list[DraftField](), set[NamedDraft]()
        bottom, right = len(shown_rows) + 1, len(down) + len(shown_columns)
        for column, number in enumerate(shown_columns, len(down)):
            cells.addWidget(self._heading(across, across.headings[number - 1]), 0, column)
            cells.addWidget(self._total(f"column {number}", 1, number - 1), bottom, column)
            if len(across.headings) > 2:
                cells.addWidget(self._remover(across, across.headings[number - 1]), bottom + 1, column, _CENTRE)
        for line, number in enumerate(shown_rows, 1):
            parts = rows[number - 1][0].parts
            for column, (axis, heading) in enumerate(zip(down, parts, strict=False)):
                shown = self._repeated(heading) if heading in seen else self._heading(axis, heading)
                cells.addWidget(shown, line, column)
                seen.add(heading)
            for column, place in enumerate(shown_columns, len(down)):
                text = Binding(rows[number - 1][place - 1], lambda cell: cell.text)
                where = Nth("face", (number - 1) * len(across.headings) + place)
                fields.append(self._field(f"row {number}, column {place}", text, where, 6))
                fields[-1].setPlaceholderText("0")
                cells.addWidget(fields[-1], line, column)
            cells.addWidget(self._total(f"row {number}", 0, number - 1), line, right)
            if len(down[-1].headings) > 2:
                cells.addWidget(self._remover(down[-1], parts[-2]), line, right + 1)
        cells.addWidget(label("Total", "hint"), 0, right, _CENTRE)
        cells.addWidget(label("Total", "hint"), bottom, 0, _CENTRE)
        cells.addWidget(self._total("all", 1, len(across.headings)), bottom, right)
        enter_moves_on(fields)
        return cells

    def _field(self, name: str, text: Binding[str], where: Nth, digits: int) -> DraftField:
        made = self.cell(f"{self._name}: {name}", text, (*self._place, where), self._fault, digits)
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        made.setMinimumWidth(_NARROWEST)
        made.setAlignment(_CENTRE)
        return made

    def _pagers(self) -> list[Pager]:
        def turned() -> None:
            self._firsts = [pager.first for pager in pagers]
            self.edited.emit(None)

        pagers = [Pager("rows", turned), Pager("columns", turned, COLUMNS_SHOWN)]
        for pager, first in zip(pagers, self._firsts, strict=True):
            pager.first = first
        return pagers

    def _adder(self, axis: AxisDraft) -> QWidget:
        def add() -> None:
            self._table.add(axis)
            if axis is self._table.axes[-1]:
                self._firsts[1] = (len(axis.headings) - 1) // COLUMNS_SHOWN * COLUMNS_SHOWN
            else:
                self._firsts[0] = (len(self._table.rows()) - 1) // PAGE * PAGE

        new = f"{self._name}: {axis.noun} {len(axis.headings) + 1}"
        return self.action(f"Add {axis.noun}", f"{self._name}: add {axis.noun}", add, focus=new)

    def _heading(self, axis: AxisDraft, heading: NamedDraft) -> QWidget:
        number = axis.headings.index(heading) + 1
        field = self._field(f"{axis.noun} {number}", heading.bindings()[0], Nth(axis.noun, number), 0)
        (font := field.font()).setBold(True)
        field.setFont(font)
        return field

    def _remover(self, axis: AxisDraft, heading: NamedDraft) -> QWidget:
        name = f"{self._name}: remove {axis.noun} {axis.headings.index(heading) + 1}"
        return self.action("×", name, partial(axis.headings.remove, heading), focus=f"{self._name}: add {axis.noun}")

    def _repeated(self, heading: NamedDraft) -> QLabel:
        made = self.live(lambda: isolated(heading.name[:16]), "hint")
        made.setAlignment(_CENTRE)
        return made

    def _total(self, name: str, side: int, place: int) -> QLabel:
        made = self._totals[side, place] = named(label(), f"{self._name}: total of {name}")
        made.setAlignment(_CENTRE)
        return made

    def _show_totals(self) -> None:
        totals = self._table.totals()
        for (side, place), shown in self._totals.items():
            said = totals[side][place] if totals[side] else ""
            show_text(shown, HIDDEN if answers().hidden else said)
