"""The Questions page of a custom game."""

from functools import partial

from PySide6.QtCore import QTimer, Slot
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent, QUndoStack
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from fairgames.common.errors import RulesError
from fairgames.models.questions.model import QuestionsModel
from fairgames.models.rules.checks import RuleChecks
from fairgames.sheets.questions.answer import Answer
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.dialogs import mention
from fairgames.ui.kit.layout import GAP, STRETCH, bare, button, column, fill_page, frame, order_tabs, row, scroll_to
from fairgames.ui.kit.scrolling import scrolling
from fairgames.ui.kit.text import announce, show_if_any, show_text
from fairgames.ui.odds.pictures import PictureTabs
from fairgames.ui.odds.strategy import StrategyBar
from fairgames.ui.pages.page import Page
from fairgames.ui.questions.form import QuestionsForm
from fairgames.ui.questions.formula_label import FormulaLabel
from fairgames.ui.rules.custom.controls import Pick
from fairgames.ui.rules.custom.part import BuilderState
from fairgames.ui.rules.place import focus_on, keeping_place
from fairgames.ui.rules.refusal import RefusalNotice

_FIGURES = {True: "Counts", False: "Probabilities"}
_INVITATION = "Ask anything about this game, with and, or, not and given. Start with this, and then change it."


class QuestionsPage(Page):
    """The answer to the chosen question, above the form on the left and the pictures and working on the right."""

    def __init__(self, model: QuestionsModel) -> None:
        super().__init__()
        self.model = model
        self._state = BuilderState(RuleChecks())
        self._state.draft = model.draft
        self._form = QuestionsForm(self._state, model)
        self._headline, self._words = FormulaLabel("Answer", "figure"), FormulaLabel("Answer in words")
        self._working = FormulaLabel("Working")
        self._take = button("Answer it", model.take_offer, "primary")
        self._reveal = button("Reveal", answers().reveal, "primary", tip="Show the answers, on every page")
        self._pictures = PictureTabs(self._room_for_picture)
        self._figures: Pick[bool] = Pick("Pictures show", model.show_counts, "")
        self._blank = QCheckBox("Blank, to fill in")
        self._options = bare(row(self._figures, self._blank, STRETCH))
        self._worked = frame(column(self._working), margins=(14, 6))
        self._top = column(row((column(self._headline, self._words, gap=0), 1), self._reveal), row(self._take, STRETCH))
        self._right = column((self._pictures, 1_000), self._options, self._worked, STRETCH, gap=4)
        strategy = self._strategy = StrategyBar(model.strategy)
        fill_page(self, strategy, self._top, (row((scrolling(self._form), 7), (scrolling(bare(self._right)), 8)), 1))
        strategy.redraw()
        self._notice = RefusalNotice(self, model.game.game_switched)
        self._form.edited.connect(model.read)
        self._blank.toggled.connect(self._show_answer)
        model.changed.connect(self._show_form)
        model.answered.connect(self._show_answer)
        answers().changed.connect(self._follow_answers)

    def own_undo_stack(self) -> QUndoStack:
        return self.model.undo_stack

    def has_refused_edit(self) -> bool:
        return bool(self.model.faults)

    def drop_refused_edit(self) -> None:
        self.model.reload()

    def main_control(self) -> QWidget | None:
        return None if self.model.rules.questions else self._take

    def copy(self) -> None:
        if answer := self._answer():
            QApplication.clipboard().setText("\n".join([answer.headline, answer.words, *answer.working]))
            mention(self, "Answer copied")

    def showEvent(self, event: QShowEvent) -> None:
        self.model.watch(True)
        self._notice.withdraw()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.model.watch(False)
            if faults := self._faults():
                self._notice.tell(self.model.rules.title, faults[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pictures.updateGeometry()

    def focusNextPrevChild(self, onward: bool) -> bool:
        """The comparison comes into view with the two boxes that choose it."""
        moved = super().focusNextPrevChild(onward)
        if (card := self._form.compared.parentWidget()) and card.isAncestorOf(self.focusWidget()):
            scroll_to(card, 0)
        return moved

    def _room_for_picture(self) -> int:
        """The working's first line stays in sight, to show that there is more."""
        below = self._options.sizeHint().height() + 2 * self.fontMetrics().height() + GAP
        return self.height() - self._top.geometry().bottom() - below

    def _faults(self) -> list[RulesError]:
        faults = self.model.faults
        if answers().hidden and any(piece.secret for piece in self.model.rules.pieces):
            # The cause would tell what the secret piece holds.
            covered = "Type a value that these pieces can show."
            faults = [each if each.place[-1:] == ("name",) else RulesError(covered, *each.place) for each in faults]
        return faults

    def _answer(self) -> Answer | None:
        return self.model.answer(hide=answers().hidden)

    @Slot()
    def _follow_answers(self) -> None:
        if self.isVisible():
            self._show_form()
            self._show_answer()

    @Slot()
    def _show_form(self) -> None:
        state = self._state
        state.draft = self.model.draft
        with keeping_place(self._form, lambda: self._form):
            self._form.show_state(self._faults())
        name, state.focus = state.focus, ""
        if self._take.hasFocus() and self.model.rules.questions:
            name = "Ask"
        if wanted := focus_on(self._form, name):
            QTimer.singleShot(0, wanted, partial(scroll_to, wanted))
        order_tabs(self._strategy, self._top, self._form, self._right)
        self.undo_changed.emit()

    @Slot()
    def _show_answer(self) -> None:
        model, hidden = self.model, answers().hidden
        answer = self._answer()
        self._take.setVisible(not answer)
        self._reveal.setVisible(hidden and bool(answer))
        answer = answer or Answer(model.offer, _INVITATION, ())
        if answer.headline != self._headline.text() and not model.busy:
            announce(self, answer.words)
        show_text(self._headline, answer.headline)
        show_text(self._words, answer.words)
        show_text(self._working, "\n".join(answer.working))
        self._worked.setVisible(bool(answer.working))
        show_if_any(self._form.compared, "\n".join(answer.compared))
        if len(answer.listed) == len(model.rules.questions):
            self._form.listing.show_names(list(answer.listed), model.chosen)
        self._options.setVisible(answer.has_diagrams and not hidden)
        self._figures.show_options(_FIGURES, bool(answer.counts))
        self._figures.setVisible(answer.counts is not None)
        blank = self._blank.isChecked() and answer.has_diagrams
        self._pictures.show_pictures(answer.blank().pictures if blank else answer.pictures, brief=True)
