"""The working for one throw of like pieces: by combinations, by the binomial formula, or by the complement.

It is worked out apart from the solver, and is offered only if it comes to the solver's answer.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise
from math import comb, factorial, isclose, perm, prod
from typing import NamedTuple

from msgspec.structs import replace

from fairgames.analysis.joint import JointDistribution
from fairgames.common.numbers import write_number
from fairgames.games.custom.expressions import Expression, holds, names_in
from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.weights import REST
from fairgames.sheets.diagrams.focus import happened_with
from fairgames.sheets.diagrams.words import faces_label
from fairgames.sheets.odds.working import MOST_WAYS
from fairgames.sheets.questions.figures import MINUS, ChanceWriter, joined

# With fewer, a class draws the tree or the grid, and those tell the order.
LEAST_UNORDERED = 3
MOST_TERMS = 6
MOST_FACES_TRIED = 20_000
_MATCHING = {"alike", "different"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_Split = tuple[int, ...]
"""How many of a throw come from each group of faces."""


class Method(NamedTuple):
    """A way to a probability: what to do, the `sums` in figures, and the `chance` that they come to."""

    words: str
    sums: Sequence[str]
    chance: Fraction
    preferred: bool = False
    """Whether it is taught even where a tree could be drawn."""


def as_selections(rules: CustomGame, joint: JointDistribution, question_names: Sequence[str]) -> JointDistribution:
    """The same chances, with a handful from a bag counted once and not in every order, as combinations count it.

    If only other questions tell the order, neither count would suit both the working and the picture.
    """
    if not rules.is_plain:
        return joint
    piece, size = rules.thrown[0][0], rules.steps[0].size
    handful = _like_pieces(rules) and piece.stays_out and size >= LEAST_UNORDERED
    if not handful or joint.outcomes != perm(piece.size, size) or _ordered(_readings(rules, question_names)):
        return joint
    if _ordered(rules.all_readings(0)):
        return replace(joint, counted=False)
    return replace(joint, weights={outcome: ways // factorial(size) for outcome, ways in joint.weights.items()})


def method_for(writer: ChanceWriter, ask: Expression) -> Method | None:
    rules, names = writer.rules, names_in(ask)
    if not rules.is_plain:
        return None
    piece, size = rules.thrown[0][0], rules.steps[0].size
    if not _like_pieces(rules) or (piece.stays_out and size > piece.size):
        return None
    draw = _Draw(writer, ask)
    kinds = {reading.kind for reading in _readings(rules, names)}
    methods = [draw.one_pick] if size == 1 else []
    if size > 1 and kinds and kinds <= _MATCHING:
        methods.append(draw.all_different)
    if size > 1 and kinds and kinds <= {"count", *_MATCHING}:
        methods.append(draw.by_groups)
    answer = Fraction(writer.joint.weight(ask), writer.joint.total)
    for method in methods if 0 < answer < 1 else ():
        found = method()
        if found and (found.chance == answer if writer.joint.exact else isclose(found.chance, answer, rel_tol=1e-7)):
            return found
    return None


def _like_pieces(rules: CustomGame) -> bool:
    return rules.one_throw and len(rules.steps[0].throw) == 1


def _readings(rules: CustomGame, names: Sequence[str]) -> list[Reading]:
    """All that decides whether these events and results happen."""
    events = {event.name: event.readings for event in rules.events}
    ruling = [condition.tested.reading for rule in rules.steps[0].rules for condition in rule.when]
    return [each for name in names for reading in events.get(name, ruling) for each in reading.inputs]


def _ordered(readings: Sequence[Reading]) -> bool:
    return any(reading.places for reading in readings)


class _Draw:
    """One throw of like pieces, and what is asked of it."""

    def __init__(self, writer: ChanceWriter, ask: Expression) -> None:
        rules, names = writer.rules, names_in(ask)
        self._writer, self._ask, self._readings = writer, ask, _readings(rules, names)
        self._rules = replace(rules, events=tuple(it for it in rules.events if it.name in names), questions=())
        self._piece, self._size = rules.thrown[0][0], rules.steps[0].size

    def one_pick(self) -> Method | None:
        """From probabilities as typed. "The rest" is what the others leave."""
        piece = self._piece
        if not piece.chances or len(piece.faces) > 2 * MOST_TERMS:
            return None
        typed = zip(piece.faces, piece.chances, strict=True)
        rest = any(chance == REST and self._holds([face]) for face, chance in typed)
        faces = [face for face in piece.faces if face.weight and self._holds([face]) != rest]
        chances = [Fraction(face.weight, piece.size) for face in faces]
        figures = [self._writer.share(chance) for chance in chances]
        if rest:
            sums = joined(MINUS, [self._writer.certain(figures), *figures])
            return Method("It has what the others leave:", [sums], 1 - sum(chances, Fraction()))
        if len(faces) < 2:
            return None
        return Method("Add the probability of each way:", [joined(" + ", figures)], sum(chances, Fraction()))

    def all_different(self) -> Method | None:
        """The birthday problem."""
        groups = self._groups()
        each, *others = {sum(face.weight for face in group) for group in groups}
        if others or len(groups) < self._size:
            return None
        steps = [((len(groups) - turn) * each, self._left(self._piece.size, turn)) for turn in range(self._size)]
        sums = joined(" × ", _elided([f"{ways}/{out_of}" for ways, out_of in steps]))
        chance = prod((Fraction(*step) for step in steps), start=Fraction(1))
        if self._holds([group[0] for group in groups[: self._size]]):
            return Method("Each must differ from those before it, so multiply:", [sums], chance)
        words = "Complement: take from 1 the probability that all are different."
        return Method(words, [f"1{MINUS}{sums}"], 1 - chance, preferred=True)

    def by_groups(self) -> Method | None:
        """Add a term for each split that is asked for; or for each that is not, if those are fewer."""
        groups, size = self._groups(), self._size
        if comb(size + len(groups) - 1, size) * size > MOST_FACES_TRIED:
            return None
        sizes = [sum(face.weight for face in group) for group in groups]
        splits: dict[bool, list[_Split]] = {True: [], False: []}
        for places in combinations_with_replacement(range(len(groups)), size):
            split = tuple(map(Counter(places).__getitem__, range(len(groups))))
            if self._chance(sizes, split):
                splits[self._holds([groups[place][0] for place in places])].insert(0, split)
        opposite = len(splits[False]) < len(splits[True])
        terms = splits[not opposite]
        shortcut = opposite and len(terms) == 1 and size in terms[0]
        in_a_run = len(groups) == 2 and all(high[0] - low[0] == 1 for low, high in pairwise(terms))
        if (size < LEAST_UNORDERED and not shortcut) or (len(terms) > MOST_TERMS and not in_a_run):
            return None
        labels = [self._label(group) for group in groups]
        words, sums = (self._combinations if self._piece.stays_out else self._binomial)(sizes, labels, terms)
        chance = sum((self._chance(sizes, split) for split in terms), Fraction())
        preferred = shortcut or self._piece.stays_out
        if not opposite:
            return Method(words, sums, chance, preferred)
        if len(terms) > 1 and not self._piece.stays_out:
            sums = [joined("", ["(", each, ")"]) for each in sums]
        words = f"Complement: take from 1 the probability that it does not happen. {words}"
        return Method(words, [joined(MINUS, ["1", each]) for each in sums], 1 - chance, preferred)

    def _combinations(self, sizes: list[int], labels: list[str], terms: list[_Split]) -> tuple[str, list[str]]:
        whole, size = self._piece.size, self._size
        if size < LEAST_UNORDERED:
            some = sizes[terms[0].index(size)]
            return "Multiply along that path:", [" × ".join(f"{some - turn}/{whole - turn}" for turn in range(size))]
        products = [" × ".join(f"C({n}, {k})" for n, k in zip(sizes, split, strict=True) if k) for split in terms]
        top = f"({' + '.join(_elided(products))})" if len(terms) > 1 else products[0]
        sums = [f"{top} ÷ C({whole}, {size})"]
        if (outcomes := comb(whole, size)) < MOST_WAYS:
            ways = sum(prod(map(comb, sizes, split)) for split in terms)
            sums.append(f"{write_number(ways)} ÷ {write_number(outcomes)}")
        held = ", ".join(f"{write_number(count)} “{label}”" for label, count in zip(labels, sizes, strict=True))
        return f"Count the ways to choose {size} from {write_number(whole)} ({held}), in any order:", sums

    def _binomial(self, sizes: list[int], labels: list[str], terms: list[_Split]) -> tuple[str, list[str]]:
        chances = [self._writer.share(Fraction(count, self._piece.size)) for count in sizes]

        def term(split: _Split) -> str:
            lefts = [sum(split[place:]) for place in range(len(split))]
            orders = [f"C({left}, {k})" for left, k in zip(lefts, split, strict=True) if 0 < k < left]
            return joined(" × ", [*orders, *(_power(p, k) for p, k in zip(chances, split, strict=True) if k)])

        each = ", ".join(f"{chance} for “{label}”" for label, chance in zip(labels, chances, strict=True))
        name = "Binomial" if len(sizes) == 2 else "Multinomial"
        return f"{name}, with {self._size} independent trials ({each}):", [joined(" + ", _elided([*map(term, terms)]))]

    def _holds(self, faces: Sequence[Face]) -> bool:
        return holds(self._ask, happened_with(self._rules, *faces))

    def _groups(self) -> list[list[Face]]:
        """Faces that the question cannot tell apart. Those that it does not count come last."""
        by_key = any(reading.kind in _MATCHING for reading in self._readings)
        counted = [reading.counted for reading in self._readings if reading.counted]
        groups: dict[Hashable, list[Face]] = {}
        for face in sorted(self._piece.distinct, key=lambda face: [not values.holds(face) for values in counted]):
            groups.setdefault((by_key and face.key, *(values.holds(face) for values in counted)), []).append(face)
        return list(groups.values())

    def _label(self, group: list[Face]) -> str:
        counted = [reading.counted for reading in self._readings if reading.counted]
        return faces_label(group, self._piece.distinct, counted).text

    def _left(self, count: int, drawn: int) -> int:
        return count - drawn if self._piece.stays_out else count

    def _chance(self, sizes: Sequence[int], split: _Split) -> Fraction:
        if self._piece.stays_out:
            return Fraction(prod(map(comb, sizes, split)), comb(self._piece.size, self._size))
        orders = factorial(self._size) // prod(map(factorial, split))
        return Fraction(orders * prod(map(pow, sizes, split)), self._piece.size**self._size)


def _power(base: str, times: int) -> str:
    if times == 1:
        return base
    raised = str(times).translate(_RAISED)
    return joined("", ["(", base, ")", raised] if "/" in base or "%" in base else [base, raised])


def _elided(terms: list[str]) -> list[str]:
    return terms if len(terms) <= MOST_TERMS else [*terms[:2], "…", terms[-1]]
