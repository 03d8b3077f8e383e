"""Make it fair: the price, or one result's pay, that gives a game the edge asked for."""

from fractions import Fraction
from math import floor, gcd, lcm

from msgspec import Struct
from msgspec.structs import replace

from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.errors import InputError
from fairgames.common.work import Work
from fairgames.files.rules.items import prize_costs
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_MONEY
from fairgames.games.custom.results import Result

# In coins. Exactly fair amounts are looked for among the roundest first.
_ROUNDINGS = (100, 50, 10, 5, 1)

MOST_TRIES = 20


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
    """The player's mean gain, with each prize at what it costs. What an endless game leaves out is rounded away."""
    mean = odds.mean if odds.exact else round(odds.mean, 4)
    return mean + sum(cost * odds.results[name] for name, cost in prize_costs(odds.rules)[0].items() if cost)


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
    left = mean + chance * (new.pays - old.pays)
    return FairAmount(new.pays, _paying(rules, old, new.pays), left if odds.exact else round(left, 4))


def exactly_fair(odds: CustomOdds, result: str | None = None) -> list[CustomGame]:
    """Up to two exactly fair games in whole coins, with amounts near the present ones and as round as can be.

    Each changes two amounts: the pay of `result`, or of the first that pays, and the price or else another pay.
    """
    rules = odds.rules
    paid = sorted(
        (it for it in rules.results if odds.results[it.name]), key=lambda it: (it.name != result, not it.pays)
    )
    if not (odds.exact and odds.mean_settles and paid) or rules.has_skill:
        return []
    first = paid[0]
    # Only amounts that pull opposite ways can both stay near what they were.
    other = next((it for it in paid[1:] if it.pays * first.pays < 0), None)
    if rules.price:
        anchor, weight = rules.price, odds.unfinished - 1
    elif other:
        anchor, weight = other.pays, odds.results[other.name]
    else:
        return []
    chance = odds.results[first.name]
    pairs = _whole_pairs(
        weight, chance, weight * anchor + chance * first.pays - mean_with_prizes(odds), anchor, rules.coin
    )
    games = []
    for amount, pays in pairs:
        if max(abs(amount), abs(pays)) <= MOST_MONEY:
            game = _paying(rules, first, pays)
            games.append(_paying(game, other, amount) if other and not rules.price else replace(game, price=amount))
    return games


def _whole_pairs(a: Fraction, b: Fraction, total: Fraction, near: int, coin: int) -> list[tuple[int, int]]:
    """Whole coins x and y with ax + by = `total`: the x on each side of `near`, within 2 times of it or else 10."""
    scale = lcm(a.denominator, b.denominator, total.denominator)
    for reach, step in ((reach, coin * size) for reach in (2, 10) for size in _ROUNDINGS):
        whole_a, whole_b, whole = int(a * scale) * step, int(b * scale) * step, int(total * scale)
        if whole % (shared := gcd(whole_a, whole_b)):
            continue
        period = whole_b // shared
        least = whole // shared * pow(whole_a // shared, -1, period) % period * step
        below = near - (near - least) % (period * step)
        found = (x for x in (below, below + period * step) if Fraction(1, reach) <= Fraction(x, near) <= reach)
        if pairs := [(x, int((total - a * x) / b)) for x in found]:
            return pairs
    return []


def _paying(rules: CustomGame, result: Result, pays: int) -> CustomGame:
    new = replace(result, pays=pays)
    results = tuple(new if each == result else each for each in rules.results)
    return replace(rules, results=results if result in rules.results else (*results, new))


def pay_against_best(odds: CustomOdds, result: str, edge: Fraction | int = 0) -> Work[FairAmount]:
    """As `pay_for_edge`, where Best changes with the pay, and so is found again for each pay that is tried.

    Best's gain is convex in the pay, so this is Newton's method, and closes in from above.
    """
    tried: dict[int, FairAmount] = {}
    while (fair := pay_for_edge(odds, result, edge)).amount not in tried and len(tried) < MOST_TRIES:
        odds = yield from solve_custom(fair.rules)
        tried[fair.amount] = replace(fair, mean=mean_with_prizes(odds))
        if not odds.results[result]:
            break
    nearest = min(tried.values(), key=lambda it: abs(it.mean + edge * it.rules.price))
    if abs(nearest.mean + edge * nearest.rules.price) > odds.rules.coin:
        raise InputError(f"No pay for “{result}” does that, as Best then chooses differently. Change something else.")
    return nearest


def _settled(odds: CustomOdds) -> CustomGame:
    if not odds.mean_settles:
        raise InputError("The pays grow as fast as their chances shrink, so this game has no expected value to match.")
    return odds.rules


def _in_coins(rules: CustomGame, cents: Fraction) -> int:
    amount = floor(cents / rules.coin + Fraction(1, 2)) * rules.coin
    if abs(amount) > MOST_MONEY:
        raise InputError(f"It would take more than {rules.currency.short(MOST_MONEY)}, which is the limit.")
    return amount
