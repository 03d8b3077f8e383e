"""A row that wraps as a sentence does, so that large text makes a page longer and never wider."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

# Dragging the window's edge asks about every width on the way.
_MOST_WIDTHS = 8

_Line = list[tuple[QLayoutItem, int, int]]
"""Each item, with its width and height."""


class FlowLayout(QLayout):
    """A layout that puts its widgets in lines, each at its own size.

    If it `fills`, the widgets of a line take up its spare width by their shares, and the lines any spare height.
    """

    def __init__(self, across: int = 10, down: int = 6, *, fills: bool = True, right: bool = False) -> None:
        super().__init__()
        self._across, self._down, self._fills, self._right = across, down, fills, right
        self._items: list[tuple[QLayoutItem, int]] = []
        # By width, as Qt asks many times over between one change and the next.
        self._wrapped: dict[int, tuple[list[_Line], int]] = {}
        self.setContentsMargins(0, 0, 0, 0)

    def add(self, *widgets: QWidget, share: int = 1) -> "FlowLayout":
        for widget in widgets:
            self.addWidget(widget)
            self._items[-1] = self._items[-1][0], share
        return self

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append((item, 1))
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, place: int) -> QLayoutItem | None:
        return self._items[place][0] if 0 <= place < len(self._items) else None

    def takeAt(self, place: int) -> QLayoutItem | None:
        self._wrapped.clear()
        return self._items.pop(place)[0] if 0 <= place < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._wrap(width)[1]

    def invalidate(self) -> None:
        self._wrapped.clear()
        super().invalidate()

    def sizeHint(self) -> QSize:
        if not self._fills:
            return self.minimumSize()
        hints = [item.sizeHint() for item, _ in self._items if not item.isEmpty()]
        width = sum(hint.width() for hint in hints) + self._across * max(0, len(hints) - 1)
        return QSize(width, max((hint.height() for hint in hints), default=0))

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        if not self._fills:
            for item, _ in self._items:
                size = size.expandedTo(item.minimumSize())
        return size

    def setGeometry(self, box: QRect) -> None:
        super().setGeometry(box)
        (lines, whole), top = self._wrap(box.width()), box.top()
        spare = max(0, box.height() - whole) if self._fills else 0
        for line in lines:
            tall, used = _tallest(line) + spare // len(lines), sum(width + self._across for _, width, _ in line)
            left = box.left() + (box.width() - used + self._across if self._right else 0)
            for item, width, needed in line:
                height = tall if self._fills else needed
                item.setGeometry(QRect(left, top + (tall - height) // 2, width, height))
                left += width + self._across
            top += tall + self._down

    def _wrap(self, room: int) -> tuple[list[_Line], int]:
        """The lines, and their height together."""
        if room not in self._wrapped:
            if len(self._wrapped) > _MOST_WIDTHS:
                self._wrapped.clear()
            lines: list[list[tuple[QLayoutItem, QSize, int]]] = []
            left = 0
            for item, share in self._items:
                if not item.isEmpty():
                    size = item.sizeHint()
                    size.setWidth(min(room, size.width()))
                    if not lines or size.width() > left:
                        lines.append([])
                        left = room
                    lines[-1].append((item, size, share))
                    left -= size.width() + self._across
            sized = [self._sized(line, room) for line in lines]
            self._wrapped[room] = sized, max(0, sum(_tallest(line) + self._down for line in sized) - self._down)
        return self._wrapped[room]

    def _sized(self, line: list[tuple[QLayoutItem, QSize, int]], room: int) -> _Line:
        if not self._fills:
            return [(item, size.width(), size.height()) for item, size, _ in line]
        spare = room - sum(size.width() for _, size, _ in line) - self._across * (len(line) - 1)
        shares, sized = sum(share for _, _, share in line) or 1, []
        for item, size, share in line:
            width = size.width() + spare * share // shares
            sized.append((item, width, item.heightForWidth(width) if item.hasHeightForWidth() else size.height()))
        return sized


def _tallest(line: _Line) -> int:
    return max(height for _, _, height in line)


def flow(*widgets: QWidget, gap: int = 6, right: bool = False) -> QWidget:
    made = QWidget()
    made.setLayout(layout := FlowLayout(gap, gap, fills=False, right=right))
    layout.add(*widgets)
    return made
