"""The whole fair on a day with fewer or more visitors, when its stock has already been bought."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, floor

from fairgames.fair.fair import Fair
from fairgames.fair.planning.budget import Budget, shared_out
from fairgames.fair.planning.plan import BUSY, QUIET, Forecast, Plan
from fairgames.fair.planning.sales import sales_day


def wet_day(fair: Fair, forecasts: Sequence[Forecast], budget: Budget) -> Fraction:
    """The profit."""
    visitors = floor(fair.crowd * QUIET)
    return sum((it.quiet.profit for it in forecasts), _beyond_stalls(fair, visitors, budget))


def busy_day(fair: Fair, budget: Budget) -> Fraction:
    """The profit. A stall closes when what was bought for it runs out."""
    visitors, stalls = ceil(fair.crowd * BUSY), map(_busy, budget.plans, shared_out(budget.plans))
    return sum(stalls, _beyond_stalls(fair, visitors, budget))


def spend_per_visitor(fair: Fair, budget: Budget) -> Fraction:
    """At the stalls, and on what every visitor pays."""
    entry = sum(max(0, line.amount) for line in fair.lines if line.each)
    return entry + sum((plan.takings for plan in budget.plans), Fraction()) / fair.crowd


def _beyond_stalls(fair: Fair, visitors: int, budget: Budget) -> Fraction:
    """What is provided for each visitor was bought for all who were expected."""
    lines = (line.planned(visitors if line.amount > 0 else max(visitors, fair.crowd)) for line in fair.lines)
    return Fraction(budget.profit_gained + sum(lines))


def _busy(plan: Plan, stock: Mapping[str, int]) -> Fraction:
    stall, planned = plan.stall, plan.stall.settings.goes
    if stall.sells:
        return sales_day(plan, BUSY, stock).profit
    # Tickets each have their prize, and a donated prize that runs out is crossed off the sign.
    bought = () if stall.tickets else (it for it in plan.shopping.needs if it.item.cost is not None and it.mean)
    lasts = (max(planned, floor(planned * stock[need.item.key] / need.mean)) for need in bought)
    goes = min(stall.most_goes, ceil(planned * BUSY), *lasts)
    return (plan.mean_profit + plan.sunk) * goes / planned - plan.sunk
