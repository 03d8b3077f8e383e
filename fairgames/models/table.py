"""The one table model: every table in the app sorts and filters by this code."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from fairgames.games.money import dollars
from fairgames.games.order import natural_key

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex

ROOT = QModelIndex()
TONE_ROLE = Qt.ItemDataRole.UserRole.value
_DISPLAY = Qt.ItemDataRole.DisplayRole.value
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
_ALIGNED = {
    False: Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter,
    True: Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
}


class Column(NamedTuple):
    title: str
    text: Callable[[Any], str]
    key: Callable[[Any], Any] | None = None
    """What a row sorts by; a key of None sorts last both ways. Left out, it is the text in natural order."""
    right: bool = False
    tone: Callable[[Any], str] | None = None
    """`win`, `loss` or nothing: the colour of the text."""
    plain: Callable[[Any], object] | None = None
    """What a spreadsheet gets. Left out, it is the text."""


def count_column(title: str, count: Callable[[Any], int]) -> Column:
    return Column(title, lambda row: f"{count(row):,}", count, right=True, plain=count)


def money_column(title: str, cents: Callable[[Any], int], *, toned: bool = False) -> Column:
    return Column(
        title,
        lambda row: dollars(cents(row)),
        cents,
        right=True,
        tone=(lambda row: tone_of(cents(row))) if toned else None,
        plain=lambda row: cents(row) / 100,
    )


def tone_of(gain: float) -> str:
    return "win" if gain > 0 else "loss" if gain < 0 else ""


class Table(QAbstractTableModel, Generic[Row]):
    """`rows` keep the order that they came in, which also breaks ties; sorting only permutes what is shown."""

    def __init__(self, columns: Sequence[Column], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.columns = list(columns)
        self.rows: list[Row] = []
        self.sort_column = -1
        self.descending = False
        # Positions in `rows`. All of them are kept sorted, so that a change of filter needs no sort.
        self._order: list[int] = []
        self._shown: list[int] = []
        self._filters: Sequence[Callable[[Row], bool]] = ()

    def row_at(self, place: int) -> Row:
        return self.rows[self._shown[place]]

    def position_at(self, place: int) -> int:
        """Where in `rows` the row shown at `place` is."""
        return self._shown[place]

    def place_of(self, position: int) -> int:
        """Where `rows[position]` is shown."""
        return self._shown.index(position)

    def shown_rows(self) -> list[Row]:
        return list(map(self.rows.__getitem__, self._shown))

    def sorted_rows(self) -> list[Row]:
        """In the order shown, those that are filtered out included."""
        return list(map(self.rows.__getitem__, self._order))

    def set_rows(self, rows: Iterable[Row], columns: Sequence[Column] | None = None) -> None:
        self.beginResetModel()
        if columns is not None:
            self.columns, self.sort_column = list(columns), -1
        self.rows = list(rows)
        self._order = self._sorted(range(len(self.rows)))
        self._shown = self._filtered_order()
        self.endResetModel()

    def set_filter(self, *filters: Callable[[Row], bool]) -> None:
        """Show only the rows that pass every one of `filters`."""
        self.beginResetModel()
        self._filters = filters
        self._shown = self._filtered_order()
        self.endResetModel()

    def extend(self, rows: Iterable[Row]) -> None:
        first = len(self.rows)
        self.rows += rows
        if added := self._sorted(range(first, len(self.rows))):
            at = self._place_for(added[0], self._order)
            together = at == self._place_for(added[-1], self._order)
            self._order[at:at] = added
            self._show(self._filtered(added))
            if not together:
                self._sort_again()

    def replace(self, position: int, row: Row) -> None:
        """Change one row, and move it to where it now belongs, which may be out of sight."""
        place = self.place_of(position) if self._filtered([position]) else None
        self.rows[position] = row
        self._order.remove(position)
        self._order.insert(self._place_for(position, self._order), position)
        if place is None:
            self._show(self._filtered([position]))
        elif not self._filtered([position]):
            self.beginRemoveRows(ROOT, place, place)
            del self._shown[place]
            self.endRemoveRows()
        else:
            self.dataChanged.emit(self.index(place, 0), self.index(place, len(self.columns) - 1))
            neighbours = self._shown[max(0, place - 1) : place + 2]
            if neighbours != self._sorted(sorted(neighbours)):
                with self._keeping_selection():
                    del self._shown[place]
                    self._shown.insert(self._place_for(position, self._shown), position)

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

    def _filtered(self, positions: Sequence[int]) -> list[int]:
        for wanted in self._filters:
            positions = list(compress(positions, map(wanted, map(self.rows.__getitem__, positions))))
        return list(positions)

    def _filtered_order(self) -> list[int]:
        if not self._filters or self.sort_column < 0:
            return self._filtered(self._order)
        # Rows are tested in the order that they lie in memory, which is several times quicker.
        return list(filter(set(self._filtered(range(len(self.rows)))).__contains__, self._order))

    def _sorted(self, positions: Sequence[int]) -> list[int]:
        """`positions` must rise, so that ties fall the same way whatever was sorted before."""
        if self.sort_column < 0:
            return list(positions)
        whole = len(positions) == len(self.rows)
        keys = list(map(self._key(), self.rows if whole else map(self.rows.__getitem__, positions)))
        ranks = [rank for rank, key in enumerate(keys) if key is not None]
        ranks.sort(key=keys.__getitem__, reverse=self.descending)
        if len(ranks) < len(keys):
            ranks += [rank for rank, key in enumerate(keys) if key is None]
        return ranks if whole else list(map(positions.__getitem__, ranks))

    def _place_for(self, position: int, among: list[int]) -> int:
        return bisect_left(among, True, key=lambda other: self._sorted(sorted([other, position]))[0] == position)

    def _show(self, positions: list[int]) -> None:
        if positions:
            place = self._place_for(positions[0], self._shown)
            self.beginInsertRows(ROOT, place, place + len(positions) - 1)
            self._shown[place:place] = positions
            self.endInsertRows()

    def _sort_again(self) -> None:
        with self._keeping_selection():
            self._order = self._sorted(range(len(self.rows)))
            self._shown = self._filtered_order()

    @contextmanager
    def _keeping_selection(self) -> Iterator[None]:
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        positions = [self._shown[index.row()] for index in held]
        yield
        wanted = set(positions)
        places = {position: place for place, position in enumerate(self._shown) if position in wanted} if held else {}
        moved = [self.createIndex(places[at], index.column()) for index, at in zip(held, positions, strict=True)]
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()
