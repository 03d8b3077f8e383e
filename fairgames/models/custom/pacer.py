"""When the moves that nobody clicks for are made."""

from PySide6.QtCore import QObject, QTimer

from fairgames.games.custom.go import Go
from fairgames.models.custom.computer import Computer
from fairgames.models.custom.turns import follows_on

# The waits before the computer's move, a throw that follows a choice, and a race's next go.
COMPUTER_MS, FOLLOW_ON_MS, RACE_MS = 700, 400, 60


class Pacer(QTimer):
    """A timer that runs out when such a move is due. None is, unless the page is `watched`."""

    def __init__(self, computer: Computer, parent: QObject) -> None:
        super().__init__(parent, singleShot=True)
        self._computer = computer
        self.watched = False
        self.racing = False
        """Whether goes follow one another until the race is won."""
        self.paused = False
        """Whether play waits to be told to go on, as it does after Undo."""
        self.owed = False
        """Whether the computer has been asked for a move that it could not yet make."""

    def pace(self, go: Go | None) -> None:
        """For the next move of this go; or with None, for no move."""
        if not go or (wait := self._wait(go)) is None:
            self.stop()
        elif not self.isActive():
            self.start(wait)

    def hold(self, go: Go) -> bool:
        """Pause, if a move is coming."""
        if coming := self.isActive() or (go.begun and self._computer.is_thinking(go)):
            self.paused, self.racing = True, False
        return coming

    def clear(self) -> None:
        self.racing = self.paused = self.owed = False

    def _wait(self, go: Go) -> int | None:
        persons = self._computer.is_persons(go)
        if not self.watched or self.paused or self._computer.is_thinking(go) or (persons and len(go.options) > 1):
            return None
        if self.racing:
            return RACE_MS
        if not go.begun:
            return RACE_MS if self.owed else None
        if persons:
            return FOLLOW_ON_MS if follows_on(go) else None
        # There is more to take in when the turn has just passed.
        return COMPUTER_MS if go.visits[-1].player == go.state.player else COMPUTER_MS * 3 // 2
