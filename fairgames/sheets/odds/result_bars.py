"""A custom game's results as the bars of a chart. Where there are very many, several share a bar."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from fairgames.analysis.bands import round_step
from fairgames.common.words import isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.notation import decimal_text
from fairgames.games.custom.results import Ending
from fairgames.sheets.numbers import Number
from fairgames.sheets.odds.bars import Bars
from fairgames.sheets.odds.working import result_cell
from fairgames.sheets.sheet import Cell
from fairgames.sheets.words.stated import ending_label, is_won

MOST_BARS = 40
MOST_BANDS = 35
# A long tail of values past this share of the weight gets one bar.
BULK = 0.995


class PooledResult(NamedTuple):
    """One bar's worth of endings. `short` is the label less the result's name."""

    label: str
    short: str
    endings: Sequence[Ending]


def pools_of(rules: CustomGame, weights: Mapping[Ending, Number]) -> list[PooledResult]:
    """`weights` are in order, and are probabilities or counts."""
    if len(weights) <= MOST_BARS:
        return list(map(partial(alone, rules), weights))
    numbered = groupby(weights, lambda ending: None if rules.number_in(ending) is None else ending.result)
    pools = [pool for _, parts in numbered for pool in _banded(rules, list(parts), weights)]
    if len(pools) <= MOST_BARS:
        return pools
    sizes = [sum(float(weights[ending]) for ending in pool.endings) for pool in pools]
    largest = set(sorted(range(len(pools)), key=lambda place: -sizes[place])[: MOST_BARS - 1])
    others = [ending for place, pool in enumerate(pools) if place not in largest for ending in pool.endings]
    return [*(pools[place] for place in sorted(largest)), PooledResult("All others", "Others", others)]


def pool_bars(pools: Sequence[PooledResult]) -> tuple[Bars, str]:
    """The bars, and what to call their axis: the parts of one split result stand over its name."""
    labels, results = [pool.label for pool in pools], {ending.result for pool in pools for ending in pool.endings}
    if len(results) == 1 and all(pool.short for pool in pools):
        return Bars.named([pool.short for pool in pools]), isolated(results.pop())
    return Bars.named(labels), "Result"


def ending_cell(rules: CustomGame, ending: Ending, place: int) -> Cell:
    label = ending_label(rules, ending)
    return result_cell(ending.label, place)._replace(text=alone(rules, ending).label, plain=label)


def alone(rules: CustomGame, ending: Ending) -> PooledResult:
    if is_won(rules, ending):
        return PooledResult(isolated(ending_label(rules, ending)), "", [ending])
    short = isolated(ending.value_label)
    return PooledResult(f"{isolated(ending.result)} {short}".strip(), short, [ending])


def _banded(rules: CustomGame, endings: list[Ending], weights: Mapping[Ending, Number]) -> list[PooledResult]:
    numbers = [number for number in map(rules.number_in, endings) if number is not None]
    if len(numbers) <= MOST_BANDS:
        return list(map(partial(alone, rules), endings))
    # In units of the last decimal place, so that a band's width is round.
    places = max(len(decimal_text(each).partition(".")[2]) if "/" not in decimal_text(each) else 2 for each in numbers)
    values = [ceil(number * 10**places) for number in numbers]
    so_far = list(accumulate(float(weights[ending]) for ending in endings))
    last = next(value for value, weight in zip(values, so_far, strict=True) if weight >= BULK * so_far[-1])
    width = round_step((last - values[0]) // MOST_BANDS + 1)
    tail, pools = (last - 1) // width + 1, []
    pairs = zip(values, endings, strict=True)
    for band, parts in groupby(pairs, lambda pair: min(tail, (pair[0] - 1) // width)):
        inside = [ending for _, ending in parts]
        low, high = inside[0].value_label, inside[-1].value_label
        short = low if len(inside) == 1 else f"{low}+" if band == tail else f"{low} to {high}"
        pools.append(PooledResult(f"{isolated(inside[0].result)} {short}", short, inside))
    return pools
