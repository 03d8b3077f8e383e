"""Blocks to write on: ruled lines, named blanks and ruled tables."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from fairgames.common.words import isolated
from fairgames.sheets.sheet import Cell, Listing, text_row
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import GAP, LEFT, PAD, Strip, height_of, shortened, type_of, write
from fairgames.ui.paper.fractions import SetText, write_stacked

# Room for handwriting.
LINE = 22
# For a fraction, by hand.
ROW = 24
MORE_LINES = 5
_BOTTOM = Qt.AlignmentFlag.AlignBottom


def _rule(painter: QPainter, line: QLineF) -> None:
    painter.setPen(QPen(QColor(LIGHT.edge), 0.5))
    painter.drawLine(line)


class Lines(Struct, frozen=True):
    """Ruled lines to write on. Unless their count is `exact`, a page with room to spare has more."""

    count: int
    exact: bool = True
    keep: bool = False

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        more = 0 if self.exact else min(MORE_LINES, self.count + 3)
        yield Strip(self.count * LINE + 2, self._paint, self.keep, grow=LINE, growths=more)

    def _paint(self, painter: QPainter, box: QRectF) -> None:
        for line in range(1, int(box.height() // LINE) + 1):
            # The gap under the question is part of the first line's room.
            y = box.top() + line * LINE - GAP
            _rule(painter, QLineF(box.left(), y, box.right(), y))


class Blanks(Struct, frozen=True):
    """Blanks to fill in, side by side: each has a caption, its share of the width, and what is written there."""

    blanks: Sequence[tuple[str, float, str]]

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        heights = [
            height_of(text, type_of(11, bold=True), room.width()) for _, text, _, room in self._boxes(page.width())
        ]
        yield Strip(max(LINE, *heights), self._paint)
        yield Strip(GAP)

    def _boxes(self, width: float, height: float = 0, top: float = 0) -> Iterator[tuple[str, str, QRectF, QRectF]]:
        left, unit = 0.0, (width + 12) / sum(share for _, share, _ in self.blanks)
        for caption, share, text in self.blanks:
            box = QRectF(left, top, share * unit - 12, height)
            yield (
                caption,
                isolated(text),
                box,
                box.adjusted(QFontMetricsF(type_of(10)).horizontalAdvance(caption) + 6, 0, 0, 0),
            )
            left += share * unit

    def _paint(self, painter: QPainter, whole: QRectF) -> None:
        for caption, text, box, room in self._boxes(whole.width(), whole.height(), whole.top()):
            write(painter, box, caption, type_of(10), LIGHT.muted, LEFT | _BOTTOM)
            write(painter, room, text, type_of(11, bold=True), align=LEFT | _BOTTOM)
            _rule(painter, QLineF(room.bottomLeft(), room.bottomRight()))


class PaperForm(Struct, frozen=True):
    """The block that prints a listing as a ruled form, with room to write in its empty cells."""

    form: Listing

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        form = self.form
        widths = [share * page.width() / sum(form.shares) for share in form.shares]
        least = ROW if any(not cell.text and not cell.answer for row in form.rows for cell in row[1:]) else 0
        lines, header = [text_row(form.titles), *form.rows, *filter(None, [form.total])], None
        for place, cells in enumerate(lines):
            last = place == len(lines) - 1
            font = type_of(9, bold=not place or (last and bool(form.total)))
            needs = (
                SetText(shortened(cell.text), _font_of(cell, font), width - 2 * PAD).height
                for cell, width in zip(cells, widths, strict=True)
            )
            paint, written_in = partial(_row, cells, widths, font, not place), bool(place and least)
            height = max(least if place else 0, max(needs) + 5)
            strip = Strip(height, paint, not last, header, grow=3, growths=6 if written_in else 4)
            header = header or strip
            yield strip
        yield Strip(GAP + 2)


def _font_of(cell: Cell, font: QFont) -> QFont:
    """An answer is bold, for a key that is printed without colour."""
    return type_of(9, bold=True) if cell.answer else font


def _row(cells: Sequence[Cell], widths: list[float], font: QFont, shaded: bool, painter: QPainter, box: QRectF) -> None:
    left = box.left()
    for place, (cell, width) in enumerate(zip(cells, widths, strict=True)):
        room = QRectF(left, box.top(), width, box.height())
        painter.setPen(QPen(QColor(LIGHT.edge), 0.5))
        painter.setBrush(QColor(LIGHT.stripe) if shaded else Qt.BrushStyle.NoBrush)
        painter.drawRect(room)
        colour, own = LIGHT.focus if cell.answer else LIGHT.ink, _font_of(cell, font)
        write_stacked(painter, room.adjusted(PAD, 0, -PAD, 0), shortened(cell.text), own, colour, centred=place > 0)
        left += width
