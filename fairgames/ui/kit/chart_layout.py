"""Where everything on a chart goes, for a given box and font: the scales, their ticks, the legend and the labels."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from fairgames.common.numbers import in_notation
from fairgames.sheets.chart import Chart, Mark, Series, tick_text

THOUSANDS = ("", "k", "M", "B", "T")
# In lines of text.
BOX_ROW = 2.0
LONGEST_NAME = 6


class Scale(NamedTuple):
    """A map from values, `low` to `high`, to places, `start` to `end`. If `log`, those are powers of ten."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    @property
    def stretch(self) -> float:
        return (self.end - self.start) / (self.high - self.low)

    def place(self, value: float) -> float:
        return self.start + ((log10(value) if self.log else value) - self.low) * self.stretch

    def places(self, values: Sequence[float]) -> list[float]:
        start, low, stretch = self.start, self.low, self.stretch
        return [start + (value - low) * stretch for value in (map(log10, values) if self.log else values)]

    def value(self, place: float) -> float:
        value = self.low + (place - self.start) / self.stretch
        return 10**value if self.log else value


class Tick(NamedTuple):
    """A labelled place on an axis."""

    place: float
    text: str


class Plot:
    """The layout of a chart. The legend and the labels of upright marks get their own rows, so nothing is hidden."""

    def __init__(self, chart: Chart, box: QRectF, metrics: QFontMetricsF) -> None:
        self.chart, self.box, self.metrics = chart, box, metrics
        self.line = line = metrics.height()
        self.pad = line / 4
        self.series = [series for series in chart.series if len(series.x)]
        self.words: list[tuple[QRectF, Series | Mark]] = []
        self.title_height = 1.3 * line if chart.title else 0.0
        x_span, y_span = self._x_span(), self._y_span()

        # The ticks of y need its height, which needs the legend, which needs the width that those ticks leave.
        tallest = self._y_ticks(Scale(*y_span, box.height(), 0))
        labels = [metrics.horizontalAdvance(tick.text) for tick in tallest]
        names = [min(metrics.horizontalAdvance(each.name), LONGEST_NAME * line) for each in chart.boxes]
        titled = 1.2 * line if self.series and chart.y_title else 0
        left = box.left() + max([titled + max(labels, default=line / 2), *names]) + 2 * self.pad
        self.x = Scale(*x_span, left, max(left + 1, box.right() - 0.8 * line), chart.log_x)
        self.x_ticks, self.tick_width, self.tick_lines = self._name_ticks() if chart.ticks else self._number_ticks()
        top = box.top() + self.title_height
        bottom = box.bottom() - (self.tick_lines + 0.2 + (1.1 if chart.x_title else 0)) * line
        self.area = QRectF(left, top, self.x.end - left, max(1, bottom - top))

        self._place_words()
        top = min(max((place.bottom() for place, _ in self.words), default=top) + self.pad, bottom - line)
        row = (bottom - top) / max(1, len(chart.boxes))
        row = min(BOX_ROW * line, row / 2) if self.series else row
        self.rows = [QRectF(left, top + place * row, self.area.width(), row) for place in range(len(chart.boxes))]
        self.top = top
        self.y = Scale(*y_span, bottom, min(bottom - 1, top + row * len(self.rows) + self.pad))
        self.y_ticks = self._y_ticks(self.y)

    def _x_span(self) -> tuple[float, float]:
        chart = self.chart
        xs = [*chart.x_reach, *(mark.at for mark in chart.marks if mark.upright)]
        xs += [-0.45, len(chart.ticks) - 0.55] if chart.ticks else []
        for series in self.series:
            half = series.width / 2 if series.kind in ("bars", "levels") else 0
            ends = series.x if series.kind == "dots" else (series.x[0], series.x[-1])
            xs += min(ends) - half, max(ends) + half
        for each in chart.boxes:
            xs += each.least, each.most, *each.outliers
        return _span([log10(x) for x in xs] if chart.log_x else xs, 0.02)

    def _y_span(self) -> tuple[float, float]:
        ys = [*self.chart.y_reach, *(mark.at for mark in self.chart.marks if not mark.upright)]
        for series in self.series:
            ys += min(series.low if len(series.low) else series.y), max(series.y)
        if any(series.kind == "bars" for series in self.series):
            return _span([0, *ys] if any(ys) else [0, 1], 0)
        return _span(ys, 0.04)

    def _y_ticks(self, scale: Scale) -> list[Tick]:
        if not self.series:
            return []
        counts = all(series.kind == "bars" and not any(y % 1 for y in series.y) for series in self.series)
        # One tick alone gives no scale, so on a low chart they may be closer.
        for lines in (1.7, 0.9):
            finest = max(float(counts), lines * self.line / max(1e-300, abs(scale.stretch)))
            if len(ticks := _ticks(scale, next(_round_steps(finest)), tick_text)) > 1:
                break
        return ticks

    def _number_ticks(self) -> tuple[list[Tick], float, int]:
        """At round numbers, as many as there is room to label."""
        scale, chart = self.x, self.chart
        spare = self.line / 2 if chart.log_x else 1.5 * self.line
        steps = _round_steps(max(float(chart.whole_x or chart.log_x), self.line / scale.stretch))
        while True:
            step = next(steps)
            ticks = _ticks(scale, step, _power if chart.log_x else tick_text)
            widest = max((self.metrics.horizontalAdvance(tick.text) for tick in ticks[:2] + ticks[-2:]), default=0)
            if step * scale.stretch >= widest + spare:
                return ticks, widest + spare, 1

    def _name_ticks(self) -> tuple[list[Tick], float, int]:
        """Names go over two lines before any is left out."""
        names, width = self.chart.ticks, self.metrics.horizontalAdvance
        longest = max((width(word) for name in names for word in name.split()), default=0)
        step = ceil((min(longest, LONGEST_NAME / 2 * self.line) + self.pad) / self.x.stretch)
        room = step * self.x.stretch - self.pad * (1 if step == 1 else 2)
        ticks = [Tick(self.x.place(place), names[place]) for place in range(0, len(names), step)]
        return ticks, room, 2 if any(width(tick.text) > room and " " in tick.text for tick in ticks) else 1

    def _place_words(self) -> None:
        area, width = self.area, self.metrics.horizontalAdvance
        for mark in self.chart.marks:
            if mark.upright and mark.label:
                wide, at = width(mark.label) + 2 * self.pad, self.x.place(mark.at)
                left = at if at + wide < self.box.right() else max(self.box.left(), at - wide)
                self._place(mark, QRectF(left, area.top(), wide, self.line))
        named = [series for series in self.chart.series if series.name]
        widths = [
            min(self.box.width() - self.line, 1.5 * self.line + width(series.name) + 3 * self.pad) for series in named
        ]
        # Clear of the title of y.
        start = left = max(self.box.left() + 0.6 * self.line, area.right() - sum(widths))
        for series, wide in zip(named, widths, strict=True):
            left = left if left + wide <= self.box.right() else start
            self._place(series, QRectF(left, area.top(), wide - 0.01, self.line), legend=True)
            left += wide

    def _place(self, owner: Series | Mark, box: QRectF, *, legend: bool = False) -> None:
        """Labels go down a row until they are clear. A legend that is in their way takes the top row for itself."""
        taken = [other for other, who in self.words if not legend or isinstance(who, Series)]
        while any(box.intersects(other) for other in taken):
            box.translate(0, box.height())
        while any(box.intersects(other) for other, _ in self.words):
            for other, who in self.words:
                other.translate(0, box.height() * isinstance(who, Mark))
        self.words.append((box, owner))


def _span(values: Sequence[float], margin: float) -> tuple[float, float]:
    low, high = float(min(values, default=0)), float(max(values, default=0))
    if high - low <= 1e-12 * abs(high):
        half = max(0.5, 1e-6 * abs(high))
        return low - half, high + half
    return low - margin * (high - low), high + margin * (high - low)


def _round_steps(least: float) -> Iterator[float]:
    steps = (times * 10.0**tens for tens in count(floor(log10(least))) for times in (1, 2, 5))
    return (step for step in steps if step >= least)


def _ticks(scale: Scale, step: float, write: Callable[[float], str]) -> list[Tick]:
    values = (times * step for times in range(ceil(scale.low / step), floor(scale.high / step + 1e-9) + 1))
    return [Tick(scale._replace(log=False).place(value), write(value)) for value in values]


def _power(tens: float) -> str:
    thousands, rest = divmod(round(tens), 3)
    return f"{10**rest}{THOUSANDS[thousands]}" if 0 <= thousands < len(THOUSANDS) else in_notation(f"{10**tens:g}")
