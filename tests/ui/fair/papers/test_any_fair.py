"""Any fair, however it is counted up, goes on to next year and through all its papers."""

from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair.fair import Fair, Line
from fairgames.fair.files.fair_file import fair_from_table, fair_text
from fairgames.fair.files.ready_stalls import READY_SALES, READY_STALLS, ready_stall
from fairgames.fair.floats import with_card, with_cash, with_takings
from fairgames.fair.next_year import next_fair
from fairgames.fair.settings import LEFTOVERS, MOST_TAKINGS, Offer
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.visitors import with_hours, with_visitors
from fairgames.fair.workbook.book import save_workbook
from fairgames.files.tables import read_table
from fairgames.ui.fair.papers.pack import fair_papers
from fairgames.ui.paper.pages import lay_out, system_layout

AMOUNTS = 0, 1_00, 15_00, 96_00, 150_00, 9_650_00
NAMES = *READY_STALLS, *READY_SALES


def counted(stall, random):
    stall = random.choice(
        [
            with_cash(stall, random.choice(AMOUNTS), 0),
            with_card(with_cash(stall, random.choice(AMOUNTS), 0), random.choice(AMOUNTS)),
            with_takings(stall, random.choice([*AMOUNTS, -5_00, MOST_TAKINGS, None])),
        ]
    )
    left = tuple((it.name, random.choice([0, 0, 7, 5_000])) for it in stall.items if random.random() < 0.7)
    return stall.set(count=replace(stall.settings.count, left=left, spent=random.choice([None, *AMOUNTS])))


def any_fair(seed):
    random = Random(seed)
    money, stalls = Currency(random.choice(["GBP", "GBP", "USD", "JPY"])), []
    for name in (NAMES[seed % len(NAMES)], *random.sample(NAMES, 2)):
        stall = ready_stall(name, money).set(leftovers=random.choice(LEFTOVERS))
        if not stall.sells:
            stall = replace(stall, price=random.choice([0, stall.price, stall.price]))
            stall = stall.set(offer=random.choice([None, None, Offer(3, 1_00)]))
        stalls.append(stall)
    entry = Line("Entry", 1_00, each=True, actual=random.choice([None, -5_00, MOST_TAKINGS, *AMOUNTS]))
    fair = with_visitors(Fair("Fair", money, tuple(stalls), lines=(entry,)), random.choice([0, 1, 37, 300]))
    fair = with_hours(fair, (720, 900))
    return replace(fair, stalls=tuple(counted(stall, random) for stall in fair.stalls))


def next_of(fair):
    return next_fair(fair, [it.outcome for it in finish(FairPlanner().sheet(fair)).count.stalls])


@pytest.mark.parametrize("seed", range(len(NAMES)))
def test_it_goes_on_to_a_next_year_that_can_be_planned_and_saved(seed, tmp_path):
    fair = next_of(any_fair(seed))
    sheet = finish(FairPlanner().sheet(fair))
    assert not [report for report in sheet.reports if isinstance(report, str)]
    assert fair_from_table(read_table(fair_text(fair))) == fair
    save_workbook(sheet, tmp_path / "budget.xlsx")


@pytest.mark.parametrize("seed", range(2))
def test_its_papers_are_laid_out_for_both_years(seed, qapp):
    this = any_fair(seed)
    for fair, names in ((this, ("Whole pack", "Count-up")), (next_of(this), ("Whole pack",))):
        for offer in fair_papers(SimpleNamespace(fair=fair)):
            if offer.name in names:
                assert all(finish(lay_out(offer.make(), system_layout())).strips)
