"""How cut-outs are drawn: in outline, to spare ink, with colour only ever beside a word. Lengths are in points."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from fairgames.ui.paper.blocks import CENTRE, type_of
from fairgames.ui.pieces.art import INK, colour_in, saved

_WRAPPED = CENTRE.value | Qt.TextFlag.TextWordWrap.value
# Lettering is measured at this size, and scaled.
_MEASURED = 40
# Upside down, these are other numbers.
_TURNING = frozenset("0689")


def cutting(painter: QPainter) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(INK, 0.7, Qt.PenStyle.DashLine))


def solid(painter: QPainter, width: float = 0.7, colour: QColor = INK) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.FlatCap))


def colour_of(name: str) -> QColor | None:
    """The colour that a name speaks of, if it shows on white."""
    colour = colour_in(name)
    return colour if colour is not None and colour.lightness() < 235 else None


def label(painter: QPainter, box: QRectF, text: str, size: float, *, loose: bool = False, bold: bool = True) -> None:
    """Whole, in the middle of `box`, as large as fits up to `size`. What is `loose` may lie either way round."""
    font = type_of(_MEASURED, bold=bold)
    font.setUnderline(loose and set(text) <= _TURNING and not {"6", "9"}.isdisjoint(text))
    metrics, scale = QFontMetricsF(font), size / _MEASURED
    while True:
        room = QRectF(0, 0, box.width() / scale, box.height() / scale)
        needs = metrics.boundingRect(room, _WRAPPED, text)
        if needs.width() <= room.width() and needs.height() <= room.height():
            break
        scale *= 0.92
    with saved(painter):
        painter.translate(box.topLeft())
        painter.scale(scale, scale)
        painter.setFont(font)
        painter.setPen(INK)
        painter.drawText(room, _WRAPPED, text)
