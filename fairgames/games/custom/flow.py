"""Which throw a step reads, if it makes none of its own."""

from collections.abc import Sequence

from fairgames.common.graphs import reachable
from fairgames.games.custom.steps import Step


def latest_throws(steps: Sequence[Step], nexts: Sequence[frozenset[int]], *, rethrows: bool) -> list[list[int]]:
    """For each step, the places of those that may have thrown last, its own included. `nexts` may follow each."""
    latest = [[place] if step.throw else [] for place, step in enumerate(steps)]
    if all(latest):
        return latest
    throwing = [place for place, step in enumerate(steps) if step.throw or (rethrows and step.rethrow)]
    for place in throwing:
        for later in reachable(nexts[place], lambda it: () if it in throwing else nexts[it]):
            if not steps[later].throw:
                latest[later].append(place)
    # A step that nothing leads to yet is being built, and reads the throw listed before it.
    for place in sorted(set(range(len(steps))) - reachable([0], nexts.__getitem__)):
        latest[place] = latest[place] or latest[place - 1]
    return latest
