"""Where a go of a custom game stands between steps: all that its future depends on."""

from enum import Enum, auto

from msgspec import Struct

from fairgames.games.custom.faces import Exact, Face

Left = tuple[int, ...]
"""How many of each of its faces a bag still holds."""
Bags = tuple[Left, ...]
Shown = tuple[int, ...]
"""For each letter of a throw, the place of its face in its piece's `faces`."""


class State(Struct, frozen=True, gc=False):
    """The state of a go, which starts as `rules.start`. Make the next with `replace`, so that no field is dropped.

    `step` is the place of the step to take next, and `throws` counts those made so far. `bags` has what is left in each
    of the game's `bags`, or is empty while they are all full. `held` has a bit for each event that has held so far.
    Only the solver and the simulator keep it, as it changes nothing in play.

    `counters` are laid out by `rules.slots`, and `player` counts from 0. `last` is the latest throw, after its step's
    place, kept only if a later step may read it. `choice` is the option last chosen.
    """

    step: int = 0
    score: Exact = 0
    throws: int = 0
    bags: Bags = ()
    held: int = 0
    counters: tuple[Exact, ...] = ()
    player: int = 0
    last: tuple[int, Shown] | None = None
    choice: Face | None = None


class Stop(Enum):
    """A reason why a go cannot be finished.

    Too little is left to draw; a number or its length is at the limit; nothing fits a step; it loops without throwing.
    """

    RUNS_OUT = auto()
    OVERFLOWS = auto()
    TOO_LONG = auto()
    NO_FIT = auto()
    LOOPS = auto()
