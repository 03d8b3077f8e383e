"""A fair's shopping list and budget as an Excel workbook. Users' words are always written as text."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from fairgames.common.atomic import atomically
from fairgames.common.money import Currency
from fairgames.fair.sheets.words import shopping_order
from fairgames.sheets.sheet import Listing

if TYPE_CHECKING:
    from fairgames.fair.sheets.fair_sheet import FairSheet

_SHOPPING = "Item", "For", "Needed", "Have", "In a pack", "Packs to buy", "Cost of a pack", "Cost"
# The title, the answer, an empty row and the headings.
_ABOVE = 4


def save_workbook(sheet: "FairSheet", path: Path) -> None:
    """Amounts are floats and counts are ints. Costs and totals are formulas, so the budget can be worked on."""
    made = BytesIO()
    with Workbook(made, {"in_memory": True}) as book:
        pages = _Pages(book, sheet.fair.title, sheet.fair.currency)
        rows: list[list[object]] = [
            [
                each.item.name,
                ", ".join(title for title, _ in each.stalls),
                each.needed,
                each.item.have,
                each.item.pack,
                each.packs,
                "" if each.item.cost is None else each.item.cost / 100,
                (f"=F{line}*N(G{line})", each.cost / 100),
            ]
            for line, each in enumerate(sorted(sheet.budget.purchases, key=shopping_order), _ABOVE + 1)
        ]
        total = ["Total", *[""] * 6, _sum(7, len(rows), sheet.budget.shopping / 100)]
        pages.add("Shopping list", sheet.shopping_answer, _SHOPPING, [*rows, total], worded=2)
        pages.add("Budget", sheet.answer, sheet.stalls.titles, _plain(sheet.stalls, summed=True))
        if sheet.count.begun:
            table = sheet.count.table
            pages.add("Count-up", sheet.count.answer, table.titles, _plain(table, summed=False))
    with atomically(path) as draft:
        draft.write_bytes(made.getvalue())


def _sum(place: int, rows: int, value: object) -> object:
    letter = xl_col_to_name(place)
    return (f"=SUM({letter}{_ABOVE + 1}:{letter}{_ABOVE + rows})", value) if rows else value


def _plain(table: Listing, *, summed: bool) -> list[list[object]]:
    rows = [[cell.plain for cell in row] for row in table.rows]
    total = [
        _sum(place, len(rows), cell.plain) if summed and place else cell.plain for place, cell in enumerate(table.total)
    ]
    return [*rows, total]


class _Pages:
    """Writes listings as the sheets of a workbook."""

    def __init__(self, book: Any, title: str, currency: Currency) -> None:
        self._book, self._title = book, title
        amount = f'"{currency.symbol.replace(chr(34), "")} "#,##0{".00" if currency.places else ""}'
        self._looks: dict[tuple[type, bool], Any] = {
            (kind, bold): book.add_format({"num_format": pattern, "bold": bold, "top": int(bold)})
            for kind, pattern in ((str, "@"), (int, "#,##0"), (float, amount))
            for bold in (False, True)
        }

    def add(self, name: str, answer: str, titles: Sequence[str], rows: list[list[object]], worded: int = 1) -> None:
        """The last row is the total. A pair is a formula with its value."""
        page = self._book.add_worksheet(name)
        page.write_string(0, 0, self._title, self._book.add_format({"bold": True, "font_size": 14}))
        page.write_string(1, 0, answer)
        for place, title in enumerate(titles):
            side = "left" if place < worded else "right"
            page.write_string(
                _ABOVE - 1, place, title, self._book.add_format({"bold": True, "bottom": 1, "align": side})
            )
            words = [len(cell) for row in rows if isinstance(cell := row[place], str)]
            page.set_column(place, place, min(60, max(12, len(title), *words)) + 3)
        for line, row in enumerate(rows):
            for place, cell in enumerate(row):
                value = cell[1] if isinstance(cell, tuple) else cell
                look = self._looks[type(value), line == len(rows) - 1]
                if isinstance(cell, tuple):
                    page.write_formula(_ABOVE + line, place, cell[0], look, value)
                elif cell == "":
                    page.write_blank(_ABOVE + line, place, None, self._looks[float, line == len(rows) - 1])
                else:
                    (page.write_string if isinstance(cell, str) else page.write_number)(
                        _ABOVE + line, place, cell, look
                    )
        page.freeze_panes(_ABOVE, 0)
        page.fit_to_pages(1, 0)
