"""A stall's float, and counting its tin, in the coins and notes of its currency."""

from collections import Counter
from functools import cache
from math import gcd

from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.fair.coins import in_coins, scale_of
from fairgames.fair.settings import Coins, CountUp, worth
from fairgames.fair.stall import Stall
from fairgames.games.custom.game import CustomGame

# The float gives change for this many goes paid with a note, and is never less than twenty pounds or their like.
FLOAT_GOES, LEAST_FLOAT, MOST_SUGGESTED = 20, 20_00, 100_00
LARGEST_NOTE = 20_00
BAG = 100
"""The most of a small coin that is suggested."""

# In cents, where they do not simply run 1, 2, 5, 10.
_DENOMINATIONS = {
    "USD": (1, 5, 10, 25, 1_00, 5_00, 10_00, 20_00, 50_00),
    "CAD": (5, 10, 25, 1_00, 2_00, 5_00, 10_00, 20_00, 50_00),
    "AUD": (5, 10, 20, 50, 1_00, 2_00, 5_00, 10_00, 20_00, 50_00),
    "NZD": (10, 20, 50, 1_00, 2_00, 5_00, 10_00, 20_00, 50_00),
    "CHF": (5, 10, 20, 50, 1_00, 2_00, 5_00, 10_00, 20_00, 50_00),
    "JPY": tuple(100 * yen for yen in (1, 5, 10, 50, 100, 500, 1_000, 5_000, 10_000)),
}


# How many of each coin a bank puts in a bag or a roll.
BANK_BAGS = {
    "GBP": {1: 100, 2: 50, 5: 100, 10: 50, 20: 50, 50: 20, 1_00: 20, 2_00: 10},
    "USD": {1: 50, 5: 40, 10: 50, 25: 40},
    "CAD": {5: 40, 10: 50, 25: 40, 1_00: 25, 2_00: 25},
    "EUR": {1: 50, 2: 50, 5: 50, 10: 40, 20: 40, 50: 40, 1_00: 25, 2_00: 25},
}


@cache
def denominations(currency: Currency) -> tuple[int, ...]:
    """The coins and notes that turn up at a fair, rising."""
    scale = scale_of(currency)
    series = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    least = scale if currency.places else max(scale, 1_00)
    return _DENOMINATIONS.get(currency.code) or tuple(value for value in series if least <= value <= 50_00 * scale)


def added(*piles: Coins) -> Coins:
    total = Counter[int]()
    for pile in piles:
        total.update(dict(pile))
    return tuple(sorted((+total).items()))


def with_coin(coins: Coins, value: int, count: int) -> Coins:
    return added(tuple((dict(coins) | {value: count}).items()))


def float_of(stall: Stall, prize_cash: int) -> Coins:
    """The one that was chosen, or else change for its prices and the cash for its prizes."""
    if stall.settings.float_coins is not None:
        return stall.settings.float_coins
    money, scale, offer = stall.currency, scale_of(stall.currency), stall.settings.offer
    prices = [sale.price for sale in stall.sells] or [stall.price, offer.price if offer else 0]
    unit = _at_most(1_00 * scale, money)
    prizes = _for_prizes(stall, prize_cash, unit)
    if not any(prices):
        return prizes
    wanted = FLOAT_GOES * (max(prices) if stall.sells else stall.price)
    change = in_coins(min(MOST_SUGGESTED * scale, max(LEAST_FLOAT * scale, wanted)), money)
    step, note = gcd(unit, *prices), _at_most(5_00 * scale, money)
    smallest = max((value for value in denominations(money) if step % value == 0), default=denominations(money)[0])
    parts = 2, 5 if smallest < unit // 10 else 10
    others = {smallest, note, *(max(smallest, _at_most(unit // part, money)) for part in parts)} - {unit}
    share = change // (len(others) + 1)
    share = share // note * note or share // unit * unit
    piles = added(tuple((value, min(BAG, max(1, share // value))) for value in others))
    return added(piles, _made_up(max(0, change - worth(piles)), unit, money), prizes)


def with_float(stall: Stall, coins: Coins | None, prize_cash: int) -> Stall:
    """None is the suggested one. A tin that has been counted has the new float taken off."""
    cash, stall = cash_in(stall.settings.count), stall.set(float_coins=coins)
    return stall if cash is None else with_cash(stall, cash, prize_cash, stall.settings.count.coins)


def cash_in(count: CountUp) -> int | None:
    """All that was in the tin, if that is what was counted."""
    if count.takings is None or count.less_float is None:
        return None
    return count.takings - (count.card or 0) + count.less_float


def with_cash(stall: Stall, cash: int | None, prize_cash: int, coins: Coins = ()) -> Stall:
    """The float is settled by this, so that a later change of price leaves the takings alone."""
    count = stall.settings.count
    if cash is None:
        return stall.set(count=replace(count, takings=count.card, less_float=None, coins=()))
    began = float_of(stall, prize_cash)
    takings = cash - worth(began) + (count.card or 0)
    return stall.set(float_coins=began, count=replace(count, takings=takings, less_float=worth(began), coins=coins))


def with_card(stall: Stall, card: int | None) -> Stall:
    """It is added to the cash that has been counted."""
    count = stall.settings.count
    cash = (count.takings or 0) - (count.card or 0)
    is_blank = card is None and not cash and count.less_float is None and count.card is not None
    takings = None if is_blank or (card is None and count.takings is None) else cash + (card or 0)
    return stall.set(count=replace(count, takings=takings, card=card))


def with_takings(stall: Stall, takings: int | None) -> Stall:
    """The whole figure, in place of its parts."""
    return stall.set(count=replace(stall.settings.count, takings=takings, card=None, less_float=None, coins=()))


def _for_prizes(stall: Stall, cash: int, unit: int) -> Coins:
    """Each cash prize ready to hand over once, and the smallest as often as the rest of the `cash` allows."""
    money, piles = stall.currency, []
    results = stall.rules.results if isinstance(stall.rules, CustomGame) else ()
    amounts = sorted({it.pays for it in results if it.pays > 0 and not it.each}, reverse=True)
    for amount in amounts:
        pile = _made_up(amount, LARGEST_NOTE * scale_of(money), money)
        times = cash // worth(pile) if amount == amounts[-1] else int(cash >= worth(pile))
        piles.append(tuple((value, count * times) for value, count in pile))
        cash -= times * worth(pile)
    return added(*piles, _made_up(cash, unit, money))


def _at_most(cents: int, currency: Currency) -> int:
    values = denominations(currency)
    return max((value for value in values if value <= cents), default=values[0])


def _made_up(cents: int, largest: int, currency: Currency) -> Coins:
    """No less than `cents`, in as few coins as can be with none over `largest`."""
    values, coins = [value for value in denominations(currency) if value <= largest], Counter[int]()
    for value in reversed(values):
        coins[value], cents = divmod(cents, value)
    if cents:
        coins[values[0]] += 1
    return added(tuple(coins.items()))
