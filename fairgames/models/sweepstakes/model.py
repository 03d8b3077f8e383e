"""The sweepstakes: the entry being played, and those before it."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter

import msgspec
from msgspec import Struct
from PySide6.QtCore import QObject, Signal, Slot

from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.games import report
from fairgames.games.devices import Device, Outcome
from fairgames.games.faces import write_faces
from fairgames.games.fields import odds_fields
from fairgames.games.sweepstakes import Entry, Prize, Sweepstakes, Win, stage_streams
from fairgames.models.kit.table import Table
from fairgames.models.library.model import READY, Library
from fairgames.models.play.game import GameModel
from fairgames.models.play.history import Played, PlayFormat
from fairgames.sheets.columns import Column, count_column, money_column
from fairgames.store.database import DamageError
from fairgames.store.plays import Book, PlayIds

_OUTCOMES = msgspec.json.Decoder(tuple[Outcome | None, ...])


class ListedEntry(Played, kw_only=True, gc=False):
    """An entry with its sums, which sorting would otherwise work out again and again."""

    entry: Entry
    total: int
    boobies: int
    consolation: int

    @classmethod
    def of(cls, book: Book, entry: Entry, wins: list[Win], key: int = 0) -> "ListedEntry":
        total, boobies = sum(win.value for win in wins), sum(win.booby for win in wins)
        gain, consolation = (total, entry.rules.consolation_for(boobies)) if entry.finished else (None, 0)
        return cls(id=key, book=book, gain=gain, entry=entry, total=total, boobies=boobies, consolation=consolation)


def _reader(book: Book) -> Callable[[str], ListedEntry]:
    rules: Sweepstakes = book.rules

    @cache
    def faces(device: Device) -> dict[str, int]:
        return device.faces()

    @cache
    def win(place: int, outcome: Outcome) -> Win:
        stage = rules.stages[place]
        if outcome.face not in faces(stage.device) or outcome.kind not in stage.device.kinds():
            raise DamageError("an outcome that cannot come up")
        return stage.win(outcome)

    def read(text: str) -> ListedEntry:
        if len(outcomes := _OUTCOMES.decode(text)) != len(rules.stages):
            raise DamageError("the wrong number of stages")
        wins = [win(place, outcome) for place, outcome in enumerate(outcomes) if outcome]
        return ListedEntry.of(book, Entry(rules, outcomes), wins)

    return read


def _alike(one: Sweepstakes, other: Sweepstakes) -> bool:
    """An entry is shown by the rules in force, so it goes on only while each outcome is worth what it was."""

    def worth(rules: Sweepstakes) -> object:
        stages = [
            (odds_fields(stage, "prizes"), {odds_fields(prize) for prize in stage.prizes}) for stage in rules.stages
        ]
        return odds_fields(rules, "stages"), stages

    return worth(one) == worth(other)


class ListedPrize(Struct, frozen=True):
    """A row of the table of prizes."""

    game: int
    device: Device
    prize: Prize
    currency: Currency


def report_columns(currency: Currency | Callable[[object], Currency]) -> tuple[Column, ...]:
    return (
        count_column(report.HEADINGS[0], attrgetter("game")),
        Column(report.HEADINGS[1], attrgetter("result")),
        money_column(report.HEADINGS[2], attrgetter("value"), currency),
        Column(report.HEADINGS[3], attrgetter("booby_word"), tone=lambda line: "loss" if line.booby else ""),
        Column(report.HEADINGS[4], attrgetter("prize")),
    )


ENTRIES = (
    Column(
        "Entry",
        lambda row: write_number(row.number) + ("" if row.entry.finished else " (unfinished)"),
        attrgetter("number"),
    ),
    money_column("Value", attrgetter("total"), attrgetter("currency")),
    count_column("Booby", attrgetter("boobies")),
    money_column("Consolation", attrgetter("consolation"), attrgetter("currency")),
)
PRIZES = (
    Column("Stage", lambda offer: f"{offer.game}: {offer.device.name}", attrgetter("game")),
    Column("On", lambda offer: write_faces(offer.device, offer.prize.on, "–")),
    Column("Prize", lambda offer: offer.prize.name + (" (booby)" if offer.prize.booby else "")),
    money_column("Value", attrgetter("prize.value"), attrgetter("currency")),
)


class SweepstakesModel(GameModel[Sweepstakes]):
    """The sweepstakes in force, and its entries. `ended` gives the place of each stage, with its `Win`."""

    thrown = Signal(object)
    """The outcomes just decided, by stage. Each waits for `land_stage`."""
    landed = Signal(int)

    reading = PlayFormat(Sweepstakes.game, "entry", _reader, _alike, summed=False)
    default_game = READY + Sweepstakes.game

    def __init__(self, library: Library, play_ids: PlayIds, parent: QObject) -> None:
        super().__init__(library, play_ids, parent)
        self.report: Table[report.Line] = Table(report_columns(lambda _: self.shown.rules.currency), self)
        self.entries: Table[ListedEntry] = Table(ENTRIES, self, latest_first=True)
        self.prizes: Table[ListedPrize] = Table(PRIZES, self)
        self.entry = self._decided = Entry.new(self.rules)
        self._saved: ListedEntry | None = None
        self._earlier: ListedEntry | None = None
        self._priced: Sweepstakes | None = None
        self.changed.connect(self._fill_tables)

    @property
    def number(self) -> int:
        return self._plays.count + (not self.entry.played)

    @property
    def shown(self) -> Entry:
        """The entry on the table: the one being played, unless an earlier one is being looked at."""
        return self._earlier.entry if self._earlier else self.entry

    @property
    def shown_number(self) -> int:
        return self._earlier.number if self._earlier else self.number

    @property
    def standing(self) -> str:
        entry = self.entry
        if entry.finished:
            won = entry.rules.currency.write(entry.total + entry.consolation)
            return f"Sweepstakes: entry {write_number(self.number)}, won {won}"
        return f"Sweepstakes: entry {write_number(self.number)}, {entry.played} of {len(entry.outcomes)} played"

    def in_air(self, stage: int) -> bool:
        return not self._earlier and self.entry.outcomes[stage] != self._decided.outcomes[stage]

    def play(self, stage: int) -> None:
        self._play([stage])

    @Slot()
    def play_all(self) -> None:
        self._play(list(range(len(self.entry.outcomes))))

    def land_stage(self, stage: int) -> None:
        if self.in_air(stage) and (saved := self._saved):
            outcomes = list(self.entry.outcomes)
            outcomes[stage] = self._decided.outcomes[stage]
            self.entry = Entry(self.entry.rules, tuple(outcomes))
            wins = self.entry.wins
            self._count(ListedEntry.of(saved.book, self.entry, [win for win in wins if win], saved.id), self.entries)
            self.changed.emit()
            self.ended.emit([(stage, wins[stage])])
            self.landed.emit(stage)

    @Slot()
    def land(self) -> None:
        for stage in range(len(self.entry.outcomes)):
            self.land_stage(stage)

    @Slot()
    def new_entry(self) -> None:
        self.land()
        self._leave("new entry", undoable=not self.entry.finished)

    def look_at(self, number: int) -> None:
        self.land()
        self._earlier = None if number == self.number else self.entries.rows[number - self.entries.rows[0].number]
        self.changed.emit()

    def report_text(self) -> str:
        self.land()
        return report.report(self.shown)

    def _play(self, stages: list[int]) -> None:
        self.look_at(self.number)
        if stages := [stage for stage in stages if self.entry.outcomes[stage] is None]:
            for stage in stages:
                self._decided = self._decided.play(stage, self._streams[stage])
            wins = [win for win in self._decided.wins if win]
            self._saved = ListedEntry.of(self._book(), self._decided, wins, self._saved.id if self._saved else 0)
            self._plays.save(self._saved, self._decided.outcomes)
            self.thrown.emit({stage: self._decided.outcomes[stage] for stage in stages})

    def _list(self) -> None:
        self.entries.set_rows(self._plays.rows)

    def _seat(self) -> None:
        self._earlier, self._saved = None, self._plays.in_hand(self.rules)
        entry = Entry(self.rules, self._saved.entry.outcomes) if self._saved else Entry.new(self.rules)
        self.entry = self._decided = entry

    def _seed_streams(self) -> None:
        self._streams = stage_streams(self.seed)

    @Slot()
    def _fill_tables(self) -> None:
        rules = self.shown.rules
        if (lines := report.lines(self.shown)) != self.report.rows or self._priced is not rules:
            self.report.set_rows(lines)
        if self._priced is not rules:
            self._priced = rules
            self.prizes.set_rows(
                ListedPrize(game, stage.device, prize, rules.currency)
                for game, stage in enumerate(rules.stages, 1)
                for prize in stage.prizes
            )
