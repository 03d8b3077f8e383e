"""A game as arrays: its positions, and the moves from each."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from fairgames.analysis.exact.custom.positions.codes import Array
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.results import Result
from fairgames.games.custom.state import Stop
from fairgames.games.custom.values import Value

MOVES_A_STEP = 60_000
"""As many as can be dealt with between two pauses."""


class End(NamedTuple):
    """How a go ends: a result or a stop, the `value` that splits it, the events that `held`, and the `means`' numbers.

    The value of a result that `wins` is how many places the winner sits after the player whose turn it is.
    """

    how: Result | Stop
    value: Value = None
    held: int = 0
    means: tuple[Exact | None, ...] = ()


class Label(NamedTuple):
    """What a move stands for: each step that is `taken`, with the rule that decides, and how far the turn `passes`."""

    taken: tuple[tuple[int, int], ...] = ()
    passes: int = 0


class Graph(Struct, frozen=True, eq=False):
    """A game's positions, from node 0. Node n has `degrees[n]` moves from `firsts[n]`.

    A position is seen from the seat of the player whose turn it is, so one node serves for every seat unless the rules
    or the strategies tell the seats apart.

    Where a node is `free`, Best chooses, and a move's code is its option. Elsewhere chance does, and the code is a
    place in `ways` and in `shares`, each of which is in proportion to the move's chance. A node with no moves is one of
    the `ends`, or else was `cut`: not followed. No move leads to a lower one of the `layers`.
    """

    firsts: Array
    degrees: Array
    free: Array
    layers: Array
    held: Array
    targets: Array
    codes: Array
    labelled: Array
    labels: list[Label]
    ways: list[int]
    shares: Array
    ends: dict[int, End]
    cut: Array

    @property
    def size(self) -> int:
        return len(self.firsts)

    @property
    def passes(self) -> Array:
        """By label."""
        return np.array([label.passes for label in self.labels], np.intp)

    def moves(self, node: int) -> slice:
        return slice(int(self.firsts[node]), int(self.firsts[node] + self.degrees[node]))


def by_layer(layers: Array) -> tuple[Array, list[slice]]:
    """The places in rising order of layer, and the run of that order which each layer has."""
    order = layers.argsort(kind="stable")
    counts = np.bincount(layers)
    ends = np.cumsum(counts[counts > 0]).tolist()
    return order, list(map(slice, [0, *ends], ends))
