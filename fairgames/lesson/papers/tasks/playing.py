"""Predict, play, and set what happened beside the theory."""

from collections.abc import Iterator

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.games.worksheet import LEVELS, Level
from fairgames.lesson.kinds import is_estimated
from fairgames.lesson.papers.tasks.study import Study, three_figures
from fairgames.lesson.papers.tasks.task import EXTENSION, FROM_CORE, NO_LEVEL, OWN, Task, answer_cell, steps
from fairgames.sheets.questions.figures import about
from fairgames.sheets.sheet import Listing, text_row
from fairgames.sheets.words.values import all_of, quoted

MOST_NAMED = 4
LONGEST_TRACK = 15
_MANY = 500, 800


def predict_and_play(study: Study, levels: tuple[Level, ...]) -> Iterator[Task]:
    lesson, goes = study.lesson, write_number(study.goes)
    if is_race(study):
        yield from _race(study)
    else:
        if lesson.secret:
            yield Task("predict", "Before you play: which result do you think will come up most often?", OWN, 1)
        else:
            asked = "Which result do you think will come up most often? Give a reason."
            yield Task("predict", asked, f"{OWN} {_likeliest(study)}", 2, levels=levels)
        yield _tally(study, goes, levels)
    if lesson.secret:
        asked = "What does your tally suggest that the secret is? How sure can you be?"
        sure = "A small tally can mislead: the more goes, the surer the estimate."
        yield Task("secret", asked, steps(lesson.secret, sure), 3)


def is_race(study: Study) -> bool:
    game = study.game
    return bool(game and 0 < game.race <= LONGEST_TRACK and all(case.key for case in study.shown.cases))


def _tally(study: Study, goes: str, levels: tuple[Level, ...]) -> Task:
    titles, shares = ["Result", "Tally", "Frequency", "Relative frequency"], (5, 8, 2.8, 3)
    asked = f"Play {goes} goes, and complete the table."
    if study.level == "support":
        asked += f" Relative frequency = frequency ÷ {goes}."
    answer = f"{OWN} Each relative frequency is the frequency ÷ {goes}."
    # A key would only repeat the empty table.
    rows = [text_row([isolated(case.label), "", "", ""]) for case in study.shown.cases]
    form = Listing("Tally", titles, rows, total=text_row(["Total", "", goes, ""]), shares=shares)
    return Task("tally", asked, answer, figures=[] if study.key else [form], levels=levels)


def _race(study: Study) -> Iterator[Task]:
    assert study.game
    length = study.game.race
    answer = OWN if study.lesson.secret else f"{OWN} {_likeliest(study)}"
    yield Task("predict", "Which do you think will win the race? Give a reason.", answer, 2)
    rows = [text_row([isolated(case.label), *[""] * length]) for case in study.shown.cases]
    titles = ["Result", *map(write_number, range(1, length + 1))]
    track = Listing("Race", titles, rows, shares=(length / 3 + 1, *[1] * length))
    asked = f"Run a race. After each go, cross off the next box in its row. The first to reach {length} wins."
    yield Task("race", asked, OWN, figures=[] if study.key else [track])


def _likeliest(study: Study) -> str:
    cases = study.lesson.cases
    if not (most := max((case.chance or 0 for case in cases if case.key), default=0)):
        return ""
    likeliest = [quoted(case.label) for case in cases if case.key and case.chance == most]
    source = "By the game’s estimates" if is_estimated(study.rules) else "In theory"
    if len(likeliest) == len(cases) > 1:
        return f"{source} the results are equally likely."
    if len(likeliest) > MOST_NAMED:
        return f"{source} {len(likeliest)} of the results tie as the most likely."
    return f"{source} {all_of(likeliest)} {'is' if len(likeliest) == 1 else 'are'} the most likely."


def estimating(study: Study) -> Iterator[Task]:
    """For a game whose probabilities are beyond a pupil."""
    lesson, source = study.lesson, "The game’s estimate" if is_estimated(study.rules) else "In theory"
    titles = ["Result", "Frequency for the class", "Estimated probability"]
    rows = [text_row([isolated(case.label), "", ""]) for case in study.shown.cases]
    figures = [Listing("Estimates", titles, rows, total=text_row(["Total", "", ""]), shares=(5, 5, 5))]
    if study.key:
        known = [(isolated(case.label), three_figures(case.chance or 0)) for case in lesson.cases]
        rows = [text_row([label, answer_cell(about(chance), shown=True)]) for label, chance in known]
        figures = [Listing("Estimates", ["Result", source], rows, shares=(1, 1))] if lesson.solved else []
    asked = "Put the whole class’s goes together, and estimate the probability of each result as a decimal."
    if study.level == "support":
        asked += " Estimated probability = frequency ÷ total."
    yield Task("estimate", asked, f"{OWN} Each estimate is the frequency ÷ the total.", figures=figures)
    if case := study.target:
        many, chance = _MANY[study.setting.second], case.chance or 0
        asked = f"Use the class’s results: about how many times would you expect {quoted(case.label)} in {many} goes?"
        often = write_number(chance * many, 0 if chance * many >= 10 else 1)
        answer = f"Their estimate × {many}. {source}: {three_figures(chance)} × {many}, or about {often}."
        yield Task("estimated frequency", asked, answer, 2)


def reflecting(study: Study, levels: tuple[Level, ...]) -> Iterator[Task]:
    """`levels` are those that play the game."""
    higher, case = tuple(level for level in levels if level in FROM_CORE), study.target
    if is_race(study) and study.workable:
        asked = "The favourite wins a larger share of races than of single goes. Explain why."
        answer = "A race takes many goes. Its small lead on each go adds up, while luck tends to even out."
        chances = [case.chance or 0 for case in study.lesson.cases]
        if study.game and study.game.race > 3 and chances.count(max(chances)) == 1:
            yield Task("race favourite", asked, answer, 3, levels=higher)
        asked = "Did the most likely result win your race? Must it? Explain."
        yield Task("compare", asked, f"{OWN} It need not: being most likely does not make it certain.", 2)
    elif study.workable:
        asked = "Compare your relative frequencies with the probabilities. Why are they not exactly the same?"
        if study.level == "support":
            asked = "Did each result come up exactly as often as its probability suggests? Why might it not?"
        answer = "They differ by chance: a probability says what happens in the long run, not in a few goes."
        yield Task("compare", asked, answer, 3, levels=levels)
        asked = "The whole class puts its goes together. What should happen to the relative frequencies?"
        answer = "With more goes they tend to settle closer to the probabilities."
        yield Task("pool", asked, answer, 2, levels=higher)
    else:
        asked = "Which gives the better estimate: your own goes, or the whole class’s? Explain."
        answer = "The class’s. With more goes, chance has less effect on a relative frequency."
        if is_estimated(study.rules):
            answer += " But players differ in skill, so it is the estimate for a typical player."
        yield Task("better estimate", asked, answer, 3)
    if study.lesson.independent:
        result = quoted(case.label) if case else "A result"
        asked = f"{result} has not come up for several goes. Is it now more likely on the next go? Explain."
        answer = "No. Goes are independent, so its probability is the same every time."
        yield Task("overdue", asked, answer, 3, levels=LEVELS if levels else NO_LEVEL)
    if not study.workable and case:
        asked = f"Change one rule so that {quoted(case.label)} is more likely. How would you test that it has worked?"
        answer = f"{OWN} A good test plays many goes of each game, and compares the relative frequencies."
        yield Task("redesign", asked, answer, 5, levels=EXTENSION)
