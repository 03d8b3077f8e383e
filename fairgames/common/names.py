"""The names that users give things: checking them, comparing them and finding one that is not taken."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, count

from fairgames.common.errors import InputError
from fairgames.common.numbers import write_number

LONGEST_NAME = 20
LONGEST_TITLE = 60
LONGEST_DETAIL = 200


def check_text(text: str, longest: int, *, needed: bool = True, advice: str = "") -> None:
    if needed and not text.strip():
        raise InputError("This cannot be empty.")
    if len(text) > longest:
        raise InputError(f"This has {write_number(len(text))} characters, and the limit is {longest}. {advice}".strip())
    if not text.isprintable() and any(unicodedata.category(each) in {"Cc", "Cs", "Zl", "Zp"} for each in text):
        raise InputError("This must be one line of plain text.")


def same_name(name: str) -> str:
    """What two spellings of one name share: case and spacing make no difference."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def numbered_names(stem: str, first: int = 2) -> Iterator[str]:
    """`Tombola 2`, `Tombola 3`, and so on without end, each short enough for a title."""
    return (f"{stem[: LONGEST_TITLE - 5]} {number}" for number in count(first))


def unused_name(wanted: str, taken: Iterable[str], fallbacks: Iterator[str] | None = None) -> str:
    """`wanted`, or else the first of `fallbacks` that is not taken. Left out, they are its `numbered_names`."""
    used = set(map(same_name, taken))
    return next(name for name in chain([wanted], fallbacks or numbered_names(wanted)) if same_name(name) not in used)
