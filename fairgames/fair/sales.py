"""What a stall sells in place of a game: things or turns, each at its own price. Money is in cents."""

from fractions import Fraction

from msgspec import Struct

from fairgames.common.errors import Nth, RulesError, at
from fairgames.common.money import Currency
from fairgames.common.names import LONGEST_DETAIL, LONGEST_TITLE, check_text, same_name
from fairgames.common.numbers import check_count
from fairgames.fair.settings import MOST_GOES, MOST_PRICE, check_per_visitor
from fairgames.games.items import LONGEST_ITEM

MOST_SALES, MOST_USES, MOST_USED = 40, 20, 1_000
LONGEST_HELP = 600


class Sale(Struct, frozen=True):
    """A thing or a turn on sale. `sold` is how many would be, if nothing ran out, and `uses` the items in one."""

    name: str
    price: int
    sold: int
    per_visitor: Fraction | None = None
    """If given, `sold` follows the fair's visitors."""
    uses: tuple[tuple[str, int], ...] = ()

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_ITEM)
        check_per_visitor(self.per_visitor)
        with at("sold"):
            check_count(self.sold, 0, MOST_GOES)
        if len(self.uses) > MOST_USES:
            raise RulesError(f"One thing uses at most {MOST_USES} items.", "uses")
        for name, count in self.uses:
            with at("uses", name[:40]):
                check_text(name, LONGEST_ITEM)
                check_count(count, 1, MOST_USED)
        if len(self.used) < len(self.uses):
            raise RulesError("An item is listed twice.", "uses")

    @property
    def used(self) -> dict[str, int]:
        """By each item's key."""
        return {same_name(name): count for name, count in self.uses}


class Sales(Struct, frozen=True):
    """All that a selling stall sells. It stands where another stall has its game's rules."""

    title: str
    currency: Currency
    sells: tuple[Sale, ...]
    about: str = ""
    helpers: str = ""
    """What its helpers' sheet tells them, besides taking the money."""
    an_hour: int = 0
    """The most that can be served in an hour, of all things together; 0 for no limit."""
    gifts: tuple[tuple[str, Fraction], ...] = ()
    """The `hoped` items, by key, whose number follows the visitors: so many for each."""

    def __post_init__(self) -> None:
        with at("title"):
            check_text(self.title, LONGEST_TITLE)
        with at("about"):
            check_text(self.about, LONGEST_DETAIL, needed=False)
        with at("helpers"):
            check_text(self.helpers, LONGEST_HELP, needed=False)
        with at("an_hour"):
            check_count(self.an_hour, 0, MOST_GOES)
        for _, each in self.gifts:
            with at("gifts"):
                check_per_visitor(each)
        if not 1 <= len(self.sells) <= MOST_SALES:
            raise RulesError(f"A stall sells from 1 to {MOST_SALES} things.", "sells")
        names = set()
        for number, sale in enumerate(self.sells, 1):
            with at(Nth("sell", number), "price"):
                self.currency.check(sale.price, 0, MOST_PRICE)
            if same_name(sale.name) in names:
                raise RulesError(f"Two things are called “{sale.name}”. Give each its own name.", Nth("sell", number))
            names.add(same_name(sale.name))
