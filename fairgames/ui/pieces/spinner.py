"""A spinner: sectors drawn to size, and an arrow that turns over them."""

from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from fairgames.games.custom.faces import Contents
from fairgames.games.devices import Outcome
from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import BRASS, GOLD, INK, IVORY, SHADOW, TAN, Art, disc, fill, polar, saved

RADIUS = 45
# In degrees: a narrower sector has no room for its name, and a still narrower one cannot be told from the next.
LETTERED, THINNEST = 14, 3
# Up to this many equal parts are notched on the rim, to be counted.
MOST_NOTCHES = 24
_DIAL = QRectF(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS)
_ARROW = [(0, -27), (5.5, -16), (1.8, -17), (2.2, 9), (5, 15), (0, 12.5), (-5, 15), (-2.2, 9), (-1.8, -17), (-5.5, -16)]
_LID = QColor("#5b4a8a")


class Sector(NamedTuple):
    """A sector of a spinner, from `start` to `end`, in degrees clockwise from the top."""

    face: str
    start: float
    end: float

    @property
    def span(self) -> float:
        return self.end - self.start


_NOWHERE = Sector("", 0, 0)


class SpinnerArt(Art):
    """The drawing of a spinner. Sectors may share a name, so an outcome has its sector's place in `dice`."""

    def __init__(self, contents: Contents) -> None:
        self._parts = sum(weight for _, weight in contents)
        edges = [0.0, *(360 * end / self._parts for end in accumulate(weight for _, weight in contents))]
        self._colour_of = art.colours_of(dict(contents))
        self.sectors = list(map(Sector, (face for face, _ in contents), edges, edges[1:]))
        self._drawn, self._stripes = _seen(self.sectors)
        self._lettered = [sector for sector in self._drawn if sector.span >= LETTERED]

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        _, start, end = aim = self.sectors[outcome.dice[0]] if outcome and self.sectors else _NOWHERE
        won = outcome.face if outcome and time == 1 else None
        self._dial(painter)
        if won and self.sectors:
            _light(painter, aim)
        named_in_hub = not self._lettered or (won is not None and aim.span < LETTERED)
        with saved(painter):
            painter.rotate((start + end) / 2 - 1_000 * (1 - art.slowing(time)))
            painter.scale(*[1.62 if named_in_hub else 0.95] * 2)
            fill(painter, INK, IVORY, 0.8)
            painter.drawPolygon(art.shape(*_ARROW))
        if named_in_hub:
            hub = art.colour_in(won or "") or GOLD
            fill(painter, hub, IVORY, 1.5)
            disc(painter, 26)
            art.inscribe(painter, won or "?", 0, 0, 26, art.legible_on(hub), 44)
        else:
            fill(painter, GOLD, INK, 0.8)
            disc(painter, 3.2)

    def _dial(self, painter: QPainter) -> None:
        fill(painter, SHADOW)
        disc(painter, RADIUS + 2, 1.5, 2)
        fill(painter, IVORY if self.sectors else _LID)
        disc(painter, RADIUS)
        fill(painter, TAN)
        for start, end in self._stripes:
            painter.drawPath(_wedge(start, end))
        for face, start, end in self._drawn:
            fill(painter, self._colour_of(face), IVORY if len(self.sectors) < 30 else None, 0.6)
            painter.drawPath(_wedge(start, end))
        if len(self.sectors) < self._parts <= MOST_NOTCHES:
            fill(painter, None, IVORY, 0.8)
            for part in range(self._parts):
                painter.drawLine(polar(RADIUS, 360 * part / self._parts), polar(RADIUS - 4, 360 * part / self._parts))
        for sector in self._lettered:
            _name(painter, sector, art.legible_on(self._colour_of(sector.face)))
        fill(painter, None, BRASS, 2.5)
        disc(painter, RADIUS + 0.5)


def _seen(sectors: list[Sector]) -> tuple[list[Sector], list[list[float]]]:
    """Those that can be told apart, and the start and end of each plain stripe that stands for thinner ones."""
    if len(sectors) <= 360 / THINNEST:
        return sectors, []
    wide, bands = list[Sector](), list[list[float]]()
    for sector in sectors:
        _, start, end = sector
        if end - start >= THINNEST:
            wide.append(sector)
        elif bands and bands[-1][1] == start and start - bands[-1][0] < 6 * THINNEST:
            bands[-1][1] = end
        else:
            bands.append([start, end])
    return wide, bands[1::2]


def _name(painter: QPainter, sector: Sector, ink: QColor) -> None:
    face, span = sector.face, sector.span
    middle = (sector.start + sector.end) / 2
    with saved(painter):
        painter.translate(polar(34.5, middle))
        # A short number stays upright, so that 0.5 matches the 1 beside it.
        if len(face) <= 2 or (len(face) <= 4 and span >= 40 and not any(map(str.isalpha, face))):
            art.letter(painter, face, 0, 0, min(14, 0.42 * span), ink, min(17, 0.5 * span))
            return
        # Along the rim where there is room, and otherwise along the radius; never upside down.
        roomy = span >= 40
        painter.rotate((middle + (90 if roomy else 180)) % 180 - 90)
        art.inscribe(painter, face, 0, 0, min(10, 0.4 * span), ink, min(38, 0.5 * span) if roomy else 18)


def _light(painter: QPainter, sector: Sector) -> None:
    if sector.span < 360:
        fill(painter, QColor(0, 0, 0, 50))
        painter.drawPath(_wedge(sector.end, sector.start + 360))
    fill(painter, None, IVORY, 1.6 if sector.span >= THINNEST else 0.6)
    painter.drawPath(_wedge(sector.start, sector.end))


def _wedge(start: float, end: float) -> QPainterPath:
    path = QPainterPath()
    if end - start >= 360:
        path.addEllipse(_DIAL)
    else:
        path.arcTo(_DIAL, 90 - start, start - end)
        path.closeSubpath()
    return path
