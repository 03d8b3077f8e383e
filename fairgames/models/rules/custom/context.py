"""All that a sentence of the builder can speak of."""

from msgspec import Struct

from fairgames.games.custom.counters import OTHER
from fairgames.games.custom.faces import Face
from fairgames.games.custom.scope import CHOICE, PLAIN, PLAYER, Scope
from fairgames.games.custom.steps import StepKind
from fairgames.models.rules.custom.values import Thrown, faces_in


class Context(Struct, frozen=True, cache_hash=True):
    """The pieces that a step of this `kind` reads, and the counters, options and players in its `scope`."""

    thrown: Thrown
    scope: Scope = PLAIN
    kind: StepKind = StepKind.THROW

    @property
    def counters(self) -> list[str]:
        """As readings, `other bank` too."""
        return [name for name in self.scope.names if name not in (CHOICE, PLAYER, OTHER + PLAYER)]

    @property
    def options(self) -> tuple[Face, ...]:
        return faces_in(self.scope.options)

    @property
    def choosing(self) -> bool:
        return self.kind is StepKind.CHOOSE

    @property
    def numbered_choice(self) -> bool:
        return any(options.numbers for options in self.scope.options)

    @property
    def numbers(self) -> list[str]:
        """The names that can stand for a number among values."""
        return [*self.counters, *([CHOICE] if self.numbered_choice else [])]
