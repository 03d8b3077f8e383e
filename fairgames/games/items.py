"""Goods that are given as prizes. Money is in cents."""

from fractions import Fraction

from msgspec import Struct

from fairgames.common.errors import at
from fairgames.common.names import check_text, same_name
from fairgames.common.numbers import check_count

MOST_COSTS = 1_000_000_000_00
MOST_IN_HAND = 10_000_000
LONGEST_ITEM = 40
MOST_ITEMS = 1_000


class Item(Struct, frozen=True):
    """A prize that is goods. `cost` is that of a `pack`, or None if no more can be had. What you `have` is free."""

    name: str
    cost: int | None = None
    pack: int = 1
    have: int = 0
    hoped: bool = False
    """Whether `have` is only a guess at what will be donated. Plans count on it, but it is still to be asked for."""

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_ITEM)
        with at("pack"):
            check_count(self.pack, 1, MOST_IN_HAND)
        with at("have"):
            check_count(self.have, 0, MOST_IN_HAND)

    @property
    def key(self) -> str:
        return same_name(self.name)

    @property
    def product(self) -> tuple[str, int | None, int]:
        """What items share if they are the same thing in the shop."""
        return self.key, self.cost, self.pack

    @property
    def in_hand(self) -> int:
        return 0 if self.hoped else self.have

    @property
    def each(self) -> Fraction:
        return Fraction(self.cost or 0, self.pack)

    def packs_for(self, needed: int) -> int:
        return 0 if self.cost is None else -(-max(0, needed - self.have) // self.pack)
