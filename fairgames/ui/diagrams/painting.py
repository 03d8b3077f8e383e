"""Paints a diagram with any painter, on any thread: the screen, a PNG, an SVG or paper."""

from math import inf

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from fairgames.sheets.diagrams.diagram import Diagram, Grid, Tree, TwoWayTable, Venn
from fairgames.ui.diagrams.grid import GridDrawing
from fairgames.ui.diagrams.ink import Hotspot, Ink, Lettering
from fairgames.ui.diagrams.table import TableDrawing
from fairgames.ui.diagrams.tree import TreeDrawing
from fairgames.ui.diagrams.venn import VennDrawing
from fairgames.ui.kit.theme import Colours

# Times the size of the font.
SMALLEST, LARGEST = 0.75, 2
# A drawing is enlarged only while it has this much more room than it needs.
AIRY = 1.1
# Width over height.
USUAL_SHAPE = 1.5

Drawing = GridDrawing | TreeDrawing | VennDrawing | TableDrawing


def _forms(diagram: Diagram, lettering: Lettering) -> list[Drawing]:
    """Best first."""
    match diagram:
        case Grid():
            return [GridDrawing(diagram, lettering)]
        case Venn():
            return [VennDrawing(diagram, lettering)]
        case TwoWayTable():
            return [TableDrawing(diagram, lettering)]
        case Tree():
            return [
                TreeDrawing(diagram, lettering, working=working, stacked=stacked)
                for working in (True, False)
                for stacked in (False, True)
            ]


def paint_diagram(
    painter: QPainter,
    box: QRectF,
    diagram: Diagram,
    colours: Colours,
    lit: str | None = None,
    revealed: int | None = None,
    *,
    on_paper: bool = False,
) -> list[Hotspot]:
    """It is sized by the painter's font, and shrinks to fit. The background is taken to be `colours.card`."""
    lettering = _on_paper(diagram, painter.font()) if on_paper else Lettering(painter.font())
    line = QFontMetricsF(painter.font(), painter.device()).height()
    if box.isEmpty():
        return []
    room = box.size() / line
    scale, drawing = _best_form(diagram, lettering, room)
    scale = min(LARGEST, scale if scale < 1 else max(1, scale / AIRY))
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.translate(box.topLeft())
    painter.scale(unit := line * scale, unit)
    known = isinstance(diagram, Grid | Tree) and any(outcome.name == lit for outcome in diagram.outcomes)
    ink = Ink(painter, lettering, colours, lit if known else None)
    ink.revealed = revealed
    drawing.draw(ink, room / scale)
    painter.restore()
    return [
        spot._replace(box=QRectF(box.topLeft() + spot.box.topLeft() * unit, spot.box.size() * unit))
        for spot in ink.spots
    ]


def diagram_height(diagram: Diagram, font: QFont, line: float, width: float) -> float:
    """For paper: a height with room to write in, at this width. `line` is the font's height on that device."""
    _, drawing = _best_form(diagram, _on_paper(diagram, font), QSizeF(width / line, inf))
    unit = min(line, width / drawing.least_width)
    return drawing.best_height(width / unit) * unit


def _on_paper(diagram: Diagram, font: QFont) -> Lettering:
    """A grid's squares are too low for a stacked fraction."""
    return Lettering(font, stacks=not isinstance(diagram, Grid))


def least_size(diagram: Diagram, font: QFont, line: float) -> QSizeF:
    """The smallest in which it is easy to read."""
    forms = _forms(diagram, Lettering(font))
    sizes = [QSizeF(form.least_width, form.least_height(max(form.least_width, 24))) for form in forms]
    return min(sizes, key=lambda size: max(size.width(), USUAL_SHAPE * size.height())) * line * SMALLEST


def _best_form(diagram: Diagram, lettering: Lettering, room: QSizeF) -> tuple[float, Drawing]:
    """A later form is taken only if it is clearly larger, and the earlier one is small."""
    forms = [(_fitted(drawing, room), drawing) for drawing in _forms(diagram, lettering)]
    best = forms[0]
    for place, form in enumerate(forms):
        # The working is given up only to stay readable.
        if best[0] < (0.95 if place < 2 else SMALLEST) and form[0] > 1.05 * best[0]:
            best = form
    return best


def _fitted(drawing: Drawing, room: QSizeF) -> float:
    """The largest scale at which it fits. Its notes wrap, so its height depends on its width."""
    scale = min(LARGEST * AIRY, room.width() / drawing.least_width)
    while drawing.least_height(room.width() / scale) * scale > room.height():
        scale *= 0.97
    return scale
