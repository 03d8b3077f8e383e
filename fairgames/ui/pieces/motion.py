"""The clock of an animation that any input cuts short."""

from typing import cast

from PySide6.QtCore import QAbstractAnimation, QEvent, QObject, Qt, QVariantAnimation, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fairgames.ui.kit.theme import theme

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_PRESSING = (Qt.Key.Key_Space, *ENTER_KEYS)


class Motion(QVariantAnimation):
    """Repaints a widget while `time` runs from 0 to 1."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.valueChanged.connect(self._moved)

    @property
    def running(self) -> bool:
        return self.state() == QAbstractAnimation.State.Running

    @property
    def time(self) -> float:
        return float(self.currentValue()) if self.running else 1.0

    def begin(self, milliseconds: int) -> bool:
        """False if nothing would be seen to move, and then it does not run."""
        if not (milliseconds and theme().animated and self._widget.isVisible()):
            return False
        self.setDuration(milliseconds)
        self.start()
        self._widget.window().windowHandle().installEventFilter(self)
        return True

    def finish(self) -> None:
        if self.running:
            self.setCurrentTime(self.duration())

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        """Any click or key in the window ends the motion, and then does what it would have done."""
        if not self.running:
            window.removeEventFilter(self)
        elif event.type() == QEvent.Type.MouseButtonPress or (
            # Landing moves the focus on, so a key that presses buttons is left to the control that has it now.
            event.type() == QEvent.Type.KeyPress and cast(QKeyEvent, event).key() not in _PRESSING
        ):
            self.finish()
        return False

    @Slot()
    def _moved(self) -> None:
        self._widget.update()
