"""Which worksheet an answer key is for."""

from typing import TYPE_CHECKING, Any

from fairgames.games.rules import Rules
from fairgames.models.play.game import GameModel

if TYPE_CHECKING:
    from fairgames.ui.paper.options import Option


class SheetChoice:
    """The sheet that a key answers, while one preview is open: at first, the last that was printed."""

    def __init__(self, game: GameModel[Any]) -> None:
        self._game, self._chosen = game, 0

    @property
    def rules(self) -> Rules:
        sheets = self._sheets()
        return sheets[min(self._chosen, len(sheets) - 1)][1]

    def options(self) -> "list[Option]":
        """None unless the rules have changed since a sheet was printed."""
        from fairgames.ui.paper.options import DropDownOption

        names = [name for name, _ in self._sheets()]
        return [DropDownOption("Key for", names, self._chosen, self._choose)] if len(names) > 1 else []

    def hand_out(self, rules: Rules) -> None:
        self._game.library.versions.hand_out(self._game.game_id, rules)

    def _choose(self, place: int) -> None:
        self._chosen = place

    def _sheets(self) -> list[tuple[str, Rules]]:
        game = self._game
        printed = game.library.versions.handed_out(game.game_id, game.rules)
        sheets = [(f"The printed sheet (version {each.number})", each.sheet) for each in printed if each.sheet]
        if all(rules != game.rules for _, rules in sheets):
            sheets.append(("The game as it is now", game.rules))
        return sheets
