"""The Tally page: predict, count, pool, and then see the theory."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Slot
from PySide6.QtGui import QResizeEvent, QShowEvent, QUndoStack
from PySide6.QtWidgets import QBoxLayout, QComboBox, QMenu, QPushButton, QSizePolicy, QWidget

from fairgames.common.numbers import write_number
from fairgames.common.words import counted
from fairgames.files.endings import ENDING
from fairgames.lesson.changes import is_unnamed
from fairgames.lesson.kinds import stage_names
from fairgames.lesson.tally import is_lone_count
from fairgames.lesson.tally_file import write_tally
from fairgames.models.lesson.counts import Counts
from fairgames.models.lesson.tally import TallyModel
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.chart_view import ChartView
from fairgames.ui.kit.dialogs import choose_file, choose_to_save, tell
from fairgames.ui.kit.layout import STRETCH, bare, button, column, fill_page, row
from fairgames.ui.kit.name_dialog import ask_name
from fairgames.ui.kit.text import Figure, announce, label, named, show_if_any, show_text
from fairgames.ui.kit.text_files import save_text
from fairgames.ui.kit.theme import theme
from fairgames.ui.lesson.grid import CountsGrid
from fairgames.ui.odds.strategy import StrategyBoxes
from fairgames.ui.pages.page import Page, SaveOffer
from fairgames.ui.paper.paper import PaperOffer

# The charts go beside a long table if it leaves them this many lines of text across, and else beneath it.
CHART_LINES = 18
LEAST_CHART = 220
LEAST_STACKED_LINES = 6


class TallyPage(Page):
    """The page on which a class predicts, counts and pools. `papers` gives the game's worksheet and reports."""

    def __init__(self, model: TallyModel, papers: Callable[[], Sequence[PaperOffer]]) -> None:
        super().__init__()
        self.model, self._papers = model, papers
        self._tally_shown = ""
        self.counts = Counts(model)
        self.counts.setParent(self)
        self.grid = CountsGrid(self.counts)
        self._classes, self._stages = named(QComboBox(), "Class"), named(QComboBox(), "Stage")
        for box in (self._classes, self._stages):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(10)
        self._classes.activated.connect(lambda: model.choose(self._classes.currentData()))
        self._stages.activated.connect(model.show_stage)
        self._strategy = StrategyBoxes(own_choices=True)
        self._strategy.chosen.connect(model.show_strategy)
        self._compared = named(label(wrap=True), "By strategy")
        self._strategy_row = bare(row(self._strategy, (self._compared, 1)))
        self._hide = button("Hide answers", self._turn_answers, "small")
        self._title = label(role="heading")
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._answer = named(label(role="answer", wrap=True), "Answer")
        self._note = named(label(role="hint", wrap=True), "Tally note")
        self._fault = label(tone="loss", wrap=True)
        self._goes = Figure("Goes")
        self._groups = ChartView("Groups chart", "Each group’s results will be drawn here, beside the pooled ones.")
        self._settling = ChartView("Settling chart", "The pooled figure will settle here as groups are added.")
        self._large = button("Charts only", role="small", tip="Put the table away, to show the class the charts")
        self._large.setCheckable(True)
        self._earlier = named(button("‹", partial(self.grid.turn, -1), "small", tip="Earlier groups"), "Earlier groups")
        self._later = named(button("›", partial(self.grid.turn, 1), "small", tip="Later groups"), "Later groups")
        self._turning = label("Groups", "hint")
        for chart in (self._groups, self._settling):
            chart.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._charts = column((self._groups, 1), (self._settling, 1), gap=6)
        self._body = row(self.grid, (self._charts, 1), gap=6)
        paper = button(
            "Worksheet and report…", self._show_papers, tip="Print a worksheet, its key, or a project report"
        )
        fill_page(
            self,
            row((self._title, 1), self._stages, self._classes, self._classes_button(), paper, gap=6),
            self._strategy_row,
            row(
                self._goes,
                (column(STRETCH, self._answer, self._note, self._fault, STRETCH, gap=0), 1),
                row(self._earlier, self._turning, self._later, self._large, self._hide, gap=6),
                gap=22,
            ),
            (self._body, 1),
        )
        self._fault.hide()
        self._large.toggled.connect(self._arrange)
        self.grid.turned.connect(self._show_turning)
        self.counts.refused.connect(self._show_fault)
        self.counts.pasted.connect(self._show_pasted)
        self.grid.selectionModel().currentRowChanged.connect(self._show_settling)
        model.changed.connect(self._clear_fault)
        model.changed.connect(self._redraw)
        model.sheet_changed.connect(self._show_sheet)
        answers().changed.connect(self._follow_answers)
        theme().changed.connect(self._arrange)

    def finish_editing(self) -> None:
        self.grid.finish_editing()

    def main_control(self) -> QWidget:
        return self.grid

    def own_undo_stack(self) -> QUndoStack:
        return self.model.undo_stack

    def own_save(self) -> SaveOffer:
        return SaveOffer("Save tally…", self._save)

    def copy(self) -> None:
        self.grid.copy()

    def paste(self) -> None:
        self.grid.paste()

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _classes_button(self) -> QPushButton:
        made = button("Classes and files", tip="Another class’s tally; saving yours, or pooling pupils’ files")
        made.setMenu(menu := QMenu(made))
        menu.addAction("&New class…", lambda: ask_name(self, "New class", self.model.free_name(), self.model.begin))
        menu.addAction("&Rename…", lambda: ask_name(self, "Rename", self.model.tally.name, self.model.rename))
        menu.addAction("Re&move this tally", self.model.remove)
        menu.addSeparator()
        menu.addAction("&Save to hand in…", self._save)
        menu.addAction("&Pool pupils’ files…", partial(choose_file, self))
        return made

    def _save(self) -> None:
        self.finish_editing()
        if not (tally := self.model.tally).pooled():
            tell(self, "There are no goes to save yet. Play, or type some counts.")
        else:
            # Asked every time, as the computer may be shared.
            ask_name(self, "Whose goes are these?", "" if is_unnamed(tally) else tally.name, self._save_as)

    def _save_as(self, whose: str) -> None:
        before, tally = self.model.tally, self.model.hand_in(whose)
        if tally.id != before.id:
            goes = counted(sum(tally.pooled().values()), "go", "goes")
            self._show_pasted(f"Handing in the {goes} since the last pupil’s, whose tally is in the list above.")
        name = f"{tally.rules.title} tally, {whose}"
        write = partial(write_tally, tally)
        choose_to_save(self, name, {ENDING: "Fair Games file"}, lambda path: save_text(self, path, write))

    def _show_papers(self) -> None:
        from fairgames.ui.paper.preview import preview

        self.finish_editing()
        preview(self, self._papers())

    def _turn_answers(self) -> None:
        answers().set_hidden(not answers().hidden)

    @Slot()
    def _follow_answers(self) -> None:
        self.finish_editing()
        # The sheet on show may hold the theory, which must not linger while the next is worked out.
        if answers().hidden:
            self.model.forget_sheet()
        self._redraw()

    @Slot(str)
    def _show_fault(self, fault: str) -> None:
        self._fault.setText(fault)
        self._fault.setVisible(bool(fault))
        self.grid.setAccessibleDescription(fault)
        announce(self, fault)

    @Slot(str)
    def _show_pasted(self, taken: str) -> None:
        """Until the next change."""
        show_if_any(self._note, taken)
        announce(self, taken)

    @Slot()
    def _clear_fault(self) -> None:
        self._show_fault("")

    @Slot()
    def _redraw(self) -> None:
        if not self.isVisible():
            return
        model, tally = self.model, self.model.tally
        model.refresh(hidden=answers().hidden)
        self._hide.setText("Reveal answers" if answers().hidden else "Hide answers")
        with QSignalBlocker(self._classes):
            self._classes.clear()
            for each in model.tallies:
                self._classes.addItem(each.name if model.fits(each) else model.label(each), each.id)
            self._classes.setCurrentIndex(self._classes.findData(tally.id))
        self._stages.clear()
        self._stages.addItems(stages := stage_names(tally.rules))
        self._stages.setCurrentIndex(min(model.stage, len(stages) - 1))
        self._stages.setVisible(len(stages) > 1)
        self._strategy.show_choice(tally.rules, model.strategy)
        self._strategy_row.setVisible(not self._strategy.isHidden())
        if not model.fits(tally):
            note = f"This is the tally of version {model.version_of(tally)} of the game, beside that version’s rules."
        elif model.repeats:
            goes = counted(model.repeats, "go", "goes")
            note = f"Left out: {goes} of seed {model.game.seed} that this tally had counted already."
        elif tally.is_empty and any(it.name == tally.name and not it.is_empty for it in model.tallies):
            note = "The game has changed, so counting starts again. The earlier tally is in the list and in the report."
        elif tally.is_empty and any(each.closed for each in model.tallies):
            note = "This tally is new. The earlier one is in the list above."
        elif is_lone_count(tally.prediction):
            note = "A count is drawn as a share of all that are predicted, so predict the other results too."
        else:
            note = ""
        show_if_any(self._note, note)
        self._show_sheet()

    @Slot()
    def _show_sheet(self) -> None:
        sheet = self.model.sheet
        self.counts.show_rows(sheet.table_rows if sheet else ())
        if sheet and self._tally_shown != self.model.tally.id:
            self._tally_shown = self.model.tally.id
            self.grid.start_over()
        self._goes.show_value(write_number(sheet.goes) if sheet else "")
        show_text(self._answer, sheet.answer if sheet else "Listing the results…")
        self._groups.show_chart(sheet.groups_chart() if sheet else None)
        self._show_settling()
        self._arrange()

    @Slot()
    def _show_settling(self) -> None:
        """For the result that the cursor is on."""
        sheet, place = self.model.sheet, max(0, self.grid.currentIndex().row())
        chart, compared = None, ""
        if sheet and sheet.rows:
            result = sheet.rows[min(place, len(sheet.rows) - 1)]
            chart = (sheet.strategies_chart if sheet.compared else sheet.settling_chart)(result)
            compared = sheet.comparison(result)
        self._settling.show_chart(chart)
        show_text(self._compared, compared)

    @Slot()
    def _show_turning(self) -> None:
        shown, groups = self.grid.shown_groups, self.grid.group_columns
        for part in (self._earlier, self._turning, self._later):
            part.setVisible(len(shown) < len(groups) and not self._large.isChecked())
        self._earlier.setEnabled(bool(groups) and groups[0] not in shown)
        self._later.setEnabled(bool(groups) and groups[-1] not in shown)

    @Slot()
    def _arrange(self) -> None:
        if not self.isVisible():
            return
        needed, ways = self.grid.sizeHint(), QBoxLayout.Direction
        line, large = self.fontMetrics().height(), self._large.isChecked()
        # Measured on what the page is shown in, as the page itself would grow to hold the table.
        charts = max(LEAST_CHART, self._groups.minimumSizeHint().height())
        room = (self.parentWidget() or self).height() - charts - (6 if self._strategy.isHidden() else 8) * line
        # A table with many results needs the height more than it needs all its groups in sight.
        width = self.width() - CHART_LINES * line
        beside = not large and needed.height() > room + 3 * line and self.grid.least_width() <= width
        self._body.setDirection(ways.LeftToRight if beside else ways.TopToBottom)
        self._charts.setDirection(ways.TopToBottom if beside else ways.LeftToRight)
        self.grid.setMaximumWidth(width if beside else self.maximumWidth())
        self.grid.setMaximumHeight(self.maximumHeight() if beside else min(needed.height(), max(room, 5 * line)))
        # Beside the charts, a long table scrolls by itself and leaves them whole.
        policy = QSizePolicy.Policy
        self.grid.setSizePolicy(policy.Expanding, policy.Ignored if beside else policy.Expanding)
        for chart in (self._groups, self._settling):
            chart.setMinimumHeight(LEAST_STACKED_LINES * line if beside else charts)
        self.grid.setVisible(not large)
        self.grid.updateGeometry()
        self._show_turning()
        self._show_title()

    def _show_title(self) -> None:
        if layout := self.layout():
            layout.activate()
        title, metrics = self.model.game.rules.title, self._title.fontMetrics()
        self._title.setText(metrics.elidedText(title, Qt.TextElideMode.ElideRight, self._title.width()))
