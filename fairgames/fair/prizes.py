"""Changing what a stall's results win, and what those prizes cost."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from fairgames.common.names import same_name
from fairgames.fair.fair import Fair
from fairgames.fair.prize_text import read_prizes
from fairgames.fair.settings import MOST_GOES
from fairgames.fair.stall import Stall, custom_rules_of, tickets_in, with_items
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Result
from fairgames.games.items import Item


def results_of(rules: CustomGame) -> list[Result]:
    """Those that a rule leads to, in their listed order."""
    reached = {result for step in range(len(rules.steps)) for result in rules.results_of(step)}
    return list(dict.fromkeys(result for result in rules.result_named.values() if result in reached))


def with_prizes(stall: Stall, result: str, text: str, shop: Iterable[Item] = (), earlier: Iterable[Item] = ()) -> Stall:
    """A prize is as the stall had it `earlier`, or else costs what the same thing does in `shop`."""
    rules = custom_rules_of(stall)
    known = {item.key: item for item in earlier if item.cost is not None or item.have}
    for item in (item for item in shop if item.cost is not None):
        own = known.get(item.key, Item(item.name, item.cost))
        known[item.key] = own if own.cost is None else replace(item, have=own.have, hoped=own.hoped)
    known |= {item.key: item for item in stall.items}
    cash, won = read_prizes(text, stall.currency, (item.name for item in known.values()))
    old = rules.result_named[result]
    new = replace(old, pays=cash, prizes=tuple(won.items()))
    results = tuple(new if each == old else each for each in dict.fromkeys([*rules.results, old]))
    given = dict.fromkeys(name for each in results for name, _ in each.prizes)
    return with_results(stall, tuple(known.get(same_name(name)) or Item(name) for name in given), results=results)


def with_results(stall: Stall, items: tuple[Item, ...], **changes: Any) -> Stall:
    """Change the rules, keep those of `items` that are still given, and sell no more goes than there are tickets."""
    rules = custom_rules_of(stall)
    given = {name for result in changes.get("results", rules.results) for name, _ in result.prizes}
    items = tuple(item for item in items if item.name in given)
    rules = replace(rules, **changes)
    tickets = tickets_in(rules)
    settings = stall.settings if tickets == stall.tickets else stall.settings.within(tickets or MOST_GOES)
    return replace(stall, rules=rules, items=items, settings=settings)


def with_item(fair: Fair, place: int, key: str, **changes: int | None) -> Fair:
    """Change an item of one stall. Other stalls that buy the same thing follow its cost and pack.

    A guess at what will be donated gives way to a number in hand, or to a cost.
    """
    old = next(item for item in fair.stalls[place].items if item.key == key)
    new = replace(old, **changes)
    if old.hoped and ("have" in changes or changes.get("cost") is not None):
        new = replace(new, have=changes.get("have") or 0, hoped=False)

    def changed(item: Item, own: bool) -> Item:
        if item.product != old.product or (not own and None in (old.cost, new.cost)):
            return item
        return new if own else replace(item, cost=new.cost, pack=new.pack)

    stalls = (
        with_items(stall, (changed(item, number == place) for item in stall.items))
        for number, stall in enumerate(fair.stalls)
    )
    return replace(fair, stalls=tuple(stalls))
