"""The dialog in which a two-way table is typed or pasted."""

from collections.abc import Hashable
from functools import partial
from itertools import product

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit

from fairgames.common.errors import InputError
from fairgames.games.starts.table import AXIS_NAMES, NOUNS, ROWS, TableStart
from fairgames.ui.kit.layout import STRETCH, bare, button, column, grid, row
from fairgames.ui.kit.text import label
from fairgames.ui.starts.dialog import StartDialog

_RIGHT = Qt.AlignmentFlag.AlignRight


class TableDialog(StartDialog[TableStart]):
    """A grid of entries, with headings and totals round it."""

    blank = TableStart
    hint = "Counts or probabilities will do. Totals and gaps fill in by themselves."

    def main_entry(self) -> Hashable:
        return 0, 1

    def lay_out(self) -> QLayout:
        start, cells = self.start, grid(4, 4)
        for key in product(range(start.rows + 2), range(start.columns + 2)):
            if key in ((0, start.columns + 1), (start.rows + 1, 0)):
                cells.addWidget(label("Total ", "strong"), *key, _RIGHT)
            elif any(key):
                cells.addWidget(self._cell(*key), *key)
        tools = [button("Paste a table", self._paste, "small")]
        for axis, noun in enumerate(NOUNS):
            size = start.size(axis)
            new = (size + 1, 0) if axis == ROWS else (0, size + 1)
            tools.append(self.action(f"Add {noun}", f"Add {noun}", partial(start.add, axis), new))
            tools[-1].setEnabled(not start.is_full)
            for number in range(1, size + 1) if size > 2 else ():
                remover = self.action("×", f"Remove {noun} {number}", partial(start.remove, axis, number))
                place = (number, start.columns + 2) if axis == ROWS else (start.rows + 2, number)
                cells.addWidget(remover, *place, _RIGHT)
        ticks = [self._tick(axis, on) for axis, on in enumerate(start.totals_pasted or ())]
        names = row(STRETCH, gap=6)
        for name, noun in zip(AXIS_NAMES, NOUNS, strict=True):
            names.addWidget(label(f"The {noun}s are about"))
            names.addWidget(entry := self.entry(name, name.capitalize(), 16))
            entry.setProperty("example", noun.capitalize())
        names.addStretch(1)
        self._names = bare(names)
        # The table must not move while a heading is being typed.
        policy = self._names.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._names.setSizePolicy(policy)
        top = row(*tools, STRETCH, *filter(None, ticks), gap=6)
        return column(top, STRETCH, row(STRETCH, cells, STRETCH), self._names, STRETCH)

    def show_filled(self, filled: dict[Hashable, str]) -> None:
        self._names.setVisible(self.start.shares_headings)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A table that is pasted into any entry replaces them all."""
        is_paste = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
        if is_paste and event.type() == QEvent.Type.KeyPress:
            text = QGuiApplication.clipboard().text().strip()
            if "\t" in text or len(text.splitlines()) > 1:
                self._paste()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moves = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
        at = next((key for key, entry in self.entries.items() if entry is self.focusWidget()), None)
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif event.key() in moves and isinstance(at, tuple):
            self.entries.get((at[0] + moves[Qt.Key(event.key())], at[1]), self.entries[at]).setFocus()
        else:
            super().keyPressEvent(event)

    def _cell(self, down: int, across: int) -> QLineEdit:
        sides = [
            f"{noun} {number}" if number <= self.start.size(axis) else "total"
            for axis, (noun, number) in enumerate(zip(NOUNS, (down, across), strict=True))
            if number
        ]
        digits = 16 if not across else 13 if self.start.columns < 5 else 8
        entry = self.entry((down, across), ", ".join(sides).capitalize(), digits, number=len(sides) == 2)
        entry.installEventFilter(self)
        if len(sides) == 1:
            entry.setProperty("example", sides[0].capitalize())
            entry.setAlignment(_RIGHT)
        return entry

    def _tick(self, axis: int, on: bool) -> QCheckBox | None:
        """Sums can agree by chance, so what was taken for totals is shown, and can be put right."""
        if not on and not self.start.may_end_in_totals(axis):
            return None
        return self.tick(f"Pasted with a total {NOUNS[axis]}", on, partial(self.start.take_totals, axis, not on))

    def _paste(self) -> None:
        try:
            self.rearrange(partial(self.start.paste, QGuiApplication.clipboard().text()))
        except InputError as error:
            self.say(str(error), "loss")
