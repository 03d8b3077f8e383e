"""A fair's rota as a table, with its gaps and whoever is in two places at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from fairgames.common.names import same_name
from fairgames.common.words import counted, isolated
from fairgames.fair.fair import Fair
from fairgames.fair.occasion import write_opening_hours
from fairgames.fair.rota import Shift, Span
from fairgames.fair.rota_text import slots_of, write_names


class Turn(Struct, frozen=True):
    """One slot on one stall: who is there, how many more are needed, and who is also somewhere else."""

    names: str
    lacking: int
    twice: Sequence[str]

    @property
    def trouble(self) -> str:
        told = [f"Needs {self.lacking} more" if self.names else f"Needs {self.lacking}"] if self.lacking else []
        return ". ".join([*told, *(f"{isolated(name)} is in two places" for name in self.twice)])


class RotaSheet(Struct, frozen=True):
    """What is said of a rota. `turns` has a row for each stall, and `people` is each helper with their shifts."""

    slots: Sequence[Span]
    turns: Sequence[Sequence[Turn]]
    answer: str
    clashes: Sequence[str]
    people: Sequence[tuple[str, str]]


def rota_sheet(fair: Fair) -> RotaSheet:
    slots, people = slots_of(fair), defaultdict[str, list[tuple[Shift, int]]](list)
    for place, stall in enumerate(fair.stalls):
        for shift in stall.rota.shifts:
            people[same_name(shift.name)].append((shift, place))
    for own in people.values():
        own.sort(key=lambda it: it[0].start)
    clashes = [clash for own in people.values() for clash in _clashes(own)]
    twice = defaultdict[int, list[Shift]](list)
    for shift, *places in clashes:
        for place in places:
            twice[place].append(shift)

    def turn(place: int, slot: Span) -> Turn:
        rota, is_open = fair.stalls[place].rota, fair.hours and fair.hours[0] <= slot[0] < fair.hours[1]
        names = dict.fromkeys(it.name for it in twice[place] if it.overlaps(slot))
        return Turn(write_names(rota, slot), rota.lacking(slot) if is_open else 0, [*names])

    turns = [[turn(place, slot) for slot in slots] for place in range(len(fair.stalls))]
    titles = [isolated(stall.title) for stall in fair.stalls]
    return RotaSheet(
        slots,
        turns,
        _answer(len(people), sum(it.lacking for row in turns for it in row), len({it[0].name for it in clashes})),
        [f"{isolated(it.name)} is on both {titles[a]} and {titles[b]}, {_hours(it)}." for it, a, b in clashes],
        [
            (isolated(own[0][0].name), "; ".join(f"{_hours(it)} {titles[place]}" for it, place in own))
            for _, own in sorted(people.items())
        ],
    )


def _clashes(own: Sequence[tuple[Shift, int]]) -> Iterator[tuple[Shift, int, int]]:
    """The time when one person is on two stalls, and their places. The shifts are in order."""
    for (first, here), (second, there) in combinations(own, 2):
        if here != there and second.start < first.end:
            yield Shift(first.name, second.start, min(first.end, second.end)), here, there


def _hours(shift: Shift) -> str:
    return write_opening_hours((shift.start, shift.end))


def _answer(people: int, gaps: int, twice: int) -> str:
    told = [f"{counted(people, 'helper')}." if people else "Nobody is on the rota yet."]
    told.append(f"{counted(gaps, 'place')} still to fill." if gaps else "Every place is filled." if people else "")
    told.append(f"{counted(twice, 'person is', 'people are')} in two places at once." if twice else "")
    return " ".join(filter(None, told))
