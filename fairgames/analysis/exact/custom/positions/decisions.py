"""Best's choices as tables, by what a player knows."""

from collections.abc import Hashable, Sequence

import numpy as np
from msgspec import Struct

from fairgames.analysis.coded import Coded
from fairgames.analysis.exact.custom.positions.beliefs import BeliefExplorer
from fairgames.analysis.exact.custom.positions.codes import Array, Domain, batches, spans
from fairgames.analysis.exact.custom.positions.explorer import Explorer
from fairgames.analysis.exact.custom.positions.facts import HAND, Fact
from fairgames.analysis.exact.custom.positions.flows import reached
from fairgames.analysis.exact.custom.positions.graph import MOVES_A_STEP
from fairgames.analysis.exact.custom.positions.reader import Key, Slot
from fairgames.analysis.exact.custom.positions.solved import Solved
from fairgames.common.work import Work
from fairgames.games.custom.counters import OTHER
from fairgames.games.custom.faces import Face
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.values import number_of


class Decisions(Struct, frozen=True, eq=False):
    """Best's choices at one step, with a row for each position that it tells apart.

    `columns` has the rising values of each of the `readings`, and at a rethrow, `shown` has the faces on the table.
    The table is `complete` unless the choice also goes by something else, such as what is left in a bag. An option is
    one face, or the faces kept. For each row: the place of the option `chosen`, whether another is `tied` with it, and
    whether the position is `reached` when Best is followed.
    """

    step: int
    readings: tuple[Reading, ...]
    columns: tuple[Coded, ...]
    options: tuple[tuple[Face, ...], ...]
    shown: Coded | None
    chosen: Array
    tied: Array
    reached: Array
    complete: bool
    _solved: Solved
    _nodes: Array
    _places: Array
    _best: tuple[Array, Array]

    def worths(self, row: int) -> dict[int, float]:
        """Of each option on offer, by its place."""
        worths = self._solved.option_worths(int(self._nodes[row]))
        return {int(self._places[code]): worth for code, worth in worths.items()}

    def as_good(self, option: int) -> Array:
        """The rows in which this option is on offer, and as good as the best."""
        rows, options = self._best
        found = np.zeros(len(self._nodes), bool)
        found[rows[options == option]] = True
        return found


class _Rows(Struct):
    """The free nodes of a step, what is known at each, and each move's option by its code."""

    nodes: Array
    known: dict[Key, Coded]
    options: Sequence[tuple[Face, ...]]
    complete: bool = True


def decisions_of(solved: Solved) -> Work[list[Decisions]]:
    explorer, graph, found = solved.explorer, solved.graph, []
    assert solved.solution
    comes_up = (yield from reached(graph, solved.chosen, 1)) > 0
    for step in (step for step, stage in explorer.compiled.before.items() if stage.chooses):
        if isinstance(explorer, Explorer):
            rows = yield from _positions(explorer, graph.free, step)
        else:
            rows = yield from _beliefs(explorer, graph.free, step)
        if not len(nodes := rows.nodes):
            continue
        options = Domain([(face,) for face in explorer.rules.steps[step].options])
        places = np.array(list(map(options.code, rows.options)))
        best = []
        for run in batches(graph.degrees[nodes], MOVES_A_STEP):
            moves, owners = spans(graph.firsts[nodes[run]], graph.degrees[nodes[run]])
            tied = solved.solution.ties(solved.move_worths(moves), solved.solution.worths[nodes[run]][owners])
            best.append(np.array((owners[tied] + run.start, places[graph.codes[moves[tied]]])))
            yield
        good_rows, good_options = np.concatenate(best, axis=1)
        hand, columns = rows.known.pop(HAND, None), {}
        for key, column in rows.known.items():
            if reading := _reading(key):
                columns[reading] = _rising(column)
            yield
        faces = explorer.compiled.terms.hands.faces_in
        rethrow = explorer.rules.steps[step].rethrow
        found.append(
            Decisions(
                step,
                tuple(columns),
                tuple(columns.values()),
                tuple(options.values),
                Coded(list(map(faces, hand.values)), hand.codes) if hand and rethrow else None,
                places[graph.codes[solved.solution.chosen[nodes]]],
                np.bincount(good_rows, minlength=len(nodes)) > 1,
                comes_up[nodes],
                rows.complete and all(map(_reading, rows.known)) and (rethrow or not hand),
                solved,
                nodes,
                places,
                (good_rows, good_options),
            )
        )
    return found


def _positions(explorer: Explorer, free: Array, step: int) -> Work[_Rows]:
    stage, terms = explorer.compiled.before[step], explorer.compiled.terms
    blocks = [np.zeros((1 + len(stage.live), 0), np.int32)]
    for block in explorer.positions[stage].blocks:
        blocks.append(block[:, free[block[0]]])
        yield
    nodes, *columns = np.concatenate(blocks, axis=1)
    known = {terms.keys[it]: Coded(it.domain.values, codes) for it, codes in zip(stage.live, columns, strict=True)}
    if explorer.compiled.seated:
        # Best has only one seat.
        del known["player"]
    kept = list(map(terms.hands.faces_in, terms.variable("kept").domain.values))
    return _Rows(nodes, known, [(face,) for face in explorer.rules.steps[step].options] or kept)


def _beliefs(explorer: BeliefExplorer, free: Array, step: int) -> Work[_Rows]:
    """A belief is listed under the step of its first state. What is known is what no secret bears on."""
    rules, compiled = explorer.rules, explorer.compiled
    secret_throw = not rules.secrets.throws.isdisjoint(rules.sources[step])

    def is_known(key: Key) -> bool:
        if isinstance(key, Fact):
            return not secret_throw
        if key == "player":
            return rules.players > 1 and not compiled.seated
        if key == "score":
            return rules.has_score and key not in rules.secrets.readings
        return key.counter not in rules.secrets.readings if isinstance(key, Slot) else bool(_reading(key))

    keys = [key for key in map(compiled.terms.keys.__getitem__, compiled.before[step].live) if is_known(key)]
    domains, rows, nodes = [Domain() for _ in keys], [], []
    for node in np.flatnonzero(free).tolist():
        if (state := explorer.states[explorer.nodes.values[node].weights[0][0]]).step == step:
            nodes.append(node)
            rows.append(tuple(it.code(compiled.value(key, state)) for key, it in zip(keys, domains, strict=True)))
        if node % 64 == 0:
            yield
    columns = np.array(rows, int).reshape(len(rows), len(keys)).T
    known = {
        key: Coded(domain.values, codes)
        for key, domain, codes in zip(keys, domains, columns, strict=True)
        if len(domain.values) > 1
    }
    named: dict[Hashable, Face] = {face.name: face for it in (*rules.steps, rules.steps[step]) for face in it.options}
    own = rules.steps[step].options
    options = [(named[choice],) if choice in named else own[:1] for choice in explorer.choices.values]
    return _Rows(np.array(nodes, int), known, options, len(set(rows)) == len(rows) and bool(own))


def _reading(key: Key) -> Reading | None:
    if isinstance(key, Slot):
        return Reading(OTHER + key.counter if key.seat else key.counter)
    if isinstance(key, Fact):
        return key.reading
    return Reading(key) if isinstance(key, str) else None


def _rising(column: Coded) -> Coded:
    """With only the values that it uses: numbers rising, and then words."""
    numbers = list(map(number_of, column.values))
    used = np.flatnonzero(np.bincount(column.codes)).tolist()
    used.sort(key=lambda code: (numbers[code] is None, numbers[code] or 0))
    places = np.zeros(len(numbers), np.int32)
    places[used] = np.arange(len(used))
    return Coded([column.values[code] for code in used], places.take(column.codes))
