"""Throws the pieces of many goes: from random bits, or in every way that they can fall."""

from math import prod
from typing import Protocol

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.simulate.bits import Array, Bits
from fairgames.analysis.simulate.crowd import Crowd, joined
from fairgames.analysis.simulate.numbers import distinct
from fairgames.analysis.simulate.readings import Throws
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece

MOST_LISTED = 2**16
# A throw that does not fit an `only` is made again this often. Then those that do fit are listed.
TRIES = 6
LISTED_AT_ONCE = 2**17


class Chance(Protocol):
    """What settles the random parts of a step. It may put several goes in the place of one."""

    def throw(self, crowd: Crowd) -> tuple[Crowd, Crowd | None]:
        """The crowd after its step's throw; and any for whom no throw fits."""

    def pick(self, crowd: Crowd, sizes: Array) -> tuple[Crowd, Array, Array]:
        """For each go, one of equally likely places below its size: the crowd, the row that each was, and its place."""


class PieceSampler:
    """A sampler of one piece. Its faces lie end to end, each as long as its weight, and a draw is a point on them."""

    def __init__(self, piece: Piece) -> None:
        weights = [face.weight for face in piece.distinct]
        self.size = piece.size
        self.ends = np.cumsum(weights).astype(np.min_scalar_type(piece.size))
        self._even = len(set(weights)) == 1
        self._listed = np.repeat(np.arange(len(weights)), weights) if piece.size <= MOST_LISTED else None

    def throw(self, bits: Bits, count: int) -> Array:
        if self._even:
            return bits.below(len(self.ends), count)
        points = bits.below(self.size, count)
        return self.ends.searchsorted(points, "right") if self._listed is None else self._listed.take(points)

    def draw(self, bits: Bits, ends: Array) -> Array:
        """From a bag for each go, whose column of `ends` is shortened by what comes out."""
        sizes = ends[-1]
        alike = sizes.min() == sizes.max()
        points = bits.below(int(sizes[0]), len(sizes)) if alike else bits.below_each(sizes)
        beyond = (ends > points.astype(ends.dtype)).view(np.uint8)
        ends -= beyond
        shown: Array = len(ends) - beyond.sum(axis=0, dtype=np.min_scalar_type(len(ends)))
        return shown


class Sampling:
    """Chance as it comes from random bits."""

    def __init__(self, rules: CustomGame, samplers: dict[str, PieceSampler], bits: Bits) -> None:
        self._rules, self._samplers, self._bits = rules, samplers, bits

    def pick(self, crowd: Crowd, sizes: Array) -> tuple[Crowd, Array, Array]:
        return crowd, np.arange(len(crowd)), self._bits.below_each(sizes).astype(np.int64)

    def throw(self, crowd: Crowd) -> tuple[Crowd, Crowd | None]:
        if not (only := self._rules.steps[crowd.step].only):
            return self._thrown(crowd), None
        found = []
        for _ in range(TRIES):
            tried = self._thrown(replace(crowd, bags={name: ends.copy() for name, ends in crowd.bags.items()}))
            found.append(tried.where(fits := Throws(self._rules, tried).all_hold(only)))
            if not len(crowd := crowd.where(~fits)):
                return joined(found), None
        thrown, stuck = self._sifted(crowd)
        return joined([*found, thrown]), stuck

    def _thrown(self, crowd: Crowd) -> Crowd:
        """What is drawn comes out of the crowd's own bags."""
        pieces = self._rules.thrown[crowd.step]
        shown: list[Array] = []
        for name, count in self._rules.steps[crowd.step].throw or [(pieces[0].name, len(pieces))]:
            sampler = self._samplers[name]
            if name in crowd.bags:
                shown += [sampler.draw(self._bits, crowd.bags[name]) for _ in range(count)]
            else:
                shown += list(sampler.throw(self._bits, count * len(crowd)).reshape(count, -1))
        return showing(crowd, shown)

    def _sifted(self, crowd: Crowd) -> tuple[Crowd, Crowd]:
        """The throws that fit are listed once for all the goes that are alike in what `only` reads."""
        rules, seen = self._rules, Throws(self._rules, crowd)
        pieces = rules.thrown[crowd.step]
        read = {each for it in rules.steps[crowd.step].only for each in it.tested.reading.inputs if each.traits.of_go}
        bags = [row for name, _ in rules.steps[crowd.step].throw for row in crowd.bags.get(name, ())]
        columns = [seen.listed(reading)[1] for reading in sorted(read, key=lambda it: it.text)]
        firsts, kinds = distinct([np.zeros(len(crowd), int), *columns, *bags])
        points = (self._bits.words(len(crowd)) >> 11) / 2**53
        shown, fitted = np.zeros((len(pieces), len(crowd)), np.int64), np.zeros(len(crowd), bool)
        at_once = max(1, LISTED_AT_ONCE // prod(len(piece.distinct) for piece in pieces))
        for start in range(0, len(firsts), at_once):
            listed, parents, weights = outcomes(rules, crowd.take(firsts[start : start + at_once]), np.float64)
            rows = np.flatnonzero(np.isin(kinds, parents + start))
            # The throws of the first kind lie end to end from 0 to 1, those of the next from 1 to 2, and so on.
            ends, kind = (weights / np.bincount(parents, weights).take(parents)).cumsum(), kinds.take(rows) - start
            first, last = parents.searchsorted(kind), parents.searchsorted(kind, "right") - 1
            picked = ends.searchsorted(np.unique(parents).searchsorted(kind) + points.take(rows), "right")
            shown[:, rows], fitted[rows] = [row.take(picked.clip(first, last)) for row in listed.shown], True
        thrown = showing(crowd, list(shown)).take(np.flatnonzero(fitted))
        for piece, drawn in zip(pieces, thrown.shown, strict=True):
            if (bag := thrown.bags.get(piece.name)) is not None:
                bag -= np.arange(len(bag))[:, None] >= drawn
        return thrown, crowd.where(~fitted)


def showing(crowd: Crowd, shown: list[Array]) -> Crowd:
    """The crowd after this throw. One that has just taken an option keeps those pieces of its last."""
    if crowd.option is not None:
        pairs = enumerate(zip(crowd.shown, shown, strict=True))
        shown = [np.where(crowd.option >> letter & 1, old, new) for letter, (old, new) in pairs]
    # NumPy adds unsigned to signed 64 bits as floats.
    shown = [row.astype(np.int64) if row.dtype == np.uint64 else row for row in shown]
    return replace(crowd, last=crowd.step, shown=tuple(shown), throws=crowd.throws + 1)


def outcomes(rules: CustomGame, crowd: Crowd, dtype: type) -> tuple[Crowd, Array, Array]:
    """A go, with no bags, for each throw that each could make and that fits: the row that it was, and its weight."""
    thrown, shown = rules.thrown[crowd.step], list[Array]()
    parents = np.arange(len(crowd))
    weights: Array = np.ones(len(crowd), dtype)
    for place, piece in enumerate(thrown):
        size = len(piece.distinct)
        faces, parents = np.tile(np.arange(size), len(parents)), parents.repeat(size)
        shown = [*(row.repeat(size) for row in shown), faces]
        if piece.name in crowd.bags:
            left = np.diff(crowd.bags[piece.name].astype(np.int64), axis=0, prepend=0)[faces, parents]
        else:
            left = np.array([face.weight for face in piece.distinct]).take(faces)
        gone = sum(shown[before] == faces for before in range(place) if piece.stays_out and thrown[before] == piece)
        weights = weights.repeat(size) * (left - gone)
        if not weights.all():
            possible = np.flatnonzero(weights)
            shown, parents, weights = [row[possible] for row in shown], parents[possible], weights[possible]
    listed = showing(replace(crowd, bags={}).take(parents), shown)
    if only := rules.steps[crowd.step].only:
        fits = Throws(rules, listed).all_hold(only)
        return listed.where(fits), parents[fits], weights[fits]
    return listed, parents, weights
