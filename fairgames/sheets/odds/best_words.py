"""Best's table of decisions at one step, as a sentence if it comes to one."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from operator import eq, ge, le
from typing import Any

import numpy as np

from fairgames.analysis.coded import Coded
from fairgames.analysis.exact.custom.positions.codes import Array
from fairgames.analysis.exact.custom.positions.decisions import Decisions
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.values import Value, number_of
from fairgames.sheets.words.names import naming_of
from fairgames.sheets.words.readings import reading_words

ANY = "any choice is as good as another"
# Tests that go row by row are not tried on a longer table.
MOST_ROWS = 2_000
MOST_RUNS = 4

Kept = Sequence[Face]


def value_label(value: Value) -> str:
    if isinstance(value, Face):
        return isolated(value.label)
    return "none" if value is None else number_label(value)


def reading_name(rules: CustomGame, table: Decisions, place: int) -> str:
    return reading_words(table.readings[place], naming_of(rules, table.step)._replace(fresh=False, choosing=False))


def best_sentence(rules: CustomGame, table: Decisions) -> Work[str]:
    """With no capital or full stop; empty if there is none. It is right in every position, reached or not."""
    worths = []
    for row in range(len(table.chosen)) if len(table.chosen) <= MOST_ROWS else ():
        worths.append(table.worths(row))
        yield
    if worths and all(len(set(each.values())) == 1 for each in worths):
        return ANY
    best = [
        {option for option, worth in each.items() if worth == most} for each in worths for most in [max(each.values())]
    ]
    if table.shown:
        return _keeping(table, table.shown, best)
    if rules.steps[table.step].rethrow:
        return ""
    good = np.array([table.as_good(option) for option in range(len(table.options))])
    if len(always := np.flatnonzero(good.all(axis=1))):
        return f"choose {_option(table, always[0])}"
    for place, column in enumerate(table.columns):
        name = reading_name(rules, table, place)
        if told := _by_value(table, column, name, good) or _by_match(table, column, name, worths, best):
            return told
        yield
    return ""


def _option(table: Decisions, option: int) -> str:
    return isolated(table.options[option][0].label)


def _by_value(table: Decisions, column: Coded, name: str, good: Array) -> str:
    """`choose Roll when the score is 19 or less, and Hold when it is 21 or more; at 20, either is as good`."""
    size = len(column.values)
    fits = np.array([np.bincount(column.codes[~rows], minlength=size) == 0 for rows in good]).T
    if not fits.any(axis=1).all():
        return ""
    runs = [(options, list(run)) for options, run in groupby(range(size), lambda it: np.flatnonzero(fits[it]).tolist())]
    if len(runs) > MOST_RUNS:
        return ""

    def span(run: list[int]) -> str:
        values = [column.values[place] for place in run]
        low, high = value_label(values[0]), value_label(values[-1])
        if len(run) == 1 or any(number_of(value) is None for value in values):
            return " or ".join(map(value_label, values))
        return f"{high} or less" if not run[0] else f"{low} or more" if run[-1] == size - 1 else f"from {low} to {high}"

    sure = [(options[0], run) for options, run in runs if len(options) == 1]
    if len(sure) < 2:
        sure = [(options[0], run) for options, run in runs]
    clauses = [f"{_option(table, it)} when {'it' if at else name} is {span(run)}" for at, (it, run) in enumerate(sure)]
    told = f"choose {', '.join(clauses[:-1])}, and {clauses[-1]}"
    for options, run in runs:
        if all(run is not other for _, other in sure):
            either = "either" if len(table.options) == 2 else " or ".join(_option(table, it) for it in options)
            told += f"; when it is {span(run)}, {either} is as good"
    return told


def _by_match(
    table: Decisions, column: Coded, name: str, worths: Sequence[dict[int, float]], best: Sequence[set[int]]
) -> str:
    """`choose anything but the first pick`."""
    numbers = [option[0].number for option in table.options]
    if not worths or None in numbers:
        return ""
    values = [number_of(column.values[code]) for code in column.codes]
    for same, told in ((True, f"choose {name}"), (False, f"choose anything but {name}")):
        taken = (
            {it for it in each if (numbers[it] == value) == same} for each, value in zip(worths, values, strict=True)
        )
        if all(options and options <= good for options, good in zip(taken, best, strict=True)):
            return told
    return ""


def _keeping(table: Decisions, shown: Coded, best: Sequence[set[int]]) -> str:
    if not best:
        return ""
    hands: list[Kept] = [shown.values[code] for code in shown.codes]
    names = [sorted(face.name for face in option) for option in table.options]
    ways: dict[str, Callable[[Kept], list[Kept]]] = {
        "keep them all": lambda hand: [hand],
        "keep none": lambda hand: [()],
        "keep the largest set that match": _largest_sets,
    }
    for face in sorted({face for hand in hands for face in hand}, key=lambda it: (it.number or 0, it.name)):
        ways[f"keep each {value_label(face)}"] = partial(_those, face, eq)
        ways[f"keep each that is {value_label(face)} or more"] = partial(_those, face, ge)
        ways[f"keep each that is {value_label(face)} or less"] = partial(_those, face, le)
    for told, keep in ways.items():
        # Where a rule leaves several sets to keep, it is right only if all of them are.
        rows = (
            (sorted(it.name for it in kept), good)
            for hand, good in zip(hands, best, strict=True)
            for kept in keep(hand)
        )
        if all(any(names[option] == kept for option in good) for kept, good in rows):
            return told
    return ""


def _largest_sets(hand: Kept) -> list[Kept]:
    counts = Counter(face.key for face in hand)
    return [
        [face for face in hand if face.key == key] for key, count in counts.items() if count == max(counts.values())
    ]


def _those(mark: Face, compare: Callable[[Any, Any], bool], hand: Kept) -> list[Kept]:
    if compare is eq or mark.number is None:
        return [[face for face in hand if face.name == mark.name]]
    return [[face for face in hand if face.number is not None and compare(face.number, mark.number)]]
