"""The user's region, and how numbers are written there."""

import os
import re
import sys
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from babel import Locale

# These write numbers and dollars as Python does, and loading a locale would hold the first page up by a tenth.
PLAIN_ENGLISH = ("en_US", "en_GB", "en_AU", "en_CA", "en_IE", "en_NZ")

_name = "en_US"
_lands: dict[str, str] = {}


class Notation(NamedTuple):
    """The marks in a number. `decimal` is a point or a comma; with `lakhs`, digits are grouped as 1,00,000."""

    decimal: str = "."
    group: str = ","
    lakhs: bool = False


def use_locale(name: str) -> None:
    """Read and write numbers as in this locale, such as `de_DE`. The Python API never calls this."""
    global _name
    _name = "en_US" if name == "C" else name
    _lands.clear()


def use_system_formats(system_locale: str) -> None:
    """Follow the user's region. On Linux that is set apart from the language, which is all that Qt's locale gives."""

    def chosen(category: str) -> str:
        settings = (os.environ.get(name) for name in ("LC_ALL", category, "LANG") if sys.platform == "linux")
        found = re.match("[a-z]{2,3}_[A-Z]{2}", next(filter(None, settings), system_locale))
        return found[0] if found else system_locale

    use_locale(chosen("LC_NUMERIC"))
    _lands.update({category: chosen(category) for category in ("LC_MONETARY", "LC_PAPER")})


def land_for(category: Literal["LC_MONETARY", "LC_PAPER"]) -> str:
    """The code of the land whose money or paper is used."""
    return _lands.get(category, _name).rpartition("_")[2]


def locale_name() -> str:
    return _name


def notation() -> Notation:
    return _notation(_name)


@cache
def load_locale(name: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    # A language may be spoken in a land that has no entry for it.
    for each in (name, name.partition("_")[0]):
        try:
            return Locale.parse(each)
        except (UnknownLocaleError, ValueError):
            continue
    return Locale("en", "US")


@cache
def _notation(name: str) -> Notation:
    if name in PLAIN_ENGLISH:
        return Notation()
    locale = load_locale(name)
    marks = locale.number_symbols["latn"]
    lakhs = locale.decimal_formats[None].grouping == (3, 2)
    return Notation("," if marks["decimal"] == "," else ".", marks["group"], lakhs)
