"""A text field that explains a wrong value beside itself, and says how it read a right one."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal, Slot
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QLineEdit, QSizePolicy

from fairgames.common.errors import InputError
from fairgames.ui.kit.text import announce, caption_for, label, set_tone

T = TypeVar("T")


class Field(QLineEdit, Generic[T]):
    """A line of text that stands for a value. `read` raises `InputError` for a wrong one.

    The page places `caption`, `message` and `reading` as it places the field. A run of typing is taken or refused
    as a whole, so that 5 is not left in force on the way to 5O.
    """

    accepted = Signal(object)
    """The value to put in force: what is typed or, once that is refused, what was in force before the typing began."""

    def __init__(self, name: str, read: Callable[[str], T], text: str = "", *, digits: int = 10) -> None:
        super().__init__(text)
        self._read = read
        self._digits = digits
        self.describe: Callable[[T], str] | None = None
        """How a value was read, for `reading`; nothing where that is plain from what was typed."""
        self.in_force: Callable[[], object] | None = None
        """What a refusal puts back. Set it if the text that the field is given does not say that exactly."""
        self.own_undo = False
        """Set it if the value is no step of the page's undo history, so that Undo acts on the text."""
        self._settled = self._latest = text
        self._before: list[object] = []
        self._taking_back = False
        self.setAccessibleName(name)
        # A file dropped here is meant for the window.
        self.setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.caption = caption_for(self)
        self.message = label(tone="loss", wrap=True)
        self.reading = label(role="hint")
        self.reading.setAccessibleName(f"{name}, as read")
        self.reading.hide()
        self.textChanged.connect(self._check)
        self.returnPressed.connect(self.end_run)
        self.selectionChanged.connect(self._follow_selection)

    def value(self) -> T | None:
        """What is typed, or None once the reason has been shown."""
        try:
            value = self._read(self.text())
        except InputError as error:
            self.explain(str(error))
            return None
        self.explain("")
        if self.describe:
            self.show_reading(self.describe(value))
        return value

    def explain(self, fault: str) -> None:
        if fault != self.message.text():
            announce(self, fault)
        self.message.setText(fault)
        self.setAccessibleDescription(fault)
        set_tone(self, "loss" if fault else "")
        if fault:
            self.show_reading("")

    def show_reading(self, text: str) -> None:
        """Say how the text was read, unless that only repeats it."""
        shown = "" if text == self.text().strip() else text
        if shown != self.reading.text():
            self.reading.setText(shown)
            self.reading.setAccessibleDescription(shown)
        # With no parent yet, it would show as a window of its own.
        if not shown or self.reading.parent():
            self.reading.setVisible(bool(shown))

    def setText(self, text: str | None) -> None:
        """Put in a whole value. Refused text stays to be put right, though the page follows the value put back."""
        if not self._taking_back:
            self.end_run()
            super().setText(text)
            self.end_run()

    @Slot()
    def end_run(self) -> None:
        """Keep what is in force now, whatever is typed next."""
        self._settled, self._before = self._latest, []

    def event(self, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        is_undo = isinstance(event, QKeyEvent) and (event.matches(keys.Undo) or event.matches(keys.Redo))
        if is_undo and not self.own_undo and not isinstance(self.window(), QDialog):
            event.ignore()
            return False
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """A long text is known by its beginning."""
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.end_run()
            self.setCursorPosition(0)

    def hideEvent(self, event: QHideEvent) -> None:
        self.end_run()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0") * self._digits + 22, super().sizeHint().height())

    @Slot()
    def _follow_selection(self) -> None:
        if self.hasSelectedText():
            self.end_run()

    @Slot()
    def _check(self) -> None:
        text = self.text()
        if (value := self.value()) is not None:
            with suppress(InputError):
                self._before = self._before or [self.in_force() if self.in_force else self._read(self._settled)]
            self._latest = text
            self.accepted.emit(value)
        elif self._before:
            self._latest, self._taking_back = self._settled, True
            try:
                self.accepted.emit(self._before.pop())
            finally:
                self._taking_back = False
