"""The one writer of Word documents, which takes any `Handout`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Pt
from docx.text.paragraph import Paragraph
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPageSize

from fairgames.common.atomic import atomically
from fairgames.lesson.papers.parts import Exercise, Handout, Opening, Pictured, Prose
from fairgames.sheets.diagrams.diagram import Grid, TwoWayTable
from fairgames.sheets.sheet import Listing
from fairgames.ui.paper.pages import paper_size
from fairgames.ui.paper.pictures import PaperDiagram, picture_beside
from fairgames.ui.paper.word import styles, tables
from fairgames.ui.paper.word.pictures import add_picture, float_right
from fairgames.ui.paper.word.text import write
from fairgames.ui.pieces.spread import draw_spread

PIECES_HEIGHT = 50


def write_docx(handout: Handout, title: str, path: Path) -> Iterator[None]:
    """`title` goes at the foot of each page."""
    writer = _Writer(handout, title)
    for section in handout.sections:
        if section.title:
            writer.paragraph(section.title, styles.HEADING, stacking=False)
        for content in section.contents:
            FORMS[type(content)](writer, content)
            yield
    with atomically(path) as draft:
        writer.document.save(str(draft))


class _Writer:
    """A document that has its title and its blanks, and takes the rest a part at a time."""

    def __init__(self, handout: Handout, title: str) -> None:
        page = paper_size().size(QPageSize.Unit.Point)
        self.document = styles.new_document(title, page)
        self._handout, self._room = handout, page - QSizeF(2, 2) * styles.MARGIN
        self._asked = 0
        self.paragraph(handout.title, styles.TITLE, stacking=False)
        self.paragraph(handout.beneath, styles.SUBTITLE, stacking=False)
        if handout.blanks:
            self._blanks(handout.blanks)

    def paragraph(self, text: str, style: str | None = None, *, keep: bool = False, stacking: bool = True) -> Paragraph:
        """With `keep`, it shares a page with the next."""
        write(paragraph := self.document.add_paragraph(style=style), text, stacking=stacking)
        paragraph.paragraph_format.keep_with_next = keep or None
        return paragraph

    def _blanks(self, blanks: Sequence[tuple[str, float, str]]) -> None:
        line, ends = self.paragraph("", styles.BLANKS), list(accumulate(share for _, share, _ in blanks))
        stops = line.paragraph_format.tab_stops
        for (caption, _, text), end in zip(blanks, ends, strict=True):
            write(line, f"{caption}  " if end == ends[0] else f"   {caption}  ", stacking=False)
            write(line, text, "Strong", stacking=False)
            if not text:
                line.add_run("\t")
            stops.add_tab_stop(Pt(self._room.width() * end / ends[-1]), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES)

    def opening(self, opening: Opening) -> None:
        pieces, rules = picture_beside(opening, self._handout), opening.rules or self._handout.rules
        paragraphs = list(map(self.paragraph, opening.paragraphs))
        if pieces and paragraphs:
            wide = min(self._room.width() / 3, PIECES_HEIGHT * sum(art.width for art, _ in pieces) / 100)
            size, told = QSizeF(wide, PIECES_HEIGHT), f"What {rules.title} is played with."
            picture = add_picture(paragraphs[0], size, lambda painter, box: draw_spread(painter, box, pieces), told)
            float_right(picture)
        if opening.caution:
            self.paragraph(opening.caution, styles.NOTE)

    def prose(self, prose: Prose) -> None:
        for text in prose.text.split("\n"):
            write(self.paragraph("", keep=prose.leads), text, "Strong" if prose.strong else None)

    def exercise(self, exercise: Exercise) -> None:
        if exercise.text.startswith(number := f"{self._asked + 1}. "):
            self._asked += 1
            self.paragraph(exercise.text.removeprefix(number), styles.QUESTION)
        elif exercise.text:
            self.paragraph(exercise.text, keep=True)
        if exercise.answer:
            style, lines = styles.ANSWER, exercise.answer.split("\n")
        else:
            style, lines = styles.RULED, ["\t"] * exercise.lines
        for count, line in enumerate(lines, 1):
            self.paragraph(line, style, keep=count < len(lines) or not exercise.lines)

    def listing(self, listing: Listing) -> None:
        tables.add_listing(self.document, listing, self._room.width())

    def pictured(self, pictured: Pictured) -> None:
        diagram, width = pictured.diagram, self._room.width()
        if isinstance(diagram, Grid) and tables.fits_a_table(diagram):
            tables.add_grid(self.document, diagram, width)
        elif isinstance(diagram, TwoWayTable):
            tables.add_two_way_table(self.document, diagram, width)
        else:
            drawing, *_ = PaperDiagram.of(pictured).strips(self._room)
            assert drawing.paint
            size = QSizeF(width, drawing.height - drawing.give)
            add_picture(self.paragraph("", styles.PICTURE), size, drawing.paint, diagram.description)


FORMS: dict[type, Callable[[_Writer, Any], None]] = {
    Opening: _Writer.opening,
    Prose: _Writer.prose,
    Exercise: _Writer.exercise,
    Listing: _Writer.listing,
    Pictured: _Writer.pictured,
}
