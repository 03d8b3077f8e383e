"""The facts of a throw that the rules need, and the ways that they can fall together."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import Any, NamedTuple

from fairgames.analysis.exact.custom.bags import MergedBag
from fairgames.analysis.exact.custom.counting import ThrowCounter
from fairgames.analysis.exact.custom.effort import THROW_TOO_LARGE, Effort
from fairgames.analysis.exact.custom.masks import RuleMasks
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.trackers import Count, Dealt, ShownFace, Tracker
from fairgames.common.work import Work
from fairgames.games.custom.checks import can_read
from fairgames.games.custom.faces import Face, name_key
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading, Seen
from fairgames.games.custom.state import Bags, Shown
from fairgames.games.custom.values import Value, Values, number_of

Hand = tuple[int, ...]
"""Faces, by their places in `Hands.faces`: in order of letter if that matters, and otherwise rising."""
MOST_KEEPS = 40_000
OPEN = -1
"""In an ordered hand, a letter that is not kept."""


class Fact(NamedTuple):
    """Something about a throw: what a `reading` gives, or only its `number`, or whether it is one of some `values`.

    With no reading it is the whole hand. A `public` fact takes a secret throw for no throw at all.
    """

    reading: Reading | None = None
    number: bool = False
    values: Values | None = None
    public: bool = False

    def of(self, faces: Sequence[Face]) -> Hashable:
        assert self.reading
        value = self.reading.of(Seen(faces))
        return self.values.holds(value) if self.values else number_of(value) if self.number else value


HAND = Fact()


@lru_cache(maxsize=64)
def merged(piece: Piece) -> list[Face]:
    """For each of its faces, the one in `distinct` that stands for it."""

    def key(face: Face) -> Hashable:
        return face.key if face.numeral and not face.rank else name_key(face.written)

    distinct = {key(face): face for face in piece.distinct}
    return [distinct.get(key(face), face) for face in piece.faces]


class Hands:
    """A game's throws as hands, in which a face that is listed twice is one face."""

    def __init__(self, rules: CustomGame) -> None:
        self._rules = rules
        self.ordered = False
        self.faces: list[Face] = []
        self.places: dict[Piece, dict[Face, int]] = {}
        for piece in rules.pieces:
            self.places[piece] = {face: place for place, face in enumerate(piece.distinct, len(self.faces))}
            self.faces += piece.distinct
        self._rethrown = cache(self._fresh)

    def shown(self, step: int, shown: Shown) -> Hand:
        """In order of letter."""
        pairs = zip(self._rules.thrown[step], shown, strict=True)
        return tuple(self.places[piece][merged(piece)[place]] for piece, place in pairs)

    def held(self, hand: Iterable[int]) -> Hand:
        return tuple(hand if self.ordered else sorted(hand))

    def faces_in(self, hand: Hand) -> tuple[Face, ...]:
        return tuple(self.faces[place] for place in hand if place != OPEN)

    def kept(self, hand: Hand, mask: int) -> Hand:
        """What a bit mask of its letters keeps."""
        letters = [place if mask >> letter & 1 else OPEN for letter, place in enumerate(hand)]
        return tuple(letters) if self.ordered else tuple(sorted(place for place in letters if place != OPEN))

    def mask(self, hand: Hand, kept: Hand) -> int:
        """The first that keeps this."""
        if self.ordered:
            return sum(1 << letter for letter, place in enumerate(kept) if place != OPEN)
        return sum(1 << letter for letter, it in enumerate(hand) if hand[:letter].count(it) < kept.count(it))

    def keeps(self, hand: Hand, effort: Effort) -> list[tuple[Hand, int]]:
        """All that can be kept of it, in the order of their masks, with how many masks keep each."""
        parts: list[list[tuple[Hand, int]]]
        if self.ordered:
            parts = [[((OPEN,), 1), ((face,), 1)] for face in hand]
        else:
            counts = Counter(hand).items()
            parts = [[((face,) * some, comb(count, some)) for some in range(count + 1)] for face, count in counts]
        if prod(map(len, parts)) > MOST_KEEPS:
            raise TooLargeError(effort.refusal)
        keeps: list[tuple[Hand, int]] = [((), 1)]
        for part in parts:
            keeps = [(kept + more, ways * masks) for more, masks in part for kept, ways in keeps]
        return keeps

    def rethrown(self, step: int, kept: Hand, effort: Effort) -> Iterator[tuple[Hand, int]]:
        """Each hand that throwing the others can give, with its ways."""
        thrown = self._rules.thrown[step]
        count, faces = len(thrown) - len(self.faces_in(kept)), len(thrown[0].distinct)
        effort.foresee(5 * (faces**count if self.ordered else comb(faces + count - 1, count)))
        for new, ways in self._fresh(thrown[0], count) if self.ordered else self._rethrown(thrown[0], count):
            if self.ordered:
                others = iter(new)
                yield tuple(next(others) if place == OPEN else place for place in kept), ways
            else:
                yield tuple(sorted(kept + new)), ways

    def _fresh(self, piece: Piece, count: int) -> Iterable[tuple[Hand, int]]:
        def weight(hand: Hand) -> int:
            return prod(self.faces[place].weight for place in hand)

        places = self.places[piece].values()
        if self.ordered:
            return ((hand, weight(hand)) for hand in product(places, repeat=count))
        return [
            (hand, weight(hand) * factorial(count) // prod(map(factorial, map(hand.count, set(hand)))))
            for hand in combinations_with_replacement(places, count)
        ]


class _AllFaces(Tracker):
    """A tracker of the whole hand, as pairs of a letter and a face. Unless `ordered`, every letter is 0."""

    start: tuple[tuple[int, int], ...] = ()
    few_values = False

    def __init__(self, hands: Hands, size: int, *, ordered: bool) -> None:
        self._hands, self.places = hands, tuple(range(size)) if ordered else ()

    def mark(self, piece: Piece, face: Face, place: int | None) -> Hashable:
        return place if self.places else 0, self._hands.places[piece][face]

    def take(self, held: tuple[tuple[int, int], ...], dealt: Dealt, left: int) -> Hashable:
        return tuple(sorted([*held, *(mark for mark, count in dealt for _ in range(count))]))

    def value(self, held: tuple[tuple[int, int], ...]) -> Hand:
        return tuple(face for _, face in held)


class _CountBy(Count):
    """A count of the faces that fit what some counters now hold. Until it is told that, it tells every face apart."""

    named: Mapping[str, Value] | None = None

    def mark(self, piece: Piece, face: Face, place: int | None) -> Hashable:
        assert self.reading.counted_by
        return face if self.named is None else self.reading.counted_by.holds(face, self.named)


class FactCounter(ThrowCounter):
    """The counter of the ways that a step's throw gives each list of `facts`."""

    def __init__(self, rules: CustomGame, place: int, facts: Sequence[Fact], hands: Hands, effort: Effort) -> None:
        super().__init__(rules, place, effort)
        self._facts, self._hands = facts, hands
        asked: dict[Reading, list[tuple[int, Values]]] = {}
        exact: dict[Fact, Reading] = {}
        own: dict[Fact, Tracker] = {}
        # What a later step reads may not suit this throw, and is then read from the hand as play reads it.
        self._from_hand: set[Fact] = set()
        for bit, fact in enumerate(facts, 1):
            if not (reading := fact.reading):
                self._from_hand.add(fact)
            elif fact.public and self.step.secret:
                continue
            elif reading.counted_by:
                own[fact] = _CountBy(reading, self._thrown, RuleMasks([], effort), exact=True)
            elif not can_read(reading, self._thrown):
                self._from_hand.add(fact)
            elif fact.values:
                asked.setdefault(reading, []).append((bit, fact.values))
                self._watched |= 1 << bit
            elif reading.kind == "piece" and not (fact.number and self._thrown[reading.places[0]].numbers):
                own[fact] = ShownFace(reading.places[0])
            else:
                exact[fact] = reading
        ordered = hands.ordered or any(fact.reading and fact.reading.places for fact in self._from_hand)
        whole = [_AllFaces(hands, len(self._thrown), ordered=ordered)] if self._from_hand else []
        by_reading = self._track(asked, list(exact.values()), [*own.values(), *whole])
        own |= {fact: by_reading[reading] for fact, reading in exact.items()}
        own |= {fact: tracker for tracker in whole for fact in self._from_hand}
        self._at = {fact: self.trackers.index(tracker) for fact, tracker in own.items()}
        self._counted = False

    @property
    def dealt_from(self) -> MergedBag | None:
        """The bag, if the throw is one draw from it, and its kinds of face always keep their places."""
        bags = [bag for bag in self._own.values() if not bag.families]
        return bags[0] if bags and len(self._thrown) == 1 else None

    def effects(self, bags: Bags, named: Mapping[str, Value]) -> Work[dict[tuple[Hashable, ...], int]]:
        """The ways to each list of the facts followed by the bags. `named` has the counters that counts go by."""
        for tracker in self.trackers:
            if isinstance(tracker, _CountBy):
                tracker.named = named
                self._lone.clear()
        refusal = self._effort.refusal
        if not self._counted:
            self._effort.refusal, self._counted = THROW_TOO_LARGE.format(step=self.step.name), True
        ways, _ = yield from self._ways(bags)
        effects: dict[tuple[Hashable, ...], int] = {}
        cost = 4 + 2 * len(self._facts) + sum(map(len, bags)) // 4
        for held, count in ways.items():
            standing = self._watched
            for tracker, value in zip(self.trackers, held, strict=False):
                standing &= tracker.standing(value)
            facts = (self._read(fact, held, standing >> bit & 1) for bit, fact in enumerate(self._facts, 1))
            effect = (*facts, *self._left(held, bags))
            effects[effect] = effects.get(effect, 0) + count
            if self._effort.spend(cost):
                yield
        self._effort.refusal = refusal
        return effects

    def _read(self, fact: Fact, held: tuple[Any, ...], stands: int) -> Hashable:
        if (at := self._at.get(fact)) is None:
            return fact.of(()) if fact.public else bool(stands)
        value = self.trackers[at].reads(held[at])
        if fact in self._from_hand:
            return fact.of(self._hands.faces_in(value)) if fact.reading else self._hands.held(value)
        return number_of(value) if fact.number else value
