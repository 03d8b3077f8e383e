"""What is left in a bag or a deck between throws, kept only as finely as the rules can tell."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import accumulate, pairwise

from fairgames.analysis.exact.custom.trackers import Dealt, Tracker
from fairgames.games.custom.faces import Face
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.state import Left

Taken = tuple[tuple[int, int], ...]
"""Places in a `Left`, each with how many were drawn."""


class MergedBag:
    """A bag in which the faces that the rules cannot tell apart, those of one of the `kinds`, are one face.

    If `matched`, the rules also ask which are alike. A kind is then a family of faces that can stand in for one
    another, so their weights are kept sorted: with a king gone, the deck is as it is with a queen gone.
    """

    def __init__(self, piece: Piece, kinds: Mapping[Face, Hashable], *, matched: bool, alone: bool) -> None:
        merged: dict[tuple[Hashable, Hashable], list[Face]] = {}
        for face, kind in kinds.items():
            merged.setdefault((kind, face.key if matched else None), []).append(face)
        sharing = Counter(key for _, key in merged)
        families: dict[Hashable, list[tuple[int, Face]]] = {}
        for (kind, key), faces in merged.items():
            family = families.setdefault((kind, None if alone and sharing[key] == 1 else key), [])
            family.append((sum(face.weight for face in faces), faces[0]))
        members = [member for family in families.values() for member in sorted(family, key=lambda pair: pair[0])]
        groups = {faces[0]: faces for faces in merged.values()}
        self._place_of = {face: place for place, (_, first) in enumerate(members) for face in groups[first]}
        ends = list(pairwise([0, *accumulate(map(len, families.values()))]))
        self.piece = piece
        self.faces = [face for _, face in members]
        self.full: Left = tuple(weight for weight, _ in members)
        self._firsts = [start for start, end in ends for _ in range(start, end)]
        self.families = [slice(start, end) for start, end in ends if end - start > 1]

    def places(self, left: Left) -> dict[Face, int]:
        """Where to take each face from. Those of one family and weight share the first of their places."""
        return {face: left.index(left[place], self._firsts[place]) for place, face in enumerate(self.faces)}

    def without(self, left: Left, taken: Taken) -> Left:
        after = list(left)
        for place, count in taken:
            while after[place] != left[place]:
                place += 1
            after[place] -= count
        return self._in_order(after)

    def holding(self, counts: Iterable[tuple[Face, int]]) -> Left:
        """The bag in which so many of each of its piece's `distinct` faces are left."""
        left = [0] * len(self.full)
        for face, count in counts:
            left[self._place_of[face]] += count
        return self._in_order(left)

    def _in_order(self, left: list[int]) -> Left:
        for family in self.families:
            left[family] = sorted(left[family])
        return tuple(left)


class Drawn(Tracker):
    """A tracker of what a throw takes out of a bag that a later throw draws from. Set `now` before each throw."""

    start: Taken = ()
    few_values = False

    def __init__(self, bag: MergedBag) -> None:
        self.bag = bag
        # The faces of a family share a mark, but what is drawn of each must be kept apart.
        self.matching = bool(bag.families)
        self.now: dict[Face, int] = {}

    def mark(self, piece: Piece, face: Face, place: int | None) -> Hashable:
        return self.now[face] if piece is self.bag.piece else None

    def take(self, held: Taken, dealt: Dealt, left: int) -> Hashable:
        taken: dict[int, int] = {}
        for place, count in dealt:
            if place is not None:
                taken[place] = taken.get(place, 0) + count
        return tuple(sorted((*held, *taken.items())))
