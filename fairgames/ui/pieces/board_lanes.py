"""A board with no jumps: a straight lane for each token."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter

from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import BRASS, GOLD, INK, IVORY, SHADOW, TAN, fill, letter
from fairgames.ui.pieces.scene import centred
from fairgames.ui.pieces.tokens import player_colour

MOST_SQUARES = 20
_TICKS = (5, 10, 20, 25, 50, 100, 200, 250, 500, 1_000)


class Lanes:
    """Where `count` lanes from `lowest` to `track` lie in a box. A short lane has squares, and a long one is a bar.

    Squares that are `ends` say what they win. If square 1 is the first of them, there is no square 0.
    A `headed` lane begins with its token's name and value.
    """

    def __init__(
        self, track: int, count: int, box: QRectF, ends: Mapping[int, str], lowest: int = 0, *, headed: bool = True
    ) -> None:
        self._headed = headed
        self.track, self.squared, self._ends = track, track - lowest <= MOST_SQUARES, ends or {track: ""}
        self._first = 1 if self.squared and track > 1 and min(self._ends) == 1 and not lowest else lowest
        self._pitch = min(box.height() / count, box.width() / (7 if count > 1 else 6))
        self._whole = centred(box, box.width(), self._pitch * count)
        self.unit = 0.88 * self._pitch
        self._naming = min(2 * self.unit, 0.17 * box.width()) if headed else 0.2 * self.unit
        self._left = box.left() + self._naming + (0 if self.squared else 0.4 * self.unit)
        self._length = box.right() - self._left - (0.15 if self.squared else 0.55) * self.unit
        self._step = self._length / (track + 1 - self._first if self.squared else track - lowest)
        self.token_size = min(0.62 * self.unit, 1.15 * self._step) if self.squared else 0.62 * self.unit

    def lane(self, place: int) -> QRectF:
        row = QRectF(self._whole.left(), self._whole.top() + place * self._pitch, self._whole.width(), self._pitch)
        return centred(row, row.width() - 0.1 * self.unit, self.unit)

    def centre(self, place: int, value: float) -> QPointF:
        """A value off either end is at that end."""
        along = max(self._first, min(value, self.track)) - self._first + (0.5 if self.squared else 0)
        return QPointF(self._left + along * self._step, self.lane(place).center().y() - 0.11 * self.unit)

    def paint(self, painter: QPainter, place: int, name: str) -> None:
        lane, unit = self.lane(place), self.unit
        fill(painter, SHADOW)
        painter.drawRoundedRect(lane.translated(0.02 * unit, 0.04 * unit), 0.18 * unit, 0.18 * unit)
        fill(painter, IVORY, BRASS, 0.02 * unit)
        painter.drawRoundedRect(lane, 0.18 * unit, 0.18 * unit)
        if self._headed:
            letter(painter, name, *self._heading(place, -0.27), 0.28 * unit, INK, 0.8 * self._naming)
        if self.squared:
            for number in range(self._first, self.track + 1):
                fill(painter, GOLD if number in self._ends else TAN if number % 2 else IVORY, BRASS, 0.012 * unit)
                middle = self.centre(place, number).x()
                painter.drawRect(QRectF(middle - self._step / 2, lane.top() + 0.06 * unit, self._step, 0.88 * unit))
                won, y = self._ends.get(number, ""), self.centre(place, number).y()
                art.inscribe(painter, won, middle, y, 0.3 * unit, INK, 0.88 * self._step)
            marked = list(range(self._first, self.track + 1))
        else:
            fill(painter, TAN, BRASS, 0.015 * unit)
            painter.drawRect(bar := self._bar(place, self._first, self.track))
            art.chequer(painter, QRectF(bar.right(), bar.top() - 0.12 * unit, 0.24 * unit, 0.48 * unit), 0.12 * unit)
            gap = next((gap for gap in _TICKS if gap * self._step > 1.3 * unit), self.track)
            marked = [*range(self._first, self.track - gap // 2, gap), self.track]
            fill(painter, None, BRASS, 0.02 * unit)
            for x in (self.centre(place, number).x() for number in marked):
                painter.drawLine(QLineF(x, bar.top(), x, bar.bottom() + 0.08 * unit))
        widest, size = (0.85 * self._step, 0.27 * unit) if self.squared else (unit, 0.36 * unit)
        for number in marked:
            letter(
                painter,
                str(number),
                self.centre(place, number).x(),
                lane.bottom() - 0.6 * size,
                size,
                INK,
                widest,
            )

    def paint_progress(self, painter: QPainter, place: int, player: int, value: float, ahead: float | None) -> None:
        """A bar is filled as far as `value`, and hatched from there to `ahead`."""
        if self.squared:
            return
        fill(painter, colour := player_colour(player))
        painter.drawRect(self._bar(place, 0, value))
        if ahead is not None:
            painter.setBrush(QBrush(colour, Qt.BrushStyle.BDiagPattern))
            painter.drawRect(stretch := self._bar(place, value, ahead))
            painter.fillRect(stretch, QColor(colour.red(), colour.green(), colour.blue(), 70))

    def paint_value(self, painter: QPainter, place: int, text: str, *, lit: bool) -> None:
        if self._headed:
            letter(painter, text, *self._heading(place, 0.15), 0.52 * self.unit, INK, 0.8 * self._naming)
        if lit:
            fill(painter, None, GOLD, 0.08 * self.unit)
            painter.drawRoundedRect(self.lane(place), 0.18 * self.unit, 0.18 * self.unit)

    def _heading(self, place: int, down: float) -> tuple[float, float]:
        lane = self.lane(place)
        return lane.left() + 0.48 * self._naming, lane.center().y() + down * self.unit

    def _bar(self, place: int, start: float, end: float) -> QRectF:
        half = QPointF(0, 0.18 * self.unit)
        return QRectF(self.centre(place, start) - half, self.centre(place, end) + half).normalized()
