"""A stall's sign: a poster with its name, a picture, the price, and what wins what."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.fair.kinds import winnings
from fairgames.fair.signs.sign import Chances, Winnings, prices
from fairgames.fair.stall import Stall
from fairgames.ui.fair.papers.sign_pictures import sign_picture
from fairgames.ui.fair.papers.sign_prizes import centred, columns, panel_strips, widths_of
from fairgames.ui.kit.awning import draw_awning
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import CENTRE, Strip, height_of, stacked, type_of, write
from fairgames.ui.pieces.art import GOLD, INK, IVORY, fill

# Type sizes. Capitals of the readable one are 6 mm tall, which normal sight makes out at over four metres, and
# those of the crowded one 5 mm, for over three.
LARGEST, READABLE, CROWDED, SMALLEST = 36, 25, 20, 10
LARGEST_PRICES, LEAST_ON_BOARDS = 72, 14
MOST_ON_A_PAGE = 40
LEAST_PICTURE, GOOD_PICTURE, MOST_PICTURE = 90, 190, 300
# A line of a prize needs a column this many times its type size.
LINE_EMS = 14
UNFOOTED = Strip(0, keep=True, footed=False)


class StallSign(Struct, frozen=True):
    """The type is as large as one page allows, down to `smallest`. Too many prizes for that go on further pages."""

    stall: Stall
    chances: Chances
    smallest: int = CROWDED
    school: str = ""

    def strips(self, page: QSizeF) -> Iterator[Strip | None]:
        told = winnings(self.stall, self.chances)
        brief = [replace(it, lines=[replace(line, detail="") for line in it.lines]) for it in told.panels]
        # What describes a prize is left out where that keeps the type large, or saves a page.
        posters = [_Poster(self.stall, told, page, self.school)]
        if brief != told.panels:
            posters.append(_Poster(self.stall, replace(told, panels=brief), page, self.school))
        # A short price list with no picture has the page to itself.
        is_bare = self.stall.sells and not sign_picture(self.stall)
        bands = pairwise((LARGEST_PRICES if is_bare else LARGEST, READABLE - 1, CROWDED - 1, self.smallest - 1))
        for (largest, too_small), poster in product(bands, posters):
            if alone := (yield from poster.one_page(range(largest, too_small, -1))):
                yield from (UNFOOTED, *alone)
                return
        layouts, sizes = [], (READABLE, (READABLE + CROWDED) // 2, max(self.smallest, LEAST_ON_BOARDS))
        for size, poster in product(sizes, posters):
            layouts.append((yield from poster.pages(size)))
        for board in min(layouts, key=len):
            yield from (Strip(0, breaks=True), UNFOOTED, *board)


class _Poster:
    """Lays out one wording of a sign on a page, at any size of type."""

    def __init__(self, stall: Stall, told: Winnings, page: QSizeF, school: str) -> None:
        self._title, self._told, self._odds = stall.title, told, stall.settings.sign.odds and not stall.sells
        self._width, self._height = page.width(), page.height() - 1
        self._words = isolated(stall.settings.sign.words) or told.how
        self._head, self._price = _head(stall.title, page.width()), [] if stall.sells else _tickets(prices(stall))
        self._school = [Strip(4), centred(isolated(school), type_of(16), page.width())] if school else []
        self._picture = sign_picture(stall)

    def one_page(self, sizes: range) -> Work[list[Strip]]:
        """Empty if it does not fit."""
        panels, width = self._told.panels, self._width
        if sum(len(panel.lines) for panel in panels) > MOST_ON_A_PAGE:
            return []
        for size, across in product(sizes, (1, 2)):
            if across > len(panels) or min(size, LARGEST) * LINE_EMS * across > width:
                continue
            # A line that wraps is harder to read than one that is a little smaller.
            if size > READABLE and any(sum(widths_of(panel, size)) > width / across for panel in panels):
                continue
            body, foot = [*self._how(size), columns(panels, size, across, width, self._odds)], self._foot(size)
            least = 0 if not self._picture else GOOD_PICTURE if size > READABLE else LEAST_PICTURE
            if stacked([*self._head, *self._price, *body, *foot]) + least <= self._height:
                return self._front(body, foot)
            yield None
        return []

    def pages(self, size: int) -> Work[list[list[Strip]]]:
        """Each bears the stall's name, and a stage's prizes stay together if any page can hold them."""
        again, pages = [*_head(self._title, self._width, 32), Strip(8)], [self._how(size)]
        fresh = self._height - stacked(again)
        room = self._height - stacked([*self._head, *self._price, *pages[0]]) - (LEAST_PICTURE if self._picture else 0)
        groups: list[list[Strip]] = []
        for panel in self._told.panels:
            groups.append([])
            for strip in panel_strips(panel, size, self._width, self._odds):
                groups[-1].append(strip)
                yield None
        groups[-1] += self._foot(size)
        for group in groups:
            for part in [group] if stacked(group) <= fresh else _pieces(group):
                if stacked(part) > room:
                    pages.append([part[0].header] if part[0].header else [])
                    room = fresh - stacked(pages[-1])
                pages[-1] += part
                room -= stacked(part)
        return [self._front(pages[0], []), *([*again, *page] for page in pages[1:])]

    def _front(self, body: list[Strip], foot: list[Strip]) -> list[Strip]:
        spare = max(0, self._height - stacked([*self._head, *self._price, *body, *foot]))
        tall = min(spare, MOST_PICTURE) if self._picture else 0
        gap, picture = Strip((spare - tall) / 3), [Strip(tall, self._picture)] if tall else []
        return [*self._head, gap, *picture, *self._price, gap, *body, gap, *foot]

    def _how(self, size: float) -> list[Strip]:
        return [centred(self._words, type_of(min(max(size, 18), 28)), self._width), Strip(6)] if self._words else []

    def _foot(self, size: float) -> list[Strip]:
        told, bold, small = self._told, type_of(max(12, 0.8 * size), bold=True), type_of(max(9, size / 2))
        notes = [centred(note, bold, self._width) for note in told.notes if note]
        odds = [centred(told.odds_note, small, self._width)] if self._odds and told.odds_note else []
        return [*notes, *odds, *self._school]


def _pieces(strips: Sequence[Strip]) -> list[list[Strip]]:
    """Where a board may end: never after a heading, nor just before a gap."""
    pieces: list[list[Strip]] = []
    for strip in strips:
        if pieces and (pieces[-1][-1].keep or not strip.paint):
            pieces[-1].append(strip)
        else:
            pieces.append([strip])
    return pieces


def _head(title: str, width: float, largest: int = 76) -> list[Strip]:
    stripes = QColor(LIGHT.accent), QColor(LIGHT.paper)
    fonts = [type_of(size, poster=True) for size in range(largest, 21, -2)]
    widest = max(title.split(), key=QFontMetricsF(fonts[0]).horizontalAdvance)
    fitting = (font for font in fonts if QFontMetricsF(font).horizontalAdvance(widest) < width)
    font = next((font for font in fitting if height_of(title, font, width) <= 112), fonts[-1])
    lettered = partial(write, text=title, font=font, colour=LIGHT.accent, align=CENTRE)
    return [
        Strip(40, lambda painter, box: draw_awning(painter, box, 40, stripes)),
        Strip(height_of(title, font, width), lettered),
    ]


def _tickets(texts: Sequence[str]) -> list[Strip]:
    def paint(painter: QPainter, box: QRectF) -> None:
        notch, gap = 24, 10
        needed = sum(map(QFontMetricsF(type_of(48, poster=True)).horizontalAdvance, texts))
        room = box.width() - len(texts) * (2 * notch + gap)
        font = type_of(min(48, int(48 * room / needed)), poster=True)
        widths = [QFontMetricsF(font).horizontalAdvance(text) + 2 * notch for text in texts]
        left = box.center().x() - (sum(widths) + gap * (len(texts) - 1)) / 2
        for text, wide, colour in zip(texts, widths, (GOLD, IVORY), strict=False):
            place, card, notches = QRectF(left, box.top(), wide, box.height()), QPainterPath(), QPainterPath()
            card.addRoundedRect(place, 7, 7)
            for edge in (place.left(), place.right()):
                notches.addEllipse(QRectF(edge - 10, place.center().y() - 10, 20, 20))
            fill(painter, colour, INK, 1.5)
            painter.drawPath(card.subtracted(notches))
            write(painter, place, text, font, align=CENTRE)
            left += wide + gap

    return [Strip(8), Strip(66, paint), Strip(10)]
