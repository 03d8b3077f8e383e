"""Fields that can be set with the mouse alone: by little arrows, or from a list."""

from bisect import bisect
from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolButton

from fairgames.common.errors import InputError
from fairgames.common.money import DOLLARS, Currency
from fairgames.common.numbers import read_number, write_number
from fairgames.ui.kit.field import Field, T
from fairgames.ui.kit.style import ICONS

Step = Callable[[str, int], str]
"""The text that is one step up (1) or down (-1) from some text."""
_ANY_AMOUNT = 10**18


def count_step(least: int, most: int, by: int = 1) -> Step:
    return lambda text, way: write_number(min(most, max(least, _next(_typed(text), by, way))))


def money_step(least: int, most: int, by: int = 0, *, currency: Callable[[], Currency] = lambda: DOLLARS) -> Step:
    """Left out, `by` grows with the amount: 5 cents below 5 units, then 25 cents, 1 unit and 10.

    `currency` is asked at each step, as a game's can change. One with no small coins steps by whole units.
    """

    def step(text: str, way: int) -> str:
        money = currency()
        try:
            cents = money.read(text, -_ANY_AMOUNT, _ANY_AMOUNT)
        except InputError:
            cents = 0
        size = by or (5, 25, 100, 1_000)[bisect((500, 2_000, 10_000), abs(cents + min(0, way)))]
        return money.write(min(most, max(least, _next(cents, size if money.places else max(size, 100), way))))

    return step


def _typed(text: str) -> int:
    try:
        return int(read_number(text.strip("% "), places=0))
    except InputError:
        return 0


def _next(number: int, size: int, way: int) -> int:
    """The next multiple of `size` above or below."""
    return (number // size + 1) * size if way > 0 else (number - 1) // size * size


@cache
def _icon(name: str) -> QIcon:
    return QIcon(str(ICONS / f"{name}.svg"))


class AidedField(Field[T]):
    """A field with arrows, if it has a `step`, or a list to pick from, if it has an `offer`. Up and Down step too."""

    def __init__(
        self,
        name: str,
        read: Callable[[str], T],
        text: str = "",
        *,
        digits: int = 10,
        step: Step | None = None,
        offer: Callable[[QMenu], object] | None = None,
    ) -> None:
        super().__init__(name, read, text, digits=digits + 2 if step or offer else digits)
        self._step, self._offer = step, offer
        self._buttons: list[QToolButton] = []
        if step:
            self._add_button(f"More: {name}", "up", partial(self.step_by, 1)).setAutoRepeat(True)
            self._add_button(f"Less: {name}", "down", partial(self.step_by, -1)).setAutoRepeat(True)
        elif offer:
            self._add_button(f"Choose: {name}", "down", self._show_offers)

    def enter(self, text: str) -> None:
        """Put in a whole value, as the arrows and the list do."""
        self.setText(text)

    def step_by(self, way: int) -> None:
        if self._step:
            self.enter(self._step(self.text(), way))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._step and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step_by(1 if event.key() == Qt.Key.Key_Up else -1)
        elif self._offer and event.key() == Qt.Key.Key_Down:
            self._show_offers()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self._button_width()
        for place, button in enumerate(self._buttons):
            height = (self.height() - 4) // len(self._buttons)
            button.setGeometry(self.width() - width - 2, 2 + place * height, width, height)
            button.setIconSize(QSize(width, width) * 0.55)
            self.setTextMargins(0, 0, width - 4, 0)

    def _button_width(self) -> int:
        return max(18, self.fontMetrics().height())

    def _add_button(self, name: str, icon: str, clicked: Callable[[], object]) -> QToolButton:
        button = QToolButton(self)
        button.setIcon(_icon(icon))
        button.setAccessibleName(name)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setCursor(Qt.CursorShape.ArrowCursor)
        button.clicked.connect(clicked)
        self._buttons.append(button)
        self.setTextMargins(0, 0, self._button_width() - 4, 0)
        return button

    def _show_offers(self) -> None:
        assert self._offer
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._offer(menu)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
