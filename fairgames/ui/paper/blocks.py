"""What a paper is made of. Lengths are in points, all text is plain, and the colours are always the light ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol

from msgspec import Struct
from PySide6.QtCore import QDate, QLocale, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout

from fairgames.sheets.columns import Column
from fairgames.sheets.sheet import Listing
from fairgames.ui.kit.awning import draw_awning
from fairgames.ui.kit.text import signs_joined
from fairgames.ui.kit.theme import LIGHT, poster_font

Paint = Callable[[QPainter, QRectF], None]

LEFT, RIGHT, CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignCenter
GAP = 7
PAD = 5
# Tables of up to this many lines are never split, and up to this many if asked.
TINY_TABLE, SHORT_TABLE = 8, 20
# A longer cell could outgrow the page.
LONGEST_CELL = 500
_WORDS, _ANYWHERE = Qt.TextFlag.TextWordWrap.value, Qt.TextFlag.TextWrapAnywhere.value


class Strip(Struct, frozen=True):
    """A slice across the page, which is never split."""

    height: float
    paint: Paint | None = None
    keep: bool = False
    """Whether it must share a page with the next."""
    header: "Strip | None" = None
    """What goes above it if it begins a page."""
    breaks: bool = False
    give: float = 0
    """How much shorter it may be drawn, sooner than move to the next page."""
    grow: float = 0
    growths: int = 0
    """On a page that is filled, it may `grow` by so much, so many times."""
    footed: bool = True
    """False keeps the foot and the number off its page."""


class Block(Protocol):
    """A part of a paper, which cuts itself into strips."""

    def strips(self, page: QSizeF) -> Iterator[Strip | Callable[[], None] | None]:
        """Runs in a job. None is a place to stop, and a function is called on the GUI thread before going on."""


def type_of(size: float, *, bold: bool = False, poster: bool = False) -> QFont:
    font = poster_font(size) if poster else QFont()
    font.setPixelSize(round(size))
    # Asked for bold, Qt smears a poster face whose heaviest weight is demibold.
    font.setWeight(QFont.Weight.DemiBold if poster else QFont.Weight.Bold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A search of the PDF for “flipped” would miss the ligature ﬂ.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def stacked(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def today() -> str:
    return QLocale(QLocale.Language.English).toString(QDate.currentDate(), "d MMMM yyyy")


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL] + "…"


def height_of(text: str, font: QFont, width: float) -> float:
    return _wrapped(text, font, width)[0]


def write(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: str = LIGHT.ink, align: Qt.AlignmentFlag = LEFT
) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align.value | Qt.TextFlag.TextDontClip.value | _wrapped(text, font, box.width())[1], text)


def _wrapped(text: str, font: QFont, width: float) -> tuple[float, int]:
    metrics, room = QFontMetricsF(font), QRectF(0, 0, width, 1e6)
    if (box := metrics.boundingRect(room, _WORDS, text)).width() <= width:
        return box.height(), _WORDS
    return metrics.boundingRect(room, _ANYWHERE, text).height(), _ANYWHERE


class PageBreak(Struct, frozen=True):
    """The start of a new page. It never leaves a blank one."""

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        yield Strip(0, breaks=True)


class Space(Struct, frozen=True):
    """A gap that takes up the last of a filled page's spare room."""

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        yield Strip(2, keep=True, grow=1, growths=40)


class Text(Struct, frozen=True):
    """A paragraph."""

    text: str
    size: int = 10
    bold: bool = False
    colour: str = LIGHT.ink
    keep: bool = False

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        font = type_of(self.size, bold=self.bold)
        text = signs_joined(self.text)
        height = height_of(text, font, page.width())
        if height <= page.height() / 4:
            yield Strip(height + GAP, partial(write, text=text, font=font, colour=self.colour), self.keep)
            return
        for line in _lines_of(text, font, page.width()):
            paint = partial(write, text=line, font=font, colour=self.colour)
            yield Strip(height_of(line or " ", font, page.width()), paint)
        yield Strip(GAP)


def _lines_of(text: str, font: QFont, width: float) -> Iterator[str]:
    """A long paragraph goes line by line, so that it can run on to the next page."""
    for paragraph in text.split("\n"):
        layout = QTextLayout(paragraph, font)
        # Qt counts in UTF-16.
        units = paragraph.encode("utf-16-le", "replace")
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width - 2)
            yield units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le").rstrip()
        layout.endLayout()


def note(text: str) -> Text:
    return Text(text, 9, colour=LIGHT.muted)


class PaperHeading(Struct, frozen=True):
    """A heading, which stays with what follows it."""

    text: str

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        font = type_of(14, poster=True)
        yield Strip(GAP, keep=True)
        paint = partial(write, text=self.text, font=font, colour=LIGHT.accent)
        yield Strip(height_of(self.text, font, page.width()) + GAP, paint, keep=True)


class Title(Struct, frozen=True):
    """The head of a paper: the awning, its name, and a line beneath."""

    text: str
    beneath: str = ""

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        stripes = QColor(LIGHT.accent), QColor(LIGHT.paper)
        yield Strip(30, lambda painter, box: draw_awning(painter, box.adjusted(0, 0, 0, -9), 24, stripes))
        font = type_of(22, poster=True)
        yield Strip(height_of(self.text, font, page.width()) + 3, partial(write, text=self.text, font=font))
        yield from Text(self.beneath, 11, colour=LIGHT.muted).strips(page)


class Figures(Struct, frozen=True):
    """Large figures under their captions, side by side."""

    figures: Sequence[tuple[str, str]]
    across: int = 4

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        width, small = page.width() / self.across, type_of(9)
        for first in range(0, len(self.figures), self.across):
            line = self.figures[first : first + self.across]
            top = max(height_of(caption, small, width - 3 * PAD) for caption, _ in line)
            yield Strip(top + 28 + GAP, partial(self._paint, line, top), keep=first + self.across < len(self.figures))

    def _paint(self, line: Sequence[tuple[str, str]], top: float, painter: QPainter, box: QRectF) -> None:
        width = box.width() / self.across
        for place, (caption, value) in enumerate(line):
            card = QRectF(box.left() + place * width, box.top(), width - PAD, box.height() - GAP)
            painter.fillRect(card, QColor(LIGHT.stripe))
            inside = card.adjusted(PAD, 4, -PAD, -4)
            write(painter, inside, caption, type_of(9), LIGHT.muted)
            wide = QFontMetricsF(type_of(16, bold=True)).horizontalAdvance(value)
            size = max(6, min(16, int(16 * (inside.width() - 2) / max(1, wide))))
            write(painter, inside, value, type_of(size, bold=True), align=Qt.AlignmentFlag.AlignBottom)


class PaperTable(Struct, frozen=True):
    """The block that prints rows as a `TableView` shows them, with the headings repeated on each page."""

    columns: Sequence[Column]
    rows: Iterable[Any]
    total: Sequence[str] = ()
    size: int = 9
    shares: Sequence[float] = ()
    """As those of a `Listing`."""
    whole: bool = False
    """Whether a short table moves to the next page, with what follows it, sooner than be split."""

    @classmethod
    def of(cls, listing: Listing, *, size: int = 9, whole: bool = False) -> "PaperTable":
        return cls(listing.columns, listing.rows, [cell.text for cell in listing.total], size, listing.shares, whole)

    def strips(self, page: QSizeF) -> Iterator[Strip | None]:
        plain, bold = type_of(self.size), type_of(self.size, bold=True)
        lines, needs = [], [0.0] * len(self.columns)
        for cells, font in self._lines(plain, bold):
            cells = list(map(shortened, cells))
            lines.append((cells, font))
            # A heading may wrap, so only its longest word claims room.
            texts = cells if len(lines) > 1 else [max(cell.split() or [""], key=len) for cell in cells]
            wide = map(QFontMetricsF(font).horizontalAdvance, texts)
            needs = [max(need, width + 2 * PAD + 2) for need, width in zip(needs, wide, strict=True)]
            yield None
        widths = [share * page.width() / sum(self.shares) for share in self.shares] or _shared(needs, page.width())
        header, whole = None, self.whole and len(lines) <= SHORT_TABLE
        for place, (cells, font) in enumerate(lines):
            height = max(height_of(cell, font, width - 2 * PAD) for cell, width in zip(cells, widths, strict=True))
            paint = partial(self._paint, cells, widths, font, place)
            # No row is left alone at the foot or the head of a page.
            tied = len(lines) <= TINY_TABLE or place in (0, 1, len(lines) - 2)
            keep = whole or (tied and place < len(lines) - 1)
            strip = Strip(height + 5, paint, keep, header)
            header = header or strip
            yield strip
        yield Strip(GAP, keep=whole)

    def _lines(self, plain: QFont, bold: QFont) -> Iterator[tuple[Sequence[str], QFont]]:
        yield [column.title for column in self.columns], bold
        yield from (([column.text(row) for column in self.columns], plain) for row in self.rows)
        if self.total:
            yield self.total, bold

    def _paint(
        self, cells: list[str], widths: list[float], font: QFont, line: int, painter: QPainter, box: QRectF
    ) -> None:
        if font.bold():
            edge = box.top() if line else box.bottom() - 0.8
            painter.fillRect(QRectF(box.left(), edge, box.width(), 0.8), QColor(LIGHT.edge))
        elif line % 2 == 0:
            painter.fillRect(box, QColor(LIGHT.stripe))
        left = box.left()
        for column, cell, width in zip(self.columns, cells, widths, strict=True):
            align = (RIGHT if column.right else LEFT) | Qt.AlignmentFlag.AlignVCenter
            write(painter, QRectF(left + PAD, box.top(), width - 2 * PAD, box.height()), cell, font, align=align)
            left += width


def _shared(needs: list[float], room: float) -> list[float]:
    """Spare room is shared evenly; where there is too little, the widest columns give way."""
    if sum(needs) <= room:
        return [need + (room - sum(needs)) / len(needs) for need in needs]
    rising = sorted(needs)
    widest = max((room - sum(rising[:kept])) / (len(needs) - kept) for kept in range(len(needs)))
    return [min(need, widest) for need in needs]
