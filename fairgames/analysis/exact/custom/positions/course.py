"""Where the goes of a game pass and end, and the odds that follow from that."""

from collections.abc import Callable
from fractions import Fraction
from math import log
from typing import NamedTuple

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.odds import LEAST_DOUBT, NEGLIGIBLE, CustomOdds, StepOdds
from fairgames.analysis.exact.custom.positions.graph import End, Label
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_THROWS
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import STOPPED, Ending, Result
from fairgames.games.custom.state import Stop

EverReached = Callable[[int], Work[Fraction | None]]
"""The chance that a go takes a step at all, for one that it may take often."""


class Course(NamedTuple):
    """The chance of each of the `ends` on a seat's turn, and the mean number of moves with each label.

    The other goes are `trapped` in a loop, or were `left` unfollowed.
    """

    ends: list[tuple[End, int, Fraction | float]]
    flows: list[tuple[Label, Fraction | float]]
    trapped: Fraction = Fraction()
    left: Fraction = Fraction()
    exact: bool = False


def course_odds(rules: CustomGame, course: Course, effort: Effort, ever: EverReached | None = None) -> Work[CustomOdds]:
    endings: dict[Ending, Fraction] = {}
    stops = dict.fromkeys(Stop, Fraction())
    results = {result.name: Fraction() for result in rules.result_named.values()}
    mean, whole = Fraction(), course.trapped + course.left
    # Floats add up to nearly 1, and what is sure must be shown as sure.
    for _, _, amount in course.ends:
        whole += Fraction(amount)
        if effort.spend(3):
            yield
    for end, seat, amount in course.ends:
        chance = Fraction(amount) / whole
        if isinstance(end.how, Stop):
            stops[end.how] += chance
        elif chance:
            value = end.value
            if end.how.wins and isinstance(value, int):
                value = (seat + value) % rules.players + 1
            ending = rules.ending(end.how, value)
            endings[ending] = endings.get(ending, 0) + chance
            results[ending.result] += chance
            mean += ending.gain * chance
        if effort.spend(20):
            yield
    never_ends = course.trapped / whole + stops[Stop.LOOPS] + stops[Stop.TOO_LONG]
    if unfinished := never_ends + stops[Stop.RUNS_OUT] + stops[Stop.OVERFLOWS] + stops[Stop.NO_FIT]:
        endings[STOPPED] = unfinished
    left = course.left / whole
    steps = yield from _steps(rules, course, sum(results.values(), Fraction()), ever)
    throws = sum(odds.throws for odds, step in zip(steps, rules.steps, strict=True) if step.throws)
    return CustomOdds(
        rules,
        {ending: endings[ending] for ending in rules.in_order(endings)},
        results,
        mean,
        steps,
        left,
        never_ends,
        stops[Stop.RUNS_OUT],
        stops[Stop.OVERFLOWS],
        course.exact,
        left * max((abs(ending.gain) for ending in endings), default=0) < LEAST_DOUBT,
        # As if the length of a go were geometric.
        outlasts_play=not never_ends and -log(NEGLIGIBLE) * float(throws) > MOST_THROWS,
        no_fit=stops[Stop.NO_FIT],
    )


def _steps(rules: CustomGame, course: Course, ended: Fraction, ever: EverReached | None) -> Work[tuple[StepOdds, ...]]:
    """The rules that lead to results share the chance that a go has `ended` in one, to the last digit."""
    decided = [[Fraction()] * len(thens) for thens in rules.thens]
    for label, flow in course.flows:
        for step, rule in label.taken:
            decided[step][rule] += Fraction(flow)
    pairs = ((step, *pair) for step, thens in enumerate(rules.thens) for pair in enumerate(thens))
    last = [(step, rule) for step, rule, then in pairs if isinstance(then, Result) and decided[step][rule]]
    whole = sum(decided[step][rule] for step, rule in last)
    for step, rule in last:
        decided[step][rule] *= ended / whole
    found = []
    for step, shares in enumerate(decided):
        visits = sum(shares, Fraction())
        chance: Fraction | None = min(visits, Fraction(1))
        if visits and step and step in rules.later_steps[step]:
            chance = (yield from ever(step)) if ever else None
        alone = rules.steps[step].throw and not rules.draws[step]
        steady = alone and not any(reading.from_go for reading in _asked(rules, step))
        varying = frozenset(() if steady else (rule for rule, share in enumerate(shares) if 0 < share < visits))
        each = tuple(share / visits for share in shares) if visits else ()
        found.append(StepOdds(visits, chance, each, varying=varying))
        yield
    return tuple(found)


def _asked(rules: CustomGame, step: int) -> list[Reading]:
    whens = rules.steps[step].only, *(rule.when for rule in rules.steps[step].rules)
    return [condition.tested.reading for when in whens for condition in when]
