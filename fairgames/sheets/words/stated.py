"""The words that tie a figure to its players: under which strategy it holds, and who wins."""

from collections.abc import Sequence

from fairgames.common.words import capitalized, isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Ending
from fairgames.games.rules import Rules

OWN_CHOICES = "Own choices"


def strategies_name(names: Sequence[str]) -> str:
    """`Switch`, `Best against Hold at 20`."""
    return " against ".join(map(isolated, names))


def with_strategy(rules: Rules) -> str:
    """`with Switch`; empty for a game with no choice."""
    if not (isinstance(rules, CustomGame) and rules.has_choice):
        return ""
    names = rules.played_by
    if len(names) > 1 and len(set(names)) == 1:
        return f"with {isolated(names[0])} for {'both' if len(names) == 2 else 'all'}"
    return f"with {strategies_name(names)}"


def stated(rules: Rules, sentence: str) -> str:
    """`With Switch: …`, if the game has a choice."""
    return f"{capitalized(told)}: {sentence}" if (told := with_strategy(rules)) else sentence


def is_won(rules: CustomGame, ending: Ending) -> bool:
    result = rules.result_named.get(ending.result)
    return bool(result and result.wins and ending.value is not None and rules.players > 1)


def ending_label(rules: CustomGame, ending: Ending) -> str:
    """`Total 7`, `Player 1 wins`; and if there are several ways to win, `Player 1 wins: Knockout`."""
    if not is_won(rules, ending):
        return ending.label
    several = sum(bool(result.wins) for result in rules.results) > 1
    return f"Player {ending.value} wins" + (f": {ending.result}" if several else "")
