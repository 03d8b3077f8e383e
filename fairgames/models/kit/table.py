"""The one table model: every table in the app sorts and filters by this code."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from operator import neg
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Slot

from fairgames.common.order import natural_key
from fairgames.common.work import finish
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.ordering import in_turn, ordered, picked, places_among, ranks_of, shifted
from fairgames.sheets.columns import Column

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex

# More rows than this are sorted in the background, and keep their old order meanwhile.
SORTED_AT_ONCE = 250_000

ROOT = QModelIndex()
TONE_ROLE = Qt.ItemDataRole.UserRole.value
_DISPLAY = Qt.ItemDataRole.DisplayRole.value
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
_ALIGNED = {
    False: Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter,
    True: Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
}


class Table(QAbstractTableModel, Generic[Row]):
    """The Qt model of any rows, as `Column`s read them.

    `rows` keep the order that they came in, which also breaks ties; sorting only permutes what is shown. With
    `latest_first`, the first column numbers the rows, and the table starts sorted down it.
    """

    def __init__(self, columns: Sequence[Column], parent: QObject | None = None, *, latest_first: bool = False) -> None:
        super().__init__(parent)
        self.columns = list(columns)
        self.rows: list[Row] = []
        self.sort_column = 0 if latest_first else -1
        self.descending = self._numbered = latest_first
        # Positions in `rows`. All of them are kept sorted, so that a change of filter needs no sort.
        # Arrays, as going through a shuffled list spends its time fetching each number from memory.
        self._order, self._shown = array("i"), array("i")
        self.is_shown = bytearray()
        """For each of `rows`, whether it passes the filters."""
        self._filters: Sequence[Callable[[Row], bool]] = ()
        self._sorter: Runner | None = None

    @property
    def sorting(self) -> bool:
        """Whether the rows have yet to take the order that was asked for."""
        return bool(self._sorter and self._sorter.busy)

    def row_at(self, place: int) -> Row:
        return self.rows[self._shown[place]]

    def place_of(self, position: int) -> int:
        """Where `rows[position]` is shown."""
        return places_among(self._shown, {position})[0]

    def places_of(self, positions: Collection[int]) -> dict[int, int]:
        """Where each of those rows that are shown is, from the top down."""
        return {self._shown[place]: place for place in places_among(self._shown, positions)}

    def shown_rows(self) -> list[Row]:
        return list(map(self.rows.__getitem__, self._shown))

    def sorted_rows(self) -> list[Row]:
        """In the order shown, those that are filtered out included."""
        return list(map(self.rows.__getitem__, self._order))

    def set_rows(self, rows: Iterable[Row], columns: Sequence[Column] | None = None) -> None:
        self.adopt_rows(list(rows), columns)

    def adopt_rows(self, rows: list[Row], columns: Sequence[Column] | None = None) -> None:
        """Show this very list, which is too long to copy. While it shows, only the table may change it."""
        self.beginResetModel()
        if columns is not None:
            self.columns, self.sort_column = list(columns), -1
        self.rows = rows
        self.is_shown = self._filtered(self.rows)
        self._order = self._whole_order() or in_turn(len(self.rows), descending=self.descending)
        self._shown = self._only_shown(self._order)
        self.endResetModel()

    def set_filter(self, *filters: Callable[[Row], bool]) -> None:
        """Show only the rows that pass every one of `filters`."""
        self.beginResetModel()
        self._filters = filters
        self.is_shown = self._filtered(self.rows)
        self._shown = self._only_shown(self._order)
        self.endResetModel()

    def extend(self, rows: Iterable[Row]) -> None:
        first = len(self.rows)
        self.rows += rows
        self.is_shown += self._filtered(self.rows[first:])
        if len(self.rows) - first > SORTED_AT_ONCE or self.sorting:
            self._order += (added := shifted(in_turn(len(self.rows) - first), 0, first))
            self._show(self._only_shown(added), len(self._shown))
            if not self.sorting:
                self._sort_again()
        elif added := self._sorted(range(first, len(self.rows))):
            at = self._place_for(added[0], self._order)
            together = at == self._place_for(added[-1], self._order)
            self._order[at:at] = added
            self._show(self._only_shown(added))
            if not together:
                self._sort_again()

    def insert(self, position: int, row: Row) -> None:
        """Put a row before `rows[position]`."""
        self.rows.insert(position, row)
        self.is_shown[position:position] = self._filtered([row])
        self._order, self._shown = shifted(self._order, position, 1), shifted(self._shown, position, 1)
        self._order.insert(self._place_for(position, self._order), position)
        self._show(self._only_shown(array("i", [position])))
        self._sort_anew()

    def remove(self, position: int) -> None:
        if self.is_shown[position]:
            self._hide(self.place_of(position))
        del self.rows[position], self.is_shown[position], self._order[places_among(self._order, {position})[0]]
        self._order, self._shown = shifted(self._order, position, -1), shifted(self._shown, position, -1)
        self._sort_anew()

    def replace(self, position: int, row: Row) -> None:
        """Change one row, and move it to where it now belongs, which may be out of sight."""
        place = self.place_of(position) if self.is_shown[position] else None
        self.rows[position] = row
        self.is_shown[position] = self._filtered([row])[0]
        del self._order[places_among(self._order, {position})[0]]
        self._order.insert(self._place_for(position, self._order), position)
        if place is None:
            self._show(self._only_shown(array("i", [position])))
        elif not self.is_shown[position]:
            self._hide(place)
        else:
            self.dataChanged.emit(self.index(place, 0), self.index(place, len(self.columns) - 1))
            neighbours = self._shown[max(0, place - 1) : place + 2]
            if neighbours != self._sorted(sorted(neighbours)):
                with self._keeping_selection():
                    del self._shown[place]
                    self._shown.insert(self._place_for(position, self._shown), position)
        self._sort_anew()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        wanted = column, order == Qt.SortOrder.DescendingOrder
        if wanted != (self.sort_column, self.descending):
            self.sort_column, self.descending = wanted
            self._sort_again()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._shown)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _ALIGNMENT, TONE_ROLE) or not index.isValid():
            return None
        column = self.columns[index.column()]
        if role == _ALIGNMENT:
            return _ALIGNED[column.right]
        read = column.text if role == _DISPLAY else column.tone
        return read(self.row_at(index.row())) if read else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        return column.title if role == _DISPLAY else _ALIGNED[column.right] if role == _ALIGNMENT else None

    def _key(self) -> Callable[[Row], Any]:
        column = self.columns[self.sort_column]
        return column.key or (lambda row: natural_key(column.text(row)))

    def _filtered(self, rows: list[Row]) -> bytearray:
        passes = bytearray(map(self._filters[0], rows) if self._filters else b"\1" * len(rows))
        for wanted in self._filters[1:]:
            for position in compress(range(len(rows)), passes):
                if not wanted(rows[position]):
                    passes[position] = 0
        return passes

    def _only_shown(self, positions: "array[int]") -> "array[int]":
        return picked(positions, positions, self.is_shown) if self._filters else positions[:]

    def _sorted(self, positions: Sequence[int]) -> "array[int]":
        """`positions` must rise, so that ties fall the same way whatever was sorted before."""
        if self.sort_column < 0:
            return array("i", positions)
        keys = list(map(self._key(), map(self.rows.__getitem__, positions)))
        return array("i", map(positions.__getitem__, ranks_of(keys, self.descending)))

    def _whole_order(self) -> "array[int] | None":
        """None if it will come later."""
        if self._sorter:
            self._sorter.stop()
        if self.sort_column < 0:
            return in_turn(len(self.rows))
        if self._numbered and self.sort_column == 0:
            return in_turn(len(self.rows), descending=self.descending)
        if len(self.rows) <= SORTED_AT_ONCE:
            return finish(ordered(self.rows, self._key(), self.descending))
        if not self._sorter:
            self._sorter = Runner(self)
            self._sorter.produced.connect(self._take_order)
        self._sorter.start(_job(self.rows, len(self.rows), self._key(), self.descending), after_paint=True)
        return None

    @Slot(object)
    def _take_order(self, order: "array[int]") -> None:
        assert self._sorter
        self._sorter.stop()
        together = True
        if added := self._sorted(range(len(order), len(self.rows))):  # while the job ran
            at = self._place_for(added[0], order)
            together = at == self._place_for(added[-1], order)
            order[at:at] = added
        self._reorder(order)
        if not together:
            self._sort_again()

    def _place_for(self, position: int, among: Sequence[int]) -> int:
        if self._numbered and self.sort_column == 0:
            return bisect_left(among, -position, key=neg) if self.descending else bisect_left(among, position)
        return bisect_left(among, True, key=lambda other: self._sorted(sorted([other, position]))[0] == position)

    def _show(self, positions: "array[int]", place: int | None = None) -> None:
        if positions:
            place = self._place_for(positions[0], self._shown) if place is None else place
            self.beginInsertRows(ROOT, place, place + len(positions) - 1)
            self._shown[place:place] = positions
            self.endInsertRows()

    def _hide(self, place: int) -> None:
        self.beginRemoveRows(ROOT, place, place)
        del self._shown[place]
        self.endRemoveRows()

    def _sort_anew(self) -> None:
        """A sort that is under way knows nothing of a change."""
        if self.sorting:
            self._sort_again()

    def _sort_again(self) -> None:
        if (order := self._whole_order()) is not None:
            self._reorder(order)

    def _reorder(self, order: "array[int]") -> None:
        with self._keeping_selection():
            self._order = order
            self._shown = self._only_shown(self._order)

    @contextmanager
    def _keeping_selection(self) -> Iterator[None]:
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        positions = [self._shown[index.row()] for index in held]
        yield
        places = self.places_of(set(positions))
        moved = [self.createIndex(places[at], index.column()) for index, at in zip(held, positions, strict=True)]
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()


def _job(rows: list[Row], count: int, key: Callable[[Row], Any], descending: bool) -> Iterator[object]:
    """Sorts the first `count`. More may be added meanwhile; any other change stops the job."""
    yield (yield from ordered(rows[:count], key, descending))
