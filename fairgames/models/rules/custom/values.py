"""The values of a condition: those worth offering, and the text that a choice of them makes."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil, prod
from typing import NamedTuple

from fairgames.common.errors import InputError
from fairgames.games.custom.comparisons import comparison_in
from fairgames.games.custom.faces import Face, exact, name_key
from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.notation import decimal_text
from fairgames.games.custom.pieces import MOST_AXES, Piece
from fairgames.games.custom.readings import Reading, Seen
from fairgames.games.custom.values import Value, Values, number_of
from fairgames.games.custom.vowels import CONSONANT, VOWEL
from fairgames.games.devices import RANKS, SUITS
from fairgames.games.lists import from_region, in_region, number_in, quote

Thrown = tuple[Piece, ...]
MOST_OFFERED = 60
# Up to this many throws are listed to see what a reading can give. Beyond it, its bounds are used.
_MOST_LISTED = 300
_OF_A_GO = range(1, 21)


class Offers(NamedTuple):
    """The values to offer. `single` ones can be ticked together; each of `groups`, such as `odd`, stands alone.

    `names` are the counters that a value can be held against.
    """

    single: tuple[str, ...]
    groups: tuple[str, ...]
    names: tuple[str, ...] = ()


@lru_cache(maxsize=256)
def possible(reading: Reading, thrown: Thrown) -> tuple[Value, ...]:
    """What `reading` can give, or for a large throw, the first of the numbers within its bounds."""
    if reading.kind == "piece":
        return thrown[reading.places[0]].distinct
    if reading.from_go:
        return tuple(_OF_A_GO)
    if prod(len(piece.distinct) for piece in thrown) <= _MOST_LISTED:
        found = {number_of(reading.of(Seen(faces))) for faces in product(*(piece.distinct for piece in thrown))}
        return tuple(sorted(number for number in found if number is not None))
    low, high = reading.span(thrown)
    low = ceil(low) if reading.divides else low
    step = Fraction(1, 1 if reading.divides else reading.denominator(thrown))
    return tuple(exact(low + place * step) for place in range(min((high - low) // step, _MOST_LISTED) + 1))


def faces_in(thrown: Thrown) -> tuple[Face, ...]:
    return tuple(face for piece in dict.fromkeys(thrown) for face in piece.distinct)


def typed_value(value: Value) -> str:
    """What to type to ask for it."""
    return in_region(_as_value(value.written) if isinstance(value, Face) else decimal_text(value or 0))


def offers(among: Iterable[Value]) -> Offers:
    values = list(among)
    whole = [value for value in values if isinstance(value, Face)]
    # A table's rows are offered, and then its columns.
    faces = [part for depth in range(MOST_AXES) for face in whole for part in (face.parts or [face])[depth : depth + 1]]
    cards = frozenset().union(*(face.words for face in faces if face.rank))
    single = [word for word in (*SUITS, *RANKS) if word in cards]
    single += (typed_value(face) for face in faces if not face.rank)
    single += (typed_value(value) for value in values if isinstance(value, int | Fraction))
    groups: list[str] = [word for word in ("red", "black", "face") if word in cards]
    numbers = sorted({number for value in values if (number := number_of(value)) is not None})
    if len(numbers) > 2:
        size = len(numbers)
        third, middle, late = (decimal_text(numbers[place]) for place in (size // 3, size // 2, 2 * size // 3))
        ideas = [f"{middle} or more", f"{middle} or less", "odd", "even", "prime", "multiple of 3", "multiple of 5"]
        ideas.insert(2, f"{third} to {late}")
        groups += (in_region(idea) for idea in ideas if 1 < sum(map(Values(idea).holds, numbers)) < size)
    if all(sum(kind in face.words for face in whole) > 1 for kind in (VOWEL, CONSONANT)):
        groups += ("vowel", "consonant")
    return Offers(tuple(dict.fromkeys(single))[:MOST_OFFERED], tuple(groups))


def comparisons(reading: Reading, thrown: Thrown) -> tuple[str, ...]:
    """For one numbered piece, the values that hold it against the one before, or the first against the second."""
    if reading.kind != "piece" or len(thrown) < 2:
        return ()
    (place,) = reading.places
    other = place - 1 if place else 1
    ideas = (f"{words} {LETTERS[other]}" for words in ("more than", "less than", "the same as"))
    numbered = thrown[place].numbers and thrown[other].numbers
    return tuple(idea for idea in ideas if numbered and comparison_in(Values(idea), thrown))


def spoken(text: str) -> str:
    """Stored values as the form shows them: `2, 3, 12` as `2, 3 or 12`, if that means the same."""
    most, comma, last = text.rpartition(", ")
    with suppress(InputError):
        if comma and " or " not in text.lower() and Values(said := f"{most} or {last}").terms == Values(text).terms:
            return in_region(said)
    return in_region(text)


def is_negated(text: str) -> bool:
    return text.strip().lower().partition(" ")[0] == "not"


def negated(text: str) -> str:
    return text.strip()[3:].strip() if is_negated(text) else f"not {text.strip()}"


def ticked(text: str, among: Iterable[str]) -> list[str]:
    """Those of `among` that `text` names, leaving aside any `not`."""
    try:
        values = Values(from_region(negated(text) if is_negated(text) else text))
    except InputError:
        return []
    return [each for each in among if _names(values, from_region(each))]


def listed(chosen: Iterable[str], like: str) -> str:
    """The text for `chosen`, with a `not` if `like` has one."""
    text = spoken(", ".join(map(from_region, chosen)))
    return f"not {text}" if is_negated(like) else text


def renamed(text: str, names: dict[str, str]) -> str:
    """`text` with faces renamed. `names` are by `name_key`."""
    with suppress(InputError):
        parts = Values(from_region(text)).parts
        words = [word for part in parts for word in ([part] if part in names else [term.text for term in parts[part]])]
        if names.keys() & words:
            return listed((in_region(_as_value(names.get(word) or _as_written(word, text))) for word in words), text)
    return text


def _as_value(name: str) -> str:
    """Without its quotes, a face called `not red` would ask for anything but red."""
    return quote(name) if is_negated(name) else name


def _as_written(word: str, text: str) -> str:
    return quote(word) if quote(word) in text.lower() else word


def _names(values: Values, name: str) -> bool:
    number = None if name.startswith("00") else number_in(name)
    return name_key(name) in values.words or (number is not None and values.holds(number))
