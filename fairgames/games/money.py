"""Money is whole cents. This reads amounts and counts as people type them, and writes them back."""

import re
import unicodedata
from fractions import Fraction

from fairgames.games.errors import InputError

LONGEST_NUMBER = 40

_PLAIN = r"(?P<whole>[0-9]*)(?:\.(?P<part>[0-9]*))?"
_GROUPED = r"(?P<whole>[1-9][0-9]{0,2}(?:[, '][0-9]{3})+)(?:\.(?P<part>[0-9]*))?"
_DECIMAL_COMMA = r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?:[. '][0-9]{3})+),(?P<part>[0-9]+)"
_DOT_GROUPED = r"(?P<whole>[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,})(?P<part>)"
_DOTTED_COUNT = r"\s*[1-9][0-9]{0,2}(?:\.[0-9]{3})+\s*"


def dollars(cents: int, *, signed: bool = False) -> str:
    """`$1,234.50` or `-$0.75`; with `signed`, a gain has a plus."""
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${abs(cents) // 100:,}.{abs(cents) % 100:02}"


def round_dollars(cents: int) -> str:
    """As `dollars`, less any `.00`: for sentences such as "your $200"."""
    return dollars(cents).removesuffix(".00")


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 game`, `1,250 games`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def read_number(text: str, example: str = "5 or 2.50") -> Fraction:
    """Read `5`, `2.50`, `2,50` or `1,000`: a comma before exactly three digits groups thousands."""
    typed = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    if not typed:
        raise InputError(f"Type a number, such as {example}.")
    digits = typed[1:].lstrip() if typed[0] in "+-" else typed
    if len(digits) > LONGEST_NUMBER:
        raise InputError(f"That is too long for a number: the limit is {LONGEST_NUMBER} characters.")
    for form in (_PLAIN, _GROUPED, _DECIMAL_COMMA, _DOT_GROUPED):
        if (match := re.fullmatch(form, digits)) and (match["whole"] or match["part"]):
            part = match["part"] or ""
            number = Fraction(int(re.sub(r"\D", "", match["whole"]) + part), 10 ** len(part))
            return -number if typed[0] == "-" else number
    raise InputError(f"“{text.strip()}” is not a number. Type one such as {example}.")


def read_money(text: str, least: int, most: int) -> int:
    """Read an amount in dollars, with or without its `$`, as cents from `least` to `most`."""
    bare = text.replace("$", "", 1).strip() if re.fullmatch(r"[\s+−-]*\$.*|.*\$\s*", text) else text.strip()
    if not bare:
        raise InputError(f"Type an amount from {dollars(least)} to {round_dollars(most)}.")
    cents = read_number(bare) * 100
    # A thousand in much of the world, and one dollar elsewhere.
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", bare):
        raise InputError(f"“{bare}” could mean two amounts. Type {bare.replace('.', '')}, or use two decimals.")
    if cents.denominator != 1:
        raise InputError("An amount is whole cents: use at most two decimals.")
    check_money(int(cents), least, most)
    return int(cents)


def check_money(cents: int, least: int, most: int) -> None:
    if cents < least:
        raise InputError(
            f"The amount {'cannot be negative: it ' if cents < 0 else ''}must be at least {dollars(least)}."
        )
    if cents > most:
        raise InputError(f"The amount must be at most {round_dollars(most)}.")


def read_count(text: str, least: int, most: int) -> int:
    """Read a whole number from `least` to `most`. Every message names the limits."""
    wanted = f"Type a whole number from {least:,} to {most:,}."
    try:
        # A count has no decimals, so the dots of 1.000 can only group it.
        number = read_number(text.replace(".", ",") if re.fullmatch(_DOTTED_COUNT, text) else text)
    except InputError:
        raise InputError(wanted) from None
    if number.denominator != 1 or not least <= number <= most:
        raise InputError(wanted)
    return int(number)


def check_count(count: int, least: int, most: int) -> None:
    if not least <= count <= most:
        raise InputError(f"It must be a whole number from {least:,} to {most:,}.")
