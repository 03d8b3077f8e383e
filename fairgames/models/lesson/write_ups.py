"""Each pupil's project report on each game. It is saved as it is typed."""

import msgspec
from PySide6.QtCore import QObject, Slot

from fairgames.common.errors import InputError
from fairgames.lesson.write_up import WriteUp
from fairgames.models.kit.removed import RecentlyRemoved
from fairgames.models.library.model import Library, is_ready_made
from fairgames.store.database import Database, Statement, as_json
from fairgames.store.records import Records
from fairgames.store.removed import Removal

_WRITE_UPS: Records[WriteUp] = Records("write-up", WriteUp, "project report")


class WriteUps(QObject):
    """The reports of each game, by their keys. Earlier releases kept one under no key, and others by a tally's ID."""

    def __init__(self, library: Library, removed: RecentlyRemoved) -> None:
        super().__init__(library)
        self._library, self._removed, self._store = library, removed, library.store
        self._by_game: dict[str, dict[str, WriteUp]] = {}
        library.copied.connect(self._inherit)
        library.erased.connect(self._forget)

    def all_of(self, game_id: str) -> dict[str, WriteUp]:
        return {key: each for key, each in self._by_game.get(game_id, {}).items() if not each.is_blank}

    def of(self, game_id: str, key: str = "") -> WriteUp:
        return self.all_of(game_id).get(key, WriteUp())

    def keep(self, game_id: str, write_up: WriteUp, key: str = "") -> None:
        self._store.write(self._put(game_id, key, None if write_up.is_blank else write_up))

    def remove(self, game_id: str, key: str) -> None:
        if write_up := self.all_of(game_id).get(key):
            kind = self._library.rules(game_id).game
            removal = Removal("report", key, write_up.title, kept=as_json(write_up), game=game_id, game_kind=kind)
            self._store.write(self._put(game_id, key, None), self._removed.add(removal))

    def bring_back(self, removal: Removal) -> None:
        try:
            write_up = msgspec.json.decode(removal.kept, type=WriteUp)
        except msgspec.DecodeError:
            raise InputError("It was damaged.") from None
        self._store.write(self._put(removal.game, removal.key, write_up), self._removed.discard(removal))

    def erase(self, removal: Removal) -> list[Statement]:
        """What a ready-made game still has of a removed report."""
        originals = [game for game in self._by_game if is_ready_made(game) and removal.key in self._by_game[game]]
        # The one with no key is another pupil's in each game.
        same = (game for game in originals if removal.key or self.of(game).title == removal.name)
        return [self._put(game, removal.key, None) for game in same]

    def erase_tally(self, game_id: str, tally_id: str) -> list[Statement]:
        own = self._by_game.get(game_id, {})
        return [self._put(game_id, key, None) for key, each in list(own.items()) if tally_id in (key, each.tally)]

    def erase_game(self, game_id: str) -> list[Statement]:
        """Forget a game's, and what a ready-made game still has of them."""
        erased = self._by_game.get(game_id, {})
        places = [
            (game, key)
            for game, own in self._by_game.items()
            for key, write_up in own.items()
            if game == game_id or (is_ready_made(game) and key in erased and (key or write_up == erased[key]))
        ]
        return [self._put(game, key, None) for game, key in places]

    def read(self, database: Database) -> dict[str, dict[str, WriteUp]]:
        return _WRITE_UPS.read_by_game(database)

    def restore(self, saved: dict[str, dict[str, WriteUp]]) -> None:
        self._by_game = saved

    def _put(self, game_id: str, key: str, write_up: WriteUp | None) -> Statement:
        own = self._by_game.setdefault(game_id, {})
        if write_up is None:
            own.pop(key, None)
            return _WRITE_UPS.delete(key, game=game_id)
        own[key] = write_up
        return _WRITE_UPS.put(write_up, key, game=game_id)

    @Slot(str)
    def _forget(self, game: str) -> None:
        self._by_game.pop(game, None)

    @Slot(str, str)
    def _inherit(self, original: str, copy: str) -> None:
        if own := self._by_game.get(original):
            self._store.write(*(self._put(copy, key, write_up) for key, write_up in own.items()))
