"""Sizing stalls from what is set once for their fair: its visitors and its hours."""

from fractions import Fraction

from msgspec.structs import replace

from fairgames.fair.fair import Fair
from fairgames.fair.sales import Sales
from fairgames.fair.settings import MOST_PER_VISITOR, PER_VISITOR_PARTS, for_visitors
from fairgames.fair.sizing import with_goes, with_pace
from fairgames.fair.stall import Stall


def sized(stall: Stall, visitors: int, *, as_written: bool = False) -> Stall:
    """With the goes or sales that follow the visitors. `as_written` leaves a game's tickets as they are."""
    if isinstance(rules := stall.rules, Sales):
        sells = (
            sale if sale.per_visitor is None else replace(sale, sold=for_visitors(sale.per_visitor, visitors))
            for sale in rules.sells
        )
        return replace(stall, rules=replace(rules, sells=tuple(sells)))
    if stall.settings.per_visitor is None:
        return stall
    goes = max(1, for_visitors(stall.settings.per_visitor, visitors))
    if as_written:
        return replace(stall, settings=replace(stall.settings, wanted=goes).within(stall.most_goes))
    return with_goes(stall, goes)


def with_visitors(fair: Fair, visitors: int) -> Fair:
    """A stall that has been counted up keeps the plan that it was run with."""
    fair = replace(fair, visitors=visitors)
    stalls = (it if it.settings.count.takings is not None else sized(it, fair.crowd) for it in fair.stalls)
    return replace(fair, stalls=tuple(stalls))


def with_hours(fair: Fair, hours: tuple[int, int] | None) -> Fair:
    fair = replace(fair, hours=hours)
    return replace(fair, stalls=tuple(_open_with(stall, fair) for stall in fair.stalls))


def joining(stall: Stall, fair: Fair) -> Stall:
    """A new stall, made ready for this fair."""
    return _open_with(sized(stall, fair.visitors) if fair.visitors else stall, fair)


def share_of(count: int, visitors: int) -> Fraction:
    """The `per_visitor` that gives `count`."""
    return min(Fraction(MOST_PER_VISITOR), Fraction(round(PER_VISITOR_PARTS * count / visitors), PER_VISITOR_PARTS))


def _open_with(stall: Stall, fair: Fair) -> Stall:
    if not fair.hours or stall.settings.count.takings is not None:
        return stall
    minutes, seconds = fair.hours[1] - fair.hours[0], stall.settings.seconds
    return with_pace(stall, seconds, minutes) if seconds else stall.set(minutes=minutes)
