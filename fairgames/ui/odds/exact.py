"""The Odds page of every game."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar

from fairgames.models.odds.exact import OddsModel
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.host import host_of
from fairgames.ui.kit.layout import STRETCH, bare, button, fill_page, row
from fairgames.ui.kit.text import label, named
from fairgames.ui.odds.sheet_view import SheetView
from fairgames.ui.odds.strategy import StrategyBar
from fairgames.ui.pages.names import PageName
from fairgames.ui.pages.page import Page

PROGRESS_STEPS = 100


class OddsPage(Page):
    """A game's exact odds, with the progress of what is still being worked out."""

    def __init__(self, model: OddsModel) -> None:
        super().__init__()
        self.model = model
        self._doing = label(role="hint", wrap=True)
        self._progress = named(QProgressBar(maximum=PROGRESS_STEPS, textVisible=False), "Progress")
        self._stop = button("Stop", model.stop, "small", tip="Stop, and keep the figures so far")
        self._carry_on = button("Carry on", model.carry_on, "small", tip="Work out the rest")
        self._work = bare(row((self._doing, 1), (self._progress, 1), self._stop, self._carry_on))
        self._work.hide()
        self._view = SheetView(f"odds/{model.kind}", self._work)
        self._questions = button("This game’s questions are answered on Questions", self._show_questions, "link")
        fill_page(self, strategy := StrategyBar(model.strategy), (self._view, 1), row(self._questions, STRETCH))
        self._questions.hide()
        strategy.redraw()
        self._follow_answers()
        model.want_detail(self._view.more.isChecked())
        self._view.more.toggled.connect(model.want_detail)
        self._view.asked.connect(model.ask)
        answers().changed.connect(self._follow_answers)
        model.changed.connect(self._redraw)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.model.pause()

    @Slot()
    def _show_questions(self) -> None:
        if host := host_of(self):
            host.show_control(PageName.QUESTIONS, "Questions")

    @Slot()
    def _follow_answers(self) -> None:
        self.model.hide_answers(answers().hidden)

    @Slot()
    def _redraw(self) -> None:
        model = self.model
        if self.isVisible():
            model.refresh()
        elif model.sheet:
            return
        self._view.show_sheet(model.sheet)
        self._questions.setVisible(bool(model.sheet and getattr(model.strategy.rules, "questions", ())))
        pending = model.sheet.pending if model.sheet else None
        if pending and pending.detail and not self._view.more.isChecked():
            pending = None
        self._work.setVisible(bool(pending))
        if pending:
            self._doing.setText("Stopped before the rest was worked out." if model.stopped else pending.text)
            self._progress.setMaximum(0 if pending.done is None else PROGRESS_STEPS)
            self._progress.setValue(round((pending.done or 0) * PROGRESS_STEPS))
            self._progress.setVisible(not model.stopped)
            shown, gone = (self._carry_on, self._stop) if model.stopped else (self._stop, self._carry_on)
            shown.show()
            if gone.hasFocus():
                shown.setFocus()
            gone.hide()
