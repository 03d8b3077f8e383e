"""The pack for a fair: which papers it offers, and its signs, tickets and shopping list."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fairgames.common.errors import InputError
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.signs.tickets import prize_labels, ticket_numbers
from fairgames.fair.stall import Stall
from fairgames.models.fair.model import FairModel
from fairgames.sheets.columns import Column
from fairgames.sheets.sheet import Listing
from fairgames.ui.fair.papers.helpers import helpers_papers, winners_papers
from fairgames.ui.fair.papers.money import banking, blank_count_up, fair_title, floats_paper, other_costs
from fairgames.ui.fair.papers.rota import has_rota, rota_paper
from fairgames.ui.fair.papers.sign import StallSign
from fairgames.ui.fair.papers.tickets import CutOuts, paint_label, paint_raffle_ticket, paint_ticket
from fairgames.ui.kit.answers import answers
from fairgames.ui.paper.blocks import (
    Block,
    Figures,
    PageBreak,
    PaperHeading,
    PaperTable,
    Text,
    note,
    today,
)
from fairgames.ui.paper.options import TickList, TickOption
from fairgames.ui.paper.pages import paper_size
from fairgames.ui.paper.paper import AnswersHiddenError, Paper, PaperOffer
from fairgames.ui.paper.preview import preview

if TYPE_CHECKING:
    from fairgames.fair.sheets.fair_sheet import FairSheet
    from fairgames.fair.sheets.report import Report

SHOPPING_PAPER, FLOATS_PAPER, BLANK_COUNT_UP, ROTA_PAPER = 4, 6, 7, 8
"""Their places among `fair_papers`."""

LABEL_ROWS = 10, 11

_Maker = Callable[["FairSheet"], Iterator[Block]]


class _Part(NamedTuple):
    """A paper that may go in the pack: whether a fair `has` any use for it, and whether it is `usual` to want it."""

    name: str
    make: _Maker
    has: Callable[[Fair], object] = lambda fair: True
    usual: Callable[[Fair], object] = lambda fair: True


def _parts() -> list[_Part]:
    """A lone stall's float and count-up are on its helpers' sheet. Most fairs buy books of raffle tickets."""

    def anywhere(test: Callable[[Stall], object]) -> Callable[[Fair], bool]:
        return lambda fair: any(map(test, fair.stalls))

    def several(fair: Fair) -> bool:
        return len(fair.stalls) > 1

    raffles = anywhere(lambda it: it.settings.raffle)
    tombolas = anywhere(lambda it: ticket_numbers(it) and not it.settings.raffle)
    return [
        _Part("Signs for games", partial(_signs, sales=False), anywhere(lambda it: not it.sells)),
        _Part("Price lists", partial(_signs, games=False), anywhere(lambda it: it.sells)),
        _Part("Sheets for helpers", _helpers),
        _Part("Rota of helpers", rota_paper, has_rota),
        _Part("Shopping and budget", _shopping),
        _Part("Floats to order", floats_paper, several),
        _Part("Count-up to fill in", blank_count_up, several),
        _Part("Raffle winners", lambda sheet: winners_papers(sheet, _reports(sheet)), raffles),
        _Part("Tombola tickets", partial(_tickets, raffles=False), tombolas),
        _Part("Raffle tickets", partial(_tickets, tombolas=False), raffles, lambda fair: False),
    ]


def fair_papers(model: FairModel) -> list[PaperOffer]:
    ticked: dict[str, bool] = {}

    def tick(name: str, usual: object) -> TickOption:
        return TickOption(name, ticked.get(name, bool(usual)), partial(ticked.__setitem__, name))

    def whole() -> Paper:
        parts = [part for part in _parts() if part.has(model.fair)]
        ticks = [tick(part.name, part.usual(model.fair)) for part in parts]
        wanted = (part.make for part, box in zip(parts, ticks, strict=True) if box.on)
        paper = _paper(model.fair, "pack", *wanted, nothing="Tick the papers that you want in the pack.")
        return paper._replace(options=[TickList("In the pack", ticks)])

    def signs() -> Paper:
        return _sign_paper(model.fair, "signs", ticked)

    def offer(name: str, title: str, part: _Maker, nothing: str = "") -> PaperOffer:
        return PaperOffer(name, lambda: _paper(model.fair, title, part, nothing=nothing))

    no_tickets = "No stall here has numbered tickets. A tombola or a raffle does."
    return [
        PaperOffer("Whole pack", whole),
        PaperOffer("Signs", signs),
        offer("Helpers' sheets", "helpers' sheets", _helpers),
        offer("Tickets and labels", "tickets", _tickets, no_tickets),
        offer("Shopping list", "shopping list", _shopping),
        offer("Count-up", "count-up", _count_up),
        offer("Floats", "floats", floats_paper),
        offer("Blank count-up sheet", "count-up sheet", blank_count_up),
        offer("Rota", "rota", rota_paper, "A rota needs the fair's hours. Give them under Fair options ▸ Rota."),
    ]


def preview_sign(parent: QWidget, model: FairModel) -> None:
    if stall := model.stall:
        alone = replace(model.fair, title=stall.title, stalls=(stall,))
        preview(parent, [PaperOffer("Sign", partial(_sign_paper, alone, "sign", {}))])


def _sign_paper(fair: Fair, name: str, ticked: dict[str, bool]) -> Paper:
    caption = f"Large, on {paper_size(large=True).name().split(' /')[0]} paper"
    large = TickOption(caption, ticked.get("large", False), partial(ticked.__setitem__, "large"))
    return _paper(fair, name, _signs)._replace(footed=False, options=[large], large=large.on)


def _paper(fair: Fair, name: str, *parts: _Maker, nothing: str = "") -> Paper:
    """`nothing` is said if the parts come to no pages."""
    if not fair.stalls:
        raise InputError("There is nothing to print yet. Add a stall first.")
    if answers().hidden:
        raise AnswersHiddenError("A fair's papers come from its plan, and answers are hidden.")
    return Paper(f"{fair.title} {name}", _blocks(fair, parts, nothing))


def _blocks(fair: Fair, parts: Sequence[_Maker], nothing: str) -> Iterator[Block | None]:
    from fairgames.fair.sheets.fair_sheet import FairPlanner

    sheet = yield from FairPlanner().sheet(fair)
    for stall, report in zip(fair.stalls, sheet.reports, strict=True):
        if isinstance(report, str):
            raise InputError(f"{isolated(stall.title)}: {report} Remove it to print the rest.")
    blocks = (block for part in parts for block in part(sheet))
    if not (first := next(blocks, None)):
        raise InputError(nothing)
    yield first
    yield from blocks


def _reports(sheet: "FairSheet") -> "list[Report]":
    return [report for report in sheet.reports if not isinstance(report, str)]


def _signs(sheet: "FairSheet", *, games: bool = True, sales: bool = True) -> Iterator[Block]:
    for report in _reports(sheet):
        if sales if report.plan.stall.sells else games:
            yield from (PageBreak(), StallSign(report.plan.stall, report.chances, school=sheet.fair.school))


def _helpers(sheet: "FairSheet") -> Iterator[Block]:
    return helpers_papers(sheet, _reports(sheet))


def _tickets(sheet: "FairSheet", *, tombolas: bool = True, raffles: bool = True) -> Iterator[Block]:
    for stall in (it for it in sheet.fair.stalls if (raffles if it.settings.raffle else tombolas)):
        title, numbers = isolated(stall.title), ticket_numbers(stall)
        if numbers and not stall.settings.raffle:
            caption = f"{title}: tickets 1 to {write_number(len(numbers))}. Cut along the lines."
            yield from (PageBreak(), CutOuts(caption, numbers, partial(paint_ticket, stall.title), 5, 12))
        elif numbers:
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
        fair_title(sheet.fair, "Shopping list and budget"),
        PaperHeading("Shopping list"),
    )
    yield Text(sheet.shopping_answer, 11, bold=True)
    if sheet.shopping.rows:
        yield from _table(sheet.shopping, ticked=True)
    yield from other_costs(sheet)
    yield from (PaperHeading("Budget"), Text(sheet.answer, 11, bold=True, keep=True))
    yield from _table(sheet.stalls)
    yield Figures([(fact.caption, fact.text) for fact in sheet.outlook], across=3)
    weather = "A wet day has half the visitors, and a busy one half as many again, with only this shopping bought."
    yield note(f"As planned on {today()}. {weather}")
    for report in _reports(sheet):
        yield from (note(f"{isolated(report.plan.stall.title)}: {warning}") for warning in report.risks)


def _count_up(sheet: "FairSheet") -> Iterator[Block]:
    if not sheet.count.begun:
        raise InputError("Nothing has been counted yet. After the fair, type the takings on the Count-up page.")
    yield from (fair_title(sheet.fair, "Count-up"), Text(sheet.count.answer, 12, bold=True))
    yield from _table(sheet.count.table)
    for stall, doubts in zip(sheet.fair.stalls, sheet.count.doubts, strict=True):
        yield from (Text(f"To check at {isolated(stall.title)}. {doubt}", 10, bold=True) for doubt in doubts)
    yield from banking(sheet)


def _table(listing: Listing, *, ticked: bool = False) -> Iterator[Block]:
    if ticked:
        table, box = PaperTable.of(listing), Column("Got", lambda row: "☐", right=True)
        yield replace(table, columns=[*table.columns, box], total=[*table.total, ""])
    else:
        yield PaperTable.of(listing, size=10, whole=True)
    if listing.note:
        yield note(listing.note)
