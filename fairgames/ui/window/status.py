"""The status bar: how play stands, whether answers are hidden, and the seed."""

from collections.abc import Sequence

from PySide6.QtCore import Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStatusBar

from fairgames.models.window.fairground import Fairground, TabModel
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import button
from fairgames.ui.kit.text import label
from fairgames.ui.kit.theme import theme
from fairgames.ui.window.panel import Panels

GAP = "\N{EM SPACE}" * 2
MARGINS = 40


class Status(QStatusBar):
    """The status bar. The first games' standings show together; any other only on its own tab."""

    def __init__(self, tabs: Panels, fairground: Fairground) -> None:
        super().__init__(sizeGripEnabled=False)
        self.setAccessibleName("Standings")
        self._tabs, self._fairground = tabs, fairground
        self._standings: list[str] = []
        self._followed: set[TabModel] = set()
        self._standing, self._seed = label(), label()
        # A long standing is cut short rather than widen the window.
        self._standing.setMinimumWidth(1)
        self._reveal = button("Answers are hidden: reveal", answers().reveal, "link")
        self.addWidget(self._standing, 1)
        self.addPermanentWidget(self._reveal)
        self.addPermanentWidget(self._seed)
        for signal in (tabs.currentChanged, fairground.seed_changed, answers().changed):
            signal.connect(self._redraw)
        fairground.game_built.connect(self._follow)
        self.messageChanged.connect(self._fit)
        theme().changed.connect(self._fit)
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    @Slot()
    def _redraw(self) -> None:
        fairground = self._fairground
        self._reveal.setVisible(answers().hidden)
        self._seed.setText(f"Seed {fairground.seed}" if fairground.seed_chosen else f"Seed {fairground.seed} (random)")
        self._show_standing()
        self._follow()

    @Slot()
    def _follow(self) -> None:
        """A game that is built after the start joins the line, and leaves a passing message be."""
        for model in {*self._shown()} - self._followed:
            self._followed.add(model)
            model.changed.connect(self._show_standing)
        self._standings = [model.standing for model in self._shown()]
        self._fit()

    def _shown(self) -> Sequence[TabModel]:
        model, first = self._tabs.panel.model, self._fairground.built_games
        return first if model in first else [model]

    @Slot()
    def _show_standing(self) -> None:
        if (standings := [model.standing for model in self._shown()]) != self._standings:
            self._standings = standings
            self.clearMessage()
        self._fit()

    @Slot()
    def _fit(self) -> None:
        """Short of room, the tab that is showing has the line to itself. A passing message always does."""
        beside = sum(part.sizeHint().width() for part in (self._reveal, self._seed) if not part.isHidden())
        text = GAP.join(self._standings)
        if self._standing.fontMetrics().horizontalAdvance(text) + beside + MARGINS > self.width():
            text = self._tabs.panel.model.standing
        self._standing.setText("" if self.currentMessage() else text)
