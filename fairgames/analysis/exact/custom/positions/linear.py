"""Two ways to solve the equations of a loop in floats: by iteration, and by elimination where that is too slow."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.positions.codes import Array, spans
from fairgames.common.work import Work

PRECISION = 1e-12
SWEEPS = 8
REMEMBERED = 8
LARGE = 50_000
# LAPACK shares a larger matrix among threads, which wait long for one another on a busy machine.
MOST_FOR_LAPACK = 99
MOST_DENSE = 1_000
MOST_ENTRIES = 400_000


class Sparse(NamedTuple):
    """A square matrix of `size` rows, as a list of entries. Those at one place add up."""

    size: int
    rows: Array
    columns: Array
    entries: Array

    def times(self, vector: Array) -> Array:
        return np.bincount(self.rows, vector.take(self.columns) * self.entries, self.size)

    def only(self, kept: Array) -> "Sparse":
        return Sparse(self.size, self.rows[kept], self.columns[kept], self.entries[kept])


def patience(size: int) -> int:
    """The rounds of `iterate` that cost about as much as elimination would."""
    return 6 if size <= MOST_FOR_LAPACK else 30 if size <= MOST_DENSE else 100


def iterate(sweeps: Callable[[Array], Work[Array]], start: Array, floor: float, rounds: int) -> Work[Array | None]:
    """A fixed point of `sweeps` by Anderson's acceleration, or None if so many rounds do not find it.

    Each number settles to `PRECISION` of its own size, or of `floor` if that is more.
    """
    changes, results = np.empty((2, REMEMBERED, len(start)))
    products = np.empty((REMEMBERED, REMEMBERED))
    guess, last = start, None
    for done in range(rounds):
        result = yield from sweeps(guess)
        change = result - guess
        if (np.abs(change) <= PRECISION * (np.abs(result) + floor) + 1e-300).all():
            return result
        guess = result
        if len(start) > LARGE:
            yield
        if last:
            newest, known = (done - 1) % REMEMBERED, changes[:done]
            np.subtract(change, last[0], out=changes[newest])
            np.subtract(result, last[1], out=results[newest])
            products[newest, :done] = products[:done, newest] = known @ known[newest]
            products[newest, newest] += products[newest, newest] * 1e-9 + 1e-280
            guess = result - np.linalg.solve(products[:done, :done], known @ change) @ results[:done]
        last = change, result
    return None


def eliminate(matrix: Sparse, constants: Array, effort: Effort) -> Work[Array | None]:
    """The x for which x = constants + matrix × x, or None if the matrix fills up.

    Each round takes out many unknowns at once, none of which is in another's equation.
    """
    taken = []
    while matrix.size > MOST_FOR_LAPACK and (matrix.size > MOST_DENSE or 12 * len(matrix.rows) < matrix.size**2):
        if len(matrix.rows) > MOST_ENTRIES:
            return None
        matrix, constants = _without_diagonal(matrix, constants)
        effort.spend(200 + len(matrix.rows) // 8)
        yield
        size, rows, columns, entries = matrix
        lengths = np.bincount(rows, minlength=size)
        # The golden ratio scatters ties, so that a long path loses a third of its nodes in a round.
        fill = lengths * np.bincount(columns, minlength=size) + np.arange(size) * 0.618034 % 1
        out = fill <= np.median(fill) + 1
        out[np.where(fill[rows] > fill[columns], rows, columns)] = False
        own, feeding = matrix.only(out[rows]), matrix.only(out[columns])
        rest = matrix.only(~(out[rows] | out[columns]))
        if lengths[feeding.columns].sum() > MOST_ENTRIES:
            return None
        onward, fed = spans((np.cumsum(lengths) - lengths)[feeding.columns], lengths[feeding.columns])
        taken.append((out, own, constants))
        places = np.cumsum(~out) - 1
        matrix = Sparse(
            int(places[-1]) + 1,
            places[np.concatenate((rest.rows, feeding.rows[fed]))],
            places[np.concatenate((rest.columns, columns[onward]))],
            np.concatenate((rest.entries, feeding.entries[fed] * entries[onward])),
        )
        constants = (constants + feeding.times(constants))[~out]
        yield
    solution = yield from _one_by_one(matrix, constants, effort)
    for out, own, constants in reversed(taken):
        whole = np.zeros(own.size)
        whole[~out] = solution
        solution = np.where(out, constants + own.times(whole), whole)
    return solution


def _one_by_one(matrix: Sparse, constants: Array, effort: Effort) -> Work[Array]:
    """Gaussian elimination, for which these equations need no pivoting."""
    size, few = matrix.size, min(matrix.size, MOST_FOR_LAPACK)
    entries = np.bincount(matrix.rows * size + matrix.columns, matrix.entries, size * size).reshape(size, size)
    dense, solution = np.eye(size) - entries, constants.astype(float)
    for last in reversed(range(few, size)):
        shares = dense[:last, last] / dense[last, last]
        dense[:last, :last] -= np.multiply.outer(shares, dense[last, :last])
        solution[:last] -= shares * solution[last]
        if effort.spend(10 + last * last // 600):
            yield
    solution[:few] = np.linalg.solve(dense[:few, :few], solution[:few])
    for last in range(few, size):
        solution[last] = (solution[last] - dense[last, :last] @ solution[:last]) / dense[last, last]
    if effort.spend(100):
        yield
    return solution


def _without_diagonal(matrix: Sparse, constants: Array) -> tuple[Sparse, Array]:
    """The same equations, in order of rows and with one entry at a place."""
    size = matrix.size
    places, merged = np.unique(matrix.rows * size + matrix.columns, return_inverse=True)
    (rows, columns), entries = np.divmod(places, size), np.bincount(merged, matrix.entries)
    own = rows == columns
    leaves = 1 - np.bincount(rows[own], entries[own], size)
    return Sparse(size, rows, columns, entries / leaves[rows]).only(~own), constants / leaves


def leading_to(goals: Array, moves: Sequence[tuple[Array, Array]], effort: Effort) -> Work[Array]:
    """Which nodes are among the `goals`, or have a path to one. `moves` are lists of sources and their targets."""
    found, waiting, grown = goals.copy(), list(moves), True
    while grown:
        grown = False
        for place, (sources, targets) in enumerate(waiting):
            unknown = ~found.take(sources)
            waiting[place] = sources, targets = sources[unknown], targets[unknown]
            found[new := sources[found.take(targets)]] = True
            grown = grown or len(new) > 0
            if effort.spend(6 + len(unknown) // 200):
                yield
    return found
