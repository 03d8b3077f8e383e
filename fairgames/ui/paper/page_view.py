"""Pages on screen, one under another. Only those in sight are drawn, and in a job."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, QSize, Qt, Slot
from PySide6.QtGui import QColor, QImage, QPageLayout, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from fairgames.common.words import counted
from fairgames.models.kit.jobs import Runner
from fairgames.ui.kit.theme import theme
from fairgames.ui.paper.pages import Pages

GAP = 14
WIDEST = 900


class PageView(QAbstractScrollArea):
    """The preview's scrolling view of the pages."""

    def __init__(self, layout: QPageLayout) -> None:
        super().__init__()
        self.pages: Pages | None = None
        self.set_layout(layout)
        self._message = ""
        self._whole = False
        self._images: dict[int, QImage] = {}
        """What is out of date stays until its replacement is ready, so that typing does not flicker."""
        self._fresh: set[int] = set()
        self._drawing: list[int] = []
        self._runner = Runner(self)
        self._runner.produced.connect(self._take)
        self.setAccessibleName("Preview")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    @property
    def drawn(self) -> bool:
        """Whether every page in sight is up to date."""
        return self.pages is not None and self._fresh.issuperset(self._in_sight())

    def page_rect(self, number: int) -> QRect:
        """Where a page is, in the viewport."""
        size = self._size()
        top = GAP + (number - 1) * self._pitch() - self.verticalScrollBar().value()
        return QRect((self.viewport().width() - size.width()) // 2, top, size.width(), size.height())

    def set_layout(self, layout: QPageLayout) -> None:
        self._sheet = layout.fullRect(QPageLayout.Unit.Point)
        self._inside = layout.paintRect(QPageLayout.Unit.Point)

    def show_pages(self, pages: Pages) -> None:
        self.pages, self._message = pages, ""
        self.setAccessibleDescription(counted(len(pages), "page"))
        self._refit()

    @Slot(bool)
    def show_whole(self, whole: bool) -> None:
        """Fit a whole page into the view, or else a page's width. The page in the middle stays in sight."""
        bar = self.verticalScrollBar()
        passed = (bar.value() + self.viewport().height() // 2) // self._pitch()
        self._whole = whole
        self._refit()
        bar.setValue(passed * self._pitch())

    def turn(self, way: int) -> None:
        """Scroll a screenful up (-1) or down (1)."""
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + way * bar.pageStep())

    def say(self, message: str) -> None:
        """Show `message` in place of any pages."""
        self.pages, self._message = None, message
        self._images.clear()
        self.setAccessibleDescription(message)
        self._refit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._draw_missing()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, room = theme().colours, self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(room, QColor(colours.line))
            painter.setPen(QColor(colours.ink))
            flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
            painter.drawText(room.adjusted(40, 0, -40, 0), flags, self._message)
            for number in self._in_sight():
                box = self.page_rect(number)
                painter.fillRect(box.translated(2, 3), QColor(0, 0, 0, 60))
                painter.fillRect(box, Qt.GlobalColor.white)
                if number in self._images:
                    painter.drawImage(box, self._images[number])
            if self.hasFocus():
                painter.setPen(QPen(QColor(colours.focus), 6))
                painter.drawRect(room)

    def _size(self) -> QSize:
        room, shape = self.viewport().size() - QSize(2 * GAP, 2 * GAP), self._sheet.height() / self._sheet.width()
        width = max(1, min(room.width(), int(room.height() / shape) if self._whole else WIDEST))
        return QSize(width, round(width * shape))

    def _pitch(self) -> int:
        return self._size().height() + GAP

    def _in_sight(self) -> range:
        top, pitch = self.verticalScrollBar().value(), self._pitch()
        return range(top // pitch + 1, min(len(self.pages or ()), (top + self.viewport().height()) // pitch + 1) + 1)

    def _refit(self) -> None:
        self._runner.stop()
        self._fresh.clear()
        bar, room = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, len(self.pages or ()) * self._pitch() + GAP - room))
        bar.setPageStep(self._pitch() if self._whole else room)
        bar.setSingleStep(40)
        self._draw_missing()

    def _draw_missing(self) -> None:
        sight = self._in_sight()
        near = range(sight.start - 1, sight.stop + 1)
        self._images = {number: image for number, image in self._images.items() if number in near}
        self._fresh &= set(near)
        missing = [number for number in sight if number not in self._fresh]
        if self.pages and missing and not (self._runner.busy and set(missing) <= set(self._drawing)):
            self._drawing = missing
            self._runner.start(self._drawn(self.pages, missing, self._size() * self.devicePixelRatioF()))
        self.viewport().update()

    def _drawn(self, pages: Pages, numbers: list[int], size: QSize) -> Iterator[tuple[int, QImage] | None]:
        for number in numbers:
            image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(Qt.GlobalColor.white)
            with QPainter(image) as painter:
                painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
                painter.scale(*[size.width() / self._sheet.width()] * 2)
                painter.translate(self._inside.topLeft())
                painter.scale(*[self._inside.width() / pages.size.width()] * 2)
                yield from pages.paint(painter, number)
            yield number, image

    @Slot(object)
    def _take(self, drawn: tuple[int, QImage]) -> None:
        number, self._images[number] = drawn
        self._fresh.add(number)
        self.viewport().update()
