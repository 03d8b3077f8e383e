"""The named strategies of a custom game, as data. `policies.py` follows them."""

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.errors import RulesError, at
from fairgames.common.names import check_text
from fairgames.games.custom.comparisons import Comparison, comparison_in
from fairgames.games.custom.limits import LONGEST_LABEL, MOST_CONDITIONS, MOST_STRATEGY_LINES
from fairgames.games.custom.readings import Reading, Seen, Thrown
from fairgames.games.custom.scope import Scope
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Value, Values

BEST, RANDOM = "Best", "Random"
MOST_PLAYERS_FOR_BEST = 2
NO_BEST = "With three or more players there is no one best strategy: it depends on whom the others choose to help."


class StrategyLine(Struct, frozen=True):
    """A line of a strategy: at this `step`, if all of `when` hold, `choose` an option that fits, or keep those faces.

    A game sets `compared`, as it does a condition's.
    """

    choose: Values
    when: tuple[Condition, ...] = ()
    step: str | None = None
    compared: Comparison | None = None

    def __post_init__(self) -> None:
        if len(self.when) > MOST_CONDITIONS:
            raise RulesError(f"A line has at most {MOST_CONDITIONS} conditions.", "when")

    @property
    def readings(self) -> list[Reading]:
        """All that it needs to know."""
        named = self.compared.letters if self.compared else ()
        return [*(condition.tested.reading for condition in self.when), *map(Reading, named)]

    def about(self, thrown: Thrown, scope: Scope) -> "StrategyLine":
        compared = comparison_in(self.choose, thrown, scope.names, scope.options)
        return replace(self, when=tuple(each.about(thrown, scope) for each in self.when), compared=compared)

    def fits(self, value: Value, seen: Seen) -> bool:
        """Whether it would choose this option, or keep this face."""
        return self.compared.holds(value, seen.named(self.compared)) if self.compared else self.choose.holds(value)


class Strategy(Struct, frozen=True, cache_hash=True):
    """A way to choose. The first line that applies decides, and with none the choice is at random."""

    name: str
    lines: tuple[StrategyLine, ...] = ()

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_LABEL)
        if len(self.lines) > MOST_STRATEGY_LINES:
            raise RulesError(f"A strategy has at most {MOST_STRATEGY_LINES} lines.")
