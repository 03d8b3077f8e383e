"""The frame of a Rules page: the headline figures, the buttons, and the form that a game supplies."""

from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import Qt, QTimer, Slot
from PySide6.QtGui import QHideEvent, QShowEvent, QUndoStack
from PySide6.QtWidgets import QMenu, QPushButton

from fairgames.common.errors import RulesError
from fairgames.common.money import Currency
from fairgames.games.rules import Rules
from fairgames.models.kit.jobs import Runner
from fairgames.models.play.game import GameModel
from fairgames.models.rules.draft import Draft
from fairgames.models.rules.editing import Editing, TypingRun
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.dialogs import choose_file, mention
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import Item, bare, button, column, empty, fill_page, order_tabs, row
from fairgames.ui.kit.text import Figure, announce, label, set_tone, tip
from fairgames.ui.pages.page import Page, paint_unseen
from fairgames.ui.rules.files import add_presets, save_game
from fairgames.ui.rules.form import HIDDEN, Form
from fairgames.ui.rules.place import keeping_place
from fairgames.ui.rules.refusal import RefusalNotice

R = TypeVar("R", bound=Rules)
D = TypeVar("D", bound=Draft[Any])

# How long large rules are set out for, before the window may answer again.
TURN_SECONDS = 0.008


class RulesPage(Page, Generic[R, D]):
    """A page that edits rules `R` through a draft `D`. Whatever reads as rules is in force at once.

    A game's page gives `make_form` and `figures`. With `blank` it has a New game button.
    """

    def __init__(self, model: GameModel[R], draft_of: Callable[[R], D], blank: Callable[[], R] | None = None) -> None:
        super().__init__()
        self.model = model
        self._draft_of = draft_of
        self._drafted: object = None
        self._game_drafted = ""
        self.ready = False
        """Whether the form has been set out, and can be used."""
        self._drafter = Runner(self)
        self._drafter.produced.connect(self._begin)
        self._turns = QTimer(self, singleShot=True, interval=1)
        self._turns.timeout.connect(self._take_turn)
        self._steps: Iterator[None] = iter(())
        self._offered: Currency | None = None
        self._figures: dict[str, Figure] = {}
        self._state = label(role="hint", wrap=True)
        self._state.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._switch = button("", self._take_offer, "primary")
        self._undo = button("Undo", self._step_back)
        self._redo = button("Redo", self._step_on)
        new = [button("New game", lambda: self._adopt(blank()), tip="Start from nothing")] if blank else []
        save = button("Save…", lambda: save_game(self, model.library, model.game_id))
        self._library_buttons = [*new, *self.own_buttons(), save]
        self._versions = button(
            "Versions…", self._show_versions, "link", tip="Compare with an earlier version, or go back"
        )
        # It appears in the midst of typing, and must not move the form.
        self._state.setMinimumHeight(self._versions.sizeHint().height())
        self._in_library = isinstance(model, GameModel)
        buttons = flow(self._undo, self._redo, *self._library_buttons, right=True)
        self._head = column(buttons, row((self._state, 1), self._versions, self._switch), gap=3)
        self._holder = column()
        self._forms = bare(self._holder)
        self._notice = RefusalNotice(self, model.game_switched)
        fill_page(self, row(self.headline(), (self._head, 1)), (self._forms, 1))
        model.rules_changed.connect(self._follow_rules)
        model.undo.stepped.connect(self._show_undo)
        answers().changed.connect(self._follow_answers)

    def stand_alone(self) -> None:
        """For rules that are no game of the Library, and are not played."""
        for each in self._library_buttons:
            each.hide()
        self._load()

    def is_large(self, rules: R) -> bool:
        """Whether drafting them and making their controls, all at once, would keep the user waiting."""
        return False

    def figures(self, rules: R) -> dict[str, str]:
        return {}

    def headline(self) -> Item:
        """What stands beside the buttons."""
        self._figures = {name: Figure(name) for name in self.figures(self.model.rules)}
        return row(*self._figures.values(), gap=24)

    def make_form(self, draft: D) -> Form:
        """It may be the form already shown, turned to the new draft."""
        raise NotImplementedError

    def faults(self) -> Sequence[RulesError]:
        return self._editing.faults

    def own_buttons(self) -> list[QPushButton]:
        presets = button("Presets…")
        presets.setMenu(menu := QMenu(presets))
        menu.aboutToShow.connect(lambda: add_presets(menu, [self.model], self._adopt))
        return [button("Restore defaults", self._restore_defaults), presets, button("Open…", lambda: choose_file(self))]

    def own_undo_stack(self) -> QUndoStack:
        return self.model.rules_undo_stack

    def has_refused_edit(self) -> bool:
        return self.ready and bool(self._editing.faults)

    def drop_refused_edit(self) -> None:
        self._load()

    def get_ready(self) -> Iterator[None]:
        if not self._is_current() and not self.is_large(rules := self.model.rules):
            self.ready, self._game_drafted = False, ""
            self._steps = self._setting_out(Editing(self._draft_of(rules), rules))
            # If the page is shown between two steps, it drops the rest.
            while next(self._steps, True) is None:
                yield
            yield from paint_unseen(self)

    def _is_current(self) -> bool:
        return self.ready and self.model.rules == self._drafted

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_current():
            self._show_state()
            order_tabs(self.form, self._head)
        else:
            self._load()
        self._notice.withdraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_opening()
        if self.has_refused_edit() and not event.spontaneous():
            fault = self.faults()[0]
            self._notice.tell(self.model.rules.title, fault, self._editing.draft.where(fault.place))

    @Slot()
    def _follow_rules(self) -> None:
        if self.model.rules != self._drafted and self.isVisible():
            self._load()

    @Slot()
    def _follow_answers(self) -> None:
        if self.isVisible() and self.ready:
            self._show_state()

    def _load(self) -> None:
        self._stop_opening()
        rules = self._drafted = self.model.rules
        if self._in_library and self._game_drafted != self.model.game_id and self.is_large(rules):
            self.ready, self._game_drafted = False, ""
            self._state.setText("Opening the rules…")
            set_tone(self._state, "")
            self._versions.hide()
            self._switch.hide()
            self.setEnabled(False)
            self._forms.setUpdatesEnabled(False)
            self._drafter.start(self._draft(rules), after_paint=True)
        else:
            self._take_draft(Editing(self._draft_of(rules), rules))
            with keeping_place(self, lambda: self.form):
                self._hold_form()
                self._finish_opening()
            order_tabs(self.form, self._head)

    def _draft(self, rules: R) -> Iterator[Editing[R]]:
        yield Editing(self._draft_of(rules), rules)

    @Slot(object)
    def _begin(self, editing: Editing[R]) -> None:
        self._steps = self._setting_out(editing)
        self._turns.start()

    @Slot()
    def _take_turn(self) -> None:
        end = perf_counter() + TURN_SECONDS
        for _ in self._steps:
            if perf_counter() > end:
                self._turns.start()
                return

    def _setting_out(self, editing: Editing[R]) -> Iterator[None]:
        self._take_draft(editing)
        yield
        self._hold_form()
        yield
        yield from self.form.showing(())
        yield
        order_tabs(self.form, self._head)
        yield
        if editing.rules == self.model.rules:  # they may change while the page is hidden
            self._finish_opening()
        yield
        self._forms.setUpdatesEnabled(True)

    def _stop_opening(self) -> None:
        self._drafter.stop()
        self._turns.stop()
        self._steps = iter(())
        self._forms.setUpdatesEnabled(True)

    def _take_draft(self, editing: Editing[R]) -> None:
        self._editing = editing
        self.form = self.make_form(cast(D, editing.draft))

    def _hold_form(self) -> None:
        if self._holder.indexOf(self.form) < 0:
            self.form.edited.connect(self._read)
            self.form.currency_chosen.connect(self._set_currency)
            empty(self._holder)
            self._holder.addWidget(self.form)

    def _finish_opening(self) -> None:
        self.ready, self._drafted, self._game_drafted = True, self._editing.rules, self.model.game_id
        self.setEnabled(True)
        self._show_state()
        self.form.show()

    @Slot(object)
    def _read(self, run: TypingRun | None) -> None:
        if not self.ready:  # a field of the last game may tidy itself as it loses the keyboard
            return
        draft, note = self._editing.draft, ""
        if run and draft.has_one_amount() and (typed := draft.currency_typed()):
            draft.set_currency(typed)
            note = f"This game's currency is now {typed.name}."
        self._editing.read(run)
        self._enforce(run.visit if run else None, note)
        if not run:
            order_tabs(self.form, self._head)

    @Slot(object)
    def _set_currency(self, currency: Currency) -> None:
        if currency != self._editing.draft.currency:
            self._editing.set_currency(currency)
            self._enforce(None, f"This game's currency is now {currency.name}. Amounts keep their numbers.")

    @Slot()
    def _take_offer(self) -> None:
        if self._offered:
            self._set_currency(self._offered)

    def _enforce(self, visit: object, note: str) -> None:
        self._drafted = self._editing.rules
        self.model.set_rules(self._editing.rules, visit)
        self._game_drafted = self.model.game_id
        self._show_state(note)
        announce(self, note)

    def _show_state(self, note: str = "") -> None:
        faults = self.faults()
        for name, text in self.figures(self.model.rules).items():
            self._figures[name].show_value(HIDDEN if answers().hidden else text)
        for form in self.findChildren(Form) if faults else ():
            form.explains_first = False  # a part that has been put away is told of no more faults
        self.show_form(faults)
        if faults:
            # A second line here would move the form from under the pointer.
            beside = any(form.explains_first for form in self.findChildren(Form))
            told = "Check {where}." if beside else "Check {where}. {cause}"
            note = told.format(
                where=self._editing.draft.where(faults[0].place) or "your last change", cause=faults[0].cause
            )
        self._versions.setVisible(self._in_library and len(self.model.versions) > 1)
        self._state.setText(note or self._usual_note())
        set_tone(self._state, "loss" if faults else "")
        self._offered = self._editing.draft.currency_typed() if faults else None
        self._switch.setText(f"Change to {self._offered.symbol}" if self._offered else "")
        self._switch.setVisible(bool(self._offered))
        self._show_undo()

    def _usual_note(self) -> str:
        if not self._in_library:
            return ""
        if len(self.model.versions) == 1:
            return "Changes take effect at once."
        return f"This is version {self.model.version.number}. The others are kept."

    @Slot()
    def _show_versions(self) -> None:
        from fairgames.ui.rules.versions import VersionsDialog

        VersionsDialog(self, self.model).open()

    def show_form(self, faults: Sequence[RulesError]) -> None:
        self.form.show_state(faults)

    @Slot()
    def _show_undo(self) -> None:
        stack = self.model.rules_undo_stack
        self._undo.setEnabled(self.has_refused_edit() or stack.canUndo())
        self._redo.setEnabled(stack.canRedo())
        self._undo.setToolTip(tip(stack.undoText() and f"Undo {stack.undoText()}"))
        self._redo.setToolTip(tip(stack.redoText() and f"Redo {stack.redoText()}"))
        self.undo_changed.emit()

    @Slot()
    def _step_back(self) -> None:
        if self._editing.faults:
            self._load()
        else:
            step = self.model.rules_undo_stack.undoText()
            self.model.rules_undo_stack.undo()
            mention(self, f"Undone: {step}")

    @Slot()
    def _step_on(self) -> None:
        step = self.model.rules_undo_stack.redoText()
        self.model.rules_undo_stack.redo()
        mention(self, f"Redone: {step}")

    @Slot()
    def _restore_defaults(self) -> None:
        self.model.restore_defaults()
        if self._editing.faults:
            self._load()

    def _adopt(self, rules: Any) -> None:
        """The presets on offer are all of this game's kind."""
        self.model.adopt_rules(rules)
        if self._editing.faults:
            self._load()
