"""Rules that belong to no game of the Library, such as a stall's, held for a Rules page to edit."""

from PySide6.QtCore import QObject, Signal

from fairgames.games.rules import Rules
from fairgames.models.kit.undo import Change
from fairgames.models.play.undo import Activity, GameUndo


class LooseRules(QObject):
    """As much of a `GameModel` as a Rules page needs, once told to `stand_alone`. Nothing is saved."""

    rules_changed = Signal()
    game_switched = Signal()
    game_id = "loose"

    def __init__(self, rules: Rules, parent: QObject) -> None:
        super().__init__(parent)
        self.rules, self.undo = rules, GameUndo(self)
        self.rules_undo_stack = self.undo.of(Activity.RULES, self.game_id)

    def set_rules(self, rules: Rules, field: object = None) -> None:
        if rules != self.rules:
            self.rules_undo_stack.push(Change("change to the rules", self._put, self.rules, rules, field))

    def _put(self, old: Rules, new: Rules) -> None:
        self.rules = new
        self.rules_changed.emit()
