"""Make it fair: the price, or one result's pay, that gives a game the edge asked for."""

from fractions import Fraction
from math import floor

from msgspec import Struct
from msgspec.structs import replace

from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.common.errors import InputError
from fairgames.files.rules.items import prize_costs
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_MONEY


class FairAmount(Struct, frozen=True):
    """A price or pay in cents, the nearest in whole coins to the edge asked for, and the `mean` gain it leaves.

    Prizes count at what they cost.
    """

    amount: int
    rules: CustomGame
    mean: Fraction

    @property
    def edge(self) -> Fraction | None:
        """The share of the price that the player loses on average. None for a free game."""
        return -self.mean / self.rules.price if self.rules.price else None


def mean_with_prizes(odds: CustomOdds) -> Fraction:
    """The player's mean gain, with each prize at what it costs."""
    return odds.mean + sum(cost * odds.results[name] for name, cost in prize_costs(odds.rules)[0].items() if cost)


def price_for_edge(odds: CustomOdds, edge: Fraction | int = 0) -> FairAmount:
    """`edge` is the share of the price that the player should lose on average."""
    rules = _settled(odds)
    # A go that is not finished is void, and costs nothing.
    paying = 1 - odds.unfinished
    payout = mean_with_prizes(odds) + paying * rules.price
    if not payout and (uncosted := prize_costs(rules)[1]):
        raise InputError(f"“{uncosted[0]}” has no cost to go by. Add this game to a school fair, and type it there.")
    if not payout:
        raise InputError("On average this game pays nothing, so it has no price. Give a result a pay first.")
    if payout < 0:
        raise InputError("On average the player pays out even when the game is free. Change a result's pay instead.")
    if edge >= paying:
        raise InputError("No price is high enough: the player always gets some of it back on average.")
    price = _in_coins(rules, payout / (paying - edge))
    return FairAmount(price, replace(rules, price=price), payout - paying * price)


def pay_for_edge(odds: CustomOdds, result: str, edge: Fraction | int = 0) -> FairAmount:
    """The `pays` of the result with this name. It is negative if the player would have to pay."""
    rules = _settled(odds)
    old = rules.result_named[result]
    if not (chance := odds.results[old.name]):
        raise InputError(f"“{result}” never comes up, so its pay changes nothing.")
    if edge and not rules.price:
        raise InputError("An edge is a share of the price, and this game is free. Give it a price first.")
    mean = mean_with_prizes(odds)
    new = replace(old, pays=_in_coins(rules, old.pays - (mean + edge * rules.price) / chance))
    results = tuple(new if each == old else each for each in rules.results)
    if old not in rules.results:
        results += (new,)
    return FairAmount(new.pays, replace(rules, results=results), mean + chance * (new.pays - old.pays))


def _settled(odds: CustomOdds) -> CustomGame:
    if not odds.mean_settles:
        raise InputError("The pays grow as fast as their chances shrink, so this game has no expected value to match.")
    return odds.rules


def _in_coins(rules: CustomGame, cents: Fraction) -> int:
    amount = floor(cents / rules.coin + Fraction(1, 2)) * rules.coin
    if abs(amount) > MOST_MONEY:
        raise InputError(f"It would take more than {rules.currency.short(MOST_MONEY)}, which is the limit.")
    return amount
