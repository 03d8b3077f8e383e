"""The steps of a custom game as they stand in the form, with their rules and the results that those name."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec import field
from msgspec.structs import replace

from fairgames.common.errors import InputError, Nth, RulesError, at
from fairgames.games.custom import limits
from fairgames.games.custom.faces import Face, make_face, name_key, read_name, write_list
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.results import NOTHING
from fairgames.games.custom.steps import Rule, Step, StepKind, read_options
from fairgames.games.lists import from_region, in_region, quote
from fairgames.models.rules.custom.conditions import ConditionDraft, ReadingDraft, Typed, read_reading, read_when
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.counters import ChangeDraft, TypedChange, read_change
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.values import Thrown
from fairgames.models.rules.draft import NamedDraft, Row, read_each

MOST_FIELDS = 12
"""More options than this stand in one field, as a list."""


class ResultDraft(Row):
    """A result as typed."""

    name: str
    pays: str = ""
    each: str = ""
    by: ReadingDraft | None = None
    prizes: list[NamedDraft] = field(default_factory=list)
    spare: bool = False
    wins: str = ""


class ThrowDraft(Row):
    """The part of a step's throw that is of one piece."""

    piece: PieceDraft
    count: int = 1


class OptionDraft(Row):
    """A field of a choice: one option, or a list of them such as `1-49`.

    `was` is the word by which rules still know its first option. `filed` pairs a file's options with how they showed.
    """

    text: str
    was: str = ""
    filed: tuple[str, tuple[str, ...]] | None = None

    @classmethod
    def of(cls, *names: str) -> Self:
        text = in_region(names[0] if len(names) == 1 else write_list(names) or ", ".join(names))
        named = len(names) == 1 and make_face(names[0], 1, card=False).number is None
        return cls(text, names[0] if named else "", (text, names))

    def read(self) -> tuple[str, ...]:
        return self.filed[1] if self.filed and self.filed[0] == self.text else _read_options(self.text)

    @property
    def names(self) -> tuple[str, ...]:
        """While it cannot be read, what rules know it by."""
        with suppress(InputError):
            return self.read()
        return (self.was,) if self.was else ()


def option_drafts(step: Step) -> list[OptionDraft]:
    if len(step.choose) > MOST_FIELDS or (step.choose and all(each.number is not None for each in step.options)):
        return [OptionDraft.of(*step.choose)]
    return list(map(OptionDraft.of, step.choose))


class RuleDraft(Row):
    """A rule as chosen. A `then` of None is the result `Nothing`, which need not be listed."""

    when: list[ConditionDraft]
    then: "Then"
    changes: list[ChangeDraft] = field(default_factory=list)
    passes: bool = False

    def copy(self) -> "RuleDraft":
        changes = [replace(change, amount=copy(change.amount)) for change in self.changes]
        return RuleDraft(list(map(copy, self.when)), self.then, changes, self.passes)


class StepDraft(Row):
    """A step as chosen."""

    name: str
    throw: list[ThrowDraft] = field(default_factory=list)
    add: ReadingDraft | None = None
    rules: list[RuleDraft] = field(default_factory=list)
    options: list[OptionDraft] = field(default_factory=list)
    only: list[ConditionDraft] = field(default_factory=list)
    kind: StepKind = StepKind.THROW
    secret: bool = False

    @property
    def rethrow(self) -> bool:
        return self.kind is StepKind.RETHROW

    @property
    def asks(self) -> bool:
        return self.kind in (StepKind.CHOOSE, StepKind.RETHROW)

    @property
    def thrown(self) -> Thrown:
        """Its own pieces, each as it last made sense."""
        return tuple(part.piece.good for part in self.throw for _ in range(part.count))

    @property
    def offer(self) -> Piece | None:
        """Its options as the faces of a piece; while they make no sense, as rules know them."""
        for names in ([name for it in self.options for name in it.names], [it.was for it in self.options if it.was]):
            with suppress(InputError):
                return _offer(tuple(names)) if names else None
        return None

    @property
    def offered(self) -> tuple[Face, ...]:
        return offer.faces if (offer := self.offer) else ()

    @property
    def conditions(self) -> list[ConditionDraft]:
        return [condition for rule in self.rules for condition in rule.when]

    @property
    def changes(self) -> list[ChangeDraft]:
        return [change for rule in self.rules for change in rule.changes]

    def throws(self, piece: PieceDraft) -> bool:
        return any(part.piece is piece for part in self.throw)

    def copy(self, name: str) -> "StepDraft":
        """Where the step repeats itself, so does the copy."""
        throw, options, only = list(map(copy, self.throw)), list(map(copy, self.options)), list(map(copy, self.only))
        twin = replace(self, name=name, throw=throw, add=copy(self.add), rules=[], options=options, only=only)
        twin.rules += (replace(rule.copy(), then=twin if rule.then is self else rule.then) for rule in self.rules)
        return twin


Then = StepDraft | ResultDraft | None


def sources_of(step: StepDraft, steps: Sequence[StepDraft]) -> list[StepDraft]:
    """Those whose pieces it may read: itself, or else the throws that can be the last before it."""
    if step.kind is StepKind.THROW:
        return [step]
    found, waiting = {step}, [step]
    while waiting:
        later = waiting.pop()
        earlier = [each for each in steps if each not in found and any(rule.then is later for rule in each.rules)]
        found.update(earlier)
        waiting += (each for each in earlier if each.kind is not StepKind.THROW)
    sources = [each for each in steps if each in found and each.kind is StepKind.THROW]
    if sources or steps[0] in found or step not in steps:
        return sources
    # A step that nothing leads to yet reads the throw listed before it.
    return sources_of(steps[steps.index(step) - 1], steps)


class _TypedRule(NamedTuple):
    """All that a rule says, as a key to what it was read as."""

    when: tuple[Typed, ...]
    then: str
    changes: tuple[TypedChange, ...]
    passes: bool


class _TypedStep(NamedTuple):
    """All that a step says, as a key to what it was read as."""

    name: str
    throw: tuple[tuple[str, int], ...]
    rules: tuple[_TypedRule, ...]
    add: tuple[str, str] | None
    choose: tuple[str, ...]
    only: tuple[Typed, ...]
    rethrow: bool
    secret: bool


def read_step(step: StepDraft, context: Context, pieces: Mapping[PieceDraft, Piece], names: Mapping[Then, str]) -> Step:
    # A piece is missing only while the edit that brought it is held back.
    if (step.kind is StepKind.THROW and not step.throw) or any(part.piece not in pieces for part in step.throw):
        raise RulesError("This throws a piece that is not in force yet.", "throw")
    throw = tuple((pieces[part.piece].name, part.count) for part in step.throw)
    rules = tuple(
        _TypedRule(
            tuple(map(ConditionDraft.typed, rule.when)),
            names.get(rule.then, NOTHING),
            tuple(map(ChangeDraft.typed, rule.changes)),
            rule.passes,
        )
        for rule in step.rules
    )
    add, only = step.add.key if step.add else None, tuple(map(ConditionDraft.typed, step.only))
    typed = _TypedStep(
        step.name.strip(), throw, rules, add, options_of(step, context.counters), only, step.rethrow, step.secret
    )
    return _read_step(typed, context)


def options_of(step: StepDraft, counters: Collection[str]) -> tuple[str, ...]:
    names: list[str] = []
    for number, option in enumerate(step.options, 1):
        with at("choose", Nth("option", number)):
            names += option.read()
            if clash := next((name for name in names if name_key(name) in counters), None):
                raise InputError(f"There is already a counter called “{clash}”.")
            try:
                _offer(tuple(names))
            except RulesError as fault:
                raise InputError(fault.cause) from None
    return tuple(names)


@lru_cache(maxsize=256)
def _read_options(text: str) -> tuple[str, ...]:
    if not text.strip():
        raise InputError("Type an option, such as Hold, or numbers such as 1-3.")
    # A field is for one option, so "Roll again" and "Take 2" are names, though in a list of faces they might not be.
    if re.fullmatch(r"[^\W\d]\w+(?: [\w'’]+)+[?!]?", said := " ".join(text.split())) and " or " not in said.lower():
        return (read_name(quote(said)),)
    return read_options(from_region(text))


@lru_cache(maxsize=256)
def _offer(names: tuple[str, ...]) -> Piece | None:
    return Step("Choice", (), (), choose=names).offer


@lru_cache(maxsize=4 * limits.MOST_STEPS)
def _read_step(step: _TypedStep, context: Context) -> Step:
    with at("only"):
        only = read_when(step.only, context)
    with at("add"):
        add = read_reading(*step.add, context) if step.add else None
    rules = read_each("rule", step.rules, lambda rule: _read_rule(rule, context))
    return Step(step.name, step.throw, rules, add, step.choose, only, step.rethrow, step.secret)


@lru_cache(maxsize=2 * limits.MOST_RULES)
def _read_rule(rule: _TypedRule, context: Context) -> Rule:
    when = read_when(rule.when, context)
    return Rule(when, rule.then, read_each("change", rule.changes, lambda it: read_change(it, context)), rule.passes)
