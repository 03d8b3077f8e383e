"""The events of a custom game, and the questions asked about them. They change nothing in play."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.errors import RulesError, at
from fairgames.common.names import check_text
from fairgames.games.custom.expressions import Expression, Name, Not
from fairgames.games.custom.limits import DEEPEST_EXPRESSION, LONGEST_LABEL, MOST_CONDITIONS, MOST_NAMES_ASKED
from fairgames.games.custom.readings import Reading, Thrown
from fairgames.games.custom.scope import PLAIN, Scope
from fairgames.games.custom.steps import Condition


class Event(Struct, frozen=True):
    """Something that may happen in a go: all of `when` hold at some visit to the named `step`.

    With no step they are read when the go ends, so it never holds in a go that is not finished.
    """

    name: str
    when: tuple[Condition, ...] = ()
    step: str | None = None

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_LABEL)
        if len(self.when) > MOST_CONDITIONS:
            raise RulesError(f"An event has at most {MOST_CONDITIONS} conditions.", "when")
        if not self.when and self.step is None:
            raise RulesError("Say when this event happens, or name the step that it reaches.", "when")

    @property
    def readings(self) -> list[Reading]:
        return [condition.tested.reading for condition in self.when]

    def about(self, by_step: Mapping[str, Thrown], last: Sequence[Thrown], scope: Scope = PLAIN) -> "Event":
        """With its conditions `about` the throw of its step; or with none, the largest of those that end a go."""
        thrown = by_step.get(self.step or "") or max(last, key=len)
        return replace(self, when=tuple(condition.about(thrown, scope) for condition in self.when))


class Question(Struct, frozen=True):
    """The probability of `ask`, or the `mean` of a reading when the go ends; perhaps `given` something."""

    ask: Expression | None = None
    given: Expression | None = None
    mean: Reading | None = None

    def __post_init__(self) -> None:
        if (self.ask is None) == (self.mean is None):
            raise RulesError("A question has either “ask”, for a probability, or “mean”, for an expected value.")
        for key, expression in (("ask", self.ask), ("given", self.given)):
            with at(key):
                if expression and _checked_size(expression, 0) > MOST_NAMES_ASKED:
                    raise RulesError(f"This joins more than {MOST_NAMES_ASKED} names, which is the limit.")


def _checked_size(expression: Expression, depth: int) -> int:
    if depth > DEEPEST_EXPRESSION:
        raise RulesError(f"Brackets and “not” go at most {DEEPEST_EXPRESSION} deep.")
    if isinstance(expression, Name):
        return 1
    if isinstance(expression, Not):
        return _checked_size(expression.operand, depth + 1)
    if len(expression.operands) < 2:
        raise RulesError("“And” and “or” join at least two things.")
    return sum(_checked_size(operand, depth + 1) for operand in expression.operands)
