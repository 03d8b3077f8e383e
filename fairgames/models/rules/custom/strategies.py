"""A strategy as it stands typed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Self

from msgspec import field

from fairgames.common.errors import InputError, at
from fairgames.games.custom.play_checks import could_choose
from fairgames.games.custom.steps import Step
from fairgames.games.custom.strategies import Strategy, StrategyLine
from fairgames.games.custom.values import Values
from fairgames.games.lists import from_region
from fairgames.models.rules.custom.conditions import ConditionDraft, read_when, when_drafts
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

    def read(self, step: StepDraft, context: Context) -> StrategyLine:
        """It must mean something at this step."""
        with at("choose"):
            as_filed = self.filed[1] if self.filed and self.filed[0] == self.choose else None
            choose = as_filed or Values(from_region(self.choose))
            asking = Step("Choice", (), (), choose=tuple(face.written for face in step.offered))
            if fault := could_choose(StrategyLine(choose).about(context.thrown, context.scope), asking, context.thrown):
                raise fault
        when = read_when(map(ConditionDraft.typed, self.when), context)
        return StrategyLine(choose, when, self.step.name.strip() if self.step else None)

    def suits(self, step: StepDraft, context: Context) -> bool:
        with suppress(InputError):
            return bool(self.read(step, context))
        return False


class StrategyDraft(Row):
    """A strategy as typed."""

    name: str
    lines: list[LineDraft] = field(default_factory=list)

    @classmethod
    def of(cls, strategy: Strategy, steps: Mapping[str, StepDraft]) -> Self:
        return cls(strategy.name, [LineDraft.of(line, steps) for line in strategy.lines])

    def read(self, read_line: Callable[[LineDraft], StrategyLine]) -> Strategy:
        return Strategy(self.name.strip(), read_each("line", self.lines, read_line))
