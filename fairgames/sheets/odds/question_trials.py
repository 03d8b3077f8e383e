"""What a simulation makes of a game's questions: each one's answer so far, beside the exact one if that is known."""

from collections.abc import Sequence
from fractions import Fraction

from fairgames.analysis.joint import JointDistribution
from fairgames.analysis.simulate.sample import Sample
from fairgames.common.numbers import write_number
from fairgames.common.words import counted
from fairgames.games.custom.questions import Question
from fairgames.games.custom.readings import Reading
from fairgames.sheets.chart import Chart, Series
from fairgames.sheets.numbers import percent
from fairgames.sheets.odds.bars import read_percent
from fairgames.sheets.odds.experiment import NO_TRIALS, first_drawn
from fairgames.sheets.odds.working import result_cell
from fairgames.sheets.sheet import Cell, Fact, Listing, Picture, Sheet
from fairgames.sheets.words.questions import expression_words, notation

MOST_LINES = 4


def questions_sheet(questions: Sequence[Question], sample: Sample, exact: JointDistribution | None) -> Sheet:
    """The sentence and the figures are about the first question. Questions that share an axis share a chart."""
    numbered: dict[Reading | None, list[tuple[int, Question]]] = {}
    for place, question in enumerate(questions, 1):
        numbered.setdefault(question.mean, []).append((place, question))
    charts = (dict(kin[at : at + MOST_LINES]) for kin in numbered.values() for at in range(0, len(kin), MOST_LINES))
    pictures = [Picture(_name(list(its)), _settling(list(its.values()), sample, exact), NO_TRIALS) for its in charts]
    first, seen = questions[0], sample.joint
    figures = [Fact("Experimental answer", _answer(first, seen).text, f"{notation(first)}, experimental")]
    if exact:
        figures.append(Fact("Exact answer", _answer(first, exact).text, f"{notation(first)}, exact"))
    if first.given:
        met = write_number(seen.weight(first.given))
        figures.insert(0, Fact("Goes that met what is given", met, f"Goes with {expression_words(first.given)}"))
    return Sheet(_sentence(first, seen, exact), figures, pictures, [_listing(questions, seen, exact)])


def _name(places: Sequence[int]) -> str:
    return f"Question {places[0]}" if len(places) == 1 else f"Questions {', '.join(map(str, places))}"


def _written(mean: Fraction | float) -> str:
    return write_number(mean, at_most=4)


def _answer(question: Question, joint: JointDistribution) -> Cell:
    if (answer := joint.answer(question)) is None:
        return Cell("–")
    return Cell(_written(answer) if question.mean else percent(answer), answer, float(answer))


def _sentence(question: Question, seen: JointDistribution, exact: JointDistribution | None) -> str:
    goes, asked = counted(seen.total, "go", "goes"), notation(question)
    if not question.given:
        if question.ask:
            return f"Of {goes}, {write_number(seen.weight(question.ask))} had {expression_words(question.ask)}."
        return f"After {goes}, the estimate of {asked} is {_answer(question, seen).text}."
    given, met = expression_words(question.given), seen.weight(question.given)
    if exact and not exact.weight(question.given):
        return f"No go can have {given}, so {asked} has no answer."
    if not met:
        return f"No go has had {given} yet, so {asked} has no answer so far."
    told = f"Of {goes}, {write_number(met)} had {given}"
    if not question.ask:
        return f"{told}. The mean is of those alone."
    both = write_number(seen.weight(question.ask, question.given))
    return f"{told}, and {both} of those had {expression_words(question.ask)}."


def _listing(questions: Sequence[Question], seen: JointDistribution, exact: JointDistribution | None) -> Listing:
    rows = []
    for place, question in enumerate(questions):
        mean, given = question.mean, question.given
        goes = write_number(met := seen.weight_read(mean, given) if mean else seen.weight(given))
        times = met if mean else seen.weight(question.ask, given)
        share = Cell(goes if mean else f"{write_number(times)} of {goes}", times)
        row = [result_cell(notation(question), place), share, _answer(question, seen)]
        rows.append([*row, _answer(question, exact)] if exact else row)
    titles = ["Question", "Goes", "Experimental"]
    return Listing("Questions", [*titles, "Exact"] if exact else titles, rows)


def _settling(questions: Sequence[Question], sample: Sample, exact: JointDistribution | None) -> Chart | None:
    if not sample.trials:
        return None
    points = [point for point in sample.joints if first_drawn(sample.trials) <= point[0] < sample.trials]
    points.append((sample.trials, sample.joint))
    means, series = bool(questions[0].mean), []
    scale, ends = 1 if means else 100, [points[0][0], sample.trials]
    for colour, question in enumerate(questions):
        if exact and (answer := exact.answer(question)) is not None:
            series.append(Series("", "line", ends, [scale * float(answer)] * 2, colour, dashed=True))
        # There is no answer until some go has met what is given.
        found = {trials: scale * float(it) for trials, joint in points if (it := joint.answer(question)) is not None}
        if found:
            series.append(Series(notation(question), "line", list(found), list(found.values()), colour))
    name = "Mean" if means else "Relative frequency"
    return Chart(
        f"{name}; exact is dashed" if exact else f"{name} so far",
        "Goes",
        name,
        series,
        read_y=_written if means else read_percent,
        log_x=True,
        x_unit="log scale",
        y_unit="" if means else "%",
        x_reach=ends,
    )
