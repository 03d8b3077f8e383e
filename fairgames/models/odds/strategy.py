"""The strategy under which a game's odds are stated."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from fairgames.common.errors import InputError
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.games.rules import Rules
from fairgames.models.play.game import GameModel


class StatedStrategy(QObject):
    """The one choice of strategy that Odds, Simulate, Questions and papers share. Get it with `stated_strategy`."""

    changed = Signal()
    """`rules` have changed: by an edit, or by a choice."""

    def __init__(self, game: GameModel[Any]) -> None:
        super().__init__(game)
        self._game = game
        self._by_game: dict[str, tuple[str, ...]] = {}
        game.rules_changed.connect(self.changed)
        game.library.copied.connect(self._inherit)

    @property
    def rules(self) -> Rules:
        """Those in force."""
        return self.of(self._game.rules)

    def of(self, rules: Rules) -> Rules:
        """These, under the chosen strategy if they have one of that name."""
        if isinstance(rules, CustomGame):
            with suppress(InputError):
                return rules.under(self._by_game.get(self._game.game_id, ()))
        return rules

    @Slot(object)
    def choose(self, names: tuple[str, ...]) -> None:
        """One for each player."""
        before = self.rules
        self._by_game[self._game.game_id] = names
        if self.rules != before:
            self.changed.emit()

    def do_without_best(self) -> None:
        """While answers are hidden, as even its simulated goes would tell what it does."""
        if isinstance(rules := self.rules, CustomGame) and rules.has_choice and BEST in rules.played_by:
            self.choose(tuple(RANDOM if name == BEST else name for name in rules.played_by))

    @Slot(str, str)
    def _inherit(self, original: str, copy: str) -> None:
        self._by_game[copy] = self._by_game.get(original, ())


def stated_strategy(game: GameModel[Any]) -> StatedStrategy:
    return game.findChild(StatedStrategy) or StatedStrategy(game)
