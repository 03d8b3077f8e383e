"""How a go of a custom game ended, as one number: a key."""

from collections.abc import Iterable
from functools import lru_cache
from math import lcm

import numpy as np

from fairgames.analysis.distribution import Floats, Ints, gather
from fairgames.analysis.joint import JointDistribution, Outcome
from fairgames.analysis.simulate.bits import Array
from fairgames.analysis.simulate.codings import Coding, any_fraction, largest_score
from fairgames.analysis.simulate.crowd import choices
from fairgames.analysis.simulate.notes import Notes
from fairgames.analysis.simulate.numbers import Numbers
from fairgames.analysis.simulate.readings import FACE_KINDS, Throws
from fairgames.games.custom.fixed_point import divide_rounding
from fairgames.games.custom.formulas import magnitude
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_FACES_IN_ALL, MOST_THROWS
from fairgames.games.custom.readings import common_denominator
from fairgames.games.custom.results import STOPPED, UNFINISHED, Ending, Result
from fairgames.games.custom.values import number_of

# From the low end, a key holds the result's place, any note, the sort of value that splits the result, and that value.
_PLACES, _SORTS = 2**10, 4
_PLAIN, _NUMBER, _FACE = range(3)
STOPPED_KEY = _PLACES - 1


def stopped_key(held: Array) -> Array:
    """That of a go which is stopped once these events have held."""
    keys: Array = held * _PLACES + STOPPED_KEY
    return keys


class EndingKeys:
    """The coding of a game's endings as keys. Several may stand for one, as when two pieces share a face.

    Keys are of `dtype`: Python's own, if 64 bits are too few.
    """

    def __init__(self, rules: CustomGame) -> None:
        self._rules = rules
        self._results = list(dict.fromkeys(rules.result_named.values()))
        self._places = {result: place for place, result in enumerate(self._results)}
        self._faces = [*(face for piece in rules.pieces for face in piece.distinct), *choices(rules)]
        *starts, self._first_option = np.cumsum([0, *(len(piece.distinct) for piece in rules.pieces)]).tolist()
        self._first_face = dict(zip(rules.pieces, starts, strict=True))
        self._coding, self._notes = _coding_of(rules), Notes(rules)
        values = self._coding.beyond * _SORTS if rules.is_plain or any(it.by for it in rules.results) else 1
        room = max(values, self._notes.span * (values if any(result.by for result in rules.results) else 1))
        self.dtype: type = np.int64 if room * _PLACES < 2**63 else object
        self._face_numbers = Numbers.of([number_of(face) or 0 for face in self._faces])
        # The price, the pay, the pay for each and the coin, by place. A go that is stopped has no money.
        self._money = np.array([[0, 0, 0, 1]] * _PLACES)
        self._money[: len(self._results)] = [(rules.price, it.pays, it.each, rules.coin_of(it)) for it in self._results]

    def place_of(self, result: Result) -> int:
        return self._places[result]

    def of(self, places: Array, split: Iterable[Result], seen: Throws) -> Ints:
        """Of goes that end as they now stand, with the results at these places, of which some may be `split`."""
        values: Array | int = 0
        for result in split:
            values = np.where(places == self._places[result], self._values(result, seen), values)
        if self._notes.span > 1:
            values = values * self._notes.span + self._notes.at_end(seen, self.dtype)
        keys: Ints = places.astype(self.dtype, copy=False)
        return keys + values * _PLACES if isinstance(values, np.ndarray) else keys

    def _values(self, result: Result, seen: Throws) -> Array:
        assert result.by
        known = (read := seen.read(result.by)).known
        if result.by.kind not in FACE_KINDS:
            numbers: Array = self._coding.codes(read).astype(self.dtype, copy=False) * _SORTS + _NUMBER
            return numbers if known is None else numbers * known
        if result.by.kind == "piece" and (place := result.by.places[0]) < len(seen.shown):
            first = self._first_face[seen.tables.thrown[place]]
        else:
            first = self._first_option
        faces: Array = (seen.listed(result.by)[1].astype(self.dtype) + first) * _SORTS + _FACE
        return faces

    def _unnoted(self, keys: Ints) -> Ints:
        return keys - keys // _PLACES % self._notes.span * _PLACES if self._notes.span > 1 else keys

    def joint(self, keys: Ints, counts: Ints) -> JointDistribution:
        names, weights = {STOPPED_KEY: UNFINISHED} | {at: result.name for result, at in self._places.items()}, {}
        keys, counts = gather(keys % (self._notes.span * _PLACES), counts)
        for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
            weights[Outcome(names[key % _PLACES], *self._notes.read(key // _PLACES))] = count
        events = tuple(event.name for event in self._rules.events)
        return JointDistribution(events, self._rules.means, weights, counted=True)

    def ending(self, key: int) -> Ending:
        rest, place = divmod(key, _PLACES)
        if place == STOPPED_KEY:
            return STOPPED
        value, sort = divmod(rest // self._notes.span, _SORTS)
        read = None if sort == _PLAIN else self._coding.number(value) if sort == _NUMBER else self._faces[value]
        return self._rules.ending(self._results[place], read)

    def counted(self, keys: Ints, counts: Ints) -> dict[Ending, int]:
        """The count of each ending, in the game's order."""
        found: dict[Ending, int] = {}
        keys, counts = gather(self._unnoted(keys), counts)
        for ending, count in zip(map(self.ending, keys.tolist()), counts.tolist(), strict=True):
            found[ending] = found.get(ending, 0) + count
        return {ending: found[ending] for ending in self._rules.in_order(found)}

    def gains(self, keys: Ints) -> Floats:
        money = self._money.take((keys % _PLACES).astype(np.int64), axis=0).T
        if not money[2].any():
            return np.array(money[1] - money[0], np.float64)
        sorted_values = keys // _PLACES // self._notes.span
        values, of_face = sorted_values // _SORTS, sorted_values % _SORTS == _FACE
        faces = self._face_numbers.take((values * of_face).astype(np.int64))
        numbers = self._coding.numbers(values).replaced(of_face, faces)
        # Only a pay that is rounded needs Python's own numbers, which are slow.
        if numbers.lowest().whole:
            price, pays, each, _ = money.astype(np.float64)
            paid = pays + each * (numbers.top // numbers.bottom)
        else:
            price, pays, each, coin = money.astype(object)
            paid = divide_rounding(pays * numbers.bottom + each * numbers.top, coin * numbers.bottom) * coin
        gains: Floats = (paid - price).astype(np.float64)
        return gains


def _coding_of(rules: CustomGame) -> Coding:
    """That of what splits its results."""
    if not rules.is_plain:
        return any_fraction(rules, [result.by for result in rules.results if result.by])
    denominator = lcm(rules.score_denominator, common_denominator(*rules.pieces))
    sizes = [MOST_FACES_IN_ALL, MOST_THROWS, largest_score(rules)]
    sizes += [magnitude((piece.numbers[0], piece.numbers[-1])) for piece in rules.pieces if piece.numbers]
    for place, thrown in enumerate(rules.thrown):
        for result in rules.results_of(place):
            if result.by and not result.by.traits.of_go:
                denominator = lcm(denominator, result.by.denominator(thrown, rules.score_denominator))
                sizes.append(magnitude(result.by.span(thrown)))
    return Coding.in_units(denominator, max(sizes))


ending_keys = lru_cache(maxsize=4)(EndingKeys)
