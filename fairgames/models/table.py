"""The one table model: every table in the app sorts and filters by this code."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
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
        self._shown: list[int] = []
        self._wanted: Callable[[Row], bool] | None = None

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

    def set_rows(self, rows: Iterable[Row]) -> None:
        self.beginResetModel()
        self.rows = list(rows)
        self._shown = self._sorted(self._filtered(0))
        self.endResetModel()

    def set_filter(self, wanted: Callable[[Row], bool] | None) -> None:
        self._wanted = wanted
        self.set_rows(self.rows)

    def extend(self, rows: Iterable[Row]) -> None:
        first = len(self.rows)
        self.rows += rows
        if not (added := self._sorted(self._filtered(first))):
            return
        place = self._place_for(added[0])
        together = place == self._place_for(added[-1])
        self.beginInsertRows(ROOT, place, place + len(added) - 1)
        self._shown[place:place] = added
        self.endInsertRows()
        if not together:
            self._sort_again()

    def replace(self, position: int, row: Row) -> None:
        """Change one row that is shown, and move it to where it now belongs."""
        place = self.place_of(position)
        self.rows[position] = row
        self.dataChanged.emit(self.index(place, 0), self.index(place, len(self.columns) - 1))
        neighbours = self._shown[max(0, place - 1) : place + 2]
        if neighbours != self._sorted(sorted(neighbours)):
            self._sort_again()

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

    def _filtered(self, first: int) -> list[int]:
        positions = range(first, len(self.rows))
        if wanted := self._wanted:
            return [position for position in positions if wanted(self.rows[position])]
        return list(positions)

    def _sorted(self, positions: list[int]) -> list[int]:
        """`positions` must rise, so that ties fall the same way whatever was sorted before."""
        if self.sort_column < 0:
            return positions
        keys = list(map(self._key(), map(self.rows.__getitem__, positions)))
        ranks = [rank for rank, key in enumerate(keys) if key is not None]
        ranks.sort(key=keys.__getitem__, reverse=self.descending)
        if len(ranks) < len(keys):
            ranks += [rank for rank, key in enumerate(keys) if key is None]
        return list(map(positions.__getitem__, ranks))

    def _place_for(self, newest: int) -> int:
        return bisect_left(self._shown, True, key=lambda shown: self._sorted([shown, newest])[0] == newest)

    def _sort_again(self) -> None:
        with self._keeping_selection():
            self._shown = self._sorted(sorted(self._shown))

    @contextmanager
    def _keeping_selection(self) -> Iterator[None]:
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        positions = [self._shown[index.row()] for index in held]
        yield
        wanted = set(positions)
        places = {position: place for place, position in enumerate(self._shown) if position in wanted} if held else {}
        moved = [self.index(places[position], index.column()) for index, position in zip(held, positions, strict=True)]
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()
