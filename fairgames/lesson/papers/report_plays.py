"""A project report's real plays, beside the theory of the rules that they were played under."""

from collections.abc import Sequence
from fractions import Fraction

from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.lesson.kinds import chance_title
from fairgames.lesson.papers.kinds import lesson_of
from fairgames.lesson.papers.lesson import OTHERS, Case, Lesson, few
from fairgames.lesson.papers.parts import Content, Prose
from fairgames.lesson.tally import Tally, shown_prediction
from fairgames.lesson.tally_sheet import NO_THEORY, TallySheet, tally_sheet
from fairgames.sheets.numbers import exact_money, percent, probability
from fairgames.sheets.sheet import Listing, text_row
from fairgames.sheets.words.stated import with_strategy


def real_plays(tally: Tally, stage: int, lesson: Lesson, *, hidden: bool) -> Work[list[Content]]:
    """A table of the goes; in a game with a choice, one for each strategy that was played."""
    shown = yield from tally_sheet(tally, stage, hidden=hidden)
    if not (isinstance(tally.rules, CustomGame) and tally.rules.has_choice):
        return _played(lesson, shown, "", theory=lesson.solved)
    contents = []
    for sheet in shown.compared or [shown]:
        if not sheet.strategy:
            contents += [*_played(lesson, sheet, "with players’ own choices", theory=False), Prose(NO_THEORY)]
        else:
            own = yield from lesson_of(sheet.tally.rules, stage, hidden=hidden)
            contents += _played(own, sheet, with_strategy(sheet.tally.rules), theory=own.solved)
    return contents


def _played(lesson: Lesson, played: TallySheet, how: str, *, theory: bool) -> list[Content]:
    """With `theory` it has columns for that, which are left to fill in while answers are hidden."""
    goes, predicted = played.goes, played.tally.prediction
    cases, counts = _counted_cases(lesson, played)
    columns = {"Result": [isolated(case.label) for case in cases]}
    if any(case.key in predicted for case in cases):
        columns["Class’s prediction"] = [shown_prediction(predicted.get(case.key, "")) for case in cases]
    columns["Frequency"] = [write_number(count) if goes else "" for count in counts]
    columns["Relative frequency"] = [percent(Fraction(count, goes)) if goes else "" for count in counts]
    if theory:
        chances, known = [case.chance or 0 for case in cases], played.has_theory
        columns[chance_title(played.tally.rules)] = [probability(it, 7) if known else "" for it in chances]
        columns["Expected frequency"] = [write_number(it * goes, 1) if known and goes else "" for it in chances]
    rows = list(map(text_row, zip(*columns.values(), strict=True)))
    form = Listing("Real plays", list(columns), rows, shares=(5, *[3.4] * (len(columns) - 1)))
    if not goes:
        return [Prose(f"Play the game{how and ' '}{how}, and record what happens.", leads=True), form]
    told = " ".join(filter(None, [counted(goes, "go was", "goes were"), "played", how]))
    if 0 < (here := sum(played.tally.here.counts.get(key, 0) for key in played.pooled)) < goes:
        told += f", {write_number(here)} of them on this computer"
    return [Prose(f"{told}. {_mean_gain(lesson, cases, counts)}".strip(), leads=True), form]


def _counted_cases(lesson: Lesson, played: TallySheet) -> tuple[Sequence[Case], list[int]]:
    goes, cases = played.goes, lesson.cases
    if goes and not cases[0].label:
        cases = few([Case(row.key, row.label, None, None) for row in played.rows if played.pooled.get(row.key)])
    counts = [played.pooled.get(case.key, 0) for case in cases]
    if goes > sum(counts):
        if cases[-1].key != OTHERS:
            cases, counts = [*cases, Case(OTHERS, "Any other result", 0, None)], [*counts, 0]
        counts[-1] = goes - sum(counts)
    return cases, counts


def _mean_gain(lesson: Lesson, cases: Sequence[Case], counts: Sequence[int]) -> str:
    gains = [(case.gain, count) for case, count in zip(cases, counts, strict=True) if count]
    if not (lesson.stakes and lesson.stakes.gains) or any(gain is None for gain, _ in gains):
        return ""
    mean = Fraction(sum((gain or 0) * count for gain, count in gains)) / sum(counts)
    return f"At the amounts above, the mean gain was {exact_money(lesson.stakes.currency, mean, signed=True)} a go."
