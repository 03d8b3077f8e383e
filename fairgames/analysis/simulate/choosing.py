"""Makes the choices of many goes. It asks the players' policies, and knows nothing of why they answer as they do."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, count
from typing import Any, Protocol, cast

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.coded import Coded
from fairgames.analysis.simulate.bits import Array
from fairgames.analysis.simulate.comparisons import Listed
from fairgames.analysis.simulate.crowd import Crowd, as_listed, choices, listed_places
from fairgames.analysis.simulate.numbers import Numbers, distinct
from fairgames.analysis.simulate.readings import Throws
from fairgames.analysis.simulate.throwing import Chance
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.moves import weights_left
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.policies import LinesPolicy, Policy
from fairgames.games.custom.scope import CHOICE
from fairgames.games.custom.state import Left, Shown, State
from fairgames.games.custom.strategies import RANDOM, Strategy

MOST_REMEMBERED = 50_000
_AT_RANDOM = LinesPolicy(Strategy(RANDOM))
_Offers = tuple[list[Sequence[int]], Array]
"""Some lists of equally likely options, and the place among them of each go's."""


class BulkPolicy(Policy, Protocol):
    """All that the simulator may use of Best."""

    @property
    def remembers(self) -> bool: ...

    def memory(self, go: Go) -> Hashable: ...

    def bulk(self, step: int, size: int, **fields: Any) -> Array: ...


class Pasts:
    """A number for each past that the policies tell apart, with one go that had it. It serves one thread."""

    def __init__(self, rules: CustomGame, policies: Sequence[BulkPolicy], timed: bool) -> None:
        self._rules, self._policies, self._timed = rules, policies, timed
        self.goes, self._next = {0: Go(rules)}, count(1)
        self._numbers: dict[Hashable, int] = {}
        self._after: dict[tuple[int, tuple[int, ...]], int] = {}

    def after(self, crowd: Crowd) -> Array:
        """Those of a crowd that has just thrown or chosen."""
        assert crowd.past is not None
        threw, taken = self._rules.steps[crowd.step].throws, [] if crowd.option is None else [crowd.option]
        firsts, codes = distinct([crowd.past, *taken, *(crowd.shown if threw else ())])
        throws = zip(*(row.take(firsts).tolist() for row in crowd.shown), strict=True) if threw else [()] * len(firsts)
        acts = zip(throws, *(column.take(firsts).tolist() for column in (crowd.past, *taken)), strict=True)
        return np.array([self._number(past, tuple(option), shown) for shown, past, *option in acts]).take(codes)

    def keep_only(self, crowds: Iterable[Crowd]) -> None:
        if len(self._after) > MOST_REMEMBERED:
            live = {past for crowd in crowds if crowd.past is not None for past in crowd.past.tolist()}
            self.goes, self._numbers, self._after = {past: self.goes[past] for past in live}, {}, {}

    def _number(self, past: int, option: tuple[int, ...], shown: Shown) -> int:
        if (past, act := option + shown) not in self._after:
            if not (go := self.goes[past]).finished:
                go = go.replay([option + _still_there(go, shown)])
            state = go.state if self._timed else replace(go.state, throws=0)
            key = None if go.finished else (state, *(policy.memory(go) for policy in self._policies))
            self._after[past, act] = number = self._numbers.setdefault(key, next(self._next))
            self.goes.setdefault(number, go)
        return self._after[past, act]


class BulkChoosers:
    """The players' policies, made ready to choose for a crowd."""

    def __init__(self, rules: CustomGame, policies: Sequence[Policy]) -> None:
        self._rules, self._policies = rules, policies
        bulk = (cast(BulkPolicy, policy) for policy in policies if not isinstance(policy, LinesPolicy))
        self.remembering = [policy for policy in bulk if policy.remembers]
        self._answers: dict[Hashable, Sequence[int]] = {}

    def choose(self, crowd: Crowd, chance: Chance, pasts: Pasts | None) -> tuple[Crowd, Crowd | None]:
        """The crowd with the `option` of each; and any who have none on offer."""
        policy = self._policies[crowd.player]
        if isinstance(policy, LinesPolicy):
            return _pick(crowd, *self._by_lines(policy, crowd), chance)
        if pasts and crowd.past is not None and policy in self.remembering:
            firsts, codes = distinct([crowd.past])
            goes = (pasts.goes[past] for past in crowd.past.take(firsts).tolist())
            return _pick(crowd, [() if go.finished else policy.options(go) for go in goes], codes, chance)
        stuck = None
        if self._rules.steps[crowd.step].only:
            crowd, stuck, _ = _with_options(crowd, *self._by_lines(_AT_RANDOM, crowd))
        if len(crowd):
            crowd = replace(crowd, option=cast(BulkPolicy, policy).bulk(crowd.step, len(crowd), **self._fields(crowd)))
        return crowd, stuck

    def _by_lines(self, policy: LinesPolicy, crowd: Crowd) -> _Offers:
        """The policy is asked once for all the goes that are alike in what it reads."""
        columns = self._read_by(policy.strategy, crowd)
        firsts, codes = distinct([codes for _, codes in columns])
        kinds = zip(*(map(values.__getitem__, at.take(firsts).tolist()) for values, at in columns), strict=True)
        if len(answers := self._answers) > MOST_REMEMBERED:
            answers = self._answers = {}
        keys = [(policy.strategy.name, crowd.place, kind) for kind in kinds]
        if new := [place for place, key in enumerate(keys) if key not in answers]:
            for place, state in zip(new, self._states(crowd, firsts.take(new)), strict=True):
                answers[keys[place]] = policy.at(self._rules, state)
        return [answers[key] for key in keys], codes

    def _read_by(self, strategy: Strategy, crowd: Crowd) -> list[Listed]:
        rules, step, seen = self._rules, self._rules.steps[crowd.step], Throws(self._rules, crowd)
        known = Throws(rules, replace(crowd, last=None, shown=())) if crowd.last in rules.secrets.throws else seen
        lines = [line for line in strategy.lines if line.step in (None, step.name)]
        columns: list[Listed] = [((0,), np.zeros(len(crowd), int))]
        columns += [((0, 1), known.all_hold(line.when).view(np.uint8)) for line in lines if line.when]
        columns += [known.listed(reading) for line in lines for reading in line.readings[len(line.when) :]]
        inputs = dict.fromkeys(each for condition in step.only for each in condition.tested.reading.inputs)
        columns += [seen.listed(reading) for reading in inputs if CHOICE not in reading.from_go]
        if (step.rethrow and lines) or any(CHOICE in each.from_go and each.reads_faces for each in inputs):
            columns += zip((piece.distinct for piece in seen.tables.thrown), crowd.shown, strict=True)
        return columns

    def _states(self, crowd: Crowd, rows: Array) -> list[State]:
        """With no bags, which no strategy reads."""
        some, throws = replace(crowd, bags={}).take(rows), as_listed(self._rules, crowd, rows)
        numbers = zip(*(it.tolist() for it in (some.score or Numbers.all(0, len(rows)), *some.counters)), strict=True)
        chosen = [0] * len(rows) if some.choice is None else some.choice.tolist()
        shared, faces = State(crowd.step, throws=crowd.throws, player=crowd.player), choices(self._rules)
        lasts = [None if crowd.last is None else (crowd.last, shown) for shown in throws]
        return [
            replace(shared, score=score, counters=tuple(counters), last=last, choice=faces[choice])
            for (score, *counters), last, choice in zip(numbers, lasts, chosen, strict=True)
        ]

    def _fields(self, crowd: Crowd) -> dict[str, object]:
        """Those of the crowd's states, as `bulk` takes them."""
        fields: dict[str, object] = {"player": crowd.player, "throws": crowd.throws}
        fields["counters"], fields["score"] = tuple(map(_field, crowd.counters)), crowd.score and _field(crowd.score)
        if crowd.choice is not None:
            fields[CHOICE] = Coded(choices(self._rules), crowd.choice)
        if crowd.last is not None:
            firsts, codes = distinct(crowd.shown)
            fields["last"] = Coded([(crowd.last, shown) for shown in as_listed(self._rules, crowd, firsts)], codes)
        if crowd.bags:
            firsts, codes = distinct([row for ends in crowd.bags.values() for row in ends])
            bags = (_left(piece, crowd.bags[piece.name].take(firsts, axis=1)) for piece in self._rules.bags)
            fields["bags"] = Coded(list(zip(*bags, strict=True)), codes)
        return {name: field for name, field in fields.items() if field is not None}


def _still_there(go: Go, shown: Shown) -> Shown:
    """These distinct faces as places in their pieces' `faces`. A bag may have lost one of a face listed twice."""
    listed: list[int] = []
    for piece, face in zip(go.rules.thrown[go.step], shown, strict=False):
        left = weights_left(go.rules, go.state, piece, listed)
        listed.append(next(place for place in listed_places(piece)[face] if left[place]))
    return tuple(listed)


def _field(numbers: Numbers) -> Array | Coded:
    return numbers.top.astype(np.int64, copy=False) if numbers.whole else Coded(*numbers.coded())


def _left(piece: Piece, ends: Array) -> list[Left]:
    """What each bag holds, by the piece's `faces`. Of a face that is listed twice, the first is the last to go."""
    held, left = np.diff(ends.astype(np.int64), axis=0, prepend=0), np.zeros((len(piece.faces), ends.shape[1]), int)
    for counts, places in zip(held, listed_places(piece), strict=True):
        for place in places:
            left[place] = np.minimum(counts, piece.weights[place])
            counts -= left[place]
    return list(map(tuple, left.T.tolist()))


def _with_options(crowd: Crowd, lists: list[Sequence[int]], codes: Array) -> tuple[Crowd, Crowd | None, Array]:
    if all(lists):
        return crowd, None, codes
    some = np.array(list(map(bool, lists))).take(codes)
    return crowd.where(some), crowd.where(~some), codes[some]


def _pick(crowd: Crowd, lists: list[Sequence[int]], codes: Array, chance: Chance) -> tuple[Crowd, Crowd | None]:
    crowd, stuck, codes = _with_options(crowd, lists, codes)
    sizes = np.array(list(map(len, lists)))
    if sizes.max() <= 1:
        return replace(crowd, option=np.array([options[0] if options else 0 for options in lists]).take(codes)), stuck
    crowd, rows, places = chance.pick(crowd, sizes.take(codes))
    # The ways to keep thirty dice are too many to list, and each is its own place.
    counted = np.array([isinstance(options, range) and options == range(len(options)) for options in lists])
    if counted.all():
        return replace(crowd, option=places), stuck
    listed = np.array(list(chain.from_iterable(it for it, skip in zip(lists, counted, strict=True) if not skip)) or [0])
    codes, sizes = codes.take(rows), sizes * ~counted
    looked_up = listed.take((sizes.cumsum() - sizes).take(codes) + places, mode="clip")
    return replace(crowd, option=np.where(counted.take(codes), places, looked_up)), stuck
