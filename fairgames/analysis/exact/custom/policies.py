"""The policy of each player of a custom game, Best included."""

from fairgames.analysis.exact.custom.positions.best import Best
from fairgames.analysis.exact.custom.positions.solved import plays_best, solved_graph
from fairgames.analysis.exact.custom.positions.solved import progress as progress
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.policies import LinesPolicy, Policy
from fairgames.games.custom.strategies import BEST, RANDOM


def best_policy(rules: CustomGame) -> Work[Best]:
    """For a game with a choice, in which some player follows Best. Against a named strategy it is the best reply.

    Raises `TooLargeError` within a few seconds if it cannot be found.
    """
    return Best((yield from solved_graph(rules.without_questions)))


def policies(rules: CustomGame) -> Work[tuple[Policy, ...]]:
    """One for each of `rules.played_by`. Only Best takes any work."""
    best = (yield from best_policy(rules)) if plays_best(rules) else LinesPolicy(rules.strategy_named(RANDOM))
    return tuple(best if name == BEST else LinesPolicy(rules.strategy_named(name)) for name in rules.played_by)
