"""The key figures of a stall's report, as the Stall page and its paper set them out."""

from collections import defaultdict
from collections.abc import Callable
from math import ceil
from operator import attrgetter
from typing import TYPE_CHECKING

from fairgames.common.money import Currency
from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.fair.settings import write_confidence
from fairgames.fair.sheets.profit import chance_text, simulated_note
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.sheets.columns import Column, count_column, money_column
from fairgames.sheets.sheet import Fact

if TYPE_CHECKING:
    from fairgames.fair.planning.stock import EnoughStock
    from fairgames.fair.sheets.report import Report

PROFIT = ("Mean profit", "Chance of a loss", "Break-even ticket", "Lowest safe ticket")
OUTLAY = ("Cost of the list", "Cash to bring", "Outlay before the day", "Nothing runs out")
NOTHING_TO_BUY = "There is nothing to buy: no prize is goods."


def shopping_columns(currency: Callable[[], Currency]) -> list[Column]:
    return [
        Column("Item", lambda need: isolated(need.item.name), plain=lambda need: need.item.name),
        Column(
            "Mean won", lambda it: write_number(it.mean, 2), attrgetter("mean"), True, plain=lambda it: float(it.mean)
        ),
        count_column("Buy", attrgetter("packs")),
        money_column("Each", attrgetter("item.cost"), lambda need: currency()),
        money_column("Cost", attrgetter("cost"), lambda need: currency()),
    ]


def profit_facts(report: "Report") -> list[Fact]:
    """Those named in `PROFIT`."""
    plan, money, planned = report.plan, report.plan.stall.currency, report.days[1]
    sure = f"Lowest safe ticket ({write_confidence(plan.stall.settings.confidence)} sure)"
    return [
        Fact(PROFIT[0], planned.text, "Profit, whatever is won" if plan.certain else "", planned.tone),
        Fact(PROFIT[1], report.loss.text, f"Chance of a loss, if {write_number(plan.stall.settings.goes)} play"),
        Fact(PROFIT[2], money.write(plan.break_even)),
        Fact(PROFIT[3], _about(plan.price_error, money.write(plan.safe_price)), sure),
    ]


def outlay_facts(report: "Report", lasting: "EnoughStock | None") -> list[Fact]:
    """Those named in `OUTLAY`. `lasting` is None while it is being simulated."""
    money, shopping = report.plan.stall.currency, report.plan.shopping
    if not lasting:
        lasts = "…"
    else:
        lasts = f"about {min(99, round(100 * lasting.chance))}%" if lasting.days else chance_text(lasting.chance)
    return [
        Fact(OUTLAY[0], money.write(shopping.cost)),
        Fact(OUTLAY[1], _about(shopping.cash_error, money.write(shopping.cash))),
        Fact(OUTLAY[2], _about(shopping.cash_error, money.write(report.plan.outlay + shopping.cash))),
        Fact(OUTLAY[3], lasts),
    ]


def leftovers_note(report: "Report") -> str:
    if report.plan.stall.settings.kept:
        return "Leftovers are returned or reused, so only the prizes won are a cost."
    return "Leftovers are not returned or reused, so the whole list is a cost."


def small_print(report: "Report", lasting: "EnoughStock | None") -> str:
    plan = report.plan
    money, rules = plan.stall.currency, plan.stall.rules
    notes = [
        "A prize's value is taken as its cost.",
        f"The {write_confidence(plan.stall.settings.confidence)} confidence holds for each item alone, "
        "and for the cash.",
        "The outlay is the list, the cash and the fixed costs.",
        simulated_note(plan),
    ]
    if lasting and lasting.days:
        notes.append(
            f"The chance that nothing at all runs out is from {write_number(lasting.days)} simulated days, "
            f"give or take {counted(ceil(100 * lasting.error), 'point')}."
        )
    assert isinstance(rules, Sweepstakes)
    values = defaultdict(set)
    for prize in (prize for stage in rules.stages for prize in stage.prizes if prize.on and not prize.cash):
        values[same_name(prize.name)].add(prize.value)
    if uneven := [item.name for item in plan.stall.items if len(values[item.key]) > 1]:
        notes.append(f"A name with several values, such as “{isolated(uneven[0])}”, is bought at the highest.")
    if plan.price_error:
        notes.append(f"Approximate: the safe ticket is at most {money.write(plan.price_error)} too high.")
    if plan.shopping.cash_error:
        notes.append(f"Approximate: the cash is at most {money.write(plan.shopping.cash_error)} too much.")
    return " ".join(filter(None, notes))


def _about(rough: float, text: str) -> str:
    return f"about {text}" if rough else text
