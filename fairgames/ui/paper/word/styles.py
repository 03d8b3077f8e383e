"""An empty Word document with a paper's page, styles, numbering and footer. Lengths are in points."""

from datetime import UTC, datetime
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from PySide6.QtCore import QSizeF

from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.word.text import element, write

MARGIN = 46
INDENT = 20
# With the type's own height, it leaves room for handwriting.
ABOVE_A_LINE = 8
FONT = "Arial"

TITLE, SUBTITLE, HEADING, NOTE, PICTURE = "Title", "Subtitle", "Heading 1", "Note", "Picture"
QUESTION, ANSWER, RULED, BLANKS, CELL = "Question", "Answer", "Line to write on", "Name and date", "Table text"


def new_document(title: str, page: QSizeF) -> Document:
    document = docx.Document()
    section, width = document.sections[0], page.width() - 2 * MARGIN
    section.page_width, section.page_height = Pt(page.width()), Pt(page.height())
    section.left_margin = section.right_margin = section.top_margin = Pt(MARGIN)
    section.bottom_margin, section.footer_distance = Pt(MARGIN + 8), Pt(30)
    _disown_template(document, title)
    _style(document, "Normal", 10.5, after=6).paragraph_format.line_spacing = 1
    _style(document, TITLE, 22, after=2).font.bold = True
    _style(document, SUBTITLE, 11, LIGHT.muted, after=4).font.italic = False
    _style(document, HEADING, 13, LIGHT.accent, before=10, after=4)
    _style(document, NOTE, 9, LIGHT.muted, before=3, after=6)
    _style(document, PICTURE, after=4).paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    _style(document, CELL, 9.5, before=2, after=2)
    _style(document, BLANKS, before=10, after=4)
    answer = _style(document, ANSWER, colour=LIGHT.focus, after=4)
    answer.font.bold, answer.paragraph_format.left_indent = True, Pt(INDENT)
    ruled = _style(document, RULED, colour=LIGHT.edge, before=ABOVE_A_LINE).paragraph_format
    ruled.tab_stops.add_tab_stop(Pt(width), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES)
    question = _style(document, QUESTION, before=8, after=3)
    question.paragraph_format.keep_with_next = question.paragraph_format.keep_together = True
    _number(document, question)
    _foot(document, title, width)
    return document


def _disown_template(document: Document, title: str) -> None:
    """The library's template has an author, a date, a language and a picture of itself, and is for an old Word."""
    about = document.core_properties
    about.title, about.author, about.comments = "".join(filter(str.isprintable, title))[:255], "Fair Games", ""
    about.created = about.modified = datetime.now(UTC)
    for language in document.styles.element.xpath("//w:lang"):
        language.getparent().remove(language)
    links = document.part.package.rels
    for key in [key for key, link in links.items() if link.reltype.endswith("/thumbnail")]:
        del links[key]
    for setting in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")


def _style(
    document: Document, name: str, size: float = 0, colour: str = "", *, before: float = 0, after: float = 0
) -> Any:
    styles = document.styles
    if name not in styles:
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    style = styles[name]
    # The theme's fonts would win over a named one.
    for unwanted in style.element.xpath("w:rPr/w:rFonts | w:rPr/w:color | w:rPr/w:spacing | w:pPr/w:pBdr"):
        unwanted.getparent().remove(unwanted)
    style.quick_style, style.font.name = True, FONT
    style.font.size = Pt(size) if size else None
    style.font.color.rgb = RGBColor.from_string(colour[1:].upper()) if colour else None
    style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(after)
    return style


def _number(document: Document, style: Any) -> None:
    """Word numbers the questions, so that they stay in order when one is added or taken out."""
    numbering = document.part.numbering_part.element
    free = 1 + max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")))
    level = element(
        "w:lvl",
        element("w:start", val=1),
        element("w:numFmt", val="decimal"),
        element("w:pStyle", val=style.style_id),
        element("w:lvlText", val="%1."),
        element("w:pPr", element("w:ind", left=Pt(INDENT).twips, hanging=Pt(INDENT).twips)),
        element("w:rPr", element("w:b")),
        ilvl=0,
    )
    numbering.insert(0, element("w:abstractNum", level, abstractNumId=free))
    style.element.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = numbering.add_num(free).numId


def _foot(document: Document, title: str, width: float) -> None:
    stops = _style(document, "Footer", 8, LIGHT.muted).paragraph_format.tab_stops
    stops.clear_all()
    stops.add_tab_stop(Pt(width), WD_TAB_ALIGNMENT.RIGHT)
    foot = document.sections[0].footer.paragraphs[0]
    write(foot, title, stacking=False)
    for words, field in (("\tPage ", "PAGE"), (" of ", "NUMPAGES")):
        foot.add_run(words)
        for part in (
            element("w:fldChar", fldCharType="begin"),
            element("w:instrText", text=field),
            element("w:fldChar", fldCharType="end"),
        ):
            foot.add_run().element.append(part)
