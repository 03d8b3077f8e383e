"""Readings and conditions as they stand in a sentence, and what they are read as."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from fairgames.common.errors import InputError, at
from fairgames.common.numbers import read_count
from fairgames.games.custom.game import starter_game
from fairgames.games.custom.limits import MOST_THROWN
from fairgames.games.custom.readings import KEEPING, Reading, common_denominator, typed_reading
from fairgames.games.custom.scope import CHOICE, PLAYER
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Values
from fairgames.games.lists import from_region, number_in, one_line
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.one_each import ONE_EACH, as_counts, as_one_each
from fairgames.models.rules.custom.pieces import shows_colours
from fairgames.models.rules.custom.values import Thrown, spoken
from fairgames.models.rules.draft import Row, read_each

Asked = tuple[str, str]
"""A kind of reading or a phrase, with the letter if it is one piece, or the name if it is a counter."""
Typed = tuple[str, str, str | Values]
COUNTER, NUMBER = "counter", "number"
_NAMING = ("piece", COUNTER, PLAYER)


class Phrase(NamedTuple):
    """A whole condition that follows the number of pieces thrown. `values` is given that number."""

    reading: str
    values: Callable[[int], str]
    least: int
    words: Callable[[Thrown], str]


def _same(thrown: Thrown) -> str:
    pair = len(thrown) == 2
    if all(map(shows_colours, thrown)):
        return "they are the same colour" if pair else "they are all the same colour"
    if all(piece.traits.cards for piece in thrown):
        return "they are a pair" if pair else "they are all the same rank"
    if pair and all(piece.numbers for piece in thrown):
        return "it is a double"
    return "they are the same" if pair else "they are all the same"


def _different(thrown: Thrown) -> str:
    if all(map(shows_colours, thrown)):
        return "they are different colours" if len(thrown) == 2 else "they are all different colours"
    return "they are different" if len(thrown) == 2 else "they are all different"


PHRASES = {
    "all alike": Phrase("alike", str, 2, _same),
    "all different": Phrase("different", str, 2, _different),
    "some alike": Phrase("alike", lambda _: "2+", 3, lambda _: "at least two are the same"),
    "all in a run": Phrase("run", str, 3, lambda _: "they make a run"),
}


class ReadingDraft(Row):
    """A reading as chosen: its kind or a phrase, and the `text` that some kinds need."""

    kind: str = ""
    text: str = ""

    @classmethod
    def of(cls, reading: Reading, *, numbers: bool = False) -> Self:
        """With `numbers`, a formula that is only a number is not called a formula."""
        if numbers and reading.kind == "formula" and number_in(reading.text) is not None:
            return cls(NUMBER, reading.shown)
        written = reading.traits.ordered or reading.kind in _NAMING
        text = reading.counted.shown if reading.counted else reading.shown if written else ""
        return cls(reading.kind, str(reading.kept) if reading.kept else text)

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.text

    @property
    def asked(self) -> Asked:
        return self.kind, self.text if self.kind in _NAMING else ""

    def read(self, context: Context) -> Reading | Condition:
        return read_reading(self.kind, self.text, context)

    def is_valid(self, context: Context) -> bool:
        with suppress(InputError):
            return bool(self.read(context))
        return False


class ConditionDraft(ReadingDraft):
    """A reading with the values that it must give.

    `filed` pairs the values of the file with how they were shown. `meant` pairs the kinds of piece that were thrown
    before a `refit` with the kind, text and values that it had for them, and `suggested` has those that it then got.
    """

    values: str = ""
    filed: tuple[str, Values] | None = None
    meant: tuple[tuple[str, ...], tuple[str, str, str]] | None = None
    suggested: tuple[str, str, str] | None = None

    @classmethod
    def of_condition(cls, condition: Condition, thrown: Thrown) -> Self:
        draft, filed = cls.of(condition.reading), condition.values.text
        draft.values, draft.filed = spoken(filed), (spoken(filed), condition.values)
        for kind, phrase in PHRASES.items():
            if len(thrown) >= phrase.least and (phrase.reading, phrase.values(len(thrown))) == (draft.kind, filed):
                draft.kind = kind
        return draft

    @property
    def is_suggestion(self) -> bool:
        """Whether it is still as New game or a `refit` left it."""
        first = starter_game().steps[0].rules[0].when[0]
        return (*self.key, self.values) in (self.suggested, (first.reading.kind, "", spoken(first.values.text)))

    def typed(self) -> Typed:
        """Values that are as they were shown keep the file's own spelling."""
        return self.kind, self.text, self.filed[1] if self.filed and self.filed[0] == self.values else self.values

    def read(self, context: Context) -> Condition:
        """The first, if it stands for several."""
        return _read_conditions(*self.typed(), context)[0]


def when_drafts(when: Sequence[Condition], thrown: Thrown) -> list[ConditionDraft]:
    if pair := as_one_each(when, thrown):
        one, other = pair
        first = ConditionDraft(ONE_EACH, one.shown, other.shown, (other.shown, other))
        return [first, *when_drafts(when[2:], thrown)]
    return [ConditionDraft.of_condition(when[0], thrown), *when_drafts(when[1:], thrown)] if when else []


def read_reading(kind: str, text: str, context: Context | None) -> Reading:
    """With a `context`, it must mean something there."""
    thrown = context.thrown if context else ()
    with at("text"):
        kind = PHRASES[kind].reading if kind in PHRASES else kind
        if kind in ("formula", NUMBER) and not text.strip():
            raise InputError("Type a number." if kind == NUMBER else "Type a formula, such as A + B.")
        if kind in ("count", ONE_EACH):
            whole = context is not None and common_denominator(*thrown) == 1
            reading = Reading(f"count {one_line(from_region(text, whole=whole))}")
        elif kind in KEEPING:
            reading = Reading(f"{kind} {read_count(text, 1, len(thrown) or MOST_THROWN)}")
        elif kind in ("formula", NUMBER):
            reading = typed_reading(text)
        else:
            reading = Reading(text if kind in _NAMING else kind)
        if context:
            reading = reading.about(context.scope)
            reading.check(thrown, context.scope)
        return reading


def read_when(when: Iterable[Typed], context: Context) -> tuple[Condition, ...]:
    return sum(read_each("condition", when, lambda condition: _read_conditions(*condition, context)), ())


def _read_conditions(kind: str, text: str, values: str | Values, context: Context) -> tuple[Condition, ...]:
    reading, thrown = read_reading(kind, text, context), context.thrown
    with at("values"):
        if kind in PHRASES:
            values = PHRASES[kind].values(len(thrown))
        if isinstance(values, str):
            values = Values(from_region(values, whole=_is_whole(reading, context)))
        if kind == ONE_EACH and reading.counted:
            counts = as_counts(reading.counted, values, thrown, context.scope)
        else:
            counts = (Condition(reading, values),)
        conditions = tuple(each.about(thrown, context.scope) for each in counts)
        for condition in conditions:
            condition.check(thrown, context.scope)
    return conditions


def _is_whole(reading: Reading, context: Context) -> bool:
    """A score or a counter may have decimals from another step."""
    if reading.kind == CHOICE:
        return common_denominator(*context.scope.options) == 1
    return reading.from_go <= {"throws", PLAYER} and reading.denominator(context.thrown) == 1
