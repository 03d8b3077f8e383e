"""A piece on a scrap of felt, to look at and not to play."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from fairgames.games.devices import Outcome
from fairgames.ui.kit.theme import theme
from fairgames.ui.pieces.art import Art, draw_in, fill


class Picture(QLabel):
    """`lines` is its height in lines of text."""

    def __init__(self, name: str, art: Art, outcome: Outcome | None = None, *, lines: int) -> None:
        super().__init__()
        self._art, self._outcome, self._lines = art, outcome, lines
        self._aspect = art.width / 100
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_art(self, art: Art) -> None:
        self._art = art
        self.update()

    def sizeHint(self) -> QSize:
        height = self.fontMetrics().height() * self._lines
        return QSize(round(height * self._aspect), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill(painter, QColor(theme().colours.felt))
            painter.drawRoundedRect(self.rect(), 10, 10)
            draw_in(painter, QRectF(self.rect()).adjusted(5, 5, -5, -5), self._art, self._outcome)
