"""The exact joint distribution of a custom game's result, events and readings.

It is solved apart from the game's own odds, on a chain whose states also remember the events that have held.
"""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from math import lcm

from msgspec import field
from msgspec.structs import replace

from fairgames.analysis.exact.custom.chain import Chain, ChainBuilder, Moves, Node
from fairgames.analysis.exact.custom.effort import GO_TOO_LONG, Effort
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.solve import by_the_rules, solved_chain
from fairgames.analysis.exact.custom.throws import Effect
from fairgames.analysis.exact.custom.visits import ZERO, ExpectedVisits, Ratio, plus
from fairgames.analysis.joint import JointDistribution, Outcome
from fairgames.common.work import Work
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.fixed_point import from_units
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import UNFINISHED, Result
from fairgames.games.custom.state import State, Stop
from fairgames.games.custom.values import number_of

# A list of every score or number of throws is only the working: their mean can be had without it.
EFFORT_FOR_A_LIST = 30_000
TOO_LARGE = (
    "With its events and questions, this game is too large to work out exactly. "
    "Simulate it, or remove an event or an expected value."
)


class _SquaredMoves(Moves, frozen=True):
    """A row that also sums the squares of what its ways add to the score."""

    squares: dict[int, int] = field(default_factory=dict)

    def add(self, target: int, rule: int, ways: int, score: int) -> None:
        super().add(target, rule, ways, score)
        if score:
            self.squares[target] = self.squares.get(target, 0) + ways * score**2


class _JointBuilder(ChainBuilder):
    """The builder of a chain whose ends are outcomes. Unless it is `split`, the score and the throws stand at 0."""

    row_type = _SquaredMoves

    def _stopped(self, stop: Stop, held: int) -> Node:
        return self.unfinished(held)

    def unfinished(self, held: int) -> Outcome:
        return Outcome(UNFINISHED, held, (None,) * len(self.rules.means))

    def _ended(
        self, step: int, result: Result, effect: Effect, held: int, counts: tuple[int, int], split: bool
    ) -> Node:
        if not self.rules.means:
            return Outcome(result.name, held)
        score, read = from_units(counts[0], self._denominator), {}
        for mean in self.rules.means_at[step]:
            kept = split or not mean.traits.of_go
            read[mean] = number_of(self.solvers[step].read(mean, effect, score, counts[1])) if kept else 0
        return Outcome(result.name, held, tuple(map(read.get, self.rules.means)))


def solve_joint(rules: CustomGame) -> Work[JointDistribution]:
    """It depends only on `rules.observed`. Raises `TooLargeError` within a few seconds if it cannot be solved."""
    if rules.is_plain and any(result.by for result in rules.results):
        rules = replace(rules, results=tuple(Result(result.name) for result in rules.results))
    try:
        if rules.is_plain:
            return (yield from _solve(_JointBuilder(rules, Effort())))
        # It loads NumPy.
        from fairgames.analysis.exact.custom.positions.results import joint_of

        return (yield from joint_of(rules))
    except TooLargeError as error:
        if rules.events or rules.means:
            raise TooLargeError(TOO_LARGE) from error
        raise


def _solve(builder: _JointBuilder) -> Work[JointDistribution]:
    rules, effort = builder.rules, builder.effort
    yield from builder.prepare()
    chain, visits, _, escapes = yield from by_the_rules(builder)
    joint = yield from _joint(builder, chain, visits, lost=chain.cut if escapes else ())
    if not (counts := [mean for mean in rules.means if mean.traits.of_go]):
        return joint
    # A score that feeds on itself, or on the throws, does not flow through the chain as chance does.
    flows = Reading("score") not in counts or not any(step.add and step.add.from_go for step in rules.steps)
    if not (visits.loops or chain.cut):
        spent = effort.spent
        if flows:
            effort.allow(EFFORT_FOR_A_LIST)
        with suppress(TooLargeError):
            split, split_visits = yield from solved_chain(builder, len(chain.nodes), split=True)
            if not split.cut:
                return (yield from _joint(builder, split, split_visits))
        effort.rewind(spent)
    if not flows:
        raise TooLargeError(GO_TOO_LONG)
    ends = {node: place for place, node in enumerate(chain.nodes) if isinstance(node, Outcome)}
    moments, exact = {}, joint.exact
    for count in counts:
        first, second = yield from _moments(builder, chain, visits, count)
        unit = rules.score_denominator if count.kind == "score" else 1
        moments[count] = [_given(ends.get(outcome), visits, first, second, unit) for outcome in joint.weights]
        exact = exact and not (first.rounded or second.rounded)
    return replace(joint, moments=moments, exact=exact)


def _joint(
    builder: _JointBuilder, chain: Chain, visits: ExpectedVisits, lost: Iterable[int] = ()
) -> Work[JointDistribution]:
    """Goes that reach the `lost` states drift away for good."""
    rules, nodes = builder.rules, chain.nodes
    chances = {node: visits.counts[place] for place, node in enumerate(nodes) if isinstance(node, Outcome)}
    for place in [*visits.traps, *lost]:
        state = nodes[place]
        assert isinstance(state, State)
        outcome = builder.unfinished(state.held)
        chances[outcome] = plus(chances.get(outcome, ZERO), *visits.counts[place])
        if builder.effort.spend(3):
            yield
    exact = not (chain.cut or visits.rounded)
    outcomes = _equally_likely(rules, chain) if exact and not visits.loops else None
    total, weights = outcomes or 1, {}
    for bottom in () if outcomes else {bottom for _, bottom in chances.values()}:
        total = lcm(total, bottom)
        if builder.effort.spend(1 + total.bit_length() // 200):
            yield
    for outcome, (top, bottom) in chances.items():
        weights[outcome] = top * total // bottom
        if builder.effort.spend(1 + total.bit_length() // 200):
            yield
    return JointDistribution(tuple(event.name for event in rules.events), rules.means, weights, bool(outcomes), exact)


def _equally_likely(rules: CustomGame, chain: Chain) -> int | None:
    """How many outcomes a go has, if every path has as many: 12 for a coin and then a die."""
    paths, ends = {0: 1}, set()
    # A node comes after one that leads to it.
    for place, row in enumerate(chain.rows):
        if not row:
            ends.add(paths[place])
            continue
        outcomes = paths[place] * row.outcomes
        if row.pooled or any(paths.setdefault(target, outcomes) != outcomes for target in row.moves):
            return None
    counted = not any(piece.chances for step in rules.linked_steps for piece in rules.thrown[step])
    return ends.pop() if len(ends) == 1 and counted and not rules.has_skill else None


def _moments(
    builder: ChainBuilder, chain: Chain, visits: ExpectedVisits, count: Reading
) -> Work[tuple[ExpectedVisits, ExpectedVisits]]:
    """The count and its square, summed over the visits to each node. A throw takes x² to x² + 2xa + a²."""
    first, second = (ExpectedVisits(chain.rows, builder.effort) for _ in range(2))
    for sums, terms in ((first, [(visits, 1, 1)]), (second, [(first, 2, 1), (visits, 1, 2)])):
        added: dict[int, Ratio] = {}
        for before, times, power in terms:
            for row, (top, bottom) in zip(chain.rows, before.counts, strict=True):
                if isinstance(row, _SquaredMoves):
                    amounts = row.moves if count.kind == "throws" else row.adds if power == 1 else row.squares
                    for target, amount in amounts.items():
                        added[target] = plus(added.get(target, ZERO), times * top * amount, bottom * row.outcomes)
                    if builder.effort.spend(len(amounts) * (2 + bottom.bit_length() // 500)):
                        yield
        yield from sums.solve(added)
    return first, second


def _given(
    place: int | None, visits: ExpectedVisits, first: ExpectedVisits, second: ExpectedVisits, unit: int
) -> tuple[Exact, Exact]:
    """The mean and the mean square among the goes that end at this place."""
    if place is None:
        return 0, 0
    chance: Fraction = visits.chance(place)
    return first.chance(place) / chance / unit, second.chance(place) / chance / unit**2
