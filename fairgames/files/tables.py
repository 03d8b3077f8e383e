"""TOML files as tables of plain values, for games, fairs and tallies. A file is only ever parsed as data."""

import math
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Struct

from fairgames.common.errors import InputError, Nth, Place, RulesError, at
from fairgames.common.money import Currency
from fairgames.common.numbers import read_stored_number

MEGABYTE = 1_000_000
MOST_BYTES = 10 * MEGABYTE
"""Room for the pictures of a fair's signs. What is not in quotes takes far longer to parse, and has 1 MB."""
MOST_DOTS = 16
LONGEST_WORD = 200

Table = dict[str, Any]
Number = int | float | str
T = TypeVar("T", bound=Struct)
Part = TypeVar("Part")
Read = TypeVar("Read")

# A quote that is never closed ends at its line or the file's end, so that no text is scanned twice.
_QUOTED = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*+'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?""",
    re.DOTALL,
)
# The parser's time and memory grow with the square of these.
_TOO_LONG = {
    rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_DOTS}}}": "This key has too many dots in it.",
    rf"(?<!\w)\w{{{LONGEST_WORD + 1}}}": f"This number or key is too long: the limit is {LONGEST_WORD} characters.",
}


class Shape(Struct, forbid_unknown_fields=True, kw_only=True):
    """The keys of a table in a file, before their values are read.

    Shapes nest, but not under names of the user's own, which msgspec leaves out of a fault's path.
    """


def load_table(path: str | PathLike[str]) -> Table:
    """Read a TOML file, or raise `InputError` with the place and the cause."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"The file is over {MOST_BYTES // MEGABYTE} MB, which is the limit.")
    try:
        return read_table(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RulesError("This is not UTF-8 text. Save the file with UTF-8 as its encoding.", f"line {line}") from None


def read_table(text: str) -> Table:
    _refuse_what_is_slow(text)
    try:
        table: Table = msgspec.toml.decode(text)
    except RecursionError:
        raise InputError("Its brackets are nested too deeply.") from None
    except (msgspec.DecodeError, ValueError) as error:
        from fairgames.files.toml_hints import hint_for

        raise InputError(f"This is not valid TOML: {str(error)[:200]}. {hint_for(str(error), text)}".strip()) from None
    return table


def write_table(table: Table) -> str:
    return msgspec.toml.encode(table).decode()


def _refuse_what_is_slow(text: str) -> None:
    bare, quotes = _QUOTED.subn(lambda quoted: "q" + "\n" * quoted[0].count("\n"), text, count=MEGABYTE // 2)
    if len(bare) > MEGABYTE or quotes == MEGABYTE // 2:
        raise InputError("The file has over 1 MB of keys and numbers, which is the limit.")
    for pattern, cause in _TOO_LONG.items():
        if found := re.search(pattern, bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise RulesError(cause, f"line {line}")


def shaped(table: object, shape: type[T]) -> T:
    """`table` as a `Shape`, or a `RulesError` that names the key at fault."""
    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        fault, path = re.findall(r"(?s)^(.*?)(?: - at `\$([\w.\[\]]*)`)?\Z", str(error))[0]
    place, inner = _followed(path, shape)
    with at(*place):
        raise _explained(fault, inner.__struct_encode_fields__, place)


def _followed(path: str, shape: type[Struct]) -> tuple[Place, type[Struct]]:
    """Where a path such as `.steps[0].name` leads, and the last shape on the way."""
    place: Place = ()
    for key, index in re.findall(r"\.(\w+)(?:\[(\d+)\])?", path):
        held = get_type_hints(shape).get(key)
        inner = next((each for each in (held, *get_args(held)) if isinstance(each, type(Shape))), None)
        place += (Nth(key.removesuffix("s"), int(index) + 1) if inner and index else key,)
        shape = inner or shape
    return place, shape


def _explained(fault: str, keys: tuple[str, ...], place: Place) -> InputError:
    """msgspec's message, in a teacher's words."""
    if match := re.match(r"Object contains unknown field `(.*)`", fault, re.DOTALL):
        from difflib import get_close_matches

        close = get_close_matches(match[1].lower()[:40], keys, 1)
        advice = f"Did you mean “{close[0]}”?" if close else f"The keys here are {', '.join(keys)}."
        return InputError(f"There is no key “{match[1][:40]}”. {advice}")
    if match := re.match(r"Object missing required field `(\w+)`", fault):
        return InputError(f"The key “{match[1]}” is missing.")
    words = {
        "object": "a table in {braces}",
        "array": "a list in [brackets]",
        "bool": "true or false",
        "str": "text in quotes",
    }
    kinds = re.findall(r"\w+", fault.partition(", got")[0].removeprefix("Expected"))
    if kinds == ["array"] and "got `object`" in fault and str(place[-1]).endswith("s"):
        return InputError(f"This must be a list: write it in [brackets], or head each part with [[{place[-1]}]].")
    words["int"] = "a number" if "float" in kinds else "a whole number"
    said = dict.fromkeys(words.get(kind, "a number") for kind in kinds if kind != "null")
    return InputError(f"This must be {' or '.join(said)}.")


def exact(number: int | float) -> Fraction:
    if isinstance(number, float) and not math.isfinite(number):
        raise InputError(f"“{number}” is not a number that can be played.")
    # Through its digits, as 9.99 has no exact float.
    return Fraction(str(number) if isinstance(number, float) else number)


def read_cents(amount: Number, currency: Currency, key: str, most: int, *, least: int = 0) -> int:
    with at(key):
        if isinstance(amount, str):
            return currency.read_stored(amount, least, most)
        if (cents := exact(amount) * 100).denominator != 1:
            raise InputError(f"{amount} is not whole cents: use at most two decimals.")
        currency.check(int(cents), least, most)
    return int(cents)


def write_cents(cents: int) -> int | float:
    return cents / 100 if cents % 100 else cents // 100


def read_whole(number: Number, *place: str) -> int:
    with at(*place):
        value = read_stored_number(number, "5") if isinstance(number, str) else exact(number)
        if value.denominator != 1:
            raise InputError(f"{number} is not a whole number.")
    return int(value)


def read_counts(table: dict[str, Number], key: str) -> tuple[tuple[str, int], ...]:
    """The table under `key`, of names and whole numbers."""
    return tuple((name.strip(), read_whole(number, key, name[:40])) for name, number in table.items())


def read_each(parts: Iterable[Part], name: str, read: Callable[[Part], Read]) -> tuple[Read, ...]:
    """A fault is placed at its part, as in “stage 2”."""
    done = []
    for number, part in enumerate(parts, 1):
        with at(Nth(name, number)):
            done.append(read(part))
    return tuple(done)


def given(**values: object) -> Table:
    """Those worth writing: not empty, zero or false."""
    return {key: value for key, value in values.items() if value}
