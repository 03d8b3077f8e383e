"""A whole fair: one shopping list, and the stalls added up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from fairgames.fair.planning.plan import Plan
from fairgames.games.items import MOST_IN_HAND, Item


class Purchase(Struct, frozen=True):
    """An item, with all that the stalls have of it. `stalls` are the titles of those that need it, with how many."""

    item: Item
    stalls: tuple[tuple[str, int], ...]
    guessed: int = 0
    """How many of those that it has are gifts that are only hoped for."""

    @property
    def needed(self) -> int:
        return sum(needed for _, needed in self.stalls)

    @property
    def packs(self) -> int:
        return self.item.packs_for(self.needed)

    @property
    def cost(self) -> int:
        return self.packs * (self.item.cost or 0)


class Budget(Struct, frozen=True):
    """A fair's plans added up, in cents. Shared packs save outlay, and gain profit where leftovers are lost."""

    plans: Sequence[Plan]
    purchases: Sequence[Purchase]
    outlay_saved: int
    profit_gained: int
    lines: Sequence[int] = ()
    """The money that belongs to no stall. A cost is negative."""

    @property
    def shopping(self) -> int:
        return sum(purchase.cost for purchase in self.purchases)

    @property
    def outlay(self) -> int:
        return sum(plan.outlay for plan in self.plans) - self.outlay_saved - sum(min(0, it) for it in self.lines)

    @property
    def takings(self) -> Fraction:
        return sum((plan.takings for plan in self.plans), Fraction(sum(max(0, it) for it in self.lines)))

    @property
    def profit(self) -> Fraction:
        return sum((plan.mean_profit for plan in self.plans), Fraction(self.profit_gained + sum(self.lines)))


def budget_of(plans: Sequence[Plan]) -> Budget:
    return Budget(
        plans, _pooled(plans), _saved(plans), _saved([plan for plan in plans if not plan.stall.settings.kept])
    )


def shared_out(plans: Sequence[Plan]) -> list[dict[str, int]]:
    """What each stall begins with, by each item's key. What is over from shared packs goes where most are needed."""
    stock = [
        {need.item.key: need.item.have if need.item.cost is None else need.needed for need in plan.shopping.needs}
        for plan in plans
    ]
    users: dict[object, list[dict[str, int]]] = defaultdict(list)
    for plan, own in zip(plans, stock, strict=True):
        for need in plan.shopping.needs:
            users[need.item.product].append(own)
    for purchase in _pooled(plans):
        if (item := purchase.item).cost is not None:
            busiest = max(users[item.product], key=itemgetter(item.key))
            busiest[item.key] += item.have + purchase.packs * item.pack - purchase.needed
    return stock


def _pooled(plans: Iterable[Plan]) -> list[Purchase]:
    """Items are one if they have the same name, pack and cost. They are added up before they are rounded to packs."""
    shared: dict[object, list[tuple[Item, str, int]]] = defaultdict(list)
    guessed = Counter[object]()
    for plan in plans:
        for need in plan.shopping.needs:
            guessed[need.item.product] += need.item.have - need.item.in_hand
            shared[need.item.product].append((need.item, plan.stall.title, need.needed))
    return [
        Purchase(
            replace(uses[0][0], have=min(MOST_IN_HAND, sum(item.have for item, _, _ in uses))),
            tuple((title, needed) for _, title, needed in uses),
            guessed[product],
        )
        for product, uses in shared.items()
    ]


def _saved(plans: Sequence[Plan]) -> int:
    return sum(plan.shopping.cost for plan in plans) - sum(purchase.cost for purchase in _pooled(plans))
