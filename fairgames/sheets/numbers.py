"""Chances and means in words, to as many places as they deserve."""

from decimal import Decimal
from fractions import Fraction
from math import floor, isinf, log10

from fairgames.common.money import Currency
from fairgames.common.numbers import decimal_mark, in_notation, write_number, write_percent

Number = Fraction | float

# A chance that was summed in floats is not to be trusted nearer than this to 0 or 1.
FINEST = 1e-9
# In cents.
FINEST_MONEY = Fraction(1, 100)
HUNDRED_BETS = 100_00
# No pupil would write £279/700, but three dice make £125/216.
LONGEST_PART, THREE_DICE = 6, 216


def percent(chance: Number, places: int = 2) -> str:
    """`4.63%`, rounded as at school, so 65.625% is `65.63%`; but never rounded to 0% or 100%."""
    # A float stands for the decimal that it prints as: 0.00145 lies just under the half that it was meant to be.
    share = 100 * (Fraction(repr(float(chance))) if isinstance(chance, float) else Fraction(chance))
    if 0 < abs(share) < 100 * FINEST:
        return in_notation(f"{Decimal(share.numerator) / share.denominator:.1e}%")
    if 0 < (gap := min(abs(share), abs(100 - share))) < 10.0 ** (1 - places):
        if gap < 100 * FINEST:
            return f"over {write_percent(1 - FINEST, 7)}"
        places = 1 - floor(log10(gap))
    return write_percent(share / 100, places)


def full_percent(chance: Number, places: int = 2) -> str:
    """For a published figure: in full if four places say it all, as `3.125%`, and else as `percent`."""
    share = 100 * Fraction(chance)
    if abs(share - round(share, 4)) < 1e-11:
        places = max(places, len(write_number(share, at_most=4).partition(decimal_mark())[2]))
    return percent(chance, places)


def rough_percent(chance: Number) -> str:
    """For a sentence: `97%`, but `0.46%` and `99.54%`."""
    return write_percent(chance, 0) if 0.01 <= chance <= 0.99 or chance in (0, 1) else percent(chance)


def probability(chance: Number, longest: int = 12) -> str:
    """`7/15 = 46.67%`, or only the percentage if the fraction is not exact or is too long to read."""
    return with_fraction(chance, percent(chance), longest)


def with_fraction(number: Number, rounded: str, longest: int) -> str:
    """The number as a fraction and as it is `rounded`; or only that, if it is whole or its fraction cannot be read."""
    return f"{text} = {rounded}" if number % 1 and (text := fraction(number, longest)) else rounded


def summed_percent(chance: float, places: int = 2) -> str:
    """For a chance that carries rounding error: one that cannot be told from 0% or 100% is shown as that."""
    return percent(settled(chance), places)


def settled(chance: float) -> float:
    """Less its rounding error, which could tip a half the wrong way."""
    return round(chance) if min(chance, 1 - chance) < FINEST else round(chance, 13)


def fraction(number: Number, longest: int = 24) -> str:
    """In lowest terms, or nothing if it is not exact or too long to read."""
    if not isinstance(number, Fraction) or max(abs(number.numerator), number.denominator) >= 10**longest:
        return ""
    return text if len(text := str(number)) <= longest else ""


def mean_games(games: float, places: int = 1) -> str:
    return "infinite" if isinf(games) else write_number(games, places)


def mean_money(currency: Currency, cents: Number, *, signed: bool = False) -> str:
    """A mean for a sentence: to the cent, unless it is so small that this would say little or nothing."""
    return (fine_money if -1 < cents < 1 else Currency.write)(currency, cents, signed=signed)


def fine_money(currency: Currency, cents: Number, *, signed: bool = False) -> str:
    """To four places, but never rounded to nothing."""
    if not 0 < abs(Fraction(cents)) < FINEST_MONEY / 2:
        return currency.fine(cents, signed=signed)
    return f"under {currency.fine(FINEST_MONEY)}" if cents > 0 else f"just below {currency.write(0)}"


def is_exact(cents: Number) -> bool:
    """Whether four places say all of it."""
    return not isinstance(cents, float) and not cents % FINEST_MONEY


def as_written(cents: Number) -> Fraction:
    """What `exact_money` rounds it to."""
    step = FINEST_MONEY if is_exact(cents) or -1 < cents < 1 else Fraction(1)
    return (-1 if cents < 0 else 1) * floor(abs(Fraction(cents)) / step + Fraction(1, 2)) * step


def exact_money(currency: Currency, cents: Number, *, signed: bool = False) -> str:
    """For a pupil to check against: `-£3.33 (-£10/3)`. More places are either all of it, or under a cent."""
    units = cents / Fraction(100)
    if is_exact(cents):
        return currency.fine(cents, signed=signed)
    rounded = mean_money(currency, cents, signed=signed)
    if not isinstance(units, Fraction) or not fraction(
        abs(units), 9 if units.denominator <= THREE_DICE else LONGEST_PART
    ):
        return rounded
    whole = currency.short(200 if units > 0 else -200)
    return f"{rounded} ({whole.replace('2', str(abs(units)))})"


def edge_sentence(edge: Fraction, currency: Currency) -> str:
    if not edge:
        return "This game is fair: on average you neither win nor lose."
    size, bets = mean_money(currency, HUNDRED_BETS * abs(edge)), currency.short(HUNDRED_BETS)
    if edge > 0:
        return f"This game is not fair: on average you lose {size} of every {bets} you bet."
    return f"This game is not fair: on average you win {size} for every {bets} you bet."
