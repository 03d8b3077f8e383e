"""Telling when an Odds or Simulate page has all been drawn."""

from fairgames.ui.kit.chart_view import ChartView
from fairgames.ui.kit.turn import Turn


def filled(page):
    if page.model.busy or any(turn.isActive() for turn in page.findChildren(Turn)):
        return False
    charts = [view for view in page.findChildren(ChartView) if view.isVisible() and view.chart]
    return bool(charts) and all(view.plot and view.plot.chart is view.chart for view in charts)
