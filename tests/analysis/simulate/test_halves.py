from threading import Event

import numpy as np
import pytest

from fairgames.analysis.simulate.bits import Bits


@pytest.mark.parametrize("ends", [[7], [1, 2], [1, 3, 12], [2, 6, 8, 9, 36], [1, 1_000], [3**37, 2 * 3**37 + 1, 2**61]])
def test_draws_counted_by_halves_fall_in_each_stretch_as_often_as_they_should(ends):
    draws, shares = 20_000_003, np.diff([0, *ends]) / ends[-1]
    counts = Bits(1, (), Event()).count_by_halves(np.array(ends, np.uint64), draws)
    assert counts.sum() == draws
    assert (abs(counts - draws * shares) <= 4 * np.sqrt(draws * shares * (1 - shares))).all()
