"""Changing a stall's rules in place, with the Rules page of its kind of game."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from fairgames.common.errors import InputError
from fairgames.fair.kinds import game_of
from fairgames.fair.own_rules import with_game
from fairgames.games.custom.game import CustomGame
from fairgames.models.fair.model import FairModel
from fairgames.models.rules.loose import LooseRules
from fairgames.ui.kit.dialogs import confirm
from fairgames.ui.kit.layout import button, column, row
from fairgames.ui.kit.text import label, named, set_tone, show_text

if TYPE_CHECKING:
    from fairgames.ui.rules.page import RulesPage

OWN_RULES = "A stall has its own copy of the rules. It does not follow the Library's game, nor that game the stall."
INSET = 24


def change_rules(parent: QWidget, model: FairModel) -> None:
    """Of the chosen stall, which must hold a game."""
    _RulesDialog(parent.window(), model).open()


def _page_for(held: Any) -> "RulesPage[Any, Any]":
    """The builders are slow to import, and few who plan a fair open them."""
    if isinstance(held.rules, CustomGame):
        from fairgames.ui.rules.custom.page import CustomRules

        return CustomRules(held)
    from fairgames.ui.rules.sweepstakes import SweepstakesRules

    return SweepstakesRules(held)


class _RulesDialog(QDialog):
    """A Rules page, whose changes become one step of the fair's history."""

    def __init__(self, window: QWidget, model: FairModel) -> None:
        super().__init__(window)
        assert model.stall
        self.setWindowTitle(f"Rules of {model.stall.title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._model, self._first = model, game_of(model.stall)
        self._held: Any = LooseRules(self._first, self)
        self._page = _page_for(self._held)
        self._page.stand_alone()
        self._told = named(label(OWN_RULES, "hint", wrap=True), "About these rules")
        use = button("Use these rules", self._use, "primary")
        layout = column((self._page, 1), row((self._told, 1), button("Cancel", self._discard), use), gap=4)
        layout.setContentsMargins(8, 4, 8, 10)
        self.setLayout(layout)
        # Enter ends a field here, as it does on the Rules page.
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)
        self.resize(window.width() - INSET, window.height() - 2 * INSET)

    def reject(self) -> None:
        """Escape also closes a list or a menu, so it may have been pressed once too often."""
        if self._held.rules == self._first:
            self._discard()
        else:
            confirm(self, "Leave without your changes?", "The stall keeps its rules.", "Leave", self._discard)

    @Slot()
    def _discard(self) -> None:
        self._page.drop_refused_edit()
        super().reject()

    @Slot()
    def _use(self) -> None:
        try:
            if self._page.has_refused_edit():
                raise InputError("One change is not in force. Put it right, or click Undo.")
            self._model.edit_stall(lambda stall: with_game(stall, self._held.rules), "change to the rules")
        except InputError as error:
            show_text(self._told, str(error))
            set_tone(self._told, "loss")
        else:
            self.accept()
