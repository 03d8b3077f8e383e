"""Packs, chances and times in words, and the cells of a fair's tables."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from fairgames.common.money import Amount, Currency
from fairgames.common.numbers import write_number, write_percent
from fairgames.common.order import natural_key
from fairgames.common.words import counted, isolated
from fairgames.fair.prizes import results_of
from fairgames.fair.stall import Stall
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Result
from fairgames.games.items import Item
from fairgames.sheets.numbers import rough_percent
from fairgames.sheets.sheet import Cell
from fairgames.sheets.words.rules import chance_in_words

if TYPE_CHECKING:
    from fairgames.fair.planning.budget import Purchase

HIDDEN = "Answers are hidden. Turn off View ▸ Hide answers to see the plan."
NO_COST = "Type what it costs, or how many you have."
MOST_NAMED = 3


def packs_text(item: Item, packs: int) -> str:
    return write_number(packs) if item.pack == 1 else f"{counted(packs, 'pack')} of {write_number(item.pack)}"


def prizes_as_read(result: Result, stall: Stall) -> str:
    """`Read as 2 × Lolly (10p each), and £1 in cash.`"""
    money, items = stall.currency, {item.name: item for item in stall.items}

    def cost(item: Item) -> str:
        if item.cost is None:
            return "donated" if item.have else "cost not known yet"
        return f"{money.fine(item.each)} each"

    told = [f"{write_number(count)} × “{isolated(name)}” ({cost(items[name])})" for name, count in result.prizes]
    told += [f"{money.write(result.pays)} in cash"] if result.pays else []
    return f"Read as {' + '.join(told)}." if told else ""


def chance_words(chance: Fraction, out_of: int = 0, *, rough: bool = False) -> str:
    """`1 in 6`, or `99 of 500` where there are so many to draw from."""
    if not chance:
        return "never"
    if out_of:
        return f"{write_number(round(chance * out_of))} of {write_number(out_of)}"
    return chance_in_words(chance, rough=rough)


def plain_percent(chance: float) -> str:
    """A volunteer has no use for a row of nines, or a power of ten."""
    if 0 < chance < 0.0001:
        return f"under {write_percent(0.0001)}"
    return "over 99%" if 0.99 < chance < 1 else rough_percent(chance)


def raffle_chances(rules: CustomGame, chances: Mapping[str, Fraction], tickets: int, sold: int) -> dict[str, Fraction]:
    """The winners are drawn, in order, from the tickets that are sold. An unsold ticket is one loser fewer."""
    among, undrawn = {}, sold
    for result in sorted(results_of(rules), key=lambda it: not (it.prizes or it.pays)):
        drawn = min(undrawn, round(chances.get(result.name, 0) * tickets))
        among[result.name], undrawn = Fraction(drawn, sold), undrawn - drawn
    return among


def shopping_order(purchase: "Purchase") -> tuple[Any, ...]:
    """What to buy, then what to find, then what is in hand."""
    return not purchase.packs, purchase.needed <= purchase.item.have - purchase.guessed, natural_key(purchase.item.name)


def to_ask(count: int) -> str:
    return f"Ask for {write_number(count)} to be donated."


def to_find(lacking: Sequence[tuple[str, int]]) -> str:
    """Of prizes that cannot be bought: each name, with how many more are needed."""
    named = ", ".join(f"{write_number(count)} × {isolated(name)}" for name, count in lacking[:MOST_NAMED])
    if len(lacking) > MOST_NAMED:
        return f"Still to find: {named}, and more."
    return f"Still to find: {named}." if lacking else ""


def some_names(names: Iterable[str]) -> str:
    """The first few, each once."""
    named = [isolated(name) for name in dict.fromkeys(names)]
    return ", ".join(named[:MOST_NAMED]) + (" and more" if named[MOST_NAMED:] else "")


def duration(minutes: float) -> str:
    hours, rest = divmod(max(1, round(minutes)), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (rest, "min")) if count)


def money_cell(cents: Amount | None, currency: Currency, *, signed: bool = False) -> Cell:
    """A spreadsheet gets an amount as a float, and a count as an int."""
    if cents is None:
        return Cell("–", None, "")
    return Cell(currency.write(cents, signed=signed), cents, round(Fraction(cents)) / 100)


def count_cell(count: int) -> Cell:
    return Cell(write_number(count), count, count)


def name_cell(name: str) -> Cell:
    return Cell(isolated(name), natural_key(name), name)
