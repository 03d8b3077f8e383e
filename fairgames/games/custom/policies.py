"""Making a player's choices. Named strategies, Random and Best are all policies."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from fairgames.games.chance import Stream
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.moves import offered
from fairgames.games.custom.state import State
from fairgames.games.custom.strategies import Strategy


class Policy(Protocol):
    """A way to choose, which uses only what a player can know."""

    def options(self, go: Go) -> Sequence[int]:
        """The options that it might take now, each as likely as another."""


class LinesPolicy(NamedTuple):
    """The policy of a named strategy, or of Random, which has no lines."""

    strategy: Strategy

    def options(self, go: Go) -> Sequence[int]:
        return self.at(go.rules, go.state)

    def at(self, rules: CustomGame, state: State) -> Sequence[int]:
        step, on_offer = rules.steps[state.step], offered(rules, state)
        seen = rules.seen(replace(state, last=None) if state.last and rules.steps[state.last[0]].secret else state)
        for line in self.strategy.lines:
            if line.step in (None, step.name) and all(condition.holds(seen) for condition in line.when):
                if not step.rethrow:
                    if fitting := [option for option in on_offer if line.fits(step.options[option], seen)]:
                        return fitting
                elif state.step in rules.steps_for(line):
                    return [sum(1 << letter for letter, face in enumerate(seen.faces) if line.fits(face, seen))]
        return on_offer


class Choosers(Struct, frozen=True):
    """A policy for each player, and the stream of their random choices."""

    policies: Sequence[Policy]
    stream: Stream

    def __call__(self, go: Go) -> int:
        """It always takes one draw, so that strategies which differ at one choice still agree at the others."""
        options = self.policies[go.state.player].options(go)
        return options[self.stream.below(len(options))]


def choice_stream(seed: int) -> Stream:
    return Stream(seed, f"{CustomGame.game}/choices")
