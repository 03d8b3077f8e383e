"""A board that winds up from the bottom left corner, with its snakes and ladders."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import GOLD, INK, IVORY, SHADOW, WOOD, fill, letter
from fairgames.ui.pieces.prizes import star
from fairgames.ui.pieces.scene import centred
from fairgames.ui.pieces.snakes import along_snake, draw_ladder, draw_snake

_SQUARES = (QColor("#fffaf0"), QColor("#f9e2ae"), QColor("#fffaf0"), QColor("#d9ebe0"))
# How many times as wide as tall a square may be, or as tall as wide.
_WIDEST, _TALLEST = 1.5, 1.15
_FRAME = 0.1
_MOST_WEIGHED = 12
# A longer board has only its tens numbered, and larger.
MOST_NUMBERED = 300


class Grid:
    """Where the squares `lowest` to `track` lie in a box. The first stands beside the rest: at 0, it is the start."""

    def __init__(self, track: int, jumps: Sequence[tuple[int, int]], box: QRectF, lowest: int = 0) -> None:
        self._lowest, self._length = lowest, track - lowest
        # One that starts off the board, as when a token bounces back from the end, has no square to be drawn on.
        self.track, self._jumps = track, [jump for jump in jumps if lowest <= jump[0] <= track]
        self.across = max(range(1, min(self._length, 60) + 1), key=lambda across: self._merit(across, box))
        self.down = math.ceil(self._length / self.across)
        wide, tall = self._room(self.across, box)
        self.wide, self.tall = min(wide, _WIDEST * tall), min(tall, _TALLEST * wide)
        self.unit = min(self.wide, self.tall)
        self.board = centred(box, self.wide * (self.across + 1), self.tall * self.down).adjusted(self.wide, 0, 0, 0)

    def _room(self, across: int, box: QRectF) -> tuple[float, float]:
        return box.width() / (across + 1 + 3 * _FRAME), box.height() / (math.ceil(self._length / across) + 3 * _FRAME)

    def _merit(self, across: int, box: QRectF) -> float:
        """Large squares count most. Full rows and short jumps are clearer, and people know long boards in tens."""
        spans = [math.dist(*(self._cell(end, across) for end in jump)) for jump in self._jumps[:_MOST_WEIGHED]]
        known = 1.5 if across == 10 and self._length >= 80 else 1
        tangle = math.pow(1 + sum(spans) / max(1, len(spans)), 0.6)
        return min(self._room(across, box)) * (1 if self._length % across else 1.25) * known / tangle

    def _cell(self, number: int, across: int) -> tuple[int, int]:
        line, along = divmod(min(number, self.track) - self._lowest - 1, across) if number > self._lowest else (0, -1)
        return across - 1 - along if line % 2 else along, line

    def square(self, number: int) -> QRectF:
        """A number off either end has the square at that end."""
        column, line = self._cell(number, self.across)
        x, y = self.board.left() + column * self.wide, self.board.bottom() - (line + 1) * self.tall
        return QRectF(x, y, self.wide, self.tall)

    def centre(self, number: int) -> QPointF:
        return self.square(number).center() + QPointF(0.08 * self.unit if number > self._lowest else 0, 0.1 * self.unit)

    @property
    def walls(self) -> list[QLineF]:
        """A wall runs between each row and the next, but for the gap where the track turns."""
        walls = []
        for line in range(1, self.down):
            y, gaps = self.board.bottom() - line * self.tall, (0, self.wide) if line % 2 else (self.wide, 0)
            walls.append(QLineF(self.board.left() + gaps[0], y, self.board.right() - gaps[1], y))
        return walls

    def along_jump(self, start: int, end: int, share: float) -> QPointF:
        if end < start:
            return along_snake(self.centre(start), self.centre(end), self.unit, share)
        return QLineF(self.centre(start), self.centre(end)).pointAt(share)

    def paint(self, painter: QPainter) -> None:
        unit, rim = self.unit, _FRAME * self.unit
        frame = QPainterPath()
        frame.setFillRule(Qt.FillRule.WindingFill)
        for part in (self.board, self.square(self._lowest)):
            frame.addRoundedRect(part.adjusted(-rim, -rim, rim, rim), rim, rim)
        painter.fillPath(frame.translated(0.4 * rim, 0.4 * rim), SHADOW)
        painter.fillPath(frame, WOOD)
        fill(painter, None, WOOD.lighter(170), 0.012 * unit)
        for number in range(self._lowest, self.track + 1):
            painter.setBrush(self._colour(number))
            painter.drawRect(self.square(number))
        painter.setPen(QPen(WOOD, 0.045 * unit, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines(self.walls)
        fill(painter, IVORY, art.BRASS, 0.02 * unit)
        painter.drawPolygon(star(5, 0.33 * unit, 0.15 * unit).translated(self.centre(self.track)))
        drawn = [(self.centre(start), self.centre(end), end < start) for start, end in self._jumps]
        for start, end, falls in drawn:
            if start != end and not falls:
                draw_ladder(painter, start, end, unit)
        for number, (start, end, _) in enumerate(each for each in drawn if each[2] and each[0] != each[1]):
            draw_snake(painter, start, end, unit, number)
        for number in {*range(self._lowest, self.track, 1 if self._length <= MOST_NUMBERED else 10), self.track}:
            self._number(painter, number)

    def _colour(self, number: int) -> QColor:
        return GOLD if number in (self._lowest, self.track) else _SQUARES[(number - 1) % len(_SQUARES)]

    def _number(self, painter: QPainter, number: int) -> None:
        square, size = self.square(number), self.unit * (0.28 if self.track <= 50 else 0.33)
        if number and self.track > MOST_NUMBERED:
            size *= 1.5
        if number == self._lowest == 0:
            letter(painter, "Start", square.center().x(), square.top() + 0.62 * size, 0.9 * size, INK, 0.85 * self.wide)
            return
        patch = QRectF(0, 0, size * (0.58 * len(str(number)) + 0.2), 0.95 * size)
        patch.moveTopLeft(square.topLeft() + QPointF(0.04, 0.05) * self.unit)
        fill(painter, self._colour(number))
        painter.drawRoundedRect(patch, 0.3 * size, 0.3 * size)
        letter(painter, str(number), patch.center().x(), patch.center().y(), size, INK, patch.width())
