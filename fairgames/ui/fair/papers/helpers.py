"""The sheet for each stall's helpers, and the one for a raffle's winners."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.kinds import winnings
from fairgames.fair.occasion import occasion
from fairgames.ui.fair.papers.one_page import OnePage
from fairgames.ui.fair.papers.rota import has_rota, stall_rota
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import (
    GAP,
    LEFT,
    Block,
    PaperHeading,
    PaperTable,
    Strip,
    Text,
    Title,
    height_of,
    type_of,
    write,
)
from fairgames.ui.paper.forms import Blanks

if TYPE_CHECKING:
    from fairgames.fair.sheets.fair_sheet import FairSheet
    from fairgames.fair.sheets.helper_sheet import HelperSheet
    from fairgames.fair.sheets.report import Report

TALLY_HEIGHT, LEAST_TALLY = 100, 30
MOST_WINNERS = 100


def helpers_papers(sheet: "FairSheet", reports: "Sequence[Report]") -> Iterator[Block]:
    from fairgames.fair.sheets.helper_sheet import helper_sheets
    from fairgames.fair.sheets.rota import rota_sheet

    rota = rota_sheet(sheet.fair) if has_rota(sheet.fair) else None
    for place, told in enumerate(helper_sheets(reports)):
        yield OnePage([*_helpers_paper(told, sheet.fair, stall_rota(rota, place) if rota else ())])


def _helpers_paper(told: "HelperSheet", fair: Fair, rota: Iterable[Block]) -> Iterator[Block]:
    beneath = f"Helper's sheet for {isolated(fair.title)}", occasion(fair)
    yield Title(told.title, " · ".join(filter(None, beneath)))
    yield from rota
    if told.before:
        yield from (PaperHeading("Before you open"), Text(told.before, 11))
    yield PaperHeading("How to run it")
    yield from (Text(f"{number}. {step}", 11) for number, step in enumerate(told.steps, 1))
    for table in told.tables:
        yield PaperTable.of(table, size=11)
        if table.note:
            yield Text(table.note, 11)
    yield from (Text(text, 11) for text in told.notes)
    yield PaperHeading(f"Tally of sales: {isolated(told.title)}")
    yield _Blanks([(name, "") for name in told.tallied], max(LEAST_TALLY, TALLY_HEIGHT / len(told.tallied)), 0.22)
    yield PaperHeading(f"Float and count-up: {isolated(told.title)}")
    if told.float_note:
        yield Text(told.float_note, 11, keep=True)
    money = (
        ("Cash in the tin at the end", ""),
        ("Less the float", told.float_amount),
        ("Plus card payments", ""),
        ("Takings", ""),
    )
    left = [(f"{name} left ({count} at the start)" if count else f"{name} left", "") for name, count in told.stock]
    yield _Blanks(money, 21, 0.72 if left else 0.5, left)
    yield Blanks([("Counted by", 1, ""), ("and", 1, "")])


def winners_papers(sheet: "FairSheet", reports: "Sequence[Report]") -> Iterator[Block]:
    """A line for each prize of each raffle, in order."""
    for report in reports:
        if not (stall := report.plan.stall).settings.raffle:
            continue
        beneath = " · ".join(filter(None, (isolated(sheet.fair.title), occasion(sheet.fair))))
        blocks: list[Block] = [Title(f"{isolated(stall.title)}: the winners", beneath)]
        drawn = {isolated(name): round(chance * stall.tickets) for name, chance in report.chances.items()}
        for line in (line for panel in winnings(stall, report.chances).panels for line in panel.lines):
            winner = Blanks([("Ticket", 2, ""), ("Winner", 5, ""), ("Collected", 2, "")])
            blocks += PaperHeading(f"{line.on}: {line.prize}"), *[winner] * min(MOST_WINNERS, drawn.get(line.on, 1))
        yield OnePage([*blocks, PaperHeading("The draw"), Blanks([("Drawn by", 1, ""), ("Watched by", 1, "")])])


class _Blanks(Struct, frozen=True):
    """Boxes to write in, each after its caption, which takes a `share` of the width. One may be filled in already.

    Any that are `beside` them make a second column.
    """

    lines: Sequence[tuple[str, str]]
    height: float
    share: float
    beside: Sequence[tuple[str, str]] = ()

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        width = (page.width() - 2 * GAP) / 2 if self.beside else page.width()
        rows = list(zip_longest(self.lines, self.beside))
        for place, row in enumerate(rows):
            needs = (height_of(line[0], type_of(10), self.share * width - GAP) + 4 for line in row if line)
            yield Strip(max(self.height, *needs), partial(self._paint, row, width), keep=place < min(2, len(rows) - 1))
        yield Strip(GAP)

    def _paint(self, row: Sequence[tuple[str, str] | None], width: float, painter: QPainter, whole: QRectF) -> None:
        for line, left in zip(row, (whole.left(), whole.right() - width), strict=True):
            if not line:
                continue
            box, middle = QRectF(left, whole.top(), width, whole.height()), LEFT | Qt.AlignmentFlag.AlignVCenter
            blank = box.adjusted(self.share * width, 0, -1, 0)
            write(painter, box.adjusted(0, 0, -blank.width() - GAP, 0), line[0], type_of(10), align=middle)
            write(painter, blank.adjusted(GAP, 0, 0, 0), line[1], type_of(10), align=middle)
            painter.setPen(QPen(QColor(LIGHT.edge), 0.6))
            painter.drawRect(blank)
