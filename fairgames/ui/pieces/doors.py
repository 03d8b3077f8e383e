"""Doors to pick from, which swing open on what is behind them."""

import math
from collections.abc import Hashable, Sequence
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPolygonF, QRadialGradient, QTransform

from fairgames.games.devices import Outcome
from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import BRASS, GOLD, INK, IVORY, SHADOW, WOOD, Art, disc, fill, letter, saved
from fairgames.ui.pieces.prizes import draw_prize
from fairgames.ui.pieces.scene import Scene, Spot, eased, inside
from fairgames.ui.pieces.spread import places

MOST_DOORS = 100
# More than this are too small for lights and panels.
_MOST_ORNATE = 24
_WIDTH = 72.0
_WAY = QRectF(-24, -32, 48, 66)
_PAINTS = ("#c9302a", "#2569c9", "#8e44ad", "#d9731a", "#128f8a")
_WIDE_OPEN = 104


class Door(Struct, frozen=True):
    """A door, which is shut if `behind` is None, and else open on the prize of that name, or on nothing.

    `marks` are tags to hang under it. It swings in the scene's move if it is `opening`.
    """

    label: str
    offered: bool = False
    picked: bool = False
    dimmed: bool = False
    behind: str | None = None
    opening: bool = False
    marks: tuple[str, ...] = ()

    @property
    def tags(self) -> tuple[str, ...]:
        return self.marks or (("Picked",) if self.picked else ())

    @property
    def told(self) -> str:
        state = "shut" if self.behind is None else f"open, {self.behind or 'empty'}"
        return ", ".join([state, *self.tags])


class DoorsScene(Scene, frozen=True):
    """Doors in rows. Those on offer can be pressed; if none is, and it is `clickable_when_idle`, all can."""

    doors: tuple[Door, ...]
    clickable_when_idle: bool = True

    @property
    def told(self) -> str:
        return " ".join(f"Door {door.label}: {door.told}." for door in self.doors)

    @property
    def milliseconds(self) -> int:
        return 800 if any(door.opening for door in self.doors) else 0

    def spots(self, box: QRectF) -> Sequence[Spot]:
        idle = self.clickable_when_idle and not any(door.offered for door in self.doors)
        return [Spot(place, f"Door {door.label}", door.told, idle or door.offered) for door, place in self._placed(box)]

    @property
    def backdrop(self) -> Hashable:
        return self.doors

    def paint_backdrop(self, painter: QPainter, box: QRectF) -> None:
        self._paint(painter, box, 1, opening=False)

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        self._paint(painter, box, time, opening=True)

    def _paint(self, painter: QPainter, box: QRectF, time: float, *, opening: bool) -> None:
        for number, (door, place) in enumerate(self._placed(box)):
            if door.opening == opening:
                with inside(painter, place):
                    paint = art.colour_in(door.label) or QColor(_PAINTS[number % len(_PAINTS)])
                    _draw_door(painter, door, paint, time, ornate=len(self.doors) <= _MOST_ORNATE)

    def _placed(self, box: QRectF) -> list[tuple[Door, QRectF]]:
        return list(zip(self.doors, places([_WIDTH] * len(self.doors), box), strict=True))


class DoorArt(Art):
    """The drawing of one door that is picked at random: labels flick past until it stops on one."""

    width = _WIDTH

    def __init__(self, faces: Sequence[str]) -> None:
        self._faces = faces

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        label = outcome.face if outcome else "?"
        if outcome and (turns := int(9 * (1 - art.slowing(time)))):
            label = self._faces[turns % len(self._faces)] if self._faces else "?"
        painter.translate(0, 6)
        _draw_door(painter, Door(label, offered=bool(outcome)), art.colour_in(label) or QColor(_PAINTS[0]), 1)


def _draw_door(painter: QPainter, door: Door, paint: QColor, time: float, *, ornate: bool = True) -> None:
    frame = _WAY.adjusted(-6, -13, 6, 1.5)
    if door.picked:
        fill(painter, QColor(242, 193, 78, 110), GOLD, 1.4)
        painter.drawRoundedRect(frame.adjusted(-3, -3, 3, 3), 9, 9)
    fill(painter, SHADOW)
    painter.drawRoundedRect(frame.translated(1.2, 1.6), 6, 6)
    fill(painter, GOLD if door.picked else WOOD, WOOD.darker(160), 0.8)
    painter.drawRoundedRect(frame, 6, 6)
    if ornate:
        _lights(painter, lit=door.offered or door.picked)
    swung = 0 if door.behind is None else eased(time)
    if swung:
        if ornate or painter.paintEngine().type() != QPaintEngine.Type.Raster:
            _room(painter, door.behind or "")
        else:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            pixels = math.ceil(painter.deviceTransform().mapRect(_WAY).height())
            painter.drawImage(_WAY, _room_picture(door.behind or "", pixels))
        # The leaf takes the label away with it.
        art.plaque(painter, door.label, _WAY.top() - 6.5, 36, 7.5 if ornate else 11)
    with saved(painter):
        _leaf(painter, door.label, paint, _WIDE_OPEN * swung, ornate)
    if door.dimmed:
        fill(painter, QColor(20, 30, 25, round(115 * time)))
        painter.drawRoundedRect(frame, 6, 6)
    if door.tags and (door.picked or time > 0.5):
        art.plaque(painter, ", ".join(door.tags), 42.5, _WIDTH - 16, 7.5)


def _lights(painter: QPainter, *, lit: bool) -> None:
    sides = [(side * (_WAY.right() + 3), y) for side in (-1, 1) for y in range(-30, 33, 10)]
    for x, y in [*sides, *((x, _WAY.top() - 6.5) for x in range(-24, 25, 8))]:
        if lit:
            fill(painter, QColor(255, 240, 170, 90))
            disc(painter, 2.9, x, y)
        fill(painter, IVORY if lit else BRASS, BRASS, 0.3)
        disc(painter, 1.6, x, y)


@lru_cache(maxsize=8)
def _room_picture(prize: str, pixels: int) -> QImage:
    """So many pixels tall. A hundred goats are too slow to draw one by one at each frame."""
    picture = QImage(math.ceil(pixels * _WAY.width() / _WAY.height()), pixels, QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        painter.setWindow(_WAY.toRect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _room(painter, prize)
    return picture


def _room(painter: QPainter, prize: str) -> None:
    light = QRadialGradient(QPointF(0, 8), 46)
    light.setColorAt(0, QColor("#fff3c4" if prize else "#6b5f55"))
    light.setColorAt(1, QColor("#d39b45" if prize else "#2b231d"))
    painter.fillRect(_WAY, light)
    painter.fillRect(_WAY.adjusted(0, 54, 0, 0), QColor(60, 30, 10, 70))
    if prize:
        with saved(painter):
            painter.translate(0, 7)
            painter.scale(0.45, 0.45)
            draw_prize(painter, prize)
    else:
        letter(painter, "Empty", 0, 0, 9, art.TAN)


def _leaf(painter: QPainter, label: str, paint: QColor, degrees: float, ornate: bool) -> None:
    """It is hinged on the left, and its free edge grows as it swings out."""
    reach = _WAY.left() + _WAY.width() * math.cos(math.radians(degrees))
    near = 4 * math.sin(math.radians(degrees))
    if abs(reach - _WAY.left()) < 0.5:
        return
    flat = QPolygonF([_WAY.topLeft(), _WAY.topRight(), _WAY.bottomRight(), _WAY.bottomLeft()])
    free = QPointF(reach, _WAY.top() - near), QPointF(reach, _WAY.bottom() + near)
    QTransform.quadToQuad(flat, QPolygonF([_WAY.topLeft(), *free, _WAY.bottomLeft()]), seen := QTransform())
    painter.setTransform(seen, True)
    paint = paint.darker(100 + round(degrees / 3))
    fill(painter, paint, paint.darker(170), 0.8)
    painter.drawRect(_WAY)
    if ornate:
        fill(painter, paint.darker(113), paint.lighter(125), 0.7)
        for panel in (QRectF(-19, -27, 38, 33), QRectF(-19, 14, 17, 15), QRectF(2, 14, 17, 15)):
            painter.drawRoundedRect(panel, 1.5, 1.5)
    if degrees >= 90:
        return
    fill(painter, GOLD, INK, 0.4)
    disc(painter, 2.3, 19.5, 10)
    if not ornate:
        art.inscribe(painter, label, 0, -6, 28, art.legible_on(paint), 42)
        return
    fill(painter, IVORY, GOLD, 1.4)
    half = 12.5 if len(label) < 3 else 17.5
    painter.drawRoundedRect(QRectF(-half, -23, 2 * half, 25), 12.5, 12.5)
    art.inscribe(painter, label, 0, -10.5, 20, INK, 2 * half - 6)
