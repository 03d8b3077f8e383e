"""The odds and the joint distribution of a game, from the chain that its players' strategies make of its graph."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import lcm
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.odds import CustomOdds, TooLargeError
from fairgames.analysis.exact.custom.positions.apart import course_apart
from fairgames.analysis.exact.custom.positions.codes import Array
from fairgames.analysis.exact.custom.positions.course import Course, course_odds
from fairgames.analysis.exact.custom.positions.flows import MOST_MOVES_EXACT, Followed, follow
from fairgames.analysis.exact.custom.positions.graph import End
from fairgames.analysis.exact.custom.positions.solved import Solved, new_effort, solved_graph
from fairgames.analysis.exact.custom.positions.stages import THROWS
from fairgames.analysis.joint import JointDistribution, Outcome
from fairgames.common.work import Work
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import UNFINISHED
from fairgames.games.custom.state import Stop

T = TypeVar("T")

EFFORT_FOR_LOOPS, EFFORT_A_MOVE = 20_000, 5
# In a circle of steps, the chance of ever reaching each takes a solution of its own.
MOST_MOVES_IN_CIRCLES = 50_000


class _Flows:
    """Where the goes of a game pass and end. Call `solve` first."""

    def __init__(self, rules: CustomGame, solved: Solved, chain: Followed, effort: Effort) -> None:
        self.rules, self.solved, self.graph, self.chain, self.effort = rules, solved, solved.graph, chain, effort
        self.exact = chain.ways is not None

    def solve(self) -> Work[None]:
        chain = self.chain
        self.visits, self.trapped = yield from chain.from_the_start(self.effort)
        states = np.flatnonzero(chain.starts[1:] == chain.starts[:-1])
        yield
        ends = map(self.graph.ends.get, chain.nodes[states].tolist())
        self.ends: dict[int, End] = {state: end for state, end in zip(states.tolist(), ends, strict=True) if end}
        self.cut = states[~np.isin(states, list(self.ends))]

    def odds(self) -> Work[CustomOdds]:
        chain, labels = self.chain, self.graph.labels
        ends = [(end, int(chain.seats[state]), self.visits[state]) for state, end in self.ends.items()]
        trapped, left = (Fraction(self.visits[states].sum()) for states in (self.trapped, self.cut))
        flows = yield from chain.summed(self.visits, chain.labelled, len(labels), self.effort)
        course = Course(ends, list(zip(labels, flows, strict=True)), trapped, left, self.exact)
        circling = sum(step in self.rules.later_steps[step] for step in self.rules.linked_steps if step)
        affordable = len(chain.targets) * circling <= MOST_MOVES_IN_CIRCLES
        return (yield from course_odds(self.rules, course, self.effort, self._ever_reached if affordable else None))

    def _ever_reached(self, step: int) -> Work[Fraction | None]:
        takes = np.array([any(at == step for at, _ in label.taken) for label in self.graph.labels])
        with suppress(TooLargeError):
            visits, _ = yield from self.chain.stopped_at(takes[self.chain.labelled]).from_the_start(self._more())
            return min(Fraction(visits[-1]), Fraction(1))
        return None

    def _more(self) -> Effort:
        return _effort_for(self.rules, self.chain)

    def joint(self) -> Work[JointDistribution]:
        rules, nothing = self.rules, (None,) * len(self.rules.means)
        states: dict[Outcome, list[int] | Array] = {}
        stuck = np.flatnonzero(self.trapped)
        held = self.graph.held[self.chain.nodes[stuck]]
        for events in np.unique(held).tolist():
            states[Outcome(UNFINISHED, events, nothing)] = stuck[held == events]
        for state, end in self.ends.items():
            outcome = _outcome(end)
            states[outcome] = [*states.get(outcome, ()), state]
        chances, total = {}, 1
        for outcome, own in states.items():
            if chance := Fraction(self.visits[own].sum()):
                chances[outcome], total = chance, lcm(total, chance.denominator)
            if self.effort.spend(8):
                yield
        moments: dict[Reading, list[tuple[Exact, Exact]]] = {}
        if self.solved.explorer.compiled.counts_throws:
            sums = yield from self._throws()
            means = (
                (Fraction(it[states[outcome]].sum()) / chance for it in sums) for outcome, chance in chances.items()
            )
            moments[THROWS] = [(first, second) for first, second in means]
        weights = {outcome: chance.numerator * (total // chance.denominator) for outcome, chance in chances.items()}
        events = tuple(event.name for event in rules.events)
        return JointDistribution(events, rules.means, weights, False, self.exact, moments)

    def _throws(self) -> Work[tuple[Array, Array]]:
        """The number of throws and its square, summed over the visits to each state. A throw adds 2x + 1 to x²."""
        chain, steps, size = self.chain, self.rules.steps, len(self.chain.nodes)
        throwing = np.array([any(steps[step].throws for step, _ in label.taken) for label in self.graph.labels])
        keys = np.where(throwing[chain.labelled], chain.targets, size)
        amounts, sums = self.visits, []
        for _ in range(2):
            added = yield from chain.summed(amounts * ~self.trapped, keys, size + 1, self._more())
            sums.append((yield from chain.visits(added[:size], self._more()))[0])
            amounts = 2 * sums[0] + self.visits
        return sums[0], sums[1]


def _outcome(end: End) -> Outcome:
    return Outcome(UNFINISHED if isinstance(end.how, Stop) else end.how.name, end.held, end.means)


def _effort_for(rules: CustomGame, chain: Followed) -> Effort:
    """Fractions get only a little, as floats will do."""
    effort = new_effort(rules)
    if chain.ways is not None:
        effort.allow(EFFORT_FOR_LOOPS + EFFORT_A_MOVE * len(chain.ways) + 15 * len(chain.nodes))
    return effort


def _evaluated(rules: CustomGame, answer: Callable[[_Flows], Work[T]], seats: int) -> Work[T]:
    """In fractions if that is practical."""
    solved = yield from solved_graph(rules)
    chain = yield from follow(solved.graph, solved.chosen, seats, MOST_MOVES_EXACT, new_effort(rules))
    if chain.ways is not None:
        with suppress(TooLargeError):
            yield from (flows := _Flows(rules, solved, chain, _effort_for(rules, chain))).solve()
            flows.effort = new_effort(rules)
            return (yield from answer(flows))
    yield from (flows := _Flows(rules, solved, chain.in_floats, new_effort(rules))).solve()
    return (yield from answer(flows))


def odds_of(rules: CustomGame) -> Work[CustomOdds]:
    if course := (yield from course_apart(rules.without_questions)):
        return (yield from course_odds(rules, course, new_effort(rules)))
    seats = rules.players if any(result.wins for result in rules.results) else 1
    return replace((yield from _evaluated(rules.without_questions, _Flows.odds, seats)), rules=rules)


def joint_of(rules: CustomGame) -> Work[JointDistribution]:
    if course := (yield from course_apart(rules)):
        chances: dict[Outcome, Fraction] = {}
        for end, _, chance in course.ends:
            chances[_outcome(end)] = chances.get(_outcome(end), 0) + Fraction(chance)
        whole = lcm(*(chance.denominator for chance in chances.values()))
        weights = {outcome: int(chance * whole) for outcome, chance in chances.items()}
        return JointDistribution(tuple(event.name for event in rules.events), rules.means, weights, False, False, {})
    return (yield from _evaluated(rules, _Flows.joint, 1))
