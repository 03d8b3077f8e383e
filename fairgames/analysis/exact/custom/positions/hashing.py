"""A hash table of rows of small whole numbers, searched for many rows at once."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairgames.common.work import Work

Array = NDArray[Any]

ROWS_A_STEP = 40_000
# 2⁶⁴ over the golden ratio, which scatters neighbouring numbers.
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


class RowTable:
    """Rows, each with a number. An entry is a column of `_entries`, with its number last; entry 0 is no row's.

    A slot holds an entry's place. A row's is the first from its hash on that holds it or is empty.
    """

    def __init__(self, width: int) -> None:
        self._entries, self._count = np.full((width + 1, 1), -1, np.int32), 1
        self._slots = np.zeros(8, np.int32)

    def find(self, columns: Sequence[Array]) -> Array:
        """-1 for a row that is not in it."""
        return self._numbers_at(self._search(columns))

    def numbers(self, columns: Sequence[Array], number: Callable[[Array], Work[Array]]) -> Work[Array]:
        """`number` gives those of new rows, from the place of one row of each kind."""
        yield from self._make_room(len(columns[0]))
        first = self._count
        slots, new = self._add(columns)
        if len(new):
            self._entries[-1, first : self._count] = yield from number(new)
        return self._numbers_at(slots)

    def _numbers_at(self, slots: Array) -> Array:
        numbers: Array = self._entries[-1].take(self._slots.take(slots))
        return numbers

    def _search(self, columns: Sequence[Array]) -> Array:
        hashes = np.zeros(len(columns[0]), np.uint64)
        for column in columns:
            hashes = ((hashes >> np.uint64(29) ^ hashes) + column.astype(np.uint64)) * _SCATTER
        slots = (hashes >> np.uint64(65 - len(self._slots).bit_length())).astype(np.intp)
        rows = np.arange(len(slots))
        while len(rows):
            entries, differs = self._slots.take(slots.take(rows)), np.zeros(len(rows), bool)
            for kept, column in zip(self._entries, columns, strict=False):
                differs |= kept.take(entries) != column.take(rows)
            rows = rows[differs & (entries > 0)]
            slots[rows] = (slots.take(rows) + 1) & (len(self._slots) - 1)
        return slots

    def _add(self, columns: Sequence[Array]) -> tuple[Array, Array]:
        """Each row's slot, and the rows that have become entries."""
        slots, added = self._search(columns), [np.zeros(0, np.intp)]
        rows = np.flatnonzero(self._slots.take(slots) == 0)
        while len(rows):
            # Of the rows that write to one slot, one reads its own mark back. The others search again.
            self._slots[slots[rows]] = ~rows
            won = self._slots.take(slots[rows]) == ~rows
            new, rows = rows[won], rows[~won]
            start, self._count = self._count, self._count + len(new)
            self._slots[slots[new]] = np.arange(start, self._count)
            self._entries[:-1, start : self._count] = [column.take(new) for column in columns]
            added.append(new)
            slots[rows] = self._search([column.take(rows) for column in columns])
            rows = rows[self._slots.take(slots[rows]) == 0]
        return slots, np.concatenate(added)

    def _make_room(self, more: int) -> Work[None]:
        if self._count + more <= self._entries.shape[1]:
            return
        old, room = self._entries[:, 1 : self._count], 1 << (self._count + more).bit_length()
        self._entries, self._count = np.zeros((len(old), room), np.int32), 1
        self._entries[-1, 0], self._slots = -1, np.zeros(2 * room, np.int32)
        for start in range(0, old.shape[1], ROWS_A_STEP):
            *columns, numbers = old[:, start : start + ROWS_A_STEP]
            _, new = self._add(columns)
            self._entries[-1, self._count - len(new) : self._count] = numbers.take(new)
            yield
