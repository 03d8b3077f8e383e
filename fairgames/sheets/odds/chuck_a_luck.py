"""Chuck-a-luck's Odds sheet. Amounts are for bets of one unit of the currency."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import NamedTuple

import numpy as np

from fairgames.analysis.bands import round_step
from fairgames.analysis.exact.chuck_a_luck import ChuckALuckOdds, solve_chuck_a_luck
from fairgames.analysis.exact.edge import MATCH_WAYS, ROLLS
from fairgames.analysis.limits import FIRST_ROLLS, MOST_ROLLS
from fairgames.common.money import Currency
from fairgames.common.numbers import read_count, write_number
from fairgames.common.words import counted
from fairgames.common.work import Work
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.sheets.chart import Chart, Mark, Series
from fairgames.sheets.diagrams.games import chuck_a_luck_diagrams
from fairgames.sheets.numbers import FINEST, edge_sentence, mean_money, probability, settled, summed_percent
from fairgames.sheets.odds.bars import Bars
from fairgames.sheets.odds.bets import BET, expected_value_fact, house_edge_fact, sum_note
from fairgames.sheets.odds.pictures import diagram_pictures
from fairgames.sheets.odds.working import HIDDEN, WorkingLine, Worth, result_cell, share, unworked, working
from fairgames.sheets.sheet import Cell, Fact, FigureGroup, Listing, OddsField, OddsParameter, Picture, Sheet
from fairgames.sheets.words.rules import MATCH_RESULTS

MOST_BARS = 60
MOST_ROWS = 400
# The end bands take in the tails past this chance.
RARE = 0.0002


def chuck_a_luck_sheets(rules: ChuckALuck, asked: Mapping[OddsParameter, int]) -> Iterator[Sheet | None]:
    rolls, money, lines = asked.get(OddsParameter.ROLLS, FIRST_ROLLS), rules.currency, _lines(rules)
    odds = yield from solve_chuck_a_luck(rules, rolls)
    played = f"{counted(rolls, 'roll')} at {money.short(BET)}"
    field = OddsField(OddsParameter.ROLLS, "Rolls", write_number(rolls), partial(read_count, least=1, most=MOST_ROLLS))
    standing = [("Ahead", odds.ahead), ("Level", odds.level), ("Behind", odds.behind)]
    winnings = [
        Fact("Expected winnings", mean_money(money, -BET * odds.edge * rolls, signed=True), "Expected"),
        Fact("Median winnings", _amount(odds, odds.median), "Median"),
        Fact("Deviation of winnings", money.write(BET * odds.deviation * sqrt(rolls)), "Standard deviation"),
        Fact("5% to 95% of winnings", f"{_amount(odds, odds.low)} to {_amount(odds, odds.high)}", "5% to 95%"),
    ]
    rounded = "In play a win is rounded down to two decimal places. These figures ignore that."
    tiny = f"A probability shown as {write_number(0, 2)}% is under one in a billion."
    yield Sheet(
        edge_sentence(odds.edge, money),
        [
            Fact("Probability of a match", probability(1 - lines[0].chance)),
            expected_value_fact(odds.edge, money),
            house_edge_fact(odds.edge),
        ],
        [
            *(yield from diagram_pictures(chuck_a_luck_diagrams(rules))),
            Picture("Winnings", _chart(odds, f"Winnings after {played}")),
        ],
        [
            (yield from working("Working", ["Result"], lines, Worth.gain(money), sum_note(money))),
            (yield from _listing(odds)),
        ],
        [
            FigureGroup("One roll", [Fact("Standard deviation", f"{write_number(odds.deviation, 5)} bets")]),
            FigureGroup(f"After {played}", [Fact(name, summed_percent(chance)) for name, chance in standing], field),
            FigureGroup(f"Winnings after {played}", winnings),
        ],
        rounded if any(pay.denominator > 1 for pay in rules.pays) else "",
        tiny if rolls > 1 and min(odds.ahead, odds.behind) < FINEST else "",
    )


def hidden_chuck_a_luck(rules: ChuckALuck) -> Iterator[Sheet | None]:
    pictures = yield from diagram_pictures(chuck_a_luck_diagrams(rules), blank=True)
    yield Sheet(HIDDEN, (), pictures, [unworked("Working", ["Result"], _lines(rules), Worth.gain(rules.currency))])


def _lines(rules: ChuckALuck) -> list[WorkingLine]:
    return [
        WorkingLine(
            (result_cell(MATCH_RESULTS[matches], matches),),
            Fraction(ways, ROLLS),
            BET * rules.gain(matches),
            (ways, ROLLS),
        )
        for matches, ways in enumerate(MATCH_WAYS)
    ]


def _amount(odds: ChuckALuckOdds, bets: Fraction) -> str:
    return odds.rules.currency.write(BET * bets, signed=True)


class _Band(NamedTuple):
    """A stretch of winnings, in bets. `wording` has a place for each end, and is empty for a single amount."""

    low: Fraction
    high: Fraction
    wording: str

    def label(self, money: Currency, *, signed: bool) -> str:
        low, high = (money.write(BET * end, signed=signed) for end in (self.low, self.high))
        return self.wording.format(low=low, high=high) or low


def _banded(odds: ChuckALuckOdds, most: int) -> tuple[Bars, list[_Band], list[float], int]:
    """Bands of cells, none of which holds both winners and losers; their chances; and how many are not ahead."""
    cells = odds.cells
    least, last = (cells.most if (cell := cells.point(point)) is None else cell for point in (RARE, 1 - RARE))
    width = round_step((last - least + 1) / most)
    bands = range((least - 1) // width, (last - 1) // width + 1)
    money, spans = odds.rules.currency, []
    for band in bands:
        low, high = odds.amount(band * width + (not odds.grouped)), odds.amount((band + 1) * width)
        if band == bands[0] and cells.least <= band * width:
            wording = "{high} or less"
        elif band == bands[-1] and cells.most > (band + 1) * width:
            wording = "over {low}" if odds.grouped else "{low} or more"
        elif _amount(odds, low) == _amount(odds, high):
            wording = ""
        else:
            wording = "over {low} to {high}" if odds.grouped else "{low} to {high}"
        spans.append(_Band(low, high, wording))
    x, labels = [float(it.low + it.high) / 2 for it in spans], [it.label(money, signed=True) for it in spans]
    places = ((cells.values - 1) // width - bands[0]).clip(0, len(bands) - 1)
    chances = np.bincount(places, cells.ways, len(bands)).tolist()
    return Bars(x, float(width * odds.step), labels, unit=money), spans, chances, max(0, -bands[0])


def _chart(odds: ChuckALuckOdds, title: str) -> Chart:
    bars, _, chances, behind = _banded(odds, MOST_BARS)
    series = [
        Series(
            name, "bars", bars.x[part], [100 * chance for chance in chances[part]], colour, 0.9 * bars.width, pale=pale
        )
        for name, part, colour, pale in (
            ("Behind or level", slice(behind), 1, True),
            ("Ahead", slice(behind, None), 0, False),
        )
        if chances[part]
    ]
    mean = -odds.edge * odds.rolls
    expected = Mark(f"Expected {mean_money(odds.rules.currency, BET * mean, signed=True)}", float(mean))
    return bars.chart(title, "Winnings", series, [expected])


def _listing(odds: ChuckALuckOdds) -> Work[Listing]:
    bars, spans, chances, _ = _banded(odds, MOST_ROWS)
    rows, so_far = [], 0.0
    for x, label, span, chance in zip(bars.x, bars.labels, spans, chances, strict=True):
        so_far += chance
        if chance > FINEST:
            # With its plus, a spreadsheet would take the amount for a formula.
            cell = Cell(label, x, span.label(odds.rules.currency, signed=False) if span.wording else x)
            rows.append([cell, share(settled(chance)), share(settled(so_far))])
            yield
    return Listing("Winnings", ["Winnings", "Probability", "This or less"], rows)
