"""The moves that a stage's throw or choice makes from each context, listed when that first comes up."""

from array import array
from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any

import numpy as np

from fairgames.analysis.exact.custom.positions.codes import Array, Domain, RowIndex, spans
from fairgames.analysis.exact.custom.positions.facts import Fact, FactCounter, Hand
from fairgames.analysis.exact.custom.positions.reader import Bag, Key, Reader
from fairgames.analysis.exact.custom.positions.stages import Compiled, Stage
from fairgames.analysis.exact.custom.positions.terms import Frame
from fairgames.common.work import Work
from fairgames.games.custom.state import Left

EFFECTS_A_STEP = 2_000

Effects = list[tuple[tuple[Hashable, ...], int]]
"""The ways to each list of values of a stage's `thrown` variables."""


class Fan:
    """A stage's moves. Each has the codes of what is thrown, and that of its ways and their total in `ways`."""

    def __init__(self, compiled: Compiled, stage: Stage, ways: Domain) -> None:
        self._rules, self._terms, self._stage, self._ways = compiled.rules, compiled.terms, stage, ways
        self._step, self._effort = compiled.rules.steps[stage.step], compiled.terms.effort
        self._keys = [self._terms.keys[term] for term in stage.thrown]
        self._facts = [key for key in self._keys if isinstance(key, Fact)]
        self._index = RowIndex([term.domain for term in stage.context], self._effort)
        self._starts = array("q", [0])
        self._columns = [array("q") for _ in range(len(stage.thrown) + 1)]
        self._cards: list[tuple[Hashable, ...]] = []
        self._facts_of = cache(self._read)
        self.counter = (
            FactCounter(self._rules, stage.step, self._facts, self._terms.hands, self._effort)
            if self._step.throw
            else None
        )

    def runs(self, frame: Frame) -> Work[tuple[Array, Array]]:
        """For each position, the place of its first move and how many it has."""
        columns = yield from frame.columns(self._stage.context)

        def add(new: Array) -> "Work[Array]":
            first = len(self._starts) - 1
            for row in new.tolist():
                pairs = zip(self._stage.context, columns, strict=True)
                yield from self._add([term.domain.values[column[row]] for term, column in pairs])
            return np.arange(first, first + len(new))

        found = yield from self._index.numbers(columns, frame.size, add)
        firsts = _taken(self._starts, found)
        return firsts, _taken(self._starts, found + 1) - firsts

    def moves(self, frame: Frame, firsts: Array, lengths: Array) -> tuple[Frame, Array, Array, Array]:
        """The moves, the position that owns each, its place among all of the fan's, and the code of its ways."""
        places, owners = spans(firsts, lengths)
        *thrown, ways = (_taken(column, places) for column in self._columns)
        return frame.fanned(owners, dict(zip(self._stage.thrown, thrown, strict=True))), owners, places, ways

    def _add(self, context: Sequence[Any]) -> Work[None]:
        effects = yield from self._effects(context)
        total = sum(ways for _, ways in effects)
        for start in range(0, len(effects), EFFECTS_A_STEP):
            values, ways = zip(*effects[start : start + EFFECTS_A_STEP], strict=True)
            for column, term, own in zip(self._columns, self._stage.thrown, zip(*values, strict=True), strict=False):
                column.extend(term.domain.coded(own))
            self._columns[-1].extend(self._ways.coded([(each, total) for each in ways]))
            if self._effort.spend(5 + len(ways) * (1 + len(self._columns)) // 4):
                yield
        self._starts.append(len(self._columns[0]))

    def _effects(self, context: Sequence[Any]) -> Work[Effects]:
        hands = self._terms.hands
        if self.counter and (bag := self.counter.dealt_from) and len(context) == 1:
            return (yield from self._dealt(self.counter, context[0], len(bag.full)))
        if self.counter:
            return (yield from self._thrown(self.counter, context))
        if not self._step.rethrow:
            return [((option,) * len(self._keys), 1) for option in self._step.options] or [((), 1)]
        if self._stage.chooses:
            return [((kept,), ways) for kept, ways in hands.keeps(context[0], self._effort)]
        effects: dict[tuple[Hashable, ...], int] = {}
        for hand, ways in hands.rethrown(self._stage.step, context[0], self._effort):
            values = self._facts_of(hand)
            effects[values] = effects.get(values, 0) + ways
            if self._effort.spend(1):
                yield
        return list(effects.items())

    def _read(self, hand: Hand) -> tuple[Hashable, ...]:
        faces = self._terms.hands.faces_in(hand)
        self._effort.spent += 5 * len(self._facts)
        return tuple(fact.of(faces) if fact.reading else hand for fact in self._facts)

    def _dealt(self, counter: FactCounter, left: Left, kinds: int) -> Work[Effects]:
        """One card from a deck. What each kind of card shows is found once, as a deck has very many states."""
        while len(self._cards) < kinds:
            only = tuple(int(kind == len(self._cards)) for kind in range(kinds))
            self._cards.append((yield from self._thrown(counter, [only]))[0][0])
        bag = next((place for place, key in enumerate(self._keys) if isinstance(key, Bag)), None)
        effects: dict[tuple[Hashable, ...], int] = {}
        for kind, (shows, ways) in enumerate(zip(self._cards, left, strict=True)):
            if ways:
                if bag is not None:
                    shows = (*shows[:bag], (*left[:kind], ways - 1, *left[kind + 1 :]), *shows[bag + 1 :])
                effects[shows] = effects.get(shows, 0) + ways
        self._effort.spent += 2 + len(effects) * (10 + kinds) // 40
        return list(effects.items())

    def _thrown(self, counter: FactCounter, context: Sequence[Any]) -> Work[Effects]:
        now, known = Reader(self._terms, self._stage.step, {}), dict(zip(self._stage.context, context, strict=True))
        bags = [Bag(place) for place in range(len(self._rules.bags))]
        counts = [fact.reading.counted_by for fact in self._facts if fact.reading and fact.reading.counted_by]
        named = {text: known[term] for it in counts for text, term in zip(it.letters, now.named(it), strict=True)}
        effects = yield from counter.effects(tuple(known.get(now(bag), ()) for bag in bags), named)
        listed: list[Key] = [*self._facts, *bags]
        places = list(map(listed.index, self._keys))
        return [(tuple([effect[place] for place in places]), ways) for effect, ways in effects.items()]


def _taken(numbers: "array[int]", places: Array) -> Array:
    return np.frombuffer(numbers, np.int64).take(places)
