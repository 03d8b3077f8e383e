import numpy as np
import pytest

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.positions.linear import Sparse, eliminate, iterate
from fairgames.common.work import finish


@pytest.mark.parametrize(("size", "degree"), [(1, 1), (60, 3), (300, 40), (1_200, 2)])
def test_both_ways_solve_the_equations(size, degree):
    random = np.random.default_rng(size)
    rows, constants = np.arange(size).repeat(degree), random.random(size)
    matrix = Sparse(size, rows, random.integers(size, size=len(rows)), (0.8 + random.random(len(rows)) / 6) / degree)

    def sweeps(guess):
        yield
        return constants + matrix.times(guess)

    for work in (eliminate(matrix, constants, Effort()), iterate(sweeps, constants, 0, 500)):
        found = finish(work)
        assert found == pytest.approx(constants + matrix.times(found), rel=1e-10)
