"""TwoUP: a punter bets on two coins until broke, or until a target is reached."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec import Struct

from fairgames.common.errors import RulesError, at
from fairgames.common.money import DOLLARS, Currency
from fairgames.common.names import LONGEST_TITLE, check_text
from fairgames.common.numbers import check_count, write_number
from fairgames.common.words import counted
from fairgames.games.chance import Stream
from fairgames.games.size import check_two_up_size
from fairgames.games.worksheet import AS_USUAL, WorksheetChoices

MOST_GAMES = 1_000_000
MOST_STAKES = 8
MOST_STAKE = 1_000_000_00
MOST_STAKES_HELD = 1_000
MOST_MONEY = MOST_STAKE * MOST_STAKES_HELD * 10
MOST_ODDS = 20
STRATEGIES = {"random": "At random", "double": "Double after a loss", "bold": "Bold"}

Call = Literal["heads", "tails", "odds"]
Fate = Literal["broke", "target", "stopped"]
# By the number of heads showing.
CALLS: tuple[Call, ...] = ("tails", "odds", "heads")


class TwoUp(Struct, frozen=True):
    """TwoUP's rules. `stakes` rise; with no `odds_limit`, odds never lose."""

    game: ClassVar[str] = "two-up"

    title: str
    bankroll: int
    stakes: tuple[int, ...]
    odds_limit: int | None = None
    strategy: str = "random"
    target: int | None = None
    currency: Currency = DOLLARS
    worksheet: WorksheetChoices = AS_USUAL

    def __post_init__(self) -> None:
        with at("title"):
            check_text(self.title, LONGEST_TITLE)
        with at("stakes"):
            if not 1 <= len(self.stakes) <= MOST_STAKES:
                raise RulesError(f"Give 1 to {MOST_STAKES} stakes.")
            if list(self.stakes) != sorted(set(self.stakes)):
                raise RulesError("Give each stake once.")
            for stake in self.stakes:
                self.currency.check(stake, 1, MOST_STAKE)
        most = self.stakes[0] * MOST_STAKES_HELD
        if not self.stakes[0] <= self.bankroll <= most:
            span = f"{self.currency.short(self.stakes[0])} to {self.currency.short(most)}"
            raise RulesError(
                f"The bankroll must be 1 to {write_number(MOST_STAKES_HELD)} smallest stakes: {span}.", "bankroll"
            )
        if self.odds_limit is not None:
            with at("odds_limit"):
                check_count(self.odds_limit, 1, MOST_ODDS)
        if self.strategy not in STRATEGIES:
            raise RulesError(f"“{self.strategy[:40]}” is not one of {', '.join(STRATEGIES)}.", "strategy")
        if self.target is None and self.strategy != "random":
            raise RulesError(f"The strategy “{self.strategy}” needs a target.", "target")
        if self.target is not None and self.target <= self.bankroll:
            raise RulesError(
                f"The target must be more than the bankroll of {self.currency.short(self.bankroll)}.", "target"
            )
        check_two_up_size(self.bankroll, self.stakes, self.target)

    @property
    def until(self) -> str:
        """`until broke`, or `until broke or $400`."""
        return f"until broke or {self.currency.short(self.target)}" if self.target else "until broke"

    def bets(self, bankroll: int, just_lost: int = 0) -> tuple[int, ...]:
        """The equally likely bets of a punter who is not broke, and whose last game lost `just_lost`, or won."""
        if self.strategy == "double":
            return (min(bankroll, 2 * just_lost or self.stakes[0]),)
        if self.strategy == "bold" and self.target:
            return (min(bankroll, self.target - bankroll),)
        return tuple(stake for stake in self.stakes if stake <= bankroll)


class Wager(Struct, frozen=True, array_like=True, gc=False):
    """One bet, however many tosses it took. `call` is the last toss, and `bankroll` what was left."""

    number: int
    bet: int
    tosses: int
    call: Call
    bankroll: int


class Punter(Struct, gc=False):
    """A punter's standing. While a game is under way, `bet` is on the table and `odds` have come up in a row."""

    rules: TwoUp
    bankroll: int
    peak: int
    wins: int = 0
    lost_on_tails: int = 0
    lost_on_odds: int = 0
    just_lost: int = 0
    bet: int = 0
    odds: int = 0
    heads_up: tuple[bool, ...] = ()

    @classmethod
    def new(cls, rules: TwoUp) -> "Punter":
        return cls(rules, rules.bankroll, rules.bankroll)

    @property
    def games(self) -> int:
        return self.wins + self.lost_on_tails + self.lost_on_odds

    @property
    def fate(self) -> Fate | None:
        """Why play has ended, if it has."""
        if self.bankroll < self.rules.stakes[0]:
            return "broke"
        if self.rules.target and self.bankroll >= self.rules.target:
            return "target"
        return "stopped" if self.games >= MOST_GAMES else None

    @property
    def told(self) -> str:
        """How long the bankroll lasted, once that is known."""
        start, games = self.rules.currency.short(self.rules.bankroll), counted(self.games, "game")
        return {
            "broke": f"{start} lasted {games}",
            "target": f"{start} became {self.rules.currency.short(self.bankroll)} in {games}",
            "stopped": f"Stopped at the limit of {games}",
            None: "",
        }[self.fate]

    def toss(self, stream: Stream) -> Wager | None:
        """Toss once, betting first if no bet is down. Returns the game if this toss settles it."""
        if not self.bet:
            bets = self.rules.bets(self.bankroll, self.just_lost)
            self.bet = bets[stream.below(len(bets))]
        coins = stream.below(4)
        self.heads_up = (bool(coins & 1), bool(coins & 2))
        call = CALLS[coins.bit_count()]
        if call == "odds" and self.odds + 1 != self.rules.odds_limit:
            self.odds += 1
            return None
        return self._settle(call)

    def play_out(self, stream: Stream) -> Iterator[Wager]:
        while not self.fate:
            while not (game := self.toss(stream)):
                pass
            yield game

    def _settle(self, call: Call) -> Wager:
        won = call == "heads"
        self.wins += won
        self.lost_on_tails += call == "tails"
        self.lost_on_odds += call == "odds"
        self.bankroll += self.bet if won else -self.bet
        self.peak = max(self.peak, self.bankroll)
        self.just_lost = 0 if won else self.bet
        game = Wager(self.games, self.bet, self.odds + 1, call, self.bankroll)
        self.bet = self.odds = 0
        return game


def coin_stream(seed: int) -> Stream:
    return Stream(seed, TwoUp.game)
