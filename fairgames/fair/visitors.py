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
        gifts = {} if as_written else dict(rules.gifts)
        items = (
            replace(it, have=for_visitors(gifts[it.key], visitors)) if it.key in gifts else it for it in stall.items
        )
        return replace(stall, rules=replace(rules, sells=tuple(sells)), items=tuple(items))
    if stall.settings.per_visitor is None:
        return stall
    goes = max(1, for_visitors(stall.settings.per_visitor, visitors))
    if as_written:
        return replace(stall, settings=replace(stall.settings, wanted=goes).within(stall.most_goes))
    return with_goes(stall, goes)


def with_visitors(fair: Fair, visitors: int) -> Fair:
    """A stall that has been counted up keeps the plan that it was run with."""
    if fair.stalls and all(it.settings.count.takings is not None for it in fair.stalls):
        # Count-up has taken these as planned, and what was raised must not move.
        lines = (
            replace(it, actual=it.planned(fair.crowd)) if it.each and it.actual is None else it for it in fair.lines
        )
        fair = replace(fair, lines=tuple(lines))
    fair = replace(fair, visitors=visitors)
    stalls = (it if it.settings.count.takings is not None else sized(it, fair.crowd) for it in fair.stalls)
    return replace(fair, stalls=tuple(stalls))


def with_hours(fair: Fair, hours: tuple[int, int] | None) -> Fair:
    fair = replace(fair, hours=hours)
    return replace(fair, stalls=tuple(_open_with(stall, fair) for stall in fair.stalls))


def joining(stall: Stall, fair: Fair) -> Stall:
    """A new stall, made ready for this fair."""
    return _open_with(sized(stall, fair.visitors) if fair.visitors else stall, fair)


def follows(stall: Stall) -> bool:
    """Whether a change of the visitors changes its goes, or any of its sales."""
    return any(each.per_visitor is not None for each in stall.sells or [stall.settings])


def with_following(stall: Stall, visitors: int, *, on: bool) -> Stall:
    """Its goes or sales stay as they are for now."""
    if isinstance(rules := stall.rules, Sales):
        sells = (replace(sale, per_visitor=share_of(sale.sold, visitors) if on else None) for sale in rules.sells)
        return replace(stall, rules=replace(rules, sells=tuple(sells), gifts=rules.gifts if on else ()))
    return stall.set(per_visitor=share_of(stall.settings.expected, visitors) if on else None)


def per_visitor_for(typed: int, before: Fraction | None, fair: Fair) -> Fraction | None:
    """A count that followed the visitors goes on doing so. One typed before they are known is the user's own."""
    return following(typed, fair.visitors) if fair.visitors and before is not None else None


def following(count: int, visitors: int) -> Fraction | None:
    """As `share_of`, or None for a count too large to follow so few visitors, which would be cut when it is read."""
    return share_of(count, visitors) if count <= MOST_PER_VISITOR * visitors else None


def share_of(count: int, visitors: int) -> Fraction:
    """The `per_visitor` that gives `count`."""
    return min(Fraction(MOST_PER_VISITOR), Fraction(round(PER_VISITOR_PARTS * count / visitors), PER_VISITOR_PARTS))


def _open_with(stall: Stall, fair: Fair) -> Stall:
    if not fair.hours or stall.settings.count.takings is not None:
        return stall
    minutes, seconds = fair.hours[1] - fair.hours[0], stall.settings.seconds
    return with_pace(stall, seconds, minutes) if seconds else stall.set(minutes=minutes)
