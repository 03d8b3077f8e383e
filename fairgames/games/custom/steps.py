"""A step of a custom game: what is thrown or chosen, and the rules that say what follows."""

import re
from enum import Enum, auto
from functools import cached_property, lru_cache, partial

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from fairgames.common.errors import InputError, RulesError, at
from fairgames.common.names import check_text, same_name
from fairgames.common.numbers import check_count, write_number
from fairgames.games.custom.comparisons import Comparison, asks_the_same, comparison_in, letters_in
from fairgames.games.custom.faces import Face, make_face, read_contents
from fairgames.games.custom.formulas import PLACES
from fairgames.games.custom.limits import LONGEST_LABEL, MOST_CONDITIONS, MOST_OPTIONS, MOST_STEPS, MOST_THROWN
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading, Seen, Thrown
from fairgames.games.custom.results import Result
from fairgames.games.custom.scope import CHOICE, PLAIN, Scope
from fairgames.games.custom.values import Values
from fairgames.games.lists import outside_quotes, unquote


class Condition(Struct, frozen=True):
    """A test of a throw: that a reading is one of these values.

    Whether `more than A` names a piece or a face depends on what is thrown, so a game sets `compared`: see `about`.
    """

    reading: Reading
    values: Values
    compared: Comparison | None = None

    @property
    def tested(self) -> "Condition":
        """The same test, with values that name no piece or counter."""
        return _tested(self.reading, self.compared) if self.compared else self

    def about(self, thrown: Thrown, scope: Scope = PLAIN) -> "Condition":
        reading = self.reading.about(scope)
        compared = comparison_in(self.values, thrown, scope.names, scope.options if reading.kind == CHOICE else ())
        return (
            self if (reading, compared) == (self.reading, self.compared) else Condition(reading, self.values, compared)
        )

    def holds(self, seen: Seen) -> bool:
        tested = self.tested
        return tested.values.holds(tested.reading.of(seen))

    def check(self, thrown: Thrown, scope: Scope = PLAIN) -> None:
        """Refuse it if it means nothing for these pieces."""
        lettered, names = (self.compared.lettered, self.compared.names) if self.compared else ((), ())
        self.tested.reading.check(thrown, scope)
        self.reading.check_values(self.values, thrown, frozenset(term.text for term in lettered), scope)
        for term in lettered:
            wordy = [it for it in letters_in(term, names) if it in PLACES and not thrown[PLACES[it]].numbers]
            if wordy and not (asks_the_same(term, names) and self.reading.kind in ("piece", CHOICE)):
                raise InputError(f"A number is needed here, and piece {wordy[0]} shows none.")


@lru_cache(maxsize=1_024)
def _tested(reading: Reading, compared: Comparison) -> Condition:
    return Condition(Reading(reading.text, compared, reading.names), Values("1"))


class Rule(Struct, frozen=True):
    """A line of a step: if all of `when` hold, what `then` names follows. `CustomGame.then` says what that is.

    In between, it `sets` counters, which it names as readings do, and perhaps `passes` the turn.
    """

    when: tuple[Condition, ...]
    then: str
    sets: tuple[tuple[str, Reading], ...] = ()
    passes: bool = False

    def __post_init__(self) -> None:
        if len(self.when) > MOST_CONDITIONS:
            raise RulesError(f"A rule has at most {MOST_CONDITIONS} conditions.", "when")
        if self.sets:
            force_setattr(self, "sets", tuple((same_name(name), reading) for name, reading in self.sets))
            if len(dict(self.sets)) < len(self.sets):
                raise RulesError("A rule sets each counter once.", "set")

    def holds(self, seen: Seen) -> bool:
        return all(condition.holds(seen) for condition in self.when)


class NextStep(Struct, frozen=True, gc=False):
    """The step that a rule goes on to."""

    place: int
    name: str


Then = NextStep | Result
"""What follows a rule: the go carries on, or it ends."""


class StepKind(Enum):
    """What a step does before its rules: throw, ask for a choice, let the player keep and throw again, or nothing."""

    THROW = auto()
    CHOOSE = auto()
    RETHROW = auto()
    RULES = auto()


class Step(Struct, frozen=True, dict=True, cache_hash=True):
    """A throw or a choice, and its rules. `throw` is how many of each piece, and `add` goes on the score before them.

    `choose` has the options as a file writes them. `only` limits those, or the throws that can come up.
    """

    name: str
    throw: tuple[tuple[str, int], ...]
    rules: tuple[Rule, ...]
    add: Reading | None = None
    choose: tuple[str, ...] = ()
    only: tuple[Condition, ...] = ()
    rethrow: bool = False
    secret: bool = False

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_LABEL)
        with at("throw"):
            if len(dict(self.throw)) < len(self.throw):
                raise RulesError("Name each piece once, with how many of it are thrown.")
            for name, count in self.throw:
                with at(name[:40]):
                    check_count(count, 1, MOST_THROWN)
            if self.size > MOST_THROWN:
                raise RulesError(f"This throws {write_number(self.size)} pieces, and the limit is {MOST_THROWN}.")
        if bool(self.throw) + bool(self.choose) + self.rethrow > 1:
            raise RulesError("A step does one thing: throw, choose or rethrow. Give each a step of its own.")
        if self.secret and not self.throw:
            raise RulesError("Only a throw can be secret.", "secret")
        if self.only and not (self.throw or self.choose):
            raise RulesError("“only” limits a throw or a choice, and this step has neither.", "only")
        if len(self.only) > MOST_CONDITIONS:
            raise RulesError(f"This has at most {MOST_CONDITIONS} conditions.", "only")
        if self.choose:
            with at("choose"):
                force_setattr(self, "choose", tuple(name for name, _ in _offer(self.choose).contents))

    @cached_property
    def kind(self) -> StepKind:
        if self.throw:
            return StepKind.THROW
        if self.choose:
            return StepKind.CHOOSE
        return StepKind.RETHROW if self.rethrow else StepKind.RULES

    @property
    def throws(self) -> bool:
        """Whether it throws, or throws again."""
        return bool(self.throw) or self.rethrow

    @property
    def asks(self) -> bool:
        """Whether the player has a choice to make."""
        return bool(self.choose) or self.rethrow

    @cached_property
    def offer(self) -> Piece | None:
        """Its options as the faces of a piece, so that values name them as they do faces."""
        return _offer(self.choose) if self.choose else None

    @cached_property
    def options(self) -> tuple[Face, ...]:
        return self.offer.faces if self.offer else ()

    @property
    def size(self) -> int:
        """How many pieces are thrown."""
        return sum(count for _, count in self.throw)

    @property
    def falls_through(self) -> bool:
        """Whether it lacks an "otherwise", so that no rule may hold."""
        return all(rule.when for rule in self.rules)

    def first_rule(self, seen: Seen) -> int | None:
        """The place of the rule that decides."""
        return next((place for place, rule in enumerate(self.rules) if rule.holds(seen)), None)


def read_options(text: str) -> tuple[str, ...]:
    """Read `Roll, Hold`, `Roll or Hold` or `1-3`."""
    listed = read_contents(outside_quotes(text, partial(re.sub, r",? or ", ", ")))
    if any(weight != 1 for _, weight in listed):
        raise InputError("List each option once, with no count or probability.")
    return tuple(name for name, _ in listed)


# Rules are rebuilt at each keystroke, and most of their steps stay as they were.
@lru_cache(maxsize=2 * MOST_STEPS)
def step_about(step: Step, thrown: Thrown, scope: Scope = PLAIN) -> Step:
    """With each of its conditions and readings `about` these pieces."""

    def about(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        return tuple(each.about(thrown, scope) for each in conditions)

    rules = tuple(
        Rule(about(rule.when), rule.then, tuple((name, it.about(scope)) for name, it in rule.sets), rule.passes)
        for rule in step.rules
    )
    parts = rules, step.add and step.add.about(scope), about(step.only)
    return (
        step if parts == (step.rules, step.add, step.only) else replace(step, rules=rules, add=parts[1], only=parts[2])
    )


@lru_cache(maxsize=2 * MOST_STEPS)
def _offer(options: tuple[str, ...]) -> Piece:
    if len(options) > MOST_OPTIONS:
        raise RulesError(f"There are {write_number(len(options))} options, and the limit is {MOST_OPTIONS}.")
    seen = set()
    for name in options:
        check_text(unquote(name) or name, LONGEST_LABEL)
        if (key := make_face(name, 1, card=False).key) in seen:
            raise RulesError(f"“{name}” is listed twice.")
        seen.add(key)
    return Piece(CHOICE, "spinner", tuple((name, 1) for name in options))
