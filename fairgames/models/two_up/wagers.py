"""The games of one TwoUP punter, of which there may be a million."""

from array import array
from collections.abc import Iterator
from functools import partial
from itertools import chain

from fairgames.games.two_up import Punter, Wager
from fairgames.models.play.history import NO_END
from fairgames.store import plays
from fairgames.store.plays import PlayIds
from fairgames.store.store import Store

FEW_GAMES = 5_000
ROWS_A_READ = 2
GAMES_A_DROP = 20_000


class Wagers:
    """One punter's games. `path` is the bankroll at the start and after each game, in whole units of money.

    The table that shows `games` shares the list, and it is the table that adds new ones to it.
    """

    def __init__(self, bankroll: int = 0) -> None:
        self.games: list[Wager] = []
        self.path = array("d", [bankroll / 100])
        self._unread_before = 0

    @classmethod
    def read_latest(cls, store: Store, key: int, punter: Punter) -> "Wagers":
        wagers, most = cls(punter.rules.bankroll), NO_END if punter.games <= FEW_GAMES else 1
        rows, wagers._unread_before = store.read(partial(plays.read_wagers, punter=key, before=NO_END, most=most))
        wagers._add(list(chain.from_iterable(reversed(rows))))
        return wagers

    @property
    def complete(self) -> bool:
        return not self._unread_before

    def plot(self, games: list[Wager]) -> None:
        self.path.extend([game.bankroll / 100 for game in games])

    def read_earlier(self, store: Store, key: int) -> "Iterator[Wagers | None]":
        """A job that reads the games that were left unread, for `take_earlier`."""
        rows: list[list[Wager]] = []
        before, earlier = self._unread_before, Wagers()
        while before:
            more, before = store.read(partial(plays.read_wagers, punter=key, before=before, most=ROWS_A_READ))
            rows += more
            yield None
        while rows:
            earlier._add(rows.pop())
            yield None
        yield earlier

    def take_earlier(self, earlier: "Wagers") -> None:
        # Theirs is by far the longer list, so it is the one kept.
        earlier.path[0] = self.path[0]
        earlier.path += self.path[1:]
        earlier.games += self.games
        self.games, self.path = earlier.games, earlier.path
        self._unread_before = 0

    def drop(self, play_ids: PlayIds, key: int) -> Iterator[None]:
        """A job that lets go of them a few at a time, as freeing a million at once would hold up the window."""
        while self.games:
            del self.games[-GAMES_A_DROP:]
            yield None
        yield from play_ids.drop_wagers(key)

    def _add(self, games: list[Wager]) -> None:
        self.games += games
        self.plot(games)
