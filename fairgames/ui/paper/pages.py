"""Breaks blocks into pages, and paints a page. The preview, the PDF and the printer all get theirs from here."""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import tee

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPageLayout, QPageSize, QPainter

from fairgames.common.numbers import write_number
from fairgames.common.region import land_for
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import LEFT, RIGHT, Block, Strip, stacked, type_of, write
from fairgames.ui.paper.filling import evenest, filled
from fairgames.ui.paper.paper import Paper

MARGIN = 42
FOOT = 20
MOST_KEPT = 0.85
# Pages are laid out about as wide as A4 or Letter, and scaled to other sizes.
NARROWEST, WIDEST = 480, 560
# A snug paper is also tried on pages this many times as large, which print scaled down.
SNUGGER = (1, 1.04, 1.08, 1.12)
FILLED = (0.9, 0.95, 1, 1.05, 1.1)
LETTER_LANDS = {"US", "CA", "MX", "PR", "PH", "CL", "CO", "VE", "CR", "GT", "NI", "PA", "SV", "BZ", "DO"}

Errand = Callable[[], None] | None


class Pages(Struct, frozen=True):
    """A paper broken into pages.

    `size` is that of a page within its margins. With no `foot`, pages bear neither it nor their number.
    """

    size: QSizeF
    strips: list[list[Strip]]
    foot: str | None

    def __len__(self) -> int:
        return len(self.strips)

    def paint(self, painter: QPainter, number: int) -> Iterator[None]:
        # Left to itself, Qt mirrors the alignment of any text that begins with a right-to-left name.
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        top = 0.0
        for strip in self.strips[number - 1]:
            if strip.paint:
                painter.save()
                strip.paint(painter, QRectF(0, top, self.size.width(), strip.height))
                painter.restore()
            top += strip.height
            yield
        if self.foot is not None and all(strip.footed for strip in self.strips[number - 1]):
            box, font = QRectF(0, 0, self.size.width(), self.size.height()), type_of(8)
            foot = QFontMetricsF(font).elidedText(self.foot, Qt.TextElideMode.ElideMiddle, box.width() - 90)
            for text, side in ((foot, LEFT), (f"Page {write_number(number)} of {write_number(len(self))}", RIGHT)):
                write(painter, box, text, font, LIGHT.muted, side | Qt.AlignmentFlag.AlignBottom)


def paper_size(*, large: bool = False) -> QPageSize:
    letter = land_for("LC_PAPER") in LETTER_LANDS
    if large:
        return QPageSize(QPageSize.PageSizeId.Tabloid if letter else QPageSize.PageSizeId.A3)
    return QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)


def system_layout(*, large: bool = False) -> QPageLayout:
    margins = QMarginsF(MARGIN, MARGIN, MARGIN, MARGIN)
    return QPageLayout(paper_size(large=large), QPageLayout.Orientation.Portrait, margins, QPageLayout.Unit.Point)


def lay_out(paper: Paper, layout: QPageLayout) -> Generator[Errand, None, Pages]:
    points = layout.paintRect(QPageLayout.Unit.Point).size()
    narrow = min(points.width(), points.height())
    whole = points * (min(max(narrow, NARROWEST), WIDEST) / narrow)
    if paper.filled:
        return (yield from _filled(paper, whole))
    blocks, tried = tee(paper.blocks, len(SNUGGER)) if paper.snug else [paper.blocks], []
    for times, again in zip(SNUGGER, blocks, strict=False):
        page = whole * times - QSizeF(0, FOOT * paper.footed)
        strips = yield from _broken(_strips(again, page), page)
        tried.append(Pages(whole * times, strips, paper.title if paper.footed else None))
    return min(tried, key=len)


def _filled(paper: Paper, whole: QSizeF) -> Generator[Errand, None, Pages]:
    """In the largest type that needs no more pages than the smallest."""
    tried = []
    for times, blocks in zip(FILLED, tee(paper.blocks, len(FILLED)), strict=True):
        page, strips = whole * times - QSizeF(0, FOOT), []
        for strip in _strips(blocks, page):
            if isinstance(strip, Strip):
                strips.append(strip)
            else:
                yield strip
        tried.append((len((yield from _broken(strips, page))), times, page, strips))
    _, times, page, strips = min(tried, key=lambda it: it[:2])
    ways = []
    for share in range(20, 7, -1):
        ways.append((yield from _broken(strips, page, share / 20)))
    return Pages(whole * times, [filled(each, page.height()) for each in evenest(ways, page.height())], paper.title)


def _strips(blocks: Iterable[Block | None], page: QSizeF) -> Iterator[Strip | Errand]:
    for block in blocks:
        yield from block.strips(page) if block else [None]


def _broken(
    strips: Iterable[Strip | Errand], page: QSizeF, share: float = 1
) -> Generator[Errand, None, list[list[Strip]]]:
    """A page ends once that `share` of it is used."""
    pages: list[list[Strip]] = [[]]
    kept: list[Strip] = []

    def place() -> None:
        over = stacked([*pages[-1], *kept]) - page.height()
        early = share < 1 and stacked(pages[-1]) > share * page.height()
        if kept and 0 < over <= kept[-1].give and not early:
            kept[-1] = replace(kept[-1], height=kept[-1].height - over)
        elif pages[-1] and any(strip.paint for strip in kept) and (over > 0 or early):
            pages.append([kept[0].header] if kept[0].header else [])
        pages[-1] += kept
        kept.clear()

    def written_on() -> bool:
        return any(strip.paint for strip in pages[-1])

    for strip in strips:
        if not isinstance(strip, Strip):
            yield strip
            continue
        if strip.breaks:
            place()
            if written_on():
                pages.append([])
            continue
        # What would fill most of a page is not kept together, or it could run off the foot.
        if kept and stacked([*kept, strip]) > MOST_KEPT * page.height():
            place()
        kept.append(strip)
        if not strip.keep:
            place()
            yield None
    place()
    return pages if written_on() or len(pages) == 1 else pages[:-1]
