"""The plays of one game. The latest are read at once, so that play can go on while the rest are read."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from fairgames.common.money import Currency
from fairgames.games.custom.results import Ending
from fairgames.store import plays
from fairgames.store.database import Database, Statement
from fairgames.store.plays import Book, PlayIds, copy_plays, renumber_play

FIRST_READ = 50
LATER_READS = 500
NO_END = 2**63 - 1


class Played(Struct, kw_only=True, gc=False):
    """A row of a history. `gain` is None until the play is over. A play that is `closed` is not taken up again."""

    id: int = 0
    book: Book
    closed: bool = False
    gain: int | None = 0
    ending: Ending | None = None
    """Of a custom game's go."""
    number: int = 0
    running: int = 0
    """The gain so far of the plays that are counted together with this one."""

    @property
    def currency(self) -> Currency:
        currency: Currency = self.book.rules.currency
        return currency


Row = TypeVar("Row", bound=Played)


class PlayFormat(NamedTuple, Generic[Row]):
    """How a kind of game reads its plays. `reader` gives the function that makes a row of a book's stored play."""

    kind: str
    what: str
    reader: Callable[[Book], Callable[[str], Row]]
    alike: Callable[[Any, Any], bool]
    """Whether plays under two sets of rules are counted together."""
    summed: bool = True
    """Whether their total is shown. If not, the unread ones are only counted, in a third of the time."""
    most_text: int = NO_END
    """How many characters of plays are read at once, where long ones are slow to read."""
    pays_alike: Callable[[Any, Any], bool] | None = None
    """Whether their gains are added together, if that asks more than `alike` does."""


class RunningTotal:
    """The finished plays that are counted together. `path` has their running gain, in whole units of money."""

    def __init__(self) -> None:
        self.books: list[Book] = []
        """Each one's rules are alike to those of the one before."""
        self.plays = self.gain = 0
        self.endings: defaultdict[int, Counter[Ending]] = defaultdict(Counter)
        """By book, as each has its own names for them."""
        self.path = array("d", [0])

    def add(self, book: int, rows: list[Played]) -> None:
        """Many at once, as a Reset or its Undo counts a long history again while the window waits."""
        gain, path = self.gain, self.path
        for row in rows:
            if row.gain is not None:
                gain += row.gain
                path.append(gain / 100)
                self.plays += 1
            row.running = gain
        self.gain = gain
        if endings := [row.ending for row in rows if row.ending]:
            self.endings[book].update(endings)


class _Totals:
    """The running totals of a game's books: one for each run of rules that are `alike`."""

    def __init__(self, alike: Callable[[Any, Any], bool]) -> None:
        self._alike, self._all = alike, list[RunningTotal]()
        self.by_book: dict[int, RunningTotal] = {}

    def of(self, rules: object) -> RunningTotal:
        same = (total for total in self._all if any(book.rules == rules for book in reversed(total.books)))
        alike = (total for total in self._all if self._alike(total.books[-1].rules, rules))
        return next(same, None) or next(alike, None) or RunningTotal()

    def open(self, book: Book) -> RunningTotal:
        total = self.by_book[book.id] = self.of(book.rules)
        total.books.append(book)
        if total not in self._all:
            self._all.append(total)
        return total


class History(Generic[Row]):
    """One game's plays, and their running totals."""

    def __init__(self, game: str, reading: PlayFormat[Row], play_ids: PlayIds) -> None:
        self.game = game
        self.books: list[Book] = []
        self.rows: list[Row] = []
        """Those that have been read and are not cleared."""
        self.count = 0
        """How many there are, read or not."""
        self._reading, self._play_ids = reading, play_ids
        self._all: list[Row] = []
        self._readers: dict[int, Callable[[str], Row]] = {}
        self._totals = self._new_totals()
        self._unread: dict[int, tuple[int, int, int]] = {}
        self._unread_before = 0

    @property
    def complete(self) -> bool:
        return not self._unread_before

    @property
    def ids(self) -> list[int]:
        """Of the plays that have been read, cleared or not."""
        return [row.id for row in self._all]

    def read_latest(self) -> None:
        self._play_ids.store.read(self._read_latest)
        self.recount()

    def total(self, rules: object) -> RunningTotal:
        """Of the plays that are counted together with those under `rules`."""
        return self._totals[0].of(rules)

    def takings(self, rules: object) -> RunningTotal:
        """Of those whose gains are added together."""
        return self._totals[-1].of(rules)

    def books_like(self, rules: object) -> list[Book]:
        total = self.total(rules)
        return [book for book in self.books if not book.cleared and self._totals[0].by_book[book.id] is total]

    def last_like(self, rules: object) -> Row | None:
        """The last play, if it is counted together with those under `rules`."""
        last = self.rows[-1] if self.rows else None
        return last if last and self._totals[0].by_book[last.book.id] is self.total(rules) else None

    def in_hand(self, rules: object) -> Row | None:
        """The last play, if play under `rules` goes on from it."""
        last = self.last_like(rules)
        if not last or last.closed:
            return None
        return last if last.book.rules == rules or self._reading.alike(last.book.rules, rules) else None

    def book_for(self, rules: object) -> Book:
        book = next((book for book in reversed(self.books) if not book.cleared and book.rules == rules), None)
        if not book:
            book = Book(self._play_ids.next_id(), self.game, rules)
            self._play_ids.store.write(plays.open_book(book))
            self.books.append(book)
            for totals in self._totals:
                totals.open(book)
        return book

    def save(self, row: Row, play: object, *also: Statement) -> None:
        """Save a play as soon as it is decided. It is counted by `add`."""
        row.id = row.id or self._play_ids.next_id()
        self._play_ids.store.write(plays.put_play(row.id, row.book, row.gain, play), *also)

    def save_all(self, decided: Sequence[tuple[Row, object]]) -> None:
        """New rows and their plays, in one write."""
        for row, _ in decided:
            row.id = self._play_ids.next_id()
        self._play_ids.store.write(*(plays.put_play(row.id, row.book, row.gain, play) for row, play in decided))

    def add(self, row: Row) -> bool:
        """Count a play. False if it only carries on the last one, and takes that one's place."""
        if new := not (self.rows and self.rows[-1].id == row.id):
            self.count += 1
            self.rows.append(row)
            self._all.append(row)
        else:
            place = next(place for place in reversed(range(len(self._all))) if self._all[place].id == row.id)
            self.rows[-1] = self._all[place] = row
        row.number = self.count
        self._add_up([row])
        return new

    def close(self, row: Row, closed: bool = True) -> None:
        row.closed = closed
        self._play_ids.store.write(plays.put_closed(row.id, closed))

    def copy_to(self, game: str, rules: object) -> None:
        """Begin a game that has no history yet with the plays so far, each under the rules that it had."""
        if not (self._reading.summed and (books := [book for book in self.books if not book.cleared])):
            return
        copies = {book.id: Book(self._play_ids.next_id(), game, book.rules) for book in books}
        after, *_ = (self._play_ids.next_id() for _ in range(self.count + 1))
        opened = map(plays.open_book, copies.values())
        self._play_ids.store.write(*opened, copy_plays({key: copy.id for key, copy in copies.items()}, after))
        if (row := self.in_hand(rules)) and row.gain is None:
            # It is handed on next, and must still come last.
            self._play_ids.store.write(renumber_play(row.id, key := self._play_ids.next_id()))
            row.id = key

    def played_since(self, other: "History[Row]") -> bool:
        """Whether it has a later play than the last of `other`, which could then not follow it in the saved order."""
        return bool(self._all and other.rows) and self._all[-1].id > other.rows[-1].id

    def hand_last_to(self, other: "History[Row]", rules: Any) -> None:
        """Move the last play to another game, in which nothing has been played since."""
        row = self.rows[-1]
        self._all = [kept for kept in self._all if kept is not row]
        self.recount()
        row.book = other.book_for(rules)
        self._play_ids.store.write(plays.move_play(row.id, row.book))
        other.add(row)

    def read_earlier(self) -> Iterator[list[Row] | None]:
        """A job that reads the plays that were left unread, for `take_earlier`."""
        rows: list[Row] = []
        before = self._unread_before
        while before:
            more, before = self._play_ids.store.read(partial(self._read, before, LATER_READS))
            rows += more
            yield None
        yield rows[::-1]

    def take_earlier(self, rows: list[Row]) -> None:
        self._all[:0] = rows
        self._unread, self._unread_before = {}, 0
        self.recount()

    def recount(self) -> None:
        self._totals, self.count = self._new_totals(), 0
        for book in self.books:
            unread, over, gain = (0, 0, 0) if book.cleared else self._unread.get(book.id, (0, 0, 0))
            self.count += unread
            for total in [totals.open(book) for totals in self._totals]:
                total.plays += over
                total.gain += gain
        self.rows = [row for row in self._all if not row.book.cleared]
        for number, row in enumerate(self.rows, self.count + 1):
            row.number = number
        self._add_up(self.rows)
        self.count += len(self.rows)

    def _new_totals(self) -> list[_Totals]:
        return [_Totals(alike) for alike in (self._reading.alike, self._reading.pays_alike) if alike]

    def _add_up(self, rows: list[Row]) -> None:
        """The takings come last, so that a row's running gain is theirs."""
        for book, run in groupby(rows, attrgetter("book.id")):
            together: list[Played] = list(run)
            for totals in self._totals:
                totals.by_book[book].add(book, together)

    def _read_latest(self, database: Database) -> None:
        self.books = self._play_ids.read_books(database, self.game, self._reading.kind)
        self._readers = {book.id: self._reading.reader(book) for book in self.books}
        rows, self._unread_before = self._read(NO_END, FIRST_READ, database)
        self._all = rows[::-1]
        if before := self._unread_before:
            add_up = partial(plays.sum_plays, database, before=before, gains=self._reading.summed)
            self._unread = {book: add_up(book) for book in self._readers}

    def _read(self, before: int, most: int, database: Database) -> tuple[list[Row], int]:
        def read(key: int, book: int, closed: int, text: str) -> Row:
            row = self._readers[book](text)
            row.id, row.closed = key, closed == 1
            return row

        batch = plays.Batch(most, self._reading.most_text)
        return plays.read_plays(database, self._reading.what, self._readers, before, batch, read)
