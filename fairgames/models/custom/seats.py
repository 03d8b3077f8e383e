"""Who plays each of a game's players: a person at this computer, or the computer following a strategy."""

from msgspec import Struct

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.policies import LinesPolicy
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.store.records import Records

PERSON = ""
Seats = tuple[str, ...]
"""For each player, `PERSON` or the name of the computer's strategy."""

SEATS: Records[Seats] = Records("seats", Seats, "choice of players")


class PlayedBy(Struct, frozen=True, array_like=True, gc=False):
    """Who played a go, and for each player the named strategies with which all of their choices `agree`.

    A seat that changed hands after it had made a choice counts as a person's; `last` are then the seats at the end.
    """

    seats: Seats = ()
    agrees: tuple[tuple[str, ...], ...] = ()
    last: Seats = ()

    @property
    def at_end(self) -> Seats:
        return self.last or self.seats

    def after(self, before: Go, go: Go, seats: Seats) -> "PlayedBy":
        """This was of the go `before`, which these seats have played on."""
        rules, players = go.rules, range(go.rules.players)
        if not rules.has_choice:
            return PlayedBy(seats if rules.players > 1 else ())
        chose = {visit.player for visit in before.visits if visit.option is not None}
        earlier = dict(enumerate(self.seats))
        kept = tuple(PERSON if it in chose and earlier.get(it) != seats[it] else seats[it] for it in players)
        agrees = tuple(_agreeing(go, player) for player in players) if go.finished else ()
        return PlayedBy(kept, agrees, seats if kept != seats and rules.players > 1 else ())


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


def seats_for(rules: CustomGame, saved: Seats) -> Seats:
    """Until they are changed, a person plays first and the computer plays the rest."""
    if not (computers := computers_for(rules)):
        return (PERSON,)
    seats = (*(saved or (PERSON,)), *[computers[0]] * rules.players)[: rules.players]
    return tuple(seat if seat in (PERSON, *computers) else computers[0] for seat in seats)
