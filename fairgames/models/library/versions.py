"""The versions of each game. One is kept when something is played, tallied or printed under it, and never by typing."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.store.store import Store
from fairgames.store.versions import GameVersion, PrintedSheet, put_version, read_versions, saved_stall, versions_in_use


class Versions(QObject):
    """The versions of every game, which are read when they are first asked for."""

    changed = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._by_game: dict[str, list[GameVersion]] = {}
        self._unsaved: set[str] = set()
        """The games whose versions were found from their plays and tallies."""

    def of(self, game: str, rules: Rules) -> list[GameVersion]:
        """Oldest first. The game's `rules` come last if they have not been kept, and else stand for their version."""
        kept = self._kept(game, rules)
        if same := self._find(game, rules):
            return [replace(each, rules=rules) if each is same else each for each in kept]
        return [*kept, GameVersion(kept[-1].number + 1 if kept else 1, rules)]

    def version(self, game: str, rules: Rules) -> GameVersion:
        """The one that these rules are, or would be kept as."""
        return next(each for each in self.of(game, rules) if each.rules is rules)

    def holds(self, game: str, rules: Rules) -> bool:
        return self._find(game, rules) is not None

    def keep(self, game: str, rules: Rules) -> None:
        stall = self._store.read(partial(saved_stall, game=game)) if isinstance(rules, Sweepstakes) else None
        self._put(game, replace(self.version(game, rules), stall=stall))

    def hand_out(self, game: str, sheet: PrintedSheet) -> None:
        """Keep a sheet, in place of any earlier printing of the same."""
        version = self._find(game, sheet.rules) or self.version(game, sheet.rules)
        others = (each for each in version.sheets if replace(each, printing=sheet.printing) != sheet)
        self._put(game, replace(version, sheets=(*others, sheet)))

    def handed_out(self, game: str, rules: Rules) -> list[PrintedSheet]:
        """The last printed first."""
        return sorted((it for each in self._kept(game, rules) for it in each.sheets), key=lambda it: -it.printing)

    def inherit(self, original: str, copy: str, rules: Rules) -> None:
        self._by_game[copy] = list(self._kept(original, rules))
        if self._by_game[copy]:
            self._store.write(*(put_version(copy, each) for each in self._by_game[copy]))

    def forget(self, game: str) -> None:
        self._by_game.pop(game, None)

    def _kept(self, game: str, rules: Rules) -> list[GameVersion]:
        if game not in self._by_game:
            if not (kept := self._store.read(partial(read_versions, game=game))):
                kept = self._store.read(partial(versions_in_use, game=game, kind=rules.game))
                self._unsaved.add(game)
            self._by_game[game] = kept
        return self._by_game[game]

    def _find(self, game: str, rules: Rules) -> GameVersion | None:
        from fairgames.games.kinds import same_version

        kept = self._kept(game, rules)[::-1]
        equal = (each for each in kept if each.rules == rules)
        return next(equal, None) or next((each for each in kept if same_version(each.rules, rules)), None)

    def _put(self, game: str, version: GameVersion) -> None:
        if version in self._by_game[game] and game not in self._unsaved:
            return
        kept = self._by_game[game] = list(({it.number: it for it in [*self._by_game[game], version]}).values())
        self._store.write(*(put_version(game, each) for each in (kept if game in self._unsaved else [version])))
        self._unsaved.discard(game)
        self.changed.emit()
