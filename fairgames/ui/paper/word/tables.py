"""Listings, sample spaces and two-way tables as real Word tables."""

from collections.abc import Sequence
from typing import NamedTuple

from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt, RGBColor
from docx.table import Table, _Cell
from PySide6.QtGui import QColor

from fairgames.sheets.diagrams.diagram import Grid, PicturedResult, Shade, Square, TwoWayTable
from fairgames.sheets.sheet import Cell, Listing
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.word.styles import CELL, NOTE
from fairgames.ui.paper.word.text import element, write

# A row to write a fraction in.
TALL_ROW = 27
# A longer table may run on to the next page.
MOST_ROWS_KEPT = 20
# Any more would be too narrow to type in.
MOST_COLUMNS = 14
WIDEST_SQUARE, WIDEST_NAME = 62, 120
# As on screen, each result has a shape as well as a colour.
_SHAPES = "●▲■★◆▼✦○△□☆◇▽✧"
_HEADING, _GREY = "F2F2F2", "D2D2D2"


class Entry(NamedTuple):
    """What a cell of a Word table holds. `fill` is a colour, such as F2F2F2."""

    text: str
    strong: bool = False
    answer: bool = False
    fill: str = ""


def add_listing(document: Document, listing: Listing, width: float) -> None:
    def entries(cells: Sequence[Cell], *, strong: bool = False) -> list[Entry]:
        return [Entry(cell.text, strong or cell.answer, cell.answer) for cell in cells]

    rows = [list(map(_heading, listing.titles)), *map(entries, listing.rows)]
    if listing.total:
        rows.append(entries(listing.total, strong=True))
    shares = listing.shares or [1] * len(listing.titles)
    blank = any(not cell.text and not cell.answer for row in listing.rows for cell in row[1:])
    widths = [width * share / sum(shares) for share in shares]
    _table(document, listing.name, rows, widths, TALL_ROW if blank else 0, worded=listing.worded)
    _notes(document, [listing.note])


def fits_a_table(grid: Grid) -> bool:
    return max(map(len, grid.squares)) <= MOST_COLUMNS


def add_grid(document: Document, grid: Grid, width: float) -> None:
    across = max(map(len, grid.squares))
    rows = [[_square(grid, square) for square in row] for row in grid.squares]
    if grid.columns:
        rows.insert(0, [_heading(heading.label) for heading in grid.columns])
    if grid.across:
        rows.insert(0, [_heading(grid.across), *[_heading("")] * (across - 1)])
    side = []
    if grid.rows:
        names = [heading.label for heading in grid.rows]
        corner = ["", grid.down][2 - len(rows) + len(names) :]
        rows = [[_heading(name), *row] for name, row in zip([*corner, *names], rows, strict=True)]
        side = [min(WIDEST_NAME, 18 + 6 * max(map(len, [grid.down, *names])))]
    longest = max(
        len(line) for row in rows[bool(grid.across) :] for it in row[len(side) :] for line in it.text.split("\n")
    )
    square = min((width - sum(side)) / across, max(WIDEST_SQUARE, 18 + 6 * longest))
    heads = len(rows) - len(grid.squares)
    table = _table(document, grid.name, rows, [*side, *[square] * across], TALL_ROW, heads=heads)
    if grid.across and across > 1:
        top = table.rows[0].cells
        top[len(side)].merge(top[-1])
    legend = "     ".join(f"{_shape(outcome)}\xa0{outcome.label}\xa0 {share}".strip() for outcome, share in grid.legend)
    _notes(document, [legend, _key_words(grid), grid.note])


def add_two_way_table(document: Document, table: TwoWayTable, width: float) -> None:
    rows = [[Entry(""), *map(_heading, table.columns)]]
    for name, regions in zip(table.rows, table.cells, strict=True):
        rows.append([_heading(name), *(_shaded(region.figure, region.shade) for region in regions)])
    _table(document, table.name, rows, [min(width / len(rows[0]), 100)] * len(rows[0]), TALL_ROW, worded=1)
    _notes(document, [_key_words(table), table.note])


def _heading(text: str) -> Entry:
    return Entry(text, strong=True, fill=_HEADING)


def _shape(outcome: PicturedResult) -> str:
    return _SHAPES[outcome.key % len(_SHAPES)]


def _square(grid: Grid, square: Square) -> Entry:
    if not square.possible:
        return Entry("×", fill=_HEADING)
    shape = _shape(square.outcome) if square.outcome and (grid.legend or not square.text) else ""
    text = "\n".join(filter(None, [f"{shape}\xa0{square.text}".strip(), square.share]))
    if not square.outcome:
        return _shaded(text, square.shade)
    colour = QColor(LIGHT.series[square.outcome.key % len(LIGHT.series)])
    strength = 0.2 if square.outcome.shade is None else 0.08 + 0.3 * square.outcome.shade
    parts = (round(255 - strength * (255 - part)) for part in (colour.red(), colour.green(), colour.blue()))
    return Entry(text, fill=str(RGBColor(*parts)))


def _shaded(text: str, shade: Shade) -> Entry:
    if shade is Shade.LIT:
        return Entry(f"✓\xa0{text}".strip(), strong=True, fill=LIGHT.chosen[1:].upper())
    return Entry(text, fill=_GREY if shade is Shade.GREY else "")


def _key_words(diagram: Grid | TwoWayTable) -> str:
    return " ".join(f"✓ {words}." if shade is Shade.LIT else f"Grey, and {words}." for shade, words in diagram.key)


def _notes(document: Document, notes: Sequence[str]) -> None:
    """With none, a slim paragraph stands in, as Word joins two tables that touch."""
    if not (notes := list(filter(None, notes))):
        document.add_paragraph(style=CELL).paragraph_format.line_spacing = Pt(2)
        return
    for cell in document.tables[-1].rows[-1].cells:
        cell.paragraphs[0].paragraph_format.keep_with_next = True
    write(note := document.add_paragraph(style=NOTE), "\n".join(notes))
    note.alignment = WD_ALIGN_PARAGRAPH.CENTER


def _table(
    document: Document,
    name: str,
    rows: Sequence[Sequence[Entry]],
    widths: Sequence[float],
    height: float,
    *,
    heads: int = 1,
    worded: int = 0,
) -> Table:
    """The first `heads` rows are repeated on each page, and the first `worded` columns are set to the left."""
    table: Table = document.add_table(len(rows), len(widths), "Table Grid")
    table.autofit, table.alignment = False, WD_TABLE_ALIGNMENT.CENTER
    table._tbl.tblPr.append(element("w:tblCaption", val=name))
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
    style = document.styles[CELL].style_id
    for line, (row, entries) in enumerate(zip(table.rows, rows, strict=True)):
        # An empty cell at the end of a short row would look like one more outcome.
        if spare := row._tr.tc_lst[len(entries) :]:
            row._tr.get_or_add_trPr().append(element("w:gridAfter", val=len(spare)))
            for unused in spare:
                row._tr.remove(unused)
        row._tr.get_or_add_trPr().append(element("w:cantSplit"))
        if line < heads:
            row._tr.get_or_add_trPr().append(element("w:tblHeader"))
        elif height:
            row.height = Pt(height)
        kept = line <= heads or len(rows) <= MOST_ROWS_KEPT
        for place, (cell, entry, width) in enumerate(zip(row.cells, entries, widths, strict=False)):
            cell.width, paragraph = Pt(width), cell.paragraphs[0]
            # To look the style up by its name for each cell would take most of the time.
            paragraph._p.style = style
            paragraph.paragraph_format.keep_with_next = kept and line < len(rows) - 1
            paragraph.alignment = None if place < worded else WD_ALIGN_PARAGRAPH.CENTER
            _fill(cell, entry)
    return table


def _fill(cell: _Cell, entry: Entry) -> None:
    if entry.fill:
        cell._tc.get_or_add_tcPr().append(element("w:shd", val="clear", color="auto", fill=entry.fill))
    cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
    write(cell.paragraphs[0], entry.text)
    for run in cell.paragraphs[0].runs:
        run.bold = entry.strong or None
        if entry.answer:
            run.font.color.rgb = RGBColor.from_string(LIGHT.focus[1:].upper())
