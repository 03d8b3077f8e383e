"""What happened in one go: its events and its result, by name, for `expressions.holds`.

The solver and the simulator do the same in bulk, and are tested against this.
"""

from collections.abc import Sequence

from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.moves import Move
from fairgames.games.custom.readings import Seen


def happened_at(rules: CustomGame, step: int, faces: Sequence[Face], move: Move) -> frozenset[str]:
    """What one visit to this step, which read these faces and made `move`, brings about."""
    at_step, at_end = (Seen(faces, state, rules.slots) for state in (move.read or move.state, move.state))
    finished = move.ending is not None and not move.stopped
    held = (
        event.name
        for event in rules.events_at[step].values()
        if (event.step or finished) and all(each.holds(at_step if event.step else at_end) for each in event.when)
    )
    return frozenset([*held, *([move.ending.result] if move.ending else [])])


def happened_in(go: Go) -> frozenset[str]:
    """So far."""
    happened = frozenset([go.ending.result] if go.ending else [])
    for visit in go.visits:
        faces = go.faces(visit) if visit.shown else go.rules.seen(visit.before).faces
        happened |= happened_at(go.rules, visit.step, faces, visit.move)
    return happened
