"""Draws a `Chart` with pyqtgraph. Slow to import: `chart_view` loads it in the background."""

from bisect import bisect_left
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from fairgames.models.chart import Chart, Series
from fairgames.ui.kit.theme import Colours

# A wider pen is many times slower, which only matters on a long line.
SHORT_LINE = 600


class _Axis(pg.AxisItem):  # type: ignore[misc]
    whole = False

    def tickValues(self, least: float, most: float, size: float) -> Any:
        levels = super().tickValues(least, most, size)
        return [(1, range(int(least) + 1, int(most) + 1))] if self.whole and levels and levels[0][0] < 1 else levels

    def tickStrings(self, values: Any, scale: float, spacing: float) -> list[str]:
        return [f"{round(value, 12) + 0.0:,.12g}" for value in values]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(axisItems={side: _Axis(side, maxTickLevel=0) for side in ("left", "bottom")}, enableMenu=False)
        self.chart: Chart | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAccessibleName("Plot")
        self.setAntialiasing(True)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.showGrid(y=True, alpha=0.15)
        self.plotItem.setContentsMargins(0, 0, 14, 0)
        self._legend = self.addLegend(offset=(-6, 2), verSpacing=-4)
        self._legend.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.read_out = pg.TextItem()
        self.read_out.setParentItem(self.getViewBox())
        self.read_out.setZValue(100)

    def draw(self, chart: Chart, colours: Colours) -> None:
        self.chart = chart
        font = QApplication.font()
        size = f"{font.pointSizeF():.1f}pt"
        self.clear()
        self.read_out.hide()
        self.read_out.setFont(font)
        self.read_out.setColor(colours.ink)
        self.read_out.fill, self.read_out.border = pg.mkBrush(colours.card), pg.mkPen(colours.edge)
        self.setBackground(colours.card)
        self.setTitle(escape(chart.title), color=colours.ink, size=size, bold=True)
        self._legend.setLabelTextColor(colours.ink)
        self._legend.setLabelTextSize(size)
        for side, title in (("bottom", chart.x_title), ("left", chart.y_title)):
            axis = self.getAxis(side)
            axis.whole = chart.whole_x and side == "bottom"
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.edge)
            axis.setTextPen(colours.muted)
            axis.setTickFont(font)
            axis.setLabel(escape(title), color=colours.muted, **{"font-size": size})
        for series in chart.series:
            self._add(series, QColor(colours.series[series.colour % len(colours.series)]))
        for mark in chart.marks:
            pen = pg.mkPen(colours.muted, style=Qt.PenStyle.DashLine)
            line = pg.InfiniteLine(mark.at, 90 if mark.upright else 0, pen)
            if mark.label:
                # The label is a format string, and a name may hold braces.
                text = mark.label.replace("{", "{{").replace("}", "}}")
                pg.InfLineLabel(line, text, position=0.92, color=colours.ink, fill=colours.card).setFont(font)
            self.addItem(line)
        self.enableAutoRange()

    def paint_on(self, painter: QPainter, where: QRectF) -> None:
        self.read_out.hide()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.render(painter, where, self.viewport().rect())

    def as_svg(self) -> bytes:
        """pyqtgraph's own exporter fails on current PySide6."""
        buffer, svg = QBuffer(), QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setSize(self.size())
        svg.setViewBox(self.rect())
        svg.setResolution(self.logicalDpiX())
        svg.setTitle(self.chart.title if self.chart else "")
        with QPainter(svg) as painter:
            self.paint_on(painter, QRectF(self.rect()))
        return bytes(buffer.data().data())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        box, where = self.getViewBox(), self.mapToScene(event.position().toPoint())
        self.read_out.setVisible(bool(self.chart) and box.sceneBoundingRect().contains(where))
        if self.chart and self.read_out.isVisible():
            self.read_out.setText(_read(self.chart, box.mapSceneToView(where).x()))
            inside = box.mapFromScene(where)
            self.read_out.setAnchor((1.05 if inside.x() > box.width() / 2 else -0.1, inside.y() > box.height() / 2))
            self.read_out.setPos(inside)

    def leaveEvent(self, event: QEvent) -> None:
        self.read_out.hide()

    def _add(self, series: Series, colour: QColor) -> None:
        x = np.arange(series.x.start, series.x.stop, series.x.step) if isinstance(series.x, range) else series.x
        x, y, name = np.asarray(x, float), np.asarray(series.y, float), escape(series.name) or None
        if series.kind == "bars":
            self.addItem(
                pg.BarGraphItem(x=x, height=y, width=series.width, brush=colour, pen=pg.mkPen(None), name=name)
            )
        elif series.kind == "band":
            colour.setAlpha(50)
            edges = pg.PlotCurveItem(x, y), pg.PlotCurveItem(x, np.asarray(series.low, float))
            self.addItem(pg.FillBetweenItem(*edges, brush=colour))
            self.addItem(pg.BarGraphItem(x=x[:1], height=[0], y0=y[:1], width=0, brush=colour, pen=None, name=name))
        else:
            pen = pg.mkPen(colour, width=2 if len(x) <= SHORT_LINE else 1)
            self.plot(x, y, pen=pen, name=name, antialias=True).setDownsampling(auto=True, method="peak")


def _read(chart: Chart, x: float) -> str:
    """The values of the named series, or else of the first, at the point nearest to `x`."""
    told: list[str] = []
    for series in [series for series in chart.series if series.name] or chart.series[:1]:
        if len(series.x):
            after = min(bisect_left(series.x, x), len(series.x) - 1)
            nearest = min(max(0, after - 1), after, key=lambda place: abs(series.x[place] - x))
            told = told or [f"{chart.x_title}: {chart.read_x(series.x[nearest])}"]
            low = f"{chart.read_y(series.low[nearest])} to " if series.kind == "band" else ""
            told.append(f"{series.name or chart.y_title}: {low}{chart.read_y(series.y[nearest])}")
    return "\n".join(told)
