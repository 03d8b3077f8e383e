"""A custom game's attachment: the `[items]` and `[stall]` of its file, which it carries so that saving loses nothing.

`[items]` is read here, as a worksheet needs the cost of the prizes. Only the fair reads `[stall]`.
"""

from collections.abc import Iterable
from fractions import Fraction

from fairgames.common.errors import RulesError, at
from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.files.tables import Number, Shape, Table, given, read_cents, read_whole, shaped, write_cents
from fairgames.games.custom.game import CustomGame
from fairgames.games.items import MOST_COSTS, MOST_ITEMS, Item


class _Item(Shape, kw_only=True):
    """An entry of `[items]`."""

    cost: Number | None = None
    pack: Number = 1
    have: Number = 0
    hoped: bool = False


def attachment(items: Iterable[Item], stall: Table | None = None) -> str:
    """The value of `CustomGame.attachment` that holds these."""
    listed: dict[str, Item] = {}
    for item in items:
        if listed.setdefault(item.key, item) is not item:
            raise RulesError(f"Two items are called “{item.name}”. Give each its own name.", "items")
    if len(listed) > MOST_ITEMS:
        raise RulesError(f"A game has 0 to {write_number(MOST_ITEMS)} items, not {write_number(len(listed))}.", "items")
    tables = given(items=write_items(listed.values())) | ({} if stall is None else {"stall": stall})
    if not tables:
        return ""
    import json

    return json.dumps(tables)


def attached_tables(rules: CustomGame) -> Table:
    import json

    return json.loads(rules.attachment) if rules.attachment else {}


def items_of(rules: CustomGame) -> tuple[Item, ...]:
    """Those attached, and then any other prize, with none to hand and no cost."""
    tables = attached_tables(rules).get("items", {})
    unlisted = {name: Table() for result in rules.results for name, _ in result.prizes if name not in tables}
    return tuple(read_items(tables | unlisted, rules.currency))


def prize_costs(rules: CustomGame) -> tuple[dict[str, Fraction], list[str]]:
    """What each result's prizes cost, in cents; and the prizes that are left out, as they have no cost to go by."""
    each = {item.name: item.each for item in items_of(rules) if item.cost is not None}
    costs = {
        it.name: sum((count * each[name] for name, count in it.prizes if name in each), Fraction())
        for it in rules.results
    }
    return costs, list(dict.fromkeys(name for it in rules.results for name, _ in it.prizes if name not in each))


def read_items(tables: Table, currency: Currency) -> list[Item]:
    items = []
    for name, table in tables.items():
        with at("items", name[:40]):
            item = shaped(table, _Item)
            cost = read_amount(item.cost, currency, "cost")
            pack, have = read_whole(item.pack, "pack"), read_whole(item.have, "have")
            items.append(Item(name.strip(), cost, pack, have, item.hoped))
    return items


def write_items(items: Iterable[Item]) -> Table:
    return {
        it.name: write_amounts(cost=it.cost) | given(pack=it.pack != 1 and it.pack, have=it.have, hoped=it.hoped)
        for it in items
    }


def read_amount(
    amount: Number | None, currency: Currency, key: str, least: int = 0, most: int = MOST_COSTS
) -> int | None:
    return None if amount is None else read_cents(amount, currency, key, most, least=least)


def write_amounts(**amounts: int | None) -> Table:
    return {key: write_cents(cents) for key, cents in amounts.items() if cents is not None}
