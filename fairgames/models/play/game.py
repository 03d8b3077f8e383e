"""What the game models share: the game in force, its rules and plays, their undo history, and the seed."""

from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QUndoStack

from fairgames.common.errors import InputError
from fairgames.common.words import isolated
from fairgames.games.rules import Rules
from fairgames.models.kit.home_currency import home_currency
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.table import Table
from fairgames.models.kit.undo import Change, undo_step
from fairgames.models.library.model import Library, is_ready_made
from fairgames.models.play.history import History, Played, PlayFormat
from fairgames.models.play.undo import Activity, GameUndo, merged
from fairgames.sheets.chart import Chart, Mark, path_line
from fairgames.store import plays
from fairgames.store.database import Database
from fairgames.store.library import IN_FORCE
from fairgames.store.plays import Book, PlayIds
from fairgames.store.records import new_id
from fairgames.store.versions import GameVersion

R = TypeVar("R", bound=Rules)


class _InForce(NamedTuple):
    """A game of the library, with its rules at some time."""

    game: str
    rules: Rules


class _Displaced(_InForce):
    """One with newer work from another page, which a step takes away."""


class _Edit(Change[_InForce]):
    """An edit of the rules. Its `apply` gives what to come back to, which includes any newer work that it displaced."""

    def redo(self) -> None:
        self.before = cast(_InForce, self._apply(self.before, self.after))

    def undo(self) -> None:
        self.after = cast(_InForce, self._apply(self.after, self.before))


def _change_text(old: Rules, new: Rules) -> str:
    parts = [name.replace("_", " ") for name in new.__struct_fields__ if getattr(old, name) != getattr(new, name)]
    return f"change to the {' and '.join(parts) if len(parts) <= 2 else 'rules'}"


class GameModel(QObject, Generic[R]):
    """The base of each game's model.

    A play is decided and saved at once, but changes no total until `land`, when its animation ends. Editing the rules
    ends no play: one that is half played is taken up again whenever its rules are back in force.
    """

    changed = Signal()
    rules_changed = Signal()
    seed_changed = Signal()
    cleared = Signal()
    playing = Signal()
    """A play is being decided, or plays are about to be cleared."""
    plays_cleared = Signal(str, bool)
    """The ID of a clearing that has been done or redone, and whether it took every game's plays or only this one's."""
    plays_restored = Signal(str)
    """The ID of a clearing that has been undone."""
    ended = Signal(object)
    """A list of what has just been played to its end, as it lands. Never for what is read, or brought back by Undo."""
    game_switched = Signal()
    """`game_id` has changed. `rules_changed` follows."""
    game_replaced = Signal()
    """Another game is about to be put in force, and not by an edit that makes a copy."""
    copied = Signal()
    """The first edit of a ready-made game has made a copy of it."""
    edited = Signal(bool)
    """An edit has been made, undone or redone, and whether that took away questions that were asked since."""

    reading: ClassVar[PlayFormat[Any]]
    default_game: ClassVar[str]

    def __init__(self, library: Library, play_ids: PlayIds, parent: QObject) -> None:
        super().__init__(parent)
        self.library = library
        self.game_id = self.default_game
        """The game in the library whose rules these are. An edit keeps it, unless the game is ready-made."""
        self.rules = self.default_rules
        self.seed = 0
        self.undo = GameUndo(self)
        self._play_ids, self._store = play_ids, play_ids.store
        self._plays: History[Any] = History(self.default_game, self.reading, play_ids)
        # Kept once read, so that nothing goes missing while the disk refuses to save.
        self._histories: dict[str, History[Any]] = {}
        self._copies: dict[str, tuple[str, object]] = {}
        """Each copy made by a first edit and not yet played: its original, and the records that it began with."""
        self._left = ""
        """The game that was in force when it was removed, until another is opened or played."""
        self._rewound_at = 0
        self._leaving: Change[bool] | None = None
        self._reader = Runner(self)
        self._reader.produced.connect(self._take_earlier)
        library.renamed.connect(self._follow_title)
        library.removed.connect(self._leave_removed)
        library.restored.connect(self._return_to)
        library.erased.connect(self._forget)
        home_currency().changed.connect(self._follow_currency)

    @property
    def default_rules(self) -> R:
        return cast(R, self.library.rules(self.default_game))

    @property
    def undo_stack(self) -> QUndoStack:
        """What has been done on Play in the game in force."""
        return self.undo.of(Activity.PLAYS, self.game_id)

    @property
    def rules_undo_stack(self) -> QUndoStack:
        """What has been done on Rules to arrive at the rules in force."""
        return self.undo.of(Activity.RULES, self.game_id)

    @property
    def versions(self) -> list[GameVersion]:
        """Oldest first, with that of the rules in force among them."""
        return self.library.versions.of(self.game_id, self.rules)

    @property
    def version(self) -> GameVersion:
        return self.library.versions.version(self.game_id, self.rules)

    @property
    def standing(self) -> str:
        """One line for the status bar."""
        raise NotImplementedError

    @property
    def loading(self) -> bool:
        """Whether a long history is still being read. Play, numbers and totals do not wait; tables and charts do."""
        return not self._plays.complete

    def read(self, database: Database) -> str:
        return IN_FORCE.read(database).get(self.reading.kind, self.default_game)

    def restore(self, saved: str) -> None:
        game, rules = self.default_game, self.default_rules
        with suppress(InputError):
            if self.library.holds(saved) and (kept := self.library.rules(saved)).game == rules.game:
                game, rules = saved, cast(R, kept)
        self._show(_InForce(game, rules))

    def set_rules(self, rules: R, field: object = None, activity: Activity = Activity.RULES) -> None:
        """Edit the game in force. Changes in a row from one `field` are undone as one."""
        if rules != self.rules:
            game = new_id() if is_ready_made(self.game_id) else self.game_id
            if (original := self._original_of(game, rules)) is not None:
                game = original
            before, after = _InForce(self.game_id, self.rules), _InForce(game, rules)
            step = _Edit(_change_text(self.rules, rules), partial(self._edit, activity), before, after, field)
            self.undo.edit(activity, self.game_id, step)

    def go_back(self, version: GameVersion) -> None:
        """As a step on Rules, put a version in force again. The game keeps its title."""
        self.set_rules(cast(R, replace(version.rules, title=self.rules.title)))

    def adopt_rules(self, rules: R) -> None:
        """As a step on Rules, put a whole other game in force, and keep it in the library if it is not there."""
        if rules != self.rules:
            self._step_to(self.library.file(rules))

    def open_game(self, game: str) -> None:
        """Put a game of the library in force, with its own undo history. Raises `InputError` if it is damaged."""
        if game != self.game_id:
            self.library.rules(game)
            self._go_to(game)

    @Slot()
    def restore_defaults(self) -> None:
        self._step_to(self.default_game)

    def set_seed(self, seed: int, *, rewind: bool) -> None:
        """With `rewind`, play begins anew, so that all who use the seed see the same."""
        self.land()
        if rewind:
            self._rewound_at = self._play_ids.next_id()
            self._take_up()
        self.seed = seed
        self._seed_streams()
        self.seed_changed.emit()
        self.changed.emit()

    @Slot()
    def reset(self) -> None:
        """Clear the plays that are counted under the rules in force or, with none, the rest. Undo brings them back."""
        self.land()
        if books := self._plays.books_like(self.rules) or [book for book in self._plays.books if not book.cleared]:
            self._push_clearing("reset", books)

    def clear(self) -> None:
        """Clear the plays of every game of this kind, and keep the rules. Undo brings them back."""
        self._push_clearing("start afresh", None)
        self.cleared.emit()

    @Slot()
    def land(self) -> None:
        """Count whatever is still in the air."""
        raise NotImplementedError

    def _book(self) -> Book:
        """The book for a play that is being made."""
        self.playing.emit()
        self._copies.pop(self.game_id, None)
        self._left = ""
        if (step := self._leaving) and self.undo_stack.command(self.undo_stack.index() - 1) is step:
            # It is too late to take up the play that was left, and Qt drops an obsolete step as it is undone.
            step.setObsolete(True)
            self.undo_stack.undo()
        self._leaving = None
        self.library.versions.keep(self.game_id, self.rules)
        return self._plays.book_for(self.rules)

    def _count(self, row: Played, table: Table[Any]) -> None:
        """Add a play that has landed to the history and to its table."""
        if self._plays.add(row):
            table.extend([row])
        else:
            table.replace(len(table.rows) - 1, row)

    def _gain_chart(self, title: str, plays_name: str) -> Chart | None:
        total, currency = self._plays.takings(self.rules), self.rules.currency
        if not total.plays or self.loading:
            return None
        line, level = path_line(total.path), Mark("", 0, upright=False)
        return Chart(title, plays_name, title, [line], [level], y_unit=currency, read_y=currency.plain, whole_x=True)

    def _leave(self, text: str, *, undoable: bool) -> None:
        """End the play in hand as it stands, and get ready for the next."""
        self.land()
        if row := self._plays.in_hand(self.rules):
            close = partial(self._close, self._plays, row.id)
            if undoable:
                self._leaving = undo_step(text, partial(close, True), partial(close, False))
                self.undo_stack.push(self._leaving)
                return
            self._plays.close(row)
        self._seat()
        self.changed.emit()

    def _close(self, history: History[Any], key: int, closed: bool) -> None:
        self.land()
        if history.rows and history.rows[-1].id == key:
            history.close(history.rows[-1], closed)
        self._seat()
        self.changed.emit()

    def _original_of(self, game: str, rules: Rules | None = None) -> str | None:
        """The ready-made game of which `game` is a copy that nothing has been done with, if it has `rules`."""
        if game not in self._copies:
            return None
        original, records = self._copies[game]
        unused = rules in (None, self.library.rules(original)) and records == self.library.records_of(game)
        return original if unused else None

    def _has_moved_from(self, old: _InForce) -> bool:
        """Whether another page has edited the game since a step left it as `old`."""
        if is_ready_made(self.game_id):
            return False
        renamed = self.rules.title != old.rules.title
        return old != (self.game_id, replace(self.rules, title=old.rules.title) if renamed else self.rules)

    def _edit(self, activity: Activity, old: _InForce, new: _InForce) -> _InForce:
        """Several pages edit one game. Their newer work stays, unless it depends on a step of Rules."""
        self.land()
        now = _InForce(self.game_id, self.rules)
        if not self._has_moved_from(old):
            self._enforce(activity, old, new)
            self.edited.emit(isinstance(old, _Displaced) and activity is Activity.RULES)
            return old
        change = partial(merged, now.rules, old.rules, new.rules)
        rules = change()
        if activity is Activity.RULES:
            rules = rules or change("events", "questions") or new.rules
        rules = rules or now.rules
        back = merged(rules, new.rules, old.rules)
        displaced = rules != now.rules and (not back or replace(back, title=now.rules.title) != now.rules)
        self._enforce(activity, now, _InForce(now.game, rules))
        self.edited.emit(displaced and activity is Activity.RULES)
        return _Displaced(*now) if displaced else old

    def _enforce(self, activity: Activity, old: _InForce, new: _InForce) -> None:
        self.undo.follow(activity, old.game, new.game)
        if is_ready_made(new.game):
            spare = self._original_of(old.game) and not self._histories[new.game].played_since(self._plays)
            self._show(new, carry=bool(spare))
            if spare:
                self.library.set_removed(old.game, True, spare=True)
            return
        if old.game == new.game and old.rules.title == new.rules.title != (title := self.library.rules(new.game).title):
            # It has been renamed in the Library since this step was made.
            new = _InForce(new.game, replace(new.rules, title=title))
        first = new.game not in self._histories and is_ready_made(old.game)
        if first and old.rules.title == new.rules.title:
            self._plays.copy_to(new.game, new.rules)
        self.library.put(*new, copy_of=old.game)
        self._show(new, carry=first or new.game in self._copies)
        if first:
            self._copies[new.game] = old.game, self.library.records_of(new.game)
            self.copied.emit()

    def _step_to(self, game: str) -> None:
        if game != self.game_id:
            text = f"switch to “{isolated(self.library.rules(game).title)}”"
            self.rules_undo_stack.push(Change(text, self._switch, self.game_id, game))

    def _switch(self, old: str, new: str) -> None:
        self.undo.follow(Activity.RULES, old, new)
        self._go_to(new)

    def _go_to(self, game: str) -> None:
        self.land()
        if game != self.game_id:
            self.game_replaced.emit()
        self.library.set_removed(game, False)
        self._show(_InForce(game, self.library.rules(game)))

    def _show(self, version: _InForce, *, carry: bool = False) -> None:
        """With `carry`, a half-played play follows a copy that differs only in its title, there and back."""
        before, switched = self._plays, version.game != self.game_id
        self.game_id, self.rules = version.game, cast(R, version.rules)
        if switched and self._histories:
            self._store.write(IN_FORCE.put(self.game_id, self.reading.kind))
        if self.game_id not in self._histories:
            self._histories[self.game_id] = History(self.game_id, self.reading, self._play_ids)
            self._histories[self.game_id].read_latest()
        self._plays = self._histories[self.game_id]
        if self._plays is not before:
            row = before.in_hand(self.rules)
            if carry and row and row.gain is None and not self._plays.played_since(before):
                before.hand_last_to(self._plays, self.rules)
            self._reader.stop()
            if not self._plays.complete:
                self._reader.start(self._plays.read_earlier(), after_paint=True)
            self._list()
        self._take_up()
        if switched:
            self._left = ""
            self.game_switched.emit()
        self.rules_changed.emit()
        self.changed.emit()

    def _take_up(self) -> None:
        if (row := self._plays.in_hand(self.rules)) and row.id < self._rewound_at:
            self._plays.close(row)
        self._seat()

    def _push_clearing(self, text: str, books: list[Book] | None) -> None:
        clearing = self._play_ids.new_clearing()
        self.undo_stack.push(undo_step(text, partial(self._clear, clearing, books), partial(self._unclear, clearing)))

    def _clear(self, clearing: str, books: list[Book] | None) -> None:
        self.playing.emit()
        if books is None:
            self._store.write(plays.clear_kind(self.reading.kind, clearing))
        else:
            self._store.write(plays.clear_books([book for book in books if not book.cleared], clearing))
        self._mark("", clearing, books)
        self.plays_cleared.emit(clearing, books is None)

    def _unclear(self, clearing: str) -> None:
        self._store.write(plays.undo_clearing(clearing))
        self._mark(clearing, "")
        self.plays_restored.emit(clearing)

    def _mark(self, old: str, new: str, only: list[Book] | None = None) -> None:
        self.land()
        for history in self._histories.values():
            if books := [book for book in history.books if book.cleared == old and (only is None or book in only)]:
                for book in books:
                    book.cleared = new
                history.recount()
        self._list()
        self._seat()
        self.changed.emit()

    @Slot(object)
    def _take_earlier(self, rows: list[Played]) -> None:
        if none_yet := not self._plays.rows:
            # The latest were cleared or damaged, so the play in hand may be among these.
            self.land()
        self._plays.take_earlier(rows)
        self._list()
        if none_yet:
            self._take_up()
        self.changed.emit()

    @Slot(str)
    def _follow_title(self, game: str) -> None:
        self._copies.pop(game, None)
        if game == self.game_id:
            self._go_to(game)

    @Slot()
    def _follow_currency(self) -> None:
        if is_ready_made(self.game_id) and self.library.rules(self.game_id) != self.rules:
            self._go_to(self.game_id)

    @Slot(str)
    def _leave_removed(self, game: str) -> None:
        if game == self.game_id:
            self._go_to(self.default_game)
            self._left = game

    @Slot(str)
    def _return_to(self, game: str) -> None:
        if game == self._left and self.library.holds(game):
            self.open_game(game)

    @Slot(str)
    def _forget(self, game: str) -> None:
        self._histories.pop(game, None)
        self._copies.pop(game, None)
        self.undo.forget(game)

    def _list(self) -> None:
        """Fill the tables from the history."""
        raise NotImplementedError

    def _seat(self) -> None:
        """Take up the play in hand, or get ready for a new one."""

    def _seed_streams(self) -> None:
        raise NotImplementedError
