"""The list of prizes on a stall's sign."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from fairgames.fair.signs.sign import SignLine, SignPanel
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import CENTRE, LEFT, Paint, Strip, height_of, shortened, stacked, type_of, write
from fairgames.ui.pieces.art import INK, colour_called, disc, fill

GUTTER = 16
MIDDLE = Qt.AlignmentFlag.AlignVCenter


def centred(text: str, font: QFont, width: float) -> Strip:
    text = text.replace(" ×", "\N{NO-BREAK SPACE}×")
    return Strip(height_of(text, font, width) + 4, partial(write, text=text, font=font, align=CENTRE))


def columns(panels: Sequence[SignPanel], size: int, across: int, width: float, odds: bool) -> Strip:
    narrow = (width - GUTTER * (across - 1)) / across
    laid = [list(panel_strips(panel, size, narrow, odds)) for panel in panels]
    ends = list(accumulate(map(stacked, laid)))
    cut = min(range(1, len(laid)), key=lambda cut: abs(ends[-1] - 2 * ends[cut - 1])) if across > 1 else len(laid)
    sides = [[strip for panel in side for strip in panel] for side in (laid[:cut], laid[cut:])]

    def paint(painter: QPainter, box: QRectF) -> None:
        for place, side in enumerate(sides):
            top = box.top()
            for strip in side:
                if strip.paint:
                    strip.paint(painter, QRectF(place * (narrow + GUTTER), top, narrow, strip.height))
                top += strip.height

    return Strip(max(map(stacked, sides)), paint)


def panel_strips(panel: SignPanel, size: int, width: float, odds: bool) -> Iterator[Strip]:
    header, font = None, type_of(size * 1.05, poster=True)
    if panel.heading:
        header = Strip(height_of(panel.heading, font, width - 12) + size / 3, _band(panel.heading, font), keep=True)
        yield header
    dot, left, right = widths_of(panel, size)
    spare = width - dot - left - right
    indent = 0 if panel.heading else spare / 3
    on = dot + (left + indent if spare > 0 else min(left, max(width - dot - right, 0.5 * width)))
    for place, line in enumerate(panel.lines):
        yield _line(line, size, (dot, on, width - 4), place % 2 == bool(header), header, odds)
    if panel.note:
        yield centred(panel.note, type_of(max(9, 0.8 * size), bold=True), width)
    yield Strip(0.4 * size)


def widths_of(panel: SignPanel, size: int) -> tuple[float, float, float]:
    """The widths of its dots, its outcomes and its prizes, if none is to wrap."""
    plain, bold = (QFontMetricsF(type_of(size, bold=bold)).horizontalAdvance for bold in (False, True))
    left = max((plain(line.on) for line in panel.lines), default=0) + 1.3 * size
    right = max((bold(line.prize) for line in panel.lines), default=0) + 6
    return 1.3 * size * any(line.colour for line in panel.lines), left, right


def _band(text: str, font: QFont) -> Paint:
    def paint(painter: QPainter, box: QRectF) -> None:
        painter.fillRect(QRectF(box.left(), box.bottom() - 2, box.width(), 1.5), QColor(LIGHT.accent))
        write(painter, box.adjusted(6, 0, -6, 0), text, font, LIGHT.accent, LEFT | MIDDLE)

    return paint


def _line(
    line: SignLine, size: int, edges: tuple[float, float, float], shaded: bool, header: Strip | None, odds: bool
) -> Strip:
    """`edges` are where the dot, the outcome and the prize end."""
    plain, bold, small = type_of(size), type_of(size, bold=True), type_of(max(8, 0.62 * size))
    (dot, on, end), inset, outcome = edges, 0.3 * size, shortened(line.on)
    beneath = " · ".join(filter(None, [line.chance if odds else "", "booby prize" if line.booby else "", line.detail]))
    name_height = height_of(line.prize, bold, end - on)
    prize_height = name_height + (height_of(beneath, small, end - on) if beneath else 0)

    def paint(painter: QPainter, box: QRectF) -> None:
        def part(left: float, right: float, down: float = 0) -> QRectF:
            return QRectF(box.left() + left, box.top() + down, right - left, box.height())

        if shaded:
            painter.fillRect(box, QColor(LIGHT.paper))
        if line.colour:
            fill(painter, colour_called(line.colour[1], line.colour[0]), INK, 0.6)
            disc(painter, 0.5 * size, box.left() + 4 + 0.5 * size, box.center().y())
        top = (box.height() - prize_height) / 2
        write(painter, part(dot + inset, on - inset), outcome, plain, align=LEFT | MIDDLE)
        write(painter, part(on, end, top), line.prize, bold)
        write(painter, part(on, end, top + name_height), beneath, small, LIGHT.muted)

    return Strip(max(prize_height, height_of(outcome, plain, on - dot - 2 * inset)) + 0.3 * size, paint, header=header)
