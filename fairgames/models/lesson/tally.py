"""The tallies of the game that a tab is playing. Every change is saved as it is made, and can be undone."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal, Slot

from fairgames.common.errors import InputError
from fairgames.common.order import natural_key
from fairgames.common.words import counted, isolated
from fairgames.games.custom.following import Names, split_key
from fairgames.games.custom.game import CustomGame
from fairgames.games.kinds import same_version
from fairgames.lesson.changes import carried, handed_in
from fairgames.lesson.tally import Tally
from fairgames.lesson.tally_file import TallyFile
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.removed import RecentlyRemoved
from fairgames.models.kit.undo import Change, UndoStack
from fairgames.models.lesson.seeds import SeededGoes
from fairgames.models.lesson.shelf import TallyShelf
from fairgames.models.lesson.write_ups import WriteUps
from fairgames.models.play.game import GameModel
from fairgames.store.database import Database, Statement
from fairgames.store.records import new_id
from fairgames.store.removed import Removal
from fairgames.store.store import Store
from fairgames.store.tallies import read_tallies, removal_of, removed_tally

if TYPE_CHECKING:
    from fairgames.lesson.tally_sheet import TallySheet

UNDO_STEPS = 500


class _Snapshot(Struct):
    """A tally as it stands before or after a step of Undo; None if it is not there."""

    tally: Tally | None


class TallyModel(QObject):
    """The tallies of one kind of game, of which `tally` is on show.

    A class has a tally for each version of the game, all of one name. Goes played here are counted for the class that
    was chosen last, and that Reset has not closed.
    """

    changed = Signal()
    sheet_changed = Signal()

    def __init__(self, game: GameModel[Any], store: Store, removed: RecentlyRemoved, write_ups: WriteUps) -> None:
        super().__init__(game)
        self.game, self._store, self._removed = game, store, removed
        self.undo_stack = UndoStack(self, UNDO_STEPS)
        self.stage = 0
        self._strategy: Names | None = None
        self.sheet: TallySheet | None = None
        self.repeats = 0
        """How many of the goes since the seed was set were left out, as the tally held them already."""
        self._shelf = TallyShelf(game.rules.game, write_ups)
        self._blank: Tally | None = None
        self._chosen = ""
        self._seeded = SeededGoes(game)
        self._asked: object = None
        self._runner = Runner(self)
        self._runner.produced.connect(self._take)
        game.ended.connect(self._count)
        game.rules_changed.connect(self._follow_rules)
        game.seed_changed.connect(self._rewind)
        game.game_switched.connect(self._follow_game)
        game.plays_cleared.connect(self._close)
        game.plays_restored.connect(self._reopen)
        game.library.copied.connect(self._inherit)
        game.library.erased.connect(self._forget)

    @property
    def tally(self) -> Tally:
        return self._fresh(self._own.get(self._chosen) or self._fitting)

    @property
    def tallies(self) -> list[Tally]:
        """By name, and then by version."""
        tallies = ({self._fitting.id: self._fitting} | self._own).values()
        return sorted(map(self._fresh, tallies), key=lambda it: (natural_key(it.name), self.version_of(it)))

    @property
    def in_force(self) -> Tally:
        """The one in which goes played here are counted."""
        return self._fresh(self._fitting)

    def fits(self, tally: Tally) -> bool:
        """Until it has goes, a tally follows a change of amounts."""
        rules = self.game.rules
        return (same_version(tally.rules, rules) or not tally.pooled()) and tally.under(rules) is not None

    def version_of(self, tally: Tally) -> int:
        return self.game.library.versions.version(self.game.game_id, tally.rules).number

    def label(self, tally: Tally) -> str:
        return f"{tally.name} (version {self.version_of(tally)})"

    def read(self, database: Database) -> dict[str, dict[str, Tally]]:
        return read_tallies(database, self.game.rules.game)

    def restore(self, saved: dict[str, dict[str, Tally]]) -> None:
        self._shelf.by_game = saved
        self._follow_rules()

    def choose(self, tally_id: str) -> None:
        """Show it, and count in it from now on."""
        self._chosen, self.repeats = tally_id, 0
        if tally := self._own.get(tally_id):
            if tally.closed and self.fits(tally) and (blank := self._fitting).id not in self._own:
                # The next class's stays in the list, to go back to.
                self._put(blank.id, blank)
            self._put(tally_id, replace(tally, closed=""))
        self.changed.emit()

    def show_stage(self, stage: int) -> None:
        self.stage = stage
        self.changed.emit()

    @property
    def strategy(self) -> Names:
        """Whose goes are on show, in a game with a choice: at first, the first that has any."""
        tally, names = self.tally, self._strategy
        if not (isinstance(rules := tally.rules, CustomGame) and rules.has_choice):
            return ()
        if names is not None and len(names) in (0, rules.players) and set(names) <= set(rules.strategy_names):
            return names
        return next(iter(tally.strategies()), ())

    @Slot(object)
    def show_strategy(self, names: Names) -> None:
        self._strategy = names
        self.forget_sheet()
        self.changed.emit()

    def free_name(self) -> str:
        return self._shelf.free_name(self.game.game_id)

    def begin(self, name: str) -> None:
        self._push("new tally", None, Tally(new_id(), name, self.game.rules))

    def rename(self, name: str) -> None:
        if name != (tally := self.tally).name:
            self._push_class("rename tally", tally, replace(tally, name=name))

    def hand_in(self, whose: str) -> Tally:
        """The tally to save for this pupil, which is then on show."""
        before = self.tally
        first, *rest = handed_in(before, whose, new_id())
        if not rest and first != before:
            self._push_class("handing in", before, first)
        elif rest:
            self.undo_stack.beginMacro("handing in")
            self._push("", before, first)
            for tally in rest:
                self._push("", None, tally)
            self.undo_stack.endMacro()
        return self.tally

    def remove(self) -> None:
        if self.tally.id in self._own:
            self._push("remove tally", self.tally, None)

    def bring_back(self, removal: Removal) -> None:
        """Its game must be in force."""
        self._push(f"bring back “{isolated(removal.name)}”", None, removed_tally(removal))

    def erase(self, removal: Removal) -> list[Statement]:
        self._forget_steps(removal.key)
        statements = self._shelf.erase(removal)
        self._follow_rules()
        return statements

    def erase_game(self, game_id: str) -> list[Statement]:
        """Forget its tallies, and what a ready-made game still has of them."""
        for tally_id in self._shelf.of(game_id):
            self._forget_steps(tally_id)
        statements = self._shelf.erase_game(game_id)
        self._follow_rules()
        return statements

    def edit(self, deed: str, change: Callable[[Tally], Tally]) -> None:
        """`change` may raise `InputError`, and then nothing changes."""
        if (after := change(before := self.tally)) != before:
            self._push(deed, before, after)

    def pool(self, files: Sequence[tuple[str, TallyFile]]) -> list[str]:
        """Add each named file as a group, in one step. Returns why any were turned away.

        It joins the class's tally of the version that it was played under, or with none, the one on show.
        """
        shown, refusals, pooled = self.tally, [], dict[str, Tally]()
        own = {it.id: it for it in (shown, *self.tallies) if it.name == shown.name and it.closed == shown.closed}
        for name, file in files:
            key = next((it.id for it in own.values() if same_version(it.rules, file.rules)), shown.id)
            try:
                pooled[key] = pooled.get(key, own[key]).pooling(file.group, file.rules)
            except InputError as error:
                refusals.append(f"{name} was not pooled. {error}")
        if pooled:
            self.undo_stack.beginMacro(f"pooling of {counted(len(files) - len(refusals), 'file')}")
            for key, tally in pooled.items():
                self._push("", own[key], tally)
            self.undo_stack.endMacro()
        return refusals

    def refresh(self, *, hidden: bool) -> None:
        """Work the sheet out, if it is out of date."""
        if self._asked != (asked := (self.tally, self.stage, hidden, self.strategy)):
            self._asked = asked
            self._runner.start(_sheets(*asked))

    def forget_sheet(self) -> None:
        self._runner.stop()
        self.sheet = self._asked = None

    @property
    def _own(self) -> dict[str, Tally]:
        return self._shelf.of(self.game.game_id)

    @property
    def _fitting(self) -> Tally:
        latest = [it for it in reversed(self._own.values()) if not it.closed]
        name = latest[0].name if latest else None
        if fitting := next((it for it in latest if it.name == name and self.fits(it)), None):
            return fitting
        if not name or any(it.name == name and self.fits(it) for it in self._own.values()):
            # Reset has closed this class's tally of this version.
            if fitting := next(filter(self.fits, latest), None):
                return fitting
            name = self.free_name()
        if not self._blank or self._blank.id in self._own or self._blank.name != name or not self.fits(self._blank):
            self._blank = Tally(new_id(), name, self.game.rules)
        return self._blank

    def _fresh(self, tally: Tally) -> Tally:
        """With today's names and order, if it is of the version in force."""
        return (self.fits(tally) and tally.under(self.game.rules)) or tally

    def _put(self, tally_id: str, tally: Tally | None, *also: Statement) -> None:
        if tally and not tally.is_empty:
            self.game.library.versions.keep(self.game.game_id, tally.rules)
        self._store.write(*self._shelf.put(self.game.game_id, tally_id, tally), *also)
        self._blank = None
        self.changed.emit()

    def _push(self, deed: str, before: Tally | None, after: Tally | None) -> None:
        self.undo_stack.push(Change(deed, self._swap, _Snapshot(before), _Snapshot(after)))

    def _push_class(self, deed: str, before: Tally, after: Tally) -> None:
        """The class's tallies of other versions take the new name too."""
        others = [it for it in self._own.values() if it.name == before.name != after.name and it.id != before.id]
        if not others:
            self._push(deed, before, after)
            return
        self.undo_stack.beginMacro(deed)
        # The last one changed stays on show, so this one comes both first, for Undo, and last.
        for old, new in [(before, before), *((it, replace(it, name=after.name)) for it in others), (before, after)]:
            self._push("", old, new)
        self.undo_stack.endMacro()

    def _swap(self, leaving: _Snapshot, coming: _Snapshot) -> None:
        """Goes that were played here meanwhile are not undone with a count, so `leaving` is brought up to date."""
        old, new = leaving.tally, coming.tally
        either, game = old or new, self.game.game_id
        assert either
        now, also = self._own.get(either.id), []
        if old and new and now:
            new = carried(old, now, new)
        elif new and not old:
            also.append(self._removed.discard(Removal("tally", new.id, new.name, game=game)))
        elif now and not now.is_empty:
            also.append(self._removed.add(removal_of(now, game)))
        self._chosen = either.id
        self._put(either.id, new, *also)
        leaving.tally = now or old

    def _forget_steps(self, tally_id: str) -> None:
        steps = [self.undo_stack.command(place) for place in range(self.undo_stack.count())]
        steps += [step.child(place) for step in steps for place in range(step.childCount())]
        snapshots = (each for step in steps if isinstance(step, Change) for each in (step.before, step.after))
        if any(each.tally and each.tally.id == tally_id for each in snapshots):
            self.undo_stack.clear()

    @Slot(object)
    def _count(self, ended: Sequence[object]) -> None:
        tally = self.in_force
        goes = self._seeded.new_to(tally, ended)
        self.repeats += len(ended) - sum(goes.counts.values())
        self._chosen = ""
        if goes.counts:
            self._strategy = split_key(next(iter(goes.counts)))[0]
            self._put(tally.id, replace(tally, here=tally.here.after(goes)))
        else:
            self.changed.emit()

    @Slot()
    def _rewind(self) -> None:
        self._seeded, self.repeats = SeededGoes(self.game), 0

    @Slot()
    def _follow_game(self) -> None:
        self._blank, self.repeats, self._strategy = None, 0, None
        self.undo_stack.clear()

    @Slot()
    def _follow_rules(self) -> None:
        self._chosen = ""
        self.forget_sheet()
        self.changed.emit()

    @Slot(str, bool)
    def _close(self, clearing: str, every_game: bool) -> None:
        if every_game:
            self._start_over(self._shelf.close_all(clearing))
        elif self._fitting.pooled():
            fitting = list(filter(self.fits, self._own.values()))
            self._start_over(self._shelf.close(self.game.game_id, fitting, clearing))

    @Slot(str)
    def _reopen(self, clearing: str) -> None:
        self._start_over(self._shelf.reopen(clearing))

    def _start_over(self, statements: list[Statement]) -> None:
        if statements:
            self._store.write(*statements)
            self._blank, self.repeats = None, 0
            self._follow_rules()

    @Slot(str)
    def _forget(self, game: str) -> None:
        self._shelf.by_game.pop(game, None)

    @Slot(str, str)
    def _inherit(self, game: str, copy: str) -> None:
        """A class that has counted a ready-made game and then makes it fair keeps its counts."""
        for tally in self._shelf.of(game).values():
            self._store.write(*self._shelf.put(copy, tally.id, tally))

    @Slot(object)
    def _take(self, sheet: "TallySheet") -> None:
        self.sheet = sheet
        self.sheet_changed.emit()


def _sheets(tally: Tally, stage: int, hidden: bool, strategy: Names) -> "Iterator[TallySheet | None]":
    from fairgames.lesson.tally_sheet import tally_sheet

    yield (yield from tally_sheet(tally, stage, hidden=hidden, strategy=strategy))
