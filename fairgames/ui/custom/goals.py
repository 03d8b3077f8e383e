"""The values of a counter that end the game, so that the felt can show what is being played for."""

from collections.abc import Iterator
from functools import lru_cache

from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import NextStep
from fairgames.games.custom.values import Values
from fairgames.sheets.words.counter_names import is_remembered
from fairgames.sheets.words.results import prize_words
from fairgames.ui.pieces.board_lanes import MOST_SQUARES


@lru_cache(maxsize=32)
def target_of(rules: CustomGame, counter: GameCounter) -> Exact | None:
    """The one number that it is counting up to."""
    terms = {(term, values.negated) for values, _ in _endings(rules, counter) for term in values.terms}
    if len(terms) != 1 or is_remembered(rules, counter):
        return None
    ((term, negated),) = terms
    reached = term.kind == "span" and not (negated or term.strict) and term.high in (None, term.low)
    return term.low if reached and term.low is not None and term.low > counter.start >= 0 else None


@lru_cache(maxsize=32)
def end_squares(rules: CustomGame, counter: GameCounter) -> tuple[tuple[int, str], ...]:
    """Those of a short track, other than where it starts, each with its prize or its result."""
    ends: dict[int, str] = {}
    for values, result in _endings(rules, counter) if counter.length <= MOST_SQUARES else ():
        won = "Finish" if result.wins else prize_words(rules, result) or result.name
        ends = {square: won for square in range(counter.lowest, counter.track + 1) if values.holds(square)} | ends
    return () if counter.start in ends else tuple(sorted(ends.items()))


def _endings(rules: CustomGame, counter: GameCounter) -> Iterator[tuple[Values, Result]]:
    for rule in (rule for step in rules.steps for rule in step.rules if len(rule.when) == 1):
        (when,), then = rule.when, rules.then(rule)
        alone = when.reading.kind == "counter" and when.reading.from_go == {counter.key} and not when.compared
        if alone and not isinstance(then, NextStep):
            yield when.values, then
