"""How a question marks a diagram: stripes on what is asked for, flat grey on what is not given, and the key to them."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF, QTransform

from fairgames.sheets.diagrams.diagram import Diagram, Shade
from fairgames.ui.diagrams.ink import LEFT, SMALL, Ink, Lettering

STRIPE, STRIPE_GAP = 0.1, 0.46
SWATCH = 1.9
KEY_ROW = 1.3
# Qt cuts curves into coarse straight pieces to combine paths, so they are combined at this many times their size.
FINE = 60


def shade_area(ink: Ink, area: QPainterPath, shade: Shade) -> None:
    if shade is Shade.GREY:
        ink.painter.fillPath(area, grey(ink))
    elif shade is Shade.LIT:
        ink.painter.fillPath(area, lit_fill(ink))
        ink.painter.fillPath(_stripes(area), _stripe_colour(ink))


def _stripes(area: QPainterPath) -> QPainterPath:
    """They are shapes: a patterned brush or a clip would not come out the same in SVG and on paper."""
    box, stripes = area.boundingRect(), QPainterPath()
    top, bottom = box.top() - 1, box.bottom() + 1
    # Each stripe is where x + y is a multiple of the gap, so that they run on from one area to the next.
    for place in range(int((box.left() + top) / STRIPE_GAP), int((box.right() + bottom) / STRIPE_GAP)):
        near, far = place * STRIPE_GAP, place * STRIPE_GAP + STRIPE
        corners = (near, top), (far, top), (far, bottom), (near, bottom), (near, top)
        stripes.addPolygon(QPolygonF([QPointF(reach - y, y) for reach, y in corners]))
    return shrunk(enlarged(area) & enlarged(stripes))


@lru_cache(32)
def _box_stripes(width: float, height: float) -> QPainterPath:
    """A grid has hundreds of one size."""
    (area := QPainterPath()).addRect(0, 0, width, height)
    return _stripes(area)


def shade_box(ink: Ink, box: QRectF, shade: Shade) -> None:
    """With its outline, which is heavy if it is lit."""
    colours = ink.colours
    if shade is not Shade.LIT:
        greyed = shade is Shade.GREY
        ink.tile(box, grey(ink) if greyed else colours.card, colours.line if greyed else colours.edge, 0.05)
        return
    ink.tile(box, lit_fill(ink), colours.ink, 0.09)
    inner = box.adjusted(0.1, 0.1, -0.1, -0.1)
    stripes = _box_stripes(round(inner.width(), 2), round(inner.height(), 2))
    ink.painter.fillPath(stripes.translated(inner.topLeft()), _stripe_colour(ink))


def write_on(ink: Ink, box: QRectF, text: str, shade: Shade, size: float = 1, *, bold: bool = True) -> None:
    """In the middle of the box, and on a clear patch if there are stripes."""
    if text and shade is Shade.LIT:
        # It is roomy only where that still leaves stripes around it.
        width, roomy = ink.lettering.width(text, size, bold=bold), min(1.15 * size, 0.7 * box.height())
        patch = QRectF(0, 0, min(box.width() - 0.2, width + max(0.35, roomy - 0.6)), max(0.88 * size, roomy))
        patch.moveCenter(box.center())
        ink.tile(patch, lit_fill(ink), lit_fill(ink), 0.02)
    ink.write(box, text, text_colour(ink, shade), size=size, bold=bold and shade is not Shade.GREY)


def text_colour(ink: Ink, shade: Shade) -> QColor:
    """What is greyed out can still be read, as a class may want to."""
    return ink.tint(ink.colours.ink, 0.72 if shade is Shade.GREY else 1)


def lit_fill(ink: Ink) -> QColor:
    """Pale, so that in black and white it is not taken for the grey."""
    return ink.tint(ink.colours.chosen, 0.7)


def grey(ink: Ink) -> QColor:
    return QColor("#141414" if _is_dark(ink) else "#d2d2d2")


def _stripe_colour(ink: Ink) -> QColor:
    """On a dark card, the full amber would be as bright as the figures."""
    return ink.tint(ink.colours.series[4], 0.55 if _is_dark(ink) else 1)


def _is_dark(ink: Ink) -> bool:
    return QColor(ink.colours.card).lightness() < 128


def enlarged(path: QPainterPath) -> QPainterPath:
    return QTransform.fromScale(FINE, FINE).map(path)


def shrunk(path: QPainterPath) -> QPainterPath:
    return QTransform.fromScale(1 / FINE, 1 / FINE).map(path)


class Footer:
    """What stands under a diagram: the key to its shades, and its note."""

    def __init__(self, diagram: Diagram, lettering: Lettering) -> None:
        self._key, self._note, self._lettering = diagram.key, diagram.note, lettering

    def _rows(self, width: float) -> list[list[tuple[Shade, list[str], float]]]:
        """The key's entries with their lines and widths: side by side if they fit."""
        entries = []
        for shade, words in self._key:
            lines = self._lettering.wrapped(words, width - SWATCH - 1)
            entries.append((shade, lines, min(width, SWATCH + 1 + max(map(self._lettering.width, lines)))))
        return [entries] if 0 < sum(own for _, _, own in entries) <= width else [[entry] for entry in entries]

    def height(self, width: float) -> float:
        key = sum(KEY_ROW - 1 + max(len(lines) for _, lines, _ in row) for row in self._rows(width))
        height = key + len(self._lettering.wrapped(self._note, width, SMALL)) * SMALL
        return height + 0.3 if height else 0

    def draw(self, ink: Ink, top: float, width: float) -> None:
        y = top + 0.3
        rows = self._rows(width)
        for row in rows:
            x = (width - max(sum(own for _, _, own in each) for each in rows) + 1) / 2
            for shade, lines, own in row:
                shade_box(ink, QRectF(x, y + 0.2, SWATCH - 0.45, 0.9), shade)
                for place, line in enumerate(lines):
                    ink.write(QRectF(x + SWATCH, y + 0.15 + place, own - SWATCH - 0.5, 1), line, ink.colours.ink, LEFT)
                x += own
            y += KEY_ROW - 1 + max(len(lines) for _, lines, _ in row)
        for place, line in enumerate(self._lettering.wrapped(self._note, width, SMALL)):
            ink.write(QRectF(0, y + place * SMALL, width, SMALL), line, ink.colours.muted, size=SMALL)
