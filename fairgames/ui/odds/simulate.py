"""The Simulate page of every game."""

from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QProgressBar, QSizePolicy

from fairgames.common.numbers import write_number
from fairgames.models.odds.simulation import SimulationModel
from fairgames.models.play.game import GameModel
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.dialogs import tell
from fairgames.ui.kit.field import Field
from fairgames.ui.kit.flow import FlowLayout
from fairgames.ui.kit.layout import STRETCH, bare, button, column, fill_page, row
from fairgames.ui.kit.text import announce, label, named
from fairgames.ui.odds.sheet_view import SheetView
from fairgames.ui.odds.strategy import StrategyBar
from fairgames.ui.pages.page import Page

# By the power of ten. Those past the usual ones are under More.
QUICK = (1, 2, 3, 4, 6, 7, 9)
"""The powers of ten that have a button."""
IN_WORDS = {6: "1 million", 7: "10 million", 9: "1 billion"}
MOST_USUAL = 10**6
FIRST_TRIALS = 1_000
PROGRESS_STEPS = 100
SOLVING = "The theory is still being worked out. You need not wait for it."
UNCOUNTED = "These trials began before the questions changed. To count the new ones, press Clear and then Run."
FINDING_BEST = "Best is being worked out, and a run will wait for it. The other strategies can be run at once."


class SimulatePage(Page):
    """The controls of a game's simulation, over its results."""

    def __init__(self, game: GameModel[Any], model: SimulationModel) -> None:
        super().__init__()
        self.model = model
        self._trials = Field("Trials", model.read_trials, write_number(FIRST_TRIALS), digits=12)
        self._trials.own_undo = True
        self._trials.returnPressed.connect(self._run)
        self._quick = QButtonGroup(self)
        for power in QUICK:
            text = IN_WORDS.get(power) or write_number(10**power)
            self._quick.addButton(button(text, role="small", tip=f"Set Trials to {write_number(10**power)}"), power)
        self._quick.idClicked.connect(self._choose)
        self._run_button = button("Run", self._run, "primary", tip="Play this many trials, and add them to the rest")
        self._stop = button("Stop", model.stop, tip="Stop, and keep what has been counted")
        self._clear = button("Clear", model.clear, tip="Forget these trials")
        self._progress = named(QProgressBar(maximum=PROGRESS_STEPS), "Progress")
        choosing = row(self._trials.caption, self._trials, row(*self._quick.buttons(), gap=3))
        running = row(self._run_button, self._stop, self._clear, (self._progress, 1_000), STRETCH, gap=5)
        controls = FlowLayout().add(bare(choosing), share=0).add(bare(running))
        self._solving = label(role="hint", wrap=True)
        self._solving.hide()
        self._view = SheetView(f"simulate/{game.rules.game}", self._solving)
        self._races = QCheckBox("Each trial is a whole race")
        self._races.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._races.clicked.connect(model.run_races)
        strategy = StrategyBar(model.strategy)
        fill_page(self, strategy, column(bare(controls), self._trials.message, self._races, gap=2), (self._view, 1))
        strategy.redraw()
        self._announced: object = None
        self._trials.message.hide()
        self._trials.textChanged.connect(self._show_fault)
        self._view.more.toggled.connect(self._offer_counts)
        self._follow_answers()
        answers().changed.connect(self._follow_answers)
        model.changed.connect(self._redraw)
        model.failed.connect(self._tell)
        model.progressed.connect(self._show_progress)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()
        self._show_progress()

    @Slot()
    def _follow_answers(self) -> None:
        self.model.hide_answers(answers().hidden)

    @Slot()
    def _offer_counts(self) -> None:
        most = self.model.most if self._view.more.isChecked() else min(MOST_USUAL, self.model.most)
        for power in QUICK:
            self._quick.button(power).setVisible(10**power <= most)

    @Slot(int)
    def _choose(self, power: int) -> None:
        self._trials.setText(write_number(10**power))

    @Slot()
    def _show_fault(self) -> None:
        self._trials.message.setVisible(bool(self._trials.message.text()))

    @Slot(str)
    def _tell(self, why: str) -> None:
        tell(self, why)

    @Slot()
    def _run(self) -> None:
        if trials := self._trials.value():
            self.model.run(trials)
        else:
            self._trials.setFocus()

    @Slot()
    def _show_progress(self) -> None:
        model = self.model
        for each, usable in ((self._stop, model.running), (self._clear, model.running or bool(model.trials))):
            if each.hasFocus() and not usable:
                self._run_button.setFocus()
            each.setEnabled(usable)
        self._progress.setVisible(model.running)
        self._progress.setValue(int(model.progress * PROGRESS_STEPS))
        self._progress.setFormat(", ".join(filter(None, ("%p%", model.time_left))))
        self._view.figures.show_value("Trials done", write_number(model.trials))

    @Slot()
    def _redraw(self) -> None:
        model = self.model
        if self.isVisible():
            model.refresh()
        elif model.sheet:
            return
        self._offer_counts()
        self._races.setVisible(model.has_race)
        self._races.setChecked(model.races)
        waiting = FINDING_BEST if model.needs_best and not model.trials else SOLVING
        self._solving.setText(UNCOUNTED if model.lacks_questions else waiting)
        self._solving.setVisible(bool(model.sheet) and (model.solving or model.lacks_questions))
        self._view.show_sheet(model.sheet)
        if model.sheet and not model.running and self._announced is not model.sheet:
            self._announced = model.sheet
            announce(self, model.sheet.answer)
