"""The figures, the histogram and the box plot of some marks."""

import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.marks.lists import Details
from fairgames.marks.scores.values import near_score, rounded, write_pass_mark
from fairgames.models.kit.ordering import picked, shifted
from fairgames.sheets.chart import Box, Chart, Mark, Series

COUNTS = ("Count", "Passes")
FIGURES = (*COUNTS, "Mean", "Median", "Lowest", "Highest")
SPREAD = ("Lower quartile", "Upper quartile", "Standard deviation")
MOST_BARS = 14


class Ranking:
    """The scores of a table's rows in rising order, so that any choice of rows is summed up without a sort."""

    def __init__(self, scores: Sequence[float | None]) -> None:
        ranked = sorted((n for n, score in enumerate(scores) if score is not None), key=scores.__getitem__)  # type: ignore[arg-type]
        self._positions = array("i", ranked)
        self._scores = array("d", [scores[position] or 0.0 for position in ranked])
        self._count = len(scores)

    def change(self, position: int, old: float | None, new: float | None) -> None:
        if old is not None:
            rank = self._positions.index(position, bisect_left(self._scores, old))
            del self._positions[rank], self._scores[rank]
        if new is not None:
            self._positions.insert(rank := bisect_left(self._scores, new), position)
            self._scores.insert(rank, new)

    def insert(self, position: int, score: float | None) -> None:
        self._positions, self._count = shifted(self._positions, position, 1), self._count + 1
        self.change(position, None, score)

    def remove(self, position: int, score: float | None) -> None:
        self.change(position, score, None)
        self._positions, self._count = shifted(self._positions, position, -1), self._count - 1

    def summary(self, details: Details, chosen: bytearray | None = None) -> "Summary":
        """Of the rows whose byte in `chosen` is 1, or of all."""
        if chosen is None or 0 not in chosen:
            return Summary(self._count, self._scores[:], details.pass_mark, details.total)
        return Summary(chosen.count(1), picked(self._scores, self._positions, chosen), details.pass_mark, details.total)


class Summary(Struct, frozen=True):
    """The figures of some rows of a list. `scores` rise. Rows with no score are in `count` and in nothing else."""

    count: int
    scores: Sequence[float]
    pass_mark: float
    total: float | None = None

    @property
    def passes(self) -> int:
        return len(self.scores) - bisect_left(self.scores, self.pass_mark)

    @property
    def passed(self) -> str:
        """`2 of 4 passed`."""
        unscored = self.count - len(self.scores)
        too_high = len(self.scores) - bisect_right(self.scores, self.total) if self.total else 0
        return (
            f"{write_number(self.passes)} of {write_number(len(self.scores))} passed"
            + (f", {write_number(unscored)} with no score" if unscored else "")
            + (f", {write_number(too_high)} above the total" if too_high else "")
        )

    def quartiles(self) -> tuple[float, float, float]:
        """The median, between the medians of the halves below and above it, as schools teach."""
        scores, half = self.scores, max(1, len(self.scores) // 2)
        return _median(scores, 0, half), _median(scores, 0, len(scores)), _median(scores, len(scores) - half, half)

    def figures(self) -> dict[str, str]:
        shown = ["–"] * 4
        if scores := self.scores:
            shown = list(map(self._figure, (self._mean, self.quartiles()[1], scores[0], scores[-1])))
        return dict(zip(FIGURES, [write_number(self.count), write_number(self.passes), *shown], strict=True))

    def spread(self) -> dict[str, str]:
        """The standard deviation is of these scores themselves, and so divides by their number."""
        if not (scores := self.scores):
            return dict.fromkeys(SPREAD, "–")
        lower, _, upper = self.quartiles()
        deviation = math.dist(scores, [self._mean] * len(scores)) / math.sqrt(len(scores))
        return dict(zip(SPREAD, (self._figure(lower), self._figure(upper), figure(deviation)), strict=True))

    @property
    def _mean(self) -> float:
        return math.fsum(self.scores) / len(self.scores)

    def _figure(self, number: float) -> str:
        return figure(number, pass_mark=self.pass_mark)

    def histogram(self) -> Chart | None:
        """The pass mark is always an edge, so that no bar mixes passes with the rest."""
        if not (scores := self.scores):
            return None
        mark = self.pass_mark
        span = max(max(scores[-1], mark) - min(scores[0], mark), abs(mark) / 10, 0.01)
        power = 10.0 ** math.floor(math.log10(span / MOST_BARS))
        step = next(power * times for times in (1, 2, 5, 10, 20) if power * times * MOST_BARS >= span)
        around = range(-MOST_BARS - 1, MOST_BARS + 2)
        edges = [round(rounded(mark + n * step), 12) if n else mark for n in around]
        # A top score that is on an edge, as full marks are, belongs to the bar that ends there.
        starts = [bisect_left(scores, edge) if edge < scores[-1] or edge <= mark else len(scores) for edge in edges]
        bars = [(edge + step / 2, end - start) for edge, (start, end) in zip(edges, pairwise(starts), strict=False)]
        series = [
            Series(name, "bars", [x for x, _ in side], [y for _, y in side], colour, step * 0.94)
            for name, colour, passed in (("Below the pass mark", 1, False), ("Passed", 0, True))
            if (side := [(x, y) for x, y in bars if y and (x > mark) == passed])
        ]
        return Chart(
            "Scores of the rows shown",
            "Score",
            "Number of results",
            series,
            [Mark(f"Pass mark {write_pass_mark(mark)}", mark)],
            read_x=lambda x: f"{figure(x - step / 2, 4)} to {figure(x + step / 2, 4)}",
        )


def box_plot(lists: Sequence[tuple[str, Summary]]) -> Chart | None:
    """Lists that are out of different totals are compared as percentages."""
    lists = [(name, summary) for name, summary in lists if summary.scores]
    totals = {summary.total for _, summary in lists}
    as_percentages = len(totals) > 1 and None not in totals
    boxes = []
    for colour, (name, (_, summary)) in enumerate(zip(_told_apart([name for name, _ in lists]), lists, strict=True)):
        times = 100 / (summary.total or 100) if as_percentages else 1
        five = summary.scores[0], *summary.quartiles(), summary.scores[-1]
        least, lower, median, upper, most = (rounded(score * times) for score in five)
        boxes.append(Box(isolated(name), least, lower, median, upper, most, colour=colour))
    if not boxes:
        return None
    first = lists[0][1]
    marks = [Mark(f"Pass mark {write_pass_mark(first.pass_mark)}", first.pass_mark)]
    one_mark = not as_percentages and len({summary.pass_mark for _, summary in lists}) == 1
    return Chart(
        "Box plot",
        "Score",
        "",
        [],
        marks if one_mark else [],
        read_x=lambda score: figure(score, pass_mark=first.pass_mark),
        x_unit="%" if as_percentages else "",
        boxes=boxes,
    )


def figure(number: float, decimals: int = 2, *, pass_mark: float = math.inf, grouped: bool = True) -> str:
    """Rounded as at school, but never onto or across the pass mark: 39.996 is not 40."""
    exact, mark = Decimal(repr(rounded(number))), Decimal(repr(pass_mark))
    shown_mark = Decimal(repr(near_score(pass_mark)))
    for places in range(decimals, 16):
        near = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        if near.compare(shown_mark) == exact.compare(mark):
            break
    return write_number(Fraction(near), grouped=grouped)


def _told_apart(names: list[str]) -> list[str]:
    """Without a long start that they share, as the lists of one file do: a box has room for only a few words."""
    words = [name.split() for name in names]
    shared = next((n for n, each in enumerate(zip(*words, strict=False)) if len(set(each)) > 1), 0)
    if shared and len(" ".join(words[0][:shared])) > 8:
        return ["…" + " ".join(each[shared:]) for each in words]
    return names


def _median(scores: Sequence[float], start: int, count: int) -> float:
    return (scores[start + (count - 1) // 2] + scores[start + count // 2]) / 2
