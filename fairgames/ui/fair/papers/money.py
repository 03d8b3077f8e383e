"""The papers for whoever looks after the money: the order for the floats, and a count-up sheet to fill in."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.occasion import occasion
from fairgames.sheets.sheet import Listing, text_row
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import (
    GAP,
    LEFT,
    RIGHT,
    Block,
    PageBreak,
    PaperHeading,
    PaperTable,
    Strip,
    Text,
    Title,
    height_of,
    type_of,
    write,
)

if TYPE_CHECKING:
    from fairgames.fair.sheets.fair_sheet import FairSheet

ROW, INSET = 28, 4


def fair_title(fair: Fair, name: str) -> Title:
    return Title(fair.title, " · ".join(filter(None, (name, occasion(fair)))))


def other_costs(sheet: "FairSheet") -> Iterator[Block]:
    """If any has a name, they are all listed, so that they add up. They too must be bought or booked."""
    fair = sheet.fair
    costs = [
        (name, stall.title, cost)
        for stall in fair.stalls
        for name, cost in stall.settings.itemised or [("", stall.settings.fixed_costs)]
    ]
    costs += [(line.name, "The whole fair", -line.planned(fair.crowd)) for line in fair.lines]
    costs = [each for each in costs if each[2] > 0]
    if any(name for name, _, _ in costs):
        rows = [
            text_row((isolated(name) or "Setting up and running it", isolated(owner), fair.currency.write(cost), "☐"))
            for name, owner, cost in costs
        ]
        yield PaperTable.of(Listing("Other costs", ("Other costs", "For", "Cost", "Got"), rows, worded=2))


def floats_paper(sheet: "FairSheet") -> Iterator[Block]:
    yield from (PageBreak(), fair_title(sheet.fair, "Floats"), Text(sheet.floats.answer, 12, bold=True))
    if sheet.floats.total:
        yield PaperTable.of(sheet.floats.order, size=11, whole=True)
        if sheet.floats.order.note:
            yield Text(sheet.floats.order.note, 10)
        yield from (PaperHeading("For each stall"), PaperTable.of(sheet.floats.stalls, size=10))


def banking(sheet: "FairSheet") -> Iterator[Block]:
    from fairgames.fair.sheets.floats import paying_in

    if listing := paying_in(sheet.fair, sheet.floats.prize_cash):
        yield from (PaperHeading(listing.name), Text(listing.note, 11, keep=True), PaperTable.of(listing, size=10))


def blank_count_up(sheet: "FairSheet") -> Iterator[Block]:
    fair, floats = sheet.fair, sheet.floats.stalls
    yield from (PageBreak(), fair_title(sheet.fair, "Count-up sheet"))
    yield Text("Count each tin with its float still in it. Takings are the cash, less the float, plus card.", 11)
    rows = [(cells[0].text, "", cells[-1].text, "", "", "") for cells in (*floats.rows, floats.total)]
    yield _Grid(("Stall", "Cash in the tin", "Less the float", "Plus card", "Takings", "Counted by"), rows)
    if fair.lines:
        lines = [(isolated(line.name), fair.currency.write(line.planned(fair.crowd)), "", "") for line in fair.lines]
        yield _Grid(("Other money", "Planned", "Came to", "Counted by"), lines)


class _Grid(Struct, frozen=True):
    """A ruled table with room to write in it. Its first column is names, and twice as wide as the rest."""

    titles: Sequence[str]
    rows: Sequence[Sequence[str]]

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        names = 2 * page.width() / (len(self.titles) + 1) - 2 * INSET
        yield (header := Strip(ROW, partial(self._paint, self.titles, True), keep=True))
        for cells in self.rows:
            tall = max(ROW, height_of(cells[0], type_of(10), names) + INSET)
            yield Strip(tall, partial(self._paint, cells, False), header=header)
        yield Strip(2 * GAP)

    def _paint(self, cells: Sequence[str], bold: bool, painter: QPainter, box: QRectF) -> None:
        left, unit = box.left(), (box.width() - 1) / (len(cells) + 1)
        for place, text in enumerate(cells):
            cell = QRectF(left, box.top(), unit if place else 2 * unit, box.height())
            align = (RIGHT if place else LEFT) | Qt.AlignmentFlag.AlignVCenter
            write(painter, cell.adjusted(INSET, 0, -INSET, 0), text, type_of(9 if bold else 10, bold=bold), align=align)
            painter.setPen(QPen(QColor(LIGHT.edge), 0.6))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(cell)
            left = cell.right()
