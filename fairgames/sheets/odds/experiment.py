"""The Simulate sheet of any game: what its trials gave, beside the theory if there is one to show."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import isfinite
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from fairgames.analysis.fit import Finding, Fit
from fairgames.analysis.judge import Theory, judge
from fairgames.analysis.simulate.sample import Sample
from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.common.words import counted
from fairgames.sheets.chart import Chart, Series
from fairgames.sheets.numbers import Number, exact_money, mean_money, rough_percent
from fairgames.sheets.odds.bars import Bars
from fairgames.sheets.odds.working import BLANK, number, share
from fairgames.sheets.sheet import Cell, Fact, FigureGroup, Listing, Picture, Sheet

FEW = 100
# The running mean is drawn over the last five powers of ten.
SPAN = 100_000
NO_TRIALS = "Press Run to see this."


class Words(NamedTuple):
    """What a game's trials are called: one, several, and on an axis; then the chart's title, and what its bars are."""

    trial: str
    trials: str
    axis: str
    title: str
    outcome: str
    outcome_axis: str = ""


class Measure(NamedTuple):
    """What is averaged. A sample's mean times `scale` is in `unit`, as `write` takes it, and is `least` or more."""

    name: str
    expected: str
    unit: str | Currency
    write: Callable[[float], str]
    scale: float = 1
    least: float = -np.inf


def money_measure(name: str, currency: Currency, cents: float = 1, least: float = -np.inf) -> Measure:
    """A sample's mean times `cents` is in cents, as is `least`."""

    def write(units: float) -> str:
        # What is left of zero after floats are summed is not an amount.
        return mean_money(currency, round(100 * units, 9))

    return Measure(name, "Expected value", currency, write, cents / 100, least / 100)


class ExperimentRow(NamedTuple):
    """An outcome, with how often it was seen, and its probability if that is known."""

    label: Cell
    seen: int
    chance: Number | None


class Experiment(Struct, frozen=True):
    """What a kind of game makes of a sample. There is a row for each bar, and then any for trials counted apart."""

    words: Words
    bars: Bars | None
    rows: Sequence[ExperimentRow]
    measure: Measure | None
    theory: Theory | None
    figures: Sequence[Fact] = ()
    pictures: Sequence[Picture] = ()
    groups: Sequence[FigureGroup] = ()
    note: str = ""
    small_print: str = ""
    listed: Sequence[ExperimentRow] = ()
    """The table's rows, if it has room for more than the chart."""
    questions: Sheet | None = None
    """What the game's own questions come to, which is shown before the rest."""


def experiment_sheet(experiment: Experiment, sample: Sample, goal: int = 0) -> Sheet:
    """While a run is heading for `goal` trials nothing is judged, and the bars are shares of that, so they grow."""
    theory, measure, words = experiment.theory, experiment.measure, experiment.words
    verdict = judge(theory, sample) if theory and sample.trials and not goal else None
    pictures = [Picture("Results", _outcomes(experiment, max(1, sample.trials, goal)), NO_TRIALS)]
    figures, groups = [Fact("Trials done", write_number(sample.trials))], list(experiment.groups)
    if measure:
        figures.append(Fact("Experimental mean", _written(measure, sample.mean), measure.name))
        pictures.append(Picture("Running mean", _running_mean(experiment, measure, sample), NO_TRIALS))
    if measure and theory:
        figures.append(Fact("Expected value", _expected(measure, theory.mean), measure.expected))
    if theory:
        checks = [Fact("Counts this far off", _often(verdict.counts_chance if verdict else None))]
        if measure and theory.deviation is not None:
            margin = f"±{_written(measure, theory.margin(sample.trials))}" if sample.trials else "–"
            checks.insert(0, Fact("95% band", margin, "95% band for the mean"))
        groups.insert(0, FigureGroup("What chance alone does", checks))
    seed = f"Seed {sample.seed}, series {sample.series}." if sample.series > 1 else f"Seed {sample.seed}."
    sheet = Sheet(
        _answer(words, sample.trials, verdict.fit if verdict else None, running=bool(goal)),
        [*figures, *experiment.figures],
        [*pictures, *experiment.pictures],
        [_listing(experiment, sample.trials)],
        groups,
        experiment.note,
        " ".join(filter(None, (seed, _band_note(experiment, sample), experiment.small_print))),
    )
    if not (lead := experiment.questions):
        return sheet
    if sample.trials and not goal:
        # The verdict is on the results alone, so it must not stand over a question's figures.
        judged = f"The results alone: {sheet.answer} " if verdict else ""
        sheet = replace(sheet, answer=lead.answer, small_print=judged + sheet.small_print)
    return _led_by(lead, sheet)


def _led_by(lead: Sheet, sheet: Sheet) -> Sheet:
    trials, *others = sheet.figures
    # The sentence and the figures already say all about a lone question.
    first, second = (lead, sheet) if len(lead.listings[0].rows) > 1 else (sheet, lead)
    return replace(
        sheet,
        figures=[trials, *lead.figures],
        pictures=[*lead.pictures, *sheet.pictures],
        listings=[*first.listings, *second.listings],
        groups=[FigureGroup("Results", others), *sheet.groups] if others else sheet.groups,
    )


def first_drawn(trials: int) -> float:
    """Where a running chart begins: the first few trials swing so widely that they would flatten all the rest."""
    return max(trials / SPAN, float(trials**0.25) if trials > FEW else 1)


def _answer(words: Words, count: int, fit: Fit | None, *, running: bool) -> str:
    trials = counted(count, words.trial, words.trials)
    if running:
        return "Playing…"
    if not count:
        return "Choose the number of trials, then press Run."
    if not fit:
        return f"These are the experimental results of {trials}."
    if fit.finding is Finding.WITHIN:
        return f"After {trials}, the gap between experiment and theory is within chance."
    if fit.finding is Finding.UNUSUAL:
        times = write_number(1 / fit.chance, 0)
        return f"After {trials}, the gap between experiment and theory is unusual: about 1 time in {times}, by chance."
    return f"After {trials}, the gap between experiment and theory is more than chance readily explains."


def _written(measure: Measure, mean: float | None) -> str:
    return measure.write(mean * measure.scale) if mean is not None and isfinite(mean) else "–"


def _expected(measure: Measure, mean: float | None) -> str:
    """Money has its fraction, if the float was made from a simple one."""
    if mean is None or not isfinite(mean) or not isinstance(measure.unit, Currency):
        return _written(measure, mean)
    if float(exact := Fraction(mean).limit_denominator(10_000)) != mean:
        return _written(measure, mean)
    return exact_money(measure.unit, 100 * exact * Fraction(str(measure.scale)))


def _often(chance: float | None) -> str:
    if chance is None:
        return "–"
    if Fit(chance).finding is Finding.BEYOND:
        return f"less than 1 time in {write_number(10_000)}"
    return f"{rough_percent(round(chance, 2 if chance > 0.01 else 5))} of the time"


def _band_note(experiment: Experiment, sample: Sample) -> str:
    theory = experiment.theory
    if not (experiment.measure and theory and theory.deviation):
        return ""
    if 0 < sample.trials < FEW:
        return "With so few trials the 95% band is only a rough guide."
    return "By chance alone, about 1 mean in 20 ends outside the 95% band, or more often if a rare prize is large."


def _outcomes(experiment: Experiment, out_of: int) -> Chart | None:
    if not (bars := experiment.bars):
        return None
    rows, words = experiment.rows[: len(bars.x)], experiment.words
    seen = bars.series("Experimental", [row.seen / out_of for row in rows], 1)
    series = [seen]
    if experiment.theory:
        exact = bars.series("Theoretical", [float(row.chance or 0) for row in rows], pale=True)
        series = [exact, replace(seen, width=0.55 * seen.width)]
    return bars.chart(words.title, words.outcome_axis or words.outcome, series, y_name="Relative frequency")


def _running_mean(experiment: Experiment, measure: Measure, sample: Sample) -> Chart | None:
    if not sample.trials:
        return None
    trace = [point for point in sample.trace if first_drawn(sample.trials) <= point[0] < sample.trials]
    trials, means = np.array([*trace, (sample.trials, sample.mean)]).T
    x, series, theory = trials.tolist(), [], experiment.theory
    if theory and theory.mean is not None:
        exact = np.full(len(trials), theory.mean * measure.scale)
        if theory.deviation is not None:
            margins = theory.margin(1) * measure.scale / np.sqrt(trials)
            low = (exact - margins).clip(measure.least).tolist()
            series.append(Series("95% band", "band", x, (exact + margins).tolist(), low=low))
        series.append(Series("Theoretical", "line", x, exact.tolist(), dashed=True))
    series.append(Series("Experimental", "line", x, (means * measure.scale).tolist(), 1))
    return Chart(
        "Running mean",
        experiment.words.axis,
        measure.name,
        series,
        read_y=measure.write,
        log_x=True,
        x_unit="log scale",
        y_unit=measure.unit,
    )


def _listing(experiment: Experiment, trials: int) -> Listing:
    rows = []
    for label, seen, chance in experiment.listed or experiment.rows:
        rows.append([label, number(seen), share(Fraction(seen, trials)) if trials else BLANK])
        if experiment.theory:
            rows[-1] += share(chance or 0), number((chance or 0) * trials, 1 if trials < 100_000 else 0)
    titles = [experiment.words.outcome, "Frequency", "Relative frequency"]
    if experiment.theory:
        return Listing("Experimental and theoretical", [*titles, "Probability", "Expected"], rows, spare=4)
    return Listing("Experimental results", titles, rows)
