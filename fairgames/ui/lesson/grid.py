"""The table of a tally, whose counts are typed, pasted or clicked up."""

from collections.abc import Callable
from functools import partial
from itertools import count, takewhile

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, Qt, Signal, Slot
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QLineEdit,
    QMenu,
    QWidget,
)

from fairgames.lesson.pasting.counts import Paste
from fairgames.models.kit.table import Index
from fairgames.models.lesson.counts import GOES, Counts, Holds, Place
from fairgames.ui.kit.name_dialog import ask_name
from fairgames.ui.kit.table_view import TableView
from fairgames.ui.lesson.cells import ENTER, OVERLAP, Cells, plus_box
from fairgames.ui.lesson.paste_dialog import PasteDialog

_Key = Qt.Key
_STEPS = {_Key.Key_Plus: 1, _Key.Key_Equal: 1, _Key.Key_Space: 1, _Key.Key_Minus: -1}
_SIDEWAYS = {_Key.Key_Left: -1, _Key.Key_Right: 1}
MOST_MEASURED = 40
NOT_TYPED = "This cell is filled in for you. Type under Prediction, or under a group."


class CountsGrid(TableView):
    """The table of a tally.

    Shows as many groups as fit, so that the results and their pooled figures never scroll out of sight.
    """

    turned = Signal()

    def __init__(self, counts: Counts) -> None:
        super().__init__("Tally", counts)
        self._counts = counts
        self._cursor = (-1, -1)
        self._typing: tuple[str, Place, str] | None = None
        """The key, the column and the text of the count that was being typed when the rows were listed afresh."""
        self.shown_groups = range(0)
        """Their columns."""
        self._last_wanted: int | None = None
        self._group_count = 0
        self.setSortingEnabled(False)
        self.setShowGrid(True)
        self.setSelectionBehavior(self.SelectionBehavior.SelectItems)
        triggers = self.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed)
        self.setItemDelegate(Cells(self, counts))
        header = self.horizontalHeader()
        header.setProperty("role", "narrow")
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._show_heading_menu)
        header.sectionDoubleClicked.connect(self._rename)
        counts.modelAboutToBeReset.connect(self._note_cursor)
        counts.modelReset.connect(self._place_cursor)
        counts.unsure.connect(self._check_paste)
        counts.headerDataChanged.connect(self._fit_soon)

    def finish_editing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    @property
    def group_columns(self) -> list[int]:
        return [column for column, place in enumerate(self._counts.places) if place.holds is Holds.GROUP]

    def turn(self, way: int) -> None:
        """To the earlier groups (-1) or the later (1)."""
        self.finish_editing()
        self._last_wanted = self.shown_groups[-1] + way * len(self.shown_groups)
        self._fit()
        if self.isColumnHidden((here := self.currentIndex()).column()):
            self.setCurrentIndex(here.siblingAtColumn(self.shown_groups[0]))

    def start_over(self) -> None:
        """For another tally, where the last one's cursor may be on a count that typing would replace."""
        if self.currentIndex().isValid() and self._counts.rowCount() > 1:
            self.setCurrentIndex(self._counts.next_to_fill())

    def moveCursor(self, action: TableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab, from a count being typed, passes over the cells that are filled in for you."""
        if not (way := {action.MoveNext: 1, action.MovePrevious: -1}.get(action)):
            return super().moveCursor(action, modifiers)
        here, across = self.currentIndex(), self._counts.columnCount()
        places = count(here.row() * across + here.column() + way, way)
        onward = takewhile(QModelIndex.isValid, (self._counts.index(*divmod(place, across)) for place in places))
        return next((cell for cell in onward if cell.flags() & Qt.ItemFlag.ItemIsEditable), here)

    def currentChanged(self, current: Index, previous: Index) -> None:
        if current.isValid() and self.isColumnHidden(column := current.column()):
            self._last_wanted = column + (len(self.shown_groups) - 1 if column < self.shown_groups.start else 0)
            self._fit()
        super().currentChanged(current, previous)

    @Slot()
    def copy(self) -> None:
        chosen = self.selectedIndexes()
        if len(chosen) < 2:
            self.copy_table()
        else:
            columns = [self._counts.columns[place] for place in sorted({index.column() for index in chosen})]
            self.copy_cells(list(map(self._counts.row_at, self.selected_places())), columns)

    @Slot()
    def paste(self) -> None:
        corner = min(self.selectedIndexes(), key=lambda it: (it.column(), it.row()), default=QModelIndex())
        self._counts.paste(QApplication.clipboard().text(), corner)

    def menu(self) -> QMenu:
        menu, counts, column = QMenu(self), self._counts, self.currentIndex().column()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("&Paste", self.paste)
        menu.addAction("&Copy", self.copy)
        menu.addAction("&Save as CSV…", self.save_csv)
        menu.addSeparator()
        if counts.group_at(column):
            menu.addAction("Re&name this group…", partial(self._rename, column))
            menu.addAction("&Remove this group", partial(counts.remove_group, column))
        menu.addAction("Clear the goes played &here", counts.clear_played_here)
        return menu

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._begin()
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, key = self.currentIndex(), _Key(event.key())
        if self.state() == self.State.EditingState:
            super().keyPressEvent(event)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif key in _STEPS and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._counts.step(here, _STEPS[key])
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            self._counts.clear_cells(self.selectedIndexes())
        elif key in _SIDEWAYS and self.isColumnHidden(beside := here.column() + _SIDEWAYS[key]):
            self.setCurrentIndex(here.siblingAtColumn(beside))
        elif key in ENTER:
            self.edit(here, self.EditTrigger.EditKeyPressed, event)
        elif key == _Key.Key_Escape:
            self._counts.refused.emit("")
        elif event.text().isalnum() and not here.flags() & Qt.ItemFlag.ItemIsEditable:
            self._counts.refused.emit(NOT_TYPED)
        elif key != _Key.Key_F6:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        plus = self._plus_at(event)
        super().mousePressEvent(event)
        if plus:
            self._counts.step(self.currentIndex(), 1)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a plus are two goes."""
        if self._plus_at(event):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes down the column, and from its foot to the top of the next group."""
        if self.indexWidget(self.currentIndex()) is editor or hint == hint.NoHint:
            super().closeEditor(editor, hint)
        if hint == hint.SubmitModelCache and not self.accessibleDescription():
            here = self.currentIndex()
            below = here.siblingAtRow(here.row() + 1)
            tops = (here.sibling(0, column) for column in range(here.column() + 1, len(self._counts.columns)))
            onward = next((top for top in tops if self._counts.holds(top) is Holds.GROUP), here)
            self.setCurrentIndex(below if self._counts.holds(below) else onward)

    def sizeHint(self) -> QSize:
        rows = self._counts.rowCount() * self._row_height()
        return QSize(sum(self._needed_widths()) + 16, rows + self.horizontalHeader().sizeHint().height() + 16)

    def least_width(self) -> int:
        """With two groups showing."""
        widths = self._needed_widths()
        return self.sizeHint().width() - sum(widths[column] for column in self.group_columns[:-2])

    def _needed_widths(self) -> list[int]:
        counts, metrics, heading = self._counts, self.fontMetrics(), self.horizontalHeader().fontMetrics()
        rows = [*counts.rows[:MOST_MEASURED], *counts.rows[-1:]]
        (font := self.font()).setBold(True)
        bold, plus = QFontMetrics(font), plus_box(QRect(0, 0, 0, self._row_height())).width() - OVERLAP
        widths = []
        for place, column in zip(counts.places, counts.columns, strict=True):
            title = max(map(heading.horizontalAdvance, column.title.split(" ", 1))) + 10
            cells = []
            for row in rows:
                measure = bold if row is GOES or place.holds is Holds.SHARE else metrics
                beside = plus if place.holds is Holds.GROUP and row is not GOES else 0
                # With room for two digits, so that columns do not jump as they are filled.
                cells.append(measure.horizontalAdvance(column.text(row).rjust(2, "0")) + beside + 18)
            widths.append(max([min(title, 5 * metrics.height()) if place.holds is Holds.GROUP else title, *cells]))
        return widths

    def _row_height(self) -> int:
        return round(self.fontMetrics().height() * 1.5)

    @Slot()
    def _fit(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self._row_height())
        if not (groups := self.group_columns):
            return
        widths, room = dict(enumerate(self._needed_widths())), self.viewport().width()
        fixed = sum(widths.values()) - sum(widths[column] for column in groups) - widths[0] + self._shortest(widths[0])
        shown = self.shown_groups = self._groups_within(room - fixed, widths)
        for column in list(widths):
            self.setColumnHidden(column, hidden := column in groups and column not in shown)
            if hidden:
                del widths[column]
        if (spare := room - sum(widths.values())) < 0:
            widths[0] = max(widths[0] + spare, self._shortest(widths[0]))
        # What is left goes after the groups, so that a new one does not move the plus that is being clicked.
        share = min(max(0, spare) // len(widths), self.fontMetrics().height())
        widths[groups[-1] + 1] += max(0, spare) - share * len(widths)
        for column, width in widths.items():
            self.setColumnWidth(column, width + share)
        self.turned.emit()

    def _groups_within(self, room: int, widths: dict[int, int]) -> range:
        """The latest groups, unless others were turned to or the cursor is on one."""
        groups, cursor = self.group_columns, self.currentIndex().column()

        def around(column: int) -> range:
            first, last, used = column, column, widths[column]
            while first > groups[0] and used + widths[first - 1] <= room:
                first -= 1
                used += widths[first]
            while last < groups[-1] and used + widths[last + 1] <= room:
                last += 1
                used += widths[last]
            return range(first, last + 1)

        wanted, self._last_wanted = self._last_wanted, None
        if wanted is not None:
            return around(min(max(wanted, groups[0]), groups[-1]))
        grown, self._group_count = len(groups) != self._group_count, len(groups)
        shown = around(groups[-1] if grown or not self.shown_groups else min(self.shown_groups[-1], groups[-1]))
        typing = self.state() == self.State.EditingState or self.hasFocus()
        return around(cursor) if typing and cursor in groups and cursor not in shown else shown

    def _plus_at(self, event: QMouseEvent) -> bool:
        index = self.indexAt(spot := event.position().toPoint())
        left = event.button() == Qt.MouseButton.LeftButton
        return left and self._counts.holds(index) is Holds.GROUP and plus_box(self.visualRect(index)).contains(spot)

    def _begin(self) -> None:
        """Put the cursor where the lesson has got to: on the prediction, or on the first empty group."""
        if not self.currentIndex().isValid() and self._counts.rowCount() > 1:
            self.setCurrentIndex(self._counts.next_to_fill())

    @Slot(object, object)
    def _check_paste(self, paste: Paste, take: Callable[[], object]) -> None:
        PasteDialog(self, paste, self._counts.rows, take).open()

    @Slot(QPoint)
    def _show_heading_menu(self, spot: QPoint) -> None:
        header = self.horizontalHeader()
        self.setCurrentIndex(self._counts.index(0, header.logicalIndexAt(spot)))
        self.menu().popup(header.mapToGlobal(spot))

    @Slot(int)
    def _rename(self, column: int) -> None:
        if name := self._counts.group_at(column):
            ask_name(self, "Rename group", name, partial(self._counts.rename_group, column))

    @Slot()
    def _note_cursor(self) -> None:
        if (here := self.currentIndex()).isValid():
            self._cursor = here.row(), here.column()
        if isinstance(editor := self.indexWidget(here), QLineEdit):
            self._typing = self._counts.rows[here.row()].key, self._counts.places[here.column()], editor.text()
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    @Slot()
    def _place_cursor(self) -> None:
        row, column = self._cursor
        self.setCurrentIndex(
            self._counts.index(min(row, len(self._counts.rows) - 1), min(column, len(self._counts.columns) - 1))
        )
        if self.hasFocus():
            self._begin()
        self._type_on()
        self.updateGeometry()

    def _type_on(self) -> None:
        keys = [row.key for row in self._counts.rows[:-1]]
        if not (self._typing and keys):
            return
        (key, place, text), self._typing = self._typing, None
        if key in keys and place in self._counts.places:
            self.setCurrentIndex(index := self._counts.index(keys.index(key), self._counts.places.index(place)))
            self.edit(index)
            if isinstance(editor := self.indexWidget(index), QLineEdit):
                editor.setText(text)
                editor.setModified(True)
