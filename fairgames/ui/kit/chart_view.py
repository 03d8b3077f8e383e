"""Shows a `Chart`, and reads out the values under the pointer."""

from bisect import bisect_left
from math import hypot

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPixmap

from fairgames.sheets.chart import Box, Chart, Series, plain_number
from fairgames.ui.kit.chart_frame import PictureView
from fairgames.ui.kit.chart_layout import Plot
from fairgames.ui.kit.chart_painting import paint_chart
from fairgames.ui.kit.theme import Colours

SHORT_LEGEND, MOST_LEGEND_LINES = 3, 4


class ChartView(PictureView):
    """The widget that shows a chart."""

    def __init__(self, name: str, empty: str = "") -> None:
        super().__init__(name, empty)
        self.chart: Chart | None = None
        self.plot: Plot | None = None
        """The chart as it was last laid out on screen."""
        self._pointer: QPointF | None = None
        # Kept, so that following the pointer draws only the read-out.
        self._drawn, self._drawn_for = QPixmap(), object()
        self.setMouseTracking(True)
        self.setAccessibleDescription(empty)

    @property
    def title(self) -> str:
        return (self.chart.title or self.accessibleName()) if self.chart else ""

    @property
    def read_out(self) -> str:
        return "\n".join(_read_out(self.plot, self._pointer)) if self.plot and self._pointer is not None else ""

    def show_chart(self, chart: Chart | None) -> None:
        self.chart, self.plot = chart, None
        self.setAccessibleDescription(_described(chart) if chart else self.empty)
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        """A long legend may take a line for each name, which must not come out of the plot."""
        names = sum(bool(series.name) for series in self.chart.series) if self.chart else 0
        lines = min(names, MOST_LEGEND_LINES) if names > SHORT_LEGEND else 0
        return super().minimumSizeHint() + QSize(0, lines * self.fontMetrics().height())

    def draw(self, painter: QPainter, box: QRectF, colours: Colours) -> None:
        assert self.chart
        paint_chart(painter, box, self.chart, colours)

    def draw_on_screen(self, painter: QPainter, box: QRectF, colours: Colours) -> None:
        assert self.chart
        ratio = self.devicePixelRatioF()
        wanted = box, colours, self.font(), ratio
        if not self.plot or self._drawn_for != wanted:
            self._drawn, self._drawn_for = QPixmap(self.size() * ratio), wanted
            self._drawn.setDevicePixelRatio(ratio)
            self._drawn.fill(Qt.GlobalColor.transparent)
            with QPainter(self._drawn) as kept:
                kept.setFont(self.font())
                self.plot = paint_chart(kept, box, self.chart, colours)
        painter.drawPixmap(0, 0, self._drawn)
        if self._pointer is not None and (text := self.read_out):
            self._draw_read_out(painter, self._pointer, text, colours)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def _draw_read_out(self, painter: QPainter, at: QPointF, text: str, colours: Colours) -> None:
        box = painter.boundingRect(QRectF(self.rect()), 0, text).adjusted(0, 0, 12, 8)
        left = at.x() + 14 if at.x() < self.width() / 2 else at.x() - 8 - box.width()
        top = at.y() + 18 if at.y() < self.height() / 2 else at.y() - 8 - box.height()
        box.moveTo(
            max(1, min(left, self.width() - box.width() - 2)), max(1, min(top, self.height() - box.height() - 2))
        )
        painter.setPen(QColor(colours.edge))
        painter.setBrush(QColor(colours.card))
        painter.drawRect(box)
        painter.setPen(QColor(colours.ink))
        painter.drawText(box.adjusted(6, 4, 0, 0), 0, text)


def _described(chart: Chart) -> str:
    axes = f"{chart.title}: {chart.y_title} against {chart.x_title}" if chart.series else chart.title
    return ". ".join([axes, *(", ".join(_box_figures(chart, box)) for box in chart.boxes)])


def _read_out(plot: Plot, where: QPointF) -> list[str]:
    """A box's five figures, a dot's own, or the values of the series at the nearest x."""
    if not plot.area.contains(where):
        return []
    for box, row in zip(plot.chart.boxes, plot.rows, strict=True):
        if row.contains(where):
            return _box_figures(plot.chart, box)
    chart, points = plot.chart, _near_dot(plot, where) or _near_points(plot, where)
    # Dots may be spread about the name that they belong to.
    xs = [round(series.x[place]) if chart.ticks else series.x[place] for series, place in points[:1]]
    told = [f"{chart.x_name}: {chart.read_x(x)}" for x in xs]
    for series, place in points:
        name = series.labels[place] if series.labels else series.name or chart.y_name
        value = chart.read_y(series.y[place])
        told.append(f"{name}: {chart.read_y(series.low[place])} to {value}" if len(series.low) else f"{name}: {value}")
    return told


def _box_figures(chart: Chart, box: Box) -> list[str]:
    # Beside series, `read_x` may name a whole bar.
    read = plain_number if chart.series else chart.read_x
    figures = (
        ("Lowest", min([box.least, *box.outliers])),
        ("Lower quartile", box.lower),
        ("Median", box.median),
        ("Upper quartile", box.upper),
        ("Highest", max([box.most, *box.outliers])),
    )
    return [*filter(None, [box.name]), *(f"{name}: {read(value)}" for name, value in figures)]


def _near_dot(plot: Plot, where: QPointF) -> list[tuple[Series, int]]:
    def distance(dot: tuple[Series, int]) -> float:
        series, place = dot
        return hypot(plot.x.place(series.x[place]) - where.x(), plot.y.place(series.y[place]) - where.y())

    dots = [(series, place) for series in plot.series if series.kind == "dots" for place in range(len(series.x))]
    nearest = min(dots, key=distance, default=None)
    alone = all(series.kind == "dots" for series in plot.series)
    return [nearest] if nearest and (alone or distance(nearest) < plot.line / 2) else []


def _near_points(plot: Plot, where: QPointF) -> list[tuple[Series, int]]:
    """The point of each named series at the nearest x; or, with no names, that of the nearest series."""
    x, y = plot.x.value(where.x()), plot.y.value(where.y())

    def nearest(series: Series) -> int:
        after = min(bisect_left(series.x, x), len(series.x) - 1)
        return min(max(0, after - 1), after, key=lambda place: abs(series.x[place] - x))

    points = [(series, nearest(series)) for series in plot.series if series.kind != "dots"]
    if named := [point for point in points if point[0].name]:
        at = min((series.x[place] for series, place in named), key=lambda at: abs(at - x))
        return [(series, place) for series, place in named if series.x[place] == at]
    return sorted(points, key=lambda point: (max(0, x - point[0].x[-1]), abs(point[0].y[point[1]] - y)))[:1]
