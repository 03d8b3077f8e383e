"""The user's fairs. Every change is saved, and can be undone on the page where it was made."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QUndoCommand, QUndoStack

from fairgames.common.errors import InputError
from fairgames.common.names import unused_name
from fairgames.common.words import isolated
from fairgames.fair.as_run import keeping_the_day
from fairgames.fair.fair import Fair
from fairgames.fair.rota_text import without_names
from fairgames.games.items import Item
from fairgames.models.fair.history import FairHistory, Version
from fairgames.models.kit.home_currency import home_currency
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.removed import RecentlyRemoved
from fairgames.models.kit.undo import Change, undo_step
from fairgames.store.database import Statement
from fairgames.store.erasing import SCRUB_DUE
from fairgames.store.origins import Address
from fairgames.store.records import new_id
from fairgames.store.removed import Removal
from fairgames.store.store import Store

if TYPE_CHECKING:
    from fairgames.store.fairs import SavedFairs

FIRST_TITLE = "School fair"


class Fairs(QObject):
    """The fairs, the `key` of the one that shows, and the `place` of its chosen stall. Nothing is read until `load`.

    A change goes in the undo stack of the fair and the `page` that show. A removed fair stays saved until it is erased.
    """

    changed = Signal()
    told = Signal(str)
    """Something that the user should know."""

    def __init__(self, store: Store, removed: RecentlyRemoved, parent: QObject) -> None:
        super().__init__(parent)
        self.store, self._removed = store, removed
        self.fairs: dict[str, Fair] = {}
        self.key, self.place, self.page = new_id(), 0, ""
        self._saved: SavedFairs | None = None
        self._histories: dict[str, FairHistory] = {}
        self._gone: tuple[str, str] | None = None
        """A fair that has just gone, and the page where Undo or Redo brings it back until something else is done."""
        self._erased: set[str] = set()
        self._waiting: list[Callable[[], object]] = []
        self._loader = Runner(self)
        self._loader.produced.connect(self._restore)
        home_currency().changed.connect(self.changed)

    @property
    def loaded(self) -> bool:
        return self._saved is not None

    @property
    def fair(self) -> Fair:
        """With none saved it is an empty one, which is saved when it is first changed."""
        return self.fairs.get(self.key) or _blank()

    @property
    def address(self) -> Address:
        """Of the chosen stall."""
        return Address(self.key, self.version(self.key).ids[self.place] if self.fair.stalls else "")

    @property
    def earlier_prizes(self) -> list[Item]:
        """Those that the chosen stall has had since the program was started."""
        return [*self._history(self.key).prizes.get(self.address.stall, {}).values()]

    @property
    def undo_stack(self) -> QUndoStack:
        return self.undo_stack_of(self.page)

    def version(self, key: str) -> Version:
        return (
            Version(self.fairs[key], self._saved.ids[key]) if self._saved and key in self.fairs else Version(_blank())
        )

    def undo_stack_of(self, page: str) -> QUndoStack:
        return self._history(self._gone[0] if self._gone and self._gone[1] == page else self.key).stack(page)

    def when_loaded(self, then: Callable[[], object]) -> None:
        if self.loaded:
            then()
        else:
            self._waiting.append(then)
            self.load()

    def load(self) -> None:
        if not self.loaded and not self._loader.busy:
            self._loader.start(_loading(self.store))

    def choose(self, key: str) -> None:
        if key != self.key:
            self._let_gone_go()
            self._show(key)

    def edit(self, change: Callable[[Fair], Fair], name: str, field: object = None) -> None:
        """Changes in a row from one `field` are one, and each starts from the fair as it was before them all.

        So what is half typed leaves no trace, and a change that raises `InputError` takes back those before it.
        """
        stack, base = self._history(self.key).stack(self.page), self.version(self.key)
        last = stack.command(stack.index() - 1) if stack.canUndo() else None
        if isinstance(last, Change) and field is not None and last.field == field:
            base = last.before
        try:
            fair = change(base.fair)
        except InputError:
            self._change(name, base, field)
            raise
        ids = base.ids if len(fair.stalls) == len(base.ids) else base.ids_for(fair.stalls)
        self._change(name, Version(fair, ids), field)

    @contextmanager
    def telling_refusals(self) -> Iterator[None]:
        """For an edit by a button or a box, which has no field for a refusal to go beside."""
        try:
            yield
        except InputError as error:
            self.told.emit(str(error))

    def replace_fair(self, fair: Fair, name: str) -> None:
        """Of the one that shows. Its stalls are known by their titles."""
        self._change(name, Version(fair, self.version(self.key).ids_for(fair.stalls)))

    def add_fair(self, fair: Fair) -> None:
        key, fair = new_id(), replace(fair, title=self._unused(fair.title))
        made = Version(fair, tuple(new_id() for _ in fair.stalls))
        enter, leave = partial(self._enter, key, made), partial(self._leave, key, self.page, self.key, made)
        self._push(key, undo_step(f"new fair “{isolated(fair.title)}”", enter, leave))

    def remove_fair(self) -> None:
        if (key := self.key) in self.fairs:
            leave, enter = partial(self._leave, key, self.page, ""), partial(self._enter, key)
            self._push(key, undo_step(f"remove “{isolated(self.fair.title)}”", leave, enter))

    def bring_back(self, removal: Removal) -> None:
        if not self._saved:
            self.when_loaded(partial(self.bring_back, removal))
        elif (key := removal.key) in self._saved.fairs and key not in self.fairs:
            self._drop_history(key)
            enter, leave = partial(self._enter, key), partial(self._leave, key, self.page, self.key)
            self._push(key, undo_step(f"bring back “{isolated(removal.name)}”", enter, leave))
        elif key in self._removed.keys("fair"):
            self.store.write(self._removed.discard(removal))
            self.told.emit(f"“{isolated(removal.name)}” was damaged, and has been set aside.")

    def erase(self, removal: Removal) -> list[Statement]:
        from fairgames.store.fairs import erase_fair

        self._drop_history(removal.key)
        if self._saved:
            self._saved.forget(removal.key)
        else:
            self._erased.add(removal.key)  # a reading that is under way may have it
        self.changed.emit()
        return erase_fair(removal.key)

    def erase_names(self) -> Iterator[None]:
        """Of the rota that shows, with the undo steps that hold them. Gives the job that wipes them from the disk."""
        wiping = self._removed.erase([], self.erase, asked=True)
        fair, ids = self.version(self.key)
        self._drop_history(self.key)
        self._save(self.key, Version(without_names(fair), ids), SCRUB_DUE.put(True))
        self.changed.emit()
        return wiping

    def _unused(self, title: str) -> str:
        return unused_name(title, (each.title for each in self.fairs.values()))

    def _history(self, key: str) -> FairHistory:
        return self._histories.setdefault(key, FairHistory(self))

    def _drop_history(self, key: str) -> None:
        if self._gone and self._gone[0] == key:
            self._gone = None
        if history := self._histories.pop(key, None):
            history.discard()

    def _let_gone_go(self) -> None:
        if self._gone:
            self._drop_history(self._gone[0])

    def _push(self, key: str, step: QUndoCommand, page: str | None = None) -> None:
        self._let_gone_go()
        self._history(key).stack(self.page if page is None else page).push(step)

    def _change(
        self, name: str, after: Version, field: object = None, stall: str = "", page: str | None = None
    ) -> None:
        """Undo and Redo choose the `stall`, or else the one that is chosen now."""
        before = self.version(self.key)
        earlier = before.stalls
        stalls = (keeping_the_day(earlier.get(key, it), it) for key, it in after.stalls.items())
        if after.fair.currency == before.fair.currency:
            after = Version(replace(after.fair, stalls=tuple(stalls)), after.ids)
        if after != before:
            apply = partial(self._apply, self.key, stall or self.address.stall)
            self._push(self.key, Change(name, apply, before, after, field), page)

    def _apply(self, key: str, stall: str, old: Version, new: Version) -> None:
        self._let_gone_go()
        version = self._history(key).apply(self.version(key), old, new)
        if version.fair == _blank() and not self.fairs.keys() - {key}:
            self._delete(key)
        else:
            self._save(key, version)
        self._show(key, version.ids.index(stall) if stall in version.ids else self.place)
        if kept := [isolated(it.title) for at, it in version.stalls.items() if at in old.ids and at not in new.ids]:
            self.told.emit(f"Kept for the figures on Count-up: {', '.join(kept)}. This stall ▸ Remove takes one away.")

    def _enter(self, key: str, made: Version | None = None) -> None:
        """Put a fair in use: the one that is saved under `key`, or else the one that was `made`."""
        assert self._saved
        saved = self._saved
        fair, ids = (saved.fairs[key], saved.ids[key]) if key in saved.fairs else made or Version(_blank())
        self._gone = None
        back = self._removed.discard(Removal("fair", key, fair.title))
        self._save(key, Version(replace(fair, title=self._unused(fair.title)), ids), back)
        self._show(key)

    def _leave(self, key: str, page: str, shown_before: str, made: Version | None = None) -> None:
        """A fair goes to Recently removed, unless it is just as it was `made`."""
        self._let_gone_go()
        if self.version(key) == made:
            self._delete(key)
        elif fair := self.fairs.pop(key, None):
            self.store.write(self._removed.add(Removal("fair", key, fair.title)))
        self._gone = key, page
        self._show(shown_before if shown_before in self.fairs else next(reversed(self.fairs), new_id()))

    def _save(self, key: str, version: Version, *also: Statement) -> None:
        assert self._saved
        self.fairs[key] = version.fair
        self.store.write(*self._saved.put(key, *version), *also)

    def _delete(self, key: str) -> None:
        from fairgames.store.fairs import erase_fair

        assert self._saved
        self.fairs.pop(key, None)
        self._saved.forget(key)
        self.store.write(*erase_fair(key))

    def _show(self, key: str, place: int = 0) -> None:
        assert self._saved
        if key != self.key:
            self.key = key
            self.store.write(self._saved.show(key))
        self.place = max(0, min(place, len(self.fair.stalls) - 1))
        self.changed.emit()

    @Slot(object)
    def _restore(self, saved: "SavedFairs") -> None:
        for key in self._erased:
            saved.forget(key)
        removed = self._removed.keys("fair")
        self._saved, self.fairs = saved, {key: fair for key, fair in saved.fairs.items() if key not in removed}
        self.key = saved.shown if saved.shown in self.fairs else next(reversed(self.fairs), self.key)
        self.changed.emit()
        while self._waiting:
            self._waiting.pop(0)()


def _blank() -> Fair:
    return Fair(FIRST_TITLE, home_currency().currency)


def _loading(store: Store) -> "Iterator[SavedFairs]":
    from fairgames.store.fairs import SavedFairs

    yield store.read(SavedFairs)
