"""The strategy under which a game's odds are stated."""

from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from fairgames.common.errors import InputError
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.games.rules import Rules
from fairgames.models.play.game import GameModel
from fairgames.store.records import Records

_CHOSEN: Records[tuple[str, ...]] = Records("stated-strategy", tuple[str, ...], "choice of strategy")


class StatedStrategy(QObject):
    """The one choice of strategy for each game, shared by all its pages and papers. Get it with `stated_strategy`."""

    changed = Signal()
    """`rules` have changed: by an edit, or by a choice."""

    def __init__(self, game: GameModel[Any]) -> None:
        super().__init__(game)
        self._game = game
        self._by_game: dict[str, tuple[str, ...]] = {}
        game.rules_changed.connect(self.changed)
        game.library.copied.connect(self._inherit)
        game.library.erased.connect(self._forget)

    @property
    def rules(self) -> Rules:
        """Those in force."""
        return self.of(self._game.rules)

    @property
    def names(self) -> tuple[str, ...]:
        """As they were chosen. The rules may no longer have them."""
        return self._names_for(self._game.game_id)

    def of(self, rules: Rules) -> Rules:
        """These, under the chosen strategy if they have one of that name."""
        if isinstance(rules, CustomGame) and rules.has_choice:
            with suppress(InputError):
                return rules.under(self.names)
        return rules

    @Slot(object)
    def choose(self, names: tuple[str, ...]) -> None:
        """One for each player."""
        self._game.library.store.write(_CHOSEN.put(names, game=self._game.game_id))
        self._follow(names)

    def do_without_best(self) -> None:
        """While answers are hidden, as even its simulated goes would tell what it does. This is not saved."""
        if isinstance(rules := self.rules, CustomGame) and rules.has_choice and BEST in rules.played_by:
            self._follow(tuple(RANDOM if name == BEST else name for name in rules.played_by))

    def _follow(self, names: tuple[str, ...]) -> None:
        before = self.rules
        self._by_game[self._game.game_id] = names
        if self.rules != before:
            self.changed.emit()

    def _names_for(self, game: str) -> tuple[str, ...]:
        if game not in self._by_game:
            self._by_game[game] = self._saved(game)
        return self._by_game[game]

    def _saved(self, game: str) -> tuple[str, ...]:
        return self._game.library.store.read(partial(_CHOSEN.read, game=game)).get("", ())

    @Slot(str)
    def _forget(self, game: str) -> None:
        self._by_game.pop(game, None)

    @Slot(str, str)
    def _inherit(self, original: str, copy: str) -> None:
        if original in self._by_game:
            self._by_game[copy] = self._by_game[original]
        if names := self._saved(original):
            self._game.library.store.write(_CHOSEN.put(names, game=copy))


def stated_strategy(game: GameModel[Any]) -> StatedStrategy:
    return game.findChild(StatedStrategy) or StatedStrategy(game)
