"""Formulas for how many of a prize a game needs, which give what `planning/stock.py` and `sizing.py` give."""

import re

from fairgames.fair.draws import face_endings, winning_numbers
from fairgames.fair.planning.stock import Need
from fairgames.fair.settings import MOST_GOES
from fairgames.fair.sizing import BOOK, FEWEST, keeps_step, ticket_kinds
from fairgames.fair.stall import Stall, custom_rules_of
from fairgames.fair.workbook.cells import added
from fairgames.games.custom.limits import MOST_FACES


def tickets_formula(stall: Stall, goes: str) -> str:
    """Empty if their number stays as it is."""
    if not keeps_step(stall):
        return ""
    most = MOST_GOES if winning_numbers(custom_rules_of(stall)) is None else MOST_FACES
    size = f"{BOOK}*ROUNDUP(1.5*{goes}/{BOOK},0)" if stall.settings.raffle else f"MAX({FEWEST},{goes})"
    return f"MIN({most},{size})"


def needed_formula(stall: Stall, need: Need, goes: str, tickets: str, confidence: str) -> str | None:
    """The arguments are addresses. None if no formula gives it exactly."""
    if stall.tickets:
        if stall.settings.raffle or not keeps_step(stall):
            return str(need.needed)
        numbered = winning_numbers(custom_rules_of(stall)) is not None
        return (_by_numbers if numbered else _by_kinds)(stall, need, tickets)
    if not need.trial:
        return None
    fewer, more, chance = need.trial
    extra = f"{more - fewer}*CRITBINOM({goes},{chance!r},{confidence})" if more > fewer and chance < 1 else ""
    bounds = [str(more), added(filter(None, [f"{fewer}*{goes}" if fewer else "", extra]))]
    if (last := stall.settings.last) and need.item.cost is not None and need.item.key in last.least(1):
        bounds.append(f"ROUNDUP({last.least(4 * last.goes)[need.item.key]}*{goes}/{4 * last.goes},0)")
    return f"MAX({','.join(bounds)})"


def _won(stall: Stall, need: Need, result: str) -> int:
    found = custom_rules_of(stall).result_named.get(result)
    return dict(found.prizes).get(need.item.name, 0) if found else 0


def _by_kinds(stall: Stall, need: Need, tickets: str) -> str:
    """Every ticket is counted as the commonest kind, and then the other kinds are put right."""
    weights, fixed, rest = ticket_kinds(stall)
    won = [_won(stall, need, ending.result) for ending in face_endings(custom_rules_of(stall))]
    terms = [f"{won[rest]}*{tickets}"] if won[rest] else []
    for place, weight in enumerate(weights):
        if weight and won[place] != won[rest]:
            share = f"{weight}*{tickets}/{stall.tickets}"
            # A half is rounded to the even number.
            many = str(weight) if place in fixed else f"MAX(1,ROUND({share},0)-IF(MOD({share},2)=0.5,1,0))"
            terms.append(f"({won[place] - won[rest]})*{many}")
    return added(terms)


def _by_numbers(stall: Stall, need: Need, tickets: str) -> str | None:
    """For the usual tombola: single numbers, then the multiples of one number, then the rest."""
    rules = custom_rules_of(stall)
    numbers = [(values.text, _won(stall, need, result)) for result, values in (winning_numbers(rules) or {}).items()]
    rest = next((_won(stall, need, rule.then) for rule in rules.steps[0].rules if not rule.when), 0)
    every, multiple = 1, rest
    if numbers and (found := re.fullmatch("multiple of ([1-9][0-9]*)", numbers[-1][0], re.I)):
        every, multiple = int(found[1]), numbers.pop()[1]
    singles = {int(text): won for text, won in numbers if text.isdecimal() and 1 <= int(text) <= stall.tickets}
    if len(singles) < len(numbers):
        return None
    terms = [f"{rest}*{tickets}"] if rest else []
    if multiple == rest:
        return added([*terms, str(sum(won - rest for won in singles.values()))])
    terms.append(f"({multiple - rest})*INT({tickets}/{every})")
    # With too few tickets, a number moves to the last. Several would each need to know where the others went.
    if len(singles) > 1:
        return None
    return added(
        [*terms, *(f"{won}-IF(MOD(MIN({at},{tickets}),{every})=0,{multiple},{rest})" for at, won in singles.items())]
    )
