"""A stall: a game with a price or things on sale, the goods that it needs, and its own figures."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from fairgames.common.errors import InputError, RulesError, at
from fairgames.common.money import Currency
from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.fair.rota import Rota
from fairgames.fair.sales import Sale, Sales
from fairgames.fair.settings import MOST_GOES, MOST_PRICE, StallSettings, a_go_brings
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST
from fairgames.games.items import MOST_COSTS, Item
from fairgames.games.sweepstakes import Sweepstakes

StallGame = CustomGame | Sweepstakes
StallRules = StallGame | Sales
"""What a stall can hold, each with its class in `kinds.py`. Chuck-a-luck and TwoUP have a bet, not a price."""
STALL_GAMES = tuple(kind.game for kind in get_args(StallGame))
# Goods that cost nothing still run out, so Best takes them rather than nothing. This is in cents.
_FREE = Fraction(1, 1_000)


class Stall(Struct, frozen=True, cache_hash=True):
    """A stall: its game, and the price, items and settings, kept apart so that changing them needs no new solving."""

    rules: StallRules
    price: int
    items: tuple[Item, ...]
    settings: StallSettings
    ran: "Stall | None" = None
    """The plan that it was run with, if that has been changed since its count-up."""
    rota: Rota = Rota()

    def __post_init__(self) -> None:
        if isinstance(self.rules, CustomGame):
            force_setattr(self, "rules", _at_cost(_as_planned(self.rules, self.settings.strategy), self.items))
        with at("price"):
            self.currency.check(self.price, 0, MOST_PRICE)
        with at("stall"):
            self.settings.check_money(self.currency)
        for item in self.items:
            with at("items", item.name, "cost"):
                self.currency.check(item.cost or 0, 0, MOST_COSTS)
        if 0 < self.tickets < self.settings.goes:
            raise RulesError(
                f"There are only {write_number(self.tickets)} to draw, so no more goes can be sold.", "stall", "goes"
            )
        if self.settings.raffle and not self.tickets:
            raise RulesError('A raffle needs tickets with put_back = "never".', "stall", "raffle")
        if self.tickets > MOST_GOES:
            raise RulesError(
                f"A stall has at most {write_number(MOST_GOES)} tickets that are never put back.", "pieces"
            )

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def currency(self) -> Currency:
        return self.rules.currency

    @property
    def tickets(self) -> int:
        """How many there are, if they are never put back; else 0."""
        return tickets_in(self.rules)

    @property
    def sells(self) -> tuple[Sale, ...]:
        """Empty for a game. A selling stall has no use for `price`, or for the goes in its settings."""
        return self.rules.sells if isinstance(self.rules, Sales) else ()

    @property
    def has_results(self) -> bool:
        """Whether a go ends in one named result, whose prizes can be changed in place."""
        return isinstance(self.rules, CustomGame)

    @property
    def tried(self) -> bool:
        """Whether its chances are estimated from a trial."""
        return isinstance(self.rules, CustomGame) and any(piece.tried for piece in self.rules.pieces)

    @property
    def most_goes(self) -> int:
        return self.tickets or MOST_GOES

    @property
    def a_go(self) -> Fraction:
        """What a go brings in, on average."""
        return a_go_brings(self.price, self.settings.offer)

    def set(self, **settings: Any) -> "Stall":
        return replace(self, settings=replace(self.settings, **settings))


def _as_planned(rules: CustomGame, strategy: tuple[str, ...]) -> CustomGame:
    """Under the default, if the strategy has gone from the rules."""
    try:
        return rules.under(strategy[0] if len(strategy) == 1 else strategy)
    except InputError:
        return rules.under()


def _at_cost(rules: CustomGame, items: tuple[Item, ...]) -> CustomGame:
    """With Best as the player who costs the stall most, whatever the game's own aim."""
    gives = any(result.pays or result.each or result.prizes for result in rules.results)
    if not (gives and rules.has_choice and rules.played_by == (BEST,)):
        return rules
    each = {item.key: item.each for item in items}
    costs = (
        sum((count * (each.get(same_name(name)) or _FREE) for name, count in result.prizes), Fraction())
        for result in rules.results
    )
    return replace(rules, prize_costs=tuple(costs))


def tickets_in(rules: StallRules) -> int:
    return rules.tombola.size if isinstance(rules, CustomGame) and rules.tombola else 0


def custom_rules_of(stall: Stall) -> CustomGame:
    """For the edits that only such a stall is offered."""
    assert isinstance(stall.rules, CustomGame)
    return stall.rules


def with_items(stall: Stall, items: Iterable[Item]) -> Stall:
    """Only those that are still hoped for go on following the visitors."""
    stall = replace(stall, items=tuple(items))
    if not isinstance(rules := stall.rules, Sales):
        return stall
    hoped = {item.key for item in stall.items if item.hoped}
    return replace(stall, rules=replace(rules, gifts=tuple(gift for gift in rules.gifts if gift[0] in hoped)))


def relabelled(stall: Stall, currency: Currency) -> Stall:
    if stall.currency == currency:
        return stall
    return replace(
        stall, rules=replace(stall.rules, currency=currency), ran=stall.ran and relabelled(stall.ran, currency)
    )
