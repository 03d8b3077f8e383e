"""Finds a game's positions, a whole frontier at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fairgames.analysis.exact.custom.counting import fill_bags
from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.positions.codes import Array, Domain, RowIndex, batches
from fairgames.analysis.exact.custom.positions.facts import merged
from fairgames.analysis.exact.custom.positions.fans import Fan
from fairgames.analysis.exact.custom.positions.graph import MOVES_A_STEP, End, Graph
from fairgames.analysis.exact.custom.positions.layers import layers_of
from fairgames.analysis.exact.custom.positions.reader import Bag, Key
from fairgames.analysis.exact.custom.positions.stages import Branch, Compiled, Line, Stage
from fairgames.analysis.exact.custom.positions.terms import Frame
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.state import State, Stop
from fairgames.games.custom.strategies import BEST

MOST_MOVES = 10_000_000
MOST_POSITIONS = 3_000_000


class Positions:
    """Those of one stage, in blocks: a row of nodes, and a row of codes for each live variable."""

    def __init__(self, stage: Stage, effort: Effort) -> None:
        self.index = RowIndex([variable.domain for variable in stage.live], effort)
        self.blocks: list[Array] = []
        self.followed = 0
        """How many of the blocks have their moves."""


class Explorer:
    """The finder of the positions of a game whose players know all that matters. Call `prepare` first."""

    def __init__(self, rules: CustomGame, effort: Effort, *, alone: bool = False) -> None:
        self.rules, self.effort = rules, effort
        self.compiled = Compiled(rules, effort, alone=alone)
        self.size = self.moves = self.depth = 0
        self._ways = Domain([(1, 1)])
        self._sources: list[Array] = []
        self._moves: tuple[list[Array], ...] = [], [], []
        self._values = self._spread_at = 0

    def prepare(self) -> Work[None]:
        compiled, self._fans = self.compiled, {}
        yield from compiled.prepare()
        for stage in compiled.stages:
            self._fans[stage] = Fan(compiled, stage, self._ways)
            yield
        counters = [fan.counter for fan in self._fans.values() if fan.counter]
        self._bags = yield from fill_bags(self.rules, counters, self.effort)
        self.positions = {stage: Positions(stage, self.effort) for stage in (*compiled.stages, compiled.end)}
        first = compiled.before[0]
        codes = [it.domain.code(self.value(compiled.terms.keys[it], self.rules.start)) for it in first.live]
        yield from self._nodes(first, [np.array([code]) for code in codes], 1)

    def value(self, key: Key, state: State) -> Any:
        """What a variable holds in this state."""
        value = self.compiled.value(key, state)
        if not isinstance(key, Bag):
            return value
        bag = self._bags[key.place]
        counts = zip(merged(bag.piece), value, strict=True)
        return bag.holding(pair for pair in counts if pair[1])

    def node(self, state: State) -> int:
        """-1 if it has not been found."""
        stage, keys = self.compiled.before[state.step], self.compiled.terms.keys
        codes = [it.domain.codes.get(self.value(keys[it], state), -1) for it in stage.live]
        return self.positions[stage].index.find_one(codes)

    @property
    def closed(self) -> bool:
        """Whether every position has been followed."""
        return all(self.positions[stage].followed == len(self.positions[stage].blocks) for stage in self._fans)

    @property
    def spreading(self) -> bool:
        """Whether some variable has lately taken a new value, as one that has no bound always does."""
        return self._spread_at > self.depth * 3 // 4

    def deepen(self) -> Work[None]:
        """Follow each stage's waiting positions."""
        self.depth += 1
        for stage in self._fans:
            positions = self.positions[stage]
            if waiting := positions.blocks[positions.followed :]:
                positions.blocks[positions.followed :] = [block := np.concatenate(waiting, axis=1)]
                positions.followed += 1
                for start in range(0, block.shape[1], MOVES_A_STEP):
                    nodes, *columns = block[:, start : start + MOVES_A_STEP].astype(np.intp)
                    frame = Frame(len(nodes), dict(zip(stage.live, columns, strict=True)), self.effort)
                    yield from self._follow(stage, nodes, frame)
        values = sum(len(variable.domain.values) for variable in self.compiled.terms.keys)
        if values > self._values:
            self._values, self._spread_at = values, self.depth

    def graph(self) -> Work[Graph]:
        """Of the positions so far. Those still waiting are cut."""
        firsts, degrees = np.zeros(self.size, np.int32), np.zeros(self.size, np.int32)
        free, held = np.zeros(self.size, bool), np.zeros(self.size, np.int32)
        for nodes, starts, lengths, chosen in self._sources:
            firsts[nodes], degrees[nodes], free[nodes] = starts, lengths, chosen
            if self.effort.spend(3 + len(nodes) // 100):
                yield
        for column in self._moves:
            column[:] = [np.concatenate(column)]
            yield
        targets, codes, labelled = (column[0] for column in self._moves)
        blocks = {stage: positions.blocks for stage, positions in self.positions.items()}
        ends: dict[int, End] = {}
        values = self.compiled.end.live[0].domain.values
        for nodes, column in blocks[self.compiled.end]:
            ends.update(zip(nodes.tolist(), map(values.__getitem__, column.tolist()), strict=True))
        events, cut = self.compiled.terms.variable("held"), [np.zeros(0, np.int32)]
        for stage in self._fans:
            cut += (block[0] for block in blocks[stage][self.positions[stage].followed :])
            for block in blocks[stage] if events in stage.live else ():
                held[block[0]] = np.array(events.domain.values)[block[1 + stage.live.index(events)]]
        layers = yield from layers_of(self.compiled, blocks, self._sources, targets, self.size)
        ways = [ways for ways, _ in self._ways.values]
        shares = np.array([max(ways / total, 1e-300) for ways, total in self._ways.values])
        labels = list(self.compiled.labels.values)
        parts = firsts, degrees, free, layers, held, targets, codes, labelled
        return Graph(*parts, labels, ways, shares, ends, np.concatenate(cut))

    def _follow(self, stage: Stage, nodes: Array, frame: Frame) -> Work[None]:
        for branch in stage.barred:
            if (barred := (yield from frame.holding(branch.when))).any():
                yield from self._at_once([branch], nodes[barred], frame.only(np.flatnonzero(barred)))
                nodes, frame = nodes[~barred], frame.only(np.flatnonzero(~barred))
        if not (stage.chooses and self.compiled.seated):
            yield from self._fan_out(stage, nodes, frame, self.rules.played_by[0] if stage.chooses else "")
            return
        players = yield from frame.column(player := self.compiled.terms.variable("player"))
        for code, number in enumerate(list(player.domain.values)):
            rows = np.flatnonzero(players == code)
            yield from self._fan_out(stage, nodes[rows], frame.only(rows), self.rules.played_by[number - 1])

    def _fan_out(self, stage: Stage, nodes: Array, frame: Frame, strategy: str) -> Work[None]:
        rethrow, lines = self.rules.steps[stage.step].rethrow, stage.lines.get(strategy, [])
        for line in lines if rethrow else ():
            if len(rows := np.flatnonzero(holds := (yield from frame.holding(line.when)))):
                own = frame.only(rows)
                kept = {stage.thrown[0]: (yield from own.column(line.takes))}
                yield from self._at_once(stage.branches, nodes[rows], own.fanned(np.arange(len(rows)), kept))
                nodes, frame = nodes[~holds], frame.only(np.flatnonzero(~holds))
        fan = self._fans[stage]
        firsts, lengths = yield from fan.runs(frame)
        for run in batches(lengths, MOVES_A_STEP):
            own = frame.only(np.arange(run.start, run.stop))
            moves, owners, places, codes = fan.moves(own, firsts[run], lengths[run])
            if strategy == BEST:
                codes = (yield from moves.column(stage.thrown[0])) if rethrow else places
            if stage.only or (lines and not rethrow):
                offered = yield from moves.holding(stage.only)
                rows = np.flatnonzero((yield from _taken(lines, own, moves, owners, offered)))
                moves, owners, codes = moves.only(rows), owners[rows], codes[rows]
            degrees = np.bincount(owners, minlength=own.size)
            if len(stuck := np.flatnonzero(degrees == 0)):
                yield from self._at_once(stage.no_fit, nodes[run][stuck], own.only(stuck))
            able = degrees > 0
            yield from self._record(stage.branches, nodes[run][able], degrees[able], moves, codes, strategy == BEST)

    def _at_once(self, branches: Sequence[Branch], nodes: Array, frame: Frame) -> Work[None]:
        """One sure move from each."""
        return self._record(branches, nodes, np.ones(len(nodes), int), frame, np.zeros(len(nodes), int), False)

    def _record(
        self, branches: Sequence[Branch], nodes: Array, degrees: Array, moves: Frame, codes: Array, free: bool
    ) -> Work[None]:
        targets, labelled = np.empty(moves.size, np.int32), np.empty(moves.size, np.int16)
        undecided, left = np.ones(moves.size, bool), moves.size
        for branch in branches:
            if not left:
                break
            holds = yield from moves.holding(branch.when, undecided)
            if len(rows := np.flatnonzero(holds)):
                targets[rows], labelled[rows] = (yield from self._arrive(branch, moves.only(rows))), branch.label
                undecided, left = undecided & ~holds, left - len(rows)
        firsts = self.moves + np.cumsum(degrees) - degrees
        self._sources.append(np.array((nodes, firsts, degrees, np.full(len(nodes), free)), np.int32))
        columns: list[Array] = [targets, codes.astype(np.int32), labelled]
        for column, new in zip(self._moves, columns, strict=True):
            column.append(new)
        self.moves += moves.size
        if self.moves > MOST_MOVES or self.size > MOST_POSITIONS:
            raise TooLargeError(self.effort.refusal)
        if self.effort.spend(150 + moves.size // 40):
            yield

    def _arrive(self, branch: Branch, moves: Frame) -> Work[Array]:
        """The nodes that these moves lead to."""
        outputs, limits = branch.final
        columns = yield from moves.columns(outputs)
        over = ~(yield from moves.holding(limits))
        if not np.count_nonzero(over):
            return (yield from self._nodes(branch.then, columns, moves.size))
        nodes = np.empty(moves.size, np.intp)
        ends = yield from moves.only(np.flatnonzero(over)).column(self.compiled.stopped(branch.after, Stop.OVERFLOWS))
        nodes[over] = yield from self._nodes(self.compiled.end, [ends], len(ends))
        nodes[~over] = yield from self._nodes(branch.then, [it[~over] for it in columns], moves.size - len(ends))
        return nodes

    def _nodes(self, stage: Stage, columns: Sequence[Array], size: int) -> Work[Array]:
        def add(new: Array) -> "Work[Array]":
            nodes = np.arange(self.size, self.size + len(new))
            self.positions[stage].blocks.append(np.array([nodes, *(column[new] for column in columns)], np.int32))
            self.size += len(new)
            if self.effort.spend(10 + len(new) * (10 if stage is self.compiled.end else 0)):
                yield
            return nodes

        return self.positions[stage].index.numbers(columns, size, add)


def _taken(lines: Sequence[Line], positions: Frame, moves: Frame, owners: Array, offered: Array) -> Work[Array]:
    """Which options a strategy may take: those that fit its first line to apply, or else all on offer."""
    taken, undecided = offered, np.ones(positions.size, bool)
    for line in lines:
        applies = yield from positions.holding(line.when, undecided)
        fitting = yield from moves.holding([line.takes], offered & applies.take(owners))
        decided = np.bincount(owners[fitting], minlength=positions.size) > 0
        taken, undecided = taken & (fitting | ~decided.take(owners)), undecided & ~decided
    return taken
