"""A selling stall's plan in plain words."""

from collections.abc import Iterator, Mapping
from math import ceil

from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.fair.coins import price_text
from fairgames.fair.planning.plan import BUSY, Day
from fairgames.fair.planning.sales import SalesPlan, most_served, sales_forecast, served
from fairgames.fair.planning.stock import Need
from fairgames.fair.sheets.notes import cost_of, last_time, price_doubts
from fairgames.fair.sheets.report import Report, roughly, uncosted
from fairgames.fair.sheets.words import NO_COST, duration, packs_text, some_names, to_ask
from fairgames.fair.stall import Stall
from fairgames.sheets.chart import Chart
from fairgames.sheets.columns import tone_of
from fairgames.sheets.sheet import Fact, Listing


def sales_report(stall: Stall, shares: Mapping[str, int] | None = None) -> Report:
    forecast, money = sales_forecast(stall, shares), stall.currency
    plan = forecast.plan
    assert isinstance(plan, SalesPlan)
    days = [
        Fact(name, money.write(day.profit), caption.format(write_number(day.goes)), tone_of(round(day.profit)))
        for name, caption, day in (
            ("Wet day", "Wet day: {} sold", forecast.quiet),
            ("Profit", "As planned: {} sold", Day(sum(plan.sold), plan.mean_profit, 0)),
            ("Busy day", "Busy day: {} sold", forecast.busy),
        )
    ]
    return Report(
        forecast=forecast,
        answer=" ".join(_answer(plan)),
        warnings=[*price_doubts(plan), *_risks(stall)],
        risks=[*_risks(stall)],
        days=days,
        note=" ".join(_notes(plan, forecast.busy)),
        target="",
        charge=None,
        buys={need.item.key: _buy(need, stall) for need in plan.shopping.needs},
        chances={},
        loss=Fact("Chance of a loss", "–"),
        chart=Chart("", "", "", []),
        lasting=Listing("Running out", (), []),
    )


def _answer(plan: SalesPlan) -> Iterator[str]:
    money, profit = plan.stall.currency, plan.mean_profit
    if plan.outlay:
        yield f"Spend {money.write(plan.outlay)}."
    elif all(item.have or item.cost is not None for item in plan.stall.items):
        yield "There is nothing to buy."
    amount, missing = roughly(abs(profit), money), some_names(uncosted(plan))
    expect = f"Without {missing}, expect" if missing else "Expect"
    if not round(profit):
        yield f"{expect} to raise nothing."
    else:
        yield f"{expect} to raise about {amount}." if profit > 0 else f"{expect} to lose about {amount}."
    if profit > 0 and plan.sunk and not missing:
        yield f"You break even after {counted(ceil(sum(plan.sold) * plan.sunk / (profit + plan.sunk)), 'sale')}."


def _notes(plan: SalesPlan, busy: Day) -> Iterator[str]:
    stall, wanted = plan.stall, [sale.sold for sale in plan.stall.sells]
    if (most := sum(served(stall, wanted))) < sum(wanted):
        yield (
            f"In {duration(stall.settings.minutes)} there is time to serve only {write_number(most)} of the "
            f"{write_number(sum(wanted))} expected."
        )
    elif (room := most_served(stall)) is not None and room < BUSY * sum(wanted):
        yield (
            f"On a busy day there is time to serve only {write_number(room)}, if the fair is open for "
            f"{duration(stall.settings.minutes)}."
        )
    short = [
        f"{isolated(sale.name)} sells out after {write_number(sold)} of the {write_number(sale.sold)} expected."
        for sale, sold, in_time in zip(stall.sells, plan.sold, served(stall, wanted), strict=True)
        if 0 < sold < in_time
    ]
    yield from short[:3]
    if not short and plan.stall.items and busy.goes < 1.5 * sum(plan.sold):
        yield "On a busy day, sales stop when the stock runs out."
    yield from last_time(plan.stall)


def _risks(stall: Stall) -> Iterator[str]:
    for sale in stall.sells:
        if (cost := cost_of(sale, stall)) > sale.price > 0:
            sells_for = price_text(sale.price, stall.currency)
            yield f"{isolated(sale.name)} costs you {stall.currency.write(cost)}, and sells for {sells_for}."


def _buy(need: Need, stall: Stall) -> str:
    uses = f"Uses {write_number(need.needed)}."
    if need.share is not None:
        return f"{uses} Begins with {write_number(need.share)}."
    if need.packs:
        return f"{uses} Buy {packs_text(need.item, need.packs)}: {stall.currency.write(need.cost)}."
    if need.item.cost is None and not need.item.have:
        return NO_COST
    if need.item.hoped:
        return f"{uses} {to_ask(need.item.have)}"
    if need.item.cost is None and need.needed >= need.item.have:
        return f"Uses all {write_number(need.item.have)}. Type a cost to buy more."
    return f"{uses} Nothing to buy."
