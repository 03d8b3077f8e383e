"""Refuses rules whose exact odds would take too long or too much memory to work out."""

from collections.abc import Sequence
from math import gcd

from fairgames.games.errors import RulesError

MOST_STEPS = 5_000_000
MOST_BANKROLLS = 10_000


def check_sweepstakes_size(stages: Sequence[set[tuple[int, bool]]]) -> None:
    """Each stage is given as the different (value, booby) pairs that it can win."""
    unit = gcd(*(value for stage in stages for value, _ in stage)) or 1
    totals, span, booby_counts, steps = 1, 0, 1, 0
    for stage in stages:
        wins = stage | {(0, False)}
        steps += totals * len(wins)
        span += max(value for value, _ in wins) // unit
        booby_counts += any(booby for _, booby in wins)
        totals = min(totals * len(wins), (span + 1) * booby_counts)
    if steps > MOST_STEPS:
        raise RulesError(
            f"These rules are too large to solve exactly: they take up to {steps:,} steps, and the limit is "
            f"{MOST_STEPS:,}. Use fewer different prize values, or round them to whole dollars.",
            "stages",
        )


def check_two_up_size(bankroll: int, stakes: Sequence[int], target: int | None) -> None:
    unit = gcd(bankroll, *stakes, target or 0)
    if (bankrolls := max(bankroll, target or 0) // unit) > MOST_BANKROLLS:
        raise RulesError(
            f"These rules are too large to solve exactly: the bankroll can take {bankrolls:,} values, and the limit "
            f"is {MOST_BANKROLLS:,}. Use rounder amounts, or a smaller bankroll or target.",
            "target" if target else "bankroll",
        )
