"""The fairground: the model of each tab, and what they share."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from PySide6.QtCore import QObject, QStorageInfo, QTimer, Signal, Slot
from PySide6.QtGui import QUndoStack

from fairgames.games.chance import fresh_seed
from fairgames.games.rules import Rules
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.removed import Owner, RecentlyRemoved
from fairgames.models.library.model import Library
from fairgames.models.play.game import GameModel
from fairgames.store.database import Database, Statement
from fairgames.store.disk import STATE_FILE
from fairgames.store.plays import PlayIds
from fairgames.store.removed import Removal
from fairgames.store.reports import damage_report
from fairgames.store.store import RETRY_SECONDS, Store

if TYPE_CHECKING:
    from fairgames.models.chuck_a_luck.model import ChuckALuckModel
    from fairgames.models.custom.model import CustomModel
    from fairgames.models.fair.model import FairModel
    from fairgames.models.fair.sweepstakes_stall import StallModel
    from fairgames.models.lesson.tally import TallyModel
    from fairgames.models.lesson.write_ups import WriteUps
    from fairgames.models.marks.model import MarksModel
    from fairgames.models.odds.exact import OddsModel
    from fairgames.models.odds.simulation import SimulationModel
    from fairgames.models.sweepstakes.model import SweepstakesModel
    from fairgames.models.two_up.model import TwoUpModel

_FIRST_GAMES: dict[str, Callable[["Fairground"], GameModel[Any]]] = {
    "sweepstakes": lambda it: it.sweepstakes,
    "chuck-a-luck": lambda it: it.chuck_a_luck,
    "two-up": lambda it: it.two_up,
}
_NETWORK_DRIVES = ("nfs", "cifs", "smb", "afp", "afs", "webdav", "davfs", "fuse.sshfs", "fuse.gvfs", "9p", "vboxsf")


class TabModel(Protocol):
    """The model of one tab."""

    @property
    def changed(self) -> Any: ...

    @property
    def standing(self) -> str: ...

    @property
    def undo_stack(self) -> QUndoStack: ...


class Persistent(Protocol):
    """A model with something in the saved state."""

    def read(self, database: Database) -> Any:
        """Read what was saved, and change nothing. The window waits for this, so leave slow decoding for later."""

    def restore(self, saved: Any) -> None:
        """Take what `read` gave."""


S = TypeVar("S", bound=Persistent)
M = TypeVar("M")
G = TypeVar("G", bound=GameModel[Any])


class _ByGame(dict[GameModel[Any], M]):
    """A model for each game, built when it is first asked for."""

    def __init__(self, build: Callable[[GameModel[Any]], M]) -> None:
        super().__init__()
        self._build = build

    def __missing__(self, game: GameModel[Any]) -> M:
        return self.setdefault(game, self._build(game))


class Fairground(QObject):
    """The root of the models. Each but the library is imported and built on first use."""

    game_built = Signal()
    game_opened = Signal(object, str)
    """A game's model has been given other rules to show, and the page to show them on, if it matters."""
    seed_changed = Signal()
    trouble_changed = Signal()
    damage_found = Signal()

    def __init__(self, folder: Path, *, barred: str = "") -> None:
        """`barred` is a reason not to save in `folder`, if there is one."""
        super().__init__()
        self.store = Store(folder / STATE_FILE, barred=barred, remote=_on_network_drive(folder / STATE_FILE))
        self.store.on_trouble = self.trouble_changed.emit
        self.store.on_damage = self.damage_found.emit
        self._catching_up = QTimer(self, interval=RETRY_SECONDS * 1_000)
        self._catching_up.timeout.connect(self._catch_up)
        self.trouble_changed.connect(self._catching_up.start)
        self.is_open = False
        self._waiting: list[Persistent] = []
        self.removed = self._join(RecentlyRemoved(self.store, self))
        self.library = library = self._join(Library(self.store, self.removed, self))
        self._play_ids = self._join(PlayIds(self.store))
        self.odds: dict[GameModel[Any], OddsModel] = _ByGame(_odds)
        self.simulations: dict[GameModel[Any], SimulationModel] = _ByGame(_simulation)
        self.tallies: dict[GameModel[Any], TallyModel] = _ByGame(self._tally)
        self._built: dict[type, Any] = {}
        self._playing: list[GameModel[Any]] = []
        library.beside_rules = lambda game: self.stall.file_text(game)
        # Back in the Library after playing, Undo should not remove a game that was copied or brought back long before.
        self.game_opened.connect(library.undo_stack.clear)
        library.copying.connect(self._build_heirs)
        self._sweeper, self._eraser = Runner(self), Runner(self)
        self.set_seed(None)

    @property
    def sweepstakes(self) -> "SweepstakesModel":
        from fairgames.models.sweepstakes.model import SweepstakesModel

        return self._game(SweepstakesModel)

    @property
    def chuck_a_luck(self) -> "ChuckALuckModel":
        from fairgames.models.chuck_a_luck.model import ChuckALuckModel

        return self._game(ChuckALuckModel)

    @property
    def two_up(self) -> "TwoUpModel":
        from fairgames.models.two_up.model import TwoUpModel

        return self._game(TwoUpModel)

    @property
    def custom(self) -> "CustomModel":
        from fairgames.models.custom.model import CustomModel

        return self._game(CustomModel)

    @property
    def marks(self) -> "MarksModel":
        from fairgames.models.marks.model import MarksModel

        return self._once(MarksModel, lambda: self._join(MarksModel(self.store, self.removed, self)))

    @property
    def fairs(self) -> "FairModel":
        from fairgames.models.fair.model import FairModel

        return self._once(FairModel, lambda: FairModel(self.store, self.removed, self))

    @property
    def stall(self) -> "StallModel":
        from fairgames.models.fair.sweepstakes_stall import StallModel

        return self._once(StallModel, lambda: self._join(StallModel(self.sweepstakes, self.store)))

    @property
    def write_ups(self) -> "WriteUps":
        from fairgames.models.lesson.write_ups import WriteUps

        return self._once(WriteUps, lambda: self._join(WriteUps(self.library, self.removed)))

    @property
    def games(self) -> list[GameModel[Any]]:
        """Those with a tab of their own."""
        return list(map(self.model_of, _FIRST_GAMES))

    @property
    def built_games(self) -> list[GameModel[Any]]:
        """As many of `games` as have been asked for."""
        return [game for kind in _FIRST_GAMES for game in self._playing if game.reading.kind == kind]

    @property
    def all_games(self) -> list[GameModel[Any]]:
        return [*self.games, self.custom]

    @property
    def loading(self) -> bool:
        """Whether the long history of a first game, or of one in play, is still being read."""
        self.build_games()
        return any(game.loading for game in self._playing)

    @property
    def damage_report(self) -> str:
        """What has been found damaged since the start, and what was done about it; or nothing."""
        return damage_report(self.store)

    @Slot()
    def open(self) -> None:
        """Open the saved state. However large it is, this is quick: each model reads its own part when it is built."""
        if self.is_open:
            return
        for model in self._waiting:
            self._restore(model)
        self.is_open = True
        if self._play_ids.needs_sweeping:
            self._sweeper.start(self._play_ids.sweep(), after_paint=True)
        if (self.removed.expired or self.removed.scrub_due) and not self.store.trouble:
            self._eraser.start(self._erase_expired(), after_paint=True)

    @Slot()
    def build_games(self) -> None:
        _ = self.games

    def model_of(self, kind: str) -> GameModel[Any]:
        return _FIRST_GAMES[kind](self) if kind in _FIRST_GAMES else self.custom

    def open_game(self, game_id: str, page: str = "") -> None:
        """Show a game of the library in the tab of its kind. Raises `InputError` if it is damaged."""
        game = self.model_of(self.library.rules(game_id).game)
        game.open_game(game_id)
        self.game_opened.emit(game, page)

    @Slot(object)
    def open_rules(self, rules: Rules, page: str = "") -> None:
        """Show these rules, which are kept in the library if they are not there."""
        game = self.model_of(rules.game)
        if rules != game.rules:
            game.open_game(self.library.file(rules))
        self.game_opened.emit(game, page)

    def bring_back(self, removal: Removal) -> None:
        """A tally or report comes back in its game, which is brought back too if need be. Raises `InputError`."""
        if removal.game:
            self.model_of(removal.game_kind).open_game(removal.game)
        self._owner(removal).bring_back(removal)

    def erase(self, removals: Sequence[Removal]) -> Iterator[None]:
        """Forget these, and give the job that wipes them from the disk. Raises `InputError` if nothing is saved."""
        wiping = self.removed.erase(removals, self._erase, asked=True)
        self.store.write(*self.library.erase_spares())
        return wiping

    def set_seed(self, seed: int | None) -> None:
        """Play from `seed`, beginning a new entry and punter; or, with None, play on from a fresh one."""
        self.seed_chosen = seed is not None
        self.seed = fresh_seed() if seed is None else seed
        for game in self._playing:
            game.set_seed(self.seed, rewind=self.seed_chosen)
        self.seed_changed.emit()

    def start_afresh(self) -> None:
        """Clear the plays for the next class. Test results and edited rules stay, and a chosen seed is rewound."""
        for game in self.all_games:
            game.clear()
        self.set_seed(self.seed if self.seed_chosen else None)

    def close(self) -> None:
        Runner.stop_all()
        self.library.finish_saving()
        self.store.close()
        for stack in self.findChildren(QUndoStack):
            # A stack signals as it is destroyed, and pages would then ask it questions.
            stack.blockSignals(True)

    def _owner(self, removal: Removal) -> Owner:
        if removal.kind == "tally":
            return self.tallies[self.model_of(removal.game_kind)]
        if removal.kind == "report":
            return self.write_ups
        if removal.kind == "game":
            return self.library
        return self.fairs if removal.kind == "fair" else self.marks

    def _erase(self, removal: Removal) -> list[Statement]:
        statements = []
        if removal.kind == "game":
            statements += self.tallies[self.model_of(removal.game_kind)].erase_game(removal.key)
            statements += self.write_ups.erase_game(removal.key)
        return [*statements, *self._owner(removal).erase(removal)]

    def _erase_expired(self) -> Iterator[Callable[[], None] | None]:
        """A job, so that it waits for the first page. The models forget on the GUI thread."""
        wiping: list[Iterator[None]] = []
        yield lambda: wiping.append(self.removed.erase(self.removed.expired, self._erase, asked=False))
        yield from chain.from_iterable(wiping)

    def _once(self, kind: type[M], build: Callable[[], M]) -> M:
        if kind not in self._built:
            self._built[kind] = build()
        model: M = self._built[kind]
        return model

    def _join(self, model: S) -> S:
        if self.is_open:
            self._restore(model)
        else:
            self._waiting.append(model)
        return model

    def _restore(self, model: Persistent) -> None:
        try:
            model.restore(self.store.read(model.read))
        except Exception:
            # A bug is not damage. The file stays as it is, for a release that can read it.
            self.store.bar("an error in Fair Games stopped your saved work from opening, and it is left untouched")
            sys.excepthook(*sys.exc_info())

    def _game(self, model: type[G]) -> G:
        if model not in self._built:
            self._built[model] = game = self._join(model(self.library, self._play_ids, self))
            self._playing.append(game)
            # Its tally must be there to count the play when it ends.
            game.playing.connect(partial(self.tallies.__getitem__, game))
            game.set_seed(self.seed, rewind=self.seed_chosen)
            self.game_built.emit()
        built: G = self._built[model]
        return built

    def _tally(self, game: GameModel[Any]) -> "TallyModel":
        from fairgames.models.lesson.tally import TallyModel

        return self._join(TallyModel(game, self.store, self.removed, self.write_ups))

    @Slot(str, str)
    def _build_heirs(self, original: str, kind: str) -> None:
        """The models that hand a game's records on to its copy must be there to hear of it."""
        from fairgames.models.odds.strategy import stated_strategy

        if self.library.records_of(original):
            _ = self.stall, self.write_ups, self.tallies[self.model_of(kind)], stated_strategy(self.model_of(kind))

    @Slot()
    def _catch_up(self) -> None:
        """Save what a full disk refused, without waiting for the next play."""
        if self.store.behind:
            self.store.write()
        else:
            self._catching_up.stop()


def _odds(game: GameModel[Any]) -> "OddsModel":
    from fairgames.models.odds.exact import OddsModel

    return OddsModel(game)


def _simulation(game: GameModel[Any]) -> "SimulationModel":
    from fairgames.models.odds.simulation import SimulationModel

    return SimulationModel(game)


def _on_network_drive(file: Path) -> bool:
    # On Windows a mapped drive resolves to its network path.
    real = Path(os.path.realpath(file))
    folder = next((folder for folder in real.parents if os.access(folder, os.F_OK)), real)
    kind = bytes(QStorageInfo(str(folder)).fileSystemType().data()).decode()
    return real.drive.startswith("\\\\") or kind.startswith(_NETWORK_DRIVES)
