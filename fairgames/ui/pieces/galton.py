"""A Galton board, whose balls bounce down through the pegs and pile up in the slots."""

import math
from collections.abc import Hashable, Sequence
from hashlib import sha256

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from fairgames.common.numbers import write_number
from fairgames.games.devices import Outcome
from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import BRASS, GOLD, INK, IVORY, RED, SHADOW, WOOD, Art, disc, fill, letter, saved, shape
from fairgames.ui.pieces.scene import Scene, centred, during

# Beyond these, piles are drawn as bars, and only some of the balls are seen to fall.
_MOST_PILED, _MOST_FALLING = 1_200, 200
_LATEST = QColor("#2569c9")
_TALL = 100.0


class GaltonScene(Scene, frozen=True):
    """A board whose `piles` include the balls that are `falling`, each given by its slot.

    `expected` is each slot's share in theory, which is marked across its pile.
    """

    rows: int
    piles: Sequence[int]
    falling: Sequence[int] = ()
    expected: Sequence[float] = ()

    @property
    def told(self) -> str:
        piles = ", ".join(f"{write_number(count)} in slot {slot}" for slot, count in enumerate(self.piles) if count)
        return f"Slots 0 to {self.rows}. Balls: {piles or 'none yet'}."

    @property
    def milliseconds(self) -> int:
        return self._falling_ms + min(1_600, 120 * (len(self.falling) - 1)) if self.falling else 0

    @property
    def _falling_ms(self) -> int:
        return min(1_400, 300 + 85 * self.rows)

    @property
    def backdrop(self) -> Hashable:
        return self.rows

    def paint_backdrop(self, painter: QPainter, box: QRectF) -> None:
        _Cabinet(self.rows, painter, box).paint()

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        cabinet, total = _Cabinet(self.rows, painter, box), sum(self.piles)
        share = self._falling_ms / (self.milliseconds or 1)
        piles, in_air = list(self.piles), []
        for turn, slot in enumerate(self.falling):
            start = (1 - share) * turn / max(1, len(self.falling) - 1)
            if time < 1 and (fallen := during(time, start, start + share)) < 1:
                piles[slot] -= 1
                if fallen and not turn % math.ceil(len(self.falling) / _MOST_FALLING):
                    in_air.append((slot, bounce_path(self.rows, slot, total + turn), fallen))
        marks = [float(each) * total for each in self.expected] if total else []
        cabinet.fit(max([*self.piles, *marks]), loose=total <= _MOST_PILED)
        for slot, count in enumerate(piles):
            cabinet.pile(slot, count, marks[slot] if marks else None)
        if marks:
            cabinet.key()
        for slot, path, fallen in in_air:
            cabinet.fall(path, piles[slot], fallen)
        if len(self.falling) == 1 and time == 1:
            cabinet.trace(bounce_path(self.rows, self.falling[0], total), piles[self.falling[0]])


class PegsArt(Art):
    """The drawing of one ball's fall through a Galton board."""

    width = 104.0

    def __init__(self, rows: int) -> None:
        self._rows = rows

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        falling = outcome.dice if outcome else ()
        piles = [falling.count(slot) for slot in range(self._rows + 1)]
        GaltonScene(self._rows, piles, falling).paint(painter, QRectF(-49, -49, 98, 98), time)
        if outcome and time == 1:
            painter.translate(-32, 0)
            art.plaque(painter, outcome.face, -32, 20, 16)


def bounce_path(rows: int, slot: int, ball: int) -> list[int]:
    """How many times it has gone right after each row. The slot is decided; the order of the bounces is for show."""
    order = sha256(str(ball).encode()).digest()
    rights = sorted(range(rows), key=lambda row: order[row % len(order)])[:slot]
    return [sum(right < row for right in rights) for row in range(rows + 1)]


class _Cabinet:
    """The parts of the board. It sets the painter to a height of 100 units, with 0 at the top of the middle."""

    _PEGS, _SLOTS, _FLOOR = 12.0, 52.0, 91.0

    def __init__(self, rows: int, painter: QPainter, box: QRectF) -> None:
        self.rows, self._painter = rows, painter
        height = min(box.height(), box.width() / 0.8)
        case = centred(box, min(box.width(), height * min(1.9, 0.7 + 0.08 * rows)), height)
        painter.translate(case.center().x(), case.top())
        painter.scale(height / _TALL, height / _TALL)
        self._half = _TALL * case.width() / height / 2 - 3.5
        self._pitch, self._drop = 2 * self._half / (rows + 1), (self._SLOTS - self._PEGS) / rows
        self._ball = min(0.2 * self._pitch, 0.38 * self._drop, 2.6)
        self._peg = 0.5 * self._ball
        self._across, self._size, self._rise = 1, 0.0, 0.0

    def _x(self, row: int, rights: float) -> float:
        return (rights - row / 2) * self._pitch

    def paint(self) -> None:
        painter, half = self._painter, self._half
        for colour, shift in ((SHADOW, 0.6), (WOOD, 0)):
            fill(painter, colour)
            painter.drawRoundedRect(QRectF(-half - 2.5 + shift, 0.4 + shift, 2 * half + 5, 99), 4, 4)
        fill(painter, IVORY)
        painter.drawRoundedRect(QRectF(-half, 3, 2 * half, self._FLOOR - 3), 1, 1)
        mouth = 1.5 * self._ball + 0.6
        for side in (-1, 1):
            self._awning(side, mouth)
        for row in range(self.rows):
            for rights in range(row + 1):
                fill(painter, BRASS, INK, 0.2 * self._peg)
                disc(painter, self._peg, self._x(row, rights), self._PEGS + row * self._drop)
        painter.setPen(QPen(WOOD, min(0.7, 0.07 * self._pitch), c=Qt.PenCapStyle.RoundCap))
        for slot in range(self.rows):
            painter.drawLine(QLineF(x := self._x(self.rows, slot + 0.5), self._SLOTS, x, self._FLOOR))
        for slot in range(self.rows + 1):
            letter(painter, str(slot), self._x(self.rows, slot), 95, min(6, 0.7 * self._pitch), IVORY, self._pitch)

    def _awning(self, side: int, mouth: float) -> None:
        """Striped canvas fills the corner that no ball can reach."""
        painter, foot = self._painter, self._SLOTS - 1.6 * self._drop - 2
        corner = shape((mouth + 3, 3), (mouth, 7), (self._half, max(9, foot)), (self._half, 3))
        with saved(painter):
            painter.scale(side, 1)
            fill(painter, RED)
            for stripe in range(0, 8, 2):
                band = QRectF(mouth + (self._half - mouth) * stripe / 7, 0, (self._half - mouth) / 7, _TALL)
                painter.drawPolygon(corner.intersected(QPolygonF(band)))
            fill(painter, None, WOOD, 1.1)
            painter.drawPolygon(corner)

    def fit(self, tallest: float, *, loose: bool) -> None:
        """Make the balls in the slots small enough for the tallest pile. Unless they are `loose`, piles are bars."""
        room, wide = self._FLOOR - self._SLOTS - 6, 0.88 * self._pitch
        fits = ((min(wide / across, room / math.ceil(max(1, tallest) / across)), -across) for across in range(1, 30))
        size, across = max((min(size, 2.6 * self._ball), across) for size, across in fits)
        self._across, self._size = -across, size if loose else 0
        self._rise = size / self._across if loose else room / max(1, tallest)

    def _resting(self, slot: int, place: int) -> QPointF:
        line, along = divmod(place, self._across)
        if not self._size:
            return QPointF(self._x(self.rows, slot), self._FLOOR - place * self._rise)
        x = self._x(self.rows, slot) + (along - (self._across - 1) / 2) * self._size
        return QPointF(x, self._FLOOR - (line + 0.5) * self._size)

    def pile(self, slot: int, count: int, expected: float | None) -> None:
        painter, x, half = self._painter, self._x(self.rows, slot), 0.44 * self._pitch
        top = self._FLOOR - (math.ceil(count / self._across) * self._size or count * self._rise)
        if self._size:
            fill(painter, RED, RED.darker(170), 0.06 * self._size)
            for place in range(count):
                painter.drawEllipse(self._resting(slot, place), 0.47 * self._size, 0.47 * self._size)
        else:
            painter.fillRect(QRectF(x - half, top, 2 * half, self._FLOOR - top), RED)
        if expected is not None:
            level = self._FLOOR - expected * self._rise
            top = min(top, level)
            for colour, width in ((IVORY, 1.1), (INK, 0.55)):
                fill(painter, None, colour, width)
                painter.drawLine(QLineF(x - half + 0.4, level, x + half - 0.4, level))
        if count:
            letter(painter, write_number(count), x, top - 2.8, min(4.4, 0.6 * self._pitch), INK, 1.9 * half)

    def key(self) -> None:
        with saved(self._painter):
            self._painter.translate(self._half - 15, 9)
            fill(self._painter, IVORY, INK, 0.3)
            self._painter.drawRoundedRect(QRectF(-13, -3.5, 26, 7), 1.5, 1.5)
            fill(self._painter, None, INK, 0.55)
            self._painter.drawLine(QLineF(-11, 0, -6.5, 0))
            letter(self._painter, "Theory", 3.3, 0, 4.6, INK, 16)

    def _bounces(self, path: Sequence[int]) -> list[QPointF]:
        lift = self._ball + self._peg
        return [QPointF(self._x(row, rights), self._PEGS + row * self._drop - lift) for row, rights in enumerate(path)]

    def fall(self, path: Sequence[int], beneath: int, fallen: float) -> None:
        points = [QPointF(0, 3 + self._ball), *self._bounces(path)]
        # The drop into the slot takes as long as two bounces.
        leg, share = divmod(fallen * (len(points) + 1), 1)
        if leg < len(points) - 1:
            start, end = points[int(leg)], points[int(leg) + 1]
            down = share * share if not leg else share * (2.3 * share - 1.3)
        else:
            start, end = points[-1], self._resting(path[-1], beneath)
            share = (leg - len(points) + 1 + share) / 2
            down = share * (0.5 + share / 2)
        self._shiny(start + QPointF((end - start).x() * share, (end - start).y() * down), self._ball)

    def trace(self, path: Sequence[int], count: int) -> None:
        """The way that the latest ball came, and where it lies."""
        end = self._resting(path[-1], count - 1)
        self._painter.setPen(QPen(_LATEST, 0.3 * self._ball, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap))
        self._painter.drawPolyline([QPointF(0, 4), *self._bounces(path)])
        self._shiny(end, self._size / 2 or self._ball)
        fill(self._painter, None, GOLD, 0.6)
        self._painter.drawRoundedRect(
            QRectF(self._x(self.rows, path[-1] - 0.46), 91.6, 0.92 * self._pitch, 6.8), 1.5, 1.5
        )

    def _shiny(self, centre: QPointF, radius: float) -> None:
        fill(self._painter, _LATEST, _LATEST.darker(170), 0.14 * radius)
        self._painter.drawEllipse(centre, radius, radius)
        fill(self._painter, QColor(255, 255, 255, 170))
        self._painter.drawEllipse(centre - QPointF(0.3, 0.35) * radius, 0.28 * radius, 0.28 * radius)
