"""Finds the states of a custom game under its players' policies, a whole frontier at a time, to make its graph."""

from collections.abc import Hashable, Iterator
from math import lcm, prod

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.distribution import gather
from fairgames.analysis.simulate.bits import Array
from fairgames.analysis.simulate.crowd import Crowd, by_place
from fairgames.analysis.simulate.endings import stopped_key
from fairgames.analysis.simulate.graph import MOST_IN_ALL, MOST_STATES, Moves, SimulatedGraph, first_seen
from fairgames.analysis.simulate.mover import Moved, Mover
from fairgames.analysis.simulate.numbers import Numbers, distinct, work_out
from fairgames.analysis.simulate.throwing import outcomes
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_THROWS, MOST_VISITS

MOST_OUTCOMES = 2**16
MOST_SLOTS = 2**48
MOST_LARGE_STATES = 2**19
MOST_LARGE_MOVES = 2**23
DEEPEST = 1_000
# What a call costs before it does anything, in moves.
CALL = 2_000
_NEW = 2**62


class _TooManyError(Exception):
    pass


class _Listing:
    """Chance as every way that it can fall. Each go that it gives has its own `chance`."""

    def __init__(self, rules: CustomGame) -> None:
        self._rules = rules
        self.listed = self.most = 0

    def throw(self, crowd: Crowd) -> tuple[Crowd, Crowd | None]:
        thrown = self._rules.thrown[crowd.step]
        if (size := prod(len(it.distinct) for it in thrown)) > MOST_OUTCOMES or prod(
            it.size for it in thrown
        ) > MOST_SLOTS:
            raise _TooManyError
        self._count(size * len(crowd))
        listed, parents, weights = outcomes(self._rules, crowd, np.int64)
        totals = np.zeros(len(crowd), np.int64)
        np.add.at(totals, parents, weights)
        return _shared(listed, weights, totals.take(parents)), crowd.where(totals == 0)

    def pick(self, crowd: Crowd, sizes: Array) -> tuple[Crowd, Array, Array]:
        self._count(int(sizes.sum()))
        rows = np.arange(len(crowd)).repeat(sizes)
        places = np.arange(len(rows)) - (sizes.cumsum() - sizes).take(rows)
        return _shared(crowd.take(rows), np.ones_like(rows), sizes.take(rows)), rows, places

    def _count(self, more: int) -> None:
        self.listed += more
        if self.listed > self.most:
            raise _TooManyError


def _shared(crowd: Crowd, weights: Array, totals: Array) -> Crowd:
    assert crowd.chance
    same = len(totals) and totals.min() == totals.max()
    return replace(crowd, chance=work_out("*", crowd.chance, Numbers(weights, int(totals[0]) if same else totals)))


class Explorer:
    """The search for a game's graph. A state is a go that waits to throw, and the first is the start of a go.

    `work` is how much has been done, counted in moves.
    """

    def __init__(self, mover: Mover, *, large: bool) -> None:
        self._mover, self._large, self._chance = mover, large, _Listing(mover.rules)
        self._pasts = mover.new_pasts()
        self._states: dict[Hashable, int] = {}
        self._keys: dict[int, int] = {}
        self._moves: list[Moves] = []
        self._held: list[Array] = []
        self._calls = self._most_visits = 0

    @property
    def work(self) -> int:
        return self._chance.listed + CALL * self._calls

    def search(self) -> Iterator[SimulatedGraph | None]:
        """None after each frontier, and at last the graph, unless it is too large or must remember a bag."""
        rules, chance = self._mover.rules, self._chance
        if rules.bags and not rules.one_throw:
            return
        most_moves, most_states = (MOST_LARGE_MOVES, MOST_LARGE_STATES) if self._large else (MOST_IN_ALL, MOST_STATES)
        start = replace(self._mover.crowd(1), chance=Numbers.all(1, 1))
        # Unless it throws at once, the start is a state of its own, which nothing leads back to.
        opens = not rules.steps[0].throw
        self._states[None if opens else next(self._names(start, np.zeros(1, int)))] = 0
        self._held.append(np.zeros(1, np.int64))
        frontier = [start]
        try:
            while frontier:
                chance.most = min(most_moves, chance.listed + MOST_IN_ALL)
                if opens and not self._moves:
                    frontier = self._advance([self._mover.begin(start, chance, self._pasts)])
                else:
                    frontier = self._advance([self._mover.throw([crowd], chance, self._pasts) for crowd in frontier])
                if len(self._states) > most_states or len(self._moves) > DEEPEST:
                    return
                yield None
        except _TooManyError:
            return
        finally:
            self._states = {}
        moves = Moves(*map(np.concatenate, zip(*self._moves, strict=True)))
        stopped = self._ends(stopped_key(np.concatenate(self._held)))
        self._moves = []
        graph = SimulatedGraph(moves, stopped, np.array(list(self._keys), self._mover.keys.dtype), opens)
        # A graph counts only throws, so it serves only if no go will be stopped for its number of steps.
        safe = MOST_VISITS // max(1, self._most_visits) - 1
        if graph.is_quick and (safe >= MOST_THROWS or not graph.may_outlast(safe)):
            yield graph

    def _advance(self, moved: list[Moved]) -> list[Crowd]:
        """Note the moves from a frontier, and give the next. Seeds depend on the order of moves, and so of states."""
        self._calls += len(moved)
        ended, going = list[tuple[Crowd, Array]](), list[Crowd]()
        for each in moved:
            parts = _in_slots([*(crowd for crowd, _ in each.ended), *each.waiting])
            ended += zip(parts, (keys for _, keys in each.ended), strict=False)
            going += parts[len(each.ended) :]
        each_key: Array = np.concatenate([np.zeros(0, int), *(keys for _, keys in ended)])
        keys, ranks = np.unique(each_key, return_inverse=True)
        all_ranks, targets, kinds = [ranks], self._ends(keys).tolist(), []
        for crowd in (going := by_place(going)):
            firsts, codes = distinct([np.zeros(len(crowd), int), *(c for it in crowd.features() for c in it.columns())])
            all_ranks.append(codes + len(targets))
            names = list(self._names(crowd, firsts))
            kinds.append((crowd, firsts, names, len(targets)))
            targets += [self._states.get(name, _NEW) for name in names]
        crowds = [*(crowd for crowd, _ in ended), *going]
        visits = (int(crowd.visits.max()) for crowd in crowds if crowd.visits is not None and len(crowd))
        self._most_visits = max(self._most_visits, *visits, 1)
        pairs = np.concatenate([crowd.who for crowd in crowds]) * len(targets) + np.concatenate(all_ranks)
        pairs, slots = gather(pairs, np.concatenate([crowd.chance.top for crowd in crowds if crowd.chance]))
        (sources, ranks), numbers = np.divmod(pairs, len(targets)), np.array(targets)
        new = numbers == _NEW
        in_order = first_seen(ranks[new.take(ranks)])
        numbers[in_order] = (known := len(self._states)) + np.arange(len(in_order))
        self._moves.append(Moves(sources, numbers.take(ranks), slots))
        self._held.append(np.zeros(len(in_order), np.int64))
        frontier = []
        for crowd, firsts, names, start in kinds:
            if len(fresh := np.flatnonzero(new[start : start + len(names)])):
                who = numbers.take(start + fresh)
                self._states.update(zip(map(names.__getitem__, fresh.tolist()), who.tolist(), strict=True))
                found = replace(crowd.take(firsts.take(fresh)), who=who, chance=Numbers.all(1, len(who)))
                frontier.append(found if found.visits is None else replace(found, visits=np.zeros_like(found.visits)))
                self._held[-1][who - known] = 0 if frontier[-1].held is None else frontier[-1].held
        return frontier

    def _names(self, crowd: Crowd, rows: Array) -> Iterator[Hashable]:
        shared = crowd.place, crowd.throws if self._mover.timed else 0
        return zip([shared] * len(rows), *(it.take(rows).tolist() for it in crowd.features()), strict=True)

    def _ends(self, keys: Array) -> Array:
        """As the `to` of a move."""
        different, places = np.unique(keys, return_inverse=True)
        return ~np.array([self._keys.setdefault(key, len(self._keys)) for key in different.tolist()], int).take(places)


def _in_slots(crowds: list[Crowd]) -> list[Crowd]:
    """With their chances as whole numbers of equally likely slots."""
    chances = [crowd.chance for crowd in crowds if crowd.chance]
    whole = lcm(*{bottom for chance in chances for bottom in np.unique(chance.bottom).tolist()})
    if whole > MOST_SLOTS:
        raise _TooManyError
    slots = (Numbers(chance.in_units(whole).astype(np.int64)) for chance in chances)
    return [replace(crowd, chance=each) for crowd, each in zip(crowds, slots, strict=True)]


def state_graph(mover: Mover) -> SimulatedGraph | None:
    """That of a game with few states."""
    return next(filter(None, Explorer(mover, large=False).search()), None)
