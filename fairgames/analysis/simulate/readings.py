"""The readings of a custom game, taken from many throws at once. Decimals are held as whole numbers of units."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, reduce

import numpy as np

from fairgames.analysis.simulate.bits import Array
from fairgames.analysis.simulate.comparisons import Listed, asks_which_is_larger, fit, fit_by_order
from fairgames.analysis.simulate.crowd import Crowd, choices
from fairgames.analysis.simulate.numbers import LARGEST_PLAIN, Numbers, dtype_for, work_out
from fairgames.games.custom.fixed_point import to_units
from fairgames.games.custom.formulas import Formula, Operation, magnitude
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading, Seen, common_denominator
from fairgames.games.custom.scope import CHOICE, PLAYER
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Values, number_of

_NOT_WHOLE = LARGEST_PLAIN // 2
FACE_KINDS = ("piece", CHOICE)
"""The readings that give a face."""


class FaceTables:
    """A step's pieces, with what each of their distinct faces stands for.

    `numbers` are in units of `denominator`, and are all smaller than `beyond`.
    """

    def __init__(self, thrown: Sequence[Piece]) -> None:
        self.thrown = thrown
        pieces = dict.fromkeys(thrown)
        codes = {key: code for code, key in enumerate({face.key: 0 for piece in pieces for face in piece.distinct})}
        self.codes = {piece: np.array([codes[face.key] for face in piece.distinct], np.int16) for piece in pieces}
        self.denominator = common_denominator(*thrown)
        units = {piece: [to_units(face.number or 0, self.denominator) for face in piece.distinct] for piece in pieces}
        self.beyond = self.denominator + max((max(map(abs, numbers)) for numbers in units.values()), default=0)
        dtype = dtype_for(2 * len(thrown) * self.beyond)
        self.numbers: dict[Piece, Array] = {piece: np.array(units[piece], dtype) for piece in pieces}
        self.known = {piece: np.array([face.number is not None for face in piece.distinct]) for piece in pieces}

    @cached_property
    def wholes(self) -> dict[Piece, Array]:
        return {
            piece: np.array([face.number if isinstance(face.number, int) else _NOT_WHOLE for face in piece.distinct])
            for piece in self.numbers
        }


# Steps often throw the same pieces.
face_tables = lru_cache(maxsize=8)(FaceTables)


class Throws:
    """What the rules see of a crowd: the last throw of each go, and its state. Readings of the throw are `kept`."""

    def __init__(self, rules: CustomGame, crowd: Crowd, kept: dict[Reading, Numbers] | None = None) -> None:
        self.rules, self.crowd, self.shown = rules, crowd, crowd.shown
        self.kept = {} if kept is None else kept

    def __len__(self) -> int:
        return len(self.crowd)

    @cached_property
    def tables(self) -> FaceTables:
        return face_tables(() if self.crowd.last is None else self.rules.thrown[self.crowd.last])

    def take(self, rows: Array) -> "Throws":
        return Throws(self.rules, self.crowd.take(rows))

    def read(self, reading: Reading) -> Numbers:
        if reading.from_go:
            return _READINGS[reading.kind](self, reading)
        if reading not in self.kept:
            self.kept[reading] = (_READINGS[reading.kind] if self.shown else _of_nothing)(self, reading)
        return self.kept[reading]

    def listed(self, reading: Reading) -> Listed:
        if reading.kind == CHOICE and self.crowd.choice is not None:
            return choices(self.rules), self.crowd.choice
        if reading.kind == "piece" and (place := reading.places[0]) < len(self.shown):
            return self.tables.thrown[place].distinct, self.shown[place]
        return self.read(reading).coded()

    def holds(self, condition: Condition) -> Array:
        condition = condition.tested
        reading, values = condition.reading, condition.values
        if reading.kind == "piece" and reading.places[0] < len(self.shown):
            return self.showing(reading.places[0], values)
        if reading.kind == CHOICE:
            options, codes = self.listed(reading)
            return np.array(list(map(values.holds, options))).take(codes)
        read = self.read(reading)
        held: Array = reduce(np.logical_or, map(read.has, values.terms)) if values.terms else np.zeros(len(self), bool)
        if read.known is not None:
            held = held & read.known
        return ~held if values.negated else held

    def all_hold(self, conditions: Sequence[Condition]) -> Array:
        return reduce(np.logical_and, map(self.holds, conditions)) if conditions else np.ones(len(self), bool)

    def showing(self, place: int, values: Values) -> Array:
        return _faces_among(self.tables.thrown[place], values).take(self.shown[place])

    def rows(self, tables: dict[Piece, Array]) -> Array:
        return np.array([tables[piece].take(row) for piece, row in zip(self.tables.thrown, self.shown, strict=True)])

    @cached_property
    def numbers(self) -> Array:
        return self.rows(self.tables.numbers)

    @cached_property
    def total(self) -> Array:
        if len(self.shown) == 1:
            return self.tables.numbers[self.tables.thrown[0]].take(self.shown[0])
        total: Array = self.numbers.sum(axis=0)
        return total

    @cached_property
    def known(self) -> Array | None:
        """Which of `numbers` are not words; None if none is."""
        return None if all(known.all() for known in self.tables.known.values()) else self.rows(self.tables.known)

    @cached_property
    def repeats(self) -> Array:
        """For each letter, how many before it show the same."""
        codes = self.rows(self.tables.codes)
        same = ((codes[:place] == codes[place]).view(np.uint8) for place in range(len(codes)))
        return np.array([rows.sum(axis=0, dtype=np.uint8) for rows in same])

    def with_words_as(self, number: int) -> Array:
        return self.numbers if self.known is None else np.where(self.known, self.numbers, number)

    def of_numbers(self, units: Array, power: int = 1) -> Numbers:
        """For a reading that needs at least one number."""
        known = None if self.known is None else np.asarray(self.known.any(axis=0))
        return Numbers(units if known is None else units * known, self.tables.denominator**power, known)


@lru_cache(maxsize=4_096)
def _faces_among(piece: Piece, values: Values) -> Array:
    return np.array([values.holds(face) for face in piece.distinct])


def _of_nothing(throws: Throws, reading: Reading) -> Numbers:
    return Numbers.of([number_of(reading.of(Seen(())))]).take(np.zeros(len(throws), int))


def _product(throws: Throws, reading: Reading) -> Numbers:
    tables = throws.tables
    dtype = dtype_for(max(tables.beyond, magnitude(reading.span(tables.thrown)) * reading.denominator(tables.thrown)))
    return throws.of_numbers(throws.with_words_as(tables.denominator).astype(dtype).prod(axis=0), len(tables.thrown))


def _highest(throws: Throws) -> Array:
    highest: Array = throws.with_words_as(-throws.tables.beyond).max(axis=0)
    return highest


def _lowest(throws: Throws) -> Array:
    lowest: Array = throws.with_words_as(throws.tables.beyond).min(axis=0)
    return lowest


def _run(throws: Throws, _: Reading) -> Numbers:
    longest, run = np.zeros((2, len(throws)), np.int64)
    before = -LARGEST_PLAIN
    for row in np.sort(throws.rows(throws.tables.wholes), axis=0):
        gap = row - before
        run = np.where(gap <= 1, run + gap, row < _NOT_WHOLE)
        longest, before = np.maximum(longest, run), row
    return Numbers(longest)


def _count(throws: Throws, reading: Reading) -> Numbers:
    assert reading.counted
    counts, compared = np.zeros(len(throws), np.uint8), reading.counted_by
    named = {name: throws.listed(Reading(name)) for name in (compared.letters if compared else ())}
    for place, (piece, shown) in enumerate(zip(throws.tables.thrown, throws.shown, strict=True)):
        counts += fit(compared, (piece.distinct, shown), named) if compared else throws.showing(place, reading.counted)
    return Numbers(counts.astype(np.int64))


def _kept(throws: Throws, reading: Reading) -> Numbers:
    sign, word = -1 if reading.kind == "top" else 1, throws.tables.beyond
    best = np.sort(sign * throws.with_words_as(sign * word), axis=0)[: reading.kept]
    return Numbers(sign * np.where(best == word, 0, best).sum(axis=0), throws.tables.denominator)


def _piece(throws: Throws, reading: Reading) -> Numbers:
    (place,) = reading.places
    if place >= len(throws.shown):
        return _of_nothing(throws, reading)
    return Numbers(
        throws.numbers[place], throws.tables.denominator, None if throws.known is None else throws.known[place]
    )


def _choice(throws: Throws, _: Reading) -> Numbers:
    codes = np.zeros(len(throws), int) if throws.crowd.choice is None else throws.crowd.choice
    return Numbers.of(list(map(number_of, choices(throws.rules)))).take(codes)


def _formula(throws: Throws, reading: Reading) -> Numbers:
    operands = {operand.text: throws.read(operand) for operand in reading.operands}

    def value(part: Formula) -> Numbers:
        if isinstance(part, Operation):
            return work_out(part.sign, value(part.left), value(part.right))
        return operands[part] if isinstance(part, str) else Numbers.all(part, len(throws))

    return value(reading.formula or 0)


def _comparison(throws: Throws, reading: Reading) -> Numbers:
    compared, operands = reading.compared, reading.operands
    assert compared
    if len(operands) == 2 and asks_which_is_larger(compared) and all(it.kind not in FACE_KINDS for it in operands):
        held = fit_by_order(compared, *map(throws.read, operands))
    else:
        named = {operand.text: throws.listed(operand) for operand in operands}
        held = fit(compared, named[reading.text], named)
    return Numbers(held.astype(np.int64))


_READINGS: dict[str, Callable[[Throws, Reading], Numbers]] = {
    "total": lambda throws, _: Numbers(throws.total, throws.tables.denominator),
    "product": _product,
    "highest": lambda throws, _: throws.of_numbers(_highest(throws)),
    "lowest": lambda throws, _: throws.of_numbers(_lowest(throws)),
    "difference": lambda throws, _: throws.of_numbers(_highest(throws) - _lowest(throws)),
    "top": _kept,
    "bottom": _kept,
    "alike": lambda throws, _: Numbers(throws.repeats.max(axis=0).astype(np.int64) + 1),
    "different": lambda throws, _: Numbers((throws.repeats == 0).sum(axis=0)),
    "run": _run,
    "count": _count,
    "piece": _piece,
    "formula": _formula,
    "comparison": _comparison,
    "score": lambda throws, _: throws.crowd.score or Numbers.all(0, len(throws)),
    "throws": lambda throws, _: Numbers.all(throws.crowd.throws, len(throws)),
    "counter": lambda throws, it: throws.crowd.counters[throws.rules.slots.of(it.text, throws.crowd.player)],
    CHOICE: _choice,
    PLAYER: lambda throws, it: Numbers.all(throws.rules.slots.whose(it.text, throws.crowd.player) + 1, len(throws)),
}
