"""What the rules of a custom game may name, besides the pieces that are thrown."""

from functools import cached_property

from msgspec import Struct

from fairgames.games.custom.counters import OTHER, GameCounter
from fairgames.games.custom.pieces import Piece

CHOICE, PLAYER = "choice", "player"


class Scope(Struct, frozen=True, dict=True, cache_hash=True):
    """The `counters`, and the `options` that the last choice may have had, each list as the faces of a piece."""

    counters: tuple[GameCounter, ...] = ()
    options: tuple[Piece, ...] = ()
    players: int = 1

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The readings that a value may name, as in `more than last`."""
        return (
            *(counter.key for counter in self.counters),
            *(OTHER + counter.key for counter in self.counters if counter.each),
            *([CHOICE] if self.options else []),
            *([PLAYER, OTHER + PLAYER] if self.players > 1 else []),
        )


PLAIN = Scope()
