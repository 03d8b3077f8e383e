"""A board that winds up from the bottom left corner, with its snakes and ladders."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import GOLD, INK, IVORY, SHADOW, WOOD, fill, letter
from fairgames.ui.pieces.prizes import star
from fairgames.ui.pieces.scene import centred
from fairgames.ui.pieces.snakes import along_snake, draw_ladder, draw_snake

_SQUARES = (QColor("#fffaf0"), QColor("#f9e2ae"), QColor("#fffaf0"), QColor("#d9ebe0"))
# How many times as wide as tall a square may be, or as tall as wide.
_WIDEST, _TALLEST = 1.5, 1.15
_FRAME = 0.1


class Grid:
    """Where the squares 1 to `track` lie in a box. Square 0 is the start, beside square 1."""

    def __init__(self, track: int, box: QRectF) -> None:
        self.track = track
        self.across = max(range(1, min(track, 60) + 1), key=lambda across: self._merit(across, box))
        self.down = math.ceil(track / self.across)
        wide, tall = self._room(self.across, box)
        self.wide, self.tall = min(wide, _WIDEST * tall), min(tall, _TALLEST * wide)
        self.unit = min(self.wide, self.tall)
        self.board = centred(box, self.wide * (self.across + 1), self.tall * self.down).adjusted(self.wide, 0, 0, 0)

    def _room(self, across: int, box: QRectF) -> tuple[float, float]:
        return box.width() / (across + 1 + 3 * _FRAME), box.height() / (math.ceil(self.track / across) + 3 * _FRAME)

    def _merit(self, across: int, box: QRectF) -> float:
        """Large squares count most. Full rows look better, and rows of ten are what people know."""
        return min(self._room(across, box)) * (1 if self.track % across else 1.25) * (1.3 if across == 10 else 1)

    def square(self, number: int) -> QRectF:
        """A number off either end has the square at that end."""
        line, along = divmod(min(number, self.track) - 1, self.across) if number > 0 else (0, -1)
        column = self.across - 1 - along if line % 2 else along
        x, y = self.board.left() + column * self.wide, self.board.bottom() - (line + 1) * self.tall
        return QRectF(x, y, self.wide, self.tall)

    def centre(self, number: int) -> QPointF:
        return self.square(number).center() + QPointF(0.08 * self.unit if number > 0 else 0, 0.1 * self.unit)

    def along_jump(self, start: int, end: int, share: float) -> QPointF:
        if end < start:
            return along_snake(self.centre(start), self.centre(end), self.unit, share)
        return QLineF(self.centre(start), self.centre(end)).pointAt(share)

    def paint(self, painter: QPainter, jumps: Sequence[tuple[int, int]]) -> None:
        unit, rim = self.unit, _FRAME * self.unit
        for colour, shift in ((SHADOW, 0.4 * rim), (WOOD, 0)):
            fill(painter, colour)
            for part in (self.board, self.square(0)):
                painter.drawRoundedRect(part.adjusted(-rim, -rim, rim, rim).translated(shift, shift), rim, rim)
        for number in range(self.track + 1):
            fill(painter, self._colour(number), WOOD.lighter(170), 0.012 * unit)
            painter.drawRect(self.square(number))
        self._walls(painter)
        fill(painter, IVORY, art.BRASS, 0.02 * unit)
        painter.drawPolygon(star(5, 0.33 * unit, 0.15 * unit).translated(self.centre(self.track)))
        drawn = [(self.centre(start), self.centre(end), end < start) for start, end in jumps]
        for start, end, falls in drawn:
            if start != end and not falls:
                draw_ladder(painter, start, end, unit)
        for number, (start, end, _) in enumerate(each for each in drawn if each[2] and each[0] != each[1]):
            draw_snake(painter, start, end, unit, number)
        for number in range(self.track + 1):
            self._number(painter, number)

    def _colour(self, number: int) -> QColor:
        return GOLD if number in (0, self.track) else _SQUARES[(number - 1) % len(_SQUARES)]

    def _walls(self, painter: QPainter) -> None:
        """A wall runs between each row and the next, but for the gap where the track turns."""
        painter.setPen(QPen(WOOD, 0.045 * self.unit, c=Qt.PenCapStyle.RoundCap))
        for line in range(1, self.down):
            y, gaps = self.board.bottom() - line * self.tall, (0, self.wide) if line % 2 else (self.wide, 0)
            painter.drawLine(QLineF(self.board.left() + gaps[0], y, self.board.right() - gaps[1], y))

    def _number(self, painter: QPainter, number: int) -> None:
        square, size = self.square(number), (0.27 if self.track <= 50 else 0.33) * self.unit
        if not number:
            letter(painter, "Start", square.center().x(), square.top() + 0.62 * size, 0.9 * size, INK, 0.85 * self.wide)
            return
        patch = QRectF(0, 0, size * (0.58 * len(str(number)) + 0.2), 0.95 * size)
        patch.moveTopLeft(square.topLeft() + QPointF(0.04, 0.05) * self.unit)
        fill(painter, self._colour(number))
        painter.drawRoundedRect(patch, 0.3 * size, 0.3 * size)
        letter(painter, str(number), patch.center().x(), patch.center().y(), size, INK, patch.width())
