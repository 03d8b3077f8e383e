"""Pieces on the felt: a button that is drawn, and that moves until it rests on a result already decided."""

from collections.abc import Sequence
from functools import reduce

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from fairgames.games.devices import Outcome
from fairgames.ui.kit.theme import theme
from fairgames.ui.pieces.art import Art, fill
from fairgames.ui.pieces.motion import ENTER_KEYS, Motion
from fairgames.ui.pieces.spread import Shown, boxes_for, draw_spread

THROW_MS = 750
LEAST_LINES = 8


class Pieces(QAbstractButton):
    """A button that shows all the pieces that are thrown together."""

    landed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.spread: Sequence[Shown] = ()
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._motion = Motion(self)
        self._motion.finished.connect(self.landed)

    @property
    def moving(self) -> bool:
        return self._motion.running

    def throw_all(self, spread: Sequence[Shown], milliseconds: int = THROW_MS) -> None:
        self.rest_all(spread)
        if not self._motion.begin(milliseconds):
            self.landed.emit()

    def finish(self) -> None:
        self._motion.finish()

    def rest_all(self, spread: Sequence[Shown], told: str = "") -> None:
        """Lie still. `told` puts what shows in words, for a screen reader."""
        self._motion.stop()
        self.spread = spread
        self.setAccessibleDescription(told)
        self.update()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(72, LEAST_LINES * self.fontMetrics().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.spread:
            return
        whole = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        taken = reduce(QRectF.united, boxes_for(self.spread, whole))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            glow = QColor(255, 255, 255, 28) if self.underMouse() and self.isEnabled() else None
            fill(painter, glow, QColor(theme().colours.on_felt) if self.hasFocus() else None, 2.5)
            painter.drawRoundedRect(taken.adjusted(-8, -8, 8, 8) & whole, 12, 12)
            inset = 6 if self.isDown() else 2
            draw_spread(painter, whole.adjusted(inset, inset, -inset, -inset), self.spread, self._motion.time)


class LonePiece(Pieces):
    """A button of pieces that always has the same one drawing."""

    def __init__(self, name: str, art: Art) -> None:
        super().__init__(name)
        self.art = art
        self.rest(None)

    def throw(self, outcome: Outcome, milliseconds: int = THROW_MS) -> None:
        self.throw_all([(self.art, outcome)], milliseconds)

    def rest(self, outcome: Outcome | None, told: str = "") -> None:
        self.rest_all([(self.art, outcome)], told)
