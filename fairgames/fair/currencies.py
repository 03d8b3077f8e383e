"""Giving a fair another currency. Nothing is converted, but no amount is left that the currency cannot pay."""

from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.fair.fair import Fair
from fairgames.fair.sales import Sales
from fairgames.fair.settings import StallSettings
from fairgames.fair.stall import Stall, StallRules, relabelled
from fairgames.games.custom.game import CustomGame


def fair_in(fair: Fair, currency: Currency) -> Fair:
    stalls = tuple(stall_in(stall, currency) for stall in fair.stalls)
    if currency.places:
        return replace(fair, currency=currency, stalls=stalls)
    lines = tuple(replace(it, amount=_whole(it.amount), actual=it.actual and _whole(it.actual)) for it in fair.lines)
    return replace(fair, currency=currency, stalls=stalls, lines=lines, target=_whole(fair.target))


def stall_in(stall: Stall, currency: Currency) -> Stall:
    if currency == stall.currency:
        return stall
    # Another currency has other coins, so a float is suggested afresh, and a tin keeps only its total.
    stall = relabelled(stall, currency).set(float_coins=None, count=replace(stall.settings.count, coins=()))
    if currency.places:
        return stall
    return _in_whole_units(stall)


def _in_whole_units(stall: Stall) -> Stall:
    items = tuple(replace(item, cost=item.cost and _whole(item.cost)) for item in stall.items)
    ran = stall.ran and _in_whole_units(stall.ran)
    return Stall(_whole_rules(stall.rules), _whole(stall.price), items, _whole_settings(stall.settings), ran)


def _whole_rules(rules: StallRules) -> StallRules:
    if isinstance(rules, Sales):
        return replace(rules, sells=tuple(replace(sale, price=_whole(sale.price)) for sale in rules.sells))
    if isinstance(rules, CustomGame):
        results = (replace(it, pays=_whole(it.pays), each=_whole(it.each)) for it in rules.results)
        return replace(rules, results=tuple(results))
    stages = (
        replace(stage, prizes=tuple(replace(prize, value=_whole(prize.value)) for prize in stage.prizes))
        for stage in rules.stages
    )
    return replace(rules, stages=tuple(stages), consolation=tuple(map(_whole, rules.consolation)))


def _whole_settings(settings: StallSettings) -> StallSettings:
    offer, count = settings.offer, settings.count
    costs = tuple((name, _whole(cost)) for name, cost in settings.itemised)
    counted = {
        name: _whole(cents) for name in ("takings", "spent", "card", "less_float") if (cents := getattr(count, name))
    }
    return replace(
        settings,
        fixed_costs=sum(cost for _, cost in costs) or _whole(settings.fixed_costs),
        costs=costs,
        target=_whole(settings.target),
        offer=offer and replace(offer, price=_whole(offer.price)),
        count=replace(count, **counted),
    )


def _whole(cents: int) -> int:
    """To the nearest unit, but nothing becomes free."""
    units = max(1, (abs(cents) + 50) // 100) if cents else 0
    return 100 * (units if cents > 0 else -units)
