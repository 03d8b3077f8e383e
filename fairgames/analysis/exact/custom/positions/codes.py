"""Values held as small whole numbers, and functions of them that are worked out once for each different input.

So a fraction, a face or a bag costs no more in an array than a digit does, and the rules' own scalar code decides
what everything means.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import prod
from typing import Any

import numpy as np

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.positions.hashing import ROWS_A_STEP, RowTable
from fairgames.analysis.exact.custom.positions.hashing import Array as Array
from fairgames.common.work import Work

MOST_CELLS = 1 << 23
MOST_AXES = 32


class Domain:
    """The values that something has taken so far. A value's code is its place."""

    def __init__(self, values: Iterable[Hashable] = ()) -> None:
        self.values: list[Any] = list(dict.fromkeys(values))
        self.codes: dict[Hashable, int] = {value: code for code, value in enumerate(self.values)}

    def code(self, value: Hashable) -> int:
        """A new value is added."""
        if (code := self.codes.setdefault(value, len(self.values))) == len(self.values):
            self.values.append(value)
        return code

    def coded(self, values: Sequence[Hashable]) -> list[int]:
        try:
            return [*map(self.codes.__getitem__, values)]
        except KeyError:
            return [*map(self.code, values)]


class RowIndex:
    """A table from rows of codes, one from each domain, to whole numbers.

    It is an array with a cell for every row until that would be too large. Rows beyond it are hashed.
    """

    def __init__(self, domains: Sequence[Domain], effort: Effort) -> None:
        self._domains, self._effort = domains, effort
        self._shape = [1] * len(domains)
        # A cell holds one more than its number, so that the pages of those never used are never touched.
        self._cells = np.zeros(1, np.int32)
        self._full = len(domains) > MOST_AXES
        self._beyond = RowTable(len(domains))

    def find(self, columns: Sequence[Array], size: int) -> Array:
        """-1 for a row that is not in it. This changes nothing, so any thread may ask."""
        inside = self._inside(columns, size)
        found = np.empty(size, np.intp)
        found[inside] = self._cells.take(self._packed([column[inside] for column in columns], int(inside.sum()))) - 1
        if not inside.all():
            found[~inside] = self._beyond.find([column[~inside] for column in columns])
        return found

    def find_one(self, codes: Sequence[int]) -> int:
        key = 0
        for code, length in zip(codes, self._shape, strict=True):
            if not 0 <= code < length:
                return int(self._beyond.find(list(np.array(codes)[:, None]))[0])
            key = key * length + code
        return int(self._cells[key]) - 1

    def numbers(self, columns: Sequence[Array], size: int, number: Callable[[Array], Work[Array]]) -> Work[Array]:
        """The number of each row. `number` gives those of new ones, from the place of one row of each kind."""
        if self._grow(columns):
            return (yield from self._in_cells(columns, size, number))
        inside = self._inside(columns, size)
        within, others = np.flatnonzero(inside), np.flatnonzero(~inside)
        found = np.empty(size, np.intp)
        own = [column[within] for column in columns]
        found[within] = yield from self._in_cells(own, len(within), lambda new: number(within[new]))
        for start in range(0, len(others), ROWS_A_STEP):
            rows = others[start : start + ROWS_A_STEP]
            found[rows] = yield from self._in_table(columns, rows, number)
            yield
        return found

    def _in_table(self, columns: Sequence[Array], rows: Array, number: Callable[[Array], Work[Array]]) -> Work[Array]:
        def add(new: Array) -> "Work[Array]":
            self._effort.spent += len(new) * len(columns) // 10
            return number(rows[new])

        self._effort.spend(50 + len(rows) * (4 + len(columns)) // 100)
        return self._beyond.numbers([column[rows] for column in columns], add)

    def _in_cells(self, columns: Sequence[Array], size: int, number: Callable[[Array], Work[Array]]) -> Work[Array]:
        keys = self._packed(columns, size)
        found = self._cells.take(keys)
        if np.count_nonzero(found) < size:
            (rows,) = (found == 0).nonzero()
            missing = keys[rows]
            # Of the rows that write to one cell, one reads its own mark back: no sorting is needed.
            self._cells[missing] = ~rows
            new = rows[self._cells.take(missing) == ~rows]
            self._cells[keys[new]] = (yield from number(new)) + 1
            found[rows] = self._cells.take(missing)
        return np.subtract(found, 1, dtype=np.intp)

    def _packed(self, columns: Sequence[Array], size: int) -> Array:
        keys = columns[0] if columns else np.zeros(size, np.intp)
        for column, length in zip(columns[1:], self._shape[1:], strict=True):
            keys = keys * length
            keys += column
        return keys

    def _inside(self, columns: Sequence[Array], size: int) -> Array:
        inside = np.ones(size, bool)
        for column, length in zip(columns, self._shape, strict=True):
            inside &= (column >= 0) & (column < length)
        return inside

    def _grow(self, columns: Sequence[Array]) -> bool:
        """Whether there is now a cell for each of these rows. A column may use little of its domain."""
        if self._full:
            return False
        shape = [
            length if len(domain.values) <= length else max(length, 1 << int(column.max(initial=0)).bit_length())
            for domain, column, length in zip(self._domains, columns, self._shape, strict=True)
        ]
        if shape == self._shape:
            return True
        if prod(shape) > MOST_CELLS:
            self._full = True
            return False
        # Memory is charged for as work is, so that one budget bounds both.
        self._effort.spent += (prod(shape) - prod(self._shape)) // 40
        cells = np.zeros(shape, np.int32)
        cells[tuple(map(slice, self._shape))] = self._cells.reshape(self._shape)
        self._cells, self._shape = cells.ravel(), shape
        return True


class Memo:
    """A function of values from `inputs`, applied to whole columns of their codes. It gives codes of `output`."""

    def __init__(
        self, function: Callable[..., Hashable], inputs: Sequence[Domain], output: Domain, effort: Effort, cost: int = 2
    ) -> None:
        self._function, self._inputs, self.output = function, inputs, output
        self._index, self._effort, self._cost = RowIndex(inputs, effort), effort, cost

    def __call__(self, columns: Sequence[Array], size: int) -> Work[Array]:
        def work_out(new: Array) -> "Work[Array]":
            codes: list[int] = []
            step = 1 + 1_000 // self._cost
            for start in range(0, len(new), step):
                rows = new[start : start + step]
                pairs = zip(self._inputs, columns, strict=True)
                values = [map(domain.values.__getitem__, column[rows].tolist()) for domain, column in pairs]
                codes += map(self.output.code, map(self._function, *values) if values else [self._function()])
                if self._effort.spend(10 + self._cost * len(rows)):
                    yield
            return np.array(codes)

        return self._index.numbers(columns, size, work_out)


def spans(firsts: Array, lengths: Array) -> tuple[Array, Array]:
    """The numbers in many ranges, one range after another; and for each, the place of its range."""
    owners = np.arange(len(firsts)).repeat(lengths)
    return np.arange(len(owners)) + (firsts - (lengths.cumsum() - lengths)).take(owners), owners


def batches(lengths: Array, most: int) -> list[slice]:
    """Runs of places whose lengths add up to about `most` each."""
    ends = lengths.cumsum()
    if len(ends) and ends[-1] <= most:
        return [slice(0, len(ends))]
    cuts = np.searchsorted(ends, np.arange(most, ends[-1], most)).tolist() if len(ends) else []
    edges = list(dict.fromkeys([0, *cuts, len(ends)]))
    return list(map(slice, edges, edges[1:]))
