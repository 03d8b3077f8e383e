"""The Play page of a custom game."""

from PySide6.QtCore import QEvent, QObject, Qt, Slot
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QTabBar, QWidget

from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.games.custom.go import Go
from fairgames.games.custom.strategies import BEST
from fairgames.models.custom.model import CustomModel
from fairgames.models.custom.seats import PERSON
from fairgames.models.custom.turns import step_in_sight, throwing_option
from fairgames.sheets.columns import tone_of
from fairgames.sheets.words.custom_play import how_line, results_chart
from fairgames.sheets.words.goes import THEN
from fairgames.sheets.words.turns import (
    go_nouns,
    has_turns,
    races_line,
    results_line,
    rules_heading,
    strategies_tell,
    strategy_lines,
)
from fairgames.ui.custom.boards import board_counters, pegs_of
from fairgames.ui.custom.felt import Felt
from fairgames.ui.custom.seats import SeatsForm
from fairgames.ui.custom.step_rules import StepRules
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.chart_view import ChartView
from fairgames.ui.kit.host import host_of
from fairgames.ui.kit.layout import STRETCH, button, column, frame, order_tabs, row
from fairgames.ui.kit.table_view import TableView
from fairgames.ui.kit.text import Figure, announce, label, named, show_if_any
from fairgames.ui.pages.names import PageName
from fairgames.ui.pages.play import PlayPage
from fairgames.ui.pieces.motion import ENTER_KEYS

MANY_BALLS = 100
_PLAIN_KEYS = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier


class CustomPlay(PlayPage):
    """The Play page of a custom game."""

    felt_share = 4

    def __init__(self, model: CustomModel) -> None:
        super().__init__()
        self.model = model
        self.felt = Felt(model)
        self.pieces = self.felt.pieces
        self._go = button("Go", self.felt.press, "primary")
        self._finish = button("Play to the end", model.play_out, tip="Make every throw that is left, for every player")
        self._race = button("Run race", model.toggle_racing, tip="Play goes until the race is won")
        self._many = button(f"Drop {MANY_BALLS}", self._drop_many)
        self._again = button("Start again", model.start_again, tip="Leave this as it stands, and begin anew")
        self._refill = button("Put all back", model.refill, tip="Return everything that has been drawn")
        self._seats = SeatsForm(model)
        self._seats.writing_wanted.connect(self._write_strategy)
        self._step = label(role="strong", wrap=True)
        self._rules = StepRules()
        self._score = named(label(role="strong", wrap=True), "Results so far")
        self._gain, self._goes = Figure("Running gain"), Figure("Goes played")
        self._others = label(role="hint", wrap=True)
        self._reset = button("Reset", model.reset, "link", tip="Clear these rules’ goes, or else the earlier ones.")
        self._history = history = TableView("History", model.history)
        history.roomy = 1
        history.separators[1] = THEN
        self._chart = ChartView("Chart of your goes", "A chart of your goes will grow here.")
        figures = row(self._gain, self._goes, STRETCH, column(STRETCH, self._reset), gap=16)
        self._spare = column()
        parts = self._seats, self._step, (self._rules, 3), self._spare, self._score, figures, self._others
        self._card = column(*parts, gap=4)
        self._beside: QWidget | None = None
        self._stand_in: QWidget | None = None
        self._go.setMinimumWidth(6 * self.fontMetrics().height())
        self.set_out(
            [self._go, self._finish, self._race, self._many, self._again, self._refill],
            row((self.felt, 7), (frame(self._card), 3)),
            row((history, 3), (self._chart, 2)),
            [history, self._chart],
        )
        model.changed.connect(self._redraw)
        model.horses.changed.connect(self._redraw)
        model.thrown.connect(self._throw)
        model.landed.connect(self._announce)
        answers().changed.connect(self._follow_answers)
        model.computer.answers_hidden = answers().hidden

    def main_control(self) -> QWidget | None:
        return next(iter(self.felt.controls), self._go) if self.model.rules.has_choice else self._go

    def kept_in_sight(self, crowded: bool) -> QWidget | None:
        """Beside the felt. A history with money has too many columns for that."""
        wanted = None if crowded else self._chart if self.model.rules.has_money else self._history
        if wanted is not self._beside:
            self._beside = wanted
            for part, share in ((self._history, 3), (self._chart, 2)):
                self._spare.removeWidget(part)
                self._record.removeWidget(part)
                (self._spare if part is wanted else self._record).addWidget(part, share)
            self._card.setStretchFactor(self._spare, 2 if wanted else 0)
        return wanted

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self)
        self.model.watch(True)
        self._redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self.window().removeEventFilter(self)
        self.model.watch(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A key that nothing in the window had a use for plays, so that it does not matter where the keyboard is."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or event.modifiers() & ~_PLAIN_KEYS:
            return False
        on_tabs = isinstance(self.window().focusWidget(), QTabBar)
        throws = on_tabs and event.key() in (Qt.Key.Key_Space, *ENTER_KEYS) and not event.isAutoRepeat()
        if not (throws or (event.text().isalnum() and self.felt.press_key(event.text()))):
            return False
        if not self._focused() and (control := self.main_control()):
            control.setFocus()
        if throws and self._go.isEnabled():
            self.felt.press()
        return True

    @Slot()
    def _write_strategy(self) -> None:
        if host := host_of(self):
            host.show_control(PageName.RULES, "Add strategy")

    @Slot()
    def _follow_answers(self) -> None:
        self.model.hide_answers(answers().hidden)

    @Slot()
    def _drop_many(self) -> None:
        self.model.throw_many(MANY_BALLS)

    @Slot(object)
    def _throw(self, go: Go) -> None:
        if not has_turns(go.rules) and go.throws:
            self._show_step(go, go.throws[-1].step, decided=False)
        focused = self._focused()
        self.felt.throw(go)
        self._keep_focus(focused)

    @Slot()
    def _announce(self) -> None:
        if self.isVisible():
            self.felt.flip_figures()
            announce(self, self.felt.told)

    @Slot()
    def _redraw(self) -> None:
        model, rules = self.model, self.model.rules
        # Rules change at each key pressed on the Rules page, and setting out pieces unseen would slow the typing.
        if not self.isVisible() or model.in_air:
            return
        focused = self._focused()
        self._title.setText(isolated(rules.title))
        self._how.setText(how_line(rules, hidden=answers().hidden))
        self.give_room(bool(has_turns(rules) or rules.race or board_counters(rules) or pegs_of(rules)))
        self.felt.redraw()
        order_tabs(self._more, *self.felt.board.buttons, self.pieces, *self.felt.table.buttons, self.felt.choices)
        self._seats.redraw()
        self._show_buttons()
        self._show_step(model.go, step_in_sight(model.go), decided=True)
        self._show_score()
        self._chart.show_chart(model.chart() if rules.has_money else results_chart(rules, model.endings))
        self._keep_focus(focused)

    def _show_buttons(self) -> None:
        model, rules, go = self.model, self.model.rules, self.model.upcoming
        choosing = len(go.options) > 1 and model.computer.is_persons(go) and not self.felt.is_keeping
        self._go.setEnabled(not choosing or model.go.finished or bool(throwing_option(go)))
        self._finish.setVisible(not rules.one_throw and not (rules.has_choice and PERSON in model.computer.chosen))
        self._race.setVisible(bool(rules.race))
        self._race.setText("Stop race" if model.pacer.racing else "Run race")
        self._many.setVisible(bool(pegs_of(rules)))
        self._again.setVisible(bool(rules.race) or rules.players > 1)
        self._again.setEnabled(go.begun or bool(model.race.goes and not model.race.winner))
        self._refill.setVisible(rules.tombola is not None)

    def _show_score(self) -> None:
        model, rules = self.model, self.model.rules
        lines = []
        if rules.has_choice and rules.players == 1 and not rules.has_money and model.goes and not model.loading:
            played = ((row.stored.played, model.ending_of(row)) for row in model.counted_rows)
            told = ((by, ending) for by, ending in played if by and not (answers().hidden and BEST in by.seats))
            tell = strategies_tell(rules)
            agreed = ((by.agrees[0] if tell else by.seats, ending) for by, ending in told if by.agrees and ending)
            lines = [results_line(rules, model.endings.items()), *strategy_lines(rules, agreed)]
        lines += [races_line(model.races_won)] if rules.race and not model.loading else []
        show_if_any(self._score, "\n".join(filter(None, lines)))
        self._gain.setVisible(rules.has_money)
        self._gain.caption.setText("Gain in cash" if any(each.prizes for each in rules.results) else "Running gain")
        self._gain.show_value(rules.currency.write(model.gain) if rules.has_money else "", tone_of(model.gain))
        # Each of several players has their wins on the felt.
        self._goes.setVisible(rules.players == 1)
        self._goes.show_value(write_number(model.goes))
        # The link belongs to a score. A game that only lists its goes has Play ▸ Reset.
        scored = rules.has_money or bool(rules.race) or has_turns(rules)
        to_clear = scored and bool(model.goes or model.other_goes or model.in_progress)
        if self._reset.hasFocus() and not to_clear:
            self._go.setFocus()
        self._reset.setVisible(to_clear)
        apart = []
        if rules.has_money and model.paid_goes != model.goes:
            apart.append(f"The gain is of {counted(model.paid_goes, 'go', 'goes')}: the rest cost or paid otherwise.")
        if others := model.other_goes:
            apart.append(f"Counted apart, as the rules were different or the go was left: {write_number(others)}")
        show_if_any(self._others, "\n".join(apart))
        self._history.empty = f"Each {go_nouns(rules)[0]} will be listed here."

    def _show_step(self, go: Go, step: int | None, *, decided: bool) -> None:
        self._step.setText(rules_heading(go, self.model.seats))
        last = go.visits[-1:] if go.finished else [] if has_turns(go.rules) else go.throws[-1:]
        self._rules.show_step(go.rules, step, last[0] if last and decided else None)

    def _focused(self) -> QWidget | None:
        """The control that plays, if one has the keyboard."""
        focused = self.window().focusWidget()
        return focused if focused and (focused is self._go or self.felt.isAncestorOf(focused)) else None

    def _keep_focus(self, focused: QWidget | None) -> None:
        """Qt would hand the keyboard from a button that has closed to whatever comes next, such as Reset."""
        controls = [*self.felt.controls, *([self._go] if self._go.isEnabled() else [])]
        if focused and controls and (focused not in controls or focused is self._stand_in):
            controls[0].setFocus()
            # The pieces hold it only until the buttons open again, as they do after the computer's turn.
            self._stand_in = controls[0] if controls[0] is self.pieces else None
