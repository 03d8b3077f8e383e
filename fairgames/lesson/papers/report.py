"""A pupil's project report on any game. It gives the facts, and the reasoning is the pupil's.

With the answers hidden, the theory is left for the pupil to fill in too.
"""

from typing import NamedTuple

from msgspec.structs import replace

from fairgames.common.words import capitalized, isolated
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST
from fairgames.games.kinds import same_chances
from fairgames.games.rules import Rules
from fairgames.lesson.kinds import is_estimated, stage_names
from fairgames.lesson.papers.kinds import PAPERS, lesson_of, sample_space
from fairgames.lesson.papers.lesson import ROUNDED, Lesson, exactly
from fairgames.lesson.papers.parts import Content, Exercise, Opening, Pictured, Prose, Section
from fairgames.lesson.papers.report_plays import real_plays
from fairgames.lesson.papers.tasks.asked import survey_diagram
from fairgames.lesson.papers.tasks.strategies import strategies_compared, strategies_told
from fairgames.lesson.papers.tasks.study import compared_strategies
from fairgames.lesson.tally import Tally
from fairgames.lesson.write_up import WriteUp
from fairgames.sheets.changes import changes_listing
from fairgames.sheets.diagrams.diagram import Diagram
from fairgames.sheets.sheet import Listing, text_row
from fairgames.sheets.words.stated import stated, with_strategy

PREDICTING = "Before playing, what did you think would happen, and why?"
REASONING = "Why did you make this change?"
CONCLUDING = "What did you find? How did your real plays compare with your prediction, and with the probabilities?"
CONCLUDING_BOTH = "Did your change do what you wanted? Use the real plays and the probabilities of both games."


class Trial(NamedTuple):
    """One version of a game with its goes. `price` is that of a ticket, for rules that name none."""

    tally: Tally
    price: int = 0


def project_report(
    trial: Trial, written: WriteUp, stage: int = 0, first: Trial | None = None, *, hidden: bool
) -> Work[list[Section]]:
    """With a `first` game, it is the report of a redesign. `stage` is the one whose real plays are shown."""
    rules = trial.tally.rules
    how, *rest = yield from _game(first or trial, stage, "first game" if first else "", hidden=hidden)
    opening = [how, Section("My prediction", [_own(written.prediction, PREDICTING, 2)]), *rest]
    if not first:
        return [*opening, Section("My conclusion", [_own(written.conclusion, CONCLUDING, 4)])]
    old = first.tally.rules
    changed = changes_listing(old, rules, hidden=hidden, tickets=(first.price, trial.price))
    changes = [changed, _own(written.reasoning, REASONING, 3)]
    if isinstance(old, CustomGame) and isinstance(rules, CustomGame) and old.about == rules.about:
        # The story is told once.
        trial = trial._replace(tally=replace(trial.tally, rules=replace(rules, about="")))
    new = yield from _game(trial, stage, "new game", hidden=hidden, drawn=not same_chances(old, rules))
    conclusion = Section("My conclusion", [_own(written.conclusion, CONCLUDING_BOTH, 5)])
    return [*opening, Section("What I changed, and why", changes), *new, conclusion]


def _own(typed: str, question: str, lines: int) -> Content:
    """What the pupil typed, or else room to write it."""
    written = "\n".join(map(isolated, typed.strip().splitlines()))
    return Prose(written) if written else Exercise(question, lines=lines)


def _game(trial: Trial, stage: int, which: str, *, hidden: bool, drawn: bool = True) -> Work[list[Section]]:
    """How to play comes first. `which` names one game of two, and its sample space is left out unless `drawn`."""

    def headed(title: str) -> str:
        return f"The {which}: {title}" if which else capitalized(title)

    rules, lessons = trial.tally.rules, list[Lesson]()
    if hidden and isinstance(rules, CustomGame) and rules.has_choice and BEST in rules.played_by:
        # Nobody can play Best, or work it out, without being told what it does.
        rules = rules.under(compared_strategies(rules)[0])
        trial = trial._replace(tally=replace(trial.tally, rules=rules))
    names = stage_names(rules)
    for place in range(len(names) or 1):
        lessons.append((yield from lesson_of(rules, place, hidden=hidden)))
    stage = min(stage, len(lessons) - 1)
    lesson, of_stage = lessons[stage], f" ({names[stage]})" if len(names) > 1 else ""
    whole = yield from PAPERS.of(rules).whole(rules, lessons[0], trial.price)
    how: list[Content] = [Opening(whole.how, lesson.caution, rules)]
    sections, under = [Section(headed("how to play"), how)], ""
    if isinstance(rules, CustomGame) and rules.has_choice:
        how += strategies_told(rules, rules.played_by)
        under = f" {with_strategy(rules)}"
    if lesson.solved:
        for told, diagram in (yield from _spaces(rules, stage, hidden=hidden)) if drawn else ():
            sections.append(Section(headed(f"sample space{of_stage}{told}"), [Pictured(diagram, hidden)]))
        if isinstance(rules, CustomGame) and rules.has_choice:
            compared = yield from strategies_compared(rules, hidden=hidden)
            sections.append(Section(headed("the strategies in theory"), [compared]))
        if lesson.stakes:
            titles = names if len(names) > 1 else ["Result"]
            working: list[Content] = [_working(*each, hidden) for each in zip(lessons, titles, strict=True)]
            if not hidden and any(it.stakes and it.stakes.rounding(it.cases) for it in lessons):
                working.append(Prose(ROUNDED))
            if whole.worked and not hidden:
                working.append(Prose(whole.worked))
            verdict = Prose(stated(rules, whole.verdict), strong=True)
            free = (
                isinstance(rules, CustomGame)
                and not rules.price
                and all(min(it.pays, it.each) >= 0 for it in rules.results)
            )
            asked = "What does the expected value tell you?" if free else "Is the game fair?"
            working.append(Exercise(asked, lines=2) if hidden else verdict)
            sections.append(Section(headed(f"expected value{under}"), working))
    title = "real plays beside the estimate" if is_estimated(rules) else "real plays beside theory"
    played = yield from real_plays(trial.tally, stage, lesson, hidden=hidden)
    return [*sections, Section(headed((title if lesson.solved else "real plays") + of_stage), played)]


def _spaces(rules: Rules, stage: int, *, hidden: bool) -> Work[list[tuple[str, Diagram]]]:
    """The sample space; in a game with a choice, that of each strategy, with words that say which."""
    games = [("", rules)]
    if isinstance(rules, CustomGame):
        if table := (yield from survey_diagram(rules, blank=hidden)):
            return [("", table)]
        if rules.has_choice:
            games = [(f" {with_strategy(it)}", it) for it in map(rules.under, compared_strategies(rules))]
    found = []
    for told, game in games:
        if diagram := (yield from sample_space(game, stage, blank=hidden)):
            found.append((told, diagram))
    return found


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
