import threading

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fairgames.common.money import Currency
from fairgames.common.region import use_locale
from fairgames.sheets.chart import Box, Chart, Mark, Series
from fairgames.ui.kit.chart_layout import Plot
from fairgames.ui.kit.chart_painting import paint_chart
from fairgames.ui.kit.chart_view import ChartView
from fairgames.ui.kit.theme import LIGHT, theme

BARS = Chart(
    "<b>Bars</b>",
    "Payout (net)",
    "Probability",
    [
        Series("Exact", "bars", [1, 2, 3], [20, 50, 30], pale=True),
        Series("Observed", "bars", [1, 2, 3], [25, 45, 30], 1, 0.4),
    ],
    [Mark("Mean {x}", 2.1)],
    x_unit="£",
    y_unit="%",
)
DOTS = Chart(
    "Groups",
    "Result",
    "Relative frequency",
    [
        Series("Pooled", "bars", [0, 1], [40, 60], pale=True),
        Series("Groups", "dots", [1, 0, 0, 1], [70, 30, 50, 50], 1, labels=["A", "A", "B", "B"]),
        Series("Theory", "levels", [0, 1], [20, 80], 2),
    ],
    read_x=lambda x: ("Same colour", "Different colours")[round(x)],
    ticks=["Same colour", "Different colours"],
)
BOXES = Chart("Marks", "Score", "", [], boxes=[Box("9A", 10, 35, 50, 62.5, 90, [2]), Box("9B", 20, 40, 60, 70, 80)])


@pytest.fixture
def draw(fairground, qtbot):
    view = ChartView("Test chart")

    def draw_(chart):
        view.resize(500, 320)
        view.show()
        view.show_chart(chart)
        qtbot.waitUntil(lambda: bool(view.plot) and view.plot.chart is chart)
        return view

    yield draw_
    view.close()
    view.deleteLater()


def spot(view, x, y):
    return QPoint(round(view.plot.x.place(x)), round(view.plot.y.place(y)))


def hover(view, where):
    QTest.mouseMove(view, where)
    return view.read_out


def painted(chart, width=400, height=260):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.card))
    with QPainter(image) as painter:
        return image, paint_chart(painter, QRectF(image.rect()), chart, LIGHT)


def test_bars_stand_where_the_axes_say(draw):
    view = draw(BARS)
    picture, observed = view.picture(), QColor(theme().colours.series[1])
    assert [picture.pixelColor(spot(view, 1, y) * 2) == observed for y in (2, 24, 26)] == [True, True, False]
    ticks = {tick.text: tick.place for tick in view.plot.y_ticks}
    assert (ticks["0"], ticks["50"]) == pytest.approx((view.plot.area.bottom(), view.plot.y.place(50)))


def test_hovering_reads_out_the_nearest_point(draw):
    view = draw(BARS)
    assert hover(view, spot(view, 2.2, 10)) == "Payout (net): 2\nExact: 50\nObserved: 45"
    lines = [Series("", "line", [1, 10, 100], [y, y, y + 1]) for y in (3, 7)]
    draw(Chart("Lines", "Games", "Bankroll", lines, log_x=True, y_unit="$"))
    assert hover(view, spot(view, 80, 6.5)) == "Games: 100\nBankroll: 8"
    assert [tick.text for tick in view.plot.x_ticks] == ["1", "10", "100"]


def test_a_dot_is_read_out_by_its_own_name(draw):
    view = draw(DOTS)
    assert view.picture().pixelColor(spot(view, 0, 50) * 2) == QColor(theme().colours.series[1])
    assert hover(view, spot(view, 0, 50)) == "Result: Same colour\nB: 50"
    assert hover(view, spot(view, 0, 10)) == "Result: Same colour\nPooled: 40\nTheory: 20"
    assert view.picture().pixelColor(spot(view, 0.3, 20) * 2) == QColor(theme().colours.series[2])


def test_a_box_plot_gives_its_five_figures(draw):
    view = draw(BOXES)
    median = QPoint(round(view.plot.x.place(50)), round(view.plot.rows[0].center().y()))
    assert view.picture().pixelColor(median * 2) == QColor(theme().colours.ink)
    assert hover(view, median) == "9A\nLowest: 2\nLower quartile: 35\nMedian: 50\nUpper quartile: 62.50\nHighest: 90"
    assert "9B, Lowest: 20" in view.accessibleDescription()


def test_a_long_line_keeps_its_peak(gui):
    y = [0.0] * 100_000
    y[54_321] = 9.0
    image, plot = painted(Chart("Long", "Games", "Bankroll", [Series("", "line", range(len(y)), y)]))
    across, down = round(plot.x.place(54_321)), round(plot.y.place(8.5))
    assert any(image.pixelColor(across + off, down).red() < 200 for off in (-1, 0, 1))


@pytest.mark.parametrize("size", [(1, 1), (60, 40), (400, 260)])
@pytest.mark.parametrize("values", [[0], [5, 5], [1e15, 1e15 + 1], [-1e-9, 1e-9], [0, 1e12]])
def test_any_values_in_any_room_get_a_few_ticks(gui, size, values):
    for kind in ("line", "bars", "dots", "levels"):
        _, plot = painted(
            Chart("Odd", "x", "y", [Series("Name", kind, values, values)], [Mark("At", values[0])]), *size
        )
        assert max(len(plot.x_ticks), len(plot.y_ticks)) < 20


def test_a_chart_is_painted_the_same_off_the_gui_thread(gui):
    made = []
    thread = threading.Thread(target=lambda: made.append(painted(BARS)[0]))
    thread.start()
    thread.join()
    assert made == [painted(BARS)[0]]


def test_a_chart_is_copied_and_saved(draw, qtbot, tmp_path):
    view = draw(BARS)
    view.copy()
    assert QApplication.clipboard().image().size() == view.size() * 2
    for path in (tmp_path / "chart.png", tmp_path / "chart.svg"):
        view.write(path)
        qtbot.waitUntil(path.exists)
    assert QImage(str(tmp_path / "chart.png")).size() == view.size() * 2
    assert QSvgRenderer(str(path)).isValid()
    drawn = path.read_text("utf-8")
    assert all(text in drawn for text in ("&lt;b&gt;Bars", "Payout (net) (£)", "Mean {x}", "Observed"))


@pytest.mark.parametrize(
    ("locale", "top", "tick"), [("de_DE", 2000, "1.000"), ("de_DE", 1, "0,4"), ("en_GB", 2000, "1,000")]
)
def test_an_axis_of_money_has_the_separators_of_the_amounts_beside_it(qapp, locale, top, tick):
    chart = Chart("", "Goes", "Profit", [Series("", "line", [0, 2000], [0, top])], y_unit=Currency("EUR"))
    use_locale(locale)
    try:
        plot = Plot(chart, QRectF(0, 0, 600, 400), QFontMetricsF(QFont()))
    finally:
        use_locale("en_US")
    assert tick in [each.text for each in plot.y_ticks]
    assert ("1.000" if locale == "de_DE" else "1,000") in [each.text for each in plot.x_ticks]
    assert chart.y_title == "Profit (€)"


def test_a_low_chart_still_has_two_ticks_up_its_side(gui):
    chart = Chart("", "", "Share", [Series("", "bars", [0], [46.7])])
    metrics = QFontMetricsF(QFont())
    plot = Plot(chart, QRectF(0, 0, 600, 4.5 * metrics.height()), metrics)
    assert [tick.text for tick in plot.y_ticks] == ["0", "20", "40"]
