"""Beside the table: how many passed, the figures and the histogram; and under More, the spread and the box plot."""

from PySide6.QtCore import QSize, Slot
from PySide6.QtWidgets import QWidget

from fairgames.models.marks.model import MarksModel
from fairgames.models.marks.summary import COUNTS, FIGURES, SPREAD
from fairgames.ui.kit.chart_view import ChartView
from fairgames.ui.kit.layout import bare, column, frame, row
from fairgames.ui.kit.more import More
from fairgames.ui.kit.text import Figure, announce, label, show_text
from fairgames.ui.marks.list_box import ListBox


class MarksFigures(QWidget):
    """The figures and charts beside the table of marks."""

    def __init__(self, model: MarksModel) -> None:
        super().__init__()
        self._model = model
        self._passed = label(role="heading", wrap=True)
        self._passed.setAccessibleName("Passed")
        self._figures = {name: Figure(name, "answer") for name in (*FIGURES, *SPREAD)}
        self._histogram = _LowChart("Histogram", "The histogram appears when a row shown has a score.")
        self._boxes = _LowChart("Box plot", "The box plot appears when a row shown has a score.")
        self._beside = ListBox("Compare with", "No other list")
        self._comparing = bare(row(self._beside.caption, (self._beside, 1)))
        self._more = More("marks", tip="Show the quartiles, the standard deviation and a box plot")
        counts, usual, spread = (
            [(self._figures[name], 1) for name in names] for names in (COUNTS, FIGURES[len(COUNTS) :], SPREAD)
        )
        # With every row shown, the line above has said both.
        self._counts = bare(row((label("The rows shown", "hint"), 2), *counts))
        self._spread = bare(row(*spread))
        card = frame(column(self._counts, row(*usual), self._spread, gap=2), margins=(14, 6))
        top = row((self._passed, 1), self._more)
        self.setLayout(column(top, card, (self._histogram, 1), (self._boxes, 1), self._comparing, gap=8))
        self._more.toggled.connect(self._redraw)
        self._beside.chosen.connect(model.compare_with)
        model.changed.connect(self._redraw)
        self._redraw()

    @Slot()
    def _redraw(self) -> None:
        model, more = self._model, self._more.isChecked()
        if self._passed.text() != (passed := "" if model.loading else model.whole.passed):
            show_text(self._passed, passed)
            announce(self._passed, passed)
        self._counts.setVisible(model.shown.count < model.whole.count)
        for name, text in (model.shown.figures() | (model.shown.spread() if more else {})).items():
            self._figures[name].show_value(text)
        self._spread.setVisible(more)
        others = [each for each in model.shelf.lists if each is not model.list]
        self._beside.show_lists(others, model.beside)
        self._comparing.setVisible(more and bool(others))
        self._histogram.setVisible(not more)
        self._boxes.setVisible(more)
        if more:
            self._boxes.show_chart(model.box_plot(model.shown))
        else:
            self._histogram.show_chart(model.shown.histogram())


class _LowChart(ChartView):
    """A chart that gives way to a notice, so that the page need not scroll when the text is large."""

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), self.fontMetrics().height() * 4)
