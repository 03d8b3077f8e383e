"""How well each strategy of a custom game does, in a few words."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from fairgames.common.words import isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.fields import odds_fields
from fairgames.sheets.numbers import mean_money, percent, probability
from fairgames.sheets.odds.solved import Standing
from fairgames.sheets.words.rule_notes import first_player_wins


@lru_cache(maxsize=8)
def played_by(rules: CustomGame, names: tuple[str, ...]) -> CustomGame:
    """With no other strategy in it, so that typing one does not have the rest worked out again."""
    kept = tuple(each for each in rules.strategies if each.name in names)
    return (rules if kept == rules.strategies else replace(rules, strategies=kept)).under(names)


def trial_of(rules: CustomGame, strategy: str) -> CustomGame:
    """The game in which the first player follows it, and any others the usual strategy."""
    return played_by(rules.without_questions, (strategy, *[rules.strategy_names[0]] * (rules.players - 1)))


def trial_key(rules: CustomGame, strategy: str) -> object:
    """All that decides the odds of its `trial_of`, which is slow to make."""
    followed = tuple(each for each in rules.strategies if each.name in (strategy, rules.strategy_names[0]))
    return odds_fields(rules, "strategies", "playing"), followed


def measure(rules: CustomGame) -> str:
    """What the figure beside a strategy is."""
    if rules.players > 1:
        draws = "" if all(result.wins for result in rules.results) else f" A draw counts 1/{rules.players}."
        return f"How often each wins, going first against {rules.strategy_names[0]}.{draws}"
    aim = _aim(rules)
    return f"The probability of {isolated(aim)} with each." if aim else "The average gain in a go with each."


def standing(odds: Standing) -> str:
    if isinstance(odds, float):
        return percent(odds)
    rules = odds.rules
    if rules.players > 1:
        draws = 1 - sum((odds.results[result.name] for result in rules.results if result.wins), Fraction())
        stopped = f" ({percent(odds.unfinished)} not finished)" if odds.unfinished else ""
        return percent(first_player_wins(odds) + draws / rules.players) + stopped
    if aim := _aim(rules):
        return probability(odds.results[aim] if odds.exact else float(odds.results[aim]))
    return mean_money(rules.currency, odds.mean)


def are_level(one: Standing, other: Standing) -> bool:
    """Whether two strategies of a game for one player do exactly as well."""
    if isinstance(one, float) or isinstance(other, float):
        return one == other
    aim = _aim(one.rules)
    return one.results[aim] == other.results[aim] if aim else one.mean == other.mean


def _aim(rules: CustomGame) -> str:
    return rules.aim or ("" if rules.has_money else next(iter(rules.result_named)))
