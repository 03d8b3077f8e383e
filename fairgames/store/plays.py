"""Plays in the saved state.

A *book* holds one game's plays under one set of rules. Clearing plays only marks their books, so it is quick and can
be undone; they are deleted after the next start. IDs rise in the order of play.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import accumulate, count
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from fairgames.games.rules import Rules
from fairgames.games.two_up import Wager
from fairgames.store.database import DamageError, Database, Statement, as_json
from fairgames.store.library import stored_rules, stored_text
from fairgames.store.records import new_id
from fairgames.store.store import Store

PLAYS_A_SWEEP = 1_000
T = TypeVar("T")


class Book(Struct):
    """One game's plays under one set of rules. `cleared` names the clearing that took it, if any did."""

    id: int
    game: str
    rules: Any
    cleared: str = ""


class Batch(NamedTuple):
    """The most that is read at once: so many plays, with so much text among them."""

    plays: int
    characters: int


class PlayIds:
    """The source of IDs for books and plays, which also knows which clearings can still be undone."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._ids = count(1)
        self._clearings = {""}
        self._spent_books: list[int] = []
        self._spent_punters: list[int] = []

    def read(self, database: Database) -> tuple[int, list[int], list[int]]:
        places = ("id", "plays"), ("book", "plays"), ("id", "books"), ("punter", "wagers")
        ends = (database.execute(f"SELECT max({key}) FROM {table}").fetchone()[0] for key, table in places)
        books = [book for (book,) in database.execute("SELECT id FROM books WHERE cleared != ''")]
        latest = """SELECT max((SELECT max(id) FROM plays WHERE book = books.id)) FROM books
            WHERE cleared = '' AND kind = 'two-up' GROUP BY game"""
        seated = set(database.execute(latest))
        punters = [row[0] for row in database.execute("SELECT DISTINCT punter FROM wagers") if row not in seated]
        return max((end for end in ends if isinstance(end, int)), default=0), books, punters

    def restore(self, saved: tuple[int, list[int], list[int]]) -> None:
        last, self._spent_books, self._spent_punters = saved
        self._ids = count(last + 1)

    @property
    def needs_sweeping(self) -> bool:
        return bool(self._spent_books or self._spent_punters)

    def sweep(self) -> Iterator[None]:
        """Delete what earlier runs cleared, in writes too short to delay a play."""
        for punter in self._spent_punters:
            yield from self.drop_wagers(punter)
        for book in self._spent_books:
            some = f"DELETE FROM plays WHERE id IN (SELECT id FROM plays WHERE book = ? LIMIT {PLAYS_A_SWEEP})"
            for _ in range(0, self._count("plays WHERE book = ?", book), PLAYS_A_SWEEP):
                self.store.write((some, [(book,)]))
                yield None
            self.store.write(("DELETE FROM books WHERE id = ?", [(book,)]))

    def drop_wagers(self, punter: int) -> Iterator[None]:
        some = "DELETE FROM wagers WHERE rowid IN (SELECT rowid FROM wagers WHERE punter = ? LIMIT 10)"
        for _ in range(0, self._count("wagers WHERE punter = ?", punter), 10):
            self.store.write((some, [(punter,)]))
            yield None

    def next_id(self) -> int:
        return next(self._ids)

    def new_clearing(self) -> str:
        self._clearings.add(clearing := new_id())
        return clearing

    def read_books(self, database: Database, game: str, kind: str) -> list[Book]:
        """Those of one game, less any that can never come back."""

        def read(key: int, cleared: str, text: str) -> Book:
            if not isinstance(text, str) or (rules := stored_rules(text)).game != kind:
                raise DamageError("not the rules of this kind of game")
            return Book(key, game, rules, cleared)

        rest = "WHERE game = ? AND cleared IN (SELECT value FROM json_each(?)) ORDER BY id"
        asked = game, as_json(self._clearings)
        return database.read_rows("run of plays", "books", "id, cleared, rules", rest, asked, read)

    def _count(self, rows: str, key: int) -> int:
        return self.store.read(lambda saved: int(saved.execute(f"SELECT count(*) FROM {rows}", (key,)).fetchone()[0]))


def open_book(book: Book) -> Statement:
    rules: Rules = book.rules
    return "INSERT INTO books VALUES (?, ?, ?, '', ?)", [(book.id, book.game, rules.game, stored_text(rules))]


def clear_books(books: Collection[Book], clearing: str) -> Statement:
    return "UPDATE books SET cleared = ? WHERE id = ?", [(clearing, book.id) for book in books]


def clear_kind(kind: str, clearing: str) -> Statement:
    return "UPDATE books SET cleared = ? WHERE kind = ? AND cleared = ''", [(clearing, kind)]


def undo_clearing(clearing: str) -> Statement:
    return "UPDATE books SET cleared = '' WHERE cleared = ?", [(clearing,)]


def put_play(key: int, book: Book, gain: int | None, play: object) -> Statement:
    """`gain` is None for a go that is not over. It is only there to be added up without reading every play."""
    row = key, book.id, None if gain is None else float(gain), as_json(play)
    return "INSERT OR REPLACE INTO plays VALUES (?, ?, 0, ?, ?)", [row]


def move_play(key: int, book: Book) -> Statement:
    return "UPDATE plays SET book = ? WHERE id = ?", [(book.id, key)]


def copy_plays(books: Mapping[int, int], after: int) -> Statement:
    """The finished plays of each book, into its new book. Their IDs follow on from `after`, in the order of play."""
    new_book = " ".join(f"WHEN {old} THEN {new}" for old, new in books.items())
    sql = f"""INSERT INTO plays SELECT ? + row_number() OVER (ORDER BY id), CASE book {new_book} END, closed, gain, play
        FROM plays WHERE book IN ({", ".join(map(str, books))}) AND gain IS NOT NULL"""
    return sql, [(after,)]


def renumber_play(old: int, new: int) -> Statement:
    return "UPDATE plays SET id = ? WHERE id = ?", [(new, old)]


def put_closed(key: int, closed: bool) -> Statement:
    return "UPDATE plays SET closed = ? WHERE id = ?", [(closed, key)]


def read_plays(
    database: Database, what: str, books: Collection[int], before: int, most: Batch, read: Callable[..., T]
) -> tuple[list[T], int]:
    """`read(id, book, closed, play)` of the latest plays before an ID, latest first; and the ID to go on from, or 0."""
    picked = f"WHERE book IN ({', '.join(map(str, books))}) AND id < ? ORDER BY id DESC LIMIT ?"
    keys = database.execute(f"SELECT id, length(play) FROM plays {picked}", (before, most.plays)).fetchall()
    taken = max(1, bisect_right(list(accumulate(length or 0 for _, length in keys)), most.characters))
    rows = database.read_rows(what, "plays", "id, book, closed, play", picked, (before, taken), read)
    return rows, keys[taken - 1][0] if taken < len(keys) or taken == most.plays else 0


def sum_plays(database: Database, book: int, before: int, *, gains: bool) -> tuple[int, int, int]:
    """Of a book's plays before an ID: how many there are and, with `gains`, how many are over and their gain."""
    sums = f"SELECT count(*), {'count(gain), total(gain)' if gains else '0, 0'} FROM plays WHERE book = ? AND id < ?"
    plays, over, gain = database.execute(sums, (book, before)).fetchone()
    return plays, over, round(gain)


def put_wagers(punter: int, games: Sequence[Wager]) -> Statement:
    """The games just played share a row, so that a long run is quick to save."""
    rows = [(punter, games[0].number, as_json(games))] if games else []
    return "INSERT OR REPLACE INTO wagers VALUES (?, ?, ?)", rows


def read_wagers(database: Database, punter: int, before: int, most: int) -> tuple[list[list[Wager]], int]:
    """The latest rows of a punter's games before a number, latest first; and the number to go on from, or 0."""
    picked, asked = "WHERE punter = ? AND first < ? ORDER BY first DESC LIMIT ?", (punter, before, most)
    firsts = database.execute(f"SELECT first FROM wagers {picked}", asked).fetchall()
    rows = database.read_rows("run of games", "wagers", "games", picked, asked, _WAGERS.decode)
    return rows, firsts[-1][0] if len(firsts) == most else 0


_WAGERS = msgspec.json.Decoder(list[Wager])
