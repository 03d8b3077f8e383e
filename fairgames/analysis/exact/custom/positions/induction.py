"""Backward induction: what every position is worth under best play, a layer at a time from the last.

A worth is to the player whose turn it is. With two players it runs from -1 to 1, and changes sign as the turn passes.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fairgames.analysis.exact.custom.effort import MOST_EFFORT, Effort
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.positions.codes import Array
from fairgames.analysis.exact.custom.positions.graph import MOVES_A_STEP, Graph, by_layer
from fairgames.analysis.exact.custom.positions.linear import SWEEPS, iterate, patience
from fairgames.analysis.exact.custom.positions.loops import Layer, ending_choices, strategy_iteration
from fairgames.common.work import Work

TIE = 1e-10
"""Options that differ by less than this share of their worth are equally good."""


class Solution(NamedTuple):
    """What each node is worth, and the move `chosen` at each free one. Rounding errors are a share of `floor`."""

    worths: Array
    chosen: Array
    floor: float
    always_ends: bool = True

    def ties(self, worths: Array, best: Array) -> Array:
        return worths >= best - TIE * (np.abs(best) + self.floor)


class _Block(NamedTuple):
    """Nodes of one layer with as many moves as one another, each a column. The `chances` are None if Best chooses.

    They are one list if every node has the same.
    """

    places: slice
    targets: Array
    chances: Array | None


class Induction:
    """The solver of one graph, whose ends and cut nodes are worth `rewards`.

    Nodes have places in order of layer. The second half of `_worths` is the first negated, so that a move which
    passes the turn only has a different target.
    """

    def __init__(self, graph: Graph, rewards: Array, two_players: bool, effort: Effort, floor: float = 0) -> None:
        """A large `floor` makes the worths rough, and quicker to find."""
        self._graph, self._rewards, self._effort = graph, rewards, effort
        self._flips = graph.passes % 2 * graph.size * two_players
        self._places = np.empty(graph.size, np.intp)
        self._worths = np.zeros((2, graph.size))
        self._stays = np.zeros((2, graph.size), bool)
        self._can_end = np.ones(graph.size, bool)
        self._all_end = True
        # Only gains and losses that cancel leave an error that is large beside the worth.
        floor = max(floor, min(float(rewards.max()), -float(rewards.min())))
        self._found = Solution(np.zeros(graph.size), np.zeros(graph.size, np.int32), floor)

    def solve(self, report: Callable[[float], None]) -> Work[Solution]:
        """`report` is told what share is done."""
        graph = self._graph
        yield
        order, layers = by_layer(graph.layers)
        yield
        for run in reversed(layers):
            nodes = order[run]
            kinds = graph.degrees[nodes] * 2 + ~graph.free[nodes]
            ranked = kinds.astype(np.min_scalar_type(kinds.max())).argsort(kind="stable")
            nodes, kinds = nodes[ranked], kinds[ranked]
            self._places[nodes] = np.arange(run.start, run.stop)
            ends = int(np.searchsorted(kinds, 2))
            self._set(slice(run.start, run.start + ends), self._rewards[nodes[:ends]])
            if ends < len(nodes):
                yield from self._layer(slice(run.start + ends, run.stop), nodes[ends:], kinds[ends:])
            self._found.worths[nodes] = self._worths[0, run]
            report(1 - run.start / graph.size)
        return self._found._replace(always_ends=self._all_end)

    def _layer(self, run: slice, nodes: Array, kinds: Array) -> Work[None]:
        blocks = yield from self._blocks(run, nodes, kinds)
        floor, effort = self._found.floor, self._effort

        def sweeps(guess: Array) -> Work[Array]:
            self._set(run, guess)
            for block in blocks * SWEEPS:
                self._sweep(block)
                if effort.spend(3 + block.targets.size // 1_000):
                    yield
            return self._worths[0, run].copy()

        settled = yield from iterate(sweeps, np.zeros(len(nodes)), floor, patience(len(nodes)))
        if settled is not None and (yield from self._choose(run, nodes, blocks)):
            return
        layer = self._listed(run, blocks)
        worths = yield from strategy_iteration(layer, self._worths[0, run], floor, effort)
        if worths is None:
            worths = yield from iterate(sweeps, self._worths[0, run].copy(), floor, MOST_EFFORT)
        assert worths is not None
        self._set(run, worths)
        if not (yield from self._choose(run, nodes, blocks)):
            raise TooLargeError(effort.refusal)

    def _blocks(self, run: slice, nodes: Array, kinds: Array) -> Work[list[_Block]]:
        graph, blocks = self._graph, []
        for start, stop in pairwise([0, *(np.flatnonzero(np.diff(kinds)) + 1).tolist(), len(nodes)]):
            degree, by_chance = divmod(int(kinds[start]), 2)
            for first in range(start, stop, step := 1 + MOVES_A_STEP // degree):
                own = nodes[first : min(stop, first + step)]
                moves = graph.firsts[own] + np.arange(degree)[:, None]
                targets = self._places.take(graph.targets.take(moves)) + self._flips.take(graph.labelled.take(moves))
                chances = None
                if by_chance:
                    codes = graph.codes.take(moves)
                    chances = graph.shares.take(codes[:, 0] if (codes == codes[:, :1]).all() else codes)
                    chances /= chances.sum(axis=0)
                blocks.append(_Block(slice(run.start + first, run.start + first + len(own)), targets, chances))
                if self._effort.spend(30 + moves.size // 50):
                    yield
        return blocks

    def _set(self, places: slice, worths: Array) -> None:
        self._worths[0, places] = worths
        self._worths[1, places] = -worths

    def _sweep(self, block: _Block) -> None:
        after, worths = self._worths.take(block.targets, mode="clip"), self._worths[0, block.places]
        if block.chances is None:
            np.maximum.reduce(after, out=worths)
        elif block.chances.ndim == 1:
            np.dot(block.chances, after, out=worths)
        else:
            np.einsum("ij,ij->j", block.chances, after, out=worths)
        np.negative(worths, out=self._worths[1, block.places])

    def _choose(self, run: slice, nodes: Array, blocks: list[_Block]) -> Work[bool]:
        """Take the first best move that lets the go end. False if the worths rest on a go that never would."""
        found, tied = self._found, []
        offsets = np.zeros(len(nodes), np.intp)
        for block in blocks:
            if block.chances is None:
                after = self._worths.take(block.targets)
                tied.append(found.ties(after, after.max(axis=0)))
                offsets[block.places.start - run.start : block.places.stop - run.start] = tied[-1].argmax(axis=0)
            else:
                tied.append(np.ones(block.targets.shape, bool))
            if self._effort.spend(10 + block.targets.size // 300):
                yield
        if not self._all_end or (yield from self._can_stall(run, blocks, tied)):
            layer, worths = self._listed(run, blocks), self._worths[0, run]
            signs = np.sign(worths) * (np.abs(worths) > TIE * (found.floor or np.abs(worths).max() * 1e-3))
            best = np.concatenate([each.T.ravel() for each in tied])
            chosen, can_end, right = yield from ending_choices(layer, best, signs, self._effort)
            if not right:
                return False
            offsets = chosen - np.searchsorted(layer.sources, np.arange(len(nodes)))
            self._can_end[run] = can_end
            self._all_end = self._all_end and bool(can_end.all())
        found.chosen[nodes] = self._graph.firsts[nodes] + offsets
        return True

    def _can_stall(self, run: slice, blocks: list[_Block], tied: list[Array]) -> Work[bool]:
        """Whether best moves could keep a go in this layer for ever."""
        stays = self._stays
        stays[:, run] = True
        before, left = -1, run.stop - run.start
        while left and left != before:
            for block, best in zip(blocks, tied, strict=True):
                after = stays.take(block.targets)
                stays[:, block.places] = (after & best).any(axis=0) if block.chances is None else after.all(axis=0)
                if self._effort.spend(5 + after.size // 1_000):
                    yield
            before, left = left, int(np.count_nonzero(stays[0, run]))
        stays[:, run] = False
        return bool(left)

    def _listed(self, run: slice, blocks: list[_Block]) -> Layer:
        free, sources, chances = [], [], []
        for span, targets, own in blocks:
            degree, count = targets.shape
            free.append(np.full(count, own is None))
            sources.append(np.repeat(np.arange(span.start, span.stop) - run.start, degree))
            chances.append(np.broadcast_to(1.0 if own is None else own.T, (count, degree)).ravel())
        targets = np.concatenate([block.targets.T.ravel() for block in blocks])
        flips, places = np.divmod(targets, self._graph.size)
        return Layer(
            np.concatenate(free),
            np.concatenate(sources),
            np.where((places >= run.start) & (places < run.stop), places - run.start, -1),
            np.concatenate(chances),
            flips > 0,
            self._worths.take(targets),
            self._can_end[places],
        )
