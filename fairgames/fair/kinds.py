"""The kinds of thing that a stall can hold: one class for each, behind `StallKind`.

What plans a stall or words its sign is imported when it is called, so that reading a fair loads no NumPy or solver.
"""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import field
from msgspec.structs import replace

from fairgames.common.errors import InputError, RulesError, at
from fairgames.common.kind_table import KindTable
from fairgames.common.names import same_name
from fairgames.common.work import Work
from fairgames.fair.sales import Sales
from fairgames.fair.sales_table import read_sales, write_sales
from fairgames.fair.settings import MOST_GOES, StallSettings
from fairgames.fair.settings_table import read_stall, write_stall
from fairgames.fair.stall import Stall, StallGame, StallRules, tickets_in
from fairgames.files.rules.items import attached_tables, attachment, items_of, read_amount, read_items, write_items
from fairgames.files.rules_file import rules_from_table, rules_to_table
from fairgames.files.tables import Number, Shape, Table, given, shaped, write_cents
from fairgames.games.custom.game import CustomGame
from fairgames.games.items import Item
from fairgames.games.sweepstakes import Sweepstakes

if TYPE_CHECKING:
    from fairgames.fair.signs.instructions import Instructions
    from fairgames.fair.signs.sign import Chances, Winnings
    from fairgames.fair.wins.wins import Wins

R = TypeVar("R", bound=StallRules)


class StallKind(ABC, Generic[R]):
    """A kind of stall: all that plans, signs and files need to know of what it holds."""

    @abstractmethod
    def stall(self, rules: R) -> Stall:
        """A new stall, with whatever price, items and settings the rules bring."""

    def game(self, rules: R, stall: Stall) -> R:
        """The reverse of `stall`: the game to play, with as much of the stall as it can carry."""
        return rules

    def has_amounts(self, rules: R) -> bool:
        """Whether the rules themselves name any money."""
        return True

    def read(self, table: Table, *, as_counted: bool) -> Stall:
        """From the keys of its file, all but `[stall]`."""
        return stall_of(rules_from_table(table, as_counted=as_counted))

    @abstractmethod
    def write(self, rules: R, stall: Stall) -> Table:
        """The keys of its file."""

    @abstractmethod
    def wins(self, rules: R) -> Work["Wins"]:
        """Raises `InputError` if it cannot be planned."""

    @abstractmethod
    def winnings(self, rules: R, stall: Stall, chances: "Chances") -> "Winnings":
        """For its sign."""

    @abstractmethod
    def instructions(self, rules: R, stall: Stall, sign: "Winnings") -> "Instructions":
        """For its helpers."""


class CustomStall(StallKind[CustomGame]):
    """A stall that holds a custom game."""

    def stall(self, rules: CustomGame) -> Stall:
        tickets, settings = min(MOST_GOES, tickets_in(rules)), StallSettings()
        if (table := attached_tables(rules).get("stall")) is not None:
            with at("stall"):
                settings = read_stall(table, rules.currency)
            # The Rules page can take tickets away from a game that was a stall, and knows nothing of its goes.
            if not tickets:
                settings = replace(settings, raffle=False)
            elif settings.goes > tickets:
                settings = settings.within(tickets)
        elif tickets:
            settings = StallSettings(tickets)
        return Stall(replace(rules, price=0, attachment=""), rules.price, items_of(rules), settings)

    def game(self, rules: CustomGame, stall: Stall) -> CustomGame:
        return replace(
            rules.under(), price=stall.price, attachment=attachment(stall.items, write_stall(stall.settings))
        )

    def write(self, rules: CustomGame, stall: Stall) -> Table:
        return rules_to_table(self.game(rules, stall))

    def has_amounts(self, rules: CustomGame) -> bool:
        return rules.has_money

    def wins(self, rules: CustomGame) -> Work["Wins"]:
        from fairgames.fair.wins.custom import custom_wins

        return custom_wins(rules)

    def winnings(self, rules: CustomGame, stall: Stall, chances: "Chances") -> "Winnings":
        from fairgames.fair.signs.sign import custom_winnings

        return custom_winnings(rules, stall, chances)

    def instructions(self, rules: CustomGame, stall: Stall, sign: "Winnings") -> "Instructions":
        from fairgames.fair.signs.instructions import custom_instructions

        return custom_instructions(rules, stall, sign)


class _SweepstakesKeys(Shape, kw_only=True):
    """The keys that a sweepstakes' file has only if it is a stall's."""

    price: Number = 0
    items: dict[str, object] = field(default_factory=dict)


class SweepstakesStall(StallKind[Sweepstakes]):
    """A stall that holds a sweepstakes."""

    def stall(self, rules: Sweepstakes) -> Stall:
        """A prize's value is taken as its cost: the highest, if its name has several."""
        items: dict[str, Item] = {}
        for prize in (prize for stage in rules.stages for prize in stage.prizes if prize.on and not prize.cash):
            first = items.setdefault(same_name(prize.name), Item(prize.name, prize.value))
            if prize.value > (first.cost or 0):
                items[first.key] = replace(first, cost=prize.value)
        return Stall(rules, 0, tuple(items.values()), StallSettings())

    def read(self, table: Table, *, as_counted: bool) -> Stall:
        keys = _SweepstakesKeys.__struct_fields__
        stall = super().read({key: value for key, value in table.items() if key not in keys}, as_counted=as_counted)
        own = shaped({key: value for key, value in table.items() if key in keys}, _SweepstakesKeys)
        items = {item.key: item for item in stall.items}
        for item in read_items(own.items, stall.currency):
            if item.key not in items:
                raise RulesError("No prize of the game has this name.", "items", item.name)
            items[item.key] = replace(item, name=items[item.key].name)
        return replace(stall, price=read_amount(own.price, stall.currency, "price") or 0, items=tuple(items.values()))

    def write(self, rules: Sweepstakes, stall: Stall) -> Table:
        own = given(price=write_cents(stall.price), items=write_items(stall.items), stall=write_stall(stall.settings))
        return rules_to_table(rules) | own

    def wins(self, rules: Sweepstakes) -> Work["Wins"]:
        from fairgames.fair.wins.sweepstakes import entry_wins

        return entry_wins(rules)

    def winnings(self, rules: Sweepstakes, stall: Stall, chances: "Chances") -> "Winnings":
        from fairgames.fair.signs.sign import sweepstakes_winnings

        return sweepstakes_winnings(rules, stall, chances)

    def instructions(self, rules: Sweepstakes, stall: Stall, sign: "Winnings") -> "Instructions":
        from fairgames.fair.signs.instructions import sweepstakes_instructions

        return sweepstakes_instructions(rules, stall, sign)


class SellingStall(StallKind[Sales]):
    """A stall that sells things or turns. It is planned by `planning/sales.py`."""

    def stall(self, rules: Sales) -> Stall:
        used = {same_name(name): name for sale in rules.sells for name, _ in sale.uses}
        return Stall(rules, 0, tuple(map(Item, used.values())), StallSettings())

    def read(self, table: Table, *, as_counted: bool) -> Stall:
        return read_sales(table)

    def write(self, rules: Sales, stall: Stall) -> Table:
        settings = {key: value for key, value in write_stall(stall.settings).items() if value != _UNUSED.get(key)}
        return write_sales(rules, stall.items) | {"stall": settings}

    def wins(self, rules: Sales) -> Work["Wins"]:
        raise InputError("Nothing is won at a stall that sells.")

    def winnings(self, rules: Sales, stall: Stall, chances: "Chances") -> "Winnings":
        from fairgames.fair.signs.price_list import price_list

        return price_list(rules)

    def instructions(self, rules: Sales, stall: Stall, sign: "Winnings") -> "Instructions":
        from fairgames.fair.signs.price_list import sales_instructions

        return sales_instructions(rules)


_UNUSED = {key: write_stall(StallSettings())[key] for key in ("goes", "confidence")}
STALLS: KindTable[StallKind[Any]] = KindTable(
    {CustomGame: CustomStall(), Sweepstakes: SweepstakesStall(), Sales: SellingStall()}
)


def stall_of(rules: object) -> Stall:
    return STALLS.of(rules).stall(rules)


def game_of(stall: Stall) -> StallGame:
    """Not for a stall that sells."""
    game: StallGame = STALLS.of(stall.rules).game(stall.rules, stall)
    return game


def winnings(stall: Stall, chances: "Chances") -> "Winnings":
    return STALLS.of(stall.rules).winnings(stall.rules, stall, chances)


def instructions(stall: Stall, chances: "Chances") -> "Instructions":
    return STALLS.of(stall.rules).instructions(stall.rules, stall, winnings(stall, chances))
