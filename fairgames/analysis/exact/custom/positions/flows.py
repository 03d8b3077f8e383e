"""The Markov chain that a graph becomes once every choice is settled, and how often a go makes each of its moves."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from fairgames.analysis.exact.custom.chain import Moves
from fairgames.analysis.exact.custom.effort import MOST_EFFORT, Effort
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.positions.codes import Array, batches, spans
from fairgames.analysis.exact.custom.positions.graph import MOVES_A_STEP, Graph, by_layer
from fairgames.analysis.exact.custom.positions.linear import (
    MOST_ENTRIES,
    SWEEPS,
    Sparse,
    eliminate,
    iterate,
    leading_to,
    patience,
)
from fairgames.analysis.exact.custom.visits import ZERO, ExpectedVisits, plus
from fairgames.common.work import Work

MOST_MOVES_EXACT = 100_000
MOST_STATES = 4_000_000
MOST_MOVES_IN_A_LAYER = 2_000_000


class Followed(Struct, frozen=True, eq=False):
    """The chain of the `nodes` that come up, each with the seat whose turn it is, in order of `layers`.

    State s has the moves from `starts[s]` up to `starts[s + 1]`. A go begins at the state `first`.
    If it is exact, every amount that goes with it is an array of `Fraction`s, and its moves have `ways`.
    """

    nodes: Array
    seats: Array
    layers: list[slice]
    first: int
    starts: Array
    targets: Array
    labelled: Array
    chances: Array
    ways: list[int] | None = None

    @property
    def in_floats(self) -> "Followed":
        return replace(self, ways=None)

    def zeros(self, size: int) -> Array:
        return np.zeros(size) if self.ways is None else np.full(size, Fraction(), object)

    def from_the_start(self, effort: Effort) -> Work[tuple[Array, Array]]:
        entering = self.zeros(len(self.nodes))
        entering[self.first] += 1
        return self.visits(entering, effort)

    def visits(self, entering: Array, effort: Effort) -> Work[tuple[Array, Array]]:
        """The expected visits to each state, and which states are in a loop with no way out.

        The visits to those add up to the chance of being trapped there.
        """
        return _in_floats(self, entering, effort) if self.ways is None else _in_fractions(self, entering, effort)

    def summed(self, amounts: Array, keys: Array, size: int, effort: Effort) -> Work[Array]:
        """Each state's amount is shared among its moves by their chances, and these are added up by their `keys`."""
        if self.ways is None:
            sums, degrees = np.zeros(size), np.diff(self.starts)
            for run in batches(degrees, 5 * MOVES_A_STEP):
                moves = slice(self.starts[run.start], self.starts[run.stop])
                sums += np.bincount(keys[moves], np.repeat(amounts[run], degrees[run]) * self.chances[moves], size)
                yield
            return sums
        ratios, listed = [ZERO] * size, keys.tolist()
        for amount, (start, stop) in zip(amounts, pairwise(self.starts.tolist()), strict=True):
            bottom = amount.denominator * sum(self.ways[start:stop])
            for key, ways in zip(listed[start:stop], self.ways[start:stop], strict=True):
                ratios[key] = plus(ratios[key], amount.numerator * ways, bottom)
            if effort.spend((1 + stop - start) * (1 + bottom.bit_length() // 500)):
                yield
        return np.array([Fraction(*ratio) for ratio in ratios], object)

    def stopped_at(self, moves: Array) -> "Followed":
        """The chain in which these moves lead to one more state, which is last and an end."""
        size = len(self.nodes)
        return replace(
            self,
            nodes=np.append(self.nodes, -1),
            layers=[*self.layers, slice(size, size + 1)],
            starts=np.append(self.starts, self.starts[-1]),
            targets=np.where(moves, size, self.targets),
        )


def _degrees(graph: Graph, nodes: Array) -> Array:
    return np.where(graph.free.take(nodes), 1, graph.degrees.take(nodes))


def _moves(graph: Graph, chosen: Array | None, seats: int, states: Array) -> tuple[Array, Array, Array]:
    """The moves that can be made from these states, the place of the one that owns each, and the state after it."""
    nodes = states // seats
    firsts = graph.firsts.take(nodes)
    if chosen is not None:
        firsts = np.where(graph.free.take(nodes), chosen.take(nodes), firsts)
    moves, owners = spans(firsts, _degrees(graph, nodes))
    after = graph.targets.take(moves).astype(np.intp)
    if seats > 1:
        turns = (states - nodes * seats).take(owners) + graph.passes.take(graph.labelled.take(moves))
        after = after * seats + (np.arange(2 * seats) % seats).take(turns)
    return moves, owners, after


def reached(graph: Graph, chosen: Array | None, seats: int) -> Work[Array]:
    """A number above 0 for each state that comes up. A state is a node times `seats`, plus the mover's seat."""
    marks = np.zeros(graph.size * seats, np.int32)
    marks[0], waiting = 1, [np.zeros(1, np.intp)]
    while waiting:
        states, waiting = np.concatenate(waiting), []
        for run in batches(_degrees(graph, states // seats), MOVES_A_STEP):
            after = _moves(graph, chosen, seats, states[run])[2]
            if len(new := after[marks.take(after) == 0]):
                marks[new] = own = np.arange(1, len(new) + 1)
                waiting.append(new[marks.take(new) == own])
            yield
    return marks


def follow(graph: Graph, chosen: Array | None, seats: int, most_exact: int, effort: Effort) -> Work[Followed]:
    """`chosen` has the move at each free node. The chain is exact if it is whole, with at most `most_exact` moves."""
    if graph.size * seats > MOST_STATES:
        raise TooLargeError(effort.refusal)
    places = yield from reached(graph, chosen, seats)
    states = np.flatnonzero(places)
    yield
    order, layers = by_layer(graph.layers.take(states // seats))
    yield
    states = states[order]
    is_cut = places.reshape(-1, seats)[graph.cut].any()
    places[states] = np.arange(len(states))
    yield
    degrees = _degrees(graph, states // seats)
    starts = np.concatenate(([0], np.cumsum(degrees)))
    yield
    targets, labelled, chances = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int32), np.empty(starts[-1])
    ways: list[int] | None = [] if starts[-1] <= most_exact and not is_cut else None
    for run in batches(degrees, MOVES_A_STEP):
        moves, owners, after = _moves(graph, chosen, seats, states[run])
        own = slice(starts[run.start], starts[run.stop])
        targets[own], labelled[own] = places.take(after), graph.labelled.take(moves)
        # Every graph's first ways are 1.
        codes = np.where(graph.free.take(states[run] // seats).take(owners), 0, graph.codes.take(moves))
        shares = graph.shares.take(codes)
        chances[own] = shares / np.bincount(owners, shares).take(owners)
        if ways is not None:
            ways += map(graph.ways.__getitem__, codes.tolist())
        yield
    return Followed(*np.divmod(states, seats), layers, int(places[0]), starts, targets, labelled, chances, ways)


def _in_fractions(chain: Followed, entering: Array, effort: Effort) -> Work[tuple[Array, Array]]:
    """Raises `TooLargeError` if they grow too long."""
    assert chain.ways is not None
    # `ExpectedVisits` finds its way from node 0.
    rows: list[Moves | None] = [Moves(0, 1, {chain.first + 1: 1}, {}, {})]
    targets = chain.targets.tolist()
    for start, stop in pairwise(chain.starts.tolist()):
        row = Moves(0, sum(chain.ways[start:stop]), {}, {}, {})
        for target, ways in zip(targets[start:stop], chain.ways[start:stop], strict=True):
            row.moves[target + 1] = row.moves.get(target + 1, 0) + ways
        rows.append(row if row.moves else None)
        if effort.spend(2 + (stop - start) // 3):
            yield
    visits = ExpectedVisits(rows, effort)
    yield from visits.solve({state + 1: amount.as_integer_ratio() for state, amount in enumerate(entering) if amount})
    if visits.rounded:
        raise TooLargeError(effort.refusal)
    counts, trapped = chain.zeros(len(chain.nodes)), np.zeros(len(chain.nodes), bool)
    trapped[[node - 1 for node in visits.traps]] = True
    for state in range(len(counts)):
        counts[state] = visits.chance(state + 1)
        if effort.spend(2 + counts[state].denominator.bit_length() // 200):
            yield
    return counts, trapped


def _in_floats(chain: Followed, entering: Array, effort: Effort) -> Work[tuple[Array, Array]]:
    counts, trapped = entering.copy(), np.zeros(len(entering), bool)
    for run in chain.layers:
        size, degrees = run.stop - run.start, np.diff(chain.starts[run.start : run.stop + 1])
        inside, leaving, exits = [], [], degrees == 0
        for own in batches(degrees, 3 * MOVES_A_STEP):
            moves = slice(chain.starts[run.start + own.start], chain.starts[run.start + own.stop])
            sources = np.repeat(np.arange(own.start, own.stop), degrees[own])
            matrix = Sparse(size, chain.targets[moves].astype(np.intp) - run.start, sources, chain.chances[moves])
            inside.append(matrix.only(matrix.rows < size))
            leaving.append(matrix.only(matrix.rows >= size))
            exits[leaving[-1].columns] = True
            if effort.spend(30 + len(sources) // 50):
                yield
        if entries := sum(len(part.rows) for part in inside):
            if entries > MOST_MOVES_IN_A_LAYER:
                raise TooLargeError(effort.refusal)
            way_out = yield from leading_to(exits, [(part.columns, part.rows) for part in inside], effort)
            if not way_out.all():
                trapped[run], inside = ~way_out, [part.only(way_out[part.columns]) for part in inside]
            counts[run] = yield from _circulated(inside, counts[run], effort)
        for part in leaving:
            np.add.at(counts, part.rows + run.start, counts[run][part.columns] * part.entries)
            if effort.spend(5 + len(part.rows) // 50):
                yield
    return counts, trapped


def _circulated(parts: list[Sparse], entering: Array, effort: Effort) -> Work[Array]:
    """The x for which x = entering + matrix × x, where the matrix is the sum of the parts."""

    def sweeps(counts: Array) -> Work[Array]:
        for _ in range(SWEEPS):
            before, counts = counts, entering
            for part in parts:
                counts = counts + part.times(before)
                if effort.spend(2 + (len(part.rows) + part.size) // 600):
                    yield
        return counts

    counts = yield from iterate(sweeps, entering, 0.0, patience(len(entering)))
    if counts is None and sum(len(part.rows) for part in parts) <= MOST_ENTRIES:
        _, *lists = zip(*parts, strict=True)
        counts = yield from eliminate(Sparse(len(entering), *map(np.concatenate, lists)), entering, effort)
    if counts is None:
        counts = yield from iterate(sweeps, entering, 0.0, MOST_EFFORT)
    assert counts is not None
    return np.maximum(counts, 0)
