"""The sweepstakes Play page."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QTabWidget, QWidget

from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.games import report
from fairgames.games.devices import Outcome
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.models.sweepstakes.model import SweepstakesModel
from fairgames.sheets.odds.luck import luck_of_entry
from fairgames.ui.kit.dialogs import mention
from fairgames.ui.kit.layout import button, column, empty, frame, row
from fairgames.ui.kit.remark import Remark
from fairgames.ui.kit.table_view import TableView
from fairgames.ui.kit.text import Figure, announce, label, named
from fairgames.ui.pages.play import PlayPage
from fairgames.ui.pieces.piece import THROW_MS
from fairgames.ui.sweepstakes.booth import Booth

# With Play all the pieces land one by one, between these times.
FIRST_LANDING_MS = 450
LAST_LANDING_MS = 950
ROOMY_STAGES = 5


class SweepstakesPlay(PlayPage):
    """The sweepstakes' Play page."""

    def __init__(self, model: SweepstakesModel) -> None:
        super().__init__()
        self.model = model
        self.booths: list[Booth] = []
        self._set_out: Sweepstakes | None = None
        self._back = button("Back to this entry", self._go_back)
        self._play_all = button("Play all", model.play_all, "primary")
        self._new_entry = button("New entry", self._start_anew)
        self._copy = button("Copy report", self._copy_report)
        self._booths = row()
        self._total = Figure("Total Value")
        self._closing = label(wrap=True)
        self._luck = Remark("Luck", luck_of_entry)
        self._report = TableView("Report", model.report, "The report fills in as you play.")
        self._entries: TableView | None = None
        self._aside = named(QTabWidget(), "Prizes and earlier entries")
        self._aside.addTab(TableView("Prizes", model.prizes, "These rules have no prizes."), "Prizes")
        self._aside.addTab(QWidget(), "Earlier entries")
        self._aside.currentChanged.connect(self._list_entries)
        self._totals = column(self._total, (self._closing, 0), (self._luck, 1), gap=2)
        self._luck.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.set_out(
            [self._back, self._play_all, self._new_entry, self._copy],
            frame(self._booths, "felt", (12, 8)),
            row((self._report, 12), (frame(self._totals, margins=(10, 6)), 5), (self._aside, 9)),
            [self._report, self._aside],
        )
        # Once the page is showing, it would be laid out again for each booth.
        self._draw()
        model.changed.connect(self._redraw)
        model.thrown.connect(self._throw)
        model.landed.connect(self._announce)

    def stacked(self, narrow: bool) -> None:
        self._totals.setDirection(QBoxLayout.Direction.LeftToRight if narrow else QBoxLayout.Direction.TopToBottom)
        self._totals.setSpacing(20 if narrow else 2)
        self._totals.setStretch(1, narrow)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    @Slot()
    def _redraw(self) -> None:
        # Rules change at each key pressed on the Rules page, and setting out booths unseen would slow the typing.
        if self.isVisible():
            self._draw()

    def _draw(self) -> None:
        model, entry = self.model, self.model.shown
        if entry.rules != self._set_out:
            self._set_out_booths(entry.rules)
        current = model.shown_number == model.number
        had_focus = self.isAncestorOf(focused := QApplication.focusWidget() or self) and focused is not self
        for stage, (booth, win) in enumerate(zip(self.booths, entry.wins, strict=True)):
            if not model.in_air(stage):
                booth.show_win(win, playable=current and not win)
        self._title.setText(f"{isolated(entry.rules.title)}: entry {write_number(model.shown_number)}")
        if not current:
            self._how.setText("You are looking back at an earlier entry.")
        elif entry.finished:
            self._how.setText("This entry is finished. Choose New entry to have another go.")
        else:
            self._how.setText("Click each piece once, in any order, and see what it wins.")
        self._back.setText(f"Back to entry {write_number(model.number)}")
        self._back.setVisible(not current)
        self._aside.setTabVisible(1, model.number > 1)
        self._play_all.setEnabled(current and not entry.finished)
        self._total.caption.setText("Total Value" if entry.finished else "Value so far")
        self._total.show_value(entry.rules.currency.write(entry.total))
        left = counted(len(entry.outcomes) - entry.played, "stage")
        to_play = f"{left} to play" if current else f"{left} not played"
        self._closing.setText("\n".join(report.totals(entry)[1:]) or to_play)
        self._luck.remark_on(entry if entry.finished else None)
        if had_focus and not focused.isEnabled():
            (self._next_to_play() or self._new_entry).setFocus()

    def _set_out_booths(self, rules: Sweepstakes) -> None:
        self._set_out = rules
        empty(self._booths)
        narrow = len(rules.stages) > ROOMY_STAGES
        self.booths = [Booth(place, stage, rules.currency, narrow=narrow) for place, stage in enumerate(rules.stages)]
        for place, booth in enumerate(self.booths):
            for control in (booth.piece, booth.button):
                control.clicked.connect(partial(self.model.play, place))
            booth.piece.landed.connect(partial(self.model.land_stage, place))
            self._booths.addWidget(booth, 1)
        controls = [control for booth in self.booths for control in (booth.piece, booth.button)]
        for before, after in pairwise([self._copy, self._more, *controls, self._report]):
            self.setTabOrder(before, after)

    def _next_to_play(self) -> QWidget | None:
        pieces = (booth.piece for stage, booth in enumerate(self.booths) if not self.model.in_air(stage))
        return next((piece for piece in pieces if piece.isEnabled()), None)

    @Slot(object)
    def _throw(self, outcomes: dict[int, Outcome]) -> None:
        # The focus moves on at once, so that a quick second press plays the next piece.
        on_thrown = any(self.booths[stage].isAncestorOf(QApplication.focusWidget() or self) for stage in outcomes)
        if on_thrown and (piece := self._next_to_play()):
            piece.setFocus()
        spread = (LAST_LANDING_MS - FIRST_LANDING_MS) // max(1, len(outcomes) - 1)
        for turn, (stage, outcome) in enumerate(outcomes.items()):
            self.booths[stage].piece.throw(outcome, FIRST_LANDING_MS + turn * spread if len(outcomes) > 1 else THROW_MS)

    @Slot(int)
    def _announce(self, stage: int) -> None:
        announce(self, ". ".join([self.booths[stage].told(), *report.totals(self.model.entry)]))

    @Slot()
    def _start_anew(self) -> None:
        self.model.new_entry()
        self._forget_choice()
        self._play_all.setFocus()

    @Slot()
    def _list_entries(self) -> None:
        """Not before they are asked for, as every start waits for this page."""
        if not self._entries:
            self._entries = TableView("Earlier entries", self.model.entries, "Your entries will be listed here.")
            self._entries.clicked.connect(self._look_at)
            self._entries.activated.connect(self._entries.setCurrentIndex)
            self._entries.activated.connect(self._look_at)
            self._entries.selectionModel().selectionChanged.connect(self._look_at)
            self._aside.currentWidget().setLayout(column(self._entries))
            self._entries.show()
            self.setTabOrder(self._aside.tabBar(), self._entries)

    @Slot()
    def _look_at(self) -> None:
        assert self._entries
        if self._entries.selectionModel().isSelected(index := self._entries.currentIndex()):
            self.model.look_at(self.model.entries.row_at(index.row()).number)

    @Slot()
    def _go_back(self) -> None:
        self.model.look_at(self.model.number)
        self._forget_choice()

    def _forget_choice(self) -> None:
        if self._entries:
            self._entries.clearSelection()

    @Slot()
    def _copy_report(self) -> None:
        QApplication.clipboard().setText(self.model.report_text())
        mention(self, "Report copied")
