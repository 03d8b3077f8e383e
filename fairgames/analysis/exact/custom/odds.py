"""What the solver finds out about a custom game."""

from fractions import Fraction
from math import fsum, sqrt

from msgspec import Struct

from fairgames.common.errors import InputError
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Ending

NEGLIGIBLE = Fraction(1, 10**9)
"""An endless game is followed until less than this is left."""
LEAST_DOUBT = Fraction(1, 100)
"""In cents: the most that what was not followed may seem to add to a mean that is given."""


class TooLargeError(InputError):
    """The refusal of a game that can be played and simulated, but not solved. The message says why."""


class StepOdds(Struct, frozen=True):
    """A step's odds: the mean number of `throws` of it, or visits to it, in a go, and the `chance` that there are any.

    `chance` is None only in a large circle of steps. `rules` has the chance that each rule decides a throw of this
    step, and last that none does. It is empty for a step that is never reached and asks for the score or the throws.
    The `shadowed` rules could hold, but an earlier one always decides first. The chance of those that are `varying`
    depends on the throws before, and is an average.
    """

    throws: Fraction
    chance: Fraction | None
    rules: tuple[Fraction, ...]
    shadowed: frozenset[int] = frozenset()
    varying: frozenset[int] = frozenset()

    @property
    def reached(self) -> bool:
        return self.throws > 0


class CustomOdds(Struct, frozen=True):
    """The exact odds of a custom game. Its `endings` can all happen, are in order, and with `left` add up to 1.

    `left` is above 0, and NEGLIGIBLE, if the game is endless. `results` are by name, not split by value, and list every
    result. `mean` is the expected gain in cents, in which a go that is not finished counts as 0.

    A go is not finished if it `never_ends`, if a bag `runs_out`, if a number `overflows`, or if there is `no_fit`
    for an `only`: those chances make up that of the ending STOPPED.
    """

    rules: CustomGame
    endings: dict[Ending, Fraction]
    results: dict[str, Fraction]
    mean: Fraction
    steps: tuple[StepOdds, ...]
    left: Fraction = Fraction()
    never_ends: Fraction = Fraction()
    runs_out: Fraction = Fraction()
    overflows: Fraction = Fraction()
    exact: bool = True
    """Whether `results` and `mean` are exact, as they can be in an endless game. If not, show no fractions of them."""
    mean_settles: bool = True
    """False if the pays grow as fast as their chances shrink, so that the true mean may be infinite."""
    outcomes: int | None = None
    """For a game of one throw: how many equally likely outcomes it has, in order and counting weights."""
    outlasts_play: bool = False
    """Whether goes are so long that play and simulation may stop some. These odds put no limit on the throws."""
    no_fit: Fraction = Fraction()

    @property
    def gains(self) -> dict[int, Fraction]:
        """The chance of each gain in cents, rising."""
        gains: dict[int, Fraction] = {}
        for ending, chance in self.endings.items():
            gains[ending.gain] = gains[ending.gain] + chance if ending.gain in gains else chance
        return dict(sorted(gains.items()))

    @property
    def deviation(self) -> float:
        """The standard deviation of the gain, in cents."""
        mean = float(self.mean)
        return sqrt(sum((ending.gain - mean) ** 2 * float(chance) for ending, chance in self.endings.items()))

    @property
    def edge(self) -> Fraction | None:
        """The share of the price that the player loses on average. None for a free game."""
        return -self.mean / self.rules.price if self.rules.price else None

    @property
    def unfinished(self) -> Fraction:
        return self.never_ends + self.runs_out + self.overflows + self.no_fit

    @property
    def mean_throws(self) -> Fraction:
        """Of a go. It means little if a go may never end."""
        return sum(
            (odds.throws for odds, step in zip(self.steps, self.rules.steps, strict=True) if step.throws), Fraction()
        )

    def spread(self, result: str) -> tuple[float, float | None] | None:
        """The mean and standard deviation of the numbers that split a result, when it comes up; None if not known."""
        parts = [(self.rules.number_in(it), chance) for it, chance in self.endings.items() if it.result == result]
        numbered = [(float(number), float(chance)) for number, chance in parts if number is not None]
        whole = fsum(chance for _, chance in numbered)
        if not whole or len(numbered) < len(parts):
            return None
        # What an endless game leaves out could add much to a mean of values that grow quickly.
        largest, left = max(abs(value) for value, _ in numbered), float(self.left) / whole
        if left * largest > 1e-5:
            return None
        mean = fsum(value * chance for value, chance in numbered) / whole
        deviation = sqrt(fsum((value - mean) ** 2 * chance for value, chance in numbered) / whole)
        return mean, deviation if left * largest**2 <= 1e-4 * deviation else None

    @property
    def never_reached(self) -> list[str]:
        """The game's own results that cannot come up."""
        return [result.name for result in self.rules.results if not self.results[result.name]]
