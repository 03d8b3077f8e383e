"""What a game's questions need to know of a go, as one number: a note."""

from math import lcm

import numpy as np

from fairgames.analysis.simulate.bits import Array
from fairgames.analysis.simulate.codings import Coding, any_fraction, largest_score
from fairgames.analysis.simulate.readings import Throws
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.formulas import magnitude
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.readings import Reading


def _coding(rules: CustomGame, reading: Reading) -> Coding:
    if not rules.is_plain:
        return any_fraction(rules, [reading])
    if reading.kind == "score":
        return Coding.in_units(rules.score_denominator, largest_score(rules))
    throws = [thrown for thrown, means in zip(rules.thrown, rules.means_at, strict=True) if reading in means]
    denominator = lcm(*(reading.denominator(thrown, rules.score_denominator) for thrown in throws))
    return Coding.in_units(denominator, max((magnitude(reading.span(thrown)) for thrown in throws), default=0))


class Notes:
    """The coding of notes, which are all below `span`: a bit for each event, then a digit for each of the means.

    A digit is 0 for no number, and else counts from just below its lowest code.
    """

    def __init__(self, rules: CustomGame) -> None:
        self._rules = rules
        self.held_span = self.span = 1 << len(rules.events)
        self._digits: dict[Reading, tuple[Coding, int]] = {}
        for reading in rules.means:
            self._digits[reading] = (coding := _coding(rules, reading)), self.span
            self.span *= 2 * coding.beyond

    def at_end(self, seen: Throws, dtype: type) -> Array:
        """Of goes that end as they now stand."""
        step, held = seen.crowd.step, seen.crowd.held
        notes: Array = np.zeros(len(seen), dtype) if held is None else held.astype(dtype)
        for place, event in self._rules.events_at[step].items():
            if not event.step:
                notes += seen.all_hold(event.when).astype(np.int64) << place
        for reading in self._rules.means_at[step]:
            (coding, unit), read = self._digits[reading], seen.read(reading)
            digits: Array = coding.codes(read).astype(dtype) + coding.beyond
            notes += digits * unit * (1 if read.known is None else read.known)
        return notes

    def read(self, note: int) -> tuple[int, tuple[Exact | None, ...]]:
        """The events that held, and the number of each reading."""
        digits = ((coding, note // unit % (2 * coding.beyond)) for coding, unit in self._digits.values())
        return note % self.held_span, tuple(it.number(digit - it.beyond) if digit else None for it, digit in digits)
