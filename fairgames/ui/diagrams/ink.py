"""What diagrams are drawn with. Lengths are in lines of text, so that one drawing suits any size."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from fairgames.sheets.diagrams.diagram import PicturedResult
from fairgames.sheets.stacked import Stacked, with_stacks
from fairgames.ui.kit.theme import Colours

# Text is set at one size and scaled, so that it measures the same on every device.
PIXELS = 40
LINE = 54
SMALL = 0.86
FADED = 0.22

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ONE_LINE = (Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine).value


class Hotspot(NamedTuple):
    """A place to point at, the result that it belongs to if any, and what to say of it."""

    box: QRectF
    name: str
    told: str


class Lettering:
    """A diagram's fonts, which measure, cut and wrap its text. If it `stacks`, so do its fractions."""

    def __init__(self, font: QFont, *, stacks: bool = False) -> None:
        self.stacks, self.fonts = stacks, {}
        for bold in (False, True):
            self.fonts[bold] = own = QFont(font)
            own.setPixelSize(PIXELS)
            own.setBold(bold)
            own.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self._metrics = {bold: QFontMetricsF(own) for bold, own in self.fonts.items()}
        self._widths: dict[tuple[str, bool], float] = {}

    def width(self, text: str, size: float = 1, *, bold: bool = False) -> float:
        if runs := self.stacked(text):
            return sum(self.run_width(run, size, bold=bold) for run in runs)
        if (text, bold) not in self._widths:
            self._widths[text, bold] = self._metrics[bold].horizontalAdvance(text) / LINE
        return self._widths[text, bold] * size

    def stacked(self, text: str) -> list[str | Stacked]:
        """Its words and fractions in turn, if it has a fraction to stack."""
        runs = with_stacks(text) if self.stacks and "/" in text else []
        return runs if any(isinstance(run, Stacked) for run in runs) else []

    def run_width(self, run: str | Stacked, size: float, *, bold: bool) -> float:
        if isinstance(run, str):
            return self._metrics[bold].horizontalAdvance(run) / LINE * size
        return max(self.width(number, size, bold=bold) for number in run) + 0.15 * size

    def cut(self, text: str, width: float, size: float = 1, *, bold: bool = False) -> str:
        if self.width(text, size, bold=bold) <= width + 0.04:
            return text
        return self._metrics[bold].elidedText(text, Qt.TextElideMode.ElideRight, width * LINE / size)

    def wrapped(self, text: str, width: float, size: float = 1) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def heading(self, text: str, width: float) -> list[str]:
        """A bold name: on one line if it fits, or else on two that are as even as can be."""
        words = text.split()
        # The marks that isolate a right-to-left name must stay on one line.
        if len(words) < 2 or self.width(text, bold=True) <= width or "\N{POP DIRECTIONAL ISOLATE}" in text:
            return [text]
        breaks = ([" ".join(words[:place]), " ".join(words[place:])] for place in range(1, len(words)))
        return min(breaks, key=self.widest)

    def widest(self, lines: Sequence[str]) -> float:
        return max(self.width(line, bold=True) for line in lines)


class Ink:
    """A painter of the boxes, lines and text of a diagram. If a result is `lit`, all else is faded."""

    def __init__(self, painter: QPainter, lettering: Lettering, colours: Colours, lit: str | None) -> None:
        self.painter, self.lettering, self.colours, self.lit = painter, lettering, colours, lit
        self.revealed: int | None = None
        """How many of a tree's branches to draw, if not all."""
        self.spots: list[Hotspot] = []
        self._shapes: dict[tuple[int, float], QPainterPath] = {}

    def colour(self, outcome: PicturedResult) -> str:
        return self.colours.series[outcome.key % len(self.colours.series)]

    def tint(self, colour: str, strength: float) -> QColor:
        """Mixed with the background: printers and some SVG viewers mishandle transparency."""
        return _mixed(colour, self.colours.card, strength)

    def pen(self, colour: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        self.painter.setPen(QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def tile(self, box: QRectF, fill: str | QColor, edge: str | QColor, width: float = 0.06) -> None:
        self.pen(edge, width)
        self.painter.setBrush(QColor(fill))
        radius = min(0.3, box.height() / 6, box.width() / 6)
        self.painter.drawRoundedRect(box, radius, radius)

    def write(
        self,
        box: QRectF,
        text: str,
        colour: str | QColor,
        aligned: Qt.AlignmentFlag = CENTRE,
        size: float = 1,
        *,
        bold: bool = False,
    ) -> None:
        if not text:
            return
        if runs := self.lettering.stacked(text):
            self._write_stacked(box, runs, colour, aligned, size, bold=bold)
            return
        painter, scale = self.painter, size / LINE
        shown = self.lettering.cut(text, box.width(), size, bold=bold)
        painter.save()
        painter.translate(box.topLeft())
        painter.scale(scale, scale)
        painter.setFont(self.lettering.fonts[bold])
        painter.setPen(QColor(colour))
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.drawText(QRectF(0, 0, box.width() / scale, box.height() / scale), aligned.value | _ONE_LINE, shown)
        painter.restore()

    def _write_stacked(
        self,
        box: QRectF,
        runs: list[str | Stacked],
        colour: str | QColor,
        aligned: Qt.AlignmentFlag,
        size: float,
        *,
        bold: bool,
    ) -> None:
        widths = [self.lettering.run_width(run, size, bold=bold) for run in runs]
        left = box.left() + (box.width() - sum(widths)) * {LEFT: 0, RIGHT: 1}.get(aligned, 0.5)
        for run, width in zip(runs, widths, strict=True):
            place = QRectF(left, box.top(), width, box.height())
            if isinstance(run, str):
                self.write(place, run, colour, LEFT, size, bold=bold)
            else:
                for number, way in zip(run, (-1, 1), strict=True):
                    self.write(place.translated(0, way * 0.42 * size), number, colour, CENTRE, size, bold=bold)
                self.painter.fillRect(QRectF(left, box.center().y() - 0.025, width, 0.05), QColor(colour))
            left += width

    def write_lines(self, box: QRectF, lines: Sequence[str], colour: str | QColor, aligned: Qt.AlignmentFlag) -> None:
        """A heading, about the middle of its box."""
        for place, line in enumerate(lines):
            top = box.center().y() + place - len(lines) / 2
            self.write(QRectF(box.left(), top, box.width(), 1), line, colour, aligned, bold=True)

    def shape(self, outcome: PicturedResult, centre: QPointF, radius: float, strength: float = 1) -> None:
        """Each result has its own, for those who cannot tell the colours apart."""
        if (outcome.key, radius) not in self._shapes:
            self._shapes[outcome.key, radius] = _shape(outcome.key, radius)
        path = self._shapes[outcome.key, radius].translated(centre)
        self.painter.fillPath(path, self.tint(self.colour(outcome), strength))


@lru_cache(512)
def _mixed(colour: str, background: str, strength: float) -> QColor:
    own, under = QColor(colour), QColor(background)
    pairs = (own.redF(), under.redF()), (own.greenF(), under.greenF()), (own.blueF(), under.blueF())
    return QColor.fromRgbF(*(strength * first + (1 - strength) * second for first, second in pairs))


def _shape(key: int, radius: float) -> QPainterPath:
    corners, turn, inner, size = _SHAPES[key % len(_SHAPES)]
    path = QPainterPath()
    if corners:
        reaches = [1, inner] * corners if inner else [1] * corners
        angles = (turn + 2 * pi * place / len(reaches) for place in range(len(reaches)))
        points = (QPointF(sin(angle), -cos(angle)) * reach for angle, reach in zip(angles, reaches, strict=True))
        path.addPolygon(QPolygonF([point * radius * size for point in points]))
    else:
        path.addEllipse(QPointF(), radius * size, radius * size)
    return path


# Corners, their turn, the reach of any notches, and a size that gives all about the same weight. There are seven and
# six colours, so that 42 results differ in one or the other.
_SHAPES = (
    (0, 0, 0, 0.9),
    (3, 0, 0, 1.2),
    (4, pi / 4, 0, 1.15),
    (5, 0, 0.48, 1.25),
    (4, 0, 0, 1.15),
    (3, pi, 0, 1.2),
    (4, pi / 4, 0.4, 1.35),
)
