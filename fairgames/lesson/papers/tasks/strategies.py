"""For a game with a choice: predict the best strategy, try them, and compare."""

from collections.abc import Sequence
from fractions import Fraction

from fairgames.analysis.exact.custom.odds import CustomOdds, TooLargeError
from fairgames.common.money import POINTS
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST
from fairgames.lesson.papers.parts import Prose
from fairgames.lesson.papers.tasks.chances import sum_in
from fairgames.lesson.papers.tasks.spaces import tree_task
from fairgames.lesson.papers.tasks.study import MOST_ENDS, Study, as_taught, compared_strategies, is_whole
from fairgames.lesson.papers.tasks.task import EXTENSION, FROM_CORE, OWN, Task, answer_cell, heading, steps
from fairgames.lesson.papers.tasks.throws import first_throw
from fairgames.sheets.diagrams.tree import tree_of
from fairgames.sheets.numbers import mean_money
from fairgames.sheets.odds.best import tell_best
from fairgames.sheets.odds.solved import odds_or_none
from fairgames.sheets.odds.standings import Yardstick
from fairgames.sheets.questions.figures import about, equation
from fairgames.sheets.sheet import Listing, text_row
from fairgames.sheets.words.strategies import strategy_words
from fairgames.sheets.words.values import all_of, quoted

Standings = dict[tuple[str, ...], CustomOdds | None]
# Longer, and Best is a table for the Odds page.
LONGEST_BEST = 300


def strategies_told(game: CustomGame, others: Sequence[str] = ()) -> list[Prose]:
    names = dict.fromkeys([*compared_strategies(game), *others])
    told = (f"{quoted(name)}: {strategy_words(game, name)}" for name in names)
    return [Prose("Strategies to try", strong=True, leads=True), Prose("\n".join(told))]


def _line_ups(game: CustomGame) -> list[tuple[str, ...]]:
    """With more players than one, each of two strategies goes first against the other."""
    names = compared_strategies(game)
    if game.players == 1 or len(names) == 1:
        return [(name,) * game.players for name in names]
    return [(first, *[other] * (game.players - 1)) for first, other in (names[:2], names[1::-1])]


def strategy_tasks(study: Study) -> Work[list[Task]]:
    assert study.game
    game = study.game.without_questions
    standings: Standings = {}
    for names in _line_ups(game):
        standings[names] = yield from odds_or_none(game.under(names))
    stick = Yardstick(game)
    aim = f"gives the best chance of {'winning' if game.players > 1 else quoted(stick.aim)}"
    asked = f"Which strategy do you think {'wins most in the long run' if stick.in_money else aim}? Give a reason."
    tasks = [heading("play", "Predict, then play"), Task("predict strategy", asked, OWN, 2), _trial(study, standings)]
    asked = "Which strategy did best for you? Can you be sure that it is the best? Explain."
    sure = "So few goes cannot make anyone sure, as luck can favour a worse strategy. The class’s goes say more."
    tasks.append(Task("best tried", asked, steps(f"{OWN} {_ranked(stick, standings)}", sure), 3))
    tasks += [heading("theory", "Work it out"), *(yield from first_throw(study))]
    for names, odds in standings.items():
        tasks += (yield from _by_tree(study, stick, names[0], odds)) if odds and game.players == 1 else []
    tasks.append(heading("think", "Think about it"))
    asked = "Write a strategy of your own, so clearly that someone else could follow it. Why should it do well?"
    tasks.append(Task("own strategy", asked, steps(OWN, (yield from _best(study, stick))), 4, levels=FROM_CORE))
    asked = "How could the class find out, as fairly as possible, which strategy is best?"
    answer = "Play many goes with each, under the same rules, and compare the class’s totals."
    answer += " Each should go first equally often." if game.players > 1 else ""
    tasks.append(Task("fair test", asked, answer, 3))
    asked = "Change one rule of the game. Does that change which strategy is best? Predict, then test it."
    return [*tasks, Task("redesign", asked, OWN, 5, levels=EXTENSION)]


def strategies_compared(game: CustomGame, *, hidden: bool) -> Work[Listing]:
    """For a report: what each strategy comes to in theory, or room to write it."""
    stick, rows = Yardstick(game), []
    for names in _line_ups(game):
        worth = "" if hidden else _worth(stick, (yield from odds_or_none(game.without_questions.under(names))))
        rows.append(text_row([" against ".join(map(isolated, dict.fromkeys(names))), worth]))
    return Listing("Strategies", ["Strategy", stick.name], rows, shares=(1, 1))


def _trial(study: Study, standings: Standings) -> Task:
    game, goes = study.game, write_number(study.goes)
    assert game
    stick, asked = Yardstick(game), f"Play {goes} goes with each strategy, and complete the table."
    labels = [isolated(names[0]) for names in standings]
    if game.players > 1:
        asked = f"Play {goes} goes for each row, and complete the table."
        labels = [f"{isolated(names[0])} against {isolated(names[1])}" for names in standings]
        titles = ["Player 1 against Player 2", "Tally of Player 1’s wins", "Frequency", "Relative frequency"]
    elif stick.in_money:
        what = "Score" if game.currency == POINTS else "Gain"
        titles = ["Strategy", f"{what} in each go", "Total", "Mean"]
    else:
        titles = ["Strategy", f"Tally of {quoted(stick.aim)}", "Frequency", "Relative frequency"]
    if study.level == "support":
        asked += f" For the last column, divide by {goes}."
    if not study.key:
        rows = [text_row([label, "", "", ""]) for label in (*labels, *(["Your own"] if len(labels) == 1 else []))]
        return Task("trial", asked, figures=[Listing("Strategies", titles, rows, shares=(5, 9, 2.6, 2.8))])
    rows = [
        text_row([label, answer_cell(_worth(stick, odds), shown=True)])
        for label, odds in zip(labels, standings.values(), strict=True)
    ]
    theory = Listing("Strategies", [titles[0], stick.name], rows, shares=(1, 1))
    return Task("trial", asked, f"{OWN} In the long run, the last column comes close to these.", figures=[theory])


def _worth(stick: Yardstick, odds: CustomOdds | None) -> str:
    if not odds:
        return "too large to work out"
    if stick.in_money:
        return mean_money(odds.rules.currency, stick.of(odds)) if odds.mean_settles else "no limit"
    return about(as_taught(stick.of(odds)))


def _ranked(stick: Yardstick, standings: Standings) -> str:
    worths = {names[0]: stick.of(odds) for names, odds in standings.items() if odds and odds.mean_settles}
    if len(worths) < max(2, len(standings)):
        return ""
    best: Sequence[str] = [quoted(name) for name, worth in worths.items() if max(worths.values()) - worth < 1e-12]
    if len(best) == len(worths):
        return "In theory these strategies do equally well."
    return f"In theory, the best of these {'is' if len(best) == 1 else 'are'} {all_of(best)}."


def _by_tree(study: Study, stick: Yardstick, name: str, odds: CustomOdds) -> Work[list[Task]]:
    tree = None if stick.in_money or study.lesson.secret else (yield from tree_of(odds.rules))
    if not (tree and is_whole(tree, 2 * MOST_ENDS) and isinstance(chance := stick.of(odds), Fraction)):
        return []
    tasks = list(tree_task(study, f"tree {name}", tree, f" for the strategy {quoted(name)}"))
    asked = f"With the strategy {quoted(name)}, what is the probability of {quoted(stick.aim)}?"
    return [
        *tasks,
        Task(f"with {name}", asked, equation(sum_in(tree, stick.aim, chance), as_taught(chance)), 1 if tasks else 4),
    ]


def _best(study: Study, stick: Yardstick) -> Work[str]:
    """Finding Best for two players can take long, and it is seldom short to say."""
    if not (study.key and study.game and study.game.players == 1):
        return ""
    rules = study.game.without_questions.under(BEST)
    try:
        told = yield from tell_best(rules)
    except TooLargeError:
        return ""
    words = told.words if told.whole and len(told.words) <= LONGEST_BEST else ""
    return f"{stick.name} with the best strategy of all: {_worth(stick, (yield from odds_or_none(rules)))}. {words}"
