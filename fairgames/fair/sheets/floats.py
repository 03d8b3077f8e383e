"""The floats of a whole fair, and the one order from the bank that makes them up."""

from collections.abc import Sequence

from msgspec import Struct

from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.fair.coins import price_text
from fairgames.fair.fair import Fair
from fairgames.fair.floats import BANK_BAGS, added, float_of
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
    held: int
    """The cash for prizes that is in the floats, and so need not be brought as well."""


def float_sheet(fair: Fair, prize_cash: Sequence[int]) -> FloatSheet:
    money, floats = fair.currency, list(map(float_of, fair.stalls, prize_cash))
    order = added(*floats)

    def line(name: str, coins: Coins) -> list[Cell]:
        counts = (dict(coins).get(value, 0) for value, _ in order)
        cells = (count_cell(count) if count else Cell("–", 0, 0) for count in counts)
        return [name_cell(name), *cells, money_cell(worth(coins), money)]

    titles = "Stall", *(price_text(value, money) for value, _ in order), "Float"
    rows = [line(stall.title, coins) for stall, coins in zip(fair.stalls, floats, strict=True)]
    held = sum(cash for cash, coins in zip(prize_cash, floats, strict=True) if cash <= worth(coins))
    answer = f"Order {money.short(worth(order))} from the bank for the floats." if order else "No stall has a float."
    if held:
        answer += f" That includes {money.short(held)} for cash prizes."
    return FloatSheet(
        prize_cash,
        worth(order),
        answer,
        Listing("Floats", titles, rows, total=line("Total", order)),
        _order(order, money),
        held,
    )


def _order(order: Coins, money: Currency) -> Listing:
    titles: tuple[str, ...] = "Coin or note", "How many", "Amount"
    rows = [[Cell(price_text(value, money), value), count_cell(n), money_cell(value * n, money)] for value, n in order]
    total, note = [name_cell("Total"), Cell(""), money_cell(worth(order), money)], ""
    if bags := BANK_BAGS.get(money.code):
        whole = tuple((value, n + -n % bags.get(value, 1)) for value, n in order)
        for row, (value, n) in zip(rows, whole, strict=True):
            told = f"{write_number(n // bags[value])} × {money.short(value * bags[value])}" if value in bags else "–"
            row.append(Cell(told))
        titles, total = (*titles, "In whole bags"), [*total, money_cell(worth(whole), money)]
        if spare := worth(whole) - worth(order):
            note = f"If the bank gives only whole bags or rolls of coins, you will have {money.short(spare)} spare."
    return Listing("Order from the bank", titles, rows, note, total=total)


def paying_in(fair: Fair, prize_cash: Sequence[int]) -> Listing | None:
    """The stalls' takings as cash and card, if any tin or card was counted apart."""
    money, counted = fair.currency, []
    for stall, cash in zip(fair.stalls, prize_cash, strict=True):
        if (count := stall.settings.count).takings is not None:
            began = worth(float_of(stall, cash)) if count.less_float is None else count.less_float
            card = count.card or 0
            counted.append((stall.title, (count.takings - card + began, began, card, count.takings)))
    if all(it.settings.count.less_float is None and it.settings.count.card is None for it in fair.stalls):
        return None
    sums = [sum(amounts[place] for _, amounts in counted) for place in range(4)]
    *rows, total = (
        [name_cell(name), *(money_cell(amount, money) for amount in amounts)]
        for name, amounts in (*counted, ("Total", sums))
    )
    note = f"From these stalls there is {money.write(sums[0])} in cash to pay into the bank, floats included."
    counts = (it.settings.count for it in fair.stalls)
    if any(it.takings is not None and it.less_float is None and it.card is None for it in counts):
        note += " Takings that were typed as one figure are taken to be cash."
    return Listing(
        "Cash and card", ("Stall", "Cash", "Less the float", "Plus card", "Takings"), rows, note, total=total
    )


def coins_in_words(coins: Coins, currency: Currency) -> str:
    """`10 × 50p + 10 × £1`."""
    return " + ".join(f"{write_number(count)} × {price_text(value, currency)}" for value, count in coins)
