"""The Rules page of a custom game."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer, Slot
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QPushButton, QScrollArea, QWidget

from fairgames.common.errors import Nth, RulesError
from fairgames.common.words import isolated
from fairgames.games.custom import limits
from fairgames.games.custom.game import CustomGame, starter_game
from fairgames.games.custom.notation import comma_list
from fairgames.games.custom.steps import StepKind
from fairgames.models.custom.model import CustomModel
from fairgames.models.kit.home_currency import home_currency
from fairgames.models.odds.strategy import stated_strategy
from fairgames.models.play.game import GameModel
from fairgames.models.rules.checks import RuleChecks
from fairgames.models.rules.custom import choices
from fairgames.models.rules.custom.builder import Builder
from fairgames.models.rules.draft import Binding, move
from fairgames.sheets.words.rule_notes import MOST_NAMED
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import STRETCH, Item, bare, column, finish_layouts, frame, row
from fairgames.ui.kit.more import More
from fairgames.ui.kit.scrolling import scrolling
from fairgames.ui.kit.text import label, named, show_text
from fairgames.ui.rules.custom.controls import menu_button
from fairgames.ui.rules.custom.counters import CountersPart, PlayersPart, RacePart
from fairgames.ui.rules.custom.fairness import FairnessPart
from fairgames.ui.rules.custom.part import THIS_STEP, BuilderState, Part
from fairgames.ui.rules.custom.pieces import PiecesPart
from fairgames.ui.rules.custom.results import MONEY, PricePart, ResultsPart
from fairgames.ui.rules.custom.steps import StepPart
from fairgames.ui.rules.custom.strategies import PlayedByPart, StrategiesPart
from fairgames.ui.rules.form import Form
from fairgames.ui.rules.page import RulesPage
from fairgames.ui.rules.place import focus_on, keeping_place
from fairgames.ui.rules.short_list import ShortList

MOST_LINES_OF_STEPS = 3
MANY_ROWS, FACES_TO_A_ROW = 50, 50
_KINDS = {
    StepKind.THROW: "Make it a throw",
    StepKind.CHOOSE: "Make it a choice",
    StepKind.RETHROW: "Make it keep any, and throw again",
    StepKind.RULES: "Make it only check rules",
}


class CustomRules(RulesPage[CustomGame, Builder]):
    """The Rules page of a custom game: the sentence builder."""

    def __init__(self, model: CustomModel) -> None:
        self.checks = RuleChecks()
        # A stall's rules are no game of the Library, and have no other pages to share the choice with.
        self._stated = stated_strategy(model) if isinstance(model, GameModel) else None
        if self._stated:
            self.checks.chosen.connect(self._stated.choose)
        self._shared = BuilderState(self.checks)
        self._game = ""
        self._form = _Form(self._shared)
        self._faults: Sequence[RulesError] = ()
        self._verdict = named(label(role="answer", wrap=True), "Verdict")
        super().__init__(model, Builder.of, lambda: starter_game(home_currency().currency))
        self.checks.setParent(self)
        self.checks.changed.connect(self._show_checks)

    def headline(self) -> Item:
        return self._verdict, 1

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self.checks.busy:
            self.checks.clear()

    def own_buttons(self) -> list[QPushButton]:
        """The Library holds the other ways to start or open a game."""
        return []

    def faults(self) -> Sequence[RulesError]:
        """Why a rule does not suit a secret piece would tell what that holds."""
        covered = answers().hidden and any(piece.secret for piece in self.model.rules.pieces)
        return [
            RulesError("This does not suit the pieces.", *fault.place)
            if covered and {"values", "text", "throw"}.intersection(fault.place)
            else fault
            for fault in super().faults()
        ]

    def is_large(self, rules: CustomGame) -> bool:
        rows = sum(max(1, len(rule.when)) for step in rules.steps for rule in step.rules)
        rows += len(rules.results) + len(rules.counters) + sum(len(strategy.lines) for strategy in rules.strategies)
        return rows + sum(1 + len(piece.contents) // FACES_TO_A_ROW for piece in rules.pieces) > MANY_ROWS

    def make_form(self, draft: Builder) -> Form:
        state = self._shared
        if self._game != self.model.game_id:
            state.step = 0
            state.opened.clear()
            for area in self._form.findChildren(QScrollArea):
                area.verticalScrollBar().setValue(0)
            self.checks.clear()
            # Otherwise the focus would fall on Undo, and a space would take the new game away.
            if self.model.rules == starter_game(self.model.rules.currency):
                state.focus = "Title"
        state.draft = draft
        self._follow_game()
        return self._form

    def _follow_game(self) -> None:
        state, self._game = self._shared, self.model.game_id
        if self._stated and self.model.rules.has_choice:
            state.checks.playing = self._stated.names
        # A game may take seconds to solve, and its Rules page may never be shown.
        state.checks.follow(self.model.rules, solve=self.isVisible())
        state.step = min(state.step, len(state.draft.steps) - 1)
        if self.model.rules.has_money:
            state.opened.add(MONEY)

    def show_form(self, faults: Sequence[RulesError]) -> None:
        state, self._faults = self._shared, faults
        self._follow_game()
        with keeping_place(self.form, lambda: self.form):
            self._show_checks()
        if not self.isVisible():
            return
        name, lines, state.focus, state.lines_wanted = state.focus, state.lines_wanted, "", 0
        if wanted := focus_on(self.form, name):
            if isinstance(wanted, QLineEdit):
                wanted.selectAll()
            for area in self.form.findChildren(QScrollArea):
                if area.isAncestorOf(wanted):
                    QTimer.singleShot(0, wanted, partial(_bring_into_view, area, wanted, lines))

    @Slot()
    def _show_checks(self) -> None:
        if not self.ready:
            return
        show_text(self._verdict, "The answers are hidden." if answers().hidden else self.checks.verdict)
        shown = (Nth("step", self._shared.step + 1),)
        faults = [
            RulesError(each.cause, THIS_STEP, *each.place[1:]) if each.place[:1] == shown else each
            for each in self._faults
        ]
        self.form.show_state(faults)


def _bring_into_view(area: QScrollArea, control: QWidget, lines: int) -> None:
    """With this many `lines` after it."""
    finish_layouts()
    if lines and (form := area.widget()):
        area.ensureVisible(
            0, control.mapTo(form, control.rect().center()).y(), 0, lines * control.fontMetrics().height()
        )
    area.ensureWidgetVisible(control)


class _Form(Part):
    """The whole builder: steps and pieces on the left, results and money on the right."""

    def set_out(self) -> Sequence[Item]:
        state = self.state
        message, wrong_about = self.message(), self.message()
        title = self.field("Title", lambda: self.draft, lambda draft: draft.title, ("title",), message, -20)
        about = self.field("Introduction", lambda: self.draft, lambda draft: draft.about, ("about",), wrong_about, -20)
        about.setPlaceholderText("the story, for Play and papers")
        courtesy = "This is a courtesy, not a lock: anyone can reveal them, or read the file."
        hiding = QCheckBox("Hide this game’s answers until they are revealed")
        hiding.toggled.connect(lambda ticked: self.write(Binding(self.draft, lambda draft: draft.hide_answers), ticked))
        self.keep_up(lambda: hiding.setChecked(self.draft.hide_answers))
        detail = column(
            row(about.caption, about),
            wrong_about,
            row(hiding, STRETCH),
            label(courtesy, "hint", wrap=True),
            gap=4,
        )
        details = bare(detail)
        naming = row(title.caption, title, More("custom rules", details, tip="An introduction, and hidden answers"))
        steps = column(self.adopt("steps", _Steps(state)), self.adopt("step", StepPart(state)), gap=4)
        left_out = self.live(self._left_out, tone="loss", wrap=True)
        play = frame(column(naming, message, details, steps, left_out, gap=4))
        results = self.adopt("results", ResultsPart(state))
        chances = self.live(lambda: "Probability in one go" if self.draft.racing else "Probability", "hint")
        ends = column(
            row(label("Results", "heading"), STRETCH, results.pager, chances),
            results,
            self.live(self._unused, "hint", wrap=True),
            self.adopt("played by", PlayedByPart(state)),
            self.live(lambda: state.checks.other_results(answers().hidden), "hint", wrap=True),
            self.live(lambda: state.checks.warnings(answers().hidden), tone="loss", wrap=True),
            self.adopt("players", PlayersPart(state)),
            self.adopt("race", RacePart(state)),
            self.adopt("counters", CountersPart(state)),
            self.adopt("price", PricePart(state)),
            self.adopt("fairness", FairnessPart(state)),
            STRETCH,
            gap=8,
        )
        pieces, strategies = self.adopt("pieces", PiecesPart(state)), self.adopt("strategies", StrategiesPart(state))
        left = bare(column(play, pieces, strategies, STRETCH, gap=6))
        return [(row((scrolling(left), 7), (scrolling(frame(ends)), 4)), 1)]

    def _unused(self) -> str:
        names = [isolated(result.name) for result in self.draft.results if result.spare][:MOST_NAMED]
        return f"Left out until a rule leads there: {comma_list(names)}." if names else ""

    def _left_out(self) -> str:
        rules = self.state.checks.rules
        return " ".join(filter(None, [self.draft.note, self.draft.left_out(rules)])) if rules else ""


class _Steps(Part):
    """The list of steps and the name of the one that is shown, once there are several."""

    def shape(self) -> object:
        return len(self.draft.steps) > 1

    def set_out(self) -> Sequence[Item]:
        if not self.shape():
            return ()
        listing = ShortList("Steps", MOST_LINES_OF_STEPS, across=True)
        listing.currentRowChanged.connect(lambda place: self.act(partial(self._show_step, place)))
        self.keep_up(lambda: listing.show_names(self._names(), self.state.step))
        message = self.message()
        name = self.field("Step name", lambda: self.step, lambda step: step.name, (THIS_STEP, "name"), message, -12)
        copy = self.action("Copy step", "Copy step", self._copy, focus="Step name")
        self.keep_up(lambda: copy.setEnabled(len(self.draft.steps) < limits.MOST_STEPS))
        more = menu_button("…", "More for this step", self._fill_menu)
        # Play asks a choice by its step's name.
        caption = self.live(lambda: "Question" if self.step.options else "Step name")
        return listing, row(caption, name, copy, more, gap=6), message

    def _names(self) -> list[str]:
        return [isolated(step.name) for step in self.draft.steps]

    def _fill_menu(self, menu: QMenu) -> None:
        steps, place, again = self.draft.steps, self.state.step, "More for this step"
        self.item(menu, "Begin each go here", partial(self._move, -place), again, enabled=place > 0)
        self.item(menu, "Move earlier", partial(self._move, -1), again, enabled=place > 0)
        self.item(menu, "Move later", partial(self._move, 1), again, enabled=place < len(steps) - 1)
        for kind in choices.kinds_for(self.draft, self.step):
            self.item(menu, _KINDS[kind], partial(choices.set_kind, self.draft, self.step, kind), again)
        self.item(menu, "Remove this step", partial(self.draft.remove_end, self.step), "Add rule")

    def _show_step(self, place: int) -> None:
        self.state.step = max(0, place)

    def _copy(self) -> None:
        self.draft.copy_step(self.step)
        self.state.step += 1

    def _move(self, by: int) -> None:
        with self.draft.reshaping():
            move(self.draft.steps, self.step, by)
        self.state.step += by
