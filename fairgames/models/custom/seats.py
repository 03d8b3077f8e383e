"""Who plays each of a game's players: a person at this computer, or the computer following a strategy."""

from msgspec import Struct
from PySide6.QtCore import QObject, Slot

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.policies import LinesPolicy
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.models.library.model import Library
from fairgames.store.records import Records

PERSON = ""
Seats = tuple[str, ...]
"""For each player, `PERSON` or the name of the computer's strategy."""

_SEATS: Records[Seats] = Records("seats", Seats, "choice of players")


class PlayedBy(Struct, frozen=True, array_like=True, gc=False):
    """Who played a go, and for each player the named strategies with which all of their choices `agree`.

    A seat that changed hands after it had made a choice counts as a person's.
    """

    seats: Seats = ()
    agrees: tuple[tuple[str, ...], ...] = ()

    def after(self, before: Go, go: Go, seats: Seats) -> "PlayedBy":
        """This was of the go `before`, which these seats have played on."""
        rules, players = go.rules, range(go.rules.players)
        if not rules.has_choice:
            return PlayedBy(seats if rules.players > 1 else ())
        chose = {visit.player for visit in before.visits if visit.option is not None}
        earlier = dict(enumerate(self.seats))
        kept = tuple(PERSON if it in chose and earlier.get(it) != seats[it] else seats[it] for it in players)
        return PlayedBy(kept, tuple(_agreeing(go, player) for player in players) if go.finished else ())


def _agreeing(go: Go, player: int) -> tuple[str, ...]:
    choices = [visit for visit in go.visits if visit.player == player and visit.option is not None]
    return tuple(
        strategy.name
        for strategy in go.rules.strategies
        if all(visit.option in LinesPolicy(strategy).at(go.rules, visit.before) for visit in choices)
    )


def computers_for(rules: CustomGame) -> list[str]:
    """The strategies that the computer can follow, the usual one first. With no choice to make, all are alike."""
    if rules.has_choice:
        return rules.strategy_names
    return [RANDOM] if rules.players > 1 else []


def without_best(rules: CustomGame, seats: Seats) -> Seats:
    stand_in = rules.strategies[0].name if rules.strategies else RANDOM
    return tuple(stand_in if seat == BEST else seat for seat in seats)


class Seating(QObject):
    """The seats of each game. Until they are changed, a person plays first and the computer plays the rest."""

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self._store = library.store
        self._by_game: dict[str, Seats] = {}
        library.copied.connect(self._inherit)

    def read(self) -> None:
        self._by_game = {game: own.get("", ()) for game, own in self._store.read(_SEATS.read_by_game).items()}

    def of(self, game: str, rules: CustomGame) -> Seats:
        if not (computers := computers_for(rules)):
            return (PERSON,)
        saved = self._by_game.get(game) or (PERSON,)
        seats = (*saved, *[computers[0]] * rules.players)[: rules.players]
        return tuple(seat if seat in (PERSON, *computers) else computers[0] for seat in seats)

    def keep(self, game: str, seats: Seats) -> None:
        self._by_game[game] = seats
        self._store.write(_SEATS.put(seats, game=game))

    @Slot(str, str)
    def _inherit(self, original: str, copy: str) -> None:
        if seats := self._by_game.get(original):
            self.keep(copy, seats)
