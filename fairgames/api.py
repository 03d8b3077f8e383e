"""The API for notebooks, with no Qt. Every later release must keep it, so it hands out plain values only.

A trial is one entry, roll, punter or go. Its value is the payout in cents, consolation included; the gain in bets;
the number of games; or the gain in cents.
"""

from collections.abc import Sequence
from itertools import islice
from numbers import Real
from os import PathLike

from fairgames.analysis.kinds import KINDS, AnalysisKind, simulation
from fairgames.analysis.limits import most_trials
from fairgames.analysis.plain import Odds, Play, Simulation
from fairgames.common.errors import InputError
from fairgames.common.numbers import write_number
from fairgames.files import rules_file
from fairgames.files.presets import custom_names, preset, preset_names
from fairgames.games.chance import LARGEST_SEED, fresh_seed
from fairgames.games.chuck_a_luck import SIDES
from fairgames.games.custom.game import CustomGame
from fairgames.games.rules import Rules
from fairgames.marks.controller import Test, TestController

__all__ = ["Test", "TestController", "load_rules", "odds", "play", "simulate"]

MOST_PLAYS = 1_000_000
Strategies = str | Sequence[str] | None
"""The name of the strategy that every player follows, or one for each. None is Best."""


def load_rules(source: str | PathLike[str]) -> Rules:
    """The preset or ready-made game with this name, such as "two-up" or "craps", or else the file at this path."""
    if isinstance(source, str) and source in preset_names() + custom_names():
        return preset(source)
    try:
        return rules_file.load_rules(source)
    except InputError as error:
        names = f" The presets are {', '.join(preset_names())}. The ready-made games are {', '.join(custom_names())}."
        hint = "" if "." in str(source) else names
        raise InputError(f"{source}: {error}{hint}") from None


def play(
    rules: Rules, times: int = 1, *, seed: int | None = None, pick: int = 1, strategy: Strategies = None
) -> list[Play]:
    """Play as the Play pages do with this seed. `pick` is the number to bet $1 on in chuck-a-luck."""
    plays = _kind(rules).plays(_under(rules, strategy), _seed(seed), _count("pick", pick, 1, SIDES))
    return list(islice(plays, _count("times", times, 0, MOST_PLAYS)))


def odds(rules: Rules, *, strategy: Strategies = None) -> Odds:
    """The exact `mean` and `chances` of one trial's value, the house `edge`, and a custom game's `results`."""
    return _kind(rules).odds(_under(rules, strategy))


def simulate(rules: Rules, trials: int, *, seed: int | None = None, strategy: Strategies = None) -> Simulation:
    """Play many trials from random bits: their `mean`, the `counts` of each value, and a custom game's `results`."""
    kind, rules = _kind(rules), _under(rules, strategy)
    return kind.counts(rules, simulation(rules, _count("trials", trials, 1, most_trials(rules)), _seed(seed)))


def _kind(rules: Rules) -> AnalysisKind:
    if type(rules) not in KINDS:
        raise TypeError(f"Expected rules from load_rules(), not {type(rules).__name__}.")
    return KINDS.of(rules)


def _under(rules: Rules, strategy: Strategies) -> Rules:
    if strategy is None:
        return rules
    if not isinstance(strategy, Sequence) or not all(isinstance(name, str) for name in strategy):
        raise TypeError(f"strategy must be a name, or a tuple with a name for each player, not {strategy!r}.")
    if not (isinstance(rules, CustomGame) and rules.has_choice):
        raise InputError(f"“{rules.title}” has no choice to make, so it takes no strategy.")
    if not strategy:
        raise InputError(f"Name a strategy: {', '.join(rules.strategy_names)}.")
    return rules.under(strategy)


def _seed(seed: int | None) -> int:
    return fresh_seed() if seed is None else _count("seed", seed, 0, LARGEST_SEED)


def _count(name: str, number: float, least: int, most: int) -> int:
    """A million is often typed as 1e6."""
    if not isinstance(number, Real):
        raise TypeError(f"{name} must be a whole number, not {number!r}.")
    if number % 1 or not least <= number <= most:
        raise InputError(f"{name} must be a whole number from {write_number(least)} to {write_number(most)}.")
    return int(number)
