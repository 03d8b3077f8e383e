"""The shopping list: how much of each prize, and how much cash, lasts the day."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import log

import numpy as np
from msgspec import Struct

from fairgames.analysis.distribution import Distribution
from fairgames.common.work import Work
from fairgames.fair.planning.totals import (
    TAIL,
    CumulativeChances,
    DayTotal,
    KnownTotal,
    SumOfDraws,
    drawn_out,
    margin_of,
    simulated,
)
from fairgames.fair.wins.tried import DirichletRates, UnsureGo, beta_binomial, counts_by_day
from fairgames.fair.wins.wins import Wins
from fairgames.games.items import Item


class Need(Struct, frozen=True):
    """How many of an item a stall needs.

    `mean` is how many are won on average, and `paid_for` how many of those are beyond what was in hand.
    """

    item: Item
    mean: Fraction
    paid_for: Fraction
    needed: int
    won: float
    """The chance that any is won."""
    short: float
    """The chance that more are won than the `supply`."""
    share: int | None = None
    """What the stall begins with, where packs that are shared with others make that more or less than its own."""
    trial: tuple[int, int, float] | None = None
    """The fewer and the more that a go wins, and the chance of the more, if the day's total is binomial."""

    @property
    def packs(self) -> int:
        return self.item.packs_for(self.needed)

    @property
    def supply(self) -> int:
        return self.item.have + self.packs * self.item.pack if self.share is None else self.share

    @property
    def cost(self) -> int:
        return self.packs * (self.item.cost or 0)


class Shopping(Struct, frozen=True):
    """A stall's shopping list, and the cash to bring for prizes: in cents, and at most `cash_error` too much."""

    needs: tuple[Need, ...]
    cash: int
    cash_error: int
    cash_short: float

    @property
    def cost(self) -> int:
        return sum(need.cost for need in self.needs)

    @property
    def cost_of_won(self) -> Fraction:
        """On average."""
        return sum((need.paid_for * need.item.each for need in self.needs), Fraction())


class EnoughStock(Struct, frozen=True):
    """The chance that nothing at all runs out, from this many simulated `days`; with none, it is exact."""

    chance: float
    days: int = 0

    @property
    def error(self) -> float:
        return margin_of(self.days)


class RunOut(Struct, frozen=True):
    """The `chance` that the last of an item is won. On half of the days when it is, that is by go number `by`."""

    chance: float
    by: int


def total_of(wins: Wins, one: Distribution, goes: int) -> Work[DayTotal]:
    if isinstance(one, UnsureGo):
        return (yield from _unsure_total(one, goes))
    return (yield from drawn_out(one, goes)) if wins.tickets else SumOfDraws(one, goes)


class Cash(Struct, frozen=True):
    """What one go is paid, and what all of a day's are."""

    one: Distribution
    total: DayTotal


def shop(
    wins: Wins, items: Sequence[Item], cash: Cash | None, goes: int, share: float, least: Mapping[str, int]
) -> Work[Shopping]:
    """Enough of each item, taken alone, to last `goes` with the chance `share`.

    Of an item that can be bought there is never less than its `least`, by key.
    """
    needs = []
    # A sweepstakes may have a thousand prizes that are all as likely.
    known: dict[object, tuple[Fraction, int, float, float]] = {}
    for item in (item for item in items if item.key in wins.means):
        one, mean = wins.quantity(item.key), wins.means[item.key] * goes
        fewest = 0 if item.cost is None or wins.tickets else least.get(item.key, 0)
        alike = one.values.tobytes(), one.ways.tobytes(), item.cost is None, item.pack, item.have, fewest
        if alike not in known:
            won = yield from total_of(wins, one, goes)
            needed = max(fewest, (yield from _enough(wins, one, won, share))[0])
            ever, _ = yield from won.chance_above(0)
            short, _ = yield from won.chance_above(item.have + item.packs_for(needed) * item.pack)
            known[alike] = (yield from _beyond(won, mean, item.have)), needed, ever, short
        needs.append(Need(item, mean, *known[alike], trial=_trial(wins, one)))
        yield
    if not cash:
        return Shopping(tuple(needs), 0, 0, 0.0)
    needed, error = yield from _enough(wins, cash.one, cash.total, share)
    return Shopping(tuple(needs), needed, error, (yield from cash.total.chance_above(needed))[0])


def run_out(wins: Wins, need: Need, goes: int) -> Work[RunOut]:
    one = wins.quantity(need.item.key)
    if len(one.values) == 2 and not one.least and not isinstance(one, UnsureGo):
        return _wait_for(-(-max(1, need.supply) // one.most), float(one.chances[1]), wins.tickets, goes)

    def gone_after(count: int) -> Work[float]:
        won = yield from total_of(wins, one, count)
        return (yield from won.chance_above(max(0, need.supply - 1)))[0]

    chance = yield from gone_after(goes)
    early, late = 0, goes
    while chance and late - early > 1:
        middle = (early + late) // 2
        early, late = (early, middle) if (yield from gone_after(middle)) >= chance / 2 - 1e-12 else (middle, late)
    return RunOut(chance, late)


def all_lasts(wins: Wins, goes: int, shopping: Shopping) -> Work[EnoughStock]:
    """Items that share a throw run out together less often than by chance, so whole days are simulated."""
    risks = [risk for risk in (*(need.short for need in shopping.needs), shopping.cash_short) if risk]
    if len(risks) < 2:
        return EnoughStock(1 - sum(risks))
    supply = {need.item.key: need.supply for need in shopping.needs}
    limits, days, lasted = np.array([*map(supply.get, wins.means), shopping.cash]), 0, 0
    for used in wins.days(goes):
        days, lasted = days + len(used), lasted + int((used <= limits).all(axis=1).sum())
        yield
    # The truth lies between these, whatever the simulation says.
    return EnoughStock(min(max(lasted / days, 1 - sum(risks)), 1 - max(risks)), days)


def _trial(wins: Wins, one: Distribution) -> tuple[int, int, float] | None:
    if wins.tickets or len(one.values) > 2 or (isinstance(one, UnsureGo) and one.least != one.most):
        return None
    return int(one.least), int(one.most), float(one.chances[-1])


def _unsure_total(one: UnsureGo, goes: int) -> Work[DayTotal]:
    """Exact where one throw wins a set amount or does not, and otherwise from simulated days."""
    least, most = one.least * goes, one.most * goes
    if least == most:
        return SumOfDraws(one, goes)
    if len(one.values) == 2 and isinstance(one.rates, DirichletRates):
        hit, miss = (float(one.rates.alphas[one.amounts == amount].sum()) for amount in (one.most, one.least))
        totals = least + (one.most - one.least) * np.arange(goes + 1)
        return KnownTotal(CumulativeChances(totals, beta_binomial(hit, miss, goes).cumsum()), least, most)
    days = []
    for counts in counts_by_day(one.rates, goes):
        days.append(counts @ one.amounts)
        yield
    return simulated(np.concatenate(days), least, most)


def _wait_for(count: int, chance: float, tickets: int, goes: int) -> RunOut:
    """The chance that win number `count` falls on each go is negative binomial, or negative hypergeometric."""
    winners = round(chance * tickets)
    last = min(goes, tickets - winners + count) if tickets else goes
    if count > last or (tickets and count > winners):
        return RunOut(0.0, goes)
    go, early = np.arange(count, last), np.arange(count)
    if tickets:
        first, further = np.log((winners - early) / (tickets - early)).sum(), 1 - (winners - count) / (tickets - go)
    else:
        first, further = count * log(chance), np.full(len(go), 1 - chance)
    with np.errstate(divide="ignore"):  # a chance may round to 1
        gone = np.exp(first + np.append(0, np.log(go / (go - count + 1) * further).cumsum())).cumsum()
    certain = tickets and last == tickets - winners + count
    half = count + int(np.searchsorted(gone, gone[-1] / 2 * (1 - 1e-9)))
    return RunOut(1.0 if certain else min(max(float(gone[-1]), TAIL), 1 - TAIL), half)


def _enough(wins: Wins, one: Distribution, won: DayTotal, share: float) -> Work[tuple[int, int]]:
    """Every winning ticket has its prize, and a prize that can be won is there to be seen, however rare."""
    if wins.tickets:
        return int(one.values.clip(0) @ one.ways.astype(np.int64)), 0
    point, error = yield from won.point(share)
    return (point, error) if point > max(0, one.most) else (max(0, one.most), 0)


def _beyond(won: DayTotal, mean: Fraction, have: int) -> Work[Fraction]:
    """How many more than `have` are won, on average."""
    if not won.least < have < won.most:
        return max(Fraction(), mean - have)
    total = yield from won.up_to(have)
    spare = float((have - total.values).clip(0) @ np.diff(total.below, prepend=0))
    return mean - have if spare < 1e-6 else Fraction(max(0, round((mean - have + spare) * 10**6)), 10**6)
