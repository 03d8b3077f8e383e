"""A custom game: the go being played, throw by throw, and those before it."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from operator import attrgetter

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal, Slot

from fairgames.common.words import counted, isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.moves import Shown
from fairgames.games.custom.results import Ending
from fairgames.games.custom.state import State
from fairgames.games.custom_match import match_custom
from fairgames.games.kinds import same_chances
from fairgames.models.kit.table import Table
from fairgames.models.library.model import FIRST_CUSTOM_GAME, Library
from fairgames.models.play.game import GameModel
from fairgames.models.play.history import Played, PlayFormat
from fairgames.sheets.chart import Chart
from fairgames.sheets.columns import Column, count_column, money_column
from fairgames.sheets.words.goes import go_sentence, thrown_text
from fairgames.store.database import DamageError
from fairgames.store.plays import Book, PlayIds

THROWS_AT_ONCE = 200


class _Stored(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A go as it is saved. `tickets` are how many of each a tombola held before the go."""

    shown: tuple[Shown, ...]
    tickets: tuple[int, ...] = ()

    def go(self, rules: CustomGame) -> Go:
        return Go(rules, State(bags=(self.tickets,) if self.tickets else ())).replay(self.shown)


_STORED = msgspec.json.Decoder(_Stored)


class ListedGo(Played, kw_only=True, gc=False):
    """A go in the history."""

    stored: _Stored

    @classmethod
    def of(cls, book: Book, stored: _Stored, ending: Ending | None, key: int = 0) -> "ListedGo":
        return cls(id=key, book=book, gain=ending.gain if ending else None, stored=stored, ending=ending)


def _reader(book: Book) -> Callable[[str], ListedGo]:
    rules: CustomGame = book.rules

    @lru_cache(maxsize=1_000)
    def replay(text: str) -> tuple[_Stored, Ending | None]:
        stored = _STORED.decode(text)
        tickets = len(rules.tombola.weights) if rules.tombola else 0
        if not stored.shown or len(stored.tickets) != tickets or min(stored.tickets, default=0) < 0:
            raise DamageError("not a go of this game")
        return stored, stored.go(rules).ending

    return lambda text: ListedGo.of(book, *replay(text))


def _taken_up(row: ListedGo, rules: CustomGame) -> Go:
    """Its go under `rules`, which have the same chances. A finished one keeps what it won."""
    return _moved(row.stored.go(row.book.rules), row.stored, rules)[0]


def _moved(go: Go, stored: _Stored, rules: CustomGame) -> tuple[Go, _Stored]:
    if go.rules == rules or not (match := match_custom(go.rules, rules)):
        return replace(go, rules=rules), stored
    places = cache(match.places)
    shown = tuple(tuple(places(it.step, letter)[face] for letter, face in enumerate(it.shown)) for it in go.throws)
    tickets = tuple(left for _, left in sorted(zip(places(0, 0), stored.tickets, strict=False)))
    stored = _Stored(shown, tickets)
    return replace(stored.go(rules), ending=go.ending and match.ending(go.ending)), stored


def _renamed(endings: Counter[Ending], old: CustomGame, new: CustomGame) -> Counter[Ending]:
    renamed: Counter[Ending] = Counter()
    if endings and (match := match_custom(old, new)):
        for ending, count in endings.items():
            if moved := match.ending(ending):
                renamed[moved] += count
    return renamed


@lru_cache(maxsize=200)
def _in_words(stored: _Stored, first: CustomGame, *later: CustomGame) -> tuple[str, str]:
    """What a go under `first` threw and how it ended, by the names of the last of the rules that followed."""
    go = stored.go(first)
    for rules in later:
        go, stored = _moved(go, stored, rules)
    return thrown_text(go), go.ending.label if go.ending else "…"


def _once_over(column: Column) -> Column:
    return column._replace(text=lambda row: column.text(row) if row.ending else "")


MONEY_COLUMNS = (
    _once_over(money_column("Gain", lambda row: row.gain or 0, attrgetter("currency"), toned=True)),
    _once_over(money_column("Running gain", attrgetter("running"), attrgetter("currency"))),
)


class CustomModel(GameModel[CustomGame]):
    """The custom game in force, and its goes.

    `go` is as it has landed, and a finished one stays until the next throw. `ended` gives each `Ending`.
    """

    thrown = Signal(object)
    """The `Go` after the throw just decided, which waits for `land`."""
    landed = Signal()

    reading = PlayFormat(CustomGame.game, "go", _reader, same_chances)
    default_game = FIRST_CUSTOM_GAME

    def __init__(self, library: Library, play_ids: PlayIds, parent: QObject) -> None:
        super().__init__(library, play_ids, parent)
        self._columns = (
            count_column("Go", attrgetter("number")),
            Column("Thrown", lambda row: self._words(row)[0], attrgetter("stored.shown")),
            Column("Result", lambda row: self._words(row)[1]),
        )
        self.history: Table[ListedGo] = Table(self._columns, self, latest_first=True)
        self.go = Go(self.rules)
        self.in_air: Go | None = None
        self._saved: ListedGo | None = None

    @property
    def number(self) -> int:
        return self._plays.count + (not self.go.throws)

    @property
    def draws(self) -> tuple[int, int]:
        """The first and last that the go on the table took from the seed's stream, which all custom games share."""
        return max(0, self._stream.drawn - sum(map(len, self.go.record))) + 1, self._stream.drawn

    @property
    def goes(self) -> int:
        """How many have been finished with the chances in force."""
        return self._plays.total(self.rules).plays

    @property
    def other_goes(self) -> int:
        """Those in the history that `goes` leaves out, besides the one being played."""
        return self._plays.count - self.goes - (bool(self.go.throws) and not self.go.finished)

    @property
    def endings(self) -> Mapping[Ending, int]:
        """How the `goes` ended, by today's names; nothing while `loading`."""
        total, endings = self._plays.total(self.rules), Counter[Ending]()
        if self.loading:
            return endings
        versions = [*(book.rules for book in total.books), self.rules]
        for book, later in zip(total.books, versions[1:], strict=True):
            endings += total.endings[book.id]
            if later != book.rules:
                endings = _renamed(endings, book.rules, later)
        return endings

    @property
    def gain(self) -> int:
        return self._plays.total(self.rules).gain

    @property
    def standing(self) -> str:
        title, goes = isolated(self.rules.title), counted(self.goes, "go", "goes")
        if self.rules.has_money:
            return f"{title}: {self.rules.currency.write(self.gain)} after {goes}"
        return f"{title}: {goes}"

    @property
    def sentence(self) -> str:
        """The last throw in words."""
        return go_sentence(self.go)

    def chart(self) -> Chart | None:
        return self._gain_chart("Running gain", "Goes") if self.rules.has_money else None

    @Slot()
    def throw(self) -> None:
        """The next throw of this go, or the first of the next."""
        self._throw(1)

    @Slot()
    def play_out(self) -> None:
        """The rest of the go, or a long stretch of one that goes on and on."""
        self._throw(THROWS_AT_ONCE)

    @Slot()
    def land(self) -> None:
        if (go := self.in_air) and self._saved:
            self.go, self.in_air = go, None
            self._count(self._saved, self.history)
            self.changed.emit()
            if go.ending:
                self.ended.emit([go.ending])
            self.landed.emit()

    @Slot()
    def refill(self) -> None:
        """Put all of a tombola's tickets back. Undo takes them out again, until the next is drawn."""
        self._leave("refill", undoable=True)

    def _throw(self, most: int) -> None:
        self.land()
        go = self.go.next_go() if self.go.finished else self.go
        key = self._saved.id if self._saved and go.throws else 0
        tickets = go.weights_in(self.rules.tombola) if self.rules.tombola else ()
        for _ in range(most):
            if (go := go.throw(self._stream)).finished:
                break
        self.in_air, self._saved = go, ListedGo.of(self._book(), _Stored(go.record, tickets), go.ending, key)
        self._plays.save(self._saved, self._saved.stored)
        self.thrown.emit(go)

    def _words(self, row: ListedGo) -> tuple[str, str]:
        """By today's names. With other chances there is no telling what they are, so the row says that it is old."""
        books = self._plays.total(self.rules).books
        if row.book in books:
            return _in_words(row.stored, *(book.rules for book in books[books.index(row.book) :]), self.rules)
        thrown, result = _in_words(row.stored, row.book.rules)
        return thrown, f"{result} (earlier rules)"

    def _list(self) -> None:
        self.history.set_rows(self._plays.rows)

    def _seat(self) -> None:
        row = self._plays.in_hand(self.rules)
        if not (row and row is self._saved and self.go.rules is self.rules):
            self.go = _taken_up(row, self.rules) if row else Go(self.rules)
        self._saved = row
        columns = (*self._columns, *MONEY_COLUMNS) if self.rules.has_money else self._columns
        if len(columns) != len(self.history.columns):
            self.history.set_rows(self._plays.rows, columns)
            self.history.sort(0, Qt.SortOrder.DescendingOrder)
        elif self.history.rowCount():
            # Faces and results may have been renamed.
            last = self.history.index(self.history.rowCount() - 1, len(self._columns) - 1)
            self.history.dataChanged.emit(self.history.index(0, 1), last)

    def _seed_streams(self) -> None:
        self._stream = go_stream(self.seed)
