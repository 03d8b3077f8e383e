"""A school fair, which is a list of stalls, and the money that belongs to none."""

import datetime

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.errors import Nth, RulesError, at
from fairgames.common.money import Currency
from fairgames.common.names import LONGEST_TITLE, check_text
from fairgames.common.numbers import check_count
from fairgames.fair.rota import DAY
from fairgames.fair.settings import MOST_LINES, MOST_TAKINGS, MOST_VISITORS, USUAL_VISITORS
from fairgames.fair.stall import Stall
from fairgames.games.items import LONGEST_ITEM, MOST_COSTS

MOST_STALLS = 100
USUAL_SLOT, SHORTEST_SLOT = 60, 15


class Line(Struct, frozen=True):
    """Money that belongs to no stall, in cents: a cost is negative. With `each`, `amount` is for every visitor."""

    name: str
    amount: int = 0
    each: bool = False
    actual: int | None = None
    """What it really came to, in all."""

    def planned(self, visitors: int) -> int:
        return self.amount * visitors if self.each else self.amount


class Fair(Struct, frozen=True):
    """A school fair: its stalls, in one currency. `target` is what it hopes to raise, or 0."""

    title: str
    currency: Currency
    stalls: tuple[Stall, ...] = ()
    target: int = 0
    visitors: int = 0
    """0 until it is given."""
    lines: tuple[Line, ...] = ()
    school: str = ""
    date: datetime.date | None = None
    hours: tuple[int, int] | None = None
    """When it opens and closes, in minutes after midnight."""
    slot: int = USUAL_SLOT
    """The minutes of each slot in the rota."""

    def __post_init__(self) -> None:
        with at("title"):
            check_text(self.title, LONGEST_TITLE)
        with at("target"):
            self.currency.check(self.target, 0, MOST_COSTS)
        with at("visitors"):
            check_count(self.visitors, 0, MOST_VISITORS)
        with at("slot"):
            check_count(self.slot, SHORTEST_SLOT, DAY)
        with at("school"):
            check_text(self.school, LONGEST_TITLE, needed=False)
        if self.hours and not 0 <= self.hours[0] < self.hours[1] <= DAY:
            raise RulesError("The fair must close after it opens, on the same day.", "hours")
        if len(self.lines) > MOST_LINES:
            raise RulesError(f"A fair has at most {MOST_LINES} lines of other money.", "lines")
        for number, line in enumerate(self.lines, 1):
            with at(Nth("line", number)):
                check_text(line.name, LONGEST_ITEM)
                self.currency.check(line.amount, -MOST_COSTS, MOST_COSTS)
                self.currency.check(line.actual or 0, -MOST_TAKINGS, MOST_TAKINGS)
        if len(self.stalls) > MOST_STALLS:
            raise RulesError(f"A fair has at most {MOST_STALLS} stalls.")
        for number, stall in enumerate(self.stalls, 1):
            if stall.currency != self.currency:
                cause = f"It is in {stall.currency.code} and the fair in {self.currency.code}. A fair has one currency."
                raise RulesError(cause, Nth("stall", number), "currency")

    @property
    def crowd(self) -> int:
        """The visitors that it is planned for."""
        return self.visitors or USUAL_VISITORS

    def with_line(self, place: int, line: Line) -> "Fair":
        return replace(self, lines=(*self.lines[:place], line, *self.lines[place + 1 :]))

    def with_stall(self, place: int, stall: Stall) -> "Fair":
        return replace(self, stalls=(*self.stalls[:place], stall, *self.stalls[place + 1 :]))
