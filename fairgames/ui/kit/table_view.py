"""The view of every table: headers that sort, columns that fit, copying and saving."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QItemSelectionModel, QPointF, QRect, QSize, Qt, QTimer, Slot
from PySide6.QtGui import QAction, QColor, QContextMenuEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionHeader,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.table import TONE_ROLE, Index, Table
from fairgames.sheets.columns import Column
from fairgames.ui.kit.dialogs import choose_to_save, mention, save_in_background
from fairgames.ui.kit.theme import theme

# Rows from each end that are measured to fit the columns.
SAMPLE = 15
# So that a paste straight after a copy gets these cells. More rows are copied in the background.
COPIED_AT_ONCE = 1_000
MOST_OF_THE_WINDOW = 0.6
CELL_PADDING = 16
INDENT, MOST_INDENT = "\N{EN SPACE}", 4


class TableView(QTableView):
    """The widget that shows a `Table`. `name` is its accessible name; `empty` says what to do if it has no rows."""

    _lines = 9

    def __init__(self, name: str, table: Table[Any], empty: str = "") -> None:
        super().__init__()
        # To name a widget that Qt made, PySide would load every kind of widget, which slows the start.
        self.setViewport(cells := QWidget(autoFillBackground=True))
        cells.setBackgroundRole(QPalette.ColorRole.Base)
        self.table = table
        self.empty = empty
        self.roomy: int | None = None
        """The column that gets most of any spare width."""
        self.separators: dict[int, str] = {}
        """By column, what parts the items of a cell. Of too many to fit, the last are shown, and those whole."""
        self.setAccessibleName(name)
        self._measured: dict[tuple[str, str], list[int]] = {}
        # Before the view hears of a change, as it then lays itself out.
        for change in (table.modelReset, table.rowsInserted, table.rowsRemoved, table.dataChanged, table.layoutChanged):
            change.connect(self._forget_widths)
        self.setModel(table)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self._header = header = _Header(self)
        self.setHorizontalHeader(header)
        # To paint itself, the header would ask whether each cell of a selected column is selectable.
        header.setSelectionModel(QItemSelectionModel(table, header))
        order = Qt.SortOrder.DescendingOrder if table.descending else Qt.SortOrder.AscendingOrder
        header.setSortIndicator(table.sort_column, order)
        self.setSortingEnabled(True)
        self._dressed = _Dressed(self, header)
        self._copier = Runner(self)
        self._copier.produced.connect(self._put_on_clipboard)
        self._fitter = QTimer(self, singleShot=True, interval=0)
        self._fitter.timeout.connect(self._fit)
        for signal in (table.modelReset, table.rowsInserted, table.dataChanged):
            signal.connect(self._fit_soon)

    def selected_places(self) -> list[int]:
        spans = self.selectionModel().selection().toList()
        return sorted({place for span in spans for place in range(span.top(), span.bottom() + 1)})

    @Slot()
    def copy(self) -> None:
        """Copy the selected rows, or the whole table if none or all are selected."""
        if 0 < len(places := self.selected_places()) < self.table.rowCount():
            self.copy_cells(list(map(self.table.row_at, places)), self.table.columns)
        else:
            self.copy_table()

    @Slot()
    def copy_table(self) -> None:
        self.copy_cells(self.table.shown_rows(), self.table.columns, headed=True)

    def copy_cells(self, rows: list[Any], columns: Sequence[Column], *, headed: bool = False) -> None:
        from fairgames.sheets.table_text import tabbed

        self._copier.stop()
        if len(rows) > COPIED_AT_ONCE:
            self._copier.start(tabbed(columns, rows, headed=headed))
        else:
            self._put_on_clipboard("".join(filter(None, tabbed(columns, rows, headed=headed))))

    @Slot()
    def save_csv(self) -> None:
        choose_to_save(self, self.accessibleName(), {"csv": "CSV table"}, self.write_csv)

    def write_csv(self, path: Path) -> None:
        from fairgames.sheets.table_text import saved_csv

        save_in_background(self, path, saved_csv(path, self.table.columns, self.table.shown_rows()))

    def menu(self) -> QMenu:
        """The menu of the right button and the Menu key, which also sorts for those with no mouse."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("&Copy", self.copy)
        menu.addAction("Copy &table", self.copy_table)
        menu.addAction("&Save as CSV…", self.save_csv)
        sorting = menu.addMenu("Sort &by")
        for place, column in enumerate(self.table.columns):
            sorting.addAction(column.title.replace("&", "&&")).setData(place)
        sorting.triggered.connect(self._sort_by_action)
        return menu

    def sort_by(self, place: int) -> None:
        """As a click on the header does: sort, or reverse."""
        again = place == self.table.sort_column and not self.table.descending
        self.sortByColumn(place, Qt.SortOrder.DescendingOrder if again else Qt.SortOrder.AscendingOrder)

    def sizeHint(self) -> QSize:
        return QSize(sum(self._needed_widths()) + 16, self.minimumSizeHint().height())

    def least_width(self) -> int:
        """The width below which it would scroll sideways."""
        widest = max(widths := self._needed_widths(), default=0)
        return sum(widths) + 16 - widest + self._shortest(widest)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() * 10, self.fontMetrics().height() * 6)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu().popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() == Qt.Key.Key_F6:
            self.sort_by(max(0, self.currentIndex().column()))
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange, QEvent.Type.Show):
            self._fit()
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.table.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme().colours.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(12, 0, -12, 0), flags, self.empty)

    def _needed_widths(self) -> list[int]:
        """Kept until the rows or fonts change, as laying out a page asks a dozen times."""
        if (fonts := (self.font().key(), self._header.font().key())) not in self._measured:
            self._measured[fonts] = self._measure()
        return self._measured[fonts].copy()

    @Slot()
    def _forget_widths(self) -> None:
        self._measured.clear()

    def _measure(self) -> list[int]:
        count = self.table.rowCount()
        rows = [self.table.row_at(place) for place in {*range(count)[:SAMPLE], *range(count)[-SAMPLE:]}]
        width, arrow = self.fontMetrics().horizontalAdvance, self._header.fontMetrics().height() - 2
        return [
            max([self._header.title_width(place) + arrow, *map(width, set(map(column.text, rows)))]) + 18
            for place, column in enumerate(self.table.columns)
        ]

    def _shortest(self, width: int) -> int:
        """What the widest column may be cut down to."""
        return min(width, self.fontMetrics().height() * self._lines)

    @Slot()
    def _fit_soon(self) -> None:
        if self.isVisible():
            self._fitter.start()

    @Slot()
    def _fit(self) -> None:
        # Setting it, even to what it is, repaints every cell.
        if (height := round(self.fontMetrics().height() * 1.5)) != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
        if not (widths := self._needed_widths()):
            return
        if (spare := self.viewport().width() - sum(widths)) < 0:
            # One long name should be cut short before it pushes the other columns out of sight.
            widest = widths.index(max(widths))
            widths[widest] = max(widths[widest] + spare, self._shortest(widths[widest]))
        elif self.roomy is not None:
            widths[self.roomy] += spare * 2 // 3
            spare -= spare * 2 // 3
        share, columns = max(0, spare) // len(widths), self.table.columns
        # The spare width of both would otherwise go to their far sides, and leave the two columns touching.
        indent = INDENT * min(MOST_INDENT, share // self._header.fontMetrics().horizontalAdvance(INDENT))
        self._header.indents = {
            place: indent for place, (before, it) in enumerate(pairwise(columns), 1) if before.right and not it.right
        }
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width + share)
            special = columns[place].tone or place in self._header.indents or place in self.separators
            dressed = self._dressed if special else None
            if self.itemDelegateForColumn(place) is not dressed:
                self.setItemDelegateForColumn(place, dressed)  # type: ignore[arg-type]

    @Slot(object)
    def _put_on_clipboard(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        mention(self, f"{self.accessibleName()} copied")

    @Slot(QAction)
    def _sort_by_action(self, action: QAction) -> None:
        self.sort_by(action.data())


class WideTable(TableView):
    """A table view that claims the width not to scroll sideways, with names cut to no less than `lines` across."""

    def __init__(self, name: str, table: Table[Any], empty: str = "", *, lines: int = 6) -> None:
        self._lines = lines
        super().__init__(name, table, empty)
        table.modelReset.connect(self.updateGeometry)

    def minimumSizeHint(self) -> QSize:
        width = min(self.least_width(), round(MOST_OF_THE_WINDOW * self.window().width()))
        return QSize(width, super().minimumSizeHint().height())


class _Header(QHeaderView):
    """A header that draws its own arrow, as a style sheet's covers the end of a right-aligned title."""

    def __init__(self, view: TableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, view, sectionsClickable=True, stretchLastSection=True)
        self._table = view.table
        self.indents: dict[int, str] = {}
        """The spaces before the text of each left-aligned column that follows a right-aligned one."""

    def initStyleOptionForIndex(self, option: QStyleOptionHeader, place: int) -> None:
        super().initStyleOptionForIndex(option, place)
        if indent := self.indents.get(place):
            option.text = textwrap.indent(option.text, indent)

    def title_width(self, place: int) -> int:
        lines = str(self._table.headerData(place, Qt.Orientation.Horizontal)).split("\n")
        return max(map(self.fontMetrics().horizontalAdvance, lines))

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        painter.save()
        super().paintSection(painter, rect, place)
        painter.restore()
        if place == self.sortIndicatorSection() and self.isSortIndicatorShown():
            column, size = self._table.columns[place], self.fontMetrics().height() / 4
            indent = self.fontMetrics().horizontalAdvance(self.indents.get(place, ""))
            reach = indent + self.title_width(place) + 12 + size
            middle = QPointF(rect.right() - reach if column.right else rect.left() + reach, rect.center().y())
            tip = size * (0.7 if self.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder else -0.7)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme().colours.link))
            painter.drawPolygon([middle + QPointF(x, y) for x, y in ((-size, -tip), (size, -tip), (0, tip))])


class _Dressed(QStyledItemDelegate):
    """A delegate that colours a cell's text as a win or a loss, indents it as its heading is, and cuts a list."""

    def __init__(self, view: TableView, header: _Header) -> None:
        super().__init__(view)
        self._header, self._separators = header, view.separators

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        indent, separator = self._header.indents.get(index.column(), ""), self._separators.get(index.column(), "")
        items, option.text = option.text.split(separator) if separator else [], indent + option.text
        while items[1:] and option.fontMetrics.horizontalAdvance(option.text) > option.rect.width() - CELL_PADDING:
            del items[0]
            option.text = indent + separator.join(["…", *items])
        if tone := index.data(TONE_ROLE):
            option.palette.setColor(QPalette.ColorRole.Text, theme().tone(tone))
