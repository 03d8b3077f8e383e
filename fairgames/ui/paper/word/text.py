"""Plain text in a Word paragraph, with its fractions as equations."""

import re
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from fairgames.sheets.stacked import Stacked, with_stacks

# Within a line, Word draws a fraction's figures at about seven tenths of this.
FRACTION_POINTS = 13
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Word draws these marks as boxes. It has a setting for a run that reads from the right.
_ISOLATE = re.compile("[\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}]")
# A line must not end between a minus and its money.
_MINUS = re.compile(r"(?<![^ (])-(?=[^\s-])")
_FROM_THE_RIGHT = re.compile("([\u0590-\u08ff]+(?: [\u0590-\u08ff]+)*)")


def element(tag: str, *children: Any, text: str | None = None, **attributes: object) -> Any:
    """A part of the document for which the library has no call of its own."""
    prefix = tag.partition(":")[0]
    made: Any = OxmlElement(tag, {qn(f"{prefix}:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    if text is not None:
        made.text = text
    return made


def storable(text: str) -> str:
    return _ISOLATE.sub("", _NOT_IN_XML.sub(" ", text))


def write(paragraph: Paragraph, text: str, style: str | None = None, *, stacking: bool = True) -> None:
    """`style` is a character style, such as Strong."""
    text = storable(text)
    parts = with_stacks(text) if stacking else [text]
    if len(parts) == 1 and isinstance(parts[0], Stacked):
        # Word would centre an equation that stood alone.
        parts.append(" ")
    for part in parts:
        if isinstance(part, Stacked):
            halves = element("m:num", _figure(part.top)), element("m:den", _figure(part.bottom))
            paragraph._p.append(element("m:oMath", element("m:f", *halves)))
            continue
        for place, words in enumerate(_MINUS.split(part)):
            if place:
                paragraph.add_run(style=style).element.append(element("w:noBreakHyphen"))
            for turn, run in enumerate(_FROM_THE_RIGHT.split(words)):
                if run:
                    paragraph.add_run(run, style).font.rtl = True if turn % 2 else None


def _figure(digits: str) -> Any:
    font = element("w:rFonts", ascii="Cambria Math", hAnsi="Cambria Math")
    return element("m:r", element("w:rPr", font, element("w:sz", val=2 * FRACTION_POINTS)), element("m:t", text=digits))
