"""The rota on paper. A gap is a blank to write a name in, so an empty rota is a sign-up sheet."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import TYPE_CHECKING

from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.occasion import write_opening_hours
from fairgames.sheets.sheet import Listing, text_row
from fairgames.ui.fair.papers.money import fair_title
from fairgames.ui.fair.papers.one_page import OnePage
from fairgames.ui.paper.blocks import Block, PaperHeading, PaperTable, Text
from fairgames.ui.paper.forms import PaperForm

if TYPE_CHECKING:
    from fairgames.fair.sheets.fair_sheet import FairSheet
    from fairgames.fair.sheets.rota import RotaSheet, Turn

MOST_ACROSS, MOST_BLANKS = 5, 6
BLANK = "\N{NO-BREAK SPACE}\n" + "_" * 14


def has_rota(fair: Fair) -> bool:
    return bool(fair.hours) and any(stall.rota.shifts for stall in fair.stalls)


def rota_paper(sheet: "FairSheet") -> Iterator[Block]:
    from fairgames.fair.sheets.rota import rota_sheet

    if (rota := rota_sheet(sheet.fair)).slots:
        yield OnePage([*_whole(rota, sheet.fair)])


def _whole(rota: "RotaSheet", fair: Fair) -> Iterator[Block]:
    yield fair_title(fair, "Rota")
    yield Text(rota.answer if rota.people else "Can you help? Write your name on a line.", 11, bold=True)
    yield from (Text(clash, 10) for clash in rota.clashes)
    for part in _in_parts(range(len(rota.slots))):
        rows = [
            text_row((isolated(stall.title), *(_written(turns[at]) for at in part)))
            for stall, turns in zip(fair.stalls, rota.turns, strict=True)
        ]
        yield PaperForm(Listing("Rota", ("Stall", *_times(rota, part)), rows, shares=[1] * (1 + len(part))))
    if rota.people:
        yield PaperHeading("Who is where")
        yield PaperTable.of(Listing("Helpers", ("Helper", "When and where"), [*map(text_row, rota.people)], worded=2))


def stall_rota(rota: "RotaSheet", place: int) -> Iterator[Block]:
    """For the top of its helpers' sheet."""
    used = [at for at, turn in enumerate(rota.turns[place]) if turn.names or turn.lacking]
    for part in _in_parts(used) if used else ():
        row = text_row(_written(rota.turns[place][at]) for at in part)
        yield PaperTable.of(Listing("Rota", _times(rota, part), [row], worded=len(part), shares=[1] * len(part)))


def _in_parts(slots: Sequence[int]) -> list[Sequence[int]]:
    """The slots, in runs of much the same length that each fit across the page."""
    count = len(slots)
    across = ceil(count / ceil(count / MOST_ACROSS))
    return [slots[first : first + across] for first in range(0, count, across)]


def _times(rota: "RotaSheet", part: Sequence[int]) -> Sequence[str]:
    return [write_opening_hours(rota.slots[at]) for at in part]


def _written(turn: "Turn") -> str:
    twice = [f"({isolated(name)} is in two places)" for name in turn.twice]
    return "\n".join(filter(None, [isolated(turn.names), *twice, *[BLANK] * min(MOST_BLANKS, turn.lacking)]))
