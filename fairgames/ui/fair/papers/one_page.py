"""Keeping a paper that is only a little too long to one page."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from fairgames.ui.paper.blocks import Block, Strip, stacked

SCALES = 1, 0.95, 0.9, 0.85, 0.8


class OnePage(Struct, frozen=True):
    """Blocks that begin a page, and are printed smaller if that keeps them on it. Otherwise they run on."""

    blocks: Sequence[Block]

    def strips(self, page: QSizeF) -> Iterator[Strip | Callable[[], None] | None]:
        yield Strip(0, breaks=True)
        for scale in SCALES:
            strips = [it for block in self.blocks for it in block.strips(page / scale) if isinstance(it, Strip)]
            if (height := scale * stacked(strips)) <= page.height():
                yield Strip(height, partial(_paint, strips, scale))
                return
            yield None
        for block in self.blocks:
            yield from block.strips(page)


def _paint(strips: Sequence[Strip], scale: float, painter: QPainter, box: QRectF) -> None:
    painter.translate(box.topLeft())
    painter.scale(scale, scale)
    top = 0.0
    for strip in strips:
        if strip.paint:
            painter.save()
            strip.paint(painter, QRectF(0, top, box.width() / scale, strip.height))
            painter.restore()
        top += strip.height
