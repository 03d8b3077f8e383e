"""The dialog in which a problem in two stages is typed onto its tree."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from fairgames.games.starts.tree import FIRST, MOST_BRANCHES, ROOT, SECOND, TreeStart
from fairgames.ui.kit.layout import STRETCH, bare, column, row
from fairgames.ui.kit.text import label, named
from fairgames.ui.starts.dialog import StartDialog


class TreeDialog(StartDialog[TreeStart]):
    """A tree with a name and a probability to type on each branch."""

    blank = TreeStart
    hint = "Each branch has a name, and a probability such as 90% or 2/3."
    picks = False

    def main_entry(self) -> Hashable:
        return FIRST, 0

    def lay_out(self) -> QLayout:
        start = self.start
        self._echoes: list[tuple[Hashable, QLabel]] = []
        tree = _Fork([self._first(branch) for branch in range(start.firsts)], gap=14)
        tools = row(*self._tools(FIRST), STRETCH, *(self._second_tools() if start.forks else ()), gap=6)
        return column(tools, STRETCH, row(STRETCH, tree, STRETCH), STRETCH)

    def show_filled(self, filled: dict[Hashable, str]) -> None:
        for key, echo in self._echoes:
            echo.setText(self.start.text(key) or self.entries[key].placeholderText())

    def _tools(self, stage: str) -> list[QWidget]:
        size, called = self.start.size(stage), f"{stage.lower()} stage"
        more = self.action("+", f"Add a branch to the {called}", partial(self.start.resize, stage, 1), (stage, size))
        fewer = self.action("−", f"Remove a branch from the {called}", partial(self.start.resize, stage, -1))
        more.setEnabled(size < MOST_BRANCHES)
        fewer.setEnabled(size > 2)
        return [label(f"{stage} stage", "strong"), more, fewer]

    def _second_tools(self) -> list[QWidget]:
        start = self.start
        same = self.tick("The same after every branch (independent)", start.independent, start.switch_independent)
        return [*self._tools(SECOND), same]

    def _first(self, branch: int) -> QWidget:
        start, called = self.start, f"Branch {branch + 1}"
        name = self.entry((FIRST, branch), called, 14)
        chance = self.entry((ROOT, branch), f"Probability of branch {branch + 1}", number=True)
        goes_on = branch in start.forks
        stop = self.tick("Stops here", not goes_on, partial(start.switch_stop, branch), (FIRST, branch))
        after = _Fork([self._second(branch, second) for second in range(start.seconds)]) if goes_on else STRETCH
        return bare(row(name, chance, after, named(stop, f"{called} stops here"), gap=4))

    def _second(self, fork: int, branch: int) -> QWidget:
        """The names are typed once, on the first fork, and so are the probabilities if they are the same on all."""
        first, called = self.start.forks[0], f"branch {fork + 1}.{branch + 1}"
        name = self.entry((SECOND, branch), called.capitalize(), 14) if fork == first else self._echo((SECOND, branch))
        if fork != first and self.start.independent:
            return bare(row(name, self._echo((first, branch)), gap=4))
        return bare(row(name, self.entry((fork, branch), f"Probability of {called}", number=True), gap=4))

    def _echo(self, key: Hashable) -> QWidget:
        echo = label()
        echo.setAlignment(self.entries[key].alignment())
        echo.setFixedWidth(self.entries[key].minimumWidth())
        echo.setContentsMargins(8, 5, 8, 5)
        self._echoes.append((key, echo))
        return echo


class _Fork(QWidget):
    """Some widgets one above another, with a line to each from one point on the left."""

    def __init__(self, ends: list[QWidget], gap: int = 6) -> None:
        super().__init__()
        self._ends = ends
        self.setLayout(layout := column(*ends, gap=gap))
        layout.setContentsMargins(4 * self.fontMetrics().height(), 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().text(), 2))
            for end in self._ends:
                painter.drawLine(QPointF(2, self.height() / 2), QPointF(end.x() - 4, end.y() + end.height() / 2))
