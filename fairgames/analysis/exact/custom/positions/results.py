"""The odds and the joint distribution of a game, from the chain that its players' strategies make of its graph."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import lcm, log
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.odds import LEAST_DOUBT, NEGLIGIBLE, CustomOdds, StepOdds, TooLargeError
from fairgames.analysis.exact.custom.positions.codes import Array
from fairgames.analysis.exact.custom.positions.flows import Followed, follow
from fairgames.analysis.exact.custom.positions.graph import End
from fairgames.analysis.exact.custom.positions.solved import Solved, new_effort, solved_graph
from fairgames.analysis.exact.custom.positions.stages import THROWS
from fairgames.analysis.joint import JointDistribution, Outcome
from fairgames.common.work import Work
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_THROWS
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import STOPPED, UNFINISHED, Ending
from fairgames.games.custom.state import Stop

T = TypeVar("T")

MOST_MOVES_EXACT = 100_000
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
        rules, chain = self.rules, self.chain
        endings: dict[Ending, Fraction] = {}
        stops = dict.fromkeys(Stop, Fraction())
        results = {result.name: Fraction() for result in rules.result_named.values()}
        trapped, left = (Fraction(self.visits[states].sum()) for states in (self.trapped, self.cut))
        mean, whole = Fraction(), trapped + left
        # Floats add up to nearly 1, and what is sure must be shown as sure.
        for state in self.ends:
            whole += Fraction(self.visits[state])
            if self.effort.spend(3):
                yield
        for state, end in self.ends.items():
            chance = Fraction(self.visits[state]) / whole
            if isinstance(end.how, Stop):
                stops[end.how] += chance
            elif chance:
                value = end.value
                if end.how.wins and isinstance(value, int):
                    value = (int(chain.seats[state]) + value) % rules.players + 1
                ending = rules.ending(end.how, value)
                endings[ending] = endings.get(ending, 0) + chance
                results[ending.result] += chance
                mean += ending.gain * chance
            if self.effort.spend(20):
                yield
        never_ends = trapped / whole + stops[Stop.LOOPS] + stops[Stop.TOO_LONG]
        if unfinished := never_ends + stops[Stop.RUNS_OUT] + stops[Stop.OVERFLOWS] + stops[Stop.NO_FIT]:
            endings[STOPPED] = unfinished
        left /= whole
        steps = yield from self._steps()
        throws = sum(odds.throws for odds, step in zip(steps, rules.steps, strict=True) if step.throws)
        return CustomOdds(
            rules,
            {ending: endings[ending] for ending in rules.in_order(endings)},
            results,
            mean,
            steps,
            left,
            never_ends,
            stops[Stop.RUNS_OUT],
            stops[Stop.OVERFLOWS],
            self.exact,
            left * max((abs(ending.gain) for ending in endings), default=0) < LEAST_DOUBT,
            # As if the length of a go were geometric.
            outlasts_play=not never_ends and -log(NEGLIGIBLE) * float(throws) > MOST_THROWS,
            no_fit=stops[Stop.NO_FIT],
        )

    def _steps(self) -> Work[tuple[StepOdds, ...]]:
        rules, chain, labels = self.rules, self.chain, self.graph.labels
        decided = [[Fraction()] * len(thens) for thens in rules.thens]
        flows = yield from chain.summed(self.visits, chain.labelled, len(labels), self.effort)
        for label, flow in zip(labels, flows, strict=True):
            for step, rule in label.taken:
                decided[step][rule] += Fraction(flow)
        circling = [step for step in rules.linked_steps if step and step in rules.later_steps[step]]
        found = []
        for step, shares in enumerate(decided):
            visits = sum(shares, Fraction())
            chance: Fraction | None = min(visits, Fraction(1))
            if visits and step in circling:
                affordable = len(chain.targets) * len(circling) <= MOST_MOVES_IN_CIRCLES
                chance = (yield from self._ever_reached(step)) if affordable else None
            alone = rules.steps[step].throw and not rules.draws[step]
            steady = alone and not any(reading.from_go for reading in _asked(rules, step))
            varying = frozenset(() if steady else (rule for rule, share in enumerate(shares) if 0 < share < visits))
            each = tuple(share / visits for share in shares) if visits else ()
            found.append(StepOdds(visits, chance, each, varying=varying))
            yield
        return tuple(found)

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
            outcome = Outcome(UNFINISHED if isinstance(end.how, Stop) else end.how.name, end.held, end.means)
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


def _asked(rules: CustomGame, step: int) -> list[Reading]:
    whens = rules.steps[step].only, *(rule.when for rule in rules.steps[step].rules)
    return [condition.tested.reading for when in whens for condition in when]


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
    seats = rules.players if any(result.wins for result in rules.results) else 1
    return replace((yield from _evaluated(rules.without_questions, _Flows.odds, seats)), rules=rules)


def joint_of(rules: CustomGame) -> Work[JointDistribution]:
    return _evaluated(rules, _Flows.joint, 1)
