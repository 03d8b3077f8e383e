"""Changing what a selling stall sells, as it is typed."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import Currency
from fairgames.common.names import same_name, unused_name
from fairgames.fair.coins import in_coins, scale_of
from fairgames.fair.fair import Fair
from fairgames.fair.prize_text import read_prizes
from fairgames.fair.sales import Sale, Sales
from fairgames.fair.settings import CountUp, Sign, StallSettings
from fairgames.fair.stall import Stall, with_items
from fairgames.fair.visitors import joining
from fairgames.games.items import Item


def blank_sales(currency: Currency) -> Stall:
    thing = Sale("Thing to sell", in_coins(1_00 * scale_of(currency), currency), 60, Fraction(1, 5))
    sales = Sales("New stall", currency, (thing,))
    return Stall(sales, 0, (), StallSettings(sign=Sign(picture="none")))


def with_gate(fair: Fair, place: int) -> Fair:
    """With a line that every visitor pays made into a stall, which has a float, a tin, helpers and a sign."""
    line, others = fair.lines[place], (*fair.lines[:place], *fair.lines[place + 1 :])
    title = unused_name(line.name, (stall.title for stall in fair.stalls))
    sales = Sales(title, fair.currency, (Sale("Each person", line.amount, fair.crowd, Fraction(1)),))
    gate = Stall(sales, 0, (), StallSettings(sign=Sign(picture="none"), count=CountUp(line.actual)))
    return replace(fair, lines=others, stalls=(*fair.stalls, joining(gate, fair)))


def with_sells(stall: Stall, sells: Iterable[Sale], items: Iterable[Item] = ()) -> Stall:
    """It keeps the items that are still used, and takes any new ones from `items`."""
    assert isinstance(stall.rules, Sales)
    rules = replace(stall.rules, sells=tuple(sells))
    used = {key for sale in rules.sells for key in sale.used}
    kept = {item.key: item for item in (*stall.items, *items) if item.key in used}
    return with_items(replace(stall, rules=rules), kept.values())


def with_sale(stall: Stall, place: int, items: Iterable[Item] = (), **changes: Any) -> Stall:
    sells = stall.sells
    return with_sells(stall, (*sells[:place], replace(sells[place], **changes), *sells[place + 1 :]), items)


def with_helpers(stall: Stall, text: str) -> Stall:
    assert isinstance(stall.rules, Sales)
    return replace(stall, rules=replace(stall.rules, helpers=" ".join(text.split())))


def with_an_hour(stall: Stall, most: int) -> Stall:
    assert isinstance(stall.rules, Sales)
    return replace(stall, rules=replace(stall.rules, an_hour=most))


def with_another(stall: Stall) -> Stall:
    name = unused_name("Another thing", (sale.name for sale in stall.sells))
    like = stall.sells[-1]
    return with_sells(stall, (*stall.sells, replace(like, name=name, uses=())))


def without(stall: Stall, place: int) -> Stall:
    return with_sells(stall, (*stall.sells[:place], *stall.sells[place + 1 :]))


def with_uses(stall: Stall, place: int, text: str, shop: Iterable[Item] = (), earlier: Iterable[Item] = ()) -> Stall:
    """Read `Bun + 2 Sausages`. An item is as the stall had it `earlier`, or costs what it does in `shop`."""
    known = {item.key: replace(item, have=0, hoped=False) for item in shop if item.cost is not None}
    known |= {item.key: item for item in (*earlier, *stall.items)}
    if re.search(r"(?:^|[+,;]) ?(?:[0-9]*[.,/][0-9]+|[½¼¾]|half) (?!(?:l|litres?|kg)\b)", text.strip(), re.I):
        raise InputError("Count in whole portions: call the item a slice or a cup, and say how many are in a pack.")
    cash, uses = read_prizes(text, stall.currency, (item.name for item in known.values()))
    if cash:
        raise InputError("Name the item here, such as Bun. Its cost goes under Stock, below.")
    items = (known.get(same_name(name)) or Item(name) for name in uses)
    return with_sale(stall, place, items, uses=tuple(uses.items()))
