"""The floats of a whole fair, and the one order from the bank that makes them up."""

from collections.abc import Sequence

from msgspec import Struct

from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.fair.coins import price_text
from fairgames.fair.fair import Fair
from fairgames.fair.floats import added, float_of
from fairgames.fair.settings import Coins, worth
from fairgames.fair.sheets.words import count_cell, money_cell, name_cell
from fairgames.sheets.sheet import Cell, Listing


class FloatSheet(Struct, frozen=True):
    """What is said of a fair's floats. `prize_cash` is the part of each suggested float that is for cash prizes."""

    prize_cash: Sequence[int]
    total: int
    answer: str
    stalls: Listing
    order: Listing


def float_sheet(fair: Fair, prize_cash: Sequence[int]) -> FloatSheet:
    money, floats = fair.currency, list(map(float_of, fair.stalls, prize_cash))
    order = added(*floats)

    def line(name: str, coins: Coins) -> list[Cell]:
        counts = (dict(coins).get(value, 0) for value, _ in order)
        cells = (count_cell(count) if count else Cell("–", 0, 0) for count in counts)
        return [name_cell(name), *cells, money_cell(worth(coins), money)]

    titles = "Stall", *(price_text(value, money) for value, _ in order), "Float"
    rows = [line(stall.title, coins) for stall, coins in zip(fair.stalls, floats, strict=True)]
    wanted = [
        [Cell(price_text(value, money), value), count_cell(n), money_cell(value * n, money)] for value, n in order
    ]
    total = [name_cell("Total"), Cell(""), money_cell(worth(order), money)]
    return FloatSheet(
        prize_cash,
        worth(order),
        f"Order {money.short(worth(order))} from the bank for the floats." if order else "No stall has a float.",
        Listing("Floats", titles, rows, total=line("Total", order)),
        Listing("Order from the bank", ("Coin or note", "How many", "Amount"), wanted, total=total),
    )


def coins_in_words(coins: Coins, currency: Currency) -> str:
    """`10 × 50p + 10 × £1`."""
    return " + ".join(f"{write_number(count)} × {price_text(value, currency)}" for value, count in coins)
