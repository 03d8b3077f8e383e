"""A strategy with one number in it, tried with other numbers."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from fairgames.common.names import unused_name
from fairgames.common.words import capitalized, isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.strategies import BEST, Strategy, StrategyLine
from fairgames.games.custom.values import Values
from fairgames.sheets.chart import Chart, Mark, Series
from fairgames.sheets.odds.solved import Standing
from fairgames.sheets.odds.standings import Yardstick
from fairgames.sheets.words.strategies import line_words

MOST_POINTS, MOST_POINTS_FOR_TWO = 50, 12


class Dial(NamedTuple):
    """The `number` in a strategy's one condition, such as `20+`, which is on this `line`."""

    rules: CustomGame
    strategy: Strategy
    line: int
    number: int

    @property
    def condition(self) -> Condition:
        return self.strategy.lines[self.line].when[0]

    @property
    def opponents(self) -> tuple[str, ...]:
        """Best would have to be found anew for each number, so the strategy as written stands in for it."""
        return tuple(self.strategy.name if name == BEST else name for name in self.rules.played_by[1:])

    def numbers(self) -> range:
        reach = max(10, 2 * abs(self.number))
        step = ceil(reach / (MOST_POINTS if self.rules.players == 1 else MOST_POINTS_FOR_TWO))
        low = -reach if self.number <= 0 else 1
        return range(low + (self.number - low) % step, reach + 1, step)

    def turned_to(self, number: int) -> CustomGame:
        kept = [it for it in self.rules.strategies if it.name in self.opponents]
        name = unused_name("Trial", (it.name for it in kept))
        rules = replace(self.rules, playing=(), strategies=(*kept, Strategy(name, self._lines_at(number))))
        return rules.under((name, *self.opponents))

    def chart(self, tried: Mapping[int, Standing]) -> Chart | None:
        stick, line = Yardstick(self.rules), self.strategy.lines[self.line]
        points = [(number, stick.height(odds)) for number, odds in tried.items()]
        # Past the largest value that comes up, the number changes nothing.
        while len(points) > 2 and points[-1][1] == points[-2][1] and points[-1][0] > self.number:
            points.pop()
        if len(points) < 2:
            return None
        x, y = zip(*points, strict=True)
        title = f"{capitalized(line_words(self.rules, line))}: what if that number changes?"
        if self.opponents:
            title = f"Player 1 against {isolated(self.opponents[0])}: what if the number changes?"
        chart = stick.chart(title, "The number in the strategy", [Series("", "line", x, y), Series("", "dots", x, y)])
        dials = filter(None, (_dial_in(self.rules, strategy) for strategy in self.rules.strategies))
        alike = (it for it in dials if it._lines_at(0) == self._lines_at(0) and x[0] <= it.number <= x[-1])
        return replace(chart, marks=[Mark(isolated(it.strategy.name), it.number) for it in alike], whole_x=True)

    def _lines_at(self, number: int) -> tuple[StrategyLine, ...]:
        term = self.condition.values.terms[0]
        words = ("at least", "more than") if term.high is None else ("at most", "less than")
        lines = list(self.strategy.lines)
        when = replace(self.condition, values=Values(f"{words[term.strict]} {number}"))
        lines[self.line] = replace(lines[self.line], when=(when,))
        return tuple(lines)


def dial_of(rules: CustomGame) -> Dial | None:
    """That of the first player's strategy; or if it has none, the middle one of those that the others have."""
    dials = list(filter(None, (_dial_in(rules, strategy) for strategy in rules.strategies)))
    own = (dial for dial in dials if dial.strategy.name == rules.played_by[0])
    return next(own, dials[len(dials) // 2] if dials else None)


def _dial_in(rules: CustomGame, strategy: Strategy) -> Dial | None:
    conditions = [(place, condition) for place, line in enumerate(strategy.lines) for condition in line.when]
    if len(conditions) != 1:
        return None
    ((place, condition),) = conditions
    term, *others = condition.values.terms
    ends = [end for end in (term.low, term.high) if end is not None]
    if others or condition.compared or condition.values.negated or term.kind != "span" or len(ends) != 1:
        return None
    return Dial(rules, strategy, place, ends[0]) if isinstance(ends[0], int) else None
