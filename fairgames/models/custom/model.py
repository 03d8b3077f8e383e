"""A custom game: the go being played, move by move, and those before it."""

from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal, Slot

from fairgames.common.words import counted, isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.results import Ending
from fairgames.games.kinds import same_chances, same_version
from fairgames.models.custom.computer import Computer
from fairgames.models.custom.listed import MONEY_COLUMNS, ListedGo, StoredGo, reader, renamed
from fairgames.models.custom.pacer import Pacer
from fairgames.models.custom.per_game import PerGame
from fairgames.models.custom.race import Horses, Race, race_of, races_won
from fairgames.models.custom.seats import SEATS, PlayedBy, Seats, seats_for
from fairgames.models.custom.turns import Offer, dealt, offer_at, throwing_option
from fairgames.models.kit.table import Table
from fairgames.models.library.model import FIRST_CUSTOM_GAME, Library
from fairgames.models.play.game import GameModel
from fairgames.models.play.history import PlayFormat
from fairgames.sheets.chart import Chart
from fairgames.sheets.columns import Column, count_column
from fairgames.sheets.words.goes import go_sentence
from fairgames.sheets.words.turns import go_nouns
from fairgames.store.plays import Book, PlayIds
from fairgames.store.records import Records

THROWS_AT_ONCE = 200
_COACHED: Records[bool] = Records("coached", bool, "choice of coach")
_BACKED: Records[str] = Records("backed", str, "choice of horse")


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

    reading = PlayFormat(CustomGame.game, "go", reader, same_chances, most_text=2_000, pays_alike=same_version)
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
        self.pacer = Pacer(self.computer, self)
        self._seating = PerGame(SEATS, (), library, self)
        self._coached, self._backed = PerGame(_COACHED, False, library, self), PerGame(_BACKED, "", library, self)
        self._saved: ListedGo | None = None
        self._decided: list[_Decided] = []
        self._drawn = 0
        self.pacer.timeout.connect(self._play_on)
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
        return offer if self.computer.is_persons(go) else offer._replace(open=frozenset())

    @property
    def played(self) -> PlayedBy:
        return (self._saved and self._saved.stored.played) or PlayedBy()

    @property
    def seats(self) -> Seats:
        """Those of the go on the table. Once it is over, a change of seats is for the next."""
        ended = self.played.at_end if self.go.finished else ()
        return ended if len(ended) == self.rules.players else self.computer.seats

    @property
    def in_progress(self) -> bool:
        return self.go.begun and not self.go.finished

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
        return self._plays.count - self.goes - self.in_progress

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
    def races_won(self) -> Counter[Ending]:
        return races_won(self.rules, ((row.stored.lap, self.ending_of(row)) for row in self.counted_rows))

    @property
    def backed(self) -> Ending | None:
        """The horse that the player has picked."""
        label = self._backed.of(self.game_id)
        return next((horse for horse in self.horses.of(self.rules, self.race) if horse.name == label), None)

    @property
    def gain(self) -> int:
        return self._plays.takings(self.rules).gain

    @property
    def paid_goes(self) -> int:
        """Those of the `goes` that make up the `gain`: the ones with today's price and pays."""
        return self._plays.takings(self.rules).plays

    @property
    def standing(self) -> str:
        rules, told = self.rules, counted(self.goes, *go_nouns(self.rules))
        if rules.has_money:
            told = f"{rules.currency.write(self.gain)} after {counted(self.paid_goes, *go_nouns(rules))}"
        return f"{isolated(rules.title)}: {told}{', and one in progress' if self.in_progress else ''}"

    @property
    def sentence(self) -> str:
        """The last move in words."""
        return go_sentence(self.go)

    def ending_of(self, row: ListedGo) -> Ending | None:
        """By today's names."""
        if row.book.rules is self.rules or not row.ending:
            return row.ending
        return next(iter(renamed(Counter([row.ending]), self._versions(row.book))), None)

    def chart(self) -> Chart | None:
        return self._gain_chart("Running gain", "Goes") if self.rules.has_money else None

    def restore(self, saved: str) -> None:
        for setting in (self._seating, self._coached, self._backed):
            setting.read()
        super().restore(saved)

    def watch(self, watched: bool) -> None:
        self.pacer.watched, self.pacer.racing = watched, self.pacer.racing and watched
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
        self._coached.keep(self.game_id, coaching)
        self._sit()
        self.changed.emit()

    def hide_answers(self, hidden: bool) -> None:
        self.computer.answers_hidden = hidden
        self._sit()
        self.changed.emit()

    def back(self, horse: Ending) -> None:
        """Pick a horse for a race that has not begun, or for the one after a race that is over."""
        self.land()
        if self.race.winner:
            self._leave("start again", undoable=False)
        if not self.race.goes:
            self._backed.keep(self.game_id, horse.name)
            self.changed.emit()

    @Slot()
    def throw(self) -> None:
        """The next throw of this go, or the first of the next; or the computer's move, without waiting for it."""
        self.land()
        go = self.upcoming
        if self.computer.is_persons(go) and (name := throwing_option(go)):
            self.choose(name)
        else:
            self._decide(go, self.computer.moved_on(go, self._stream))

    @Slot(str)
    def choose(self, name: str) -> None:
        """Take the option of this name, if it is open. The go that has just landed is not left before it is seen."""
        was_in_air = bool(self._decided)
        self.land()
        if name in self.offer.open and not (was_in_air and self.go.finished):
            go = dealt(start := self.upcoming, self._stream)
            names = [option.name for option in self.rules.steps[go.step].options]
            self._decide(start, self.computer.moved_on(go, self._stream, names.index(name) if go.options else None))

    def keep(self, kept: int) -> None:
        """At a rethrow, keep the letters of this bit mask and throw the others."""
        self.land()
        go = self.upcoming
        if self.rules.steps[go.step].rethrow and self.computer.is_persons(go) and kept in go.options:
            self._decide(go, self.computer.moved_on(go, self._stream, kept))

    @Slot()
    def play_out(self) -> None:
        """The rest of the go, as far as a person's choice; or a long stretch of one that goes on and on."""
        self.land()
        go = start = self.upcoming
        for _ in range(THROWS_AT_ONCE):
            if (go := self.computer.moved_on(before := go, self._stream)).finished or go is before:
                break
        self._decide(start, go)

    def throw_many(self, goes: int) -> None:
        """Of a game of one throw."""
        self.land()
        book, go = self._book(), self.go
        for _ in range(goes):
            go = go.next_go().throw(self._stream)
            self._decided.append(_Decided(go, ListedGo.of(book, StoredGo(go.record), go), self._stream.drawn))
        self._plays.save_all([(each.row, each.row.stored) for each in self._decided])
        self.thrown.emit(go)

    @Slot()
    def toggle_racing(self) -> None:
        self.land()
        self.pacer.racing = not self.pacer.racing
        if self.pacer.racing:
            self.throw()
        else:
            self.changed.emit()

    @Slot()
    def land(self) -> None:
        decided, self._decided = self._decided, []
        with self._store.together() if decided[1:] else nullcontext():
            for self.go, self._saved, self._drawn in decided:
                self._count(self._saved, self.history)
                if self.go.ending:
                    self.ended.emit([self.go.ending])
        if decided:
            self.pacer.racing = self.pacer.racing and not self.race.winner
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

    def _decide(self, before: Go, go: Go) -> None:
        self.pacer.stop()
        self.pacer.owed, self.pacer.paused = self.computer.is_thinking(go), False
        if go is before and not go.finished:
            # The last go leaves the table, so that the first choice of the next can be made.
            self.go = go
            self.changed.emit()
            return
        rules, same = self.rules, self._saved if before.begun else None
        played = (self.played if same else PlayedBy()).after(before, go, self.computer.seats)
        lap = self._saved.stored.lap if self._saved and rules.race and not self.race.winner else 0
        lap += bool(rules.race and not same)
        tickets = before.weights_in(rules.tombola) if rules.tombola else ()
        stored = StoredGo(go.record, tickets, lap, played if played.seats else None)
        row = ListedGo.of(self._book(), stored, go, same.id if same else 0)
        self._plays.save(row, stored)
        self._decided = [_Decided(go, row, self._stream.drawn)]
        self.thrown.emit(go)

    @Slot()
    def _pace(self) -> None:
        self.pacer.pace(None if self._decided else self.upcoming)

    @Slot()
    def _play_on(self) -> None:
        go = self.upcoming
        self._decide(go, self.computer.moved_on(go, self._stream))

    @Slot()
    def _hold(self) -> None:
        """A move would put an end to Redo, and to the go that Undo has just brought back."""
        if self.pacer.hold(self.go):
            self.changed.emit()

    def _sit(self) -> None:
        self.computer.coaching = self._coached.of(self.game_id)
        self.computer.sit(self.rules, seats_for(self.rules, self._seating.of(self.game_id)), begin=self.pacer.watched)

    def _versions(self, book: Book) -> list[CustomGame]:
        """Its rules, and those that have followed with the same chances. Empty if the chances have changed."""
        books = self._plays.total(self.rules).books
        return [*(each.rules for each in books[books.index(book) :]), self.rules] if book in books else []

    def _words(self, row: ListedGo) -> tuple[str, str]:
        """By today's names. With other chances there is no telling what they are, so the row says that it is old."""
        if versions := self._versions(row.book):
            return row.in_words(versions)
        thrown, result = row.in_words([row.book.rules])
        return thrown, f"{result} (earlier rules)"

    def _list(self) -> None:
        self.history.set_rows(self._plays.rows)

    def _seat(self) -> None:
        row = self._plays.in_hand(self.rules)
        if not (row and row is self._saved and self.go.rules is self.rules):
            self.go = row.taken_up(self.rules) if row else Go(self.rules)
            self.pacer.clear()
        self._saved = row
        self._sit()
        columns = [*self._columns, *(MONEY_COLUMNS if self.rules.has_money else ())]
        columns[0] = columns[0]._replace(title=go_nouns(self.rules)[0].title())
        if self.rules.has_choice:
            columns[1] = columns[1]._replace(title="Moves")
        if [it.title for it in columns] != [it.title for it in self.history.columns]:
            self.history.set_rows(self._plays.rows, tuple(columns))
            self.history.sort(0, Qt.SortOrder.DescendingOrder)
        elif self.history.rowCount():
            # Faces and results may have been renamed.
            last = self.history.index(self.history.rowCount() - 1, len(self._columns) - 1)
            self.history.dataChanged.emit(self.history.index(0, 1), last)

    def _seed_streams(self) -> None:
        self._stream, self._drawn = go_stream(self.seed), 0
        self.computer.seed(self.seed)
