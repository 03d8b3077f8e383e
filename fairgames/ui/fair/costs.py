"""A stall's other costs: one amount, or a list of them by name."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from fairgames.common.names import unused_name
from fairgames.common.words import isolated
from fairgames.fair.settings import MOST_LINES
from fairgames.fair.stall import Stall
from fairgames.fair.sums import read_sum
from fairgames.games.items import MOST_COSTS
from fairgames.models.fair.model import FairModel
from fairgames.ui.fair.fields import FairField, StallFields, amount_text, messages
from fairgames.ui.fair.live_dialog import LiveDialog
from fairgames.ui.kit.layout import STRETCH, bare, button, column, empty, order_tabs, row
from fairgames.ui.kit.scrolling import scrolling
from fairgames.ui.kit.text import label, named, show_text, tip

Costs = Sequence[tuple[str, int]]


def costs_by_name(stall: Stall) -> str:
    return ", ".join(f"{isolated(name)} {stall.currency.short(cost)}" for name, cost in stall.settings.itemised)


def costs_field(form: StallFields) -> FairField:
    """The total, whose list opens the costs by name."""

    def offer(menu: QMenu) -> None:
        menu.addAction("List them one by one…", lambda: CostsDialog(field, form.model, form.place).open())

    def describe(stall: Stall) -> None:
        listed = costs_by_name(stall)
        field.setToolTip(tip(listed or "Such as the pitch, the hire or the wrapping paper"))
        # A lone game has few costs, and its page is kept plain.
        for arrow in field.findChildren(QToolButton):
            arrow.setVisible(bool(listed or stall.sells or stall.settings.fixed_costs or form.model.fair.stalls[1:]))

    field = form.field(
        "Other costs",
        lambda it: amount_text(it.settings.fixed_costs or None, it),
        lambda it, text: it.set(fixed_costs=_read(text, it)),
        hint="none",
        offer=offer,
    )
    form.watch(describe)
    return field


class CostsDialog(LiveDialog):
    """The dialog that itemises a stall's other costs."""

    def __init__(self, parent: QWidget, model: FairModel, place: int) -> None:
        super().__init__(parent, model, "Other costs")
        self._place, self._rows, self._count = place, column(gap=4), 0
        self._form = StallFields(model, place)
        self._total = named(label(role="strong"), "Total of the other costs")
        self._add = button("Add a cost", lambda: self._form.edit(_with_another, "add cost"), "link")
        listed = scrolling(bare(column(self._rows, row(self._add, STRETCH), STRETCH, gap=4)))
        self.set_out((listed, 1), self._total, fixed=False)
        self.resize(28 * self.fontMetrics().height(), 18 * self.fontMetrics().height())

    def follow(self) -> None:
        stall = self._form.stall
        if (count := len(_listed(stall))) != self._count:
            empty(self._rows)
            added, self._count = 0 < self._count < count, count
            self._form = StallFields(self.model, self._place)
            names = [self._row(place) for place in range(count)]
            order_tabs(self)
            self._form.follow()
            names[-1 if added else 0].setFocus()
            if added:
                names[-1].selectAll()
        self._form.follow()
        self._add.setEnabled(count < MOST_LINES)
        show_text(self._total, f"In all: {stall.currency.write(stall.settings.fixed_costs)}")

    def _row(self, place: int) -> FairField:
        form, number = self._form, place + 1

        def put(stall: Stall, *costs: tuple[str, int]) -> Stall:
            return _with_costs(stall, (*_listed(stall)[:place], *costs, *_listed(stall)[place + 1 :]))

        name = form.field(
            f"Cost name {number}",
            lambda it: _listed(it)[place][0],
            lambda it, text: put(it, (" ".join(text.split()), _listed(it)[place][1])),
            digits=0,
        )
        cost = form.field(
            f"Cost {number}",
            lambda it: amount_text(_listed(it)[place][1] or None, it),
            lambda it, text: put(it, (_listed(it)[place][0], _read(text, it))),
            digits=9,
        )
        remove = button("×", partial(form.edit, put, "remove cost"), "small", tip="Remove this row")
        parts = row((name, 1), cost, named(remove, f"Remove {number}"), gap=6)
        self._rows.addWidget(bare(column(parts, messages(name, cost), gap=0)))
        return name


def _read(text: str, stall: Stall) -> int:
    return read_sum(text, stall.currency, 0, MOST_COSTS) or 0


def _listed(stall: Stall) -> Costs:
    return stall.settings.itemised or [("Other costs", stall.settings.fixed_costs)]


def _with_costs(stall: Stall, costs: Costs) -> Stall:
    return stall.set(costs=tuple(costs), fixed_costs=sum(cost for _, cost in costs))


def _with_another(stall: Stall) -> Stall:
    costs = _listed(stall)
    return _with_costs(stall, (*costs, (unused_name("Another cost", (name for name, _ in costs)), 0)))
