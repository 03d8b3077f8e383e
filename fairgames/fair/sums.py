"""Amounts that are typed as sums, as they are added up on the day: `116.50-20`."""

import re

from fairgames.common.errors import InputError
from fairgames.common.money import Currency
from fairgames.common.numbers import plain_digits, read_count
from fairgames.games.items import MOST_IN_HAND

LONGEST_SUM = 400
# A sign joins two terms only between digits: `-5` has one term, and so has the `5,-` of some lands.
_TERM = re.compile(r"[^0-9]*[0-9](?:[.,]-+(?![ ]*[0-9])|[^+-]|[+-](?![^0-9]*[0-9]))*")


_GUESS = re.compile(
    r"(?:about|around|roughly|approx(?:\.|imately)?|say|maybe|c\.|~)? ?(?P<count>\d[\d.,' ]*?) ?"
    r"(?:-?ish|or so|people|visitors|children|kids|pupils|goes|\?)?",
    re.I,
)


def read_terms(text: str, currency: Currency, most: int) -> list[int]:
    """Each amount with its sign. `12 x 50p` is one."""
    if len(text) > LONGEST_SUM:
        raise InputError(f"That sum is too long: the limit is {LONGEST_SUM} characters.")
    typed = re.sub("[–—−]", "-", plain_digits(text)).strip().removeprefix("=")
    if re.search(r"(?<![.,-])[+-] *$", typed):
        raise InputError("Finish the sum, or take off its last sign.")
    terms = []
    for term in _TERM.findall(typed) or [text]:
        if several := re.fullmatch(r"\s*([+-]?)\s*([0-9]+) ?[x×*] ?(.*[0-9].*)", term):
            sign = -1 if several[1] == "-" else 1
            terms.append(sign * read_count(several[2], 0, MOST_IN_HAND) * currency.read(several[3], 0, most))
        else:
            terms.append(currency.read(term, -most, most))
    return terms


def read_sum(text: str, currency: Currency, least: int, most: int) -> int | None:
    """None for no text."""
    if not text.strip():
        return None
    currency.check(total := sum(read_terms(text, currency, most)), least, most)
    return total


def read_guess(text: str, least: int, most: int) -> int:
    """A count that nobody knows yet, which may be typed as `about 300` or `300 people`."""
    found = _GUESS.fullmatch(text[:LONGEST_SUM].strip())
    return read_count(found["count"] if found else text, least, most)
