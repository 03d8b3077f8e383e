"""Turns readings and conditions into terms."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.positions.codes import Domain
from fairgames.analysis.exact.custom.positions.facts import HAND, Fact, Hand, Hands
from fairgames.analysis.exact.custom.positions.terms import Term, Terms
from fairgames.common.graphs import reachable
from fairgames.games.custom.comparisons import Comparison
from fairgames.games.custom.counters import OTHER
from fairgames.games.custom.faces import Exact, exact
from fairgames.games.custom.formulas import Formula, Operation, work_out
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.scope import CHOICE, PLAYER
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Value, Values, number_of

ALWAYS_NUMBERS = ("counter", "score", "throws", PLAYER, "total", "count", "alike", "different", "run", "top", "bottom")


class Slot(NamedTuple):
    """A counter, or for one that each player has, that of the player so many seats after the one whose turn it is."""

    counter: str
    seat: int = 0


class Bag(NamedTuple):
    """What is left in the bag at this place."""

    place: int


Key = Slot | Bag | Fact | Literal["score", "throws", "player", "choice", "held", "kept", "end"]
"""What a variable stands for."""


class Variables(Terms):
    """A game's variables: each as it is before a move, and as it is `thrown` or chosen in it."""

    def __init__(self, rules: CustomGame, effort: Effort) -> None:
        super().__init__(effort)
        self.rules, self.hands = rules, Hands(rules)
        self.keys: dict[Term, Key] = {}
        self._variables: dict[tuple[Key, bool], Term] = {}
        self._domains: dict[Hashable, Domain] = {}
        self.asked_of_throws: list[Values] | None = []
        """All that is asked of the number of throws, or None if the number itself is read."""
        steps = rules.steps
        self.before_any_throw = reachable([0], lambda step: () if steps[step].throw else rules.next_steps[step])

    def variable(self, key: Key, *, thrown: bool = False) -> Term:
        if (key, thrown) not in self._variables:
            shared = key._replace(seat=0) if isinstance(key, Slot) else key
            truth = isinstance(key, Fact) and key.values
            domain = self.truth if truth else self._domains.setdefault(shared, Domain())
            self._variables[key, thrown] = term = Term(domain, new=thrown)
            self.keys[term] = key
        return self._variables[key, thrown]

    def slot(self, name: str) -> Slot:
        """Of a reading such as `bank` or `other bank`."""
        return Slot(name.removeprefix(OTHER), name.startswith(OTHER) % self.rules.players)


class Reader(NamedTuple):
    """One moment of a step: the terms that have `changed` since it began, and whether it has `thrown` by now.

    A `public` one reads as a strategy does.
    """

    terms: Variables
    step: int
    changed: dict[Key, Term]
    thrown: bool = False
    public: bool = False

    def __call__(self, key: Key) -> Term:
        return self.changed.get(key) or self.terms.variable(key, thrown=self.thrown and isinstance(key, Fact))

    def after(self, changes: dict[Key, Term]) -> "Reader":
        return self._replace(changed=self.changed | changes)

    def test(self, condition: Condition) -> Term:
        terms, reading, values = self.terms, condition.tested.reading, condition.tested.values
        if self.thrown and reading.reads_faces and not reading.from_go:
            return self(Fact(reading, values=values))
        if reading.kind == "throws" and terms.asked_of_throws is not None:
            terms.asked_of_throws.append(values)
            return terms.of(values.holds, self("throws"), domain=terms.truth)
        return terms.of(values.holds, self.value(reading), domain=terms.truth, cost=1 + len(values.terms))

    def number(self, reading: Reading) -> Term:
        if reading.kind == "piece":
            return self(Fact(reading, number=True, public=self.public))
        return self.terms.of(number_of, self("choice")) if reading.kind == CHOICE else self.value(reading)

    def value(self, reading: Reading) -> Term:
        terms = self.terms
        if reading.reads_faces and not reading.from_go:
            return self(Fact(reading, public=self.public))
        if compared := reading.compared:
            # A number says all that a face does, unless words are asked for or can come up.
            plain = len(compared.lettered) == len(compared.values.terms)
            operands = [self.number(it) if plain and self.is_number(it) else self.value(it) for it in reading.operands]
            return terms.of(_compared, *operands, given=(reading,), cost=10)
        if reading.counted_by:
            return self._count_by(reading, reading.counted_by)
        match reading.kind:
            case "formula":
                return self._formula(reading.formula or 0, {operand.text: operand for operand in reading.operands})
            case "counter":
                return self(terms.slot(reading.text))
            case "player":
                return terms.of(seat_after, self("player"), given=(terms.rules.players, reading.text != PLAYER))
            case "throws":
                terms.asked_of_throws = None
                return self("throws")
            case "score":
                return self("score")
        return self("choice")

    def named(self, compared: Comparison | None) -> list[Term]:
        return [self.value(Reading(text)) for text in compared.letters] if compared else []

    def is_number(self, reading: Reading) -> bool:
        """Whether it is sure to give one."""
        rules, step = self.terms.rules, self.terms.rules.steps[self.step]
        if reading.kind == "formula":
            return not reading.divides and all(map(self.is_number, reading.operands))
        if reading.kind in ALWAYS_NUMBERS:
            return True
        if reading.kind == CHOICE:
            return "choice" in self.changed and all(option.number is not None for option in step.options)
        if self.public or (self.step in self.terms.before_any_throw and not step.throws):
            return False
        throws = [rules.thrown[source] for source in rules.sources[self.step]]
        long_enough = all(len(thrown) > max(reading.places, default=0) for thrown in throws)
        return long_enough and not any(piece.has_words for thrown in throws for piece in set(thrown))

    def _formula(self, formula: Formula, operands: dict[str, Reading]) -> Term:
        """One operation at a time, so that no table has more than two sides."""
        if isinstance(formula, Operation):
            sides = (self._formula(side, operands) for side in (formula.left, formula.right))
            return self.terms.of(worked_out, *sides, given=(Operation(formula.sign, "left", "right"),))
        return self.number(operands[formula]) if isinstance(formula, str) else self.terms.constant(formula)

    def _count_by(self, reading: Reading, compared: Comparison) -> Term:
        """A step's own throw is counted for what the counters hold. Any other count needs the whole hand."""
        terms = self.terms
        start = Reader(terms, self.step, {})
        if self.thrown and terms.rules.steps[self.step].throw and self.named(compared) == start.named(compared):
            return self(Fact(reading))
        hand = self(HAND._replace(public=self.public))
        return terms.of(_counted, hand, *self.named(compared), given=(terms.hands, compared), cost=25)


def seat_after(players: int, seats: int, player: int) -> int:
    """Players are numbered from 1."""
    return (player + seats - 1) % players + 1


def worked_out(operation: Operation, left: Exact | None, right: Exact | None) -> Exact | None:
    if left is None or right is None or (operation.sign == "/" and not right):
        return None
    number: Exact = work_out(operation, {"left": left, "right": right})
    return exact(number) if isinstance(number, Fraction) else number


def fits(values: Values, compared: Comparison | None, value: Value, *named: Any) -> bool:
    """`named` are what the comparison's letters stand for."""
    return compared.holds(value, dict(zip(compared.letters, named, strict=True))) if compared else values.holds(value)


def _compared(reading: Reading, *values: Value) -> Value:
    return reading.given(values)


def _counted(hands: Hands, compared: Comparison, hand: Hand, *named: Value) -> int:
    return sum(fits(compared.values, compared, face, *named) for face in hands.faces_in(hand))
