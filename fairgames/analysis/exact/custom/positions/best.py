"""Best, as a policy: its option and what each is worth, for one go or for many."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.coded import Coded
from fairgames.analysis.exact.custom.positions.beliefs import BeliefExplorer
from fairgames.analysis.exact.custom.positions.codes import Array
from fairgames.analysis.exact.custom.positions.decisions import Decisions as Decisions
from fairgames.analysis.exact.custom.positions.decisions import decisions_of
from fairgames.analysis.exact.custom.positions.explorer import Explorer
from fairgames.analysis.exact.custom.positions.facts import Fact
from fairgames.analysis.exact.custom.positions.reader import Bag, Slot
from fairgames.analysis.exact.custom.positions.solved import Solved
from fairgames.analysis.exact.custom.positions.terms import Term
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.moves import offered
from fairgames.games.custom.state import State


class Best:
    """The best strategy for the seats that the rules give to Best. Any thread may ask it.

    Worths are to the player who chooses: the expected gain in cents if `in_money`, and otherwise the probability of the
    aim, or of winning with a draw as half. It `remembers` what has been seen in a game with secrets, where only the
    methods that take a `Go` serve. In a position too unlikely to have been followed, it takes the first option.
    """

    def __init__(self, solved: Solved) -> None:
        assert solved.solution
        self._solved, self._graph, self._chosen = solved, solved.graph, solved.solution.chosen
        self._explorer, self._rules = solved.explorer, solved.explorer.rules
        self.in_money = self._rules.aims_at_money
        self.remembers = isinstance(self._explorer, BeliefExplorer)
        self.worth = float(solved.as_shown(solved.solution.worths[0]))

    def options(self, go: Go) -> Sequence[int]:
        return self._taken(go.state, self.memory(go))

    def at(self, rules: CustomGame, state: State) -> Sequence[int]:
        return self._taken(state, self._node(state))

    def memory(self, go: Go) -> int:
        """The go's position as its players know it, or -1."""
        return self._explorer.node_of(go) if isinstance(self._explorer, BeliefExplorer) else self._node(go.state)

    def worths(self, go: Go) -> dict[int, float]:
        """By option; none unless it is Best's turn to choose. Options that are equally good have equal worths."""
        if go.finished or not self._is_free(node := self.memory(go)):
            return {}
        worths = self._solved.option_worths(node)
        return {option: worths[self._code(go.state, option)] for option in go.options}

    def decisions(self) -> Work[list[Decisions]]:
        return decisions_of(self._solved)

    def bulk(self, step: int, size: int, **fields: Any) -> Array:
        """The option of each of `size` goes at a step. The `fields` are a `State`'s, with a column for each counter.

        A column is one value for all, an array of whole numbers, or `Coded`.
        """
        explorer, rules = self._explorer, self._rules
        assert isinstance(explorer, Explorer)
        stage = explorer.compiled.before[step]
        columns = [self._codes(variable, size, fields) for variable in stage.live]
        nodes = explorer.positions[stage].index.find(columns, size)
        known = (nodes >= 0) & self._graph.free.take(nodes)
        options: Array = self._graph.codes.take(self._chosen.take(nodes)).astype(np.int64)
        if rules.steps[step].rethrow:
            lasts, places = _coded(fields["last"], size)
            pairs, same = np.unique(np.where(known, options, 0) * len(lasts) + places, return_inverse=True)
            masks = [self._mask(State(step, last=lasts[it % len(lasts)]), it // len(lasts)) for it in pairs.tolist()]
            return np.where(known, np.array(masks)[same], 0)
        for row in np.flatnonzero(~known).tolist():
            options[row] = offered(rules, self._state(step, row, size, fields))[0]
        return options

    def _state(self, step: int, row: int, size: int, fields: dict[str, Any]) -> State:
        def at_row(column: object) -> Any:
            if isinstance(column, Coded):
                return column.values[column.codes[row]]
            return int(column[row]) if isinstance(column, np.ndarray) else column

        own = {name: tuple(map(at_row, it)) if name == "counters" else at_row(it) for name, it in fields.items()}
        return replace(self._rules.start, step=step, **own)

    def _codes(self, variable: Term, size: int, fields: dict[str, Any]) -> Array:
        explorer, rules = self._explorer, self._rules
        assert isinstance(explorer, Explorer)
        key, known = explorer.compiled.terms.keys[variable], variable.domain.codes
        if isinstance(key, Slot):
            slots = [rules.slots.of(key.counter, (it + key.seat) % rules.players) for it in range(rules.players)]
            by_slot = {}
            for slot in set(slots):
                values, places = _coded(fields["counters"][slot], size)
                by_slot[slot] = np.array([known.get(value, -1) for value in values]).take(places)
            players, places = _coded(fields.get("player", 0), size)
            return np.choose(np.take(players, places), [by_slot[slot] for slot in slots])
        name = "bags" if isinstance(key, Bag) else "last" if isinstance(key, Fact) else key
        values, places = _coded(fields.get(name, getattr(rules.start, name)), size)
        states = (replace(rules.start, **{name: value}) for value in values)
        return np.array([known.get(explorer.value(key, state), -1) for state in states]).take(places)

    def _node(self, state: State) -> int:
        assert isinstance(self._explorer, Explorer)
        return self._explorer.node(state)

    def _is_free(self, node: int) -> bool:
        return 0 <= node < self._graph.size and bool(self._graph.free[node])

    def _taken(self, state: State, node: int) -> Sequence[int]:
        if not self._is_free(node):
            return offered(self._rules, state)[:1]
        code = int(self._graph.codes[self._chosen[node]])
        if isinstance(self._explorer, BeliefExplorer):
            return [self._explorer.option(state, self._explorer.choices.values[code])]
        return [self._mask(state, code) if self._rules.steps[state.step].rethrow else code]

    def _code(self, state: State, option: int) -> int:
        """That of the move which takes this option."""
        terms = self._explorer.compiled.terms
        if isinstance(self._explorer, BeliefExplorer):
            return self._explorer.choices.codes[self._explorer.choice(state, option)]
        if not (self._rules.steps[state.step].rethrow and state.last):
            return option
        kept: Hashable = terms.hands.kept(terms.hands.shown(*state.last), option)
        return terms.variable("kept").domain.codes[kept]

    def _mask(self, state: State, code: int) -> int:
        terms = self._explorer.compiled.terms
        hand = terms.hands.shown(*state.last) if state.last else ()
        return terms.hands.mask(hand, terms.variable("kept").domain.values[code])


def _coded(column: object, size: int) -> Coded:
    if isinstance(column, Coded):
        return column
    if not isinstance(column, np.ndarray):
        return Coded([column], np.zeros(size, np.intp))
    if size and (most := int(column.max())) - (least := int(column.min())) < size:
        return Coded(range(least, most + 1), column.astype(np.intp) - least)
    values, codes = np.unique(column, return_inverse=True)
    return Coded(values.tolist(), codes)
