"""The Stall page: a fair's report on one sweepstakes, to price it and see what to buy."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer, Slot
from PySide6.QtGui import QShowEvent, QUndoStack
from PySide6.QtWidgets import QBoxLayout, QLabel

from fairgames.common.words import isolated
from fairgames.fair.settings import MOST_PRICE
from fairgames.fair.sheets import key_figures
from fairgames.fair.sheets.key_figures import OUTLAY, PROFIT
from fairgames.fair.sheets.words import HIDDEN
from fairgames.models.fair.sweepstakes_stall import StallModel
from fairgames.models.kit.table import Table
from fairgames.models.sweepstakes.model import SweepstakesModel
from fairgames.ui.fair.papers import plan
from fairgames.ui.fair.sweepstakes_inputs import StallInputs
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.chart_view import ChartView
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, bare, button, column, fill_page, row
from fairgames.ui.kit.table_view import WideTable
from fairgames.ui.kit.text import Figure, label, named, show_text
from fairgames.ui.odds.parts import card, link
from fairgames.ui.pages.page import Page, PaperOffer
from fairgames.ui.paper.preview import preview

if TYPE_CHECKING:
    from fairgames.fair.sheets.report import Report

# Old figures stay this long while new ones are worked out, so that stepping a field does not flicker.
PATIENCE_MS = 250


class StallPage(Page):
    """The page that shows the report on the stall of the sweepstakes in force, beneath its fields."""

    def __init__(self, game: SweepstakesModel, model: StallModel) -> None:
        super().__init__()
        self._game, self.model = game, model
        self._shown: Report | None = None
        self._inputs = StallInputs(model, lambda: game.rules.currency)
        self._answer = named(label(role="answer", wrap=True), "Answer")
        self._note = named(label(role="hint", wrap=True), "Stall note")
        self._profit = [Figure(name) for name in PROFIT]
        self._outlay = [Figure(name, "answer") for name in OUTLAY]
        self._uses = [
            named(button("Charge this", partial(self._use, place), "small"), f"Charge the {name.lower()}")
            for place, name in enumerate(PROFIT[2:])
        ]
        self._title = label(role="strong", wrap=True)
        self._chart = ChartView("Profit chart")
        self._items: Table[Any] = Table(key_figures.shopping_columns(lambda: game.rules.currency), self)
        self._list = WideTable("Shopping list", self._items, lines=12)
        self._list.setMinimumHeight(12 * self.fontMetrics().height())
        sign = button("Print sign…", lambda: preview(self, self.own_papers(), 1), "primary")
        shopping = button("Print plan and shopping list…", lambda: preview(self, self.own_papers()))
        self._papers = bare(column(STRETCH, sign, shopping, gap=4))
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._show_waiting)

        mean, loss, even, safe = self._profit
        profit = card(column(flow(mean, loss, gap=28), STRETCH, gap=0))
        offered = (column(price, row(use, STRETCH), gap=0) for price, use in zip((even, safe), self._uses, strict=True))
        prices = card(column(flow(*(bare(each) for each in offered), gap=28)))
        left = column(self._heading(self._title, "chart", self._chart.copy, self._chart.save), (self._chart, 1), gap=0)
        right = column(
            self._heading(label("Shopping list", "strong"), "table", self._list.copy_table, self._list.save_csv),
            (self._list, 1),
            gap=0,
        )
        body = column(
            row((profit, 1), (prices, 1)), (row((left, 1), (right, 1)), 1), flow(*self._outlay, gap=28), gap=4
        )
        self._body = bare(body)
        fill_page(self, self._inputs, self._answer, (self._body, 1), row((self._note, 1), self._papers))
        model.changed.connect(self._redraw)
        self._inputs.checked.connect(self._redraw)
        self._inputs.checked.connect(self.undo_changed)
        answers().changed.connect(self._redraw)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def own_undo_stack(self) -> QUndoStack:
        return self.model.undo_stack

    def has_refused_edit(self) -> bool:
        return bool(self._inputs.wrong)

    def drop_refused_edit(self) -> None:
        self._inputs.show_in_force()

    def own_papers(self) -> list[PaperOffer]:
        return [
            PaperOffer("Stall plan", partial(plan.paper, self._game, self.model)),
            PaperOffer("Stall sign", partial(plan.sign, self._game, self.model)),
        ]

    def _heading(self, title: QLabel, noun: str, copy: Callable[[], None], save: Callable[[], None]) -> QBoxLayout:
        links = link("Copy", f"Copy {noun}", copy, ""), link("Save…", f"Save {noun}", save, "")
        return row((title, 1), *links, gap=0)

    def _use(self, place: int) -> None:
        if self._shown and self.model.current:
            self.model.decide("price", _prices(self._shown)[place], typed=False)

    @Slot()
    def _redraw(self) -> None:
        if not self.isVisible():
            return
        self.model.refresh()
        self._title.setText(isolated(self._game.rules.title))
        self._inputs.follow()
        self._papers.setEnabled(not self._inputs.wrong)
        if self._inputs.wrong:
            self._show_nothing(f"Correct {self._inputs.wrong} to see the plan.")
        elif answers().hidden:
            self._show_nothing(HIDDEN)
        elif not self.model.report:
            self._show_waiting()
        elif self.model.current:
            self._show(self.model.report)
        elif not self._patience.isActive():
            self._patience.start()

    @Slot()
    def _show_waiting(self) -> None:
        self._show_nothing("Working out the plan…")

    def _show_nothing(self, why: str) -> None:
        self._patience.stop()
        self._shown = None
        self._body.setEnabled(False)
        for shown, text in ((self._answer, why), (self._note, "")):
            show_text(shown, text)
        for figure in (*self._profit, *self._outlay):
            figure.show_value("–")
        self._chart.show_chart(None)
        self._list.empty = ""
        self._items.set_rows([])

    def _show(self, report: "Report") -> None:
        self._patience.stop()
        self._body.setEnabled(True)
        show_text(self._answer, report.answer)
        notes = key_figures.leftovers_note(report), key_figures.small_print(report, self.model.lasting)
        show_text(self._note, " ".join(notes))
        facts = key_figures.profit_facts(report) + key_figures.outlay_facts(report, self.model.lasting)
        for figure, fact in zip(self._profit + self._outlay, facts, strict=True):
            figure.caption.setText(fact.caption or fact.name)
            figure.show_value(fact.text, fact.tone)
        if self._shown is not report:
            self._chart.show_chart(report.chart)
        if not self._shown or self._shown.plan.shopping != report.plan.shopping:
            self._list.empty = key_figures.NOTHING_TO_BUY
            self._items.set_rows(report.plan.shopping.needs)
        self._shown = report


def _prices(report: "Report") -> list[int]:
    return [min(MOST_PRICE, price) for price in (report.plan.break_even, report.plan.safe_price)]
