"""The rota as a table to type in: a row for each stall, with how many it needs and then its slots."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal

from fairgames.common.errors import InputError, RulesError
from fairgames.common.numbers import read_count, write_number
from fairgames.fair.fair import Fair
from fairgames.fair.occasion import write_opening_hours
from fairgames.fair.rota import MOST_NEEDED
from fairgames.fair.rota_text import with_names, with_pasted, with_rota
from fairgames.fair.sheets.rota import rota_sheet
from fairgames.models.fair.model import FairModel
from fairgames.models.kit.table import Index

TROUBLE_ROLE = Qt.ItemDataRole.UserRole
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class RotaTable(QAbstractTableModel):
    """The rota of the fair that shows, as it was at the last `follow`."""

    refused = Signal(str)
    """Why the last change was not made, or nothing if it was."""

    def __init__(self, model: FairModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model, self._fair, self.sheet = model, model.fair, rota_sheet(model.fair)

    def follow(self) -> None:
        if self._model.fair is self._fair:
            return
        sheet = rota_sheet(fair := self._model.fair)
        if (sheet.slots, len(sheet.turns)) != (self.sheet.slots, len(self.sheet.turns)):
            self.beginResetModel()
            self._fair, self.sheet = fair, sheet
            self.endResetModel()
        else:
            self._fair, self.sheet = fair, sheet
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.turns)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else 1 + len(self.sheet.slots)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return self._fair.stalls[section].title
        return write_opening_hours(self.sheet.slots[section - 1]) if section else "Needs"

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.column():
            needed = write_number(self._fair.stalls[index.row()].rota.needed)
            return needed if role in (_Role.DisplayRole, _Role.EditRole) else None
        turn = self.sheet.turns[index.row()][index.column() - 1]
        if role == _Role.DisplayRole:
            return "\n".join(filter(None, (turn.names, turn.trouble and f"({turn.trouble})")))
        return turn.names if role == _Role.EditRole else turn.trouble if role == TROUBLE_ROLE else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        return value == self.data(index, _Role.EditRole) or self.fill([index], str(value))

    def fill(self, cells: Iterable[Index], text: str) -> bool:
        def change(fair: Fair) -> Fair:
            for place, column in ((it.row(), it.column()) for it in cells):
                if column:
                    fair = with_names(fair, place, self.sheet.slots[column - 1], text)
                elif text.strip():
                    needed = read_count(text, 0, MOST_NEEDED)
                    fair = with_rota(fair, place, replace(fair.stalls[place].rota, needed=needed))
            return fair

        return self._edit(change, "change to the rota")

    def paste(self, index: Index, text: str) -> bool:
        slot = self.sheet.slots[max(0, index.column() - 1)]
        if not index.column() and text.strip().isdecimal():
            return self.fill([index], text)
        return self._edit(lambda fair: with_pasted(fair, max(0, index.row()), slot, text), "paste into the rota")

    def _edit(self, change: Callable[[Fair], Fair], name: str) -> bool:
        try:
            self._model.edit(change, name)
        except InputError as error:
            self.refused.emit(f"Nothing was changed. {error.cause if isinstance(error, RulesError) else error}")
            return False
        self.refused.emit("")
        return True
