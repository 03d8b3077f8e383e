"""Raw random bits: the one thing that NumPy promises to keep the same from version to version."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from itertools import pairwise
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
BLOCK = 2**17
# Bytes at a time. More would be taken from the system afresh for each comparison.
COMPARED = 120_000
FEW_ENDS = 24
FEW_DRAWS, MANY_DRAWS = 4_096, 150_000
_UNSIGNED = {size: np.dtype(f"<u{size}") for size in (1, 2, 4, 8)}


class Bits:
    """A stream of random bits, named by `key` under `seed`. Once `stop` is set, a draw raises CancelledError."""

    def __init__(self, seed: int, key: tuple[int, ...], stop: Event) -> None:
        self._source = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=key))
        self._stop = stop

    def always_the_same(self) -> "Bits":
        """A stream that no seed changes, and that stops with this one."""
        return Bits(0, (), self._stop)

    def check(self) -> None:
        """For long work that draws nothing."""
        if self._stop.is_set():
            raise CancelledError

    def words(self, count: int) -> Array:
        """Of 64 bits each."""
        self.check()
        return self._source.random_raw(count).astype("<u8", copy=False)

    def numbers(self, count: int, size: int) -> Array:
        """Of `size` bytes each."""
        return self.words(-(-count * size // 8)).view(_UNSIGNED[size])[:count]

    def flags(self, count: int) -> Array:
        """Each 0 or 1."""
        return np.unpackbits(self.numbers(-(-count // 8), 1), count=count)

    def below(self, limit: int, count: int) -> Array:
        """Each one of 0 to `limit` - 1, evenly: a number from the uneven end of its range is drawn again."""
        size = 2 if limit <= 4_096 else 4 if limit < 2**31 else 8
        share = (256**size - 1) // limit
        drawn: Array = self.numbers(count, size) // share
        if len(again := np.flatnonzero(drawn >= limit)):
            drawn[again] = self.below(limit, len(again))
        return drawn

    def below_each(self, limits: Array) -> Array:
        """As `below`, with a limit of its own for each."""
        limits = limits.astype(np.uint64, copy=False)
        words = self.words(len(limits))
        drawn: Array = words % limits
        if len(again := (words - drawn > ~limits).nonzero()[0]):
            drawn[again] = self.below_each(limits[again])
        return drawn

    def count_between(self, ends: Array, count: int) -> Array:
        """Cut 0 to the last of the rising `ends` into stretches, and count where `count` even draws fall."""
        limit = int(ends[-1])
        if len(ends) > FEW_ENDS:
            if limit <= 2**16:
                return np.diff(self.count_below(limit, count).cumsum().take(ends - 1), prepend=0)
            sizes = (min(BLOCK, count - start) for start in range(0, count, BLOCK))
            return sum((self._look_up(ends, size) for size in sizes), np.zeros(len(ends), np.int64))
        # A comparison is many times quicker than a division or a look-up. What lies past the last end is drawn again.
        listed, short_of = ends.tolist(), [0] * len(ends)
        while wanted := count - short_of[-1]:
            # Few draws take wider numbers, so that next to none has to be drawn again.
            room = limit * (4 if wanted > FEW_DRAWS else 2**16)
            size = 1 if room <= 2**8 else 2 if room <= 2**16 else 4 if room <= 2**32 else 8
            numbers, share = self.numbers(min(COMPARED // size, wanted), size), 256**size // limit
            for place, end in enumerate(listed):
                short_of[place] += int(np.count_nonzero(numbers < end * share))
        return np.array([high - low for low, high in pairwise([0, *short_of])])

    def count_by_halves(self, ends: Array, count: int) -> Array:
        """As `count_between`, but quicker for many draws. Each takes a bit at a time, until its stretch is known."""
        if count < MANY_DRAWS or len(ends) > FEW_ENDS:
            return self.count_between(ends, count)
        counts, limit = np.zeros(len(ends), np.int64), int(ends[-1])
        parts = [(list(enumerate(ends.tolist())), count)]
        while parts:
            stretches, count = parts.pop()
            if len(stretches) == 1 or count < MANY_DRAWS:
                places, part_ends = zip(*stretches, strict=True)
                counts[list(places)] += self.count_between(np.array(part_ends), count) if places[1:] else count
                continue
            words = self.words(count // 64 + 1)
            words[-1] &= np.uint64((1 << count % 64) - 1)
            high = int(np.bitwise_count(words).sum())
            # Each half is stretched out to the whole width again.
            lower = [(place, 2 * end) for place, end in stretches if 2 * end < limit]
            upper = [(place, 2 * end - limit) for place, end in stretches if 2 * end > limit]
            parts += [([*lower, (stretches[len(lower)][0], limit)], count - high), (upper, high)]
        return counts

    def deal(self, counts: Array, sizes: Sequence[int]) -> list[Array]:
        """Shuffle things of several sorts into piles of these sizes: how many of each sort are in each pile."""
        shuffler, piles = np.random.Generator(self._source), []
        for size in sizes:
            piles.append(shuffler.multivariate_hypergeometric(counts, size))
            counts = counts - piles[-1]
        return piles

    def _look_up(self, ends: Array, count: int) -> Array:
        places = ends.searchsorted(self.below(int(ends[-1]), count).astype(np.int64), "right")
        return np.bincount(places, minlength=len(ends))

    def count_below(self, limit: int, count: int) -> Array:
        """How often each of 0 to `limit` - 1 comes up in `count` even draws, for a `limit` of at most 65,536."""
        found = np.zeros(limit, np.int64)
        while (wanted := count - int(found.sum())) >= BLOCK:
            found += self._count_bytes(limit, wanted) if limit <= 256 else self._count_shorts(limit, wanted)
        return found + np.bincount(self.below(limit, wanted), minlength=limit)

    def _count_shorts(self, limit: int, most: int) -> Array:
        share, counts = 2**16 // limit, np.zeros(limit, np.int64)
        for _ in range(most // BLOCK):
            counts += np.bincount(self.numbers(BLOCK, 2) // share, minlength=limit)[:limit]
        return counts

    def _count_bytes(self, limit: int, most: int) -> Array:
        """Counting costs the same for two bytes as for one, so they are counted two at a time."""
        pairs = np.zeros(2**16, np.int64)
        for start in range(0, most // 2, 2 * BLOCK):
            pairs += np.bincount(self.numbers(min(2 * BLOCK, most // 2 - start), 2), minlength=2**16)
        each = pairs.reshape(256, 256).sum(axis=0) + pairs.reshape(256, 256).sum(axis=1)
        counts: Array = each[: 256 // limit * limit].reshape(-1, limit).sum(axis=0)
        return counts
