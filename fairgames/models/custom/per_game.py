"""A setting of the Play page that each game remembers."""

from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Slot

from fairgames.models.library.model import Library
from fairgames.store.records import Records

T = TypeVar("T")


class PerGame(QObject, Generic[T]):
    """One saved value for each game, which passes to a copy."""

    def __init__(self, records: Records[T], default: T, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self._records, self._default, self._store = records, default, library.store
        self._by_game: dict[str, T] = {}
        library.copied.connect(self._inherit)
        library.erased.connect(self._forget)

    def read(self) -> None:
        saved = self._store.read(self._records.read_by_game)
        self._by_game = {game: own.get("", self._default) for game, own in saved.items()}

    def of(self, game: str) -> T:
        return self._by_game.get(game, self._default)

    def keep(self, game: str, value: T) -> None:
        self._by_game[game] = value
        self._store.write(self._records.put(value, game=game))

    @Slot(str)
    def _forget(self, game: str) -> None:
        self._by_game.pop(game, None)

    @Slot(str, str)
    def _inherit(self, original: str, copy: str) -> None:
        if original in self._by_game:
            self.keep(copy, self._by_game[original])
