"""Blocks that are pictures: a chart, a diagram, and pieces on the felt."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from fairgames.lesson.papers.parts import Handout, Opening, Pictured
from fairgames.sheets.chart import Chart
from fairgames.sheets.diagrams.diagram import Diagram
from fairgames.ui.diagrams.painting import diagram_height, paint_diagram
from fairgames.ui.kit.chart_painting import paint_chart
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import GAP, Strip, stacked, type_of
from fairgames.ui.paper.fractions import MathText
from fairgames.ui.pieces.art import fill
from fairgames.ui.pieces.kinds import picture_of
from fairgames.ui.pieces.spread import Shown, draw_spread

INSET_HEIGHT = 76
# The picture rises this far, to stand beside the heading too.
RISE = 22
# Of the page: any taller, and a diagram would be parted from its heading.
TALLEST = 0.72
MOST_GIVEN, GIVEN_BY_HAND = 0.22, 0.08
ON_WHITE = LIGHT._replace(card="#ffffff")


class PaperChart(Struct, frozen=True):
    """A chart on paper."""

    chart: Chart
    height: float = 200

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        yield Strip(self.height, self._paint)
        yield Strip(GAP)

    def _paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setFont(type_of(8))
        paint_chart(painter, box, self.chart, ON_WHITE)


class PaperDiagram(Struct, frozen=True):
    """A grid or a tree on paper. `size` is that of its type, which is larger if it is filled in by hand."""

    diagram: Diagram
    size: int
    by_hand: bool = False

    @classmethod
    def of(cls, pictured: Pictured) -> "PaperDiagram":
        return cls(pictured.diagram, 12 if pictured.blank else 10, pictured.blank)

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        font = type_of(self.size)
        height = diagram_height(self.diagram, font, QFontMetricsF(font).height(), page.width())
        height = min(height, TALLEST * page.height())
        give = (GIVEN_BY_HAND if self.by_hand else MOST_GIVEN) * height
        yield Strip(height, self._paint, give=give, grow=height / 20, growths=4)
        yield Strip(GAP)

    def _paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setFont(type_of(self.size))
        paint_diagram(painter, box, self.diagram, ON_WHITE, on_paper=True)


class Felt(Struct, frozen=True):
    """A picture of pieces on the felt."""

    pieces: Sequence[Shown]
    height: float = 110

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        yield Strip(self.height, self.paint)
        yield Strip(GAP)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill(painter, QColor(LIGHT.felt), QColor(LIGHT.wood), 4)
        painter.drawRoundedRect(box.adjusted(2, 2, -2, -2), 12, 12)
        draw_spread(painter, box.adjusted(10, 8, -10, -8), self.pieces)


def picture_beside(opening: Opening, handout: Handout) -> Sequence[Shown]:
    picture, stage = picture_of(opening.rules or handout.rules, hidden=handout.hidden), handout.stage
    return picture if stage is None else picture[stage : stage + 1]


class IllustratedText(Struct, frozen=True):
    """Paragraphs under a heading, with a small picture of the pieces beside the first few."""

    paragraphs: Sequence[str]
    pieces: Sequence[Shown]

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        wide = min(0.36 * page.width(), 20 + (INSET_HEIGHT - 16) * sum(art.width for art, _ in self.pieces) / 100)
        narrow = QSizeF(page.width() - wide - 14, page.height())
        rest, beside = list(self.paragraphs), list[Strip]()
        while rest and stacked(beside) < INSET_HEIGHT - RISE + 2:
            if stacked(strips := list(MathText(rest[0]).strips(narrow))) > page.height() / 4:
                break
            beside += strips
            del rest[0]

        def paint(painter: QPainter, box: QRectF) -> None:
            top = box.top()
            for strip in beside:
                if strip.paint:
                    strip.paint(painter, QRectF(box.left(), top, narrow.width(), strip.height))
                top += strip.height
            Felt(self.pieces).paint(painter, QRectF(box.right() - wide, box.top() - RISE, wide, INSET_HEIGHT))

        yield Strip(max(INSET_HEIGHT - RISE + 2, stacked(beside)), paint)
        for paragraph in rest:
            yield from MathText(paragraph).strips(page)
