"""What the helpers on a stall need: how to run it, its prizes, and its float."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.fair.floats import float_of
from fairgames.fair.kinds import instructions
from fairgames.fair.planning.budget import shared_out
from fairgames.fair.sales import Sales
from fairgames.fair.settings import worth
from fairgames.fair.sheets.floats import coins_in_words
from fairgames.fair.sheets.notes import planned_against
from fairgames.fair.sheets.profit import LEAST_SHOWN
from fairgames.fair.sheets.report import Report, lacking
from fairgames.fair.sheets.words import some_names, to_find
from fairgames.fair.signs.price_list import price_of
from fairgames.fair.signs.sign import prices
from fairgames.sheets.sheet import Listing

_ALCOHOL = re.compile(
    r"\b(?:wine(?! gum| glass)|(?<!ginger )(?<!root )(?:beer|ale)|lager|cider|prosecco|champagne|cava|gin|whiske?y|"
    r"vodka|rum|brandy|sherry|liqueur|alcohol)s?\b",
    re.I,
)


class HelperSheet(Struct, frozen=True):
    """What the sheet for a stall's helpers says.

    `before` is said of the time before the stall opens. `stock` is each prize, with how many to begin with, if known.
    """

    title: str
    before: str
    steps: Sequence[str]
    tables: Sequence[Listing]
    notes: Sequence[str]
    tallied: Sequence[str]
    stock: Sequence[tuple[str, str]]
    float_amount: str
    float_note: str


def helper_sheets(reports: Sequence[Report]) -> list[HelperSheet]:
    """For a whole fair at once, as its stalls share what is bought."""
    return list(map(_helper_sheet, reports, shared_out([report.plan for report in reports])))


def _helper_sheet(report: Report, stock: Mapping[str, int]) -> HelperSheet:
    plan = report.plan
    stall, money, told = plan.stall, plan.stall.currency, instructions(plan.stall, report.chances)
    began = float_of(stall, cash := plan.shopping.cash)
    float_note = [f"Begin with {money.short(worth(began))}: {coins_in_words(began, money)}."] if began else []
    if cash and stall.settings.float_coins is None:
        float_note.append(f"Of that, {money.write(cash)} is for cash prizes.")
    elif cash:
        float_note.append(f"Cash prizes may come to {money.write(cash)}.")
    if isinstance(rules := stall.rules, Sales):
        take = "Take the money, and make a mark in the tally for each one sold."
        tallied = [f"{isolated(sale.name)}, {price_of(sale, rules)}" for sale in rules.sells]
    else:
        tallied, take = prices(stall), "It is free. Make a mark in the tally."
        if stall.a_go:
            take = f"Take the money ({', or '.join(tallied)}), and make a mark in the tally."
    # A raffle gives every prize at once, so none runs out or is left.
    needs = () if stall.settings.raffle else plan.shopping.needs
    scarce = [it.item for it in needs if it.item.cost is None and it.item.have and it.short >= LEAST_SHOWN]
    notes = [f"When the last {isolated(it.name)} is won, cross it off the sign: there are no more." for it in scarce]
    known = [(it.item.name, 0 if it.item.hoped else stock[it.item.key]) for it in needs]
    names = (it.name for it in stall.sells or stall.items)
    if drinks := [name for name in names if _ALCOHOL.search(name)]:
        notes.append(f"Alcohol goes only to adults, never to a child: {some_names(drinks)}.")
    return HelperSheet(
        stall.title,
        " ".join(filter(None, [to_find(lacking(plan)), *told.before, *planned_against(stall)])),
        [take, *told.steps],
        [table for table in told.tables if table.rows],
        notes,
        tallied,
        [(isolated(name), write_number(count) if count else "") for name, count in known],
        money.write(worth(began)),
        " ".join(float_note),
    )
