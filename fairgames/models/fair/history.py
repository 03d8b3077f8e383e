"""Undo in a fair, where each page takes back its own changes and leaves those of the others."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoStack

from fairgames.common.names import same_name
from fairgames.fair.as_run import keeping_the_day
from fairgames.fair.fair import MOST_STALLS, Fair
from fairgames.fair.settings import CountUp
from fairgames.fair.stall import Stall, relabelled
from fairgames.games.items import Item
from fairgames.models.kit.undo import UndoStack, merged
from fairgames.store.records import new_id


class Version(NamedTuple):
    """A fair at some time, with an ID for each stall that lasts through renaming and the removal of others."""

    fair: Fair
    ids: tuple[str, ...] = ()

    @property
    def stalls(self) -> dict[str, Stall]:
        return dict(zip(self.ids, self.fair.stalls, strict=True))

    def ids_for(self, stalls: Sequence[Stall]) -> tuple[str, ...]:
        """Each takes the ID of the stall here that has its title, or else a new one."""
        known = {same_name(stall.title): key for key, stall in self.stalls.items()}
        return tuple(known.pop(same_name(stall.title), "") or new_id() for stall in stalls)


class FairHistory:
    """The undo stacks of one fair."""

    def __init__(self, parent: QObject) -> None:
        self._parent = parent
        self._stacks: dict[str, QUndoStack] = {}
        self._stalls: dict[str, Stall] = {}
        """Each stall as it last was, so that one which comes back has all that any page gave it."""
        self.prizes: dict[str, dict[str, Item]] = {}
        """All that each stall has had, by key, so that a prize that is typed again has its cost."""

    def stack(self, page: str) -> QUndoStack:
        if page not in self._stacks:
            self._stacks[page] = UndoStack(self._parent)
        return self._stacks[page]

    def apply(self, now: Version, old: Version, new: Version) -> Version:
        """`now`, with just the change from `old` to `new`. A stall that has been counted up since does not go."""
        head = merged(*(replace(each.fair, stalls=()) for each in (now, old, new)))
        if len(now.fair.lines) == len(old.fair.lines) == len(new.fair.lines):
            # A line is planned on one page, and counted on another.
            head = replace(head, lines=tuple(map(merged, now.fair.lines, old.fair.lines, new.fair.lines)))
        in_currency = partial(relabelled, currency=head.currency)
        self._stalls |= now.stalls
        for key, stall in now.stalls.items():
            self.prizes.setdefault(key, {}).update((item.key, item) for item in stall.items if item.cost or item.have)
        before = old.stalls
        for key, stall in new.stalls.items():
            latest = self._stalls.get(key, stall)
            if key in before and before[key] != stall:
                latest = merged(*map(in_currency, (latest, before[key], stall)))
                if before[key].currency == stall.currency:
                    latest = keeping_the_day(in_currency(self._stalls.get(key, latest)), latest)
            self._stalls[key] = latest
        staying = [
            key
            for key, stall in now.stalls.items()
            if key in new.ids or key not in before or _counted_since(stall, before[key])
        ]
        coming = [key for key in new.ids if key not in now.ids and key not in before][: MOST_STALLS - len(staying)]
        ids = tuple(key for key in dict.fromkeys((*new.ids, *staying)) if key in staying or key in coming)
        return Version(replace(head, stalls=tuple(in_currency(self._stalls[key]) for key in ids)), ids)

    def discard(self) -> None:
        for stack in self._stacks.values():
            stack.clear()
            stack.deleteLater()


def _counted_since(now: Stall, then: Stall) -> bool:
    return now.settings.count not in (CountUp(), then.settings.count)
