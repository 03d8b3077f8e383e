"""The history's cell for a go of several moves."""

from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from fairgames.models.kit.table import Index
from fairgames.sheets.words.goes import THEN

PADDING = 16


class MovesCell(QStyledItemDelegate):
    """A delegate that shows as many whole moves as fit, and those the latest."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        moves, room = option.text.split(THEN), option.rect.width() - PADDING
        while len(moves) > 1 and option.fontMetrics.horizontalAdvance(option.text) > room:
            del moves[0]
            option.text = THEN.join(["…", *moves])
