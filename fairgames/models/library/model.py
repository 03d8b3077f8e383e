"""The library: the ready-made games, and every game that the user has edited or opened."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal, Slot

from fairgames.common.errors import InputError
from fairgames.common.names import LONGEST_TITLE
from fairgames.common.words import isolated
from fairgames.files.presets import custom_names, preset, preset_names
from fairgames.files.ready_made import FIRST_CUSTOM, ready_made
from fairgames.games.rules import Rules
from fairgames.models.kit.home_currency import home_currency
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.removed import RecentlyRemoved
from fairgames.models.kit.undo import UndoStack, undo_step
from fairgames.models.library.versions import Versions
from fairgames.store import library as saved
from fairgames.store.database import Damage, Database, Statement
from fairgames.store.library import OwnGame, stored_rules, stored_text
from fairgames.store.origins import inherit_origins
from fairgames.store.records import new_id
from fairgames.store.removed import Removal
from fairgames.store.store import Store

READY = "ready/"
# Rules longer than this take too long to write out at each key, so they are saved once the typing pauses.
LONG_TEXT = 10_000
PAUSE_MS = 250
OWN_TOPIC = "Your games"
FIRST_CUSTOM_GAME = READY + FIRST_CUSTOM


class Game(NamedTuple):
    """A game as the Library lists it.

    `kind` is the `game` of its rules. A ready-made one has a `line`, and one's own the time when it `changed`.
    """

    id: str
    kind: str
    title: str
    topic: str
    line: str = ""
    changed: float = 0

    @property
    def ready_made(self) -> bool:
        return is_ready_made(self.id)


def is_ready_made(game: str) -> bool:
    return game.startswith(READY)


class Library(QObject):
    """Every game that can be opened, by its ID."""

    changed = Signal()
    copying = Signal(str, str)
    """The ID and kind of a game, just before `copied`."""
    copied = Signal(str, str)
    """The IDs of a game and of its new copy, for whatever a copy should begin with."""
    renamed = Signal(str)
    removed = Signal(str)
    restored = Signal(str)
    erased = Signal(str)

    def __init__(self, store: Store, removed: RecentlyRemoved, parent: QObject) -> None:
        super().__init__(parent)
        self._removed = removed
        self.store = store
        self.undo_stack = UndoStack(self)
        self.versions = Versions(store, self)
        self._own: dict[str, OwnGame] = {}
        self._parsed: dict[str, Rules] = {}
        self._unsaved: dict[str, Rules] = {}
        self._writer = Runner(self)
        self._writer.produced.connect(self._take_text)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._write_unsaved)
        self.beside_rules: Callable[[str], str] = lambda game: ""
        """What else goes in a game's file."""

    def read(self, database: Database) -> list[OwnGame]:
        return saved.read_games(database)

    def restore(self, games: list[OwnGame]) -> None:
        gone = self._spares(games)
        self._own = {game.id: game for game in games if game.id not in gone}
        if gone:
            self.store.write(*saved.forget_games(list(gone)))
        self.changed.emit()

    def own_games(self) -> list[Game]:
        """The latest changed first."""
        games = sorted((game for game in self._own.values() if not game.removed), key=lambda game: game.changed)
        return [Game(game.id, game.kind, game.title, OWN_TOPIC, changed=game.changed) for game in reversed(games)]

    def ready_made_games(self) -> list[Game]:
        return [Game(READY + game.name, game.kind, game.title, game.topic, game.line) for game in ready_made()]

    def games(self) -> list[Game]:
        return [*self.own_games(), *self.ready_made_games()]

    def holds(self, game: str) -> bool:
        if is_ready_made(game):
            return game.removeprefix(READY) in (*preset_names(), *custom_names())
        return game in self._own and not self._own[game].removed

    def rules(self, game: str) -> Rules:
        """Raises `InputError` if what was saved is damaged, and the game is then set aside."""
        if is_ready_made(game):
            name = game.removeprefix(READY)
            # Finding the system's currency would slow the start, and the first three games do not take it.
            return preset(name) if name in preset_names() else preset(name, home_currency().currency)
        if game not in self._own:
            raise InputError("That game is no longer in the Library.")
        if game not in self._parsed:
            own = self._own[game]
            try:
                self._parsed[game] = stored_rules(own.text)
            except InputError as error:
                row = self.store.read(partial(saved.row_of, game=game))
                self.store.set_rows_aside(Damage("library", row, "game", str(error)))
                del self._own[game]
                self.changed.emit()
                raise InputError(f"“{own.title}” was damaged, and has been set aside.") from None
        return self._parsed[game]

    def reader(self, game: str) -> Callable[[], Rules]:
        """What gives a game's rules for its picture, on any thread, or raises `InputError`."""
        if rules := self._parsed.get(game):
            return lambda: rules
        if is_ready_made(game):
            return partial(preset, game.removeprefix(READY))
        return partial(stored_rules, self._own[game].text)

    def file_text(self, game: str) -> str:
        return stored_text(self.rules(game)) + self.beside_rules(game)

    def file(self, rules: Rules) -> str:
        """The ID of the game with just these rules, which is added if there is none."""
        for game in (*self.ready_made_games(), *self.own_games()):
            if (game.kind, game.title) == (rules.game, rules.title) and self._is(game.id, rules):
                return game.id
        # Format 1 kept a stall's price by its title, even for a game that was only in a file.
        self.put(game_id := new_id(), rules, copy_of=f"title/{rules.title}")
        return game_id

    def put(self, game: str, rules: Rules, *, copy_of: str = "") -> None:
        """Add one of the user's games or change its rules. One that was removed comes back."""
        self.set_removed(game, False)
        old = self._own.get(game)
        self._own[game] = OwnGame(game, rules.game, rules.title, time.time(), False, old.text if old else "")
        self._parsed[game] = rules
        if old and len(old.text) > LONG_TEXT:
            self._unsaved[game] = rules
            self._pause.start()
        else:
            self._unsaved.pop(game, None)
            self._save(game, stored_text(rules))
        if copy_of and not old:
            self.versions.inherit(copy_of, game, rules)
            self.copying.emit(copy_of, rules.game)
            self.copied.emit(copy_of, game)
            if is_ready_made(copy_of):
                self.store.write(inherit_origins(copy_of, game))
        self.changed.emit()

    def set_removed(self, game: str, removed: bool, *, spare: bool = False) -> None:
        """A `spare` copy, with which nothing was done, is not worth a place in Recently removed."""
        if (own := self._own.get(game)) and own.removed != removed:
            if removed:
                # Whoever plays it leaves it first.
                self.removed.emit(game)
            own.removed = removed
            note = self._removed.add if removed and not spare else self._removed.discard
            self.store.write(saved.put_game(own), note(Removal("game", game, own.title, game_kind=own.kind)))
            self.changed.emit()

    def bring_back(self, removal: Removal) -> None:
        if removal.key not in self._own:
            raise InputError("It was damaged, and has been set aside.")
        self._step_removed("bring back", removal.key, False)

    def erase(self, removal: Removal) -> list[Statement]:
        self.undo_stack.clear()
        return self._forget(removal.key)

    def erase_spares(self) -> list[Statement]:
        """They are kept only for Redo, and began with the tallies and reports of their originals."""
        return [statement for game in self._spares(self._own.values()) for statement in self._forget(game)]

    def records_of(self, game: str) -> object:
        """All that other models have saved for a game, to compare with the same at another time."""
        return self.store.read(partial(saved.records_of, game=game))

    def copy(self, game: str) -> str:
        rules, titles = self.rules(game), {own.title for own in self.own_games()}
        endings = (" (copy)" if number == 1 else f" (copy {number})" for number in range(1, len(titles) + 2))
        free = (rules.title[: LONGEST_TITLE - len(ending)].rstrip() + ending for ending in endings)
        copy = new_id()
        self.put(copy, replace(rules, title=next(title for title in free if title not in titles)), copy_of=game)
        self._step_removed("copy", copy, False)
        return copy

    def rename(self, game: str, title: str) -> None:
        """Raises `InputError` for a title that rules cannot have."""
        rules = self.rules(game)
        if replace(rules, title=title) != rules:
            retitle = partial(self._retitle, game)
            self._step("rename", game, partial(retitle, title), partial(retitle, rules.title))

    def remove(self, game: str) -> None:
        self._step_removed("remove", game, True)

    def finish_saving(self) -> None:
        self._pause.stop()
        while self._unsaved:
            game, rules = self._unsaved.popitem()
            self._save(game, stored_text(rules))

    @Slot()
    def _write_unsaved(self) -> None:
        self._writer.start((game, rules, stored_text(rules)) for game, rules in list(self._unsaved.items()))

    @Slot(object)
    def _take_text(self, written: tuple[str, Rules, str]) -> None:
        game, rules, text = written
        if self._unsaved.get(game) is rules:
            del self._unsaved[game]
            self._save(game, text)

    def _spares(self, games: Iterable[OwnGame]) -> set[str]:
        waiting = self._removed.keys("game") | {each.game for each in self._removed.removals}
        return {game.id for game in games if game.removed} - waiting

    def _forget(self, game: str) -> list[Statement]:
        for kept in (self._own, self._parsed, self._unsaved):
            kept.pop(game, None)
        self.versions.forget(game)
        self.erased.emit(game)
        return saved.erase_game(game)

    def _save(self, game: str, text: str) -> None:
        self._own[game].text = text
        self.store.write(saved.put_game(self._own[game]))

    def _is(self, game: str, rules: Rules) -> bool:
        try:
            return self.rules(game) == rules
        except InputError:
            return False

    def _retitle(self, game: str, title: str) -> None:
        self.put(game, replace(self.rules(game), title=title))
        self.renamed.emit(game)

    def _step_removed(self, verb: str, game: str, removed: bool) -> None:
        self._step(verb, game, partial(self._shelve, game, removed), partial(self._shelve, game, not removed))

    def _shelve(self, game: str, removed: bool) -> None:
        self.set_removed(game, removed)
        if not removed:
            self.restored.emit(game)

    def _step(self, verb: str, game: str, redo: Callable[[], object], undo: Callable[[], object]) -> None:
        self.undo_stack.push(undo_step(f"{verb} “{isolated(self._own[game].title)}”", redo, undo))
