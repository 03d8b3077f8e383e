"""What can be taught from one game, or one stage of a sweepstakes. Both papers are made from this."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from fairgames.common.money import Currency
from fairgames.common.work import Work
from fairgames.games.rules import Rules
from fairgames.lesson.papers.parts import Exercise
from fairgames.sheets.numbers import Number, as_written, exact_money, fraction, percent

MOST_CASES = 20
# The key of the case that stands for all that are not listed.
OTHERS = ""
ROUNDED = "The total is worked out before rounding, so the rounded amounts do not quite add up to it."


class Case(NamedTuple):
    """A result, by its key in a tally. `chance` is None if the game cannot be solved, and `gain` if it varies."""

    key: str
    label: str
    chance: Number | None
    gain: Number | None = 0


class Stakes(Struct, frozen=True):
    """The money of a game, in cents. `mean` is the sum of each probability times its gain, if that is known.

    The expected value is that sum, multiplied by the mean of any `multipliers`.
    """

    currency: Currency
    mean: Number | None
    verdict: str = ""
    gains: bool = True
    """False if the amounts are the values of prizes, from which no price has been taken."""
    multipliers: Sequence[int] = (1,)

    @property
    def multiplied(self) -> bool:
        return set(self.multipliers) != {1}

    @property
    def expected(self) -> str:
        times = Fraction(sum(self.multipliers), len(self.multipliers))
        return "" if self.mean is None else self.write(self.mean * times)

    @property
    def method(self) -> str:
        if self.multiplied:
            return f"Expected value: sum × ({' + '.join(map(str, self.multipliers))}) ÷ {len(self.multipliers)}"
        return "Expected value: the sum"

    @property
    def titles(self) -> list[str]:
        return ["Gain", "Probability × gain"] if self.gains else ["Value", "Probability × value"]

    def write(self, cents: Number) -> str:
        return exact_money(self.currency, cents, signed=self.gains)

    def gain_of(self, case: Case) -> str:
        if case.gain is None:
            return "varies" if case.label else ""
        return self.write(case.gain)

    def rounding(self, cases: Sequence[Case]) -> bool:
        """Whether the products, as they are printed, add up to other than their printed total."""
        if self.mean is None:
            return False
        return sum(map(as_written, self._products(cases, self.mean))) != as_written(self.mean)

    def products(self, cases: Sequence[Case]) -> list[str]:
        """Each probability times its gain. That of the cases not listed is what the others leave of the mean."""
        if self.mean is None:
            return [""] * len(cases)
        return list(map(self.write, self._products(cases, self.mean)))

    def _products(self, cases: Sequence[Case], mean: Number) -> list[Number]:
        known = [(case.chance or 0) * (case.gain or 0) for case in cases]
        return [mean - sum(known) if case.gain is None else each for case, each in zip(cases, known, strict=True)]


class Lesson(Struct, frozen=True):
    """What can be taught from one game or stage.

    `how` is how to play, and `exercises` are those that suit only this game. `caution` holds no answer.
    """

    how: Sequence[str]
    cases: Sequence[Case]
    stakes: Stakes | None = None
    exercises: Sequence[Exercise] = ()
    caution: str = ""
    secret: str = ""
    """What the secret pieces hold, if there are any."""
    independent: bool = True
    """Whether goes are pure chance, and none changes the next."""
    solved: bool = True


def few(cases: Sequence[Case]) -> list[Case]:
    """As many as a table holds: of more, the likeliest stretch, and one case for the rest."""
    if len(cases) <= MOST_CASES:
        return list(cases)
    size = MOST_CASES // 2 + 2
    sums = [0.0, *accumulate(float(case.chance or 0) for case in cases)]
    first = max(range(len(cases) - size + 1), key=lambda first: round(sums[first + size] - sums[first], 9))
    kept = cases[first : first + size]
    rest = None if cases[0].chance is None else 1 - sum(case.chance or 0 for case in kept)
    return [*kept, Case(OTHERS, "Any other result", rest, None)]


def exactly(chance: Number) -> str:
    """A fraction, where one can be read."""
    return fraction(chance, 11) or percent(chance)


class Whole(NamedTuple):
    """What a report says of the whole game: how to play, how its stages add up, and whether it is fair."""

    how: Sequence[str]
    worked: str = ""
    verdict: str = ""


def as_one(rules: Rules, lesson: Lesson, price: int) -> Work[Whole]:
    """For a game whose lesson is of the whole of it."""
    yield
    return Whole(lesson.how, verdict=lesson.stakes.verdict if lesson.stakes else "")
