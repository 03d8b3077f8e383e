"""The plan of a stall: what to buy, the profit, the chance of a loss, and a quiet and a busy day."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import count, pairwise
from math import ceil, floor

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from fairgames.analysis.distribution import Distribution
from fairgames.common.work import Work
from fairgames.fair.coins import in_coins
from fairgames.fair.kinds import STALLS
from fairgames.fair.planning.stock import Cash, EnoughStock, Need, RunOut, Shopping, all_lasts, run_out, shop, total_of
from fairgames.fair.planning.totals import DayTotal, simulated
from fairgames.fair.settings import CERTAIN, MOST_PRICE, Offer, a_go_brings
from fairgames.fair.stall import Stall, StallRules
from fairgames.fair.wins.wins import Wins
from fairgames.games.custom.results import Ending

MOST_BARS = 70
# The chance that the chart leaves out at each end.
UNCHARTED = 0.0005
QUIET, BUSY = Fraction(1, 2), Fraction(3, 2)


class ProfitBands(Struct, frozen=True):
    """A histogram of the profit, in bands of `width` cents. No band holds both a loss and a gain."""

    middles: list[float]
    chances: list[float]
    width: Fraction
    single: bool
    """Whether each band holds just one profit that can occur."""


class Plan(Struct, frozen=True):
    """A stall's plan: what to buy, and the profit and risk that follow, in cents.

    `mean_prizes` is what the prizes cost the stall. An error is a bound, and 0 for an exact answer.
    """

    stall: Stall
    shopping: Shopping
    mean_prizes: Fraction
    loss: float
    loss_error: float
    safe_price: int
    """The least that a go must bring to avoid a loss with the stall's confidence."""
    price_error: int
    bars: ProfitBands
    certain: bool
    """Whether the profit is the same whatever is won."""
    days: int
    """The simulated days that the chance of a loss and the bars come from, if they could not be worked out."""

    @property
    def takings(self) -> Fraction:
        return self.stall.settings.goes * self.stall.a_go

    @property
    def mean_profit(self) -> Fraction:
        return self.takings - self.stall.settings.fixed_costs - self.mean_prizes

    @property
    def mean_cash(self) -> Fraction:
        """What is handed out of the tin as prizes."""
        return self.mean_prizes - (self.shopping.cost_of_won if self.stall.settings.kept else self.shopping.cost)

    @property
    def break_even(self) -> int:
        """The lowest ticket whose mean profit is not below zero."""
        return max(0, ceil((self.stall.settings.fixed_costs + self.mean_prizes) / self.stall.settings.goes))

    @property
    def sunk(self) -> Fraction:
        """What is spent however few come."""
        settings = self.stall.settings
        if settings.raffle:
            return settings.fixed_costs + self.mean_prizes
        return Fraction(settings.fixed_costs + (0 if settings.kept else self.shopping.cost))

    @property
    def break_even_goes(self) -> int | None:
        """The goes that pay for what is sunk, on average. None if each go loses money."""
        margin = (self.mean_profit + self.sunk) / self.stall.settings.goes
        if margin <= 0:
            return None if margin or self.sunk else 0
        return ceil(self.sunk / margin)

    @property
    def outlay(self) -> int:
        """What is spent before the day. The cash for prizes is brought as well."""
        return self.stall.settings.fixed_costs + self.shopping.cost


class Day(Struct, frozen=True):
    """A day with more or fewer goes than planned. `profit` allows for `extra`, the cost of more prizes."""

    goes: int
    profit: Fraction
    extra: int


class Forecast(Struct, frozen=True):
    """A plan, with what else may happen: a run-out for each need, and the chances of a custom game's results."""

    plan: Plan
    quiet: Day
    busy: Day
    run_outs: tuple[RunOut, ...]
    chances: Mapping[Ending, Fraction]


class Planner:
    """Plans stalls of one game, keeping what a change of price or costs leaves as it was."""

    def __init__(self, rules: StallRules) -> None:
        self.rules = rules
        self._wins: Wins | None = None
        self._costs: dict[frozenset[tuple[str, Fraction]], tuple[Distribution, int] | None] = {}
        self._shopped: dict[object, Shopping] = {}
        self._lasted: tuple[tuple[int, Shopping], EnoughStock] | None = None

    def wins(self) -> Work[Wins]:
        self._wins = self._wins or (yield from STALLS.of(self.rules).wins(self.rules))
        return self._wins

    def plan(self, stall: Stall) -> Work[Plan]:
        settings, goes = stall.settings, stall.settings.goes
        shopping, cash = yield from self._shop(stall, goes, with_cash=True)
        paid, parts, bought = yield from self._paid(stall, shopping, cash)
        spare = (goes * stall.a_go - settings.fixed_costs - bought) * parts
        point, error = yield from paid.point(settings.confidence / CERTAIN)
        loss, loss_error = yield from paid.chance_above(floor(spare))
        safe, lowest = (
            max(0, ceil((settings.fixed_costs + bought + Fraction(each, parts)) / goes))
            for each in (point, point - error)
        )
        bars, mean = (yield from _bars(paid, spare, parts)), (yield from self._mean_prizes(stall, goes, shopping))
        certain = paid.least == paid.most
        return Plan(stall, shopping, mean, loss, loss_error, safe, safe - lowest, bars, certain, paid.days)

    def forecast(self, stall: Stall) -> Work[Forecast]:
        plan, wins, goes = (yield from self.plan(stall)), (yield from self.wins()), stall.settings.goes
        quiet = yield from self._day(plan, max(1, floor(goes * QUIET)))
        busy = yield from self._day(plan, min(stall.most_goes, ceil(goes * BUSY)))
        run_outs = []
        for need in plan.shopping.needs:
            run_outs.append((yield from run_out(wins, need, _draws(stall, goes))))
        return Forecast(plan, quiet, busy, tuple(run_outs), wins.chances)

    def stocked(self, forecast: Forecast, stock: Mapping[str, int]) -> Work[Forecast]:
        """With the chances of running out for the `stock` that the stall really begins with, by key."""
        plan, wins = forecast.plan, (yield from self.wins())
        draws, needs, run_outs = _draws(plan.stall, plan.stall.settings.goes), [], []
        for need, runs_out in zip(plan.shopping.needs, forecast.run_outs, strict=True):
            if (share := stock[need.item.key]) != need.supply:
                won = yield from total_of(wins, wins.quantity(need.item.key), draws)
                need = replace(need, share=share, short=(yield from won.chance_above(share))[0])
                runs_out = yield from run_out(wins, need, draws)
            needs.append(need)
            run_outs.append(runs_out)
        plan = replace(plan, shopping=replace(plan.shopping, needs=tuple(needs)))
        return replace(forecast, plan=plan, run_outs=tuple(run_outs))

    def lasting(self, plan: Plan) -> Work[EnoughStock]:
        asked = _draws(plan.stall, plan.stall.settings.goes), plan.shopping
        if not self._lasted or self._lasted[0] != asked:
            self._lasted = asked, (yield from all_lasts((yield from self.wins()), *asked))
        return self._lasted[1]

    def _day(self, plan: Plan, goes: int) -> Work[Day]:
        stall, shopping = plan.stall, plan.shopping
        # The list is bought before anyone comes, so fewer goes make it no shorter.
        if stall.settings.kept or goes > stall.settings.goes:
            shopping, _ = yield from self._shop(stall, goes, with_cash=False)
        prizes = yield from self._mean_prizes(stall, goes, shopping)
        extra = max(0, shopping.cost - plan.shopping.cost)
        return Day(goes, goes * stall.a_go - stall.settings.fixed_costs - prizes, extra)

    def _mean_prizes(self, stall: Stall, goes: int, shopping: Shopping) -> Work[Fraction]:
        cash = (yield from self.wins()).mean_cash * _draws(stall, goes)
        return cash + (shopping.cost_of_won if stall.settings.kept else shopping.cost)

    def _shop(self, stall: Stall, goes: int, *, with_cash: bool) -> Work[tuple[Shopping, Cash | None]]:
        """Only the planned day needs the cash, which is slow to work out. It is given too, if it was just now."""
        draws, confidence = _draws(stall, goes), stall.settings.confidence
        last, cash = stall.settings.last, None
        if (asked := (draws, confidence, stall.items, last, with_cash)) not in self._shopped:
            wins = yield from self.wins()
            if with_cash and (cost := (yield from self._cost({}))):
                cash = Cash(cost[0], (yield from total_of(wins, cost[0], draws)))
            least = last.least(goes) if last else {}
            shopping = yield from shop(wins, stall.items, cash, draws, confidence / CERTAIN, least)
            self._shopped = dict([*self._shopped.items()][-2:]) | {asked: shopping}
        return self._shopped[asked], cash

    def _cost(self, each: dict[str, Fraction]) -> Work[tuple[Distribution, int] | None]:
        if (asked := frozenset(each.items())) not in self._costs:
            cost = yield from (yield from self.wins()).cost(each)
            self._costs = {key: kept for key, kept in self._costs.items() if not key} | {asked: cost}
        return self._costs[asked]

    def _paid(self, stall: Stall, shopping: Shopping, cash: Cash | None) -> Work[tuple[DayTotal, int, Fraction]]:
        """The cost that is left to chance, the parts of a cent that it is in, and the cost in cents that is not."""
        wins, draws = (yield from self.wins()), _draws(stall, stall.settings.goes)
        # With leftovers lost the goods are paid for whatever is won, and only the cash is left to chance.
        needs = [need for need in shopping.needs if need.item.cost and need.paid_for] if stall.settings.kept else []
        cost = None
        if all(need.paid_for + need.item.have == need.mean for need in needs):
            cost = yield from self._cost({need.item.key: need.item.each for need in needs})
        if not cost:
            return (yield from _simulated_cost(wins, needs, draws)), 1, Fraction()
        in_hand = sum((need.item.have * need.item.each for need in needs), Fraction())
        bought = -in_hand if stall.settings.kept else Fraction(shopping.cost)
        total = cash.total if cash and cash.one is cost[0] else (yield from total_of(wins, cost[0], draws))
        return total, cost[1], bought


def price_for(plan: Plan, target: int) -> tuple[int, Offer | None] | None:
    """The lowest price in coins that raises `target` on average, and the offer that keeps its discount.

    None if it would be over the limit.
    """
    stall, offer = plan.stall, plan.stall.settings.offer
    needed = (target + stall.settings.fixed_costs + plan.mean_prizes) / stall.settings.goes
    times = Fraction(offer.price, stall.price) if offer and stall.price and offer.price else offer.goes if offer else 1

    def offer_at(price: int) -> Offer | None:
        return offer and replace(offer, price=min(MOST_PRICE, in_coins(price * times, stall.currency)))

    # A go brings no less at a higher price, so halving finds the lowest.
    low, high = 0, MOST_PRICE
    if a_go_brings(high, offer_at(high)) < needed:
        return None
    while high - low > 1:
        price = in_coins(middle := (low + high) // 2, stall.currency)
        low, high = (low, middle) if a_go_brings(price, offer_at(price)) >= needed else (middle, high)
    return (price := in_coins(high, stall.currency)), offer_at(price)


def _draws(stall: Stall, goes: int) -> int:
    """A raffle gives every prize, as if each ticket had been drawn."""
    return stall.tickets if stall.settings.raffle else goes


def _simulated_cost(wins: Wins, needs: list[Need], draws: int) -> Work[DayTotal]:
    """What is in hand is given first and costs nothing, so the day's cost is not a sum over its goes."""
    items = {need.item.key: need.item for need in needs}
    each = np.array([float(items[key].each) if key in items else 0 for key in wins.means])
    have = np.array([items[key].have if key in items else 0 for key in wins.means])
    costs = []
    for used in wins.days(draws):
        costs.append(((used[:, :-1] - have).clip(0) @ each).round().astype(np.int64) + used[:, -1])
        yield
    # A day that never came up may still be possible.
    spread = simulated(totals := np.concatenate(costs), int(totals.min()), 2**62)
    spread.least = min(spread.least, 0 if wins.mean_cash >= 0 else -(2**62))
    return spread


def _bars(paid: DayTotal, spare: Fraction, parts: int) -> Work[ProfitBands]:
    """`spare` is the profit if nothing is won, in the parts of a cent that `paid` is in."""
    most, _ = yield from paid.point(1 - UNCHARTED)
    least = max(paid.least, (yield from paid.up_to(most)).point(UNCHARTED))
    # Bands of whole steps between totals, or else some would hold one total more than their neighbours.
    width = next(width for width in _widths(paid.unit) if most - least <= width * MOST_BARS)
    total, whole = (yield from paid.up_to(most + width)), floor(spare)
    first, last = (whole - most) // width, (whole - min(most, max(paid.least, least - 2 * total.blur))) // width
    edges = range(first * width, (last + 2) * width, width)
    # No total is below the least, whatever the blur says.
    reached = [total.at_most(whole - edge) for edge in edges[:-1]]
    reached.append(total.at_most(whole - edges[-1]) if whole - edges[-1] >= paid.least else 0)
    middle = (spare - (most if paid.days else paid.least)) % paid.unit + Fraction(width - paid.unit, 2)
    chances = [max(0, this - higher) for this, higher in pairwise(reached)]
    return ProfitBands(
        [float((edge + middle) / parts) for edge in edges[:-1]], chances, Fraction(width, parts), width == paid.unit
    )


def _widths(unit: int) -> Iterator[int]:
    return (unit * digit * 10**power for power in count() for digit in (1, 2, 3, 5))
