"""The limits on odds and simulations. Pages need these before NumPy is loaded."""

from fairgames.games.rules import Rules
from fairgames.games.two_up import TwoUp

FIRST_ROLLS = 100
MOST_ROLLS = 100_000
"""How many bets the odds of chuck-a-luck may add up."""
MOST_RACES = 10_000_000
"""In one run of the simulator."""


def most_trials(rules: Rules) -> int:
    """In one run. A punter's trial is many games."""
    return 10_000_000 if isinstance(rules, TwoUp) else 1_000_000_000
