"""Money is whole cents: hundredths of any currency's unit. This is the one place that writes and reads amounts."""

import re
import unicodedata
from fractions import Fraction
from functools import cache, lru_cache

from msgspec import Struct

from fairgames.common.errors import InputError
from fairgames.common.numbers import (
    LONGEST_NUMBER,
    TwoReadingsError,
    plain_digits,
    read_number,
    read_stored_number,
    write_number,
)
from fairgames.common.region import PLAIN_ENGLISH, land_for, load_locale, locale_name

Amount = int | Fraction | float
"""Cents. A mean need not be whole."""

# What people type for a currency, wherever they live. A sign that several share stands for the first.
_SIGNS = {"$": "USD", "£": "GBP", "€": "EUR", "¥": "JPY", "₹": "INR", "p": "GBP", "¢": "USD"}
_SMALL_COINS = {"p", "pence", "c", "¢", "ct", "cent", "cents"}
_SPOKEN = {"pound": "GBP", "quid": "GBP", "dollar": "USD", "buck": "USD", "euro": "EUR"}
_TYPED = re.compile(r"(?P<before>\D*?)(?P<number>[.,]?\d(?:[\d.,' ]*\d)?)(?:[.,]-*)?(?P<after>\D*)")


class OtherCurrencyError(InputError):
    """The error for an amount typed in `currency`, which is not the game's."""

    def __init__(self, message: str, currency: "Currency") -> None:
        super().__init__(message)
        self.currency = currency


class Currency(Struct, frozen=True):
    """A currency, which reads and writes its amounts in the locale in use. `code` is of ISO 4217, or `points`."""

    code: str

    @property
    def name(self) -> str:
        """`British Pound`."""
        return "Points" if self == POINTS else str(load_locale("en").currencies.get(self.code, self.code))

    @property
    def symbol(self) -> str:
        """For an axis title or a heading: `£`, `points`."""
        return _symbol(self.code, locale_name())

    @property
    def places(self) -> int:
        """The decimals of an everyday amount: 0 for yen and points."""
        return _places(self.code)

    def write(self, cents: Amount, *, signed: bool = False) -> str:
        """`$1,234.50` or `-$0.75`, to the nearest cent; with `signed`, a gain has a plus."""
        return self._write(cents, self.places, 2, signed)

    def short(self, cents: Amount) -> str:
        """As `write`, less any `.00`: for sentences such as "your $200"."""
        return self._write(cents, 0 if cents % 100 == 0 else self.places, 2, False)

    def fine(self, cents: Amount, *, signed: bool = False) -> str:
        """A mean, to four places where it needs them: `$5.24`, `$5.005`, `$4.5192`."""
        return self._write(cents, self.places, 4, signed)

    def plain(self, units: float) -> str:
        """For a chart, whose scale is in whole units."""
        return self.write(Fraction(units) * 100)

    def read(self, text: str, least: int, most: int) -> int:
        """Read `0.30`, `£0.30`, `30p` or `0,30 €` as cents from `least` to `most`."""
        if not text.strip().replace(self.symbol, ""):
            raise InputError(f"Type an amount from {self.write(least)} to {self.short(most)}.")
        number, small = self._parts(text, locale_name())
        size = read_number(number, places=max(2, self.places))
        if small and re.search(r"[.,]\d\d?$", number):
            told = f"“{text.strip()}” could mean two amounts. For {self.write(100 * size)}, leave out the “{small}”."
            raise TwoReadingsError(told)
        return self._cents(size if small else 100 * size, least, most)

    def as_read(self, text: str, cents: int) -> str:
        """How `text` was read, for beside its field; nothing where that is plain."""
        is_plain = re.fullmatch(r"\s*[0-9]*(?:[.,][0-9]{0,2})?\s*", text.replace(self.symbol, ""))
        return "" if is_plain or text.strip() == self.short(cents) else self.write(cents)

    def read_stored(self, text: str, least: int, most: int) -> int:
        """As `read`, for a file, which must mean the same in every locale."""
        number, small = self._parts(unicodedata.normalize("NFKC", text), "en_US")
        # A thousand in much of the world, and one dollar elsewhere.
        if self.places < 3 and re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", number):
            raise InputError(f"“{number}” could mean two amounts. Type {number.replace('.', '')}, or use two decimals.")
        return self._cents(read_stored_number(number) * (1 if small else 100), least, most)

    def check(self, cents: int, least: int, most: int) -> None:
        if cents < 0 <= least:
            raise InputError(f"The amount cannot be negative: it must be at least {self.write(least)}.")
        if cents < least:
            raise InputError(f"The amount must be at least {self.write(least)}.")
        if cents > most:
            raise InputError(f"The amount must be at most {self.short(most)}.")

    def _write(self, cents: Amount, fewest: int, most: int, signed: bool) -> str:
        return _written(self.code, locale_name(), cents, fewest, most, signed)

    def _cents(self, cents: Fraction, least: int, most: int) -> int:
        if cents.denominator != 1:
            raise InputError("An amount has at most two decimals.")
        self.check(int(cents), least, most)
        return int(cents)

    def _parts(self, text: str, locale: str) -> tuple[str, str]:
        """The number in an amount, with its sign, and the small coin that it counts, if any."""
        if (symbol := _symbol(self.code, locale)).endswith("."):
            text = text.replace(symbol, f"{symbol} ")  # its point is no decimal point
        typed = _TYPED.fullmatch(" ".join(plain_digits(text[: 4 * LONGEST_NUMBER]).split()))
        if not typed:
            raise self._refusal(text, [])
        sign = "".join(re.findall("[+-]", typed["before"] + typed["after"]))
        marks = [mark for side in ("before", "after") if (mark := typed[side].strip("+- "))]
        if len(marks) > 1 or (marks and not self._answers_to(marks[0], locale)):
            raise self._refusal(text, marks)
        small = marks[0] if marks and marks[0].lower() in _SMALL_COINS and marks[0] != symbol else ""
        return sign + typed["number"], small

    def _answers_to(self, mark: str, locale: str) -> bool:
        if self == POINTS:
            return mark.lower() in ("point", "points", "pt", "pts")
        symbols = {plain_digits(_symbol(self.code, name)) for name in (locale, "en_US")}
        if mark.lower() in _SMALL_COINS and self.places == 2:
            return (mark[0].lower() == "p") == (self.code == "GBP") or mark in symbols
        word = mark.lower().removesuffix("s")
        if _SPOKEN.get(word) == self.code or word == self.name.lower().split()[-1]:
            return True
        # The $ of CA$, and the kr of kr.
        return mark.upper() == self.code or any(
            mark.rstrip(".").lower() in (each.rstrip(".").lower(), re.sub("[A-Z]", "", each)) for each in symbols
        )

    def _refusal(self, text: str, marks: list[str]) -> InputError:
        mark = marks[0] if len(marks) == 1 else ""
        if (code := _SIGNS.get(mark) or _SPOKEN.get(mark.lower().removesuffix("s"), mark)) in currency_codes():
            other = Currency(code)
            told = f"“{text.strip()}” is in another currency ({other.name}), and this game's is {self.name}."
            return OtherCurrencyError(told, other)
        return InputError(f"“{text.strip()[:40]}” is not an amount. Type one such as 5 or {self.write(2_50)}.")


DOLLARS = Currency("USD")
POINTS = Currency("points")


def read_currency(text: str) -> Currency:
    """Read `GBP`, `gbp`, `£` or `points`."""
    if (code := _SIGNS.get(text.strip(), text.strip()).upper()) in ("POINTS", "POINT"):
        return POINTS
    if code != DOLLARS.code and code not in currency_codes():
        raise InputError(f"“{text[:40]}” is not a currency. Use a code such as USD, GBP or EUR, or “points”.")
    return Currency(code)


@cache
def currency_codes() -> frozenset[str]:
    """Every code that a file may name, those no longer in use included."""
    return frozenset(load_locale("en").currencies)


def currencies_in_use() -> list[Currency]:
    """For a list to choose from, by code."""
    from babel.core import get_global

    lands = get_global("territory_currencies").values()
    return [*map(Currency, sorted({code for land in lands for code, _, end, tender in land if tender and not end}))]


def local_currency() -> Currency:
    """That of the land whose money is used."""
    from babel.numbers import get_territory_currencies

    codes = get_territory_currencies(land := land_for("LC_MONETARY"))
    # A land may also take a neighbour's money, and Babel lists the oldest first. Its own has its code.
    return Currency(min(codes, key=lambda code: not code.startswith(land), default=DOLLARS.code))


@lru_cache(maxsize=4_096)
def _written(code: str, locale: str, cents: Amount, fewest: int, most: int, signed: bool) -> str:
    """A table asks for the same few again and again."""
    number = write_number(abs(Fraction(cents)) / 100, min(fewest, most), at_most=most)
    if fewest > most:
        number += "0" * (fewest - most)
    is_nothing = not re.search("[1-9]", number)
    before, after = _affixes(code, locale, cents < 0 and not is_nothing)
    if code == POINTS.code:
        after = " point" if number == "1" else " points"
    plus = "+" if signed and cents > 0 and not is_nothing else ""
    return plus + before + number + after


@cache
def _symbol(code: str, locale: str) -> str:
    # The first games' play money is plain $ everywhere, as in their reports.
    return "$" if code == DOLLARS.code else str(load_locale(locale).currency_symbols.get(code, code))


@cache
def _places(code: str) -> int:
    if code in (POINTS.code, DOLLARS.code):
        return 0 if code == POINTS.code else 2
    from babel.numbers import get_currency_precision

    return get_currency_precision(code)


@cache
def _affixes(code: str, locale: str, negative: bool) -> tuple[str, str]:
    """What stands before the number, and after it."""
    minus = "-" if negative else ""
    if code == POINTS.code:
        return minus, ""
    if code == DOLLARS.code and locale in PLAIN_ENGLISH:
        return minus + "$", ""
    pattern, symbol = load_locale(locale).currency_formats["standard"], _symbol(code, locale)
    before, after = pattern.prefix[negative], pattern.suffix[negative]
    if before.endswith("¤") and symbol[-1].isalpha():
        before += "\N{NO-BREAK SPACE}"
    return before.replace("¤", symbol), after.replace("¤", symbol)
