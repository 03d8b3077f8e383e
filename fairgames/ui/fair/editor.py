"""One stall: its answer, and beneath that all that can be changed in place."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QTimer, Slot
from PySide6.QtWidgets import QApplication, QWidget

from fairgames.fair.settings import read_confidence, write_confidence
from fairgames.fair.sheets.profit import simulated_note
from fairgames.fair.sheets.words import HIDDEN
from fairgames.fair.stall import Stall
from fairgames.models.fair.model import FairModel
from fairgames.ui.fair import items_form, sales_form, wins_form
from fairgames.ui.fair.fields import FairField, StallFields, captioned
from fairgames.ui.fair.rules_dialog import change_rules
from fairgames.ui.fair.sign_form import SignForm
from fairgames.ui.fair.sweepstakes_inputs import step_confidence
from fairgames.ui.fair.takings_form import TakingsForm
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.chart_view import ChartView
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, bare, button, column, empty, frame, order_tabs, row
from fairgames.ui.kit.listing_view import ListingView
from fairgames.ui.kit.more import More
from fairgames.ui.kit.scrolling import scrolling
from fairgames.ui.kit.text import Figure, label, named, show_if_any, show_text

if TYPE_CHECKING:
    from fairgames.fair.sheets.report import Report

# Old figures stay this long while new ones are worked out, so that typing does not flicker.
PATIENCE_MS = 400
MOST_LINES = 10
# A new size passes up one widget for each round of layout requests.
LAYOUT_DEPTH = 5

W = TypeVar("W", bound=QWidget)


class _Section(Generic[W]):
    """A card whose form is made again whenever the stall changes its `shape`. With no shape it is not shown.

    A form whose shape is just True fits any stall, and is kept.
    """

    def __init__(
        self, title: str, make: Callable[[StallFields], W], shape: Callable[[Stall], object] = lambda it: True
    ) -> None:
        self._make, self._shape, self._made_for = make, shape, object()
        self._inside = column()
        self._form: StallFields | None = None
        self.part: W | None = None
        headed = column(label(title, "heading"), self._inside, gap=2) if title else column(self._inside)
        self.card = frame(headed, margins=(12, 6)) if title else bare(headed)

    def follow(self, model: FairModel) -> bool:
        """Whether it was made again."""
        assert model.stall
        shape = self._shape(model.stall)
        if remade := (wanted := shape is True or (model.key, model.place, shape)) != self._made_for:
            focus = QApplication.focusWidget()
            focused = self.part and focus and self.part.isAncestorOf(focus)
            self._made_for, self._form, self.part = wanted, None, None
            empty(self._inside)
            if shape:
                self._form = StallFields(model, model.place)
                self.part = self._make(self._form)
                self._inside.addWidget(self.part)
                if focused and (first := self.part.findChild(FairField)):
                    first.setFocus()
            self.card.setVisible(bool(shape))
        if self._form:
            self._form.place = model.place
            self._form.follow()
        return remade


def _name_form(form: StallFields) -> QWidget:
    name = form.field(
        "Stall name",
        lambda it: it.title,
        lambda it, text: replace(it, rules=replace(it.rules, title=text.strip())),
        digits=0,
    )
    name.setProperty("role", "sentence")
    return bare(column(name, name.message, gap=0))


def _changed_elsewhere(form: StallFields) -> QWidget:
    link = button("Change its rules…", lambda: change_rules(link, form.model), "link")
    return bare(column(flow(link)))


def _since_count_up(form: StallFields) -> QWidget:
    told = label("Changes made since the takings were typed are left out of Count-up.", wrap=True)
    use = button(
        "Include them",
        lambda: form.edit(lambda it: replace(it, ran=None), "include the changes in Count-up"),
        "small",
    )
    return bare(row((told, 1), use))


class _Detail(QWidget):
    """The risks of a stall's plan, shown under More."""

    def __init__(self, form: StallFields) -> None:
        super().__init__()
        confidence = form.field(
            "Confidence",
            lambda it: write_confidence(it.settings.confidence),
            lambda it, text: it.set(confidence=read_confidence(text)),
            digits=6,
            step=step_confidence,
        )
        confidence.setToolTip("How sure you want to be that each prize lasts the day")
        self._loss, self._chart = Figure("Chance of a loss", "answer"), ChartView("Profit chart")
        self._chart.setMinimumHeight(13 * self.fontMetrics().height())
        self._lasting = ListingView("Running out", "No prize is goods.", longest_heading=0)
        self._simulated = label(role="hint", wrap=True)
        stock = bare(column(self._lasting, flow(captioned(confidence)), confidence.message, gap=4))
        # Where tickets stay out, every winning one has its prize.
        form.watch(lambda it: stock.setHidden(bool(it.tickets)))
        self.setLayout(column(self._loss, self._chart, self._simulated, stock, gap=4))

    def show_report(self, report: "Report | None") -> None:
        self._loss.show_value(report.loss.text if report else "–")
        if report:
            self._loss.caption.setText(report.loss.caption)
        if self._chart.chart is not (chart := report.chart if report else None):
            self._chart.show_chart(chart)
        show_if_any(self._simulated, simulated_note(report.plan) if report else "")
        self._lasting.setVisible(bool(report))
        if report:
            self._lasting.show_listing(report.lasting)
            lines = min(MOST_LINES, len(report.lasting.rows))
            self._lasting.view.setMinimumHeight(round((3.2 + 1.5 * lines) * self.fontMetrics().height()))


class StallEditor(QWidget):
    """The cards that show and change the chosen stall."""

    def __init__(self, model: FairModel) -> None:
        super().__init__()
        self._model = model
        self._shown_for: object = None
        self._answer = named(label(role="answer", wrap=True), "Answer")
        self._warnings = named(label(tone="loss", wrap=True), "Warnings")
        self._note = named(label(role="hint", wrap=True), "Plan note")
        self._days = [Figure(name, "answer") for name in ("Wet day", "Profit", "Busy day")]
        self._more = More("fair stall", tip="The chance of a loss, the chart, and when prizes run out")
        self._name = _Section("", _name_form)
        self._takings = _Section("Goes and price", TakingsForm, lambda it: not it.sells)
        self._sales = _Section("What it sells", sales_form.SalesForm, sales_form.shape_of)
        self._wins = _Section("What wins", wins_form.WinsForm, wins_form.shape_of)
        self._fixed_wins = _Section("What wins", _changed_elsewhere, lambda it: not it.has_results and not it.sells)
        self._items = _Section("Prizes", items_form.ItemsForm, lambda it: not it.sells and items_form.shape_of(it))
        self._stock = _Section("Stock", items_form.ItemsForm, lambda it: it.sells and items_form.shape_of(it))
        self._helpers = _Section("For the helpers", sales_form.helpers_form, lambda it: bool(it.sells))
        self._sign = _Section("Sign", SignForm)
        self._detail = _Section("How sure is this?", _Detail, lambda it: self._more.isChecked() and not it.sells)
        self._sections = (
            self._name,
            _Section("", _since_count_up, lambda it: bool(it.ran)),
            self._detail,
            self._takings,
            self._sales,
            self._wins,
            self._fixed_wins,
            self._items,
            self._stock,
            self._sign,
            self._helpers,
        )
        heading = row(label("What it raises", "heading"), STRETCH, self._more)
        days = frame(column(heading, flow(*self._days, gap=22), self._note, self._warnings, gap=2), margins=(12, 6))
        cards = [section.card for section in self._sections[1:]]
        self._scroll = scrolling(bare(column(days, *cards, STRETCH, gap=6)))
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._show_waiting)
        self._more.toggled.connect(self.follow)
        self.setLayout(column(self._name.card, self._answer, (self._scroll, 1), gap=4))

    @Slot()
    def follow(self) -> None:
        """There must be a stall."""
        model = self._model
        if any([section.follow(model) for section in self._sections]):  # noqa: C419
            order_tabs(self)
        self._more.setVisible(not (model.stall and model.stall.sells))
        before, self._shown_for = self._shown_for, (model.key, model.place)
        if before != self._shown_for:
            self._scroll.verticalScrollBar().setValue(0)
        if answers().hidden:
            self._show(HIDDEN)
        elif model.report:
            self._show(model.report)
        elif before != self._shown_for:
            self._show_waiting()
        elif not self._patience.isActive():
            self._patience.start()

    @Slot()
    def _show_waiting(self) -> None:
        if self._model.stall and self.isVisible():
            self._show("Working out the plan…")

    def _show(self, told: "Report | str") -> None:
        """The field that is being typed in stays where it is, as lines come and go above it."""
        self._patience.stop()
        focus, bar = QApplication.focusWidget(), self._scroll.verticalScrollBar()
        if not (focus and self._scroll.isAncestorOf(focus) and isinstance(focus, FairField)):
            self._fill(told)
            return
        before = focus.mapTo(self, QPoint()).y()
        self._fill(told)
        for _ in range(LAYOUT_DEPTH):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        bar.setValue(bar.value() + focus.mapTo(self, QPoint()).y() - before)

    def _fill(self, told: "Report | str") -> None:
        report = None if isinstance(told, str) else told
        show_text(self._answer, told if isinstance(told, str) else told.answer)
        # Or the arrows of a field would move from under the pointer as the answer gains and loses a line.
        self._answer.setMinimumHeight(self._answer.fontMetrics().size(0, "\n").height())
        show_if_any(self._warnings, "\n".join(report.warnings) if report else "")
        show_if_any(self._note, report.note if report else "")
        for place, figure in enumerate(self._days):
            fact = report.days[place] if report and place < len(report.days) else None
            figure.setHidden(bool(report) and not fact)
            figure.caption.setText(fact.caption if fact else figure.value.accessibleName())
            figure.show_value(*((fact.text, fact.tone) if fact else ("–", "")))
        if self._takings.part:
            self._takings.part.show_target(*((report.target, report.charge) if report else ("", None)))
        if self._wins.part:
            self._wins.part.show_chances(report.chances if report else None)
        for items in filter(None, (self._items.part, self._stock.part)):
            items.show_buys(report.buys if report else None)
        if self._detail.part:
            self._detail.part.show_report(report)
