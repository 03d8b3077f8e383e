"""Who helps on a stall, and when. Times are in minutes after midnight."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.errors import RulesError, at
from fairgames.common.names import LONGEST_TITLE, check_text, same_name
from fairgames.common.numbers import check_count

DAY = 24 * 60
MOST_NEEDED, MOST_SHIFTS = 50, 500

Span = tuple[int, int]


class Shift(Struct, frozen=True):
    """A helper's time on a stall. It is kept by the clock, so that a change of the slots moves nobody."""

    name: str
    start: int
    end: int

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_TITLE)
        if not 0 <= self.start < self.end <= DAY:
            raise RulesError("A shift must end after it begins, on the same day.", "hours")

    def overlaps(self, span: Span) -> bool:
        return self.start < span[1] and span[0] < self.end


class Rota(Struct, frozen=True):
    """A stall's shifts, and how many helpers are `needed` at a time."""

    shifts: tuple[Shift, ...] = ()
    needed: int = 1

    def __post_init__(self) -> None:
        with at("needed"):
            check_count(self.needed, 0, MOST_NEEDED)
        if len(self.shifts) > MOST_SHIFTS:
            raise RulesError(f"A stall has at most {MOST_SHIFTS} shifts.", "shifts")

    @property
    def nameless(self) -> "Rota":
        return Rota(needed=self.needed)

    def during(self, span: Span) -> list[Shift]:
        """Each is cut to the span."""
        found = (it for it in self.shifts if it.overlaps(span))
        return [Shift(it.name, max(it.start, span[0]), min(it.end, span[1])) for it in found]

    def lacking(self, span: Span) -> int:
        """How many more are needed, at the worst moment of the span."""
        shifts = self.during(span)
        moments = {span[0], *(it.end for it in shifts)} - {span[1]}
        there = (len({same_name(it.name) for it in shifts if it.start <= now < it.end}) for now in moments)
        return max(0, self.needed - min(there))

    def cleared(self, span: Span) -> "Rota":
        return replace(self, shifts=(*self.during((0, span[0])), *self.during((span[1], DAY))))

    def plus(self, shifts: Iterable[Shift]) -> "Rota":
        """One person's shifts that touch become one, under the spelling that was given last."""
        every = [*self.shifts, *shifts]
        spelt = {same_name(it.name): it.name for it in every}
        joined: list[Shift] = []
        every.sort(key=lambda it: (same_name(it.name), it.start))
        for key, own in groupby(every, lambda it: same_name(it.name)):
            first = len(joined)
            for shift in own:
                if joined[first:] and shift.start <= joined[-1].end:
                    joined[-1] = replace(joined[-1], end=max(shift.end, joined[-1].end))
                else:
                    joined.append(replace(shift, name=spelt[key]))
        return replace(self, shifts=tuple(joined))
