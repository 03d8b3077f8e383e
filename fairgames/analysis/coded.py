"""A column of any values, as small whole numbers. It is how the simulator asks Best in bulk."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray


class Coded(NamedTuple):
    """A column of values: row i has `values[codes[i]]`."""

    values: Sequence[Any]
    codes: NDArray[Any]
