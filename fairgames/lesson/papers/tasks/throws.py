"""Questions about a part of a custom game, or a near relation of it, which are within reach when the whole is not."""

from fractions import Fraction
from math import prod

from msgspec.structs import replace

from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.common.errors import InputError
from fairgames.common.work import Work
from fairgames.games.custom.expressions import Name
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import EACH_DRAW, EACH_GO
from fairgames.games.custom.questions import Event
from fairgames.games.custom.results import STOPPED, Result, value_text
from fairgames.games.custom.steps import Condition, Rule, Step
from fairgames.games.custom.values import Values
from fairgames.lesson.papers.tasks.chances import sum_in
from fairgames.lesson.papers.tasks.study import Study, as_taught, is_simple
from fairgames.lesson.papers.tasks.task import EXTENSION, FROM_CORE, Task, steps
from fairgames.sheets.diagrams.tree import tree_of
from fairgames.sheets.odds.solved import odds_or_none
from fairgames.sheets.questions.draws import as_selections, method_for
from fairgames.sheets.questions.figures import ChanceWriter, equation
from fairgames.sheets.words.actions import action_words
from fairgames.sheets.words.conditions import when_words
from fairgames.sheets.words.names import drawn_noun, naming_of
from fairgames.sheets.words.values import quoted

MOST_OUTCOMES = 216


def first_throw(study: Study) -> Work[list[Task]]:
    """Whether the first rule holds on the first throw of a longer go."""
    game = study.game
    if not game or game.one_throw or game.has_skill or study.lesson.secret:
        return []
    step, thrown = game.steps[0], game.thrown[0]
    when = step.rules[0].when if step.rules else ()
    if not (when and step.throw) or step.only or step.secret or any(it.reading.from_go or it.compared for it in when):
        return []
    if (outcomes := prod(piece.size for piece in thrown)) > MOST_OUTCOMES:
        return []
    alone = CustomGame(game.title, game.pieces, (Step("A", step.throw, (Rule(when, "B"),)),), (Result("B"),))
    odds = yield from odds_or_none(alone)
    if not odds or not 0 < (chance := odds.results["B"]) < 1:
        return []
    said = when_words(when, naming_of(game, 0))
    outcomes = odds.outcomes or outcomes
    counted = "" if any(piece.chances for piece in thrown) else f"{chance * outcomes}/{outcomes}"
    asked = f"Think about just the first throw. {action_words(alone, 0)} What is the probability that {said}?"
    tasks = [Task("first throw", asked, study.equal(counted, chance=chance), 2)]
    if not any(piece.stays_out for piece in thrown):
        times = 4 if study.setting.second else 3
        answer = study.equal(" × ".join([study.write(1 - chance)] * times), chance=(1 - chance) ** times)
        asked = f"Imagine making that throw {times} times. What is the probability that this never happens?"
        tasks.append(Task("never", asked, answer, 2, levels=FROM_CORE))
    return tasks


def by_method(study: Study) -> Work[list[Task]]:
    """One result of a large throw, by combinations or by the complement: the simplest fraction, or else the first."""
    game, odds = study.game, study.odds
    if not (game and odds and game.one_throw) or game.has_skill or study.lesson.secret:
        return []
    endings = [ending for ending in odds.endings if ending != STOPPED]
    if not endings:
        return []
    ending = next((it for it in endings if odds.endings[it].numerator == 1), endings[0])
    rules, name = game.without_questions, ending.result
    try:
        if by := game.result_named[name].by:
            if len(game.results) > 1 or ending.value is None:
                return []
            name = f"{name[:20]}?"
            rules = replace(rules, events=(Event(name, (Condition(by, Values(value_text(ending.value))),)),))
        joint = as_selections(rules, (yield from solve_joint(rules)), [name])
    except InputError:
        return []
    method = method_for(ChanceWriter(rules, joint), Name(name))
    if not method:
        return []
    answer = steps(method.words, equation(*method.sums, as_taught(odds.endings[ending])))
    asked = f"Use a calculator to work out the probability of {quoted(ending.label)}. Show your method."
    return [Task("by method", asked, answer, 5, levels=EXTENSION)]


def put_back(study: Study) -> Work[list[Task]]:
    game, case = study.game, study.target
    if not (game and case and game.one_throw and study.workable):
        return []
    kept_out = [piece for piece in game.pieces if piece.put_back == EACH_GO and game.thrown[0].count(piece) > 1]
    if not kept_out:
        return []
    pieces = tuple(replace(piece, put_back=EACH_DRAW) if piece in kept_out else piece for piece in game.pieces)
    other = replace(game.without_questions, pieces=pieces)
    if not (odds := (yield from odds_or_none(other))):
        return []
    chance = sum((it for ending, it in odds.endings.items() if ending.label == case.label), Fraction())
    tree, one = (yield from tree_of(other)), drawn_noun(kept_out[0])[0]
    answer = steps(
        "Every draw is then from the full set, so the draws are independent.",
        study.equal(sum_in(tree, case.label, chance), chance=chance),
    )
    asked = (
        f"Suppose each {one} is put back before the next is taken. Now find the probability of {quoted(case.label)}."
    )
    return [Task("put back", asked, answer, 3, levels=FROM_CORE if is_simple(chance) else EXTENSION)]
