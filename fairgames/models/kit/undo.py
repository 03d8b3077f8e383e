"""Steps of an undo history. A step's text says what was done, to follow "Undo": `change to price`."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import astuple
from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

UNDO_STEPS = 200

T = TypeVar("T")


class Change(QUndoCommand, Generic[T]):
    """The one undo command: a step from one value to another, made by `apply(old, new)`."""

    def __init__(self, text: str, apply: Callable[[T, T], object], before: T, after: T, field: object = None) -> None:
        super().__init__(text)
        self._apply, self.before, self.after, self.field = apply, before, after, field

    def follows(self, last: "Change[Any]") -> bool:
        return self.field is not None and self.field == last.field and self.before == last.after

    def redo(self) -> None:
        self._apply(self.before, self.after)

    def undo(self) -> None:
        self._apply(self.after, self.before)


class UndoStack(QUndoStack):
    """A history in which changes in a row from one `field` are one step, or none if they end where they began."""

    def __init__(self, parent: QObject, steps: int = UNDO_STEPS) -> None:
        super().__init__(parent, undoLimit=steps)

    def push(self, step: QUndoCommand) -> None:
        """It does its own merging, as PySide never frees a command that `mergeWith` has taken in."""
        last = None if self.canRedo() else self.command(self.index() - 1)
        if not (isinstance(last, Change) and isinstance(step, Change) and step.follows(last)):
            super().push(step)
            return
        step.redo()
        last.after = step.after
        if last.after == last.before and self.command(self.index() - 1) is last:
            # Qt drops an obsolete step in place of undoing it.
            last.setObsolete(True)
            self.undo()
        else:
            self.indexChanged.emit(self.index())


def undo_step(text: str, redo: Callable[[], object], undo: Callable[[], object]) -> Change[bool]:
    """A change from not done to done, made by any pair of functions."""
    return Change(text, lambda _, done: redo() if done else undo(), False, True)


def merged(now: T, old: T, new: T) -> T:
    """`now`, with each field changed that differs from `old` to `new`. One that has changed since stays as it is.

    By this three-way merge, Undo on one page leaves alone what has since been done on another.
    """
    if now == old:
        return new
    if old != new and isinstance(now, Struct) and isinstance(old, type(now)) and isinstance(new, type(now)):
        return type(now)(*map(merged, astuple(now), astuple(old), astuple(new)))
    return now
