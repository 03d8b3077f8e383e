"""The working: a table of outcomes whose last column adds up to the expected value."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.common.order import natural_key
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.sheets.numbers import Number, exact_money, fraction, percent
from fairgames.sheets.sheet import Cell, Listing

BLANK = Cell("")
UNKNOWN = Cell("?", None, "")
LONGEST_IN_A_TABLE = 19
MOST_WAYS = 10**12
# A larger number of outcomes is given once, and not in every row.
SHORT_COUNT = 9_999
HIDDEN = "The answers are hidden. What do you predict?"


class WorkingLine(NamedTuple):
    """One outcome. `value` is in cents, or None if it varies. `ways` is (so many, out of so many)."""

    words: Sequence[Cell]
    chance: Number
    value: Number | None = 0
    ways: tuple[int, int] | None = None


class Worth(NamedTuple):
    """The two columns of money: what an outcome is worth, and that times its probability."""

    currency: Currency
    title: str
    product_title: str
    signed: bool = False

    @classmethod
    def value(cls, currency: Currency) -> "Worth":
        return cls(currency, "Value", "Probability × value")

    @classmethod
    def gain(cls, currency: Currency) -> "Worth":
        return cls(currency, "Gain", "Probability × gain", signed=True)

    def cell(self, cents: Number | None) -> Cell:
        if cents is None:
            return Cell("varies")
        text = exact_money(self.currency, cents, signed=self.signed)
        return Cell(text, cents, float(cents / 100))


def word(text: str) -> Cell:
    return Cell(isolated(text), natural_key(text), text)


def result_cell(name: str, place: int) -> Cell:
    return Cell(isolated(name), place, name, name)


def number(value: Number, places: int = 0) -> Cell:
    return Cell(write_number(value, places), value, value if isinstance(value, int) else float(value))


def share(chance: Number, write: Callable[[Number], str] = percent) -> Cell:
    return Cell(write(chance), chance, f"{float(100 * chance):.10g}%")


def working(
    name: str,
    titles: Sequence[str],
    lines: Sequence[WorkingLine],
    worth: Worth | None,
    note: str = "",
    *,
    total: Number | None = None,
) -> Work[Listing]:
    """`titles` are those of each line's words. With no `worth` there is no money.

    `total` is given if lines are left out. Fractions are left out if none but 0 and 1 can be written.
    """
    fractions = [_fraction(line.chance) for line in lines]
    exact = any(cell.text and cell.key % 1 for cell in fractions)
    counts = all(line.ways and line.ways[1] < MOST_WAYS for line in lines)
    rows = []
    for line, exactly in zip(lines, fractions, strict=True):
        money = [worth.cell(line.value), worth.cell(line.chance * (line.value or 0))] if worth else []
        rows.append(
            [
                *line.words,
                *([_ways(*line.ways)] if counts and line.ways else []),
                *([exactly] if exact else []),
                share(line.chance),
                *money,
            ]
        )
        yield
    columns = [*titles, *(["Outcomes"] if counts else []), "Probability", *(["Percent"] if exact else [])]
    if worth:
        columns += worth.title, worth.product_title
        summed = sum((line.chance * (line.value or 0) for line in lines), Fraction()) if total is None else total
        rows.append([Cell("Sum"), *[BLANK] * (len(columns) - 2), worth.cell(summed)._replace(key=None)])
    if counts and lines and (ways := lines[0].ways) and ways[1] > SHORT_COUNT:
        note = f"{note} There are {write_number(ways[1])} equally likely outcomes in all.".strip()
    spare = len(titles) if counts else len(titles) + 1 if exact and len(titles) > 1 else None
    return Listing(name, columns, rows, note, len(titles), spare)


def unworked(name: str, titles: Sequence[str], lines: Sequence[WorkingLine], worth: Worth | None) -> Listing:
    """The working with only what the rules say, for a class to finish."""
    rows = [[*line.words, UNKNOWN, *([worth.cell(line.value), UNKNOWN] if worth else [])] for line in lines]
    columns = [*titles, "Probability", *([worth.title, worth.product_title] if worth else [])]
    return Listing(name, columns, rows, worded=len(titles))


def _ways(ways: int, out_of: int) -> Cell:
    return Cell(
        f"{write_number(ways)} of {write_number(out_of)}" if out_of <= SHORT_COUNT else write_number(ways), ways, ways
    )


def _fraction(chance: Number) -> Cell:
    text = fraction(chance, LONGEST_IN_A_TABLE)
    # A spreadsheet takes 4/13 for a date, and 0 4/13 for the fraction.
    dated = text and chance % 1 and Fraction(chance).numerator <= 31
    return Cell(text, chance, f"0 {text}" if dated else text)
