"""A spinner to cut out, on a square card that bears its name."""

import math
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from fairgames.lesson.papers.cut_outs import Spinner
from fairgames.ui.cut_outs.pen import colour_of, cutting, label, solid
from fairgames.ui.paper.blocks import Strip
from fairgames.ui.pieces.art import INK, IVORY, disc, fill, polar, saved

USUAL_RADIUS, LARGEST_RADIUS = 112, 160
# Along the rim, for the label of the narrowest sector.
LEAST_ARC = 26
RIM, EDGE, NAME = 7, 8, 14
# In a narrower sector the label runs outwards.
UPRIGHT_DEGREES = 50


def spinner_strips(spinner: Spinner, page: QSizeF) -> Iterator[Strip]:
    narrowest = math.radians(min(angle for _, angle in spinner.sectors))
    radius = max(USUAL_RADIUS, min(LARGEST_RADIUS, LEAST_ARC / narrowest))
    yield Strip(2 * (radius + EDGE) + NAME + 4, partial(_paint, spinner), give=0.4 * radius)


def _paint(spinner: Spinner, painter: QPainter, box: QRectF) -> None:
    radius = (box.height() - NAME) / 2 - EDGE - 2
    painter.translate(box.center() + QPointF(0, NAME / 2))
    half = radius + EDGE
    cutting(painter)
    painter.drawRect(QRectF(-half, -half - NAME, 2 * half, 2 * half + NAME))
    label(painter, QRectF(-radius, 3 - half - NAME, 2 * radius, NAME), spinner.title, 10)
    start, starts, band = 0.0, [], radius - RIM / 2
    for name, angle in spinner.sectors:
        if (colour := colour_of(name)) is not None:
            solid(painter, RIM, colour)
            # Qt counts sixteenths of a degree, anticlockwise from the right.
            painter.drawArc(QRectF(-band, -band, 2 * band, 2 * band), round(16 * (90 - start)), round(-16 * angle))
        _label(painter, name, start + float(angle) / 2, float(angle), radius - RIM - 2)
        starts.append(start)
        start += float(angle)
    solid(painter, 0.9)
    disc(painter, radius)
    if len(starts) > 1:
        painter.drawLines([QLineF(QPointF(), polar(radius, each)) for each in starts])
    fill(painter, IVORY, INK, 0.9)
    disc(painter, 5)
    fill(painter, INK)
    disc(painter, 1.5)


def _label(painter: QPainter, name: str, middle: float, angle: float, radius: float) -> None:
    if angle >= UPRIGHT_DEGREES:
        side = radius * (0.62 if angle >= 120 else 0.55 if angle >= 80 else 0.44)
        box = QRectF(0, 0, side, 0.7 * side)
        box.moveCenter(polar((0.58 if angle >= 80 else 0.68) * radius, middle))
        label(painter, box, name, 20, loose=True)
        return
    length = radius * (0.2 if len(name) <= 3 or angle < 5 else 0.45)
    tall = 2 * (radius - length) * math.tan(math.radians(angle / 2))
    with saved(painter):
        # On the left it runs inwards, so as not to be upside down.
        painter.rotate(middle - 90 if middle <= 180 else middle + 90)
        left = radius - length if middle <= 180 else -radius
        label(painter, QRectF(left, -tall / 2, length, tall), name, 16 if len(name) <= 3 else 13, loose=True)
