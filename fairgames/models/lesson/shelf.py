"""All the tallies of one kind of game. Each change gives the statements that save it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.names import unused_name
from fairgames.lesson.changes import UNNAMED, apart_from, is_unnamed
from fairgames.lesson.tally import Tally
from fairgames.models.lesson.write_ups import WriteUps
from fairgames.models.library.model import is_ready_made
from fairgames.store.database import Statement
from fairgames.store.removed import Removal
from fairgames.store.tallies import put_tally, removed_tally


def _is_blank(tally: Tally) -> bool:
    return tally.is_empty and is_unnamed(tally)


class TallyShelf:
    """The tallies of each game by their IDs, with the one chosen last at the end. A copy keeps its original's ID."""

    def __init__(self, kind: str, write_ups: WriteUps) -> None:
        self._kind, self._write_ups = kind, write_ups
        self.by_game: dict[str, dict[str, Tally]] = {}

    def of(self, game: str) -> dict[str, Tally]:
        return self.by_game.get(game, {})

    def free_name(self, game: str) -> str:
        names = map(UNNAMED.format, count(1))
        return unused_name(next(names), (tally.name for tally in self.of(game).values()), names)

    def put(self, game: str, tally_id: str, tally: Tally | None) -> list[Statement]:
        self.of(game).pop(tally_id, None)
        if tally:
            self.by_game.setdefault(game, {})[tally_id] = tally
        return put_tally(self._kind, game, tally_id, tally)

    def close(self, game: str, tallies: Sequence[Tally], clearing: str) -> list[Statement]:
        """Count no more goes in these. A blank one is ready for the next class."""
        closing = [tally for tally in tallies if not (tally.closed or _is_blank(tally))]
        return [it for tally in closing for it in self.put(game, tally.id, replace(tally, closed=clearing))]

    def close_all(self, clearing: str) -> list[Statement]:
        return [it for game, own in self.by_game.items() for it in self.close(game, list(own.values()), clearing)]

    def reopen(self, clearing: str) -> list[Statement]:
        """They go last, and so are counted in again."""
        closed = [(game, it) for game, own in self.by_game.items() for it in own.values() if it.closed == clearing]
        return [it for game, tally in closed for it in self.put(game, tally.id, replace(tally, closed=""))]

    def erase(self, removal: Removal) -> list[Statement]:
        statements = self._write_ups.erase_tally(removal.game, removal.key)
        # Of one that is damaged, there is no telling what a copy shares.
        with suppress(InputError):
            statements += self._erase_originals(removed_tally(removal), removal.game)
        return statements

    def erase_game(self, game: str) -> list[Statement]:
        statements = []
        for tally in list(self.of(game).values()):
            statements += [*self.put(game, tally.id, None), *self._erase_originals(tally, game)]
        return statements

    def _erase_originals(self, erased: Tally, game: str) -> list[Statement]:
        """From the ready-made game that it was copied from. What another of the user's own games has is that game's."""
        statements = []
        for other in [it for it, own in self.by_game.items() if it != game and is_ready_made(it) and erased.id in own]:
            rest = apart_from(self.of(other)[erased.id], erased)
            if rest and rest.name == erased.name:
                rest = replace(rest, name=self.free_name(other))
            statements += [*self.put(other, erased.id, rest), *self._write_ups.erase_tally(other, erased.id)]
        return statements
