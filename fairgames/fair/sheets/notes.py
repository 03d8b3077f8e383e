"""What a stall's plan assumes or leaves over, said beneath its figures."""

from collections.abc import Iterator
from fractions import Fraction

from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.fair.coins import price_text, scale_of
from fairgames.fair.planning.plan import Plan
from fairgames.fair.sales import Sale
from fairgames.fair.sheets.words import MOST_NAMED, plain_percent
from fairgames.fair.stall import Stall
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST
from fairgames.sheets.words.stated import strategies_name
from fairgames.sheets.words.strategies import strategy_words

# A price is doubted from ten pounds or their like, where it is also this many times what it has to cover.
DOUBTFUL_PRICE, DOUBTFUL_MARKUP = 10_00, 10


def price_doubts(plan: Plan) -> Iterator[str]:
    stall = plan.stall
    for sale in stall.sells:
        if doubt := _price_doubt(sale.price, cost_of(sale, stall), stall.currency):
            yield f"{isolated(sale.name)}: {doubt}"
    if not stall.sells and (doubt := _price_doubt(stall.price, plan.break_even, stall.currency)):
        yield doubt


def cost_of(sale: Sale, stall: Stall) -> Fraction:
    return sum((sale.used.get(item.key, 0) * item.each for item in stall.items), Fraction())


def _price_doubt(price: int, cost: Fraction | int, money: Currency) -> str:
    """A question, if a price looks like small coins typed as whole ones."""
    if money.places != 2 or price % 100 or price < max(DOUBTFUL_PRICE * scale_of(money), DOUBTFUL_MARKUP * cost):
        return ""
    return f"Is the price really {money.short(price)}? If you meant {price_text(price // 100, money)}, type that."


def stall_notes(plan: Plan) -> Iterator[str]:
    yield from planned_against(plan.stall)
    yield from _left(plan)
    yield from _trial(plan.stall)
    yield from last_time(plan.stall)


def planned_against(stall: Stall) -> Iterator[str]:
    if isinstance(rules := stall.rules, CustomGame) and rules.has_choice:
        if set(rules.played_by) == {BEST}:
            told = strategy_words(rules, BEST)
            yield f"It is planned against Best: players who {told[0].lower()}{told[1:]}"
        else:
            told = strategies_name(rules.played_by)
            yield f"It is planned for the strategy {told}. Players who choose better may win more."


def last_time(stall: Stall) -> Iterator[str]:
    money, last = stall.currency, stall.settings.last
    if last and last.takings is not None and last.spent is not None:
        yield f"Last time it took {money.write(last.takings)}, and cost {money.write(last.spent)}."
    elif last and last.takings is not None:
        yield f"Last time it took {money.write(last.takings)}."


def _left(plan: Plan) -> Iterator[str]:
    """Every winning ticket has its prize, so those that are not sold leave theirs."""
    stall, needs = plan.stall, plan.shopping.needs
    if stall.settings.raffle or stall.tickets <= stall.settings.goes:
        return
    many = [
        f"{isolated(it.item.name)} ({write_number(left)})"
        for it in needs
        if it.needed > 1 and (left := round(it.needed - it.mean))
    ]
    if many:
        unsold = write_number(stall.tickets - stall.settings.goes)
        yield f"With {unsold} unsold, expect prizes left over: {', '.join(many[:MOST_NAMED])}."
    for need in [need for need in needs if need.needed == 1][:1]:
        yield f"The chance that nobody wins “{isolated(need.item.name)}” is {plain_percent(1 - need.won)}."


def _trial(stall: Stall) -> Iterator[str]:
    if isinstance(stall.rules, CustomGame) and (tries := [it.size for it in stall.rules.pieces if it.tried]):
        few = counted(min(tries), "try", "tries")
        yield f"The plan allows for how little {few} can tell. A longer trial would need fewer spare prizes."
