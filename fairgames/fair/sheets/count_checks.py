"""Questions to ask of a count-up whose figures do not agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.fair.coins import scale_of
from fairgames.fair.planning.plan import Plan
from fairgames.fair.stall import Stall

# Takings of this many times the plan have more likely lost their decimal point.
UNLIKELY = 8
# Some stock is dropped or given away, so takings may be out by this share, or by ten pounds or their like.
WASTE, LEAST_GAP = Fraction(1, 5), 10_00


def things_sold(plan: Plan) -> tuple[int | None, ...]:
    """For each thing on sale, going by the leftovers of the items that it alone uses. None where they do not tell."""
    stall = plan.stall
    users = Counter(key for sale in stall.sells for key in sale.used)
    went = {
        need.item.key: need.supply - left
        for need in plan.shopping.needs
        if (left := stall.settings.count.left_of(need.item)) is not None
        and users[need.item.key] == 1
        and not need.item.hoped
        and need.supply
        and left <= need.supply
    }
    return tuple(
        min((went[key] // each for key, each in sale.used.items() if key in went), default=None) for sale in stall.sells
    )


def count_doubts(stalls: Sequence[Stall], plans: Sequence[Plan | None]) -> list[list[str]]:
    """For each stall."""
    supply, left = Counter[str](), Counter[str]()
    # Prizes move from stall to stall on the day, so only the whole fair's count can be too high.
    for plan in filter(None, plans):
        for need in plan.shopping.needs:
            supply[need.item.key] += need.supply
            left[need.item.key] += plan.stall.settings.count.left_of(need.item) or 0

    def too_many(stall: Stall) -> Iterator[str]:
        for item in stall.items:
            if left[item.key] > supply[item.key] and stall.settings.count.left_of(item) and not item.hoped:
                found, planned = write_number(left[item.key]), write_number(supply[item.key])
                yield f"{isolated(item.name)}: check the count, as {found} are left and the plan began with {planned}."

    return [[*_of_takings(stall, plan), *too_many(stall)] for stall, plan in zip(stalls, plans, strict=True)]


def _of_takings(stall: Stall, plan: Plan | None) -> Iterator[str]:
    count, money = stall.settings.count, stall.currency
    if count.takings is None:
        return
    planned = plan.takings - plan.mean_cash if plan else 0
    if planned > 0 and count.takings >= UNLIKELY * planned:
        yield f"That is {write_number(count.takings // planned)} times the plan. Is a decimal point missing?"
    elif count.less_float is not None and count.takings < (count.card or 0):
        yield "The tin held less than its float. If the float was taken out already, use Takings."
    elif plan and (things := things_sold(plan)):
        worth = sum(sale.price * (sold or 0) for sale, sold in zip(stall.sells, things, strict=True))
        gap = worth - count.takings if None in things else abs(worth - count.takings)
        if worth and gap > WASTE * worth and gap > LEAST_GAP * scale_of(money):
            yield (
                f"The stock that went would sell for {money.write(worth)}, but the takings are "
                f"{money.write(count.takings)}. Check both: next year's plan goes by the stock."
            )
