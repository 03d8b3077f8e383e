"""Many goes of a custom game that stand at one step, as columns."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from fairgames.analysis.simulate.bits import Array
from fairgames.analysis.simulate.numbers import Numbers
from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece

Column = TypeVar("Column", Array, Numbers)


class Crowd(Struct, frozen=True, eq=False):
    """The `State` of each of many goes. They share the plain numbers, and a column that nothing reads is None.

    `who` names each go. `last` is the step that threw `shown`, which has a row for each letter, of places in its
    piece's distinct faces. A bag, by name, has a column of running weights for each go. `choice` has places in
    `choices`. `option` is the one just taken, `past` numbers what Best remembers, and `chance` is that of getting here.
    """

    who: Array
    visits: Array | None
    step: int = 0
    throws: int = 0
    player: int = 0
    last: int | None = None
    shown: tuple[Array, ...] = ()
    score: Numbers | None = None
    counters: tuple[Numbers, ...] = ()
    bags: dict[str, Array] = {}
    held: Array | None = None
    choice: Array | None = None
    option: Array | None = None
    past: Array | None = None
    chance: Numbers | None = None

    def __len__(self) -> int:
        return len(self.who)

    @property
    def place(self) -> tuple[int, int, int]:
        """Crowds that share this can be joined."""
        return self.step, self.player, -1 if self.last is None else self.last

    def take(self, rows: Array) -> "Crowd":
        def taken(column: Column | None) -> Column | None:
            return None if column is None else column.take(rows)

        return Crowd(
            self.who.take(rows),
            taken(self.visits),
            self.step,
            self.throws,
            self.player,
            self.last,
            tuple(row.take(rows) for row in self.shown),
            taken(self.score),
            tuple(counter.take(rows) for counter in self.counters),
            {name: ends.take(rows, axis=1) for name, ends in self.bags.items()},
            taken(self.held),
            taken(self.choice),
            taken(self.option),
            taken(self.past),
            taken(self.chance),
        )

    def where(self, flags: Array) -> "Crowd":
        return self if flags.all() else self.take(np.flatnonzero(flags))

    def features(self) -> list[Numbers]:
        """All that tells their states apart, but the bags."""
        plain = [Numbers(column) for column in (self.held, self.choice, self.past, *self.shown) if column is not None]
        return [*plain, *([self.score] if self.score else []), *self.counters]


def joined(crowds: Sequence[Crowd]) -> Crowd:
    """End to end. They have one `place`."""
    if len(crowds) == 1:
        return crowds[0]
    first = crowds[0]
    columns: dict[str, object] = {
        name: join([getattr(crowd, name) for crowd in crowds])
        for names, join in (("who visits held choice option past", np.concatenate), ("score chance", Numbers.joined))
        for name in names.split()
        if getattr(first, name) is not None
    }
    return replace(
        first,
        shown=tuple(map(np.concatenate, zip(*(crowd.shown for crowd in crowds), strict=True))),
        counters=tuple(map(Numbers.joined, zip(*(crowd.counters for crowd in crowds), strict=True))),
        bags={name: np.concatenate([crowd.bags[name] for crowd in crowds], axis=1) for name in first.bags},
        **columns,
    )


def by_place(crowds: Iterable[Crowd]) -> list[Crowd]:
    """One for each place at which there is anyone, in order."""
    places = defaultdict(list)
    for crowd in filter(len, crowds):
        places[crowd.place].append(crowd)
    return [joined(places[place]) for place in sorted(places)]


@lru_cache(maxsize=4)
def choices(rules: CustomGame) -> tuple[Face | None, ...]:
    """All that `choice` may be."""
    return None, *dict.fromkeys(option for step in rules.steps for option in step.options)


@lru_cache(maxsize=128)
def listed_places(piece: Piece) -> tuple[tuple[int, ...], ...]:
    """For each of its distinct faces, the places in its `faces` that show it."""
    places = defaultdict(list)
    for place, face in enumerate(piece.faces):
        if face.weight:
            places[face.identity].append(place)
    return tuple(tuple(places[face.identity]) for face in piece.distinct)


def as_listed(rules: CustomGame, crowd: Crowd, rows: Array) -> list[tuple[int, ...]]:
    """The last throw of some of them, as a `State` has it."""
    if crowd.last is None:
        return [()] * len(rows)
    letters = zip(map(listed_places, rules.thrown[crowd.last]), crowd.shown, strict=True)
    return list(zip(*([places[at][0] for at in shown.take(rows).tolist()] for places, shown in letters), strict=True))
