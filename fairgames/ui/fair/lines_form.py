"""The money that belongs to no stall: entry, a sponsor, a licence."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from fairgames.common.names import unused_name
from fairgames.fair.fair import MOST_STALLS, Fair, Line
from fairgames.fair.selling import with_gate
from fairgames.fair.settings import MOST_LINES
from fairgames.fair.sums import read_sum
from fairgames.games.items import MOST_COSTS
from fairgames.models.fair.model import FairModel
from fairgames.ui.fair.fields import FairField, amount_text, messages
from fairgames.ui.kit.layout import STRETCH, bare, button, column, empty, frame, grid, order_tabs, row
from fairgames.ui.kit.scrolling import scrolling
from fairgames.ui.kit.text import label, named


def add_line(model: FairModel) -> None:
    def added(fair: Fair) -> Fair:
        name = unused_name("Other money", (line.name for line in fair.lines))
        return replace(fair, lines=(*fair.lines, Line(name)))

    if len(model.fair.lines) < MOST_LINES:
        model.edit(added, "add line of money")


class LinesForm(QWidget):
    """A row for each line of money. It stands in place of a stall's editor."""

    def __init__(self, model: FairModel) -> None:
        super().__init__()
        self._model, self._made_for = model, object()
        self._fields: list[FairField] = []
        self._ticks: list[QCheckBox] = []
        self._gates: list[QWidget] = []
        self._inside = column()
        self._add = button("Add a line", partial(add_line, model), "link")
        hint = label("Such as entry or a sponsor coming in, or a licence going out.", "hint", wrap=True)
        card = frame(column(self._inside, row(self._add, STRETCH), hint, gap=4), margins=(12, 6))
        heading = label("Money that belongs to no stall", "answer", wrap=True)
        self.setLayout(column(heading, (scrolling(bare(column(card, STRETCH))), 1), gap=4))

    def follow(self) -> None:
        lines = self._model.fair.lines
        if remade := (shape := (self._model.key, len(lines))) != self._made_for:
            self._made_for = shape
            self._make(len(lines))
        for field in self._fields:
            field.follow()
        for tick, gate, line in zip(self._ticks, self._gates, lines, strict=True):
            tick.setChecked(line.each)
            gate.setVisible(line.each and line.amount > 0 and len(self._model.fair.stalls) < MOST_STALLS)
        self._add.setEnabled(len(lines) < MOST_LINES)
        if remade and lines and not lines[-1].amount:
            self._fields[-3].setFocus()
            self._fields[-3].selectAll()

    def _make(self, count: int) -> None:
        empty(self._inside)
        self._fields, self._ticks, self._gates, lines = [], [], [], grid(8, 2)
        lines.setColumnStretch(0, 1)
        for across, title in enumerate(("Name", "Comes in", "Goes out")):
            lines.addWidget(label(title, "hint"), 0, across)
        for place in range(count):
            fields = self._name(place), self._amount(place, "Comes in", 1), self._amount(place, "Goes out", -1)
            tick = named(QCheckBox("for each visitor"), f"For each visitor {place + 1}")
            tick.clicked.connect(partial(self._tick, place, tick))
            remove = button("×", partial(self._remove, place), "small", tip="Remove this row")
            for across, part in enumerate((*fields, tick, named(remove, f"Remove {place + 1}"))):
                lines.addWidget(part, 1 + 2 * place, across)
            gate = button("Make it a stall, with a float, helpers and a sign", partial(self._gate, place), "link")
            self._gates.append(named(gate, f"Make it a stall {place + 1}"))
            lines.addLayout(column(messages(*fields), row(gate, STRETCH), gap=0), 2 + 2 * place, 0, 1, 5)
            self._fields += fields
            self._ticks.append(tick)
        self._inside.addWidget(bare(lines))
        order_tabs(self)

    def _name(self, place: int) -> FairField:
        return FairField(
            self._model,
            f"Line name {place + 1}",
            lambda fair: fair.lines[place].name,
            lambda fair, text: _changed(fair, place, name=" ".join(text.split())),
            digits=0,
        )

    def _amount(self, place: int, name: str, sign: int) -> FairField:
        def change(fair: Fair, text: str) -> Fair:
            typed = read_sum(text, fair.currency, 0, MOST_COSTS) or 0
            is_other_way = sign * fair.lines[place].amount < 0
            return fair if is_other_way and not typed else _changed(fair, place, amount=sign * typed)

        def shown(fair: Fair) -> str:
            return amount_text(max(0, sign * fair.lines[place].amount) or None, fair)

        return FairField(self._model, f"{name} {place + 1}", shown, change, digits=9)

    def _tick(self, place: int, tick: QCheckBox) -> None:
        self._model.edit(lambda fair: _changed(fair, place, each=tick.isChecked()), "change to For each visitor")

    def _gate(self, place: int) -> None:
        with self._model.telling_refusals():
            self._model.edit(lambda fair: with_gate(fair, place), "make a stall of a line")
            self._model.select(len(self._model.fair.stalls) - 1)

    def _remove(self, place: int) -> None:
        self._model.edit(lambda it: replace(it, lines=(*it.lines[:place], *it.lines[place + 1 :])), "remove line")


def _changed(fair: Fair, place: int, **changes: Any) -> Fair:
    return fair.with_line(place, replace(fair.lines[place], **changes))
