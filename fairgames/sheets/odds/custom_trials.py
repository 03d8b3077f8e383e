"""What a custom game makes of a sample: a count for each named result."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.odds import CustomOdds, TooLargeError
from fairgames.analysis.joint import JointDistribution
from fairgames.analysis.judge import Theory, go_theory
from fairgames.analysis.simulate.sample import Sample
from fairgames.common.numbers import write_number
from fairgames.common.words import counted
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_THROWS
from fairgames.games.custom.results import STOPPED, UNFINISHED, Ending
from fairgames.sheets.chart import Chart, Series
from fairgames.sheets.numbers import Number, percent
from fairgames.sheets.odds.bars import read_percent
from fairgames.sheets.odds.custom import NO_ANSWER, named_endings
from fairgames.sheets.odds.custom_verdict import has_cash, rules_cautions
from fairgames.sheets.odds.experiment import NO_TRIALS, Experiment, ExperimentRow, Words, first_drawn, money_measure
from fairgames.sheets.odds.question_trials import questions_sheet
from fairgames.sheets.odds.race import as_one_go, race_odds
from fairgames.sheets.odds.result_bars import PooledResult, alone, ending_cell, pool_bars, pools_of
from fairgames.sheets.odds.solved import odds_or_none, solved
from fairgames.sheets.sheet import Cell, Fact, Picture

MOST_LINES = 4
MOST_ROWS = 1_000


class CustomTheory(NamedTuple):
    """A custom game's exact odds, and the theory that a sample is held to. Both are None for one that is too large."""

    odds: CustomOdds | None
    theory: Theory | None
    joint: JointDistribution | None = None
    """For a game with questions."""
    race: "CustomTheory | None" = None
    """For a race: that of its winner."""


def custom_theory(rules: CustomGame) -> Work[CustomTheory]:
    odds, joint = (yield from odds_or_none(rules.without_questions)), None
    if rules.questions:
        with suppress(TooLargeError):
            joint = yield from solved(solve_joint, rules.observed)
    race = None
    if odds and rules.race and (winners := as_one_go(odds, (yield from race_odds(odds)))).endings:
        race = CustomTheory(winners, go_theory(winners))
    return CustomTheory(odds, go_theory(odds) if odds else None, joint, race)


def race_experiment(rules: CustomGame, sample: Sample, known: CustomTheory | None) -> Experiment:
    """For a sample whose trials are whole races."""
    race = known and (known.race or CustomTheory(None, None))
    goes = custom_experiment(rules.without_questions, sample, race, races=True)
    return replace(goes, words=Words("race", "races", "Races", "The winner of each race", "Winner", goes.words[-1]))


def custom_experiment(
    rules: CustomGame, sample: Sample, known: CustomTheory | None, *, races: bool = False
) -> Experiment:
    odds, theory, joint, _ = known or CustomTheory(None, None)
    cash = has_cash(rules) and not races
    seen = sample.endings
    weights = _weights(rules, seen, odds)
    pools = pools_of(rules, weights)
    rows = [_row(rules, pool, place, seen, odds) for place, pool in enumerate(pools)]
    bars, outcome = pool_bars(pools) if pools else (None, "Result")
    followed = list(range(len(pools)))
    if len(pools) > MOST_LINES:
        followed = [max(followed, key=lambda place: float(rows[place].chance or 0) if odds else rows[place].seen)]
    unsolved = NO_ANSWER if known and not odds else ""
    if odds and rules.questions and not joint:
        unsolved = "The questions are too large to work out exactly."
    notes = [rules_cautions(rules), unsolved, _stopped_note(rules, seen.get(STOPPED, 0))]
    if theory and odds and not odds.mean_settles:
        theory = replace(theory, mean=None, deviation=None)
    settling = _settling(sample, [(pools[place], rows[place].chance) for place in followed], races=races)
    return Experiment(
        Words("go", "goes", "Goes", "The result of each go", "Result", outcome),
        bars,
        rows,
        money_measure("Mean gain", rules.currency) if cash else None,
        theory,
        _figures(rows[followed[0]], sample.trials) if followed and not cash else (),
        [Picture("Settling down", settling, NO_TRIALS)],
        note=" ".join(filter(None, notes)),
        questions=questions_sheet(rules.questions, sample, joint) if rules.questions else None,
        listed=[
            _row(rules, alone(rules, each), place, seen, odds)
            for place, each in enumerate(weights)
            if len(weights) <= MOST_ROWS
        ],
    )


def _weights(rules: CustomGame, seen: Mapping[Ending, int], odds: CustomOdds | None) -> dict[Ending, Number]:
    """Every result that has a row. With no theory, one that is split by value has only the parts that came up."""
    if odds:
        return {ending: odds.endings.get(ending, 0) for ending in rules.in_order({*odds.endings, *seen})}
    whole = (ending for ending in named_endings(rules) if ending.value or not rules.result_named[ending.result].by)
    return {ending: seen.get(ending, 0) for ending in rules.in_order({*whole, *seen})}


def _row(
    rules: CustomGame, pool: PooledResult, place: int, seen: Mapping[Ending, int], odds: CustomOdds | None
) -> ExperimentRow:
    label = ending_cell(rules, pool.endings[0], place) if len(pool.endings) == 1 else Cell(pool.label, place)
    count = sum(seen.get(ending, 0) for ending in pool.endings)
    if not odds:
        return ExperimentRow(label, count, None)
    chances = [odds.endings.get(ending, Fraction()) for ending in pool.endings]
    return ExperimentRow(label, count, chances[0] if len(chances) == 1 else sum(map(float, chances)))


def _figures(row: ExperimentRow, trials: int) -> list[Fact]:
    seen = percent(Fraction(row.seen, trials)) if trials else "–"
    facts = [Fact("Relative frequency", seen, f"Relative frequency of “{row.label.text}”")]
    if row.chance is not None:
        facts.append(Fact("Probability", percent(row.chance), f"Probability of “{row.label.text}”"))
    return facts


def _stopped_note(rules: CustomGame, stopped: int) -> str:
    if not stopped:
        return ""
    stuck = "too little was left to draw" if rules.is_plain else "the game was stuck"
    why = f"{stuck}, or a limit such as {write_number(MOST_THROWS)} throws was reached"
    told = f"“{UNFINISHED}” counts {counted(stopped, 'go', 'goes')} in which {why}."
    return f"{told} The gain of such a go is zero." if has_cash(rules) else told


def _settling(sample: Sample, followed: Sequence[tuple[PooledResult, Number | None]], *, races: bool) -> Chart | None:
    """The relative frequency so far, against the probability as a dashed line."""
    if not sample.trials:
        return None
    points = [point for point in sample.shares if first_drawn(sample.trials) <= point[0] < sample.trials]
    points.append((sample.trials, sample.endings))
    x, series = [trials for trials, _ in points], []
    for colour, (pool, chance) in enumerate(followed):
        if chance is not None:
            series.append(Series("", "line", [x[0], x[-1]], [100 * float(chance)] * 2, colour, dashed=True))
        y = [100 * sum(counts.get(ending, 0) for ending in pool.endings) / trials for trials, counts in points]
        series.append(Series(pool.label, "line", x, y, colour))
    known = any(chance is not None for _, chance in followed)
    return Chart(
        "Relative frequency so far; probability dashed" if known else "Relative frequency so far",
        "Races" if races else "Goes",
        "Relative frequency",
        series,
        read_y=read_percent,
        log_x=True,
        x_unit="log scale",
        y_unit="%",
    )
