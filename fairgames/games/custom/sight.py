"""What every player knows of a go. No page or strategy may use more, until the go ends."""

from msgspec import Struct

from fairgames.games.custom.faces import Exact
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.moves import Move, offered
from fairgames.games.custom.state import Shown


class Sight(Struct, frozen=True, gc=False):
    """What the players see of one throw or choice, and of where the go then stands. What is secret is None.

    `chosen` is an option's name, or the mask of a rethrow. `offered` names the options now due, if any are.
    """

    chosen: str | int | None
    faces: tuple[str, ...] | None
    counters: tuple[Exact | None, ...]
    score: Exact | None
    player: int
    offered: frozenset[str]
    may_rethrow: bool
    finished: bool


def sight(rules: CustomGame, step: int | None, option: int | None, shown: Shown, settled: Move) -> Sight:
    """Of a visit to this step, or with None of the opening. `settled` is the last of the moves that `settle` gave."""
    secrets, state, finished = rules.secrets, settled.state, settled.ending is not None
    faces = tuple(face.name for face in rules.faces(step, shown)) if step is not None and shown else ()
    named = step is not None and option is not None and rules.steps[step].choose
    due = rules.steps[state.step]
    counters = zip(rules.slots.counters, state.counters, strict=True)
    return Sight(
        rules.steps[step or 0].options[option or 0].name if named else option,
        None if step in secrets.throws else faces,
        tuple(None if counter.key in secrets.readings else value for counter, value in counters),
        None if "score" in secrets.readings else state.score,
        state.player,
        frozenset(due.options[place].name for place in offered(rules, state) if not finished)
        if due.choose
        else frozenset(),
        due.rethrow and not finished,
        finished,
    )
