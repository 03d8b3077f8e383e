"""The goes of a custom game as they are saved and listed, and how they read once names have changed."""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go, Record
from fairgames.games.custom.results import Ending
from fairgames.games.custom.state import State
from fairgames.games.custom_match import match_custom
from fairgames.models.custom.seats import PlayedBy
from fairgames.models.play.history import Played
from fairgames.sheets.columns import Column, money_column
from fairgames.sheets.words.goes import thrown_text
from fairgames.sheets.words.turns import ending_words, player_names
from fairgames.store.database import DamageError
from fairgames.store.plays import Book

SHORT_GO = 10


class StoredGo(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A go as it is saved. `tickets` are how many of each a tombola held before it, and `lap` its number in a race."""

    record: Record
    tickets: tuple[int, ...] = ()
    lap: int = 0
    played: PlayedBy | None = None

    def go(self, rules: CustomGame) -> Go:
        start = Go(rules, replace(rules.start, bags=(self.tickets,)) if self.tickets else State())
        return start.replay(self.record)


_STORED = msgspec.json.Decoder(StoredGo)


class ListedGo(Played, kw_only=True, gc=False):
    """A go in the history."""

    stored: StoredGo
    words: tuple[str, str] | None = None
    """By its book's names, if it is too long to replay whenever it is shown."""

    @classmethod
    def of(cls, book: Book, stored: StoredGo, go: Go, key: int = 0) -> "ListedGo":
        gain = go.ending.gain if go.ending else None
        words = _words(go, stored) if len(go.visits) > SHORT_GO else None
        return cls(id=key, book=book, gain=gain, stored=stored, ending=go.ending, words=words)

    def in_words(self, versions: Sequence[CustomGame]) -> tuple[str, str]:
        """By the names of the last of these rules, which begin with its book's."""
        return self.words if self.words and versions[0] == versions[-1] else _in_words(self.stored, *versions)

    @property
    def sort_key(self) -> Record:
        """Where an unfinished go sorted would give its secrets away."""
        return self.stored.record if self.ending else ()

    def taken_up(self, rules: CustomGame) -> Go:
        """Its go under `rules`, which have the same chances. A finished one keeps what it won."""
        return _moved(self.stored.go(self.book.rules), self.stored, rules)[0]


def reader(book: Book) -> Callable[[str], ListedGo]:
    rules: CustomGame = book.rules

    @lru_cache(maxsize=1_000)
    def replay(text: str) -> ListedGo:
        stored = _STORED.decode(text)
        tickets = len(rules.tombola.weights) if rules.tombola else 0
        if len(stored.tickets) != tickets or min((stored.lap, *stored.tickets)) < 0:
            raise DamageError("not a go of this game")
        go = stored.go(rules)
        if not (stored.record or go.finished):
            raise DamageError("not a go of this game")
        return ListedGo.of(book, stored, go)

    return lambda text: copy(replay(text))


def renamed(endings: Counter[Ending], versions: Sequence[CustomGame]) -> Counter[Ending]:
    """Those of the first of these rules, by the names of the last."""
    for old, new in pairwise(versions):
        if endings and old != new:
            before, endings, match = endings, Counter(), match_custom(old, new)
            for ending, count in before.items():
                if moved := match and match.ending(ending):
                    endings[moved] += count
    return endings


@lru_cache(maxsize=200)
def _in_words(stored: StoredGo, first: CustomGame, *later: CustomGame) -> tuple[str, str]:
    """What a go under `first` threw and how it ended, by the names of the last of the rules that followed."""
    go = stored.go(first)
    for rules in later:
        go, stored = _moved(go, stored, rules)
    return _words(go, stored)


def _words(go: Go, stored: StoredGo) -> tuple[str, str]:
    seats = stored.played.at_end if stored.played and len(stored.played.at_end) == go.rules.players else ()
    return thrown_text(go, player_names(seats)), ending_words(go.rules, go.ending, seats) if go.ending else "…"


def _moved(go: Go, stored: StoredGo, rules: CustomGame) -> tuple[Go, StoredGo]:
    if go.rules == rules or not (match := match_custom(go.rules, rules)):
        return replace(go, rules=rules), stored
    places = match.places(0, 0) if stored.tickets else ()
    tickets = tuple(left for _, left in sorted(zip(places, stored.tickets, strict=False)))
    stored = replace(stored, record=match.record(go), tickets=tickets)
    return replace(stored.go(rules), ending=go.ending and match.ending(go.ending)), stored


def _once_over(column: Column) -> Column:
    return column._replace(text=lambda row: column.text(row) if row.ending else "")


MONEY_COLUMNS = (
    _once_over(money_column("Gain", lambda row: row.gain or 0, attrgetter("currency"), toned=True)),
    _once_over(money_column("Running gain", attrgetter("running"), attrgetter("currency"))),
)
