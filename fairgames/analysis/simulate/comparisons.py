"""Values that name a piece or a counter, such as `more than last`, tested in many goes at once."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from fairgames.analysis.simulate.bits import Array
from fairgames.analysis.simulate.numbers import Numbers, distinct, work_out
from fairgames.common.errors import InputError
from fairgames.games.custom.comparisons import Comparison, asks_the_same, letters_in, name_pattern
from fairgames.games.custom.values import Value, read_term

Listed = tuple[Sequence[Value], Array]
"""Some values, and the place among them of each go's."""


def fit(compared: Comparison, tested: Listed, named: Mapping[str, Listed]) -> Array:
    """Each term is tried once on each different set of what it names. With those unknown, it does not hold."""
    unknown: dict[str, Value] = dict.fromkeys(compared.letters)
    held = np.zeros(len(tested[1]), bool)
    for letters in dict.fromkeys(letters_in(term, compared.names) for term in compared.lettered):
        columns = [tested, *(named[letter] for letter in letters)]
        firsts, codes = distinct([codes for _, codes in columns])
        sets = zip(*(map(values.__getitem__, at.take(firsts).tolist()) for values, at in columns), strict=True)
        found = [compared.holds(value, unknown | dict(zip(letters, rest, strict=True))) for value, *rest in sets]
        held |= np.array(found).take(codes) ^ compared.values.negated
    return held ^ compared.values.negated


def fit_by_order(compared: Comparison, tested: Numbers, other: Numbers) -> Array:
    """For one that `asks_which_is_larger`, however many different numbers there are."""
    gap, (letter,) = work_out("-", tested, other), compared.letters
    below, level, above = (compared.holds(sign, {letter: 0}) for sign in (-1, 0, 1))
    held: Array = (gap.top < 0) & below | (gap.top == 0) & level | (gap.top > 0) & above
    return held if gap.known is None else np.where(gap.known, held, compared.values.negated)


@lru_cache(maxsize=1_024)
def asks_which_is_larger(compared: Comparison) -> bool:
    term, *others = compared.values.terms
    if others or len(letters_in(term, compared.names)) > 1:
        return False
    if asks_the_same(term, compared.names):
        return True
    with suppress(InputError):
        filled = read_term(name_pattern(compared.names).sub("1", term.text))
        return filled.kind == "span" and None in (filled.low, filled.high)
    return False
