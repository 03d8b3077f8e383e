"""The tables of a workbook, and their cells. Users' words are only ever written as text, never into a formula."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from fairgames.common.money import Currency

# The title, two lines under it, and the headings.
ABOVE = 4
KEY = "Yellow cells are yours to change, and the rest follow. Grey figures in italics are fixed, from the app."
_SHADES: dict[str, dict[str, object]] = {
    "input": {"bg_color": "#FFF6CC", "border": 1, "border_color": "#C9B97A"},
    "fixed": {"italic": True, "font_color": "#595959", "bg_color": "#EDEDED"},
    "total": {"bold": True, "top": 1},
}


class Figure(NamedTuple):
    """A number in a cell: its value as the app has it, in cents if it is `money`, and the formula that gives it."""

    value: float | Fraction | None
    formula: str = ""
    role: str = ""
    """`input`, `fixed`, `total` or nothing."""
    unit: str = "count"
    """`count`, `money`, `rate` or `percent`."""


def count(value: float | Fraction | None, formula: str = "", role: str = "") -> Figure:
    return Figure(value, formula, role)


def money(cents: int | Fraction | None, formula: str = "", role: str = "") -> Figure:
    return Figure(cents, formula, role, "money")


def rate(value: float | Fraction | None, role: str) -> Figure:
    return Figure(value, "", role, "rate")


def added(cells: Iterable[str]) -> str:
    return "+".join(cells) or "0"


class Grid:
    """A worksheet of one table, whose cells are found by their row and the title of their column."""

    def __init__(self, name: str, *titles: str, note: str = KEY) -> None:
        self.name, self.titles, self.note = name, titles, note
        self.rows: dict[int, dict[str, Figure | str]] = {}

    def put(self, row: int, cells: dict[str, Figure | str]) -> None:
        self.rows.setdefault(row, {}).update(cells)

    def own(self, row: int, title: str) -> str:
        """A cell's address, for a formula on this sheet."""
        return str(xl_rowcol_to_cell(ABOVE + row, self.titles.index(title)))

    def at(self, row: int, title: str) -> str:
        """A cell's address, for a formula on another sheet."""
        return f"{quote_sheetname(self.name)}!{self.own(row, title)}"

    def sum(self, rows: Sequence[int], title: str) -> str:
        """Of rows that lie together."""
        return f"SUM({self.at(rows[0], title)}:{self.own(rows[-1], title)})" if rows else "0"


class Writer:
    """Writes grids as the sheets of a workbook."""

    def __init__(self, book: Any, title: str, currency: Currency) -> None:
        self._book, self._title = book, title
        amount = f'"{currency.symbol.replace(chr(34), "")} "#,##0{".00" if currency.places else ""}'
        patterns = {"text": "@", "count": "#,##0", "money": amount, "rate": "0.0###", "percent": "0.0#%"}
        self._look = cache(lambda unit, role: book.add_format({"num_format": patterns[unit]} | _SHADES.get(role, {})))

    def add(self, grid: Grid) -> Any:
        page = self._book.add_worksheet(grid.name)
        page.write_string(0, 0, self._title, self._book.add_format({"bold": True, "font_size": 14}))
        page.write_string(1, 0, grid.note)
        for place, title in enumerate(grid.titles):
            cells = {row: cells[title] for row, cells in grid.rows.items() if title in cells}
            words = [len(cell) for cell in cells.values() if isinstance(cell, str) and cell]
            heading = {"bold": True, "bottom": 1, "text_wrap": True, "align": "left" if words else "right"}
            page.write_string(ABOVE - 1, place, title, self._book.add_format(heading))
            page.set_column(place, place, min(60, max([10, *words])) + 3, None, {"hidden": not cells})
            for row, cell in cells.items():
                self.write(page, ABOVE + row, place, cell)
        page.set_row(ABOVE - 1, 32)
        page.freeze_panes(ABOVE, 1)
        page.set_landscape()
        page.fit_to_pages(1, 0)
        return page

    def write(self, page: Any, row: int, column: int, cell: Figure | str) -> None:
        if isinstance(cell, str):
            page.write_string(row, column, cell, self._look("text", ""))
            return
        look = self._look(cell.unit, cell.role)
        value = float((cell.value or 0) / (100 if cell.unit == "money" else 1))
        if cell.formula:
            page.write_formula(row, column, f"={cell.formula}", look, value)
        elif cell.value is None:
            page.write_blank(row, column, None, look)
        else:
            page.write_number(row, column, value, look)
