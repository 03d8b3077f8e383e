"""The one figure by which two strategies are compared in a large game: the chance that the first player wins.

It is what the start is worth, so no go need be followed forwards; and one graph has it for both orders of play.
"""

from collections.abc import Hashable

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.exact.custom.positions.apart import course_apart
from fairgames.analysis.exact.custom.positions.explorer import Explorer
from fairgames.analysis.exact.custom.positions.flows import MOST_MOVES_EXACT
from fairgames.analysis.exact.custom.positions.graph import Graph
from fairgames.analysis.exact.custom.positions.induction import Induction
from fairgames.analysis.exact.custom.positions.solved import new_effort, play_key, plays_best, reward, solved_graph
from fairgames.analysis.exact.custom.positions.stages import Compiled
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST

# With this floor a worth settles to seven places, and four are shown.
ROUGH = 1e5
# Values that still spread at this depth may do so for ever.
SETTLED = 100
MOST_KEPT = 500

_kept: dict[Hashable, float] = {}


def first_player_chance(rules: CustomGame) -> Work[float | None]:
    """None unless two players have a game too large for fractions, which one of them is sure to win."""
    rules = rules.without_questions
    if rules.players != 2 or not rules.has_choice or (rules.secrets and plays_best(rules)):
        return None
    if (chance := _kept.get(play_key(rules))) is not None:
        return chance
    if set(rules.played_by) == {BEST}:
        _, graph, solution = yield from solved_graph(rules)
        assert solution
        return _chance(solution.worths[0]) if _is_duel(rules, graph) and solution.always_ends else None
    if course := (yield from course_apart(rules)):
        if not all(reward(rules, end) for end, _, _ in course.ends):
            return None
        return _chance(sum(float(it) * reward(rules, end) * (-1) ** seat for end, seat, it in course.ends))
    explorer = Explorer(rules, new_effort(rules))
    yield from explorer.prepare()
    while not explorer.closed:
        if explorer.spreading and explorer.depth > SETTLED:
            return None
        yield from explorer.deepen()
    if not _is_duel(rules, graph := (yield from explorer.graph())):
        return None
    rewards = np.zeros(graph.size)
    rewards[list(graph.ends)] = [reward(rules, end) for end in graph.ends.values()]
    solution = yield from Induction(graph, rewards, True, new_effort(rules), ROUGH).solve(lambda _: None)
    if not solution.always_ends:
        return None
    if len(_kept) > MOST_KEPT:
        _kept.clear()
    second = explorer.node(replace(rules.start, player=1))
    if second >= 0 and not (yield from _tells_seats_apart(rules)):
        _kept[play_key(rules.under(rules.played_by[::-1]))] = _chance(solution.worths[second])
    _kept[play_key(rules)] = chance = _chance(solution.worths[0])
    return chance


def _chance(worth: float) -> float:
    return min(1.0, max(0.0, float(worth + 1) / 2))


def _is_duel(rules: CustomGame, graph: Graph) -> bool:
    large = len(graph.targets) > MOST_MOVES_EXACT
    return large and not len(graph.cut) and all(reward(rules, end) for end in graph.ends.values())


def _tells_seats_apart(rules: CustomGame) -> Work[bool]:
    """Whether a rule or a strategy reads the player's number."""
    for name in rules.played_by:
        yield from (compiled := Compiled(rules.under(name), new_effort(rules))).prepare()
        if compiled.terms.variable("player") in compiled.before[0].live:
            return True
    return False
