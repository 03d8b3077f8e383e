"""The pack for a fair: signs, helpers' sheets, tickets and labels, and the shopping list."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from fairgames.common.errors import InputError
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.occasion import occasion
from fairgames.fair.signs.tickets import prize_labels, ticket_numbers
from fairgames.models.fair.model import FairModel
from fairgames.sheets.columns import Column
from fairgames.sheets.sheet import Listing
from fairgames.ui.fair.papers.money import blank_count_up, floats_paper, other_costs
from fairgames.ui.fair.papers.sign import StallSign
from fairgames.ui.fair.papers.tickets import CutOuts, paint_label, paint_raffle_ticket, paint_ticket
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import (
    GAP,
    LEFT,
    Block,
    Figures,
    PageBreak,
    PaperHeading,
    PaperTable,
    Strip,
    Text,
    Title,
    height_of,
    note,
    today,
    type_of,
    write,
)
from fairgames.ui.paper.options import Option, TickOption
from fairgames.ui.paper.paper import AnswersHiddenError, Paper, PaperOffer
from fairgames.ui.paper.preview import preview

if TYPE_CHECKING:
    from fairgames.fair.sheets.fair_sheet import FairSheet
    from fairgames.fair.sheets.report import Report

SHOPPING_PAPER, FLOATS_PAPER, BLANK_COUNT_UP = 4, 6, 7
"""Their places among `fair_papers`."""

TALLY_HEIGHT, LEAST_TALLY = 100, 30
LABEL_ROWS = 10, 11

_Maker = Callable[["FairSheet"], Iterator[Block]]


def fair_papers(model: FairModel) -> list[PaperOffer]:
    """Most fairs buy books of raffle tickets, so the whole pack has them only if asked."""
    wanted = {"raffle": False}

    def whole() -> Paper:
        raffles = any(stall.settings.raffle for stall in model.fair.stalls)
        tick = TickOption("Raffle tickets too", wanted["raffle"], partial(wanted.__setitem__, "raffle"))
        parts = _signs, _helpers, _shopping, partial(_tickets, raffles=wanted["raffle"])
        return _paper(model.fair, "pack", *parts, options=[tick] if raffles else [])

    return [
        PaperOffer("Whole pack", whole),
        PaperOffer("Signs", lambda: _paper(model.fair, "signs", _signs)),
        PaperOffer("Helpers' sheets", lambda: _paper(model.fair, "helpers' sheets", _helpers)),
        PaperOffer("Tickets and labels", lambda: _paper(model.fair, "tickets", partial(_tickets, raffles=True))),
        PaperOffer("Shopping list", lambda: _paper(model.fair, "shopping list", _shopping)),
        PaperOffer("Count-up", lambda: _paper(model.fair, "count-up", _count_up)),
        PaperOffer("Floats", lambda: _paper(model.fair, "floats", floats_paper)),
        PaperOffer("Blank count-up sheet", lambda: _paper(model.fair, "count-up sheet", blank_count_up)),
    ]


def preview_sign(parent: QWidget, model: FairModel) -> None:
    if stall := model.stall:
        alone = replace(model.fair, title=stall.title, stalls=(stall,))
        preview(parent, [PaperOffer("Sign", partial(_paper, alone, "sign", _signs))])


def _paper(fair: Fair, name: str, *parts: _Maker, options: Sequence[Option] = ()) -> Paper:
    if not fair.stalls:
        raise InputError("There is nothing to print yet. Add a stall first.")
    if answers().hidden:
        raise AnswersHiddenError("A fair's papers come from its plan, and answers are hidden.")
    return Paper(f"{fair.title} {name}", _blocks(fair, parts), footed=False, options=options)


def _blocks(fair: Fair, parts: Sequence[_Maker]) -> Iterator[Block | None]:
    from fairgames.fair.sheets.fair_sheet import FairPlanner

    sheet = yield from FairPlanner().sheet(fair)
    for stall, report in zip(fair.stalls, sheet.reports, strict=True):
        if isinstance(report, str):
            raise InputError(f"{isolated(stall.title)}: {report} Remove it to print the rest.")
    blocks = (block for part in parts for block in part(sheet))
    if not (first := next(blocks, None)):
        raise InputError("No stall here has numbered tickets. A tombola or a raffle does.")
    yield first
    yield from blocks


def _reports(sheet: "FairSheet") -> "list[Report]":
    return [report for report in sheet.reports if not isinstance(report, str)]


def _signs(sheet: "FairSheet") -> Iterator[Block]:
    for report in _reports(sheet):
        yield from (PageBreak(), StallSign(report.plan.stall, report.chances))


def _helpers(sheet: "FairSheet") -> Iterator[Block]:
    from fairgames.fair.sheets.helper_sheet import helper_sheets

    for told in helper_sheets(_reports(sheet)):
        yield PageBreak()
        beneath = f"Helper's sheet for {isolated(sheet.fair.title)}", occasion(sheet.fair)
        yield Title(told.title, " · ".join(filter(None, beneath)))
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
        left = [(f"{name} left ({count} at the start)", "") for name, count in told.stock]
        yield _Blanks([*money, *left, ("Counted by (two names)", "")], 21, 0.5)


def _tickets(sheet: "FairSheet", *, raffles: bool) -> Iterator[Block]:
    for stall in sheet.fair.stalls:
        title, numbers = isolated(stall.title), ticket_numbers(stall)
        if numbers and not stall.settings.raffle:
            caption = f"{title}: tickets 1 to {write_number(len(numbers))}. Cut along the lines."
            yield from (PageBreak(), CutOuts(caption, numbers, partial(paint_ticket, stall.title), 5, 12))
        elif numbers and raffles:
            last = write_number(len(numbers))
            caption = f"{title}: tickets 1 to {last}. Cut along the solid lines, and tear along the dashes."
            yield from (PageBreak(), CutOuts(caption, numbers, partial(paint_raffle_ticket, stall.title), 3, 14))
        if labels := prize_labels(stall):
            # A row more on each page can save a page that would be nearly empty.
            down = min(LABEL_ROWS, key=lambda rows: ceil(len(labels) / (4 * rows)))
            yield from (PageBreak(), CutOuts(f"{title}: labels. Put each on its prize.", labels, paint_label, 4, down))


def _shopping(sheet: "FairSheet") -> Iterator[Block]:
    yield from (
        PageBreak(),
        Title(sheet.fair.title, f"Shopping list and budget, {today()}"),
        PaperHeading("Shopping list"),
    )
    yield Text(sheet.shopping_answer, 11, bold=True)
    if sheet.shopping.rows:
        yield from _table(sheet.shopping, ticked=True)
    yield from other_costs(sheet)
    yield from (PaperHeading("Budget"), Text(sheet.answer, 11, bold=True, keep=True))
    yield from _table(sheet.stalls)
    yield Figures([(fact.caption, fact.text) for fact in sheet.outlook], across=3)
    yield note("The wet day and the busy day show the profit with only this shopping bought.")
    for report in _reports(sheet):
        yield from (note(f"{isolated(report.plan.stall.title)}: {warning}") for warning in report.warnings)


def _count_up(sheet: "FairSheet") -> Iterator[Block]:
    if not sheet.count.begun:
        raise InputError("Nothing has been counted yet. After the fair, type the takings on the Count-up page.")
    yield from (Title(sheet.fair.title, f"Count-up, {today()}"), Text(sheet.count.answer, 12, bold=True))
    yield from _table(sheet.count.table)


def _table(listing: Listing, *, ticked: bool = False) -> Iterator[Block]:
    if ticked:
        table, box = PaperTable.of(listing), Column("Got", lambda row: "☐", right=True)
        yield replace(table, columns=[*table.columns, box], total=[*table.total, ""])
    else:
        yield PaperTable.of(listing, size=10, whole=True)
    if listing.note:
        yield note(listing.note)


class _Blanks(Struct, frozen=True):
    """Boxes to write in, each after its caption, which takes a `share` of the width. One may be filled in already."""

    lines: Sequence[tuple[str, str]]
    height: float
    share: float

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        for place, line in enumerate(self.lines):
            tall = max(self.height, height_of(line[0], type_of(11), self.share * page.width() - GAP) + 4)
            yield Strip(tall, partial(self._paint, *line), keep=place < min(2, len(self.lines) - 1))
        yield Strip(GAP)

    def _paint(self, caption: str, given: str, painter: QPainter, box: QRectF) -> None:
        blank, middle = box.adjusted(self.share * box.width(), 0, -1, 0), LEFT | Qt.AlignmentFlag.AlignVCenter
        write(painter, box.adjusted(0, 0, -blank.width() - GAP, 0), caption, type_of(11), align=middle)
        write(painter, blank.adjusted(GAP, 0, 0, 0), given, type_of(11), align=middle)
        painter.setPen(QPen(QColor(LIGHT.edge), 0.6))
        painter.drawRect(blank)
