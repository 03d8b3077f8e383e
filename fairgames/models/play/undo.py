"""The undo histories of a tab's games, kept apart so that Undo never reaches another page or another game."""

from contextlib import suppress
from enum import Enum, auto

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from fairgames.common.errors import InputError
from fairgames.games.rules import Rules
from fairgames.models.kit.undo import UndoStack
from fairgames.models.library.model import is_ready_made


class Activity(Enum):
    """What a history is of. Each is done on a page of its own."""

    PLAYS = auto()
    RULES = auto()
    QUESTIONS = auto()
    WORKSHEET = auto()


class GameUndo(QObject):
    """The undo histories of a tab's games: for each, one of every kind of `Activity`.

    An edit can lead to another game, as a preset or the first edit of a ready-made game does. That history then goes
    with it.
    """

    stepped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stacks: dict[tuple[Activity, str], QUndoStack] = {}
        self._reach: dict[QUndoStack, set[str]] = {}
        """The games that each history has led to or from."""

    def of(self, activity: Activity, game: str) -> QUndoStack:
        if (activity, game) not in self._stacks:
            self._stacks[activity, game] = UndoStack(self)
            self._stacks[activity, game].indexChanged.connect(self.stepped)
        return self._stacks[activity, game]

    def edit(self, activity: Activity, game: str, step: QUndoCommand) -> None:
        """Make a step. Another game's history that leads back to this one would now undo newer work."""
        if not is_ready_made(game):
            self._drop_reaching(game)
        self.of(activity, game).push(step)

    def follow(self, activity: Activity, old: str, new: str) -> None:
        """A step is leading from one game to another."""
        if old != new:
            stack = self._stacks.pop((activity, old))
            self._drop(activity, new)
            self._stacks[activity, new] = stack
            self._reach.setdefault(stack, set()).update((old, new))

    def forget(self, game: str) -> None:
        self._drop_reaching(game)
        for activity in Activity:
            self._drop(activity, game)
        self.stepped.emit()

    def _drop_reaching(self, game: str) -> None:
        for (activity, other), stack in list(self._stacks.items()):
            if other != game and game in self._reach.get(stack, ()):
                self._drop(activity, other)

    def _drop(self, activity: Activity, game: str) -> None:
        if (stack := self._stacks.pop((activity, game), None)) is not None:
            self._reach.pop(stack, None)
            stack.blockSignals(True)
            stack.deleteLater()


def merged(now: Rules, old: Rules, new: Rules, *carried: str) -> Rules | None:
    """`now`, with the fields that differ from `old` to `new`, and those `carried`, as in `new`. None if they clash."""
    changed = [name for name in new.__struct_fields__ if name in carried or getattr(old, name) != getattr(new, name)]
    with suppress(InputError):
        return replace(now, **{name: getattr(new, name) for name in changed})
    return None
