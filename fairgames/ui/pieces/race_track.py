"""A race track, with a lane and a horse for each result."""

import math
from collections.abc import Hashable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from fairgames.ui.pieces import art, horse
from fairgames.ui.pieces.art import GOLD, INK, IVORY, SHADOW, WOOD, fill, letter, saved
from fairgames.ui.pieces.prizes import draw_rosette
from fairgames.ui.pieces.scene import Scene, Spot, centred, during, eased

_SAND = (QColor("#f8ecd0"), QColor("#efdcb2"))
_SILKS = ("#d92b20", "#2569c9", "#f7c52e", "#8e44ad", "#2f9e4f", "#f58220", "#19b5b0", "#e85d9e", "#34406b", "#9ccc3c")
# In heights of a lane.
_HEADING, _RIM, _HORSE, _STALL = 0.6, 0.14, 1.12, 1.7
_SHORTEST = 9
# Up to this many lanes always lie side by side, where they are easiest to compare.
_FULL_BLOCK = 18


class RaceScene(Scene, frozen=True):
    """A race to `length`. The horse of the lane that `moved` gallops the last step of its count.

    While it is `open`, a click on a lane picks that horse. The one that is `backed` is marked.
    """

    names: Sequence[str]
    counts: Sequence[int]
    length: int
    moved: int | None = None
    winner: int | None = None
    backed: int | None = None
    open: bool = False

    @property
    def told(self) -> str:
        won = "" if self.winner is None else f"{self.names[self.winner]} has won. "
        standings = ", ".join(f"{name}: {count}" for name, count in zip(self.names, self.counts, strict=True))
        return f"{won}First to {self.length}. {standings}"

    @property
    def milliseconds(self) -> int:
        return 0 if self.moved is None else 450 if self.winner is None else 900

    @property
    def backdrop(self) -> Hashable:
        return tuple(self.names), self.length, tuple(self.counts), self.moved, self.winner

    def spots(self, box: QRectF) -> Sequence[Spot]:
        course, lanes = _Course(self.names, self.length, box), enumerate(self.names if self.open else ())
        return [Spot(course.lane(place), f"Pick {name}", checked=place == self.backed) for place, name in lanes]

    def paint_backdrop(self, painter: QPainter, box: QRectF) -> None:
        (course := _Course(self.names, self.length, box)).paint(painter)
        for place, count in enumerate(self.counts):
            if place not in (self.moved, self.winner):
                course.paint_horse(painter, place, count)

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        course = _Course(self.names, self.length, box)
        run, crowned = (time, 0.0) if self.winner is None else (during(time, 0, 0.55), during(time, 0.55, 1))
        if self.winner is not None:
            lane = course.lane(self.winner).adjusted(course.naming, 0, 0, 0)
            painter.fillRect(lane, QColor(255, 205, 60, round(170 * crowned)))
            if self.winner != self.moved:
                course.paint_horse(painter, self.winner, self.counts[self.winner])
        if self.backed is not None:
            course.paint_backing(painter, self.backed, self.counts[self.backed])
        if self.moved is not None:
            course.paint_horse(painter, self.moved, self.counts[self.moved] - 1 + eased(run), 2 * run)
        if self.winner is not None and crowned:
            centre = QPointF(course.nose(self.winner, self.length) - 3 * course.unit, lane.center().y())
            draw_rosette(painter, centre, 1.35 * course.unit * (eased(crowned) + 0.5 * math.sin(math.pi * crowned)))


class _Course:
    """Where the lanes lie in a box. Many are set out in blocks."""

    def __init__(self, names: Sequence[str], length: int, box: QRectF) -> None:
        self.names, self.length = names, length
        ways = range(1, math.ceil(len(names) / _FULL_BLOCK) + 1)
        self._blocks = max(ways, key=lambda blocks: self._unit(blocks, box) / blocks**0.4)
        self._down, self.unit = math.ceil(len(names) / self._blocks), self._unit(self._blocks, box)
        self._whole = centred(box, box.width(), (self._down + _HEADING + 2 * _RIM) * self.unit)
        self._width = box.width() / self._blocks - 3 * _RIM * self.unit
        self.naming = min(0.25 * self._width, self.unit * (0.6 + 0.33 * max(2, *map(len, names))))
        self._step = (self._width - self.naming - (_STALL + 0.1) * self.unit) / length

    def _unit(self, blocks: int, box: QRectF) -> float:
        down = math.ceil(len(self.names) / blocks)
        return min(box.height() / (down + _HEADING + 2 * _RIM), box.width() / blocks / _SHORTEST)

    def lane(self, place: int) -> QRectF:
        block, line = divmod(place, self._down)
        x = self._whole.left() + block * self._whole.width() / self._blocks + 1.5 * _RIM * self.unit
        return QRectF(x, self._whole.top() + (_RIM + _HEADING + line) * self.unit, self._width, self.unit)

    def nose(self, place: int, steps: float) -> float:
        """How far right a horse reaches after so many steps."""
        return (
            self.lane(place).left() + self.naming + (_STALL - 0.08) * self.unit + min(steps, self.length) * self._step
        )

    def paint(self, painter: QPainter) -> None:
        for first in range(0, len(self.names), self._down):
            self._block(painter, range(first, min(first + self._down, len(self.names))))

    def paint_horse(self, painter: QPainter, place: int, steps: float, stride: float = 0) -> None:
        """Its trail is a bar, so that the race is also a chart of the results."""
        unit, lane, nose = self.unit, self.lane(place), self.nose(place, steps)
        left, middle, trail = lane.left() + self.naming, lane.center().y(), _silks(self.names[place], place)
        trail.setAlpha(120)
        painter.fillRect(QRectF(left, middle - 0.26 * unit, nose - left - unit, 0.52 * unit), trail)
        if nose - left > 2.2 * unit:
            letter(painter, str(math.floor(steps)), nose - 1.9 * unit, middle, 0.48 * unit, INK, 0.7 * unit)
        with saved(painter):
            size = _HORSE * unit / 100
            painter.translate(nose - size * horse.LENGTH / 2, middle - 0.04 * unit)
            painter.scale(size, size)
            horse.draw_horse(painter, place, _silks(self.names[place], place), stride)

    def paint_backing(self, painter: QPainter, place: int, steps: int) -> None:
        """Its words lie in the half of the lane that the horse is not in."""
        lane, unit = self.lane(place), self.unit
        fill(painter, None, art.RED, 0.09 * unit)
        painter.drawRoundedRect(lane, 0.15 * unit, 0.15 * unit)
        ahead = 2 * steps < self.length
        with saved(painter):
            painter.translate(self.nose(place, 0.72 * self.length if ahead else 0), lane.center().y())
            painter.scale(unit / 28, unit / 28)
            art.plaque(painter, "Your pick", 0, 70, 14)

    def _block(self, painter: QPainter, lanes: range) -> None:
        unit, rim, turf = self.unit, _RIM * self.unit, self.lane(lanes[0]).united(self.lane(lanes[-1]))
        for colour, shift in ((SHADOW, 0.4 * rim), (WOOD, 0)):
            fill(painter, colour)
            painter.drawRoundedRect(
                turf.adjusted(-rim, -rim - _HEADING * unit, rim, rim).translated(shift, shift), 2 * rim, 2 * rim
            )
        for place in lanes:
            lane, silks = self.lane(place), _silks(self.names[place], place)
            painter.fillRect(lane, _SAND[place % 2])
            fill(painter, silks, IVORY, 0.03 * unit)
            painter.drawRect(plate := QRectF(lane.left(), lane.top(), self.naming, unit))
            middle, ink = plate.center(), art.legible_on(silks)
            art.inscribe(
                painter, self.names[place], middle.x(), middle.y(), 0.62 * unit, ink, self.naming - 0.25 * unit
            )
        start, heading = turf.left() + self.naming + _STALL * unit, turf.top() - (_HEADING + _RIM) * unit / 2
        letter(painter, "Start", start - _STALL * unit / 2, heading, 0.42 * unit, IVORY, _STALL * unit)
        gap = next((gap for gap in (1, 2, 5, 10, 20, 25, 50) if gap * self._step > 0.7 * unit), self.length)
        for step in range(self.length):
            fill(painter, None, WOOD if not step else QColor(122, 74, 36, 140), (0.02 if step else 0.05) * unit)
            if not step % gap:
                painter.drawLine(QLineF(x := start + step * self._step, turf.top(), x, turf.bottom()))
        for step in {*range(gap, self.length - gap // 2, gap), self.length}:
            colour = GOLD if step == self.length else IVORY
            letter(painter, str(step), start + (step - 0.5) * self._step, heading, 0.45 * unit, colour, unit)
        # A horse has won once its nose is over the line.
        wide = min(unit / 2, 0.8 * self._step)
        art.chequer(
            painter,
            QRectF(start + (self.length - 1) * self._step, turf.top(), wide, turf.height()),
            max(wide / 2, unit / 8),
        )
        fill(painter, None, INK, 0.02 * unit)
        painter.drawRect(turf)


def _silks(name: str, place: int) -> QColor:
    return QColor(art.colour_in(name) or _SILKS[place % len(_SILKS)])
