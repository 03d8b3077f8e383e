"""How much may be asked of the odds and the simulator. Pages need these before NumPy is loaded."""

from fairgames.games.rules import Rules
from fairgames.games.two_up import TwoUp

FIRST_ROLLS = 100
MOST_ROLLS = 100_000
MOST_TRIALS = 1_000_000_000
MOST_PUNTERS = 10_000_000


def most_trials(rules: Rules) -> int:
    """In one run."""
    return MOST_PUNTERS if isinstance(rules, TwoUp) else MOST_TRIALS
