"""Sorts positions into layers along whatever never falls, or never rises: a counter, the score, a bag, the steps."""

from collections.abc import Mapping, Sequence

import numpy as np

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.positions.codes import Array, Domain
from fairgames.analysis.exact.custom.positions.reader import Bag, Slot
from fairgames.analysis.exact.custom.positions.stages import Compiled, Stage
from fairgames.common.graphs import reachable
from fairgames.common.work import Work

# Sorting by 16 bits takes linear time.
MOST_LAYERS = 20_000


def layers_of(
    compiled: Compiled, blocks: Mapping[Stage, list[Array]], sources: Sequence[Array], targets: Array, size: int
) -> Work[Array]:
    """Each node's. `sources` are blocks of nodes, each with its first move and the number of its moves."""
    terms = compiled.terms
    later = {stage: reachable([stage], lambda it: [branch.then for branch in it.branches]) for stage in blocks}
    layers = np.zeros(size, np.int64)
    for stage, own in blocks.items():
        for block in own:
            layers[block[0]] = len(blocks) - len(later[stage] - {compiled.end})
        yield
    measured = (
        it for it, key in terms.keys.items() if isinstance(key, Slot | Bag) or key in ("score", "throws", "held")
    )
    for domain in dict.fromkeys(variable.domain for variable in measured):
        rows = {stage: [row for row, it in enumerate(stage.live, 1) if it.domain is domain] for stage in blocks}
        if len(domain.values) < 2 or not any(rows.values()):
            continue
        rising, most = _ranks(domain), len(domain.values) * max(map(len, rows.values()))
        for ranks in (rising, rising.max() - rising):
            measure = np.empty(size, np.int32)
            for stage, own in blocks.items():
                # Where it is not kept, it is either still to be set or done with.
                unkept = 0 if any(rows[after] for after in later[stage]) else most
                for block in own:
                    measure[block[0]] = sum(ranks.take(block[row]) for row in rows[stage]) if rows[stage] else unkept
                    if terms.effort.spend(3 + block.shape[1] // 200):
                        yield
            if (yield from _never_falls(measure, sources, targets, terms.effort)):
                layers += measure
                break
    layers -= layers.min()
    yield
    layers //= 1 + int(layers.max()) // MOST_LAYERS
    return layers.astype(np.uint16)


def _ranks(domain: Domain) -> Array:
    """Of its values, by code. A bag's is how much is left in it."""
    numbers = np.array([sum(value) if isinstance(value, tuple) else value for value in domain.values], float)
    ranks: Array = np.unique(numbers, return_inverse=True)[1]
    return ranks


def _never_falls(measure: Array, sources: Sequence[Array], targets: Array, effort: Effort) -> Work[bool]:
    for nodes, firsts, degrees, _ in (block for block in sources if block.size):
        after = measure.take(targets[firsts[0] : firsts[-1] + degrees[-1]])
        if (after < np.repeat(measure.take(nodes), degrees)).any():
            return False
        if effort.spend(5 + len(after) // 200):
            yield
    return True
