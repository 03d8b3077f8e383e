"""Raw random bits: the one thing that NumPy promises to keep the same from version to version."""

from concurrent.futures import CancelledError
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Bits:
    """The stream named by `key` under `seed`. Once `stop` is set, a draw raises CancelledError."""

    def __init__(self, seed: int, key: tuple[int, ...], stop: Event) -> None:
        self._source = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=key))
        self._stop = stop

    def words(self, count: int) -> Array:
        """Of 64 bits each."""
        if self._stop.is_set():
            raise CancelledError
        return self._source.random_raw(count).astype("<u8", copy=False)

    def numbers(self, count: int, size: int) -> Array:
        """Of `size` bytes each."""
        return self.words(-(-count * size // 8)).view(f"<u{size}")[:count]

    def flags(self, count: int) -> Array:
        """Each 0 or 1."""
        return np.unpackbits(self.numbers(-(-count // 8), 1), count=count)

    def below(self, limit: int, count: int) -> Array:
        """Each one of 0 to `limit` - 1, evenly: a number from the uneven end of its range is drawn again."""
        size = 2 if limit <= 4_096 else 4
        share = (256**size - 1) // limit
        drawn: Array = self.numbers(count, size) // share
        if len(again := np.flatnonzero(drawn >= limit)):
            drawn[again] = self.below(limit, len(again))
        return drawn

    def count_below(self, limit: int, count: int) -> Array:
        """How often each of 0 to `limit` - 1 comes up in `count` even draws, for a `limit` of at most 65,536."""
        if count < 2**16:
            return np.bincount(self.below(limit, count), minlength=limit)
        small = limit <= 256
        span = 256 if small else 2**16
        fair = span // limit * limit
        counts = np.zeros(2**16, np.int64)
        found = np.zeros(limit, np.int64)
        while (wanted := count - int(found.sum())) >= 2**16:
            pairs = wanted // 2 if small else wanted
            for start in range(0, pairs, 2**18):
                counts += np.bincount(self.numbers(min(2**18, pairs - start), 2), minlength=2**16)
            # Counting costs the same for two bytes as for one, so small draws are counted in pairs.
            each = counts.reshape(256, 256).sum(axis=0) + counts.reshape(256, 256).sum(axis=1) if small else counts
            found = each[:fair].reshape(-1, limit).sum(axis=0)
        return found + self.count_below(limit, wanted)
