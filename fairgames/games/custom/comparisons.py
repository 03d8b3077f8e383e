"""Values that name a piece or a counter where they could give a number: `more than A`, `not car`, `A to C`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from msgspec import Struct

from fairgames.common.errors import InputError
from fairgames.games.custom.faces import RANK_LETTERS, Face
from fairgames.games.custom.formulas import PLACES
from fairgames.games.custom.notation import decimal_text
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.values import Term, Value, Values, number_of, read_term
from fairgames.games.lists import quote

# AS, AT and BY are letters too, in a throw of very many.
LETTER = re.compile(r"(?<![^ <>=≥≤])(?!a multiple|as |at |by )[a-c]?[a-z](?![^ +])")
_SAME = re.compile(r"(?:(?:the )?same as |equal to |exactly |= ?)?[a-z]{1,2}")


class Comparison(Struct, frozen=True, dict=True, cache_hash=True):
    """Some `values`, of whose terms those in `lettered` name pieces, or the readings in `names`, such as counters."""

    values: Values
    lettered: tuple[Term, ...]
    names: tuple[str, ...] = ()

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The texts of the readings that it names."""
        return tuple(dict.fromkeys(letter for term in self.lettered for letter in letters_in(term, self.names)))

    def holds(self, value: Value, shown: Mapping[str, Value]) -> bool:
        """`shown` has its `letters`. One alone asks for the same face, as `alike` does, and so suits words too."""
        held = isinstance(value, Face) and not self._words.isdisjoint(value.words)
        for term in self.values.terms:
            held = held or (_fits(term, value, shown, self.names) if term in self.lettered else _has(term, value))
        return held != self.values.negated

    @cached_property
    def _words(self) -> frozenset[str]:
        return self.values.words.difference(*(term.names for term in self.lettered))


@lru_cache(maxsize=256)
def name_pattern(names: tuple[str, ...] = ()) -> re.Pattern[str]:
    """What finds each letter in a term, and each of these names."""
    if not names:
        return LETTER
    listed = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![^ <>=≥≤])(?<!\bat )(?<!\bor )(?:{listed})(?![^ +]| than| as )|{LETTER.pattern}")


@lru_cache(maxsize=4_096)
def letters_in(term: Term, names: tuple[str, ...] = ()) -> tuple[str, ...]:
    """The texts of the readings that it names."""
    return tuple(found if found in names else found.upper() for found in name_pattern(names).findall(term.text))


@lru_cache(maxsize=4_096)
def asks_the_same(term: Term, names: tuple[str, ...] = ()) -> bool:
    return bool(_SAME.fullmatch(name_pattern(names).sub("b", term.text)))


def comparison_in(
    values: Values, thrown: Sequence[Piece], names: tuple[str, ...] = (), options: Sequence[Piece] = ()
) -> Comparison | None:
    """None if no term names a piece or one of `names`. What a face or an option answers to means that, as do quotes."""
    lettered = []
    for part, terms in values.parts.items():
        for term in terms:
            if term.kind != "word" or quote(term.text) in values.text.lower():
                continue
            if (letters := letters_in(term, names)) and _is_about_pieces(term, names, len(thrown)):
                pieces, words = {*thrown, *options}, {part, term.text, *letters, *map(str.lower, letters)}
                ranks = any(letter.lower() in RANK_LETTERS for letter in letters)
                if all(words.isdisjoint(piece.words) and not (ranks and piece.traits.cards) for piece in pieces):
                    lettered.append(term)
    if not lettered:
        return None
    used = tuple(name for name in names if any(name in letters_in(term, names) for term in lettered))
    return Comparison(values, tuple(lettered), used)


def _is_about_pieces(term: Term, names: tuple[str, ...], size: int) -> bool:
    """`A - B` is not: it could be a range or a difference."""
    letters = letters_in(term, names)
    if re.search(r"[-‐-—−] |\.\.", term.text) or any(PLACES.get(it, size) >= size for it in set(letters) - set(names)):
        return False
    filled = _filled(term.text, names, ("1",) * len(letters))
    return asks_the_same(term, names) or filled is None or filled.kind != "word"


@lru_cache(maxsize=4_096)
def _filled(text: str, names: tuple[str, ...], numbers: tuple[str, ...]) -> Term | None:
    """With these in place of what it names. None if nothing is then in it, as in a range that runs backwards."""
    each = iter(numbers)
    with suppress(InputError):
        return read_term(name_pattern(names).sub(lambda _: next(each), text))
    return None


def _fits(term: Term, value: Value, shown: Mapping[str, Value], names: tuple[str, ...]) -> bool:
    others = [shown[letter] for letter in letters_in(term, names)]
    if asks_the_same(term, names):
        first, second = (each.key if isinstance(each, Face) else each for each in (value, others[0]))
        return first is not None and first == second
    numbers = tuple(decimal_text(number) for other in others if (number := number_of(other)) is not None)
    filled = _filled(term.text, names, numbers) if len(numbers) == len(others) else None
    return filled is not None and _has(filled, value)


def _has(term: Term, value: Value) -> bool:
    return (number := number_of(value)) is not None and term.has(number)
