"""After the day: what each stall really raised, beside what was planned."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.words import isolated
from fairgames.fair.as_run import as_run
from fairgames.fair.fair import Fair, Line
from fairgames.fair.next_year import Outcome
from fairgames.fair.planning.budget import budget_of
from fairgames.fair.planning.plan import Plan
from fairgames.fair.sheets.count_checks import count_doubts, things_sold
from fairgames.fair.sheets.words import money_cell, name_cell
from fairgames.fair.stall import Stall
from fairgames.sheets.sheet import Cell, Listing

TITLES = "Stall", "Planned takings", "Actual takings", "Planned profit", "Actual profit", "Difference"
# The tin tells how many played only if it should hold this many times what luck in cash prizes can take from it.
STEADY = 4


class Actuals(Struct, frozen=True):
    """A stall's planned and actual figures, in cents. Takings leave out the float and any cash prizes."""

    planned_takings: Fraction | None
    takings: int | None
    planned_profit: Fraction | None
    profit: Fraction | None
    outcome: Outcome = Outcome()
    unsold: Fraction = Fraction()
    """What the leftovers that are kept cost, which is part of the profit."""

    @property
    def sold(self) -> int | None:
        """The goes that the takings suggest."""
        return self.outcome.sold


class CountSheet(Struct, frozen=True):
    """What the Count-up page says."""

    stalls: Sequence[Actuals]
    answer: str
    table: Listing
    doubts: Sequence[Sequence[str]]
    """For each stall."""

    @property
    def begun(self) -> bool:
        return any(stall.takings is not None for stall in self.stalls)


def count_sheet(fair: Fair, plans: Sequence[Plan | None]) -> CountSheet:
    """`plans` are those that the stalls were run with."""
    money, stalls = fair.currency, list(map(_counted, map(as_run, fair.stalls), plans))

    def line(name: str, each: Actuals) -> list[Cell]:
        amounts = each.planned_takings, each.takings, each.planned_profit, each.profit
        gap = None if each.profit is None or each.planned_profit is None else each.profit - each.planned_profit
        return [
            name_cell(name),
            *(money_cell(amount, money) for amount in amounts),
            money_cell(gap, money, signed=True),
        ]

    done = [plan for plan in plans if plan and plan.stall.settings.count.takings is not None]
    # What was really spent has any saving in it already.
    as_planned = [plan for plan in done if plan.stall.settings.count.spent is None]
    shared = Actuals(None, None, Fraction(budget_of(done).profit_gained), Fraction(budget_of(as_planned).profit_gained))
    counted = [each for each in stalls if each.takings is not None]
    whole = len(counted) == len(stalls)
    # Other money that nobody has typed in is taken as planned, but only once every stall is in.
    others = [_other_money(each, fair.crowd, as_planned=whole) for each in fair.lines]
    summed = [*counted, *(each for each in others if each.profit is not None)]
    planned = _sum(each.planned_profit for each in (*summed, shared))
    profit = _sum(each.profit for each in (*summed, shared))
    total = Actuals(_sum(it.planned_takings for it in summed), sum(it.takings or 0 for it in summed), planned, profit)
    rows = [line(stall.title, each) for stall, each in zip(fair.stalls, stalls, strict=True)]
    rows += (line(each.name, other) for each, other in zip(fair.lines, others, strict=True))
    if shared.planned_profit:
        rows.append(line("Sharing packs", shared))
    doubts, notes = count_doubts([*map(as_run, fair.stalls)], plans), []
    if prizes := _sum(plan.mean_cash for plan in plans if plan):
        notes.append(f"Takings here are what stays in the tin, after cash prizes: {money.write(prizes)} in the plan.")
    if whole and (assumed := [isolated(each.name) for each in fair.lines if each.actual is None]):
        notes.append(f"Taken as planned: {', '.join(assumed)}.")
    note = " ".join(notes)
    table = Listing("Count-up", TITLES, rows, note, total=line("Total" if whole else "Counted so far", total))
    if not counted:
        return CountSheet(stalls, "After the fair, type in what each stall took.", table, doubts)
    answer = {
        (True, True): "The fair raised {profit}. The plan was {planned}.",
        (True, False): "The fair lost {profit}. The plan was {planned}.",
        (False, True): "With {done} of {all} stalls counted, you have raised {profit}. Their plan was {planned}.",
        (False, False): "With {done} of {all} stalls counted, you have lost {profit}. Their plan was {planned}.",
    }[whole, profit >= 0].format(
        profit=money.write(abs(profit)), planned=money.write(planned), done=len(counted), all=len(stalls)
    )
    if unsold := round(_sum(each.unsold for each in counted)):
        stock, cash = money.write(unsold), money.write(profit - unsold)
        answer += f" That counts {stock} of leftovers that you keep, so the cash is {cash}."
    if fair.target and profit >= fair.target:
        answer += f" You reached your target of {money.short(fair.target)}."
    elif fair.target and whole:
        answer += f" That is {money.write(fair.target - profit)} short of your target."
    return CountSheet(stalls, answer, table, doubts)


def _other_money(line: Line, visitors: int, *, as_planned: bool) -> Actuals:
    planned = line.planned(visitors)
    actual = planned if line.actual is None and as_planned else line.actual
    profit = None if actual is None else Fraction(actual)
    if planned < 0:
        return Actuals(None, None, Fraction(planned), profit)
    return Actuals(Fraction(planned), actual, Fraction(planned), profit)


def _sum(amounts: Iterable[Fraction | None]) -> Fraction:
    return sum(filter(None, amounts), Fraction())


def _counted(stall: Stall, plan: Plan | None) -> Actuals:
    count = stall.settings.count
    planned = (plan.takings - plan.mean_cash, plan.mean_profit) if plan else (None, None)
    outcome = Outcome(None, plan.outlay, {it.item.key: it.supply for it in plan.shopping.needs}) if plan else Outcome()
    outcome = replace(outcome, things=things_sold(plan) if plan else ())
    if count.takings is None:
        return Actuals(planned[0], None, planned[1], None, outcome)
    spent = (plan.outlay if plan else stall.settings.fixed_costs) if count.spent is None else count.spent
    unsold, sold = Fraction(), None
    if plan and stall.settings.kept:
        for need in plan.shopping.needs:
            left = count.left_of(need.item)
            # Until they are counted, as many are taken to be left as were planned to be.
            spare = need.packs * need.item.pack - need.paid_for if left is None else left
            unsold += min(spare, need.packs * need.item.pack) * need.item.each
    if plan and stall.settings.raffle and stall.a_go:
        sold = round((count.takings + plan.mean_cash) / stall.a_go)
    elif (
        plan
        and not stall.sells
        and planned[0]
        and planned[0] > STEADY * max(Fraction(), plan.shopping.cash - plan.mean_cash)
    ):
        sold = round(stall.settings.goes * count.takings / planned[0])
    profit = count.takings - spent + unsold
    # A stall that took nothing was not run, or is miscounted. Either way it tells nothing of next year.
    share = count.takings / planned[0] if planned[0] and planned[0] > 0 and count.takings > 0 else None
    sold = sold if sold and sold > 0 and count.takings else None
    return Actuals(planned[0], count.takings, planned[1], profit, replace(outcome, sold=sold, share=share), unsold)
