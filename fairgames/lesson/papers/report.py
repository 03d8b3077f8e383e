"""A pupil's project report on any game. With the answers hidden, the theory is left for the pupil to fill in."""

from collections.abc import Sequence
from fractions import Fraction

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.lesson.kinds import chance_title, is_estimated, stage_names
from fairgames.lesson.papers.kinds import PAPERS, lesson_of, sample_space
from fairgames.lesson.papers.lesson import OTHERS, Case, Lesson, exactly, few
from fairgames.lesson.papers.parts import Content, Exercise, Opening, Pictured, Prose, Section
from fairgames.lesson.tally import Tally
from fairgames.lesson.tally_sheet import TallySheet, tally_sheet
from fairgames.sheets.numbers import exact_money, percent, probability
from fairgames.sheets.sheet import Listing, text_row

CONCLUDING = "What did you find? How did your real plays compare with what you expected, and what would you change?"


def project_report(tally: Tally, stage: int, price: int, conclusion: str, *, hidden: bool) -> Work[list[Section]]:
    """On the tally's rules. `stage` is the one whose sample space and real plays are shown, if there are stages."""
    rules, lessons = tally.rules, list[Lesson]()
    names = stage_names(rules)
    for place in range(len(names) or 1):
        lessons.append((yield from lesson_of(rules, place, hidden=hidden)))
    lesson, of_stage = lessons[stage], f" ({names[stage]})" if len(names) > 1 else ""
    whole = yield from PAPERS.of(rules).whole(rules, lessons[0], price)
    sections = [Section("How to play", [Opening(whole.how, lesson.caution)])]
    if lesson.solved:
        if diagram := (yield from sample_space(rules, stage, blank=hidden)):
            sections.append(Section(f"Sample space{of_stage}", [Pictured(diagram, hidden)]))
        if lesson.stakes:
            titles = names if len(names) > 1 else ["Result"]
            working: list[Content] = [_working(*each, hidden) for each in zip(lessons, titles, strict=True)]
            if whole.worked and not hidden:
                working.append(Prose(whole.worked))
            fair = Exercise("", lines=2) if hidden else Prose(whole.verdict, strong=True)
            sections += Section("Expected value", working), Section("Is it fair?", [fair])
    played = yield from tally_sheet(tally, stage, hidden=hidden)
    title = "Real plays beside the estimate" if is_estimated(rules) else "Real plays beside theory"
    title = (title if lesson.solved else "Real plays") + of_stage
    sections.append(Section(title, _real_plays(lesson, played)))
    written = "\n".join(map(isolated, conclusion.strip().splitlines()))
    ending = Prose(written) if written else Exercise(CONCLUDING, lines=4)
    return [*sections, Section("Conclusion", [ending])]


def _working(lesson: Lesson, title: str, hidden: bool) -> Listing:
    stakes, rows = lesson.stakes, []
    assert stakes
    for case, product in zip(lesson.cases, stakes.products(lesson.cases), strict=True):
        gain = stakes.gain_of(case)
        rows.append(
            [isolated(case.label), "" if hidden else exactly(case.chance or 0), gain, "" if hidden else product]
        )
    total = text_row([stakes.method, "", "", "" if hidden else stakes.expected])
    titles = [title, "Probability", *stakes.titles]
    return Listing("Working", titles, list(map(text_row, rows)), total=total, shares=(9, 3.4, 2.8, 4.6))


def _real_plays(lesson: Lesson, played: TallySheet) -> list[Content]:
    goes, cases = played.goes, lesson.cases
    if goes and not cases[0].label:
        cases = few([Case(row.key, row.label, None, None) for row in played.rows if played.pooled.get(row.key)])
    counts = [played.pooled.get(case.key, 0) for case in cases]
    if goes > sum(counts):
        if cases[-1].key != OTHERS:
            cases, counts = [*cases, Case(OTHERS, "Any other result", 0, None)], [*counts, 0]
        counts[-1] = goes - sum(counts)
    titles, rows = ["Result", "Frequency", "Relative frequency"], []
    for case, count in zip(cases, counts, strict=True):
        rows.append(
            [isolated(case.label), *([write_number(count), percent(Fraction(count, goes))] if goes else ["", ""])]
        )
        if played.has_theory:
            # A game with money has had its fractions in the working.
            chance = case.chance or 0
            rows[-1] += [
                percent(chance) if lesson.stakes else probability(chance),
                write_number(chance * goes, 1) if goes else "",
            ]
        elif lesson.solved:
            rows[-1] += ["", ""]
    if played.has_theory or lesson.solved:
        titles += [chance_title(played.tally.rules), "Expected frequency"]
    form = Listing("Real plays", titles, list(map(text_row, rows)), shares=(6, 3, 3, 4.4, 3)[: len(titles)])
    if not goes:
        return [Prose("Play the game, and record what happens.", leads=True), form]
    return [form, Prose(" ".join(filter(None, [played.answer, _mean_gain(lesson, cases, counts)])))]


def _mean_gain(lesson: Lesson, cases: Sequence[Case], counts: Sequence[int]) -> str:
    counted_gains = [(case.gain, count) for case, count in zip(cases, counts, strict=True) if count]
    if not (lesson.stakes and lesson.stakes.gains) or any(gain is None for gain, _ in counted_gains):
        return ""
    mean = Fraction(sum((gain or 0) * count for gain, count in counted_gains)) / sum(counts)
    return f"The mean gain of these goes is {exact_money(lesson.stakes.currency, mean, signed=True)}."
