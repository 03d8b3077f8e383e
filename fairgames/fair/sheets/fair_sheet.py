"""A whole fair in words and tables: its budget, its shopping list and its count-up."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.fair.as_run import as_run
from fairgames.fair.fair import Fair
from fairgames.fair.planning.budget import Budget, budget_of, shared_out
from fairgames.fair.planning.plan import Forecast, Plan, Planner
from fairgames.fair.planning.weather import busy_day, spend_per_visitor, wet_day
from fairgames.fair.sheets.count_up import CountSheet, count_sheet
from fairgames.fair.sheets.floats import FloatSheet, float_sheet
from fairgames.fair.sheets.notes import price_doubts
from fairgames.fair.sheets.report import Report, lacking, report_of, roughly, uncosted
from fairgames.fair.sheets.sales_report import sales_report
from fairgames.fair.sheets.words import (
    count_cell,
    money_cell,
    name_cell,
    packs_text,
    shopping_order,
    some_names,
    to_find,
)
from fairgames.fair.stall import Stall, StallRules
from fairgames.sheets.columns import tone_of
from fairgames.sheets.sheet import Cell, Fact, Listing


class FairSheet(Struct, frozen=True):
    """What the pages of a fair say. A stall has a report, or the reason why it cannot be planned."""

    fair: Fair
    reports: Sequence[Report | str]
    budget: Budget
    remarks: str
    """What there is to say of the profit besides its amount."""
    stalls: Listing
    shopping_answer: str
    shopping: Listing
    count: CountSheet
    floats: FloatSheet
    outlook: Sequence[Fact]
    """What a visitor is taken to spend, and the profit on a wet day and a busy one."""

    @property
    def answer(self) -> str:
        amount = roughly(abs(profit := self.budget.profit), self.fair.currency)
        told = f"The fair should raise about {amount}." if profit >= 0 else f"The fair would lose about {amount}."
        return f"{told} {self.remarks}".strip()


class FairPlanner:
    """Plans a fair, keeping the reports of the stalls that have not changed. For one job at a time."""

    def __init__(self) -> None:
        self._planners: dict[StallRules, Planner] = {}
        self._reports: dict[Stall, Report | str] = {}
        self._stocked: dict[object, Report] = {}

    def report(self, stall: Stall) -> Work[Report | str]:
        """Or the reason why there can be none."""
        if stall.sells and stall not in self._reports:
            self._reports[stall] = sales_report(stall)
        if stall not in self._reports:
            planner = self._planners.setdefault(stall.rules, Planner(stall.rules))
            try:
                self._reports[stall] = report_of((yield from planner.forecast(stall)))
            except InputError as error:
                self._reports[stall] = f"This stall cannot be planned. {error}"
        return self._reports[stall]

    def sheet(self, fair: Fair) -> Work[FairSheet]:
        ran = tuple(map(as_run, fair.stalls))
        reports = yield from self._sharing(fair.stalls)
        counted = reports if ran == fair.stalls else (yield from self._sharing(ran))
        stalls = {*fair.stalls, *ran}
        self._reports = {stall: self._reports[stall] for stall in stalls}
        self._planners = {stall.rules: self._planners[stall.rules] for stall in stalls if not stall.sells}
        self._stocked = {
            key: it for key, it in self._stocked.items() if any(it is each for each in (*reports, *counted))
        }
        return _sheet(fair, reports, [None if isinstance(report, str) else report.plan for report in counted])

    def _sharing(self, stalls: Sequence[Stall]) -> Work[list[Report | str]]:
        """Their reports, each for the stock that it begins with once shared packs have been dealt out."""
        reports = []
        for stall in stalls:
            reports.append((yield from self.report(stall)))
        planned = {place: report for place, report in enumerate(reports) if not isinstance(report, str)}
        for (place, report), stock in zip(
            planned.items(), shared_out([it.plan for it in planned.values()]), strict=True
        ):
            stall = stalls[place]
            if all(stock[need.item.key] == need.supply for need in report.plan.shopping.needs):
                continue
            if (key := (stall, *stock.values())) not in self._stocked:
                self._stocked[key] = (
                    sales_report(stall, stock)
                    if stall.sells
                    else report_of((yield from self._planners[stall.rules].stocked(report.forecast, stock)))
                )
            reports[place] = self._stocked[key]
        return reports


def _sheet(fair: Fair, reports: Sequence[Report | str], ran: Sequence[Plan | None]) -> FairSheet:
    plans = [None if isinstance(report, str) else report.plan for report in reports]
    lines = [line.planned(fair.crowd) for line in fair.lines]
    budget = replace(budget_of([plan for plan in plans if plan]), lines=lines)
    floats = float_sheet(fair, [plan.shopping.cash if plan else 0 for plan in plans])
    return FairSheet(
        fair,
        reports,
        budget,
        _remarks(fair, budget),
        _stalls(fair, plans, budget),
        _shopping_answer(budget, fair.currency, floats.held if len(plans) > 1 else 0),
        _shopping(budget, fair.currency),
        count_sheet(fair, ran),
        floats,
        _outlook(fair, [report.forecast for report in reports if not isinstance(report, str)], budget),
    )


def _outlook(fair: Fair, forecasts: Sequence[Forecast], budget: Budget) -> list[Fact]:
    money = fair.currency
    spend = money.write(spend_per_visitor(fair, budget))
    facts = [Fact("Spend for each visitor", spend, "A visitor spends")]
    for name, profit in (("Wet day", wet_day(fair, forecasts, budget)), ("Busy day", busy_day(fair, budget))):
        facts.append(Fact(f"{name}, whole fair", money.write(profit), f"{name} profit", tone_of(round(profit))))
    return facts


def _remarks(fair: Fair, budget: Budget) -> str:
    money, profit = fair.currency, budget.profit
    target, told = money.short(fair.target), list[str]()
    if missing := [name for plan in budget.plans for name in uncosted(plan)]:
        where = some_names(plan.stall.title for plan in budget.plans if uncosted(plan))
        told.append(f"The profit leaves out {some_names(missing)}, with no cost given at {where}.")
    elif fair.target and profit >= fair.target:
        told.append(f"The profit reaches your target of {target}.")
    if fair.target and profit < fair.target:
        told.append(f"The profit is {roughly(fair.target - profit, money)} short of your target of {target}.")
    # A lone stall says these itself, just beside.
    if len(fair.stalls) > 1:
        told += filter(None, [to_find([each for each in _short(budget) if each[0] not in missing])])
        if dear := [plan.stall.title for plan in budget.plans if any(price_doubts(plan))]:
            told.append(f"Check the price at {some_names(dear)}: it looks too high.")
    if len(budget.plans) < len(fair.stalls):
        told.append("Stalls that cannot be planned are left out.")
    return " ".join(told)


def _stalls(fair: Fair, plans: Sequence[Plan | None], budget: Budget) -> Listing:
    def line(name: str, *amounts: Fraction | int | None) -> list[Cell]:
        return [name_cell(name), *(money_cell(amount, fair.currency) for amount in amounts)]

    rows = [
        line(stall.title, *((plan.outlay, plan.takings, plan.mean_profit) if plan else (None,) * 3))
        for stall, plan in zip(fair.stalls, plans, strict=True)
    ]
    for each, amount in zip(fair.lines, budget.lines, strict=True):
        rows.append(line(each.name, *((-amount, None) if amount < 0 else (None, amount)), amount))
    notes = []
    if budget.outlay_saved:
        rows.append(line("Sharing packs", -budget.outlay_saved, None, budget.profit_gained))
    if cash := sum(plan.mean_cash for plan in budget.plans):
        notes.append(f"Cash prizes of {fair.currency.write(cash)} come out of the profit.")
    if kept := budget.profit - (budget.takings - budget.outlay - cash):
        notes.append(f"Kept leftovers of {fair.currency.write(kept)} count as profit.")
    total = line("Total", budget.outlay, budget.takings, budget.profit)
    return Listing("Stalls", ("Stall", "Outlay", "Takings", "Profit"), rows, " ".join(notes), total=total)


def _sells_goods(budget: Budget) -> bool:
    return any(plan.stall.sells and plan.stall.items for plan in budget.plans)


def _short(budget: Budget) -> list[tuple[str, int]]:
    """What must still be begged, with how many."""
    begged = {name for plan in budget.plans for name, _ in lacking(plan)}
    return [
        (each.item.name, each.needed - each.item.have + each.guessed)
        for each in budget.purchases
        if each.item.name in begged and not each.item.cost and each.needed > each.item.have
    ]


def _shopping_answer(budget: Budget, money: Currency, held: int) -> str:
    """`held` is the cash for prizes that comes with the floats."""
    others, cash = budget.outlay - budget.shopping, sum(plan.shopping.cash for plan in budget.plans) - held
    short = _short(budget)
    goods = "supplies" if _sells_goods(budget) else "prizes"
    told = (
        f"Spend {money.write(budget.shopping)} on {goods}." if budget.shopping else "",
        to_find(short) if short or budget.shopping else f"There are no {goods} to buy.",
        f"Other costs come to {money.write(others)}." if others else "",
        f"Bring {money.write(cash)} for cash prizes." if cash else "",
        f"Sharing packs between stalls saves {money.write(budget.outlay_saved)}." if budget.outlay_saved else "",
    )
    return " ".join(filter(None, told))


def _shopping(budget: Budget, money: Currency) -> Listing:
    rows = []
    for purchase in sorted(budget.purchases, key=shopping_order):
        item, wanting = purchase.item, purchase.needed - purchase.item.have
        if purchase.packs:
            buy = packs_text(item, purchase.packs)
        elif item.cost is None and not (item.have or purchase.needed):
            buy = "no cost given"
        elif purchase.guessed:
            buy = f"ask for {write_number(purchase.guessed + max(0, wanting))}"
        else:
            buy = f"find {write_number(wanting)} more" if wanting > 0 else "none"
        shares = (f"{isolated(title)} ({write_number(needed)})" for title, needed in purchase.stalls)
        stalls = ", ".join(shares) if len(purchase.stalls) > 1 else isolated(purchase.stalls[0][0])
        rows.append(
            [
                name_cell(item.name),
                Cell(stalls, stalls),
                count_cell(purchase.needed),
                count_cell(max(0, item.have - purchase.guessed)),
                Cell(buy, purchase.packs),
                money_cell(item.cost, money),
                money_cell(purchase.cost, money),
            ]
        )
    names = Counter(purchase.item.key for purchase in budget.purchases if purchase.item.cost is not None)
    twice = next((purchase.item.name for purchase in budget.purchases if names[purchase.item.key] > 1), "")
    note = f"“{isolated(twice)}” is listed twice, as its cost or pack differs from stall to stall." if twice else ""
    titles = "Item", "For", "Needed", "Have", "Buy", "Per pack", "Cost"
    total = [name_cell("Total"), *[Cell("")] * 5, money_cell(budget.shopping, money)]
    return Listing("Shopping list", titles, rows, note, worded=2, total=total)
