"""Exact arithmetic on many numbers at once: in 64 bits while they are enough, and then in Python's own integers."""

from collections.abc import Sequence
from functools import reduce
from math import ceil, floor, lcm

import numpy as np
from msgspec import Struct

from fairgames.analysis.simulate.bits import Array
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.fixed_point import from_units
from fairgames.games.custom.values import Term

LARGEST_PLAIN = 2**62
# Rows are told apart by a look-up, not a sort, if it needs no more than this many places for each.
SPARSEST = 8

Whole = Array | int
"""A whole number for each of many goes, or one for them all."""


class Numbers(Struct, frozen=True):
    """A number for each of many goes: `top` over a positive `bottom`, in any terms.

    Where `known` is false there is no number, and `top` is 0.
    """

    top: Array
    bottom: Whole = 1
    known: Array | None = None

    @classmethod
    def all(cls, number: Exact, count: int) -> "Numbers":
        return cls(np.full(count, number.numerator, dtype_for(abs(number.numerator))), number.denominator)

    @classmethod
    def of(cls, numbers: Sequence[Exact | None]) -> "Numbers":
        tops, bottoms = zip(*((number or 0).as_integer_ratio() for number in numbers), strict=True)
        known = np.array([number is not None for number in numbers]) if None in numbers else None
        return cls(narrowed(np.array(tops, object)), narrowed(np.array(bottoms, object)), known).lowest()

    @classmethod
    def joined(cls, parts: Sequence["Numbers"]) -> "Numbers":
        """End to end. All are known."""
        top, bottom = np.concatenate([part.top for part in parts]), parts[0].bottom
        if all(isinstance(part.bottom, int) for part in parts) and all(part.bottom == bottom for part in parts):
            return cls(top, bottom)
        return cls(top, np.concatenate([part.bottoms for part in parts]))

    @property
    def bottoms(self) -> Array:
        if isinstance(self.bottom, int):
            return np.full(len(self.top), self.bottom, dtype_for(self.bottom))
        return self.bottom

    @property
    def whole(self) -> bool:
        """Whether `top` alone gives them."""
        return isinstance(self.bottom, int) and self.bottom == 1

    def take(self, rows: Array) -> "Numbers":
        bottom = self.bottom if isinstance(self.bottom, int) else self.bottom.take(rows)
        return Numbers(self.top.take(rows), bottom, None if self.known is None else self.known.take(rows))

    def lowest(self) -> "Numbers":
        """In lowest terms."""
        if self.whole:
            return self
        common = np.gcd(self.top, self.bottoms)
        bottom = narrowed(self.bottoms // common)
        return Numbers(narrowed(self.top // common), 1 if size_of(bottom) == 1 else bottom, self.known)

    def in_units(self, denominator: int) -> Array:
        """`denominator` is a multiple of each number's own."""
        if isinstance(self.bottom, int) and not denominator % self.bottom:
            return times(self.top, denominator // self.bottom)
        units: Array = times(self.top, denominator) // self.bottoms
        return units

    def tolist(self) -> list[Exact | None]:
        if self.whole and self.known is None:
            return list(self.top.tolist())
        known = [True] * len(self.top) if self.known is None else self.known.tolist()
        parts = zip(self.top.tolist(), self.bottoms.tolist(), known, strict=True)
        return [from_units(top, bottom) if known else None for top, bottom, known in parts]

    def columns(self) -> list[Array]:
        """What tells them apart."""
        return [part for part in (self.top, self.bottom, self.known) if isinstance(part, np.ndarray)]

    def coded(self) -> tuple[list[Exact | None], Array]:
        """Some values, and the place of each number among them."""
        firsts, codes = distinct(self.columns())
        return self.take(firsts).tolist(), codes

    def replaced(self, where: Array, others: "Numbers") -> "Numbers":
        """With no record of which are known."""
        top = np.where(where, others.top, self.top)
        return Numbers(top, 1 if self.whole and others.whole else np.where(where, others.bottoms, self.bottoms))

    def has(self, term: Term) -> Array:
        """Whether each is among the values of this term, taking 0 for no number."""
        top, bottom = self.top, self.bottom
        if isinstance(bottom, int) and term.kind not in ("word", "prime"):
            divisor, left = term.divisor * bottom, term.left * bottom
            if term.kind == "span" or (divisor.denominator == left.denominator == 1 and divisor < LARGEST_PLAIN):
                held = _within(top, term, bottom)
                return held if term.kind == "span" else held & (top % int(divisor) == int(left))
        if term.kind == "span":
            return _all_of([_beyond(self, end, sign, term.strict) for end, sign in ((term.low, 1), (term.high, -1))])
        values, codes = self.coded()
        return np.array([term.has(value or 0) for value in values]).take(codes)


def work_out(sign: str, left: Numbers, right: Numbers) -> Numbers:
    """Their sum, difference, product or quotient. Dividing by 0 gives no number."""
    known = [part.known for part in (left, right) if part.known is not None]
    if sign == "/":
        known.append(right.top != 0)
        right = Numbers(np.where(right.top < 0, -right.bottoms, right.bottoms), np.maximum(abs(right.top), 1))
    if sign in "*/":
        top, bottom = times(left.top, right.top), _times(left.bottom, right.bottom)
    else:
        if isinstance(left.bottom, int) and isinstance(right.bottom, int):
            bottom = lcm(left.bottom, right.bottom)
            first, second = left.in_units(bottom), right.in_units(bottom)
        else:
            bottom = _times(left.bottom, right.bottom)
            first, second = times(left.top, right.bottom), times(right.top, left.bottom)
        if size_of(first) + size_of(second) >= LARGEST_PLAIN:
            first = first.astype(object)
        top = first + second if sign == "+" else first - second
    if not known:
        return Numbers(top, bottom)
    return Numbers(top * (sure := _all_of(known)), bottom, sure)


def times(numbers: Array, by: Whole) -> Array:
    if isinstance(by, int) and by == 1:
        return numbers
    product: Array = numbers.astype(dtype_for(size_of(numbers) * size_of(by)), copy=False) * by
    return product


def dtype_for(largest: Exact) -> type:
    return np.int64 if largest < LARGEST_PLAIN else object


def narrowed(numbers: Array) -> Array:
    return numbers.astype(dtype_for(size_of(numbers)), copy=False)


def size_of(numbers: Whole) -> int:
    """How far they reach from 0, and at least 1."""
    if isinstance(numbers, int):
        return max(1, abs(numbers))
    if not numbers.size:
        return 1
    # For a few numbers these are several times quicker to call than `max` and `min`.
    return max(1, int(numbers.item(numbers.argmax())), -int(numbers.item(numbers.argmin())))


def distinct(columns: Sequence[Array]) -> tuple[Array, Array]:
    """One row of each different kind, in rising order of the columns; and the place of each row's kind among those."""
    codes, span = np.zeros(len(columns[0]), np.int64), 1
    for column in columns:
        low = int(column.min())
        if (width := int(column.max()) - low + 1) == 1:
            continue
        if span * width >= LARGEST_PLAIN:
            codes = np.unique(codes, return_inverse=True)[1]
            column, low = np.unique(column, return_inverse=True)[1], 0
            span, width = int(codes.max()) + 1, int(column.max()) + 1
        digits = column - low if column.dtype == object else column.astype(np.int64, copy=False) - low
        codes, span = codes * width + digits.astype(np.int64, copy=False), span * width
    if span > SPARSEST * len(codes):
        different, codes = np.unique(codes, return_inverse=True)
        span = len(different)
    rows = np.full(span, -1)
    rows[codes] = np.arange(len(codes))
    return rows[rows >= 0], ((rows >= 0).cumsum() - 1).take(codes)


def _times(first: Whole, second: Whole) -> Whole:
    if isinstance(first, int):
        return first * second if isinstance(second, int) else times(second, first)
    return times(first, second)


def _within(units: Array, term: Term, denominator: int) -> Array:
    held = []
    if term.low is not None:
        low = term.low * denominator
        held.append(units > floor(low) if term.strict else units >= ceil(low))
    if term.high is not None:
        high = term.high * denominator
        held.append(units < ceil(high) if term.strict else units <= floor(high))
    return _all_of(held) if held else np.ones(len(units), bool)


def _beyond(numbers: Numbers, end: Exact | None, sign: int, strict: bool) -> Array:
    if end is None:
        return np.ones(len(numbers.top), bool)
    gap = sign * work_out("-", Numbers(numbers.top, numbers.bottom), Numbers.all(end, len(numbers.top))).top
    return gap > 0 if strict else gap >= 0


def _all_of(flags: Sequence[Array]) -> Array:
    return reduce(np.logical_and, flags)
