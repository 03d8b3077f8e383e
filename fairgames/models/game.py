"""What the three game models share: the rules in force, their undo history, and the seed."""

from sqlite3 import Connection
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QUndoCommand, QUndoStack

from fairgames.files import plays
from fairgames.files.store import Store
from fairgames.games.rules import Rules

R = TypeVar("R", bound=Rules)
UNDO_STEPS = 200


class GameModel(QObject, Generic[R]):
    """A play is decided and saved at once, but changes no total until `land`, when its animation ends."""

    changed = Signal()
    rules_changed = Signal()
    seed_changed = Signal()
    cleared = Signal()

    def __init__(self, default_rules: R, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self.default_rules = self.rules = default_rules
        self.seed = 0
        self.undo_stack = QUndoStack(self, undoLimit=UNDO_STEPS)
        self._store = store

    @property
    def standing(self) -> str:
        """One line for the status bar."""
        raise NotImplementedError

    def read(self, database: Connection) -> tuple[R, Any]:
        """Read what was saved, on any thread, for `restore`."""
        return plays.read_rules_in_force(database, self.default_rules), self._read_plays(database)

    def restore(self, saved: tuple[R, Any]) -> None:
        self.rules = saved[0]
        self._restore_plays(saved[1])
        self.rules_changed.emit()
        self.changed.emit()

    def set_rules(self, rules: R, field: object = None) -> None:
        """Put `rules` in force. Changes in a row from one `field` are undone as one."""
        if rules != self.rules:
            self.undo_stack.push(_ChangeRules(self, rules, field))

    @Slot()
    def restore_defaults(self) -> None:
        self.set_rules(self.default_rules)

    def set_seed(self, seed: int, *, rewind: bool) -> None:
        """With `rewind`, play begins anew, so that all who use the seed see the same."""
        self.land()
        if rewind:
            self._begin_anew()
        self.seed = seed
        self._seed_streams()
        self.seed_changed.emit()
        self.changed.emit()

    def clear(self) -> None:
        """Forget every play, and keep the rules."""
        self.land()
        self._clear_plays()
        self.cleared.emit()
        self.changed.emit()

    @Slot()
    def land(self) -> None:
        """Count whatever is still in the air."""
        raise NotImplementedError

    def _enforce(self, rules: R) -> None:
        self.land()
        self.rules = rules
        self._store.write(plays.put_rules(rules))
        self._begin_anew()
        self.rules_changed.emit()
        self.changed.emit()

    def _begin_anew(self) -> None:
        """Leave any play under way as it stands, and get ready for one under the rules in force."""

    def _seed_streams(self) -> None:
        raise NotImplementedError

    def _read_plays(self, database: Connection) -> Any:
        raise NotImplementedError

    def _restore_plays(self, saved: Any) -> None:
        raise NotImplementedError

    def _clear_plays(self) -> None:
        raise NotImplementedError


class _ChangeRules(QUndoCommand):
    def __init__(self, model: GameModel[Any], rules: Rules, field: object) -> None:
        super().__init__("rules change")
        self._model, self._before, self._after, self._field = model, model.rules, rules, field

    def id(self) -> int:
        return -1 if self._field is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _ChangeRules) or other._field != self._field:
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._model._enforce(self._after)

    def undo(self) -> None:
        self._model._enforce(self._before)
