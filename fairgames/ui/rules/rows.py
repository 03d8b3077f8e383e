"""A list in a form, such as prizes or stakes, with a button to add a row and one to remove each."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Generic

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from fairgames.common.errors import Place, RulesError
from fairgames.common.numbers import write_number
from fairgames.models.rules.draft import R
from fairgames.ui.kit.layout import GAP, STRETCH, button, column, empty, grid, row, show_in
from fairgames.ui.kit.text import label, named
from fairgames.ui.rules.form import Form

# A wheel may have a thousand prizes, and a thousand rows of fields would take seconds to make.
PAGE = 12


class Pager(QWidget):
    """Buttons that turn the pages of a list, shown only if it has several. `turned` is called after a turn."""

    def __init__(self, things: str, turned: Callable[[], object], size: int = PAGE) -> None:
        super().__init__()
        self.first, self._turned, self._size = 0, turned, size
        self._earlier = named(button("‹", partial(self.turn, -self._size), "small"), f"Earlier {things}")
        self._later = named(button("›", partial(self.turn, self._size), "small"), f"Later {things}")
        self._span = label(role="hint")
        self.setLayout(row(self._span, self._earlier, self._later))

    def turn(self, by: int) -> None:
        self.first += by
        self._turned()

    def turn_to(self, place: int) -> None:
        """For the next `numbers`, the page that has the row at this place."""
        self.first = place // self._size * self._size

    def numbers(self, count: int) -> range:
        """Those of the rows to show, counted from 1."""
        self.first = min(self.first, max(0, count - 1) // self._size * self._size)
        last = min(count, self.first + self._size)
        self._span.setText(f"{write_number(self.first + 1)} to {write_number(last)} of {write_number(count)}")
        self._earlier.setEnabled(self.first > 0)
        self._later.setEnabled(self.first + self._size < count)
        if self.parent():
            self.setVisible(count > self._size)
        return range(self.first + 1, last + 1)


def enter_moves_on(fields: Sequence[QLineEdit]) -> None:
    """So that a column of numbers can be typed one after another."""
    for field, following in pairwise(fields):
        field.returnPressed.connect(following.setFocus)
        field.returnPressed.connect(following.selectAll)


class Rows(Form, Generic[R]):
    """A list of rows under `headings`. `make_row(self, row, number, message)` gives the controls of one.

    A control that has no heading, where others do, gets a line of its own, and is for `make_row` to show. A fault at
    `place` is of the whole list, and is shown under it.
    """

    def __init__(
        self,
        noun: str,
        rows: list[R],
        headings: Sequence[str],
        make_row: Callable[[Form, R, int, QLabel], Sequence[QWidget]],
        add: Callable[[], object],
        limits: tuple[int, int],
        remove: Callable[[int], object] | None = None,
        place: Place = (),
    ) -> None:
        super().__init__()
        self._noun, self._rows, self._headings, self._make_row = noun, rows, headings, make_row
        self._add, self._remove, self._limits = add, remove or rows.pop, limits
        self._grid = grid(6, 3)
        self._adder = button(f"Add {noun}", self._add_row, "small")
        self.pager = Pager(f"{noun}s", self._turned)
        self._place, self._fault = place, self.message()
        self._body = column(self._grid, row(self._adder, STRETCH, self.pager), self._fault, gap=5)
        self.setLayout(self._body)
        self.set_out()

    def set_out(self) -> None:
        """The rows are made anew when the state is next shown."""
        count = len(self._rows)
        empty(self._grid)
        self.forget_places()
        if self._place:
            self._places[self._place] = None, self._fault
        self.controls: list[Sequence[QWidget]] = []
        for place, heading in enumerate(self._headings if count else ()):
            self._grid.addWidget(title := label(heading, "hint"), 0, place)
            title.setContentsMargins(0, 0, GAP, 0)
        self._adder.setEnabled(count < self._limits[1])

    def showing(self, faults: Sequence[RulesError]) -> Iterator[None]:
        count = len(self._rows)
        for number in (wanted := self.pager.numbers(count)[len(self.controls) :]):
            yield
            message, line = self.message(), 3 * (number - self.pager.first)
            remover = button("×", partial(self._remove_row, number - 1), "small", tip=f"Remove this {self._noun}")
            remover.setEnabled(count > self._limits[0])
            named(remover, f"Remove {self._noun} {number}")
            made = self._make_row(self, self._rows[number - 1], number, message)
            across = len(self._headings or made)
            controls = [*made[:across], remover]
            for place, control in enumerate(controls):
                self._grid.addWidget(control, line, place)
            self._grid.setAlignment(remover, Qt.AlignmentFlag.AlignLeft)
            for beneath in made[across:]:
                self._grid.addWidget(beneath, line + 1, 1, 1, across)
            self._grid.addWidget(message, line + 2, 0, 1, len(controls))
            self.controls.append(controls)
            show_in(self._body, *controls)
        if wanted:
            enter_moves_on([first for first, *_ in self.controls if isinstance(first, QLineEdit)])
        yield from super().showing(faults)

    def show_heading(self, text: str) -> None:
        """Change that of the first column."""
        if (item := self._grid.itemAtPosition(0, 0)) and isinstance(heading := item.widget(), QLabel):
            heading.setText(text)

    def _turned(self) -> None:
        self.set_out()
        self.edited.emit(None)

    def _add_row(self) -> None:
        self._add()
        self.pager.turn(len(self._rows))

    def _remove_row(self, place: int) -> None:
        self._remove(place)
        self._adder.setEnabled(True)
        self._adder.setFocus()
        self._turned()
