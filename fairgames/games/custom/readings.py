"""What a rule can read from a throw, with the one table of the kinds of reading."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial, reduce
from math import lcm, prod

from msgspec import Struct
from msgspec.structs import force_setattr

from fairgames.common.errors import InputError
from fairgames.common.names import same_name
from fairgames.common.numbers import decimal_mark
from fairgames.common.words import counted
from fairgames.games.custom.comparisons import Comparison, comparison_in
from fairgames.games.custom.counters import OTHER, Slots
from fairgames.games.custom.faces import Exact, Face, exact
from fairgames.games.custom.formulas import (
    LETTERS,
    PLACES,
    Formula,
    Scale,
    Span,
    combined,
    in_units,
    parts_of,
    read_formula,
    work_out,
)
from fairgames.games.custom.limits import LARGEST_SCORE, MOST_PLAYERS, MOST_THROWN, MOST_THROWS
from fairgames.games.custom.naming import check_named
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.reading_text import NAME, NAMED, split_reading, stored_parts
from fairgames.games.custom.scope import CHOICE, PLAIN, PLAYER, Scope
from fairgames.games.custom.state import State
from fairgames.games.custom.values import Value, Values, number_of

Thrown = Sequence[Piece]
"""The piece at each letter of a throw."""


class Seen(Struct, frozen=True, gc=False):
    """A throw as the rules see it: the face at each letter, and the go's state with this throw counted."""

    faces: Sequence[Face]
    state: State = State(throws=1)
    slots: Slots = Slots()

    @property
    def numbers(self) -> list[Exact]:
        return [face.number for face in self.faces if face.number is not None]

    def named(self, compared: Comparison) -> dict[str, Value]:
        """What each letter or counter in these values stands for."""
        return {text: _reading(text).of(self) for text in compared.letters}


class ReadingKind(Struct, frozen=True):
    """A kind of reading, whose `label` follows "If". `span` bounds the numbers that it can give, though it may not
    give them all. They are all whole when multiplied by its `denominator`.

    It makes sense for a throw of at least `least` pieces, which must show numbers if it is `numeric`. One that is
    `ordered` tells the pieces apart by letter; one that is `of_go` reads no piece at all.
    """

    label: str
    read: Callable[["Reading", Seen], Value]
    span: Callable[["Reading", Thrown], Span]
    denominator: Callable[["Reading", Thrown], int] = lambda *_: 1
    least: int = 1
    numeric: bool = False
    ordered: bool = False
    of_go: bool = False

    def suits(self, thrown: Thrown) -> bool:
        """Whether it is worth offering. A file may also use one that is merely pointless, as the total of one die."""
        return sum(bool(piece.numbers) or not self.numeric for piece in thrown) >= self.least


class Reading(Struct, frozen=True, dict=True, cache_hash=True):
    """A value read from a throw, as a file writes it: `total`, `count heads`, `top 3`, `A` or `total - lowest`.

    Any other name is a counter's. `names` are those that its counts use, as in `count guess`: see `about`.
    One that is `compared` is in no file: it gives 1 if the reading of its text fits the comparison, and else 0.
    """

    text: str
    compared: Comparison | None = None
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        text = " ".join(self.text.split())
        force_setattr(self, "text", "".join(split_reading(text, self.names)))
        if not self.counted and self.kind == "formula" and self.formula is None:
            if not set("+-*/=<>").isdisjoint(text):
                raise InputError(
                    f"“{text[:40]}” cannot be worked out. A formula has only numbers, +, -, *, /, brackets, counters, "
                    "words such as total, and letters: A is the first piece, as in A + B - 7."
                )
            raise _not_a_reading(text, PLAIN)

    def about(self, scope: Scope) -> "Reading":
        """With the `names` that its counts use, which only a game can tell from faces."""
        words = same_name(self.text).partition("count ")[2]
        within = (name for name in scope.names if name in words)
        names = tuple(name for name in within if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words))
        return self if names == self.names else Reading(self.text, self.compared, names)

    @cached_property
    def kind(self) -> str:
        """Its key in `READINGS`."""
        if self.compared:
            return "comparison"
        if self.text in PLACES:
            return "piece"
        if split_reading(self.text, self.names)[::2] != ["", ""]:
            return "formula"
        if self.text == OTHER + PLAYER:
            return PLAYER
        named = self.text.startswith("count ") or re.fullmatch(NAME, self.text)
        return self.text.partition(" ")[0] if named else "counter"

    @cached_property
    def traits(self) -> ReadingKind:
        return READINGS[self.kind]

    @cached_property
    def counted(self) -> Values | None:
        """The X of `count X`."""
        return Values(self.text.removeprefix("count ")) if self.kind == "count" else None

    @cached_property
    def counted_by(self) -> Comparison | None:
        """What a count asks of each face, if that names a counter."""
        return comparison_in(self.counted, (), self.names) if self.counted and self.names else None

    @cached_property
    def kept(self) -> int:
        """The 3 of `top 3`; 0 for a reading that keeps none."""
        return int(self.text.partition(" ")[2]) if self.kind in KEEPING else 0

    @cached_property
    def formula(self) -> Formula | None:
        """That of a formula, or of a lone letter."""
        return read_formula(split_reading(self.text, self.names)) if self.kind in ("formula", "piece") else None

    @cached_property
    def operands(self) -> tuple["Reading", ...]:
        """The readings that a formula or a comparison is worked out from."""
        if self.compared:
            return tuple(map(self._operand, dict.fromkeys([self.text, *self.compared.letters])))
        parts = parts_of(self.formula or 0) if self.kind == "formula" else ()
        return tuple(self._operand(part) for part in dict.fromkeys(parts) if isinstance(part, str))

    def _operand(self, text: str) -> "Reading":
        return Reading(text, names=tuple(name for name in self.names if name in text.lower().partition("count ")[2]))

    @property
    def inputs(self) -> tuple["Reading", ...]:
        """Its operands, and theirs, that have none of their own; or itself, with the counters that it counts by."""
        # Were it to cache itself it would never be freed, as the collector does not see a struct of plain values.
        return self._other_inputs if self.kind in ("formula", "comparison") else (self, *self._other_inputs)

    @cached_property
    def _other_inputs(self) -> tuple["Reading", ...]:
        if self.kind not in ("formula", "comparison"):
            return tuple(map(Reading, self.counted_by.letters if self.counted_by else ()))
        return tuple(dict.fromkeys(each for operand in self.operands for each in operand.inputs))

    @cached_property
    def places(self) -> tuple[int, ...]:
        """Those of the letters in it, rising: 0 for A."""
        return tuple(sorted(PLACES[each.text] for each in self.inputs if each.kind == "piece"))

    @cached_property
    def from_go(self) -> frozenset[str]:
        """The texts of what it reads from the state, such as `score`, `choice` or `other bank`."""
        return frozenset(each.text for each in self.inputs if each.traits.of_go)

    @cached_property
    def remembers(self) -> bool:
        """Whether it reads a counter, the choice or the player. Then its span and denominator cannot be told."""
        return not self.from_go <= {"score", "throws"}

    @cached_property
    def reads_faces(self) -> bool:
        return not all(each.traits.of_go for each in self.inputs)

    @cached_property
    def divides(self) -> bool:
        return any(getattr(part, "sign", "") == "/" for part in parts_of(self.formula or 0))

    @property
    def shown(self) -> str:
        """Its text in the region's notation."""
        return "".join(
            f"count {Values(part[6:]).shown}" if part.startswith("count ") else part.replace(".", decimal_mark())
            for part in split_reading(self.text, self.names)
        )

    def of(self, seen: Seen) -> Value:
        return self.traits.read(self, seen)

    def given(self, values: Sequence[Value]) -> Value:
        """What a formula or a comparison gives, if its `operands` give these."""
        named = {operand.text: value for operand, value in zip(self.operands, values, strict=True)}
        if self.compared:
            return int(self.compared.holds(values[0], named))
        numbers = {name: number_of(value) for name, value in named.items()}
        with suppress(ZeroDivisionError):
            return None if None in numbers.values() else exact(work_out(self.formula or 0, numbers))
        return None

    def span(self, thrown: Thrown) -> Span:
        return _ANY if self.remembers and self.kind == "formula" else self.traits.span(self, thrown)

    def denominator(self, thrown: Thrown, of_score: int = 1) -> int:
        """The score's is not known from one throw: see `CustomGame.score_denominator`."""
        if self.kind == "formula" and not self.remembers:
            return formula_in_units(self, tuple(thrown), of_score)[1].denominator
        return of_score if self.kind == "score" else self.traits.denominator(self, thrown)

    def check(self, thrown: Thrown, scope: Scope = PLAIN) -> None:
        """Refuse it if it means nothing for these pieces."""
        if self.kind in ("counter", CHOICE) and self.text not in scope.names:
            raise _not_a_reading(self.text, scope)
        if not thrown and self.reads_faces:
            raise InputError(f"“{self.text[:40]}” reads a throw, and nothing is thrown before this step.")
        if self.places and self.places[-1] >= len(thrown):
            letters = "A" if len(thrown) == 1 else f"A to {LETTERS[len(thrown) - 1]}"
            size = counted(len(thrown), "piece")
            raise InputError(f"There is no piece {LETTERS[self.places[-1]]}: the throw has {size}, lettered {letters}.")
        if self.kept > len(thrown):
            raise InputError(f"“{self.text}” needs at least {self.kept} pieces, and the throw has {len(thrown)}.")
        for operand in self.operands:
            operand.check(thrown, scope)
            if operand.kind == CHOICE and self.kind == "formula" and not any(it.numbers for it in scope.options):
                raise InputError("A formula needs numbers, and the options are words.")
        if self.kind == "formula":
            for place in self.places:
                if not thrown[place].numbers:
                    raise InputError(f"A formula needs numbers, and piece {LETTERS[place]} shows none.")
            # This refuses a division that cannot be held exactly.
            self.denominator(thrown)
        elif self.traits.numeric and not any(piece.numbers for piece in thrown):
            raise InputError(f"“{self.text}” needs numbers, and these pieces show none.")
        if self.counted:
            named = frozenset(term.text for term in self.counted_by.lettered) if self.counted_by else frozenset()
            check_named(self.counted, thrown, len(thrown), named)

    def check_values(
        self, values: Values, thrown: Thrown, letters: frozenset[str] = frozenset(), scope: Scope = PLAIN
    ) -> None:
        """Refuse a word that it can never give, which is most likely a slip. An impossible number is allowed.

        `letters` are the terms that name pieces or counters.
        """
        if self.kind == "piece":
            check_named(values, [thrown[self.places[0]]], len(thrown), letters)
        elif self.kind == CHOICE:
            check_named(values, scope.options, len(thrown), letters, noun="option")
        elif strays := values.strays(letters, numbers=True, fractions=self.divides):
            from fairgames.games.custom.slips import number_advice

            advice = number_advice(strays[0], len(thrown))
            raise InputError(f"A number is needed here, and “{values.as_typed(strays[0])[:40]}” is not one. {advice}")


_reading = lru_cache(maxsize=256)(Reading)


def _not_a_reading(text: str, scope: Scope) -> InputError:
    from difflib import get_close_matches

    if text == CHOICE:
        return InputError("“choice” needs a step that asks the player to choose.")
    if text.removeprefix(OTHER) in scope.names:
        return InputError(f"“{text}” needs a counter that is one for each player.")
    if scope.counters and (close := get_close_matches(text[:40], scope.names, 1)):
        return InputError(f"There is no counter “{text[:40]}”. Did you mean “{close[0]}”?")
    if close := get_close_matches(text[:40], [name for name in NAMED if name not in (CHOICE, PLAYER)], 1):
        return InputError(f"“{text[:40]}” means nothing here. Did you mean “{close[0]}”?")
    return InputError(
        f"“{text[:40]}” means nothing here. Use {', '.join([*scope.names, 'total', 'highest', 'lowest'])}, count 6 for "
        "the number of sixes, A for the first piece, or a formula with +, -, * and /."
    )


def typed_reading(text: str) -> Reading:
    """A formula as it is typed in the user's region: `0,5 * A` in Germany. A count in it ends at the next sign."""

    parts = stored_parts(text)
    if any(parts[::2]) and Reading("".join(parts)).counted:
        parts[1] = f"({parts[1]})"
    return Reading("".join(parts))


@lru_cache(maxsize=256)
def formula_in_units(reading: Reading, thrown: tuple[Piece, ...], of_score: int = 1) -> tuple[Formula, Scale]:
    """That of a formula or a lone letter, for operands in units of their own denominators."""
    return in_units(reading.formula or 0, {each.text: scale_of(each, thrown, of_score) for each in reading.inputs})


def scale_of(reading: Reading, thrown: Thrown, of_score: int = 1) -> Scale:
    numbers = thrown[reading.places[0]].numbers if reading.kind == "piece" else ()
    return Scale(reading.span(thrown), reading.denominator(thrown, of_score), numbers)


@lru_cache(maxsize=64)
def common_denominator(*pieces: Piece) -> int:
    """That of all the numbers on their faces."""
    return lcm(*{number.denominator for piece in set(pieces) for number in piece.numbers})


def _of_numbers(read: Callable[[list[Exact]], Exact]) -> Callable[[Reading, Seen], Value]:
    return lambda _, seen: exact(read(numbers)) if (numbers := seen.numbers) else None


def _run(_: Reading, seen: Seen) -> int:
    ending_at: dict[int, int] = {}
    for number in sorted(number for number in seen.numbers if isinstance(number, int)):
        ending_at[number] = ending_at.get(number - 1, 0) + 1
    return max(ending_at.values(), default=0)


def _count(reading: Reading, seen: Seen) -> int:
    assert reading.counted
    if compared := reading.counted_by:
        return sum(map(partial(compared.holds, shown=seen.named(compared)), seen.faces))
    return sum(map(reading.counted.holds, seen.faces))


def _piece(reading: Reading, seen: Seen) -> Value:
    """A step that throws nothing may follow a smaller throw than it reads."""
    return seen.faces[reading.places[0]] if reading.places[0] < len(seen.faces) else None


def _counter(reading: Reading, seen: Seen) -> Exact:
    return seen.state.counters[seen.slots.of(reading.text, seen.state.player)]


def _worked_out(reading: Reading, seen: Seen) -> Value:
    return reading.given([operand.of(seen) for operand in reading.operands])


def _total_kept(reading: Reading, numbers: Iterable[Exact]) -> Exact:
    return exact(sum(sorted(numbers, reverse=reading.kind == "top")[: reading.kept]))


def _spans(thrown: Thrown, for_a_word: int) -> list[Span]:
    spans = {}
    for piece in dict.fromkeys(thrown):
        ends = [*piece.numbers[:1], *piece.numbers[-1:], *([for_a_word] if piece.has_words else [])]
        spans[piece] = min(ends), max(ends)
    return [spans[piece] for piece in thrown]


def _ends(_: Reading, thrown: Thrown) -> Span:
    numbered = [piece.numbers for piece in thrown if piece.numbers]
    return min(numbers[0] for numbers in numbered), max(numbers[-1] for numbers in numbered)


def _widest(reading: Reading, thrown: Thrown) -> Span:
    low, high = _ends(reading, thrown)
    return 0, high - low


def _kept_span(reading: Reading, thrown: Thrown) -> Span:
    low, high = _ends(reading, thrown)
    if any(piece.has_words for piece in thrown):
        low, high = min(low, 0), max(high, 0)
    return reading.kept * low, reading.kept * high


def _piece_span(reading: Reading, thrown: Thrown) -> Span:
    numbers = thrown[reading.places[0]].numbers or (0,)
    return numbers[0], numbers[-1]


def _faces_denominator(_: Reading, thrown: Thrown) -> int:
    return common_denominator(*thrown)


def _from(least: int) -> Callable[[Reading, Thrown], Span]:
    return lambda _, thrown: (least, len(thrown))


_ANY = -LARGEST_SCORE, LARGEST_SCORE
# What is thrown does not say whether these are worth offering: the game's `scope` does.
_remembered = partial(ReadingKind, least=MOST_THROWN + 1, of_go=True)
_numeric = partial(ReadingKind, denominator=_faces_denominator, least=2, numeric=True)
_keeping = partial(_numeric, read=lambda reading, seen: _total_kept(reading, seen.numbers), span=_kept_span, least=3)

READINGS: dict[str, ReadingKind] = {
    "total": _numeric(
        "the total",
        lambda _, seen: exact(sum(seen.numbers)),
        lambda _, thrown: reduce(partial(combined, "+"), _spans(thrown, 0)),
    ),
    "product": _numeric(
        "the product",
        _of_numbers(prod),
        lambda _, thrown: reduce(partial(combined, "*"), _spans(thrown, 1)),
        denominator=lambda _, thrown: common_denominator(*thrown) ** len(thrown),
    ),
    "highest": _numeric("the highest", _of_numbers(max), _ends),
    "lowest": _numeric("the lowest", _of_numbers(min), _ends),
    "difference": _numeric("the difference", _of_numbers(lambda numbers: max(numbers) - min(numbers)), _widest),
    "top": _keeping("the total of the highest"),
    "bottom": _keeping("the total of the lowest"),
    "alike": ReadingKind(
        "the number alike",
        lambda _, seen: max(Counter(face.key for face in seen.faces).values(), default=0),
        _from(1),
        least=2,
    ),
    "different": ReadingKind(
        "the number of different faces", lambda _, seen: len({face.key for face in seen.faces}), _from(1), least=2
    ),
    "run": ReadingKind("the longest run", _run, _from(0), least=2, numeric=True),
    "count": ReadingKind("the number showing", _count, _from(0), least=2),
    "piece": ReadingKind(
        "one piece",
        _piece,
        _piece_span,
        _faces_denominator,
        ordered=True,
    ),
    "formula": ReadingKind(
        "a formula",
        _worked_out,
        lambda reading, thrown: formula_in_units(reading, tuple(thrown))[1].span,
        numeric=True,
        ordered=True,
    ),
    # It comes of what values say, and is never offered.
    "comparison": ReadingKind("a comparison", _worked_out, lambda *_: (0, 1), least=MOST_THROWN + 1, ordered=True),
    "score": ReadingKind("the score", lambda _, seen: seen.state.score, lambda *_: _ANY, of_go=True),
    "throws": ReadingKind(
        "the number of throws", lambda _, seen: seen.state.throws, lambda *_: (1, MOST_THROWS), of_go=True
    ),
    "counter": _remembered("a counter", _counter, lambda *_: _ANY),
    CHOICE: _remembered("the choice", lambda _, seen: seen.state.choice, lambda *_: _ANY),
    PLAYER: _remembered(
        "the player",
        lambda reading, seen: seen.slots.whose(reading.text, seen.state.player) + 1,
        lambda *_: (1, MOST_PLAYERS),
    ),
}
KEEPING = ("top", "bottom")
