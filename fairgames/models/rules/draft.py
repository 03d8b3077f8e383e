"""What every draft is made of: rows of typed fields, and bindings by which a form reads and writes them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from fairgames.common.errors import InputError, Nth, Place, at, place_words
from fairgames.common.money import Currency, OtherCurrencyError
from fairgames.common.numbers import read_count, read_percent, write_number

T = TypeVar("T")
S = TypeVar("S")
R = TypeVar("R", bound="Row")
_ANY_AMOUNT = 10**18


class Row(Struct, eq=False):
    """A mutable part of a draft. Two may say the same, so a row equals only itself.

    Whatever can be edited lies in rows and lists of rows, where `Editing` can see an edit and hold it back.
    """


class Binding(Generic[T]):
    """One field of one row, named so that mypy checks it: `Binding(prize, lambda prize: prize.value)`."""

    def __init__(self, row: R, field: Callable[[R], T]) -> None:
        self.row: Row = row
        self._field: Callable[[Any], Any] = field

    @property
    def name(self) -> str:
        # Given the class in place of a row, the lambda returns the field's slot.
        return str(self._field(type(self.row)).__name__)

    def get(self) -> T:
        value: T = self._field(self.row)
        return value

    def set(self, value: T) -> None:
        setattr(self.row, self.name, value)


class NumberDraft(Row):
    """A number or an amount of money in a list, as typed."""

    text: str

    def binding(self) -> Binding[str]:
        return Binding(self, lambda number: number.text)


class NamedDraft(Row):
    """A name and a number in a list, such as a bag's item. `was` is the name by which rules still know it."""

    name: str
    was: str
    number: str

    @classmethod
    def of(cls, name: str, number: int = 1) -> Self:
        return cls(name, name, write_number(number))

    def bindings(self) -> tuple[Binding[str], Binding[str]]:
        return Binding(self, lambda row: row.name), Binding(self, lambda row: row.number)

    def read(self, most: int) -> tuple[str, int]:
        return self.name.strip(), read_at("number", self.number, read_count, 1, most)


class Draft(Row, Generic[T]):
    """A game as it stands in its form, mistakes and all."""

    title: str
    currency: Currency

    def rules(self) -> T:
        """Raises a `RulesError` that leads to the first fault."""
        raise NotImplementedError

    def where(self, place: Place) -> str:
        """A fault's place as far as its row, such as `stage 2, prize 1`. The field itself is marked."""
        return place_words(place[:2]).replace("_", " ")

    def amounts(self) -> Iterable[Binding[str]]:
        """The fields that hold money."""
        return ()

    def currency_typed(self) -> Currency | None:
        """The currency of the first amount that is typed in one other than the game's."""
        return next(filter(None, (_other_currency(each.get(), self.currency) for each in self.amounts())), None)

    def has_one_amount(self) -> bool:
        """Whether no more than one field holds money, so that a change of currency can relabel nothing else."""
        nothing = ("", "0", self.currency.write(0), self.currency.short(0))
        held = (True for amount in self.amounts() if amount.get().strip() not in nothing)
        return len(list(islice(held, 2))) < 2

    def set_currency(self, currency: Currency) -> None:
        """Amounts keep their numbers."""
        for amount in self.amounts():
            amount.set(relabelled(amount.get(), self.currency, currency))
        self.currency = currency


def move(rows: list[R], row: R, by: int) -> None:
    place = rows.index(row)
    rows.insert(place + by, rows.pop(place))


def read_any_amount(text: str, currency: Currency) -> int:
    return currency.read(text, -_ANY_AMOUNT, _ANY_AMOUNT)


@lru_cache(maxsize=20_000)
def _other_currency(text: str, currency: Currency) -> Currency | None:
    with suppress(InputError):
        try:
            if currency.symbol not in text:
                read_any_amount(text, currency)
        except OtherCurrencyError as error:
            return error.currency
    return None


def relabelled(text: str, old: Currency, new: Currency) -> str:
    """The same number with the sign of `new`. What is no amount in `old` stays as typed."""
    with suppress(InputError):
        cents = read_any_amount(text, old)
        return new.short(cents) if old.places and text == old.short(cents) else new.write(cents)
    return text


def read_at(key: str, text: str, read: Callable[[str, int, int], int], least: int, most: int) -> int:
    with at(key):
        return read(text, least, most)


def read_each(part: str, rows: Iterable[S], read: Callable[[S], T], *within: str) -> tuple[T, ...]:
    """A fault is placed at the row's number, as the nth `part`."""
    found: list[T] = []
    try:
        for row in rows:
            found.append(read(row))
    except InputError:
        with at(*within, Nth(part, len(found) + 1)):
            raise
    return tuple(found)


def read_edge(text: str) -> Fraction:
    """A percentage, such as `0`, `2.5%` or `-1`."""
    edge = read_percent(text, f"0 or {write_number(2.5)}") / 100
    if not -1 <= edge <= 1:
        raise InputError("Type a percentage from -100 to 100.")
    return edge
