"""The graph of a game with secrets, whose positions are beliefs: the states that a go may be in, given what is seen.

Every player sees the same, so they share one belief, and Best on this graph uses nothing that a player cannot know.
"""

from collections.abc import Hashable, Iterable, Iterator
from math import gcd, lcm, prod
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.positions.codes import Domain
from fairgames.analysis.exact.custom.positions.graph import End, Graph, Label
from fairgames.analysis.exact.custom.positions.reader import Key, Slot
from fairgames.analysis.exact.custom.positions.stages import THROWS, Compiled, winners_seat
from fairgames.common.work import Work
from fairgames.games.custom.events import happened_at
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.moves import (
    SIFTINGS_KEPT,
    Move,
    advance,
    fitting,
    offered,
    opening,
    outcomes,
    read_by_only,
    settle,
)
from fairgames.games.custom.policies import LinesPolicy
from fairgames.games.custom.readings import Seen
from fairgames.games.custom.results import Result
from fairgames.games.custom.sight import sight
from fairgames.games.custom.state import Shown, State
from fairgames.games.custom.strategies import BEST
from fairgames.games.custom.values import number_of

Choice = str | int
"""An option as a player knows it: by name, or at a rethrow by its mask."""


class Belief(NamedTuple):
    """States, by their places, in proportion to their chances. With a `choice`, Best has just made it."""

    weights: tuple[tuple[int, int], ...]
    choice: Choice | None = None


class _Turns(NamedTuple):
    """The ways, of the `total`, to each sight with the state or end that it leads to and its label."""

    ways: dict[tuple[int, int | End, int], int]
    total: int


class BeliefExplorer:
    """The finder of a game's beliefs. It steps as play does. Call `prepare` first."""

    spreading = True

    def __init__(self, rules: CustomGame, effort: Effort) -> None:
        self.rules, self.effort = rules, effort
        self.compiled = Compiled(rules, effort)
        self.depth = 0
        self.nodes = Domain([None])
        self.states: list[State] = []
        self.choices, self._sights, self._ways, self._labels = Domain(), Domain(), Domain([(1, 1)]), Domain([Label()])
        self._places: dict[Hashable, int] = {}
        self._turns: dict[tuple[int, Choice | None], _Turns] = {}
        self._after: dict[tuple[int, int], int] = {}
        self._sifted: set[State] = set()
        self._firsts: list[int] = []
        self._free: list[bool] = []
        self._moves: tuple[list[int], ...] = [], [], []

    @property
    def size(self) -> int:
        return len(self.nodes.values)

    @property
    def moves(self) -> int:
        return len(self._moves[0])

    @property
    def closed(self) -> bool:
        return all(isinstance(node, End) for node in self.nodes.values[len(self._firsts) :])

    def prepare(self) -> Work[None]:
        rules = self.rules
        # A counter that no rule reads may still be a clue.
        seen: list[Key] = [
            Slot(counter.key, seat)
            for counter in rules.counters
            if counter.key not in rules.secrets.readings
            for seat in range(rules.players if counter.each else 1)
        ]
        yield from self.compiled.prepare(
            [*seen, "player"] if "score" in rules.secrets.readings else [*seen, "player", "score"]
        )
        self._firsts.append(0)
        self._free.append(False)
        turn = self._turn(rules.start, None, (), opening(rules))
        yield from self._by_chance(0, [(1, _Turns({turn: 1}, 1))])

    def deepen(self) -> Work[None]:
        self.depth += 1
        for node in range(len(self._firsts), self.size):
            belief = self.nodes.values[node]
            self._firsts.append(self.moves)
            self._free.append(isinstance(belief, Belief) and belief.choice is None and self._for_best(belief))
            if self._free[-1]:
                state = self.states[belief.weights[0][0]]
                for choice in (self.choice(state, option) for option in offered(self.rules, state)):
                    self._add(self.nodes.code(Belief(belief.weights, choice)), self.choices.code(choice), 0)
                    if self.effort.spend(3 + len(belief.weights) // 8):
                        yield
            elif isinstance(belief, Belief):
                parts = []
                for place, weight in belief.weights:
                    if (place, belief.choice) not in self._turns:
                        self._turns[place, belief.choice] = yield from self._turns_from(place, belief.choice)
                    parts.append((weight, self._turns[place, belief.choice]))
                yield from self._by_chance(node, parts)

    def graph(self) -> Work[Graph]:
        nodes, unfollowed = self.nodes.values, self.size - len(self._firsts)
        starts = np.array(self._firsts + [self.moves] * (unfollowed + 1))
        yield
        held = [self.states[node.weights[0][0]].held if isinstance(node, Belief) else 0 for node in nodes]
        yield
        ends = {node: end for node, end in enumerate(nodes) if isinstance(end, End)}
        cut = np.array([node for node in range(len(self._firsts), self.size) if node not in ends], int)
        free = np.array(self._free + [False] * unfollowed)
        moves = []
        for column in self._moves:
            yield
            moves.append(np.array(column, np.int32))
        ways = [ways for ways, _ in self._ways.values]
        shares = np.array([max(ways / total, 1e-300) for ways, total in self._ways.values])
        by_node = starts[:-1], np.diff(starts), free, np.zeros(self.size, np.uint16), np.array(held)
        return Graph(*by_node, moves[0], moves[1], moves[2], list(self._labels.values), ways, shares, ends, cut)

    def node_of(self, go: Go) -> int:
        """What the players of this go believe, from what they have seen alone. -1 if it was not followed."""
        node = 0
        for seen in go.known:
            belief = self.nodes.values[node]
            if node < len(self._free) and self._free[node]:
                node = self.nodes.codes.get(Belief(belief.weights, seen.chosen), -1)
            if (node := self._after.get((node, self._sights.codes.get(seen, -1)), -1)) < 0:
                break
        return node

    def choice(self, state: State, option: int) -> Choice:
        options = self.rules.steps[state.step].options
        return options[option].name if options else option

    def option(self, state: State, choice: Choice) -> int:
        names = [option.name for option in self.rules.steps[state.step].options]
        return names.index(choice) if isinstance(choice, str) else choice

    def _for_best(self, belief: Belief) -> bool:
        state = self.states[belief.weights[0][0]]
        return self.rules.steps[state.step].asks and self.rules.played_by[state.player] == BEST

    def _add(self, *move: int) -> None:
        for column, number in zip(self._moves, move, strict=True):
            column.append(number)

    def _by_chance(self, node: int, parts: list[tuple[int, _Turns]]) -> Work[None]:
        """Bayes's rule: each sight leads to the belief in the states that could have shown it."""
        common = lcm(*(turns.total for _, turns in parts))
        weights: dict[int, dict[int, int]] = {}
        routes: dict[tuple[int | End, int], int] = {}
        for weight, turns in parts:
            weight *= common // turns.total
            for (seen, after, label), ways in turns.ways.items():
                route = after if isinstance(after, End) else seen, label
                routes[route] = routes.get(route, 0) + weight * ways
                if not isinstance(after, End):
                    own = weights.setdefault(seen, {})
                    own[after] = own.get(after, 0) + weight * ways
            if self.effort.spend(2 + len(turns.ways) * (1 + weight.bit_length() // 500)):
                yield
        for seen, own in weights.items():
            divisor = gcd(*own.values())
            belief = Belief(tuple(sorted((place, weight // divisor) for place, weight in own.items())))
            self._after[node, seen] = self.nodes.code(belief)
            if self.effort.spend(4 + len(own)):
                yield
        total = sum(routes.values())
        for (after, label), ways in routes.items():
            target = self.nodes.code(after) if isinstance(after, End) else self._after[node, after]
            self._add(target, self._ways.code((ways, total)), label)
        if self.effort.spend(5 + 3 * len(routes)):
            yield

    def _turns_from(self, place: int, choice: Choice | None) -> Work[_Turns]:
        rules, state = self.rules, self.states[place]
        step = rules.steps[state.step]
        found: dict[tuple[int, int | End, int], int] = {}
        options: Iterable[int | None] = [None]
        if choice is not None:
            options = [self.option(state, choice)]
        elif step.asks:
            options = LinesPolicy(rules.strategy_named(rules.played_by[state.player])).at(rules, state)
        for option in options:
            for shown, ways in self._throws(state, option):
                moves = settle(rules, advance(rules, state, shown, option))
                turn = self._turn(state, option, shown, moves, state.step)
                found[turn] = found.get(turn, 0) + ways
                if self.effort.spend(10 + 15 * len(moves) + self._cost_of_only(moves[-1].state)):
                    yield
        return _Turns(found, sum(found.values()))

    def _cost_of_only(self, state: State) -> int:
        """Play tries each option or throw that is due, to see whether any fits."""
        step, thrown = self.rules.steps[state.step], self.rules.thrown[state.step]
        if not step.only or step.choose:
            return 12 * len(step.only) * len(step.options)
        if (read := read_by_only(self.rules, state)) in self._sifted:
            return 8
        if len(self._sifted) >= SIFTINGS_KEPT:
            self._sifted.clear()
        self._sifted.add(read)
        return 6 * len(step.only) * prod(len(it.faces) for it in thrown)

    def _throws(self, state: State, option: int | None) -> Iterator[tuple[Shown, int]]:
        step = self.rules.steps[state.step]
        if step.throw:
            yield from fitting(self.rules, state) if step.only else outcomes(self.rules, state)
        elif step.rethrow and state.last and option is not None:
            for shown, ways in outcomes(self.rules, state):
                yield tuple(state.last[1][at] if option >> at & 1 else new for at, new in enumerate(shown)), ways
        else:
            yield (), 1

    def _turn(
        self, state: State, option: int | None, shown: Shown, moves: list[Move], step: int | None = None
    ) -> tuple[int, int | End, int]:
        """The sight, the next state or the end, and the label. With no `step`, these are the opening's moves."""
        rules, last, held = self.rules, moves[-1], state.held
        steps = [step, *(move.state.step for move in moves[:-1])]
        visits = [(at, move) for at, move in zip(steps, moves, strict=True) if at is not None]
        taken = tuple((at, len(rules.steps[at].rules) if move.rule is None else move.rule) for at, move in visits)
        label = self._labels.code(Label(taken, (last.state.player - state.player) % rules.players))
        faces = rules.faces(step, shown) if step is not None and shown else rules.seen(state).faces
        for at, move in visits if rules.events else ():
            happened = happened_at(rules, at, faces, move)
            held |= sum(1 << bit for bit, event in enumerate(rules.events) if event.name in happened)
        if last.stopped:
            return -1, End(last.stopped, None, held, (None,) * len(rules.means)), label
        if last.ending:
            result = rules.thens[taken[-1][0]][taken[-1][1]]
            assert isinstance(result, Result)
            return -1, self._end(result, Seen(faces, last.state, rules.slots), held), label
        after, compiled = replace(last.state, held=held), self.compiled
        key = after.step, *(compiled.value(compiled.terms.keys[it], after) for it in compiled.before[after.step].live)
        if (place := self._places.setdefault(key, len(self.states))) == len(self.states):
            self.states.append(after)
        return self._sights.code(sight(rules, step, option, shown, last)), place, label

    def _end(self, result: Result, seen: Seen, held: int) -> End:
        rules = self.rules
        means = {mean: number_of(mean.of(seen)) for mean in rules.means_at[seen.state.step]}
        if self.compiled.counts_throws:
            means[THROWS] = 0
        value = result.by.of(seen) if result.by and not result.wins else winners_seat(rules, result)
        return End(result, value, held, tuple(map(means.get, rules.means)))
