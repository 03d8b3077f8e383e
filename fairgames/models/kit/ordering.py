"""Arrays of row numbers, sorted and picked from quickly. NumPy loads on first use: never before the first paint."""

from array import array
from collections.abc import Callable, Collection, Sequence
from itertools import compress, count, islice
from operator import lt
from typing import Any, TypeVar

from fairgames.common.work import Work

Number = TypeVar("Number", int, float)

# Below this, Python is as quick as NumPy.
FEW = 5_000
_STEP = 10_000
_EXACT_AS_FLOAT = 2**53


def picked(values: "array[Number]", positions: "array[int]", chosen: bytearray) -> "array[Number]":
    """Those of `values` whose position has a 1 in `chosen`."""
    import numpy as np

    return array(values.typecode, np.asarray(values)[np.frombuffer(chosen, np.bool_)[positions]].tobytes())


def shifted(positions: "array[int]", first: int, by: int) -> "array[int]":
    """With `by` added to those from `first` up, as when a row before them comes or goes."""
    if len(positions) < FEW:
        return array("i", [position + by if position >= first else position for position in positions])
    import numpy as np

    numbers = np.asarray(positions)
    return array("i", (numbers + (numbers >= first) * np.intc(by)).tobytes())


def places_among(positions: "array[int]", wanted: Collection[int]) -> list[int]:
    if len(positions) < FEW or not wanted:
        return list(compress(count(), map(wanted.__contains__, positions))) if wanted else []
    import numpy as np

    chosen = np.zeros(max(max(wanted), int(np.max(positions))) + 1, np.bool_)
    chosen[list(wanted)] = True
    places: list[int] = np.flatnonzero(chosen[positions]).tolist()
    return places


def in_turn(length: int, *, descending: bool = False) -> "array[int]":
    if length < 50 * FEW:
        return array("i", range(length)[:: -1 if descending else 1])
    import numpy as np

    numbers = array("i")
    numbers.frombytes(np.arange(*(length - 1, -1, -1) if descending else (length,), dtype=np.intc).view(np.uint8).data)
    return numbers


def ranks_of(keys: list[Any], descending: bool) -> list[int]:
    """A stable sort, with the keys that are None last both ways."""
    ranks = [rank for rank, key in enumerate(keys) if key is not None]
    ranks.sort(key=keys.__getitem__, reverse=descending)
    return ranks + [rank for rank, key in enumerate(keys) if key is None] if len(ranks) < len(keys) else ranks


def ordered(rows: Sequence[Any], key: Callable[[Any], Any], descending: bool) -> Work["array[int]"]:
    """As `ranks_of`, in short steps. Python's own sort would hold every thread up until it was done."""
    keys: list[Any] = []
    kinds: set[type] = set()
    rising = True
    for start in range(0, len(rows), _STEP):
        keys += map(key, rows[start : start + _STEP])
        if str not in kinds:
            kinds.update(map(type, step := keys[max(0, start - 1) :]))
            rising = rising and kinds == {int} and all(map(lt, step, islice(step, 1, None)))
        yield
    if rising:  # as a history is, by its numbers
        return in_turn(len(keys), descending=descending)
    numeric = kinds <= {int, float, type(None)}
    if len(keys) < FEW or not (numeric or len(set(keys[:: len(keys) // 1_000])) < 100):
        return array("i", ranks_of(keys, descending))
    import numpy as np

    numbers = np.empty(len(keys))
    for start in range(0, len(keys) * numeric, _STEP):
        numbers[start : start + _STEP] = keys[start : start + _STEP]  # None becomes NaN, which sorts last
        yield
    if not numeric or (np.abs(numbers) >= _EXACT_AS_FLOAT).any():
        distinct: set[Any] = set()
        for start in range(0, len(keys), _STEP):
            distinct.update(keys[start : start + _STEP])
            yield
        rank_of = dict(zip(sorted(distinct - {None}), count(), strict=False))
        for start in range(0, len(keys), _STEP):
            numbers[start : start + _STEP] = list(map(rank_of.get, keys[start : start + _STEP]))
            yield
    return array("i", np.argsort(-numbers if descending else numbers, kind="stable").astype(np.intc).tobytes())
