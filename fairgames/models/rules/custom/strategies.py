"""A strategy as it stands typed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Self

from msgspec import field

from fairgames.common.errors import InputError, at
from fairgames.games.custom.limits import MOST_STRATEGIES, MOST_STRATEGY_LINES
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.play_checks import could_choose
from fairgames.games.custom.strategies import Strategy, StrategyLine
from fairgames.games.custom.values import Values
from fairgames.games.lists import from_region
from fairgames.models.rules.custom.conditions import ConditionDraft, Typed, read_when, when_drafts
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.steps import StepDraft
from fairgames.models.rules.custom.values import spoken
from fairgames.models.rules.draft import Row, read_each


class LineDraft(Row):
    """A line of a strategy. `filed` pairs what its file chose with how that was shown."""

    choose: str
    when: list[ConditionDraft] = field(default_factory=list)
    step: StepDraft | None = None
    filed: tuple[str, Values] | None = None

    @classmethod
    def of(cls, line: StrategyLine, steps: Mapping[str, StepDraft]) -> Self:
        shown = spoken(line.choose.text)
        return cls(shown, when_drafts(line.when, ()), steps[line.step] if line.step else None, (shown, line.choose))

    def read(self, offer: Piece | None, context: Context) -> StrategyLine:
        """It must mean something at a step that has this `offer`."""
        choose = self.filed[1] if self.filed and self.filed[0] == self.choose else self.choose
        step = self.step.name.strip() if self.step else None
        return _read_line(choose, tuple(map(ConditionDraft.typed, self.when)), step, offer, context)

    def suits(self, offer: Piece | None, context: Context) -> bool:
        with suppress(InputError):
            return bool(self.read(offer, context))
        return False


@lru_cache(maxsize=2 * MOST_STRATEGIES * MOST_STRATEGY_LINES)
def _read_line(
    choose: str | Values, when: tuple[Typed, ...], step: str | None, offer: Piece | None, context: Context
) -> StrategyLine:
    with at("choose"):
        choose = Values(from_region(choose)) if isinstance(choose, str) else choose
        if fault := could_choose(StrategyLine(choose).about(context.thrown, context.scope), offer, context.thrown):
            raise fault
    return StrategyLine(choose, read_when(when, context), step)


class StrategyDraft(Row):
    """A strategy as typed."""

    name: str
    lines: list[LineDraft] = field(default_factory=list)

    @classmethod
    def of(cls, strategy: Strategy, steps: Mapping[str, StepDraft]) -> Self:
        return cls(strategy.name, [LineDraft.of(line, steps) for line in strategy.lines])


class LineReader:
    """A reader of many lines, which works out only once what each of the `steps` that ask has to say."""

    def __init__(self, steps: list[StepDraft], context: Callable[[StepDraft], Context]) -> None:
        self._steps = steps
        self._asked = cache(lambda step: (step.offer, context(step)))

    def step_of(self, line: LineDraft) -> StepDraft:
        """The step that it is worded for."""
        if line.step or len(self._steps) == 1:
            return line.step or self._steps[0]
        return next((step for step in self._steps if line.suits(*self._asked(step))), self._steps[0])

    def read(self, line: LineDraft) -> StrategyLine:
        return line.read(*self._asked(self.step_of(line)))

    def read_strategy(self, strategy: StrategyDraft) -> Strategy:
        return Strategy(strategy.name.strip(), read_each("line", strategy.lines, self.read))

    def can_follow(self, line: LineDraft) -> bool:
        step = self.step_of(line)
        return step in self._steps and step.asks and line.suits(*self._asked(step))
