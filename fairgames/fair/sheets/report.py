"""One stall's plan in plain words, for someone who knows no statistics."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.fair.coins import offer_text, price_text, scale_of, usual_price
from fairgames.fair.planning.plan import Day, Forecast, Plan, price_for
from fairgames.fair.planning.stock import Need, RunOut
from fairgames.fair.settings import Offer, write_confidence
from fairgames.fair.sheets.notes import price_doubts, stall_notes
from fairgames.fair.sheets.profit import LEAST_SHOWN, chance_text, loss_text, profit_chart
from fairgames.fair.sheets.words import NO_COST, duration, packs_text, plain_percent, to_ask, to_find
from fairgames.fair.stall import Stall
from fairgames.sheets.chart import Chart, Mark, Series
from fairgames.sheets.columns import tone_of
from fairgames.sheets.sheet import Cell, Fact, Listing

MOST_WARNINGS = 4
# A smaller chance of a loss is left to the detail.
WORRYING = 0.05


class Report(Struct, frozen=True):
    """A stall's plan in words. `buys` are by item key.

    `days` are a wet one, the planned one and, unless that sells out, a busy one.
    """

    forecast: Forecast
    answer: str
    warnings: Sequence[str]
    risks: Sequence[str]
    """The warnings that make sense on paper, as they ask for nothing to be typed."""
    days: Sequence[Fact]
    note: str
    target: str
    charge: tuple[int, Offer | None] | None
    """What would reach the target or, with none, cover the costs, if the price does not already."""
    buys: Mapping[str, str]
    chances: Mapping[str, Fraction]
    """By the name of each result."""
    loss: Fact
    chart: Chart
    lasting: Listing

    @property
    def plan(self) -> Plan:
        return self.forecast.plan

    @property
    def safely_priced(self) -> Stall:
        """The stall at its suggested price: the usual one, or more if a profit with its confidence needs that."""
        plan, stall, usual = self.plan, self.plan.stall, usual_price(self.plan.stall.currency)
        margin = max(1, ceil(plan.safe_price * stall.settings.goes - stall.settings.fixed_costs - plan.mean_prizes))
        if (charge := price_for(plan, margin)) and charge[0] >= usual:
            return replace(stall, price=charge[0]).set(offer=charge[1])
        return replace(stall, price=usual)


def report_of(forecast: Forecast) -> Report:
    plan, chances = forecast.plan, dict[str, Fraction]()
    stall, money = plan.stall, plan.stall.currency
    for ending, chance in forecast.chances.items():
        chances[ending.result] = chances.get(ending.result, Fraction()) + chance
    planned = Day(stall.settings.goes, plan.mean_profit, 0)
    days = [
        Fact(name, money.write(day.profit), caption.format(counted(day.goes, "go", "goes")), tone_of(round(day.profit)))
        for name, caption, day in (
            ("Wet day", "Wet day: {}", forecast.quiet),
            ("Profit", "As planned: {}", planned),
            ("Busy day", "Sold out: {}" if forecast.busy.goes == stall.tickets else "Busy day: {}", forecast.busy),
        )
    ]
    if forecast.busy.goes == planned.goes:
        days.pop()
    risks = [*_risks(forecast)]
    warnings = [*_prompts(plan), *risks]
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS - 1 :] = ["Other prizes may run out too: see More."]
    return Report(
        forecast,
        " ".join(filter(None, (_spending(plan), _raising(plan), _breaking_even(plan)))),
        warnings,
        risks,
        days,
        " ".join(_notes(forecast)),
        *_target(plan),
        {need.item.key: _buy(need, stall) for need in plan.shopping.needs},
        chances,
        Fact("Chance of a loss", loss_text(plan), _loss_caption(plan)),
        _by_goes(plan) if plan.certain else profit_chart(plan),
        _lasting(forecast),
    )


def roughly(cents: Fraction, currency: Currency) -> str:
    """To the nearest pound, or what stands for one, unless it is only a few."""
    unit = 1_00 * 10 ** (len(str(scale_of(currency))) - 1)
    return currency.short(floor(cents / unit + Fraction(1, 2)) * unit if abs(cents) >= 5 * unit else round(cents))


def lacking(plan: Plan) -> list[tuple[str, int]]:
    """The prizes that must be begged, with how many. One that is simply given while it lasts is not among them."""
    return [
        (need.item.name, need.needed - need.item.in_hand)
        for need in plan.shopping.needs
        if not need.item.cost and need.needed > need.item.have and (plan.stall.tickets or not need.item.have)
    ]


def uncosted(plan: Plan) -> list[str]:
    """The prizes that are needed and not in hand, and whose cost is not known. The profit leaves them out."""
    wanted = (need.item for need in plan.shopping.needs if need.needed or plan.stall.sells)
    return [item.name for item in wanted if item.cost is None and not item.have]


def _spending(plan: Plan) -> str:
    money, prizes, others = plan.stall.currency, plan.shopping.cost, plan.stall.settings.fixed_costs
    spend = {
        (True, True): "Spend {prizes} on prizes and {others} on other costs.",
        (True, False): "Spend {prizes}.",
        (False, True): "Spend {others}.",
        (False, False): "" if lacking(plan) else "There is nothing to buy.",
    }[bool(prizes), bool(others)].format(prizes=money.write(prizes), others=money.write(others))
    cash = f"Bring {money.write(plan.shopping.cash)} for cash prizes." if plan.shopping.cash else ""
    return " ".join(filter(None, (spend, to_find(lacking(plan)), cash)))


def _raising(plan: Plan) -> str:
    if not (profit := round(plan.mean_profit)):
        return "Expect to raise nothing."
    amount = roughly(abs(plan.mean_profit), plan.stall.currency)
    if uncosted(plan):
        return f"Before paying for those, expect to raise {amount}." if profit > 0 else f"Expect to lose over {amount}."
    return f"Expect to raise about {amount}." if profit > 0 else f"Expect to lose about {amount}."


def _breaking_even(plan: Plan) -> str:
    goes, stall = plan.break_even_goes, plan.stall
    if uncosted(plan):
        return ""
    if goes is None:
        return "At this price more goes will not help."
    if 0 < stall.tickets < goes:
        return f"Even selling all {write_number(stall.tickets)} will not break even."
    if goes > stall.settings.goes:
        # More goes would need more prizes, unless every ticket has its prize already.
        if plan.shopping.cost and not stall.settings.kept and not stall.tickets:
            return "At this price the takings do not cover the costs."
        return f"It takes {write_number(goes)} goes to break even."
    return f"You break even after {counted(goes, 'go', 'goes')}." if goes else ""


def _loss_caption(plan: Plan) -> str:
    """The goes are a guess, so the figure must not pass for the whole risk."""
    return f"Chance of a loss if you do sell {counted(plan.stall.settings.goes, 'go', 'goes')}"


def _notes(forecast: Forecast) -> Iterator[str]:
    plan, money = forecast.plan, forecast.plan.stall.currency
    if plan.stall.settings.kept and plan.shopping.cost:
        yield f"The prizes won cost {money.write(plan.shopping.cost_of_won)} on average, and the rest are kept."
    if plan.mean_cash > 0:
        yield f"Cash prizes come to {money.write(plan.mean_cash)} on average."
    if forecast.busy.extra:
        yield f"The busy day's figure is after buying {money.write(forecast.busy.extra)} more in prizes."
    yield from stall_notes(plan)


def _prompts(plan: Plan) -> Iterator[str]:
    yield from price_doubts(plan)
    if not plan.stall.items and not plan.shopping.cash and plan.stall.has_results:
        yield "Nothing can be won yet. Type a prize under Wins."


def _risks(forecast: Forecast) -> Iterator[str]:
    plan = forecast.plan
    if plan.mean_profit > 0 and plan.loss >= WORRYING:
        yield f"The prizes could cost more than you take: the chance of a loss is {loss_text(plan)}."
    if (offer := plan.stall.settings.offer) and offer.price > offer.goes * plan.stall.price:
        yield f"The offer costs more than {offer.goes} single goes."
    winnable = {need.item for need in plan.shopping.needs}
    for item in (item for item in plan.stall.items if item not in winnable):
        yield f"{isolated(item.name)}: it can never be won, so none is on the shopping list."
    for need, run_out in zip(plan.shopping.needs, forecast.run_outs, strict=True):
        name, have = isolated(need.item.name), need.item.have
        if need.item.cost is not None or not have or (need.item.hoped and plan.stall.tickets):
            continue
        if plan.stall.tickets and need.needed > have:
            yield (
                f"{name}: there are {write_number(need.needed)} to be won, and you have {write_number(have)}. "
                f"The chance that a winner finds none left is {plain_percent(need.short)}."
            )
        elif need.short >= LEAST_SHOWN:
            yield (
                f"{name}: you have only {write_number(have)}. The chance of running out is "
                f"{plain_percent(run_out.chance)}, likely by go {write_number(run_out.by)}, "
                f"{_time(run_out, plan.stall)} after you open. The chance that a later winner finds none is "
                f"{plain_percent(need.short)}."
            )


def _time(run_out: RunOut, stall: Stall) -> str:
    return "the draw" if stall.settings.raffle else duration(run_out.by * stall.settings.minutes / stall.settings.goes)


def _target(plan: Plan) -> tuple[str, tuple[int, Offer | None] | None]:
    stall, money = plan.stall, plan.stall.currency
    if not (target := stall.settings.target):
        if plan.mean_profit >= 0 or not (charge := price_for(plan, 0)):
            return "", None
        return f"To cover the costs, charge {_charging(*charge, money)}.", charge
    if not (charge := price_for(plan, target)):
        return f"No price raises {money.short(target)}.", None
    price = charge[0]
    if plan.mean_profit >= target and price >= stall.price:
        return f"Your price raises the {money.short(target)}.", None
    if plan.mean_profit >= target:
        return f"Your price raises the {money.short(target)}, and so would {price_text(price, money)} a go.", charge
    return f"To raise {money.short(target)}, charge {_charging(*charge, money)}.", charge


def _charging(price: int, offer: Offer | None, money: Currency) -> str:
    single = price_text(price, money)
    return f"{single}, or {offer_text(offer, money)}" if offer else f"{single} a go"


def _buy(need: Need, stall: Stall) -> str:
    money, last = stall.currency, stall.settings.last
    if need.share is not None:
        buy = f"Begins with {write_number(need.share)}."
    elif need.packs:
        buy = f"Buy {packs_text(need.item, need.packs)}: {money.write(need.cost)}."
    elif need.item.hoped:
        buy = to_ask(max(need.needed, need.item.have))
    elif need.item.cost is None and not need.item.have and need.needed:
        buy = NO_COST
    elif need.needed > need.item.have:
        buy = f"{write_number(need.needed - need.item.have)} too few."
    else:
        buy = "Nothing to buy."
    rare = f" It is won on {plain_percent(need.won)} of days like this." if need.won < 0.5 else ""
    if last and last.least(stall.settings.goes).get(need.item.key) == need.needed:
        return f"Needs {write_number(need.needed)}, as it ran out last time. {buy}"
    if stall.tried and not rare:
        return f"Expect to give {write_number(round(need.mean))}, but allow for {write_number(need.needed)}. {buy}"
    return f"Needs {write_number(need.needed)}. {buy}{rare}"


def _lasting(forecast: Forecast) -> Listing:
    plan = forecast.plan
    rows = [
        [
            Cell(isolated(need.item.name), need.item.key, need.item.name),
            Cell(write_number(need.supply), need.supply, need.supply),
            Cell(chance_text(run_out.chance), run_out.chance),
            Cell(_time(run_out, plan.stall) if run_out.chance >= LEAST_SHOWN else "–", run_out.by),
            Cell(chance_text(need.short), need.short),
        ]
        for need, run_out in zip(plan.shopping.needs, forecast.run_outs, strict=True)
    ]
    titles = "Prize", "How many", "Chance all won", "Gone after", "Chance too few"
    sure = write_confidence(plan.stall.settings.confidence)
    return Listing("Running out", titles, rows, f"Each prize that you buy lasts on at least {sure} of days like this.")


def _by_goes(plan: Plan) -> Chart:
    """Where what is won cannot change the profit, only the number of goes can."""
    money, planned = plan.stall.currency, plan.stall.settings.goes
    most, even = plan.stall.tickets or planned, plan.break_even_goes
    goes = sorted({*range(0, most, max(1, most // 100)), planned, most})
    margin, sunk = float(plan.mean_profit + plan.sunk) / planned, float(plan.sunk)
    profits = [(margin * count - sunk) / 100 for count in goes]
    marks = [Mark(f"Break even: {write_number(even)}", even)] if even and even <= most else []
    line = Series("", "line", goes, profits)
    return Chart("Profit by goes sold", "Goes", "Profit", [line], marks, read_y=money.plain, whole_x=True, y_unit=money)
