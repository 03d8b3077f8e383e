"""Keeping a stall's tickets, sticks or parcels in step with its goes.

A stall that has just as many as its goes need stays so. One that was given some other number keeps that number.
"""

import re
from contextlib import suppress

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.fair import draws
from fairgames.fair.settings import MOST_GOES, StallSettings
from fairgames.fair.stall import Stall, custom_rules_of
from fairgames.games.custom.limits import MOST_FACES

FEWEST = 10
# Spare raffle tickets need no prizes, so there are whole books of them, enough for a busy day.
BOOK = 100
_REPEATING = re.compile("odd|even|multiple of [0-9]+", re.I)


def with_goes(stall: Stall, goes: int) -> Stall:
    """A game's stall, for this many goes. While its goes are estimated, they are kept for when that stops."""
    return _following(stall, replace(stall.settings, wanted=goes))


def with_pace(stall: Stall, seconds: int, minutes: int = 0) -> Stall:
    """With its goes estimated from the `seconds` of a go or, with 0, as they were before that."""
    settings = stall.settings
    minutes, wanted = minutes or settings.minutes, settings.wanted or settings.goes
    return _following(stall, replace(settings, seconds=seconds, minutes=minutes, wanted=wanted))


def fitting_size(stall: Stall) -> int:
    """The tickets that its goes need; or those that it has, if no other number would give the same game."""
    if not stall.tickets or not _can_be_sized(stall):
        return stall.tickets
    return _size_for(stall, stall.settings.expected)


def keeps_step(stall: Stall) -> bool:
    """Whether its tickets change with its goes."""
    return bool(stall.tickets) and stall.tickets == _size_for(stall, stall.settings.expected) and _can_be_sized(stall)


def fitted(stall: Stall) -> Stall:
    """With its `fitting_size`. Each prize keeps its share, but a raffle's and donated ones keep their number."""
    rules, size = custom_rules_of(stall), fitting_size(stall)
    if size == stall.tickets:
        return stall
    if draws.winning_numbers(rules) is not None:
        return _renumbered(stall, size)
    weights, fixed, _ = ticket_kinds(stall)
    # Scaling starts from the counts that were chosen, or else each rounding would add to the last.
    mix = stall.settings.mix
    if len(mix) != len(weights) or not any(mix) or _scaled(mix, fixed, stall.tickets) != weights:
        mix = weights
    scaled = _scaled(mix, fixed, size)
    free = set(range(len(mix))) - fixed - {mix.index(max(mix))}
    exact = all(scaled[place] * sum(mix) == mix[place] * size for place in free)
    return draws.with_counts(stall, scaled).set(mix=() if exact else mix)


def _scaled(weights: tuple[int, ...], fixed: set[int], size: int) -> tuple[int, ...]:
    scaled = [
        weight if place in fixed or not weight else max(1, round(weight * size / sum(weights)))
        for place, weight in enumerate(weights)
    ]
    rest = weights.index(max(weights))
    scaled[rest] = max(1, size - sum(scaled) + scaled[rest])
    return tuple(scaled)


def _renumbered(stall: Stall, size: int) -> Stall:
    """A prize that had to leave its number goes back to it, once there are tickets enough."""

    def lucky(it: Stall) -> dict[str, int]:
        return draws.lucky_numbers(custom_rules_of(it))

    now = lucky(stall)
    chosen = dict(zip(now, stall.settings.mix, strict=False))
    if len(chosen) != len(now) or lucky(draws.with_tickets(stall, stall.tickets, chosen)) != now:
        chosen = now
    resized = draws.with_tickets(stall, size, chosen)
    return resized.set(mix=() if lucky(resized) == chosen else tuple(chosen.values()))


def _following(stall: Stall, settings: StallSettings) -> Stall:
    changed = replace(stall, settings=settings.within(stall.most_goes))
    if keeps_step(stall):
        # Its rules may name a number that so few tickets would lack.
        with suppress(InputError):
            return fitted(changed)
    return changed


def _size_for(stall: Stall, goes: int) -> int:
    most = MOST_FACES if draws.winning_numbers(custom_rules_of(stall)) is not None else MOST_GOES
    return min(most, BOOK * -(-3 * goes // (2 * BOOK)) if stall.settings.raffle else max(FEWEST, goes))


def _can_be_sized(stall: Stall) -> bool:
    rules = custom_rules_of(stall)
    if (numbers := draws.winning_numbers(rules)) is not None:
        fixed = _fixed_results(stall)
        return not fixed - numbers.keys() and all(
            values.text.isdecimal() or (_REPEATING.fullmatch(values.text) and result not in fixed)
            for result, values in numbers.items()
        )
    if draws.counted_faces(rules) is None:
        return False
    _, staying, rest = ticket_kinds(stall)
    return rest not in staying


def _fixed_results(stall: Stall) -> set[str]:
    """Those whose prizes cannot be had in any number."""
    given = {item.name for item in stall.items if item.cost is None and item.have}
    return {
        result.name
        for result in custom_rules_of(stall).results
        if (stall.settings.raffle and (result.prizes or result.pays)) or given & dict(result.prizes).keys()
    }


def ticket_kinds(stall: Stall) -> tuple[tuple[int, ...], set[int], int]:
    """How many there are of each kind, the kinds that keep their number, and the commonest, which takes the rest."""
    rules, fixed = custom_rules_of(stall), _fixed_results(stall)
    weights = tuple(rules.thrown[0][0].weights)
    places = {place for result, place in (draws.counted_faces(rules) or {}).items() if result in fixed}
    return weights, places, weights.index(max(weights))
