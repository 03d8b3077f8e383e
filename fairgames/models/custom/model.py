"""A custom game: the go being played, move by move, and those before it."""

from collections import Counter
from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from fairgames.common.words import counted, isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.results import Ending
from fairgames.games.kinds import same_chances
from fairgames.models.custom.computer import Computer
from fairgames.models.custom.listed import MONEY_COLUMNS, ListedGo, StoredGo, in_words, reader, renamed
from fairgames.models.custom.race import Horses, Race, race_of
from fairgames.models.custom.seats import PERSON, PlayedBy, Seating
from fairgames.models.custom.turns import Offer, follows_on, offer_at, throwing_option
from fairgames.models.kit.table import Table
from fairgames.models.library.model import FIRST_CUSTOM_GAME, Library
from fairgames.models.play.game import GameModel
from fairgames.models.play.history import PlayFormat
from fairgames.sheets.chart import Chart
from fairgames.sheets.columns import Column, count_column
from fairgames.sheets.words.goes import go_sentence
from fairgames.store.plays import Book, PlayIds

THROWS_AT_ONCE = 200
# The waits before a move that nobody clicks for: the computer's, a throw that follows a choice, and a race's next go.
COMPUTER_MS, FOLLOW_ON_MS, RACE_MS = 700, 400, 60


class _Decided(NamedTuple):
    """A go that waits to land, its row, and how many draws the stream had made by its end."""

    go: Go
    row: ListedGo
    drawn: int


class CustomModel(GameModel[CustomGame]):
    """The custom game in force, and its goes.

    `go` is as it has landed, and a finished one stays until the next move. `ended` gives each `Ending`, one at a time,
    while `go`, `played` and `draws` are of its go. Nothing moves by itself unless the page is being watched.
    """

    thrown = Signal(object)
    """The `Go` after the move just decided, which waits for `land`."""
    landed = Signal()

    reading = PlayFormat(CustomGame.game, "go", reader, same_chances)
    default_game = FIRST_CUSTOM_GAME

    def __init__(self, library: Library, play_ids: PlayIds, parent: QObject) -> None:
        super().__init__(library, play_ids, parent)
        self._columns = (
            count_column("Go", attrgetter("number")),
            Column("Thrown", lambda row: self._words(row)[0], attrgetter("sort_key")),
            Column("Result", lambda row: self._words(row)[1]),
        )
        self.history: Table[ListedGo] = Table(self._columns, self, latest_first=True)
        self.go = Go(self.rules)
        self.computer, self.horses = Computer(self.rules, self), Horses(self)
        self.racing = False
        """Whether goes follow one another until the race is won."""
        self.paused = False
        """Whether the computer waits to be told to play on, as it does after Undo."""
        self._seating = Seating(library, self)
        self._saved: ListedGo | None = None
        self._decided: list[_Decided] = []
        self._drawn = 0
        self._watched = self._asked = False
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._play_on)
        self.changed.connect(self._pace)
        self.undo.stepped.connect(self._hold)
        self.computer.finder.changed.connect(self.changed)

    @property
    def in_air(self) -> Go | None:
        return self._decided[-1].go if self._decided else None

    @property
    def all_in_air(self) -> list[Go]:
        return [each.go for each in self._decided]

    @property
    def upcoming(self) -> Go:
        """The go in which the next move will be made."""
        return self.go.next_go() if self.go.finished else self.go

    @property
    def offer(self) -> Offer:
        """On the computer's turn its options stay in sight, with none open."""
        offer = offer_at(go := self.upcoming)
        return offer if self.is_persons(go) else offer._replace(open=frozenset())

    @property
    def played(self) -> PlayedBy:
        return (self._saved and self._saved.stored.played) or PlayedBy()

    @property
    def number(self) -> int:
        return self._plays.count + (not self._saved)

    @property
    def draws(self) -> tuple[int, int]:
        """The first and last that the go on the table took from the seed's stream, which all custom games share."""
        taken = sum(1 if self.rules.steps[throw.step].only else len(throw.shown) for throw in self.go.throws)
        return max(0, self._drawn - taken) + 1, self._drawn

    @property
    def goes(self) -> int:
        """How many have been finished with the chances in force."""
        return self._plays.total(self.rules).plays

    @property
    def other_goes(self) -> int:
        """Those in the history that `goes` leaves out, besides the one being played."""
        return self._plays.count - self.goes - (self.go.begun and not self.go.finished)

    @property
    def endings(self) -> Mapping[Ending, int]:
        """How the `goes` ended, by today's names; nothing while `loading`."""
        total, endings = self._plays.total(self.rules), Counter[Ending]()
        if self.loading:
            return endings
        versions = [*(book.rules for book in total.books), self.rules]
        for book, later in zip(total.books, versions[1:], strict=True):
            endings = renamed(endings + total.endings[book.id], (book.rules, later))
        return endings

    @property
    def counted_rows(self) -> list[ListedGo]:
        """Those of the `goes` that have been read."""
        books = {book.id for book in self._plays.total(self.rules).books}
        return [row for row in self._plays.rows if row.ending and row.book.id in books]

    @property
    def race(self) -> Race:
        """The one that the go on the table is part of."""
        lap = self._saved.stored.lap if self._saved else 0
        rows = self._plays.rows[-lap:] if lap and self.rules.race else []
        return race_of(self.rules, [self.ending_of(row) for row in rows if row.ending])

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
        """The last move in words."""
        return go_sentence(self.go)

    def is_persons(self, go: Go) -> bool:
        return self.computer.seats[go.state.player] == PERSON

    def ending_of(self, row: ListedGo) -> Ending | None:
        """By today's names."""
        if row.book.rules is self.rules or not row.ending:
            return row.ending
        return next(iter(renamed(Counter([row.ending]), self._versions(row.book))), None)

    def chart(self) -> Chart | None:
        return self._gain_chart("Running gain", "Goes") if self.rules.has_money else None

    def restore(self, saved: str) -> None:
        self._seating.read()
        super().restore(saved)

    def watch(self, watched: bool) -> None:
        self._watched, self.racing = watched, self.racing and watched
        self._sit()
        self._pace()

    def set_seat(self, player: int, seat: str) -> None:
        self.land()
        seats = self.computer.chosen
        self._seating.keep(self.game_id, (*seats[:player], seat, *seats[player + 1 :]))
        self._sit()
        self.changed.emit()

    @Slot(bool)
    def set_coaching(self, coaching: bool) -> None:
        self.computer.coaching = coaching
        self._sit()
        self.changed.emit()

    @Slot()
    def throw(self) -> None:
        """The next throw of this go, or the first of the next; or the computer's move, without waiting for it."""
        self.land()
        go = self.upcoming
        if self.is_persons(go) and (name := throwing_option(go)):
            self.choose(name)
        else:
            self._decide(go, self._moved_on(go))

    @Slot(str)
    def choose(self, name: str) -> None:
        """Take the option of this name, if it is open. The go that has just landed is not left before it is seen."""
        was_in_air = bool(self._decided)
        self.land()
        if name in self.offer.open and not (was_in_air and self.go.finished):
            go = self._dealt(start := self.upcoming)
            names = [option.name for option in self.rules.steps[go.step].options]
            self._decide(start, self._moved_on(go, names.index(name) if go.options else None))

    def keep(self, kept: int) -> None:
        """At a rethrow, keep the letters of this bit mask and throw the others."""
        self.land()
        go = self.upcoming
        if self.rules.steps[go.step].rethrow and self.is_persons(go) and kept in go.options:
            self._decide(go, self._moved_on(go, kept))

    @Slot()
    def play_out(self) -> None:
        """The rest of the go, as far as a person's choice; or a long stretch of one that goes on and on."""
        self.land()
        go = start = self.upcoming
        for _ in range(THROWS_AT_ONCE):
            if (go := self._moved_on(before := go)).finished or go is before:
                break
        self._decide(start, go)

    def throw_many(self, goes: int) -> None:
        """Of a game of one throw."""
        self.land()
        book, go = self._book(), self.go
        for _ in range(goes):
            go = go.next_go().throw(self._stream)
            self._decided.append(_Decided(go, ListedGo.of(book, StoredGo(go.record), go.ending), self._stream.drawn))
        self._plays.save_all([(each.row, each.row.stored) for each in self._decided])
        self.thrown.emit(go)

    @Slot()
    def toggle_racing(self) -> None:
        self.land()
        self.racing = not self.racing
        if self.racing:
            self.throw()
        else:
            self.changed.emit()

    @Slot()
    def land(self) -> None:
        decided, self._decided = self._decided, []
        for self.go, self._saved, self._drawn in decided:
            self._count(self._saved, self.history)
            if self.go.ending:
                self.ended.emit([self.go.ending])
        if decided:
            self.racing = self.racing and not self.race.winner
            self.changed.emit()
            self.landed.emit()

    @Slot()
    def refill(self) -> None:
        """Put all of a tombola's tickets back. Undo takes them out again, until the next is drawn."""
        self._leave("refill", undoable=True)

    @Slot()
    def start_again(self) -> None:
        """Leave the go or the race as it stands. Undo takes it up again, until the next move."""
        self._leave("start again", undoable=True)

    def _moved_on(self, go: Go, option: int | None = None) -> Go:
        """After one move, which is a throw, or a choice and the throw that it asks for. `go` itself if none is due."""
        go = self._dealt(go)
        if go.options:
            if option is None and not self.is_persons(go) and not self.computer.is_thinking(go):
                option = self.computer.choose(go)
            elif option is None and self.is_persons(go) and len(go.options) == 1:
                option = go.options[0]
            if option is None:
                return go
            rethrow, go = self.rules.steps[go.step].rethrow, self._dealt(go.choose(option, self._stream))
            if rethrow or go.options or not follows_on(go):
                return go
        return go if go.finished else self._dealt(go.throw(self._stream))

    def _dealt(self, go: Go) -> Go:
        """After the secret throws that are due, in which there is nothing to see."""
        while not go.finished and self.rules.steps[go.step].secret:
            go = go.throw(self._stream)
        return go

    def _decide(self, before: Go, go: Go) -> None:
        self._asked = self.computer.is_thinking(go)
        if go is before and not go.finished:
            self.paused = False
            self.changed.emit()
            return
        rules, same = self.rules, self._saved if before.begun else None
        played = (self.played if same else PlayedBy()).after(before, go, self.computer.seats)
        lap = same.stored.lap if same else 0 if not rules.race else 1 if self.race.winner else self.race.goes + 1
        tickets = before.weights_in(rules.tombola) if rules.tombola else ()
        stored = StoredGo(go.record, tickets, lap, played if played.seats else None)
        # Opening the book may drop a step of Undo, which would stop a race.
        racing, row = self.racing, ListedGo.of(self._book(), stored, go.ending, same.id if same else 0)
        self._plays.save(row, stored)
        self._decided, self.racing, self.paused = [_Decided(go, row, self._stream.drawn)], racing, False
        self._pause.stop()
        self.thrown.emit(go)

    def _wait(self) -> int | None:
        """How long before the next move is made unasked, if it is to be."""
        go = self.upcoming
        if not self._watched or self.paused or self._decided or self.computer.is_thinking(go):
            return None
        if self.is_persons(go) and len(go.options) > 1:
            return None
        if self.racing or self._asked:
            return RACE_MS
        if not go.begun:
            return None
        if self.is_persons(go):
            return FOLLOW_ON_MS if follows_on(go) else None
        return COMPUTER_MS if go.visits[-1].player == go.state.player else COMPUTER_MS * 3 // 2

    @Slot()
    def _pace(self) -> None:
        if (wait := self._wait()) is None:
            self._pause.stop()
        elif not self._pause.isActive():
            self._pause.start(wait)

    @Slot()
    def _play_on(self) -> None:
        go = self.upcoming
        self._decide(go, self._moved_on(go))

    @Slot()
    def _hold(self) -> None:
        """A move would put an end to Redo, and to the go that Undo has just brought back."""
        if self._wait() is not None or self.computer.is_thinking(self.go):
            self.paused, self.racing = True, False
            self.changed.emit()

    def _sit(self) -> None:
        self.computer.sit(self.rules, self._seating.of(self.game_id, self.rules), begin=self._watched)

    def _versions(self, book: Book) -> list[CustomGame]:
        """Its rules, and those that have followed with the same chances. Empty if the chances have changed."""
        books = self._plays.total(self.rules).books
        return [*(each.rules for each in books[books.index(book) :]), self.rules] if book in books else []

    def _words(self, row: ListedGo) -> tuple[str, str]:
        """By today's names. With other chances there is no telling what they are, so the row says that it is old."""
        if versions := self._versions(row.book):
            return in_words(row.stored, *versions)
        thrown, result = in_words(row.stored, row.book.rules)
        return thrown, f"{result} (earlier rules)"

    def _list(self) -> None:
        self.history.set_rows(self._plays.rows)

    def _seat(self) -> None:
        row = self._plays.in_hand(self.rules)
        if not (row and row is self._saved and self.go.rules is self.rules):
            self.go = row.taken_up(self.rules) if row else Go(self.rules)
            self.racing = self.paused = self._asked = False
        self._saved = row
        self._sit()
        columns = (*self._columns, *MONEY_COLUMNS) if self.rules.has_money else self._columns
        if len(columns) != len(self.history.columns):
            self.history.set_rows(self._plays.rows, columns)
            self.history.sort(0, Qt.SortOrder.DescendingOrder)
        elif self.history.rowCount():
            # Faces and results may have been renamed.
            last = self.history.index(self.history.rowCount() - 1, len(self._columns) - 1)
            self.history.dataChanged.emit(self.history.index(0, 1), last)

    def _seed_streams(self) -> None:
        self._stream, self._drawn = go_stream(self.seed), 0
        self.computer.seed(self.seed)
