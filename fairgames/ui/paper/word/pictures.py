"""Drawings as pictures in a Word document, sharp enough to print, and described for those who cannot see them."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from docx.oxml import OxmlElement
from docx.shared import Pt
from docx.text.paragraph import Paragraph
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from fairgames.ui.paper.word.text import element, storable

DOTS_TO_A_POINT = 300 / 72
CLEARANCE = 12


def add_picture(paragraph: Paragraph, size: QSizeF, paint: Callable[[QPainter, QRectF], object], told: str) -> Any:
    """`size` is in points. Gives the element that holds the picture."""
    image = QImage((size * DOTS_TO_A_POINT).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.scale(DOTS_TO_A_POINT, DOTS_TO_A_POINT)
        paint(painter, QRectF(QPointF(), size))
    png = QBuffer()
    image.save(png, "PNG")  # type: ignore[call-overload]
    inline = paragraph.add_run().add_picture(BytesIO(png.data().data()), Pt(size.width()), Pt(size.height()))._inline
    inline.docPr.set("descr", storable(told))
    return inline


def float_right(inline: Any) -> None:
    """Move a picture to the right margin, with the text beside it."""
    gaps = {"distT": "0", "distB": "0", "distL": str(Pt(CLEARANCE)), "distR": "0"}
    manner = {"simplePos": "0", "relativeHeight": "1", "behindDoc": "0", "locked": "0", "layoutInCell": "1"}
    anchor = OxmlElement("wp:anchor", gaps | manner | {"allowOverlap": "0"})
    across = OxmlElement("wp:positionH", {"relativeFrom": "margin"})
    across.append(element("wp:align", text="right"))
    down = OxmlElement("wp:positionV", {"relativeFrom": "paragraph"})
    down.append(element("wp:posOffset", text="0"))
    extent, *rest = inline
    wrap = OxmlElement("wp:wrapSquare", {"wrapText": "left"})
    anchor.extend([OxmlElement("wp:simplePos", {"x": "0", "y": "0"}), across, down, extent, wrap, *rest])
    inline.getparent().replace(inline, anchor)
