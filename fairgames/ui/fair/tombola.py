"""The tombola's quick start: "I have 80 jars and a hamper, and one ticket in five should win"."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QWidget

from fairgames.common.errors import InputError
from fairgames.common.money import Currency
from fairgames.common.numbers import read_count, write_number
from fairgames.fair.draws import tombola
from fairgames.fair.stall import Stall
from fairgames.games.custom.limits import MOST_FACES
from fairgames.games.items import LONGEST_ITEM, Item
from fairgames.ui.kit.field import Field
from fairgames.ui.kit.input_dialog import InputDialog
from fairgames.ui.kit.layout import STRETCH, button, column, grid, row
from fairgames.ui.kit.name_dialog import read_name
from fairgames.ui.kit.text import label, named, set_tone, show_text

MOST_STAR_PRIZES = 20


def ask_for_tombola(parent: QWidget, currency: Currency, then: Callable[[Stall], object]) -> None:
    _QuickStart(parent.window(), currency, then).open()


class _QuickStart(InputDialog):
    """The dialog that makes a tombola from the prizes in hand."""

    def __init__(self, parent: QWidget, currency: Currency, then: Callable[[Stall], object]) -> None:
        super().__init__(parent, "Tombola")
        self._currency, self._then = currency, then
        self._made: Stall | None = None
        self._typed: set[object] = set()
        self._counts = [
            Field(name, partial(read_count, least=least, most=most), text, digits=4)
            for name, least, most, text in (
                ("How many prizes", 1, MOST_FACES // 2, "80"),
                ("How many star prizes", 0, MOST_STAR_PRIZES, "1"),
                ("One ticket in", 1, 100, "5"),
            )
        ]
        self._names = [
            Field(name, partial(read_name, longest=LONGEST_ITEM), text, digits=20)
            for name, text in (("Prize", "Jar"), ("Star prize", "Hamper"))
        ]
        self._fields: list[Field[Any]] = [*self._counts, *self._names]
        self._outcome = named(label(role="strong", wrap=True), "Tickets needed")
        self._make = button("Make the tombola", self._finish, "primary")
        lines = grid(8, 6)
        for line, parts in enumerate(
            (
                (label("I have"), self._counts[0], self._names[0]),
                (label("and, as star prizes,"), self._counts[1], self._names[1]),
                (label("One ticket in"), self._counts[2], label("should win.")),
            )
        ):
            for place, part in enumerate(parts):
                lines.addWidget(part, line, place)
        # `set_out` would make the buttons jump as the outcome gains and loses a line.
        layout = column(lines, self._outcome, STRETCH, row(STRETCH, button("Cancel", self.reject), self._make))
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        self._make.setDefault(True)
        for field in self._fields:
            field.textChanged.connect(self._check)
        self._check()

    @Slot()
    def _check(self) -> None:
        self._typed.add(self.sender())
        prizes, stars, one_in = (field.value() or 0 for field in self._counts)
        prize, star = (field.value() or "" for field in self._names)
        self._made, asked = None, self._fields if stars else self._fields[:-1]
        told = next((f"{it.accessibleName()}: {it.message.text()}" for it in asked if it.message.text()), "")
        if not told:
            try:
                small = Item(prize, have=prizes, hoped=not self._typed_in(0))
                large = Item(star, have=stars, hoped=not self._typed_in(1)) if stars else None
                self._made = tombola(small, large, one_in, self._currency)
                tickets, winning = write_number(self._made.tickets), write_number(prizes + stars)
                told = f"You need tickets numbered 1 to {tickets}, and {winning} of them win."
            except InputError as error:
                told = str(error)
        show_text(self._outcome, told)
        set_tone(self._outcome, "" if self._made else "loss")
        self._make.setEnabled(bool(self._made))

    def _typed_in(self, line: int) -> bool:
        """A line that is left as the example says nothing of what is in hand."""
        return not self._typed.isdisjoint((self._counts[line], self._names[line]))

    def _finish(self) -> None:
        if self._made:
            self._then(self._made)
            self.accept()
