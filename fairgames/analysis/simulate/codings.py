"""A number that is read when a go ends, as a whole number that can be part of a key."""

from collections.abc import Iterable
from math import ceil

from msgspec import Struct

from fairgames.analysis.simulate.bits import Array
from fairgames.analysis.simulate.numbers import Numbers
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.fixed_point import from_units
from fairgames.games.custom.formulas import Formula, Operation, magnitude
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import LARGEST_SCORE, MOST_THROWN, MOST_THROWS
from fairgames.games.custom.readings import Reading, common_denominator


class Coding(Struct, frozen=True):
    """A coding of numbers, all of whose codes are nearer to 0 than `beyond`.

    A code counts units of `denominator`. If that cannot be told, it is the numerator × `width` + the denominator - 1.
    """

    beyond: int
    denominator: int = 0
    width: int = 1

    @classmethod
    def in_units(cls, denominator: int, largest: Exact) -> "Coding":
        return cls(ceil(largest * denominator) + 1, denominator)

    def codes(self, numbers: Numbers) -> Array:
        if self.denominator:
            return numbers.in_units(self.denominator)
        numbers = numbers.lowest()
        codes: Array = numbers.top.astype(object) * self.width + (numbers.bottom - 1)
        return codes

    def numbers(self, codes: Array) -> Numbers:
        if self.denominator:
            return Numbers(codes, self.denominator)
        return Numbers(codes // self.width, codes % self.width + 1)

    def number(self, code: int) -> Exact:
        return from_units(code // self.width, self.denominator or code % self.width + 1)


def any_fraction(rules: CustomGame, readings: Iterable[Reading]) -> Coding:
    """For a game that is not plain. The step that ends a go may take its score, and then a counter, past the limit."""
    pieces = (*rules.pieces, *rules.scope.options)
    largest = max((magnitude((piece.numbers[0], piece.numbers[-1])) for piece in pieces if piece.numbers), default=0)
    face, longest = common_denominator(*pieces) * (ceil(largest) + 1), max(map(len, rules.thrown))

    def height(reading: Reading, stored: int) -> int:
        """A bound on its numerator and its denominator, given that of the score and the counters."""
        operands = {operand.text: height(operand, stored) for operand in reading.operands}

        def of(part: Formula) -> int:
            if isinstance(part, Operation):
                return 2 * of(part.left) * of(part.right)
            return operands[part] if isinstance(part, str) else max(abs(part.numerator), part.denominator)

        if reading.kind == "formula":
            return of(reading.formula or 0)
        return max(stored, face**longest if reading.kind == "product" else face * MOST_THROWN)

    stored = max([LARGEST_SCORE, *(2 * LARGEST_SCORE * height(it.add, LARGEST_SCORE) for it in rules.steps if it.add)])
    sets = (reading for step in rules.steps for rule in step.rules for _, reading in rule.sets)
    stored = max([stored, *(height(reading, stored) for reading in sets)])
    width = max((height(reading, stored) for reading in readings), default=1)
    return Coding((width + 1) * width, width=width)


def largest_score(rules: CustomGame) -> Exact:
    """Of a plain game. A go is stopped only after the throw that takes its score past the limit."""
    adds = (step.add.span(thrown) for step, thrown in zip(rules.steps, rules.thrown, strict=True) if step.add)
    loops = any(step in later for step, later in enumerate(rules.later_steps))
    most = max(map(magnitude, adds), default=0)
    return min(LARGEST_SCORE + most, (MOST_THROWS if loops else len(rules.steps)) * most)
