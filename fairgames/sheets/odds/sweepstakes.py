"""The sweepstakes' Odds sheet."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec.structs import replace

from fairgames.analysis.bands import even_bands, money_bands
from fairgames.analysis.distribution import Distribution
from fairgames.analysis.exact.edge import prize_ways, stage_mean
from fairgames.analysis.exact.sweepstakes import SweepstakesOdds, solve_sweepstakes
from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.common.work import Work
from fairgames.games.custom.results import NOTHING
from fairgames.games.faces import write_faces
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.sheets.chart import Chart, Mark
from fairgames.sheets.diagrams.games import sweepstakes_diagrams
from fairgames.sheets.numbers import exact_money, mean_money, percent, rough_percent
from fairgames.sheets.odds.bars import Bars, money_bars
from fairgames.sheets.odds.pictures import diagram_pictures
from fairgames.sheets.odds.solved import solved
from fairgames.sheets.odds.working import BLANK, HIDDEN, WorkingLine, Worth, share, unworked, word, working
from fairgames.sheets.sheet import Cell, Fact, FigureGroup, Listing, OddsParameter, Picture, Sheet

MOST_BARS = 45
MOST_ROWS = 2_000
PRIZE_TITLES = ("Outcome", "Prize")


def sweepstakes_sheets(rules: Sweepstakes, asked: Mapping[OddsParameter, int]) -> Iterator[Sheet | None]:
    odds = yield from solved(solve_sweepstakes, rules)
    payout, mean, money = odds.payout, odds.mean_payout, rules.currency
    expected, median, span, deviation = _facts(payout, mean, money)
    figures, spread = [expected, median, span], [deviation]
    if nothing := payout.at_most(0):
        figures.insert(1, Fact("Probability of winning something", percent(1 - nothing)))
    pictures = yield from _tree(rules)
    pictures.append(Picture("Payout", _chart("What one entry wins", "Payout", payout, mean, money)))
    listings = [(yield from _prizes(odds))]
    if len(rules.stages) > 1:
        listings.append(_stages(odds))
    listings.append((yield from _amounts("Payouts", "Payout", payout, mean, money)))
    groups = []
    if mean != odds.mean_total:
        chart = _chart("Without the consolation", "Total Value", odds.total, odds.mean_total, money)
        pictures.append(Picture("Total Value", chart))
        listings.append((yield from _amounts("Total Values", "Total Value", odds.total, odds.mean_total, money)))
        facts = _facts(odds.total, odds.mean_total, money)
        named = [replace(fact, name=f"{fact.name} without consolation", caption=fact.name) for fact in facts]
        groups.append(FigureGroup("Total Value, without the consolation", named))
    if len(odds.boobies) > 1:
        bars = Bars.named([str(count) for count in range(len(odds.boobies))])
        series = bars.series("", list(map(float, odds.boobies)))
        pictures.append(Picture("Booby prizes", bars.chart("Booby prizes in one entry", "Booby prizes", [series])))
        listings.append((yield from _boobies(odds)))
        spread.append(Fact("Probability of a booby prize", percent(1 - odds.boobies[0])))
    inexact = "There are too many ways to count, so the probabilities of totals are good to 12 figures."
    groups.insert(0, FigureGroup("One entry", spread))
    yield Sheet(_answer(odds), figures, pictures, listings, groups, small_print="" if payout.counted else inexact)


def hidden_sweepstakes(rules: Sweepstakes) -> Iterator[Sheet | None]:
    pictures = yield from _tree(rules, blank=True)
    yield Sheet(
        HIDDEN, (), pictures, [unworked("Prizes", PRIZE_TITLES, _prize_lines(rules), Worth.value(rules.currency))]
    )


def _tree(rules: Sweepstakes, *, blank: bool = False) -> Work[list[Picture]]:
    """Of several stages, no one tree explains what an entry wins."""
    pictures = (yield from diagram_pictures(sweepstakes_diagrams(rules), blank=blank)) if len(rules.stages) == 1 else []
    return [replace(picture, name="Tree diagram") for picture in pictures]


def _answer(odds: SweepstakesOdds) -> str:
    payout, money = odds.payout, odds.rules.currency
    if payout.least == payout.most:
        return f"Every entry wins {money.write(payout.most)}." if payout.most else "No entry wins anything of value."
    mean, median = mean_money(money, odds.mean_payout), payout.point(0.5) or 0
    if odds.mean_payout != odds.mean_total:
        average = f"On average an entry wins {mean}, consolation included."
    else:
        average = f"On average an entry wins {mean}."
    if median not in (payout.least, payout.most):
        return f"{average} Of all entries, {rough_percent(payout.at_most(median))} win {money.write(median)} or less."
    most = rough_percent(payout.between(median, median))
    if median:
        return f"{average} Of all entries, {most} win {money.write(median)}."
    if any(not prize.value for stage in odds.rules.stages for prize in stage.prizes):
        return f"{average} But {most} of entries win nothing of value."
    return f"{average} But {most} of entries win nothing."


def _facts(amounts: Distribution, mean: Fraction, money: Currency) -> list[Fact]:
    return [
        Fact("Expected value", exact_money(money, mean)),
        Fact("Median", money.write(amounts.point(0.5) or 0)),
        Fact("Range", f"{money.write(amounts.least)} to {money.write(amounts.most)}"),
        Fact("Standard deviation", mean_money(money, amounts.deviation)),
    ]


def _chart(title: str, x_name: str, amounts: Distribution, mean: Fraction, money: Currency) -> Chart:
    bands = money_bands(amounts, MOST_BARS)
    bars = money_bars(bands, money)
    series = bars.series("", (bands.ways(amounts) / float(amounts.outcomes)).tolist())
    return bars.chart(title, x_name, [series], [Mark(f"Expected value {mean_money(money, mean)}", float(mean / 100))])


def _multiplier(kinds: Mapping[str, int]) -> Fraction:
    return Fraction(sum(kinds.values()), len(kinds))


def _prize_lines(rules: Sweepstakes, *, multiplied: bool = False) -> list[WorkingLine]:
    lines: list[WorkingLine] = []
    alike = len({stage.device.key for stage in rules.stages}) < len(rules.stages)
    for place, stage in enumerate(rules.stages, 1):
        device = stage.device
        times, outcomes = _multiplier(device.kinds()) if multiplied else 1, sum(device.faces().values())
        where = f"Stage {place}" if alike else device.name
        for prize, ways in prize_ways(stage):
            on = write_faces(device, prize.on, "–") if prize else "any other"
            name = prize.name if prize else NOTHING
            words = Cell(f"{where}: {isolated(on)}", len(lines), f"{where}: {on}", name), word(name)
            lines.append(WorkingLine(words, Fraction(ways, outcomes), prize.value * times if prize else 0))
    return lines


def _prizes(odds: SweepstakesOdds) -> Work[Listing]:
    rules, lines = odds.rules, _prize_lines(odds.rules, multiplied=True)
    for count, chance in enumerate(odds.boobies):
        if chance and (amount := rules.consolation_for(count)):
            lines.append(
                WorkingLine((Cell(counted(count, "booby prize"), len(lines)), word("Consolation")), chance, amount)
            )
    note = f"The sum, {exact_money(rules.currency, odds.mean_payout)}, is the expected value of an entry."
    if any(_multiplier(stage.device.kinds()) != 1 for stage in rules.stages):
        note += " Value is the prize × its mean multiplier."
    return working("Prizes", PRIZE_TITLES, lines, Worth.value(rules.currency), note)


def _stages(odds: SweepstakesOdds) -> Listing:
    rows, worth, booby = [], Worth.value(odds.rules.currency), len(odds.boobies) > 1
    for place, stage in enumerate(odds.rules.stages, 1):
        won = prize_ways(stage)
        faces = sum(ways for _, ways in won)
        prizes = Fraction(sum(ways for prize, ways in won if prize), faces)
        boobies = Fraction(sum(ways for prize, ways in won if prize and prize.booby), faces)
        name = Cell(f"Stage {place}: {stage.device.name}", place)
        rows.append([name, share(prizes), *([share(boobies)] if booby else []), worth.cell(stage_mean(stage))])
    titles = ["Stage", "Any prize", *(["Booby prize"] if booby else []), "Expected value"]
    rows.append([Cell("Sum"), *[BLANK] * (len(titles) - 2), worth.cell(odds.mean_total)._replace(key=None)])
    note = "The sum leaves out the consolation." if odds.mean_payout != odds.mean_total else ""
    return Listing("Stages", titles, rows, note)


def _amounts(name: str, title: str, amounts: Distribution, mean: Fraction, money: Currency) -> Work[Listing]:
    note = f"The sum, {exact_money(money, mean)}, is the expected value."
    if len(amounts.values) <= MOST_ROWS:
        values, ways = amounts.values.tolist(), amounts.ways.tolist()
        words = []
        for value in values:
            words.append(Cell(money.write(value), value, value / 100))
            yield
    else:
        bands = even_bands(amounts, MOST_ROWS // 4, 1)
        seen = (in_bands := bands.ways(amounts)) > 0
        sums = bands.ways(Distribution(amounts.values, amounts.values * amounts.ways))
        values, ways = (sums[seen] / in_bands[seen]).tolist(), in_bands[seen].tolist()
        words = [Cell(label, place) for place, label in enumerate(money_bars(bands, money).labels) if seen[place]]
        note += f" The {write_number(len(amounts.values))} different amounts are in bands, each valued at its mean."
    lines = [
        WorkingLine(
            (cell,), amounts.chance(count), value, (int(count), int(amounts.outcomes)) if amounts.counted else None
        )
        for cell, value, count in zip(words, values, ways, strict=True)
    ]
    return (yield from working(name, [title], lines, Worth.value(money), note))


def _boobies(odds: SweepstakesOdds) -> Work[Listing]:
    rules, consoled = odds.rules, odds.mean_payout - odds.mean_total
    lines = [
        WorkingLine((Cell(counted(count, "booby prize"), count),), chance, rules.consolation_for(count))
        for count, chance in enumerate(odds.boobies)
    ]
    if not consoled:
        return working("Booby prizes", ["Outcome"], lines, None)
    note = f"The sum, {exact_money(rules.currency, consoled)}, is the expected value of the consolation."
    return working("Booby prizes", ["Outcome"], lines, Worth.value(rules.currency), note)
