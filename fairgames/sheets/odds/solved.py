"""Keeps the last answers of each solver, as the Play, Odds and Simulate pages all ask for the same ones."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, Union

from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame

if TYPE_CHECKING:
    from fairgames.analysis.exact.custom.odds import CustomOdds

T = TypeVar("T")
Standing = Union["CustomOdds", float]
"""How some strategies do: their odds, or in a large game for two only the probability that the first player wins."""

# The rules in force, and a what-if.
KEPT = 2
# Every pair of strategies, and one strategy with every number.
STRATEGIES_KEPT = 120

_last: dict[object, list[tuple[tuple[object, ...], Any]]] = {}


def solved(solve: Callable[..., Work[T]], *given: object, **watching: object) -> Work[T]:
    """`watching` is passed on too, but makes no difference to the answer."""
    return solved_among(KEPT, solve, *given, **watching)


def solved_among(most: int, solve: Callable[..., Work[T]], *given: object, **watching: object) -> Work[T]:
    """As `solved`, keeping the `most` latest."""
    kept = [pair for pair in _last.get(solve, []) if pair[0] == given]
    answer: T = kept[0][1] if kept else (yield from solve(*given, **watching))
    _last[solve] = [(given, answer), *(pair for pair in _last.get(solve, []) if pair[0] != given)][:most]
    return answer


def custom_odds(rules: CustomGame) -> "Work[CustomOdds]":
    """The Tally page comes up before the solver is loaded."""
    from fairgames.analysis.exact.custom.solve import solve_custom

    return solved_among(STRATEGIES_KEPT if rules.has_choice else KEPT, solve_custom, rules)


def standing_of(rules: CustomGame) -> "Work[Standing]":
    from fairgames.analysis.exact.custom.positions.duels import first_player_chance

    chance = yield from first_player_chance(rules)
    return (yield from custom_odds(rules)) if chance is None else chance


def standing_or_none(rules: CustomGame) -> "Work[Standing | None]":
    """None for a game that is too large to solve."""
    from fairgames.analysis.exact.custom.odds import TooLargeError

    try:
        return (yield from standing_of(rules))
    except TooLargeError:
        return None


def odds_or_none(rules: CustomGame) -> "Work[CustomOdds | None]":
    """None for a game that is too large to solve."""
    from fairgames.analysis.exact.custom.odds import TooLargeError

    try:
        return (yield from custom_odds(rules))
    except TooLargeError:
        return None
