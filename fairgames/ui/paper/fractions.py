"""Text whose fractions are stacked, as in a textbook."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from fairgames.sheets.stacked import Stacked, with_stacks
from fairgames.ui.kit.text import signs_joined
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import CENTRE, GAP, Strip, Text, type_of

# Times the height of a line of text.
STACKED_LINE = 1.75
SMALLER = 0.9
_SPACE = "\N{NO-BREAK SPACE}"


class SetText:
    """Text laid out to a width. Each fraction holds its place with spaces, so that Qt wraps and orders the rest.

    Lines after the first are set in by `hang`. It is used on the thread that made it.
    """

    def __init__(self, text: str, font: QFont, width: float, *, hang: float = 0, centred: bool = False) -> None:
        self._font, self._small = font, type_of(font.pixelSize() * SMALLER, bold=font.bold())
        self._stacks: list[tuple[Stacked, QRectF]] = []
        plain, spans = self._spaced(text.replace("\n", "\N{LINE SEPARATOR}"))
        self._layout = QTextLayout(plain, font)
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setUseDesignMetrics(True)
        self._layout.setTextOption(option)
        self._layout.beginLayout()
        self.height = 0.0
        while (line := self._layout.createLine()).isValid():
            indent = hang if self.height else 0
            line.setLineWidth(width - indent)
            own = [span for span in spans if 0 <= span[1] - line.textStart() < line.textLength()]
            tall = line.height() * (STACKED_LINE if own else 1)
            line.setPosition(QPointF(indent, self.height + (tall - line.height()) / 2))
            for stack, start, end in own:
                left, right = sorted(line.cursorToX(place)[0] for place in (start, end))  # type: ignore[index]
                self._stacks.append((stack, QRectF(left, self.height, right - left, tall)))
            self.height += tall
        self._layout.endLayout()

    def _spaced(self, text: str) -> tuple[str, list[tuple[Stacked, int, int]]]:
        plain, spans, space = "", [], QFontMetricsF(self._font).horizontalAdvance(_SPACE)
        for run in with_stacks(text):
            if isinstance(run, Stacked):
                # Qt counts in UTF-16.
                start = len(plain.encode("utf-16-le", "replace")) // 2
                count = ceil((self._wide(run) + 1) / space)
                spans.append((run, start, start + count))
                # A line's last spaces would not count towards its width.
                plain += _SPACE * count + "\N{WORD JOINER}"
            else:
                plain += run
        return plain, spans

    def _wide(self, stack: Stacked) -> float:
        return max(map(QFontMetricsF(self._small).horizontalAdvance, stack)) + 1

    def paint(self, painter: QPainter, corner: QPointF, colour: str) -> None:
        painter.setPen(QColor(colour))
        self._layout.draw(painter, corner)
        painter.setFont(self._small)
        flags = CENTRE.value | Qt.TextFlag.TextDontClip.value
        for stack, place in self._stacks:
            box, wide = place.translated(corner), self._wide(stack)
            for number, way in zip(stack, (-1, 1), strict=True):
                painter.drawText(box.translated(0, way * 0.57 * self._small.pixelSize()), flags, number)
            painter.fillRect(QRectF(box.center().x() - wide / 2, box.center().y() - 0.3, wide, 0.6), QColor(colour))


def write_stacked(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: str = LIGHT.ink, *, centred: bool = False
) -> None:
    """Half way down its box."""
    set_text = SetText(text, font, box.width(), centred=centred)
    set_text.paint(painter, QPointF(box.left(), box.center().y() - set_text.height / 2), colour)


class MathText(Struct, frozen=True):
    """A paragraph that may hold fractions. An `answer` has a bar beside it, which tells it apart without colour."""

    text: str
    bold: bool = False
    keep: bool = False
    hang: float = 0
    answer: bool = False

    def _set(self, width: float) -> SetText:
        width -= self.hang + GAP if self.answer else 0
        hang = 0 if self.answer else self.hang
        return SetText(signs_joined(self.text), type_of(10, bold=self.bold), width, hang=hang)

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        if (height := self._set(page.width()).height) > page.height() / 3:
            yield from Text(self.text, bold=self.bold, colour=LIGHT.focus if self.answer else LIGHT.ink).strips(page)
        else:
            yield Strip(height + GAP, partial(self._paint, height), self.keep)

    def _paint(self, height: float, painter: QPainter, box: QRectF) -> None:
        corner = box.topLeft()
        if self.answer:
            painter.fillRect(QRectF(corner.x() + self.hang, corner.y(), 2, height), QColor(LIGHT.focus))
            corner += QPointF(self.hang + GAP, 0)
        self._set(box.width()).paint(painter, corner, LIGHT.focus if self.answer else LIGHT.ink)
