"""The plan of a selling stall: what is sold before anything runs out, and what to buy for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, floor

from msgspec.structs import replace

from fairgames.fair.planning.plan import BUSY, QUIET, Day, Forecast, Plan, ProfitBands
from fairgames.fair.planning.stock import Need, RunOut, Shopping
from fairgames.fair.sales import Sale, Sales
from fairgames.fair.stall import Stall


class SalesPlan(Plan, frozen=True):
    """A selling stall's plan, in which nothing is left to chance. `sold` is for each thing on sale."""

    sold: tuple[int, ...] = ()

    @property
    def takings(self) -> Fraction:
        return Fraction(_takings(self.stall.sells, self.sold))


def sell(sells: Sequence[Sale], wanted: Sequence[int], stock: Mapping[str, int]) -> tuple[int, ...]:
    """How many of each are sold. Buyers come evenly through the day, and a thing stops with the first of its items.

    An item that is not in `stock` never runs out.
    """
    uses = [{key: count for key, count in sale.used.items() if key in stock} for sale in sells]
    left, until = {key: Fraction(count) for key, count in stock.items()}, dict[int, Fraction]()
    now = Fraction()
    while selling := [place for place in range(len(sells)) if place not in until]:
        pace = Counter[str]()
        for place in selling:
            pace.update({key: count * wanted[place] for key, count in uses[place].items()})
        step = min([1 - now, *(left[key] / rate for key, rate in pace.items() if rate)])
        now += step
        for key, rate in pace.items():
            left[key] -= step * rate
        until |= {place: now for place in selling if now == 1 or not all(left[key] for key in uses[place])}
    sold = [floor(count * until[place]) for place, count in enumerate(wanted)]
    # Rounding down may leave a last bun, which goes to whatever came nearest to it.
    for place in sorted(until, key=lambda place: sold[place] - wanted[place] * until[place]):
        used = _used(sells, sold)
        if sold[place] < wanted[place] and all(used[key] + count <= stock[key] for key, count in uses[place].items()):
            sold[place] += 1
    return tuple(sold)


def most_served(stall: Stall) -> int | None:
    """In all the time that it is open, if there is a limit."""
    an_hour = stall.rules.an_hour if isinstance(stall.rules, Sales) else 0
    return an_hour * stall.settings.minutes // 60 if an_hour else None


def served(stall: Stall, wanted: Sequence[int]) -> Sequence[int]:
    """Where there is no time for everyone, each thing is cut by the same share."""
    most, queue = most_served(stall), sum(wanted)
    return wanted if most is None or queue <= most else [count * most // queue for count in wanted]


def sales_forecast(stall: Stall, shares: Mapping[str, int] | None = None) -> Forecast:
    """`shares` is what it begins with, by key, once packs that are shared with other stalls have been dealt out."""
    wanted = served(stall, [sale.sold for sale in stall.sells])
    sold = sell(stall.sells, wanted, {item.key: item.have for item in stall.items if item.cost is None})
    used = _used(stall.sells, sold)
    needs = tuple(
        Need(item, Fraction(count := used[item.key]), Fraction(max(0, count - item.have)), count, 1.0, 0.0)
        for item in stall.items
    )
    if shares:
        needs = tuple(
            it if shares[it.item.key] == it.supply else replace(it, share=shares[it.item.key]) for it in needs
        )
    shopping = Shopping(needs, 0, 0, 0.0)
    cost = shopping.cost_of_won if stall.settings.kept else Fraction(shopping.cost)
    loss = float(_takings(stall.sells, sold) < cost + stall.settings.fixed_costs)
    plan = SalesPlan(stall, shopping, cost, loss, 0.0, 0, 0, ProfitBands([], [], Fraction(1), True), True, 0, sold=sold)
    stock = {need.item.key: need.supply for need in needs}
    quiet, busy = (sales_day(plan, share, stock) for share in (QUIET, BUSY))
    return Forecast(plan, quiet, busy, tuple(RunOut(0.0, 0) for _ in needs), {})


def sales_day(plan: Plan, share: Fraction, stock: Mapping[str, int]) -> Day:
    """With this `share` of the buyers, and only the `stock` that was bought."""
    stall, rounded = plan.stall, floor if share < 1 else ceil
    sold = sell(stall.sells, served(stall, [rounded(sale.sold * share) for sale in stall.sells]), stock)
    used, cost = _used(stall.sells, sold), Fraction(plan.shopping.cost)
    if stall.settings.kept:
        cost = sum((max(0, used[item.key] - item.have) * item.each for item in stall.items), Fraction())
    return Day(sum(sold), _takings(stall.sells, sold) - stall.settings.fixed_costs - cost, 0)


def _takings(sells: Sequence[Sale], sold: Sequence[int]) -> int:
    return sum(sale.price * count for sale, count in zip(sells, sold, strict=True))


def _used(sells: Sequence[Sale], sold: Sequence[int]) -> Counter[str]:
    used = Counter[str]()
    for sale, count in zip(sells, sold, strict=True):
        used.update({key: count * each for key, each in sale.used.items()})
    return used
