"""What a stall begins with when it is run again, or copied."""

import datetime
import re
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.names import LONGEST_TITLE, same_name
from fairgames.fair.as_run import as_run
from fairgames.fair.fair import Fair, Line
from fairgames.fair.sales import Sale, Sales
from fairgames.fair.settings import MOST_GOES, MOST_LINES, MOST_VISITORS, CountUp, LastTime
from fairgames.fair.sizing import keeps_step, with_goes
from fairgames.fair.stall import Stall, with_items
from fairgames.fair.visitors import following
from fairgames.games.items import MOST_COSTS, Item

OVERSPENT = "Over the plan last time"
# Nobody knows how many were turned away from what ran out.
MORE = Fraction(5, 4)


class Outcome(Struct, frozen=True):
    """What a stall's day showed: the goes `sold`, if that is known, its planned `outlay`, and its `stock` by key."""

    sold: int | None = None
    outlay: int | None = None
    stock: Mapping[str, int] = {}
    share: Fraction | None = None
    """Its takings, over those that were planned."""
    things: tuple[int | None, ...] = ()
    """How many of each thing on sale went, where the leftovers tell."""


def copy_of(stall: Stall) -> Stall:
    """The same plan. The takings, the helpers and what is in hand stay with the stall that has them."""
    stall = with_items(stall, (replace(item, have=0, hoped=False) for item in stall.items))
    return replace(stall, ran=None, rota=stall.rota.nameless).set(count=CountUp(), last=None)


def leftovers(fair: Fair) -> dict[str, tuple[str, int, bool]]:
    """By key: the name of each item that is left, how many, and whether it is taken to keep. What is sold is not."""
    found: dict[str, tuple[str, int, bool]] = {}
    for stall in fair.stalls:
        for item in stall.items:
            if left := stall.settings.count.left_of(item):
                name, more, keeps = found.get(item.key, (item.name, 0, True))
                found[item.key] = name, more + left, keeps and (stall.settings.kept or not stall.sells)
    return found


def next_fair(fair: Fair, outcomes: Sequence[Outcome], keeping: Container[str] | None = None) -> Fair:
    """`keeping` is the keys of the leftovers to use again, if not those that are taken to keep."""
    if keeping is None:
        keeping = {key for key, (_, _, keeps) in leftovers(fair).items() if keeps}
    came = visitors_counted(fair)
    stalls = (
        _per_visitor(next_year(stall, it, keeping), stall, came or fair.crowd, anew=bool(came))
        for stall, it in zip(fair.stalls, outcomes, strict=True)
    )
    lines = tuple(_next_line(line) for line in fair.lines)
    return replace(fair, stalls=tuple(stalls), lines=lines, date=None, visitors=came or fair.visitors)


def visitors_counted(fair: Fair) -> int:
    """How many came, going by what each paid to come in; or 0."""
    paid = (round(it.actual / it.amount) for it in fair.lines if it.each and it.amount > 0 and it.actual)
    return next((came for came in paid if 0 < came <= MOST_VISITORS), 0)


def next_title(fair: Fair, today: datetime.date) -> str:
    later = re.sub(r"\b20[0-9]{2}\b", lambda year: str(int(year[0]) + 1), fair.title)
    return later if later != fair.title else f"{fair.title[: LONGEST_TITLE - 6]} {(fair.date or today).year + 1}"


def next_year(stall: Stall, outcome: Outcome, keeping: Container[str]) -> Stall:
    """With the leftovers in hand whose keys are in `keeping`, and with the goes and costs that the day showed."""
    # Nobody has yet agreed to help next year, and their names should not outlast the fair that they were given for.
    count, ran = stall.settings.count, as_run(stall)

    def carried(item: Item) -> Item:
        # What was not counted is taken to be used up. Goods that were given to sell are hoped for again.
        left = count.left_of(item) or 0 if item.key in keeping else 0
        hoped = bool(stall.sells) and item.cost is None and left < item.have
        return replace(item, have=item.have if hoped else left, hoped=hoped)

    ran_out = tuple(
        (item.name, had) for item in stall.items if count.left_of(item) == 0 and (had := outcome.stock.get(item.key))
    )
    last = LastTime(count.takings, count.spent, min(MOST_GOES, outcome.sold or ran.settings.goes), ran_out)
    fresh = replace(stall, items=tuple(map(carried, stall.items)), ran=None, rota=stall.rota.nameless)
    fresh = fresh.set(count=CountUp(), last=None if count == CountUp() else last)
    # A figure that has been changed since the day was changed for next year.
    if count.spent is not None and outcome.outlay is not None and _costs(stall) == _costs(ran):
        fresh = _with_overspend(fresh, count.spent - outcome.outlay)
    if stall.sells:
        return _selling_again(fresh, outcome) if stall.sells == ran.sells else fresh
    if outcome.sold is None or stall.settings.expected != ran.settings.expected:
        return fresh
    fresh = fresh.set(seconds=0, wanted=stall.settings.expected)
    sold_out = 0 < ran.tickets <= outcome.sold and not ran.settings.raffle and keeps_step(fresh)
    goes = min(MOST_GOES, ceil(ran.tickets * MORE)) if sold_out else min(ran.most_goes, outcome.sold)
    return with_goes(fresh, goes)


def _selling_again(stall: Stall, outcome: Outcome) -> Stall:
    """Things sell as the leftovers show, or else in step with the takings. One that ran out is planned higher."""
    assert isinstance(stall.rules, Sales)
    gone = {same_name(name) for name, _ in stall.settings.last.ran_out} if stall.settings.last else set()

    things = outcome.things or [None] * len(stall.sells)
    known = [(sale.sold, went) for sale, went in zip(stall.sells, things, strict=True) if went is not None]
    planned = sum(sold for sold, _ in known)
    share = Fraction(sum(went for _, went in known), planned) if planned else outcome.share or Fraction(1)

    def again(sale: Sale, went: int | None) -> Sale:
        sold = sale.sold * share if went is None else Fraction(went)
        if gone & sale.used.keys():
            sold = max(sold, sale.sold * MORE) if went is None else went * MORE
        return replace(sale, sold=min(MOST_GOES, round(sold)))

    return replace(stall, rules=replace(stall.rules, sells=tuple(map(again, stall.sells, things))))


def _per_visitor(stall: Stall, before: Stall, visitors: int, *, anew: bool) -> Stall:
    """What followed the visitors does so from its new number, and so do the gifts that are hoped for again."""

    def share(each: Fraction | None, count: int, old: int) -> Fraction | None:
        return following(count, visitors) if each is not None and (anew or count != old) else each

    if not isinstance(rules := stall.rules, Sales):
        now, then = (it.settings.wanted or it.settings.goes for it in (stall, before))
        return stall.set(per_visitor=share(stall.settings.per_visitor, now, then))
    sells = (
        replace(sale, per_visitor=share(sale.per_visitor, sale.sold, old.sold))
        for sale, old in zip(stall.sells, before.sells, strict=True)
    )
    given = ((it.key, following(it.have, visitors)) for it in stall.items if it.hoped)
    gifts = ((key, each) for key, each in given if each)
    return replace(stall, rules=replace(rules, sells=tuple(sells), gifts=tuple(gifts)))


def _next_line(line: Line) -> Line:
    """An amount for every visitor is a price, which stays. Any other is expected to be what it really was."""
    known = line.actual is not None and not line.each and abs(line.actual) <= MOST_COSTS
    return replace(line, amount=line.actual or 0 if known else line.amount, actual=None)


def _costs(stall: Stall) -> object:
    return stall.settings.fixed_costs, [item.product for item in stall.items]


def _with_overspend(stall: Stall, over: int) -> Stall:
    """Nobody has said which thing cost more or less, so the difference goes to the other costs."""
    settings = stall.settings
    total, costs = min(MOST_COSTS, max(0, settings.fixed_costs + over)), dict(settings.itemised)
    if over > 0 and 0 < len(costs) < MOST_LINES:
        costs[OVERSPENT] = costs.get(OVERSPENT, 0) + total - settings.fixed_costs
    elif costs:
        # Each takes its share, so that next year's list still says what they are.
        rest, unit = total, 1 if stall.currency.places else 1_00
        for name, cost in settings.itemised:
            costs[name] = cost * total // max(1, settings.fixed_costs) // unit * unit
            rest -= costs[name]
        costs[max(costs, key=costs.__getitem__)] += rest
    return stall.set(fixed_costs=total, costs=tuple(costs.items()))
