"""Best in a layer that iteration cannot be trusted with: one in which play goes round slowly, or could do so for ever.

A go that never ends is worth 0, so to stall may be the best that a player can do, and is never to be taken for a win.
"""

from typing import NamedTuple

import numpy as np

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.positions.codes import Array
from fairgames.analysis.exact.custom.positions.linear import PRECISION, Sparse, eliminate, leading_to
from fairgames.common.work import Work

# With a slight impatience every loop has one solution, and a player who is ahead does not dawdle.
DISCOUNT = 1 - 1e-9


class Layer(NamedTuple):
    """The moves of a layer's nodes, node by node. A move that leaves it has the target -1.

    For such a move, `worths` has what it is worth to the mover, and `ending` whether the go can still end.
    One that `flips` passes the turn to the opponent. The `chances` of a `free` node's moves are 1.
    """

    free: Array
    sources: Array
    targets: Array
    chances: Array
    flips: Array
    worths: Array
    ending: Array

    def first(self, wanted: Array) -> Array:
        """The first of these moves from each node, or -1."""
        firsts = np.full(len(self.free), -1)
        moves = np.flatnonzero(wanted)[::-1]
        firsts[self.sources[moves]] = moves
        return firsts

    def any(self, moves: Array) -> Array:
        """Which nodes have one of these."""
        return np.bincount(self.sources[moves], minlength=len(self.free)) > 0

    def taken(self, chosen: Array) -> Array:
        """Which moves can be made, if these are chosen."""
        taken: Array = ~self.free[self.sources] | (chosen[self.sources] == np.arange(len(self.sources)))
        return taken


def strategy_iteration(layer: Layer, guess: Array, floor: float, effort: Effort) -> Work[Array | None]:
    """What each node is worth, by Hoffman and Karp's method; None if its equations are too many to eliminate."""
    size = len(layer.free)
    if layer.flips[layer.targets >= 0].any():
        layer, guess = _for_both_seats(layer), np.concatenate((guess, -guess))
    signs = np.where(np.arange(len(layer.free)) < size, 1, -1)
    starts = np.searchsorted(layer.sources, np.arange(len(layer.free)))

    def options(values: Array) -> tuple[Array, Array]:
        worths = np.where(layer.targets < 0, layer.worths, values[layer.targets]) * signs[layer.sources]
        return worths, layer.first(worths == np.maximum.reduceat(worths, starts)[layer.sources])

    _, chosen = options(guess)
    for discount in (DISCOUNT, 1.0) if layer.free.any() else (1.0,):
        while True:
            if (values := (yield from _evaluate(layer, chosen, discount, effort))) is None:
                return None
            worths, best = options(values)
            better = layer.free & (worths[best] - worths[chosen] > 10 * PRECISION * (np.abs(values) + floor))
            if not better.any():
                break
            # The opponent's reply is found in full before the player changes anything.
            replies = better & (signs < 0)
            chosen = np.where(replies if replies.any() else better, best, chosen)
    assert values is not None
    return values[:size]


def _for_both_seats(layer: Layer) -> Layer:
    """A copy of each node for either player's turn, all valued for the first."""
    size = len(layer.free)
    targets = [np.where(layer.targets < 0, -1, layer.targets + size * flips) for flips in (layer.flips, ~layer.flips)]
    return Layer(
        np.tile(layer.free, 2),
        np.concatenate((layer.sources, layer.sources + size)),
        np.concatenate(targets),
        np.tile(layer.chances, 2),
        np.zeros(2 * len(layer.flips), bool),
        np.concatenate((layer.worths, -layer.worths)),
        np.tile(layer.ending, 2),
    )


def _evaluate(layer: Layer, chosen: Array, discount: float, effort: Effort) -> Work[Array | None]:
    size, taken = len(layer.free), layer.taken(chosen)
    leaving = taken & (layer.targets < 0)
    constants = np.bincount(layer.sources[leaving], (layer.chances * layer.worths)[leaving], size)
    inside = Sparse(size, layer.sources, layer.targets, layer.chances * discount).only(taken & ~leaving)
    paid = yield from leading_to(constants != 0, [(inside.rows, inside.columns)], effort)
    if effort.spend(100 + len(taken) // 30):
        yield
    values = yield from eliminate(inside.only(paid[inside.rows] & paid[inside.columns]), constants, effort)
    return None if values is None else values * paid


def ending_choices(layer: Layer, tied: Array, signs: Array, effort: Effort) -> Work[tuple[Array, Array, bool]]:
    """Of the best moves, which are `tied`, the first from each node that lets the go end; and whether it can end.

    Last, whether each player who is ahead, by the `signs` of what the nodes are worth, can bring the end about
    whatever the other does. Only then are those worths right.
    """
    leaves, chosen = layer.targets < 0, layer.first(tied)
    behind = layer.free & (signs < 0)
    good = np.zeros(len(layer.free), bool)
    reached = []
    for exits, settled in ((leaves & layer.ending, False), (leaves, signs == 0)):
        good = good | settled
        while True:
            if effort.spend(30 + len(tied) // 60):
                yield
            helps, taken = np.where(leaves, exits, good[layer.targets]), layer.taken(chosen)
            more = good | np.where(behind, ~layer.any(tied & ~helps), layer.any(taken & helps))
            if (more != good).any():
                good = more
                continue
            others = layer.first(tied & helps)
            if not (able := layer.free & ~good & ~behind & (others >= 0)).any():
                break
            # A node that only leads to a loop keeps its first choice, as the loop may yet be left.
            circling = able & (yield from _circling(layer, taken & ~leaves, ~good, effort))
            chosen = np.where(circling if circling.any() else able, others, chosen)
        reached.append(good)
    return chosen, reached[0], bool(good.all())


def _circling(layer: Layer, moves: Array, nodes: Array, effort: Effort) -> Work[Array]:
    """Those of the nodes that are in a loop of them, or after one."""
    while True:
        fed = nodes & (np.bincount(layer.targets[moves & nodes[layer.sources]], minlength=len(nodes)) > 0)
        if (fed == nodes).all():
            return nodes
        nodes = fed
        if effort.spend(10 + len(moves) // 150):
            yield
