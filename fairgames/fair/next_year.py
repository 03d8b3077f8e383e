"""What a stall begins with when it is run again, or copied."""

from collections.abc import Container, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.names import same_name
from fairgames.fair.as_run import as_run
from fairgames.fair.fair import Fair, Line
from fairgames.fair.prizes import without_guess
from fairgames.fair.sales import Sale, Sales
from fairgames.fair.settings import MOST_GOES, MOST_LINES, CountUp, LastTime
from fairgames.fair.sizing import with_goes
from fairgames.fair.stall import Stall
from fairgames.fair.visitors import share_of
from fairgames.games.items import MOST_COSTS, Item

OVERSPENT = "Over the plan last time"


class Outcome(Struct, frozen=True):
    """What a stall's day showed: the goes `sold`, if that is known, its planned `outlay`, and its `stock` by key."""

    sold: int | None = None
    outlay: int | None = None
    stock: Mapping[str, int] = {}
    share: Fraction = Fraction(1)
    """Its takings, over those that were planned."""


def copy_of(stall: Stall) -> Stall:
    """The same plan. The takings, the helpers and what is in hand stay with the stall that has them."""
    items = tuple(replace(item, have=0) for item in stall.items)
    stall = without_guess(stall, *(item.key for item in items))
    return replace(stall, items=items, ran=None, rota=stall.rota.nameless).set(count=CountUp(), last=None)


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
    stalls = (next_year(stall, it, fair.crowd, keeping) for stall, it in zip(fair.stalls, outcomes, strict=True))
    lines = tuple(_next_line(line) for line in fair.lines)
    return replace(fair, stalls=tuple(stalls), lines=lines, date=None)


def next_year(stall: Stall, outcome: Outcome, visitors: int, keeping: Container[str]) -> Stall:
    """With the leftovers in hand whose keys are in `keeping`, and with the goes and costs that the day showed."""
    # Nobody has yet agreed to help next year, and their names should not outlast the fair that they were given for.
    count, ran = stall.settings.count, as_run(stall)

    def carried(item: Item) -> Item:
        left = count.left_of(item)
        # What was donated is taken to be given again, and anything else that was not counted to be used up.
        if item.cost is None:
            return replace(item, have=max(item.have, left or 0) if item.key in keeping else item.have)
        return replace(item, have=left or 0 if item.key in keeping else 0)

    ran_out = tuple(
        (item.name, had) for item in stall.items if count.left_of(item) == 0 and (had := outcome.stock.get(item.key))
    )
    last = LastTime(count.takings, count.spent, outcome.sold or ran.settings.goes, ran_out)
    fresh = replace(stall, items=tuple(map(carried, stall.items)), ran=None, rota=stall.rota.nameless)
    fresh = fresh.set(count=CountUp(), last=None if count == CountUp() else last)
    # A figure that has been changed since the day was changed for next year.
    if count.spent is not None and outcome.outlay is not None and _costs(stall) == _costs(ran):
        fresh = _with_overspend(fresh, count.spent - outcome.outlay)
    if stall.sells:
        return _selling_again(fresh, outcome, visitors) if stall.sells == ran.sells else fresh
    if outcome.sold is None or stall.settings.expected != ran.settings.expected:
        return fresh
    goes = min(ran.most_goes, max(1, outcome.sold))
    each = None if stall.settings.per_visitor is None else share_of(goes, visitors)
    return with_goes(fresh.set(seconds=0, per_visitor=each, wanted=stall.settings.expected), goes)


def _selling_again(stall: Stall, outcome: Outcome, visitors: int) -> Stall:
    """Each thing sells in step with the takings. One that ran out is planned a quarter higher, and never lower."""
    assert isinstance(stall.rules, Sales)
    gone = {same_name(name) for name, _ in stall.settings.last.ran_out} if stall.settings.last else set()

    def again(sale: Sale) -> Sale:
        share = max(outcome.share, Fraction(5, 4)) if gone & sale.used.keys() else outcome.share
        sold = min(MOST_GOES, round(sale.sold * share))
        return (
            replace(sale, sold=sold, per_visitor=None if sale.per_visitor is None else share_of(sold, visitors))
            if sold != sale.sold
            else sale
        )

    return replace(stall, rules=replace(stall.rules, sells=tuple(map(again, stall.sells))))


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
    return stall.set(fixed_costs=total, costs=tuple(costs.items()))
