"""TwoUP: the punter at play, that punter's games, and the punters before."""

from collections.abc import Callable, Iterator
from copy import copy
from itertools import islice
from operator import attrgetter

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from PySide6.QtCore import QObject, Signal, Slot

from fairgames.common.money import Currency
from fairgames.common.words import counted
from fairgames.games.chance import Stream
from fairgames.games.fields import same_odds
from fairgames.games.two_up import Punter, TwoUp, Wager, coin_stream
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.table import Table
from fairgames.models.library.model import READY, Library
from fairgames.models.play.game import GameModel
from fairgames.models.play.history import Played, PlayFormat
from fairgames.models.two_up.wagers import Wagers
from fairgames.sheets.chart import Chart, Mark, path_line
from fairgames.sheets.columns import Column, count_column, money_column
from fairgames.store import plays
from fairgames.store.plays import Book, PlayIds

# A stretch is what a run shows and saves at a time; between steps it gives way to the window.
GAMES_A_STEP = 250
STEPS_A_STRETCH = 20

RESULTS = {"heads": "Won on heads", "tails": "Lost on tails", "odds": "Lost on odds"}
FATES = {"broke": "Broke", "target": "Reached target", "stopped": "Stopped at limit"}


class Stretch(Struct, frozen=True):
    """Play that has been decided: its games, and the punter and stream as they stand after it."""

    games: list[Wager]
    punter: Punter
    stream: Stream


class ListedPunter(Played, kw_only=True, gc=False):
    """A punter in the history."""

    punter: Punter

    @classmethod
    def of(cls, book: Book, punter: Punter, key: int = 0) -> "ListedPunter":
        gain = punter.bankroll - punter.rules.bankroll if punter.fate else None
        return cls(id=key, book=book, gain=gain, punter=punter)


def _reader(book: Book) -> Callable[[str], ListedPunter]:
    def read(text: str) -> ListedPunter:
        standing = msgspec.json.decode(text, type=dict[str, object])
        return ListedPunter.of(book, msgspec.convert({**standing, "rules": book.rules}, Punter))

    return read


def _result(game: Wager) -> str:
    return RESULTS[game.call]


def _tosses(game: Wager) -> str:
    odds = game.tosses - (game.call != "odds")
    told = ["odds" if odds == 1 else f"odds ×{odds}"] if odds else []
    return ", ".join(told if game.call == "odds" else [*told, game.call])


def _ending(row: ListedPunter) -> str:
    fate = row.punter.fate
    return FATES[fate] if fate else f"Left with {row.currency.short(row.punter.bankroll)}"


def _game_columns(currency: Callable[[object], Currency]) -> tuple[Column, ...]:
    return (
        count_column("Game", attrgetter("number")),
        money_column("Bet", attrgetter("bet"), currency),
        Column("Tosses", _tosses, attrgetter("tosses")),
        Column("Result", _result, _result, tone=lambda game: "win" if game.call == "heads" else "loss"),
        money_column("Bankroll", attrgetter("bankroll"), currency),
    )


PUNTERS = (
    count_column("Punter", attrgetter("number")),
    money_column("Start", attrgetter("punter.rules.bankroll"), attrgetter("currency")),
    count_column("Games", attrgetter("punter.games")),
    money_column("Peak", attrgetter("punter.peak"), attrgetter("currency")),
    Column("Ending", _ending),
)


class TwoUpModel(GameModel[TwoUp]):
    """The game of TwoUP in force, and its punters. `ended` gives each `Wager`."""

    thrown = Signal(object)
    """Which of the two coins will show heads, once `land` is called."""
    landed = Signal()

    reading = PlayFormat(TwoUp.game, "punter", _reader, same_odds, summed=False)
    default_game = READY + TwoUp.game

    def __init__(self, library: Library, play_ids: PlayIds, parent: QObject) -> None:
        super().__init__(library, play_ids, parent)
        self.games: Table[Wager] = Table(_game_columns(lambda _: self.rules.currency), self, latest_first=True)
        self.earlier: Table[ListedPunter] = Table(PUNTERS, self, latest_first=True)
        self.punter = Punter.new(self.rules)
        self.in_air: Stretch | None = None
        self._saved: ListedPunter | None = None
        self._wagers = Wagers()
        self.games.adopt_rows(self._wagers.games)
        self._wagers_of: dict[int, Wagers] = {}
        self._unlisted: list[Wager] = []
        self._runner, self._wager_reader, self._sweeper = Runner(self), Runner(self), Runner(self)
        self._runner.produced.connect(self._take)
        self._runner.busy_changed.connect(self._list_games)
        self._wager_reader.produced.connect(self._take_wagers)

    @property
    def number(self) -> int:
        return self._plays.count + (not self.punter.heads_up)

    @property
    def loading(self) -> bool:
        return super().loading or not self._wagers.complete

    @property
    def running(self) -> bool:
        return self._runner.busy

    @property
    def standing(self) -> str:
        games = counted(self.punter.games, "game")
        if self.punter.fate == "broke":
            return f"TwoUP: broke after {games}"
        return f"TwoUP: {self.rules.currency.write(self.punter.bankroll)} after {games}"

    @property
    def sentence(self) -> str:
        """The last toss in words."""
        punter = self.punter
        if punter.odds:
            if limit := punter.rules.odds_limit:
                return f"Odds: bets frozen, {punter.odds} of {limit}"
            return f"Odds: bets frozen, {punter.odds} in a row"
        if not self.games.rows:
            return ""
        game = self.games.rows[-1]
        bet = self.rules.currency.short(game.bet)
        if game.call == "odds":
            return f"Odds, {game.tosses} of {game.tosses}: the bank takes {bet}"
        return f"Heads: won {bet}" if game.call == "heads" else f"Tails: lost {bet}"

    def chart(self) -> Chart | None:
        if not self.punter.games or not self._wagers.complete:
            return None
        rules, money = self.rules, self.rules.currency
        line = path_line(self._wagers.path)
        levels = ("", 0), ("Start", rules.bankroll), ("Target", rules.target)
        marks = [Mark(label, cents / 100, upright=False) for label, cents in levels if cents is not None]
        title = "Bankroll"
        return Chart(title, "Games", title, [line], marks, y_unit=money, read_y=money.plain, whole_x=True)

    @Slot()
    def toss(self) -> None:
        self._get_ready()
        punter, stream = copy(self.punter), copy(self._stream)
        game = punter.toss(stream)
        self.in_air = Stretch([game] if game else [], punter, stream)
        self._save(self.in_air)
        self.thrown.emit(punter.heads_up)

    @Slot()
    def run_until_broke(self) -> None:
        if not self.running:
            self._get_ready()
            self._runner.start(_play_out(copy(self.punter), copy(self._stream)))

    @Slot()
    def land(self) -> None:
        """Also stops a run, keeping the games that it has shown."""
        self._runner.stop()
        if stretch := self.in_air:
            self.in_air = None
            self._count_stretch(stretch)
            self.landed.emit()

    @Slot()
    def new_punter(self) -> None:
        """Undo brings the last one back, until the new one has tossed."""
        self._leave("new punter", undoable=True)

    def _get_ready(self) -> None:
        self.land()
        if self.punter.fate:
            self._leave("", undoable=False)

    @Slot(object)
    def _take(self, stretch: Stretch) -> None:
        self._save(stretch)
        self._count_stretch(stretch)
        if self.punter.fate:
            self._runner.stop()
            self.landed.emit()

    def _save(self, stretch: Stretch) -> None:
        if not self._saved and self._plays.rows:
            # Earlier punters keep their standing alone.
            last = self._plays.rows[-1].id
            self._sweeper.start(self._wagers_of.pop(last, Wagers()).drop(self._play_ids, last))
        key = self._saved.id if self._saved else self._play_ids.next_id()
        self._saved, self._wagers_of[key] = ListedPunter.of(self._book(), stretch.punter, key), self._wagers
        standing = asdict(stretch.punter)
        del standing["rules"]
        self._plays.save(self._saved, standing, plays.put_wagers(key, stretch.games))

    def _count_stretch(self, stretch: Stretch) -> None:
        self.punter, self._stream = stretch.punter, stretch.stream
        self._plays.add(self._saved)
        self._wagers.plot(stretch.games)
        self._unlisted += stretch.games
        self._list_games()
        if stretch.games:
            self.ended.emit(stretch.games)

    @Slot()
    def _list_games(self) -> None:
        # In any order but their own, each stretch of a long run would mean sorting the whole table again.
        if not self.running or self.games.sort_column == 0:
            self.games.extend(self._unlisted)
            self._unlisted = []
        self.changed.emit()

    @Slot(object)
    def _take_wagers(self, earlier: Wagers) -> None:
        self._wagers.take_earlier(earlier)
        self.games.adopt_rows(self._wagers.games)
        self.changed.emit()

    @Slot(str)
    def _forget(self, game: str) -> None:
        for key in self._histories[game].ids if game in self._histories else ():
            self._wagers_of.pop(key, None)
        super()._forget(game)

    def _list(self) -> None:
        rows = self._plays.rows
        self.earlier.set_rows(rows[:-1] if self._plays.in_hand(self.rules) else rows)

    def _seat(self) -> None:
        row = self._saved = self._plays.in_hand(self.rules)
        self.punter = replace(row.punter, rules=self.rules) if row else Punter.new(self.rules)
        if len(self.earlier.rows) != len(self._plays.rows) - bool(row):
            self._list()
        if row and row.id not in self._wagers_of:
            self._wagers_of[row.id] = Wagers.read_latest(self._store, row.id, row.punter)
        wagers = self._wagers_of[row.id] if row else Wagers(self.rules.bankroll)
        if wagers is not self._wagers:
            self._wagers = wagers
            self._wager_reader.stop()
            if row and not wagers.complete:
                self._wager_reader.start(wagers.read_earlier(self._store, row.id), after_paint=True)
            self.games.adopt_rows(wagers.games)

    def _seed_streams(self) -> None:
        self._stream = coin_stream(self.seed)


def _play_out(punter: Punter, stream: Stream) -> Iterator[Stretch | None]:
    rest = punter.play_out(stream)
    while not punter.fate:
        games: list[Wager] = []
        for _ in range(STEPS_A_STRETCH):
            games += islice(rest, GAMES_A_STEP)
            yield None
        yield Stretch(games, copy(punter), copy(stream))
