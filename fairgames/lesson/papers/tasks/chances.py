"""Probabilities to work out, and the working that the key shows for them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.games.custom.expressions import Name
from fairgames.games.custom.questions import Question
from fairgames.games.worksheet import Level
from fairgames.lesson.papers.lesson import Case
from fairgames.lesson.papers.tasks.study import Study, is_simple
from fairgames.lesson.papers.tasks.task import EXTENSION, FROM_CORE, ONE_PROBABILITY, Task, answer_cell, steps
from fairgames.sheets.diagrams.diagram import Diagram, Grid, Tree
from fairgames.sheets.questions.figures import MINUS, Rounded, about, equation, joined
from fairgames.sheets.sheet import Cell, Listing, text_row
from fairgames.sheets.words.questions import notation
from fairgames.sheets.words.values import quoted


def probabilities(study: Study, levels: tuple[Level, ...], *, pictured: bool) -> Task:
    """Unless its outcomes are `pictured`, a game of several throws needs room to list them."""
    goes, key = study.goes, study.key
    # A worked row would give a secret away, and one of only two would leave little to do.
    example = study.level == "support" and not study.lesson.secret and len(study.shown.cases) > 2
    rows: list[list[Cell]] = []
    for place, case in enumerate(study.shown.cases):
        chance, shown = case.chance or 0, key or (example and not place)
        often = chance * goes
        rounded = write_number(often) if not Fraction(often) * 10 % 1 else Rounded(write_number(often, 1))
        sum_ = joined(" × ", [study.write(chance), write_number(goes)])
        found = [working(study, case), about(study.write(chance)), equation(sum_, rounded)] if shown else [""] * 3
        rows.append(text_row([isolated(case.label), *(Cell(text, answer=key) for text in found)]))
    total = text_row(["Total", "", answer_cell(study.write(Fraction(1)), shown=key), write_number(goes)])
    titles = ["Result", "Working", "Probability", f"Expected frequency in {write_number(goes)} goes"]
    asked = f"Work out the probability of each result, and how often you would expect it in {write_number(goes)} goes."
    if study.game and study.game.one_throw and study.game.thrown[0][0].rows and len(study.game.thrown[0]) == 1:
        asked += f" There are {study.outcomes} equally likely paths: count them with Pascal’s triangle."
    elif not study.diagram and study.outcomes and study.game and len(study.game.thrown[0]) > 1:
        asked += f" There are {study.outcomes} equally likely outcomes: list those that you need, in every order."
    if study.level == "support":
        asked += f" Expected frequency = probability × {write_number(goes)}."
    if not all(is_simple(case.chance or Fraction()) for case in study.lesson.cases) and not study.lesson.secret:
        asked += " You may give decimals."
    form = Listing("Probabilities", titles, rows, total=total, shares=(4, 7, 2.8, 4.2))
    several = len(study.diagram.levels) > 1 if isinstance(study.diagram, Tree) else not study.diagram
    room = 4 if several and not pictured and (study.game or not study.outcomes) else 0
    return Task("probabilities", asked, lines=room, figures=[form], levels=levels)


def one_probability(study: Study, own: Sequence[Task]) -> Iterator[Task]:
    """What later questions build on, for a sheet that has no table of probabilities and none of its `own` to ask it."""
    if not (case := study.target):
        return
    telling = study.lesson.cases if len(study.lesson.cases) == 2 else [case]
    asking = {f"question {notation(Question(Name(it.label)))}" for it in telling}
    if not any(task.id in asking and study.level in task.levels for task in own):
        chance = Fraction(case.chance or 0)
        answer = study.equal(sum_in(study.diagram, case.label, chance), chance=chance)
        yield Task(ONE_PROBABILITY, f"Work out the probability of {quoted(case.label)}.", answer, 1)


def working(study: Study, case: Case) -> str:
    chance, diagram = Fraction(case.chance or 0), study.diagram
    if not chance:
        return "It cannot happen"
    others = [other for other in study.lesson.cases if other.key != case.key]
    if isinstance(diagram, Tree) and len(diagram.ends) > 4 and len(others) == 1:
        paths = [end.working for end in diagram.ends if end.outcome and end.outcome.name == others[0].label]
        if len(paths) == 1 and paths[0]:
            return f"{study.write(Fraction(1))}{MINUS}{paths[0]}"
    counted = isinstance(diagram, Tree) and (len(diagram.levels) == 1 or (study.outcomes and not study.game))
    if not counted and (added := sum_in(diagram, case.label, chance)):
        return added
    if study.outcomes:
        return f"{write_number(chance * study.outcomes)} out of {write_number(study.outcomes)}"
    return sum_in(diagram, case.label, chance) or "From the rules"


def sum_in(diagram: Diagram | None, name: str, chance: Fraction) -> str:
    """The paths of a tree, or the unequal squares of a grid, that add up to a result's probability."""
    if isinstance(diagram, Grid):
        own = (it for row in diagram.squares for it in row if it.outcome and it.outcome.name == name)
        return _added([square.share for square in own if square.share])
    if not isinstance(diagram, Tree):
        return ""
    # The first three games name a result one way in a tally, and another in a tree.
    for outcome in sorted(diagram.outcomes, key=lambda outcome: outcome.name != name):
        ends = [end for end in diagram.ends if end.outcome and end.outcome.name == outcome.name]
        if sum(end.probability for end in ends) == chance:
            return ends[0].working or ends[0].product if len(ends) == 1 else _added([end.product for end in ends])
    return ""


def _added(terms: list[str]) -> str:
    if len(terms) <= 3:
        return " + ".join(terms)
    return " + ".join(term if times == 1 else f"{times} × {term}" for term, times in Counter(terms).items())


def using_them(study: Study) -> Iterator[Task]:
    """What follows from one result's probability."""
    if not (case := study.target):
        return
    chance, name = Fraction(case.chance or 0), quoted(case.label)
    own, other = study.write(chance), study.write(1 - chance)
    whole = study.write(Fraction(1))
    if len(study.lesson.cases) > 2:
        answer = equation(joined(MINUS, [whole, own]), other)
        yield Task("complement", f"What is the probability that the result is not {name}?", answer, 1)
    many = _many_goes(chance, study.goes, second=study.setting.second)
    often = write_number(chance * many) if not chance * many % 1 else Rounded(write_number(chance * many, 0))
    asked = f"The game is played {write_number(many)} times. How many times would you expect {name}?"
    yield Task("expected frequency", asked, equation(joined(" × ", [own, write_number(many)]), often), 1)
    if study.lesson.independent and chance.denominator <= 100:
        answer = steps("Goes are independent, so multiply.", study.equal(f"{own} × {own}", chance=chance**2))
        asked = f"You play two goes. What is the probability that both give {name}?"
        yield Task("twice", asked, answer, 2, levels=EXTENSION if study.lesson.stakes else FROM_CORE)
        never = " × ".join([other] * 3)
        answer = study.equal(f"{whole}{MINUS}P(none)", f"{whole}{MINUS}{never}", chance=1 - (1 - chance) ** 3)
        asked = f"You play three goes. What is the probability of {name} at least once?"
        yield Task("at least once", asked, answer, 3, levels=EXTENSION)


def _many_goes(chance: Fraction, goes: int, *, second: bool) -> int:
    """A round number, of which the result expects a whole number if it can."""
    sizes = (300, 200, 360, 400, 600, 500, 800, 1000, 2000, *(chance.denominator * times for times in (10, 20, 30)))
    whole = [size for size in dict.fromkeys(sizes) if size <= 10_000 and size != goes and not chance * size % 1]
    return whole[second] if len(whole) > 1 else (1000, 2000)[second]
