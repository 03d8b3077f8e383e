"""A game's strategies side by side; and for two players, each against each."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from fairgames.common.words import isolated
from fairgames.games.custom.following import Names
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.sheets.chart import Chart, Series
from fairgames.sheets.numbers import Number, exact_money, percent, probability
from fairgames.sheets.odds.bars import Bars, read_percent
from fairgames.sheets.odds.custom_verdict import as_known, settled_mean
from fairgames.sheets.odds.solved import Standing
from fairgames.sheets.odds.working import UNKNOWN, share
from fairgames.sheets.sheet import Cell, Listing

Standings = Mapping[Names, Standing | None]
"""Those worked out so far. None is too large."""


class Yardstick:
    """What strategies are judged by, which is what Best plays for."""

    def __init__(self, rules: CustomGame) -> None:
        self._rules = rules
        self.in_money = rules.aims_at_money
        self.aim = rules.aim or next(iter(rules.result_named))
        self.name = "Expected value" if self.in_money else f"Probability of “{isolated(self.aim)}”"
        if rules.players > 1:
            self.name = "Probability that Player 1 wins"

    def of(self, odds: Standing) -> Number:
        if isinstance(odds, float):
            return odds
        if self._rules.players > 1:
            won = (it for ending, it in odds.endings.items() if ending.value == 1 and self._is_win(ending.result))
            return as_known(odds, sum(won, Fraction()))
        return settled_mean(odds) if self.in_money else as_known(odds, odds.results[self.aim])

    def write(self, odds: Standing) -> str:
        if not self.in_money:
            return probability(self.of(odds))
        return exact_money(self._rules.currency, self.of(odds), signed=True) if self.settles(odds) else "no limit"

    def settles(self, odds: Standing) -> bool:
        return isinstance(odds, float) or odds.mean_settles or not self.in_money

    def cell(self, odds: Standing) -> Cell:
        value = self.of(odds)
        return Cell(self.write(odds), value, float(value / 100)) if self.in_money else share(value, probability)

    def height(self, odds: Standing) -> float:
        """On a chart."""
        return float(self.of(odds)) / 100 if self.in_money else 100 * float(self.of(odds))

    def chart(self, title: str, x_name: str, series: list[Series]) -> Chart:
        money = self._rules.currency
        if self.in_money:
            return Chart(title, x_name, self.name, series, read_y=lambda y: money.fine(100 * y), y_unit=money)
        return Chart(title, x_name, "Probability", series, read_y=read_percent, y_unit="%")

    def _is_win(self, name: str) -> bool:
        return bool((result := self._rules.result_named.get(name)) and result.wins)


def line_ups(rules: CustomGame) -> list[Names]:
    """All that are compared, the quickest first. Of three or more players, the first tries each against the rest."""
    names = rules.strategy_names
    if rules.players > 2:
        return [(name, *rules.played_by[1:]) for name in names]
    return sorted(product(names, repeat=rules.players), key=lambda it: (BEST in it, RANDOM in it))


def standings_listing(rules: CustomGame, standings: Standings | None) -> Listing:
    """With no `standings`, it is for a class to predict."""
    stick, names = Yardstick(rules), rules.strategy_names

    def cell(line_up: Names) -> Cell:
        if standings is None:
            return UNKNOWN
        if (odds := standings.get(line_up)) is None:
            return Cell("too large" if line_up in standings else "…")
        return share(stick.of(odds), percent) if rules.players == 2 else stick.cell(odds)

    seats = [(it,) for it in names] if rules.players == 2 else [rules.played_by[1:]]
    rows = [
        [Cell(isolated(name), place, name), *(cell((name, *others)) for others in seats)]
        for place, name in enumerate(names)
    ]
    if rules.players == 2:
        note = "The probability that Player 1 wins. Player 2’s strategy is across the top."
        return Listing("Each against each", ["Player 1", *map(isolated, names)], rows, note)
    note = "The other players keep the strategies chosen above." if rules.players > 2 else ""
    return Listing("Strategies", ["Strategy", stick.name], rows, note)


def standings_chart(rules: CustomGame, standings: Standings) -> Chart | None:
    """The first player's strategies, against those chosen for any others."""
    stick, others = Yardstick(rules), rules.played_by[1:]
    known = {name: odds for name in rules.strategy_names if (odds := standings.get((name, *others))) is not None}
    if not (known := {name: odds for name, odds in known.items() if stick.settles(odds)}):
        return None
    bars = Bars.named(list(map(isolated, known)))
    series = Series("", "bars", bars.x, list(map(stick.height, known.values())))
    title = f"{stick.name}, against {isolated(others[0])}" if len(others) == 1 else stick.name
    chart = stick.chart(title, "Player 1’s strategy" if others else "Strategy", [series])
    return replace(chart, ticks=bars.ticks, read_x=lambda x: bars.labels[round(x)], whole_x=True)
