"""The buttons of a choice: a row of large ones, or a compact grid of many."""

from collections.abc import Collection, Mapping
from math import ceil

from PySide6.QtCore import QEvent, QTimer, Signal, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QPushButton, QSizePolicy, QWidget

from fairgames.ui.kit.layout import STRETCH, button, empty, grid, order_tabs, row

FEW, MOST_LARGE = 4, 12


class Choices(QWidget):
    """A button for each option. They stay in place while they are closed, so that the felt does not jump."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._labels: dict[str, str] = {}
        self._grid, self._across = grid(0, 0), 0
        # The arrow keys move about a group.
        self._group = QButtonGroup(self, exclusive=False)
        self._group.idClicked.connect(self._press)
        self.setLayout(row(STRETCH, self._grid, STRETCH, gap=0))
        self.setContentsMargins(0, 6, 0, 4)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def buttons(self) -> list[QPushButton]:
        return [each for each in self._group.buttons() if isinstance(each, QPushButton)]

    def show_options(self, labels: Mapping[str, str], open_: Collection[str]) -> None:
        """`labels` are by name."""
        before, self._labels = self._labels, dict(labels)
        if len(before) != len(labels):
            self._fill()
        if list(before.items()) != list(labels.items()):
            # The buttons are kept where they can be, and the keyboard with them.
            for each, text in zip(self.buttons, labels.values(), strict=True):
                each.setText(text.replace("&", "&&"))
                each.setAccessibleName(text)
            self._arrange()
        for name, each in zip(labels, self.buttons, strict=True):
            each.setEnabled(name in open_)
        self.setVisible(bool(labels))

    def focus_on(self, name: str) -> None:
        if name in self._labels:
            self.buttons[list(self._labels).index(name)].setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._arrange)

    def _fill(self) -> None:
        for each in self.buttons:
            self._group.removeButton(each)
        empty(self._grid)
        # Shown one by one, each button would have the page laid out again.
        self.hide()
        large, self._across = len(self._labels) <= MOST_LARGE, 0
        self._grid.setSpacing(8 if large else 3)
        for place in range(len(self._labels)):
            self._group.addButton(button("", role="choice" if large else "number", parent=self), place)
        order_tabs(*self.buttons)

    @Slot()
    def _arrange(self) -> None:
        """In as few rows as the width allows, all much the same length."""
        if not (buttons := self.buttons):
            return
        least = 6 * self.fontMetrics().height() if len(buttons) <= FEW else 0
        width = max(least, *(each.sizeHint().width() for each in buttons))
        fit = max(1, self.width() // (width + self._grid.spacing()))
        across = ceil(len(buttons) / ceil(len(buttons) / fit))
        for place, each in enumerate(buttons):
            each.setMinimumWidth(width)
            if across != self._across:
                self._grid.removeWidget(each)
                self._grid.addWidget(each, *divmod(place, across))
        self._across = across

    @Slot(int)
    def _press(self, place: int) -> None:
        self.chosen.emit(list(self._labels)[place])
