"""Games whose players never affect one another, as in a race round a board: each is followed alone, turn by turn.

The work then grows with the sum of the players' positions, and not with their product.
"""

from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import NamedTuple

import numpy as np

from fairgames.analysis.exact.custom.effort import MOST_EFFORT, Effort
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.positions.codes import Array, spans
from fairgames.analysis.exact.custom.positions.course import Course
from fairgames.analysis.exact.custom.positions.explorer import Explorer
from fairgames.analysis.exact.custom.positions.flows import MOST_MOVES_EXACT
from fairgames.analysis.exact.custom.positions.graph import End, Graph, Label
from fairgames.analysis.exact.custom.positions.linear import Sparse
from fairgames.analysis.exact.custom.positions.reader import Key, Slot
from fairgames.analysis.exact.custom.positions.solved import plays_best
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_THROWS

DEEPEST = 1_200
MOST_ENTRIES = 500_000
NEXT_TO_NOTHING = 1e-18


class _Turns(NamedTuple):
    """One player's turns, from each of the nodes at which one can begin. The first of those is the start.

    The `outcomes` of a turn are, in order: the chance that the next begins at each of the `starts`, the chance of each
    of the graph's ends, and the mean number of moves with each label. `shared` is what others' turns could change.
    """

    graph: Graph
    starts: int
    outcomes: Sparse
    shared: frozenset[Key]


def course_apart(rules: CustomGame) -> Work[Course | None]:
    """None unless the game is such, and too large for fractions."""
    if rules.players == 1 or plays_best(rules):
        return None
    effort, turns = Effort(MOST_EFFORT // 2), {}
    with suppress(TooLargeError):
        for name in dict.fromkeys(rules.played_by):
            if not (own := (yield from _alone(rules.under(name), effort))):
                return None
            turns[name] = own
        players = [turns[name] for name in rules.played_by]
        moves = sum(len(it.graph.targets) / it.starts for it in players) * prod(it.starts for it in players)
        if moves > MOST_MOVES_EXACT and len({it.shared for it in players}) == 1:
            return (yield from _together(players, effort))
    return None


def _alone(rules: CustomGame, effort: Effort) -> Work[_Turns | None]:
    """None unless every turn leaves all but the player's own counters as they were at the start of the go."""
    explorer = Explorer(rules, effort, alone=True)
    yield from explorer.prepare()
    compiled, own = explorer.compiled, {Slot(counter.key) for counter in rules.counters if counter.each}
    first, keys = compiled.before[0], compiled.terms.keys
    for stage in compiled.stages:
        if any(
            key in ("player", "throws") or (isinstance(key, Slot) and key.seat) for key in map(keys.get, stage.live)
        ):
            return None
        if any(compiled.labels.values[it.label].passes and it.then is not first for it in stage.branches):
            return None
    others = (name for step in rules.steps for rule in step.rules for name, _ in rule.sets)
    if compiled.counts_throws or any(compiled.terms.slot(name).seat for name in others):
        return None
    while not explorer.closed:
        if explorer.depth > DEEPEST or explorer.moves > MOST_ENTRIES:
            return None
        yield from explorer.deepen()
    graph = yield from explorer.graph()
    starts = np.union1d([0], graph.targets[graph.passes[graph.labelled] > 0])
    nodes, *columns = np.concatenate(explorer.positions[first].blocks, axis=1)
    shared = {keys[it]: column for it, column in zip(first.live, columns, strict=True) if keys[it] not in own}
    if any(np.ptp(column[np.isin(nodes, starts)]) for column in shared.values()):
        return None
    outcomes = yield from _outcomes(graph, starts, effort)
    return _Turns(graph, len(starts), outcomes, frozenset(shared))


def _outcomes(graph: Graph, starts: Array, effort: Effort) -> Work[Sparse]:
    """Follows a turn from every start at once, a move at a time."""
    places = np.full(graph.size, -1)
    places[[*starts, *graph.ends]] = np.arange(first_label := len(starts) + len(graph.ends))
    size, passes = first_label + len(graph.labels), graph.passes > 0
    origins, nodes, chances = np.arange(len(starts)), starts, np.ones(len(starts))
    cells, amounts = [], []
    while len(nodes):
        if (count := int(graph.degrees[nodes].sum())) > MOST_ENTRIES:
            raise TooLargeError(effort.refusal)
        moves, owners = spans(graph.firsts[nodes], graph.degrees[nodes])
        shares, targets, labelled = graph.shares[graph.codes[moves]], graph.targets[moves], graph.labelled[moves]
        origins, chances = origins[owners], shares * (chances / np.bincount(owners, shares))[owners]
        over = passes[labelled] | (graph.degrees[targets] == 0)
        rows = np.concatenate((places[targets[over]], labelled.astype(np.intp) + first_label))
        found = _added(np.concatenate((origins[over], origins)) * size + rows, np.concatenate((chances[over], chances)))
        cells.append(found[0])
        amounts.append(found[1])
        going, chances = _added(origins[~over] * graph.size + targets[~over], chances[~over])
        # A turn with no loop is followed to its end, so that what is only unlikely is not called impossible.
        kept = (chances > NEXT_TO_NOTHING) | (len(cells) < 200)
        (origins, nodes), chances = np.divmod(going[kept], graph.size), chances[kept]
        if effort.spend(150 + count // 8):
            yield
    every, entries = _added(np.concatenate(cells), np.concatenate(amounts))
    return Sparse(size, every % size, every // size, entries)


def _added(keys: Array, amounts: Array) -> tuple[Array, Array]:
    different, places = np.unique(keys, return_inverse=True)
    return different, np.bincount(places, amounts)


def _together(players: list[_Turns], effort: Effort) -> Work[Course | None]:
    """A player has a turn if no other player's turns so far have ended the go. None if it may never end."""
    standing = [np.eye(1, it.starts)[0] for it in players]
    totals = [np.zeros(it.outcomes.size) for it in players]
    going = 1.0
    for turn in range(MOST_THROWS):
        own = players[seat := turn % len(players)]
        after = own.outcomes.times(standing[seat])
        totals[seat] += going * after
        going *= (goes_on := float(after[: own.starts].sum()))
        if going < NEXT_TO_NOTHING:
            break
        standing[seat] = after[: own.starts] / goes_on
        if effort.spend(10 + len(own.outcomes.rows) // 200):
            yield
    else:
        return None
    ends: list[tuple[End, int, Fraction | float]] = []
    flows: list[tuple[Label, Fraction | float]] = []
    for seat, (own, total) in enumerate(zip(players, totals, strict=True)):
        ended, moved = np.split(total[own.starts :], [len(own.graph.ends)])
        ends += ((end, seat, it) for end, it in zip(own.graph.ends.values(), ended.tolist(), strict=True) if it)
        flows += zip(own.graph.labels, moved.tolist(), strict=True)
    return Course(ends, flows)
