"""View ▸ Hide answers: whether exact figures and verdicts are kept from the class."""

from functools import cache

from PySide6.QtCore import QObject, QSettings, Signal, Slot


class Answers(QObject):
    """The switch that hides exact figures and verdicts, with a signal when it changes.

    The user's choice holds on every tab, and is saved. A game that hides its own does so only while it is on show.
    """

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.hidden = False
        self._only_for_game = False
        self._mystery = ""
        self._revealed: set[str] = set()

    def restore(self) -> None:
        self.set_hidden(bool(QSettings().value("hide answers", False, bool)))

    @Slot(bool)
    def set_hidden(self, hidden: bool) -> None:
        if hidden and not self.hidden:
            self.hide()
        elif self.hidden and not hidden:
            self.reveal()

    def hide(self) -> None:
        QSettings().setValue("hide answers", True)
        self._only_for_game = False
        self._switch(True)

    @Slot()
    def reveal(self) -> None:
        QSettings().setValue("hide answers", False)
        self._revealed.add(self._mystery)
        self._switch(False)

    def show_mystery(self, mystery: str) -> None:
        """`mystery` names the tab on show if its game hides its own answers, and is otherwise empty."""
        chosen, self._mystery = self.hidden and not self._only_for_game, mystery
        self._only_for_game = not chosen and bool(mystery) and mystery not in self._revealed
        self._switch(chosen or self._only_for_game)

    def forget_reveal(self, mystery: str) -> None:
        self._revealed.discard(mystery)

    def _switch(self, hidden: bool) -> None:
        if hidden != self.hidden:
            self.hidden = hidden
            self.changed.emit()


@cache
def answers() -> Answers:
    return Answers()
