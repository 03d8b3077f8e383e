"""What the sentence builder says of a game as it is edited."""

from collections.abc import Sequence
from fractions import Fraction
from operator import itemgetter
from typing import TYPE_CHECKING

from fairgames.analysis.exact.custom.fair import mean_with_prizes
from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.common.graphs import reachable
from fairgames.common.numbers import write_number
from fairgames.common.words import capitalized, isolated
from fairgames.files.rules.items import prize_costs
from fairgames.games.custom.formulas import Operation
from fairgames.games.custom.formulas import parts_of as parts_of_formula
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_THROWS
from fairgames.games.custom.notation import comma_list
from fairgames.games.custom.results import NOTHING, Ending
from fairgames.games.custom.steps import NextStep, StepKind
from fairgames.games.custom.strategies import BEST
from fairgames.sheets.fairness import judge_game
from fairgames.sheets.numbers import mean_money, percent, probability
from fairgames.sheets.words.stated import is_won

if TYPE_CHECKING:
    from fairgames.analysis.exact.race import RaceOdds

MOST_NAMED = 4
_OUT_OF = {
    StepKind.THROW: "of throws",
    StepKind.RETHROW: "of throws",
    StepKind.CHOOSE: "of choices",
    StepKind.RULES: "of visits",
}


def chance_of(odds: CustomOdds, result: str) -> Fraction | float:
    """A float, so that it is shown with no fraction, if it is not exact or is an estimate."""
    return _as_known(odds, odds.results[result])


def _as_known(odds: CustomOdds, chance: Fraction) -> Fraction | float:
    return chance if odds.exact and not odds.rules.has_skill else float(chance)


def rule_figure(odds: CustomOdds, step: int, rule: int) -> tuple[Fraction | float | None, str]:
    """The chance to show beside a rule, and what it is out of, if the step repeats.

    An average over a step's throws is nothing that a pupil could derive. So a rule whose chance changes from throw to
    throw is given its share of goes, if it can decide only once in a go, and else no figure.
    """
    found, later, then = odds.steps[step], odds.rules.later_steps, odds.rules.thens[step][rule]
    chance, out_of = found.rules[rule], _OUT_OF[odds.rules.steps[step].kind] if step in later[step] else ""
    if out_of and rule in found.varying and _can_vary(odds.rules, step, rule):
        if isinstance(then, NextStep) and (then.place == step or step in later[then.place]):
            return None, "depends on\nearlier throws"
        chance, out_of = chance * found.throws, "of goes"
    return float(chance) if odds.left and chance.denominator > 10**6 else chance, out_of


def _can_vary(rules: CustomGame, step: int, rule: int) -> bool:
    """A fresh throw does not, if it is tested only on its faces. A choice's share is worth telling even so."""
    at = rules.steps[step]
    if at.kind is not StepKind.THROW:
        return at.kind is not StepKind.CHOOSE
    tested = [*at.only, *(condition for each in at.rules[: rule + 1] for condition in each.when)]
    return bool(rules.draws[step]) or any(condition.tested.reading.from_go for condition in tested)


def verdict(odds: CustomOdds, race: "RaceOdds[Ending] | None" = None) -> str:
    rules = odds.rules
    said = _race_verdict(odds, race) if race and race.wins and not rules.has_money else _verdict(odds)
    if rules.has_choice:
        name = rules.played_by[0]
        said = f"With {'the best strategy' if name == BEST else isolated(name)}, {said[0].lower()}{said[1:]}"
    return f"{said} This is an estimate." if rules.has_skill else said


def _race_verdict(odds: CustomOdds, race: "RaceOdds[Ending]") -> str:
    """Of the first result, or if that is split, of the favourite."""
    first = next(iter(race.wins))
    horse = first if first.value is None else max(race.wins, key=race.wins.__getitem__)
    chance = _as_known(odds, race.wins[horse]) if race.exact else float(race.wins[horse])
    name = f"player {horse.value}" if is_won(odds.rules, horse) else isolated(horse.label)
    return f"The probability that {name} wins the race is {probability(chance)}."


def _verdict(odds: CustomOdds) -> str:
    rules = odds.rules
    if odds.unfinished == 1:
        return "No go can finish yet."
    if not rules.has_money:
        first = next((result for result in rules.results if odds.results[result.name]), None)
        if any(result.wins for result in rules.results):
            return f"The probability that player 1 wins is {probability(_as_known(odds, first_player_wins(odds)))}."
        if first and not first.by:
            return f"The probability of {isolated(first.name)} is {probability(chance_of(odds, first.name))}."
        if first and odds.results[first.name] == 1 and (spread := odds.spread(first.name)):
            return f"The mean of {isolated(first.name)} is {write_number(spread[0], at_most=4)}."
        ending, most = max(odds.endings.items(), key=itemgetter(1))
        if len(odds.endings) > 1 and set(odds.endings.values()) == {most}:
            return f"All {write_number(len(odds.endings))} results are equally likely."
        chance = probability(_as_known(odds, most))
        return f"No result is likelier than {isolated(ending.label)}, at {chance}."
    if not odds.mean_settles:
        return "The pays grow so fast that there may be no expected value."
    mean, gains = mean_with_prizes(odds), odds.gains
    size = mean_money(rules.currency, abs(mean))
    average = f"On average a player gains {size} a go." if mean > 0 else f"On average a player loses {size} a go."
    if not any(prize_costs(rules)[0].values()) and any(result.prizes for result in rules.results):
        return f"{average} Prizes are not counted." if mean else "Fair, if prizes are not counted."
    if not mean:
        return f"Fair. On average a player neither gains nor loses.{prizes_counted(rules)}"
    if not rules.price and not min(gains) < 0 < max(gains):
        return f"{average}{prizes_counted(rules)}"
    return f"{capitalized(judge_game(rules, mean))}. {average}{prizes_counted(rules)}"


def parts_of(odds: CustomOdds, result: str) -> str:
    """What a result is split into."""
    names = [isolated(ending.label) for ending in odds.endings if ending.result == result]
    if odds.left or len(names) <= MOST_NAMED:
        return _named(names)
    return f"{comma_list(names[:2])} … {names[-1]}"


def first_player_wins(odds: CustomOdds) -> Fraction:
    won = {result.name for result in odds.rules.results if result.wins}
    return sum((chance for it, chance in odds.endings.items() if it.result in won and it.value == 1), Fraction())


def winners(odds: CustomOdds, result: str) -> str:
    """`Player 1: 53.06%, player 2: 46.94%`, for a result that is won."""
    won = [(it.value, _as_known(odds, chance)) for it, chance in odds.endings.items() if it.result == result]
    return capitalized(comma_list([f"player {player}: {percent(chance)}" for player, chance in won]))


def other_results(odds: CustomOdds) -> str:
    """`Nothing` has no row unless the game lists it."""
    listed = odds.rules.result_named[NOTHING] in odds.rules.results
    if listed or not odds.results.get(NOTHING):
        return ""
    return f"The rest end in {NOTHING}: {probability(chance_of(odds, NOTHING))}."


def warnings(odds: CustomOdds, *, hidden: bool, at_random: CustomOdds | None = None) -> str:
    """With answers `hidden`, only what would spoil play, and with no figures.

    What a game with a choice can do is told by its odds `at_random`, as another strategy may keep clear of a fault.
    """
    followed, odds, notes = odds, at_random or odds, []
    if odds.never_ends and (idle := _idle_circle(odds)):
        notes.append(f"A go might go round and round with no throw, at: {_named(idle)}. Give it a way out.")
    elif odds.never_ends:
        notes.append("A go might never end. Give each step that repeats a rule that leads to a result.")
    elif followed.never_ends:
        notes.append(f"With {isolated(followed.rules.played_by[0])}, a go might never end.")
    if odds.no_fit:
        limited = _named([step.name for step in odds.rules.steps if step.only])
        notes.append(f"A go can get stuck, as nothing fits an “only where”. Look at: {limited}.")
    if odds.runs_out:
        notes.append("A go can run out of things to draw. Put more in, or put each back (under Options).")
    if odds.overflows:
        notes.append(f"{'A counter' if odds.rules.counters else 'The score'} can grow too large to keep.")
    if odds.outlasts_play:
        notes.append(f"Goes are very long. Play stops one at {write_number(MOST_THROWS)} throws.")
    if hidden:
        return "\n".join(notes)
    if followed.unfinished:
        notes.append(f"The probability that a go is not finished is {percent(followed.unfinished)}.")
    thrown = dict.fromkeys(piece for pieces in odds.rules.thrown for piece in pieces)
    # Such as faces = "8" for a die of eight sides, or "A-F", which is one word.
    if lone := next((piece for piece in thrown if len(piece.contents) == 1 == piece.size), None):
        notes.append(f"“{isolated(lone.name)}” has only one face, “{isolated(lone.faces[0].label)}”.")
    if odds.rules.has_choice and not at_random:
        return "\n".join(notes)
    steps = list(zip(odds.rules.steps, odds.steps, strict=True))
    if unreached := [step.name for step, found in steps if not found.reached]:
        notes.append(f"No go reaches: {_named(unreached)}. Choose “go to” it in a rule.")
    idle = [step.name for step, found in steps if found.reached and not all(found.rules[:-1])]
    if idle and len(steps) > 1:
        notes.append(f"There is a rule that can never hold in: {_named(idle)}.")
    return "\n".join(notes)


def growth_warning(rules: CustomGame) -> str:
    """Why a game may be slow to solve: a step that repeats multiplies a counter."""
    looping = (step for place, step in enumerate(rules.steps) if place in rules.later_steps[place])
    for name, reading in (change for step in looping for rule in step.rules for change in rule.sets):
        products = (it for it in parts_of_formula(reading.formula or 0) if isinstance(it, Operation) and it.sign == "*")
        if any(name in parts_of_formula(each) for each in products):
            return f"“{isolated(name)}” keeps being multiplied. That is slow to solve, unless a rule keeps it small."
    return ""


def _idle_circle(odds: CustomOdds) -> list[str]:
    """The steps that only apply rules, and that can lead back to themselves by way of no other kind."""
    rules = odds.rules
    idle = {place for place in rules.linked_steps if rules.steps[place].kind is StepKind.RULES}
    circling = (
        at for at in idle if at in reachable(rules.next_steps[at] & idle, lambda it: rules.next_steps[it] & idle)
    )
    return [rules.steps[place].name for place in sorted(circling)]


def prizes_counted(rules: CustomGame) -> str:
    costs, uncosted = prize_costs(rules)
    if uncosted:
        return f" Not counted, for want of a cost: {_named(uncosted)}."
    return " Prizes count at what they cost." if any(costs.values()) else ""


def _named(names: Sequence[str]) -> str:
    return comma_list([isolated(name) for name in names[:MOST_NAMED]]) + ("…" if len(names) > MOST_NAMED else "")
