"""A custom game as a Markov chain: the states of a go, and the ways from each to the next.

Here one `State` stands for all that the rules cannot tell from it (see `Lookahead.canonical`), its bags are merged
ones, and its score is a whole number of units, `score_denominator` of which make 1.
"""

from collections import Counter
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from fairgames.analysis.exact.custom.counting import fill_bags
from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.lookahead import lookaheads
from fairgames.analysis.exact.custom.masks import first_rule
from fairgames.analysis.exact.custom.throws import Effect, StepSolver
from fairgames.analysis.joint import Outcome
from fairgames.common.work import Work
from fairgames.games.custom.fixed_point import from_units, to_units
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import LARGEST_SCORE, MOST_THROWS
from fairgames.games.custom.moves import runs_out
from fairgames.games.custom.results import Ending, Result
from fairgames.games.custom.state import Bags, State, Stop
from fairgames.games.custom.steps import NextStep
from fairgames.games.custom.values import Value, number_of

MOST_STATES = 100_000
MOST_MOVES = 400_000
# With fewer kinds of face, what is left in a bag is soon listed. A larger bag is seldom followed to its end.
FEW_KINDS = 3
MOST_DEALT = 500


class Unsplit(Struct, frozen=True):
    """A result that the score or the throws will split, in a chain that does not keep them."""

    result: Result


Node = State | Ending | Unsplit | Stop | Outcome


class Moves(Struct, frozen=True, gc=False):
    """A row of the chain: of its `outcomes`, the ways to each next node and the ways that each rule decides.

    `adds` has, for each next node, the sum over its ways of what they add to the score. The outcomes of a `pooled` row
    include the ways to reach it, which must be cancelled.
    """

    step: int
    outcomes: int
    moves: dict[int, int]
    rules: dict[int, int]
    adds: dict[int, int]
    pooled: bool = False

    def add(self, target: int, rule: int, ways: int, score: int) -> None:
        """So many ways, by this rule, to the target, each of which adds `score`."""
        self.moves[target] = self.moves.get(target, 0) + ways
        self.rules[rule] = self.rules.get(rule, 0) + ways
        if score:
            self.adds[target] = self.adds.get(target, 0) + ways * score


class Chain:
    """A Markov chain that starts at node 0. Ends have no row, nor have the states not followed, which are `cut`.

    It is `full` if some were cut for want of room, so that a further horizon would not help.
    """

    def __init__(self, start: State) -> None:
        self.nodes: list[Node] = [start]
        self.rows: list[Moves | None] = [None]
        self.cut: list[int] = []
        self.full = False
        self._places: dict[Node, int] = {start: 0}

    def place(self, node: Node) -> int:
        """A new node is added."""
        if (place := self._places.setdefault(node, len(self.nodes))) == len(self.nodes):
            self.nodes.append(node)
            self.rows.append(None)
        return place


class ChainBuilder:
    """The builder of a game's Markov chain. Call `prepare` first."""

    row_type = Moves

    def __init__(self, rules: CustomGame, effort: Effort) -> None:
        self.rules, self.effort = rules, effort
        self.lookaheads = lookaheads(rules)
        self.solvers: list[StepSolver] = []
        self._denominator = rules.score_denominator
        self._largest_score = LARGEST_SCORE * self._denominator
        self._endings: dict[tuple[str, Value], Ending] = {}

    def prepare(self) -> Work[None]:
        for place, lookahead in enumerate(self.lookaheads):
            self.solvers.append(StepSolver(self.rules, place, lookahead, self.effort))
            if self.effort.spend(100):
                yield
        bags = yield from fill_bags(self.rules, self.solvers, self.effort)
        self.full_bags: Bags = tuple(bag.full for bag in bags)

    def build(self, horizon: int, *, split: bool) -> Work[Chain]:
        """Breadth first. With `split`, `horizon` limits the throws; without, only once a count is unbounded."""
        if dealt := (yield from self._dealt(split=split)):
            return dealt
        chain, moves_left, depths = Chain(State(bags=self.full_bags)), MOST_MOVES, [0]
        for place, node in enumerate(chain.nodes):
            if not isinstance(node, State):
                continue
            chain.full = chain.full or len(chain.nodes) > MOST_STATES or moves_left < 0
            if chain.full or depths[place] > horizon:
                chain.cut.append(place)
                continue
            effects = yield from self.solvers[node.step].effects(node.bags)
            chain.rows[place] = row = self.row_type(node.step, effects.outcomes, {}, {}, {})
            for effect, ways in effects.ways.items():
                rule, after = self._follow(node, effect, split=split)
                row.add(chain.place(after), rule, ways, 0 if split else effect.add)
                if self.effort.spend(4):
                    yield
            depth = depths[place] + 1 if split or self._unbounded(node) else 0
            depths += [depth] * (len(chain.nodes) - len(depths))
            moves_left -= len(effects.ways)
        return chain

    def _dealt(self, *, split: bool) -> Work[Chain | None]:
        """The short way, for one step that draws one at a time and never lowers the score, as in dealing up to 50."""
        (piece, *others), add = self.rules.thrown[0], self.rules.steps[0].add
        if others or self.rules.later_steps[0] != {0} or not piece.stays_out or piece.size > MOST_DEALT:
            return None
        if self.solvers[0].lasting:
            return None
        weights: Counter[Effect] = Counter()
        for effect, ways in (yield from self.solvers[0].effects(self.full_bags)).ways.items():
            weights[effect._replace(bags=())] += ways
        if len(weights) < FEW_KINDS or (add and add.from_go) or any(effect.add < 0 for effect in weights):
            return None
        spent = self.effort.spent
        if not (chain := (yield from self._in_any_order(weights, split=split))):
            self.effort.spent = spent
        return chain

    def _in_any_order(self, weights: Counter[Effect], *, split: bool) -> Work[Chain | None]:
        """A chain that keeps no bag, from the `weights` of the full one. None if the order of draws matters.

        Of the ways to a score in k draws, each face is as often in any one place as it is last, which says how many
        of it are still there.
        """
        size, kinds = weights.total(), list(weights.items())
        chain = Chain(State())
        # By score: the ways to it, and those of them that end with each kind of face.
        layer: dict[int, tuple[int, Counter[int]]] = {0: (1, Counter())}
        stops_at, went_on = [inf] * len(kinds), set()
        for drawn in range(size):
            following: dict[int, Counter[int]] = {}
            for score, (ways_here, last) in layer.items():
                state = State(0, score, drawn)
                row = self.row_type(0, ways_here * (size - drawn), {}, {}, {}, pooled=True)
                chain.rows[chain.place(state)] = row
                for kind, (effect, weight) in enumerate(kinds):
                    if not (ways := weight * ways_here - drawn * last[kind]):
                        continue
                    rule, after = self._follow(state, effect, split=split)
                    if isinstance(after, State) and drawn + 1 < size:
                        after = State(0, score + effect.add, drawn + 1)
                        following.setdefault(score + effect.add, Counter())[kind] = ways
                        went_on.add(kind)
                    else:
                        after = self._stopped(Stop.RUNS_OUT, 0) if isinstance(after, State) else after
                        stops_at[kind] = min(stops_at[kind], score + effect.add)
                    row.add(chain.place(after), rule, ways, effect.add)
                if self.effort.spend(4 * len(kinds)):
                    yield
            if not following:
                break
            # If a go has got as far as another was stopped, the same draws in another order might have been stopped.
            if max(following) >= min(stops_at[kind] for kind in went_on) or len(chain.nodes) > MOST_STATES:
                return None
            layer = {score: (last.total(), last) for score, last in following.items()}
        return chain

    def _unbounded(self, state: State) -> bool:
        """A bag that no go could empty is as good as endless."""
        bottomless = any(sum(left) > MOST_THROWS for left in state.bags)
        return bottomless or self.lookaheads[state.step].unbounded(state)

    def _follow(self, state: State, effect: Effect, *, split: bool) -> tuple[int, Node]:
        """The rule that decides a throw, and where it leads."""
        solver = self.solvers[state.step]
        score, throws = int(state.score) + effect.add, state.throws + 1
        if (add := solver.step.add) and add.from_go and self.lookaheads[state.step].needs_score:
            added = solver.read(add, effect, from_units(score, self._denominator), throws)
            score += to_units(number_of(added) or 0, self._denominator)
        standing = effect.standing
        if solver.of_go:
            standing &= solver.score[score] & solver.throws[throws]
            for reading, asked in solver.mixed.items():
                value = solver.read(reading, effect, from_units(score, self._denominator), throws)
                standing &= ~sum({1 << rule for rule, values in asked if not values.holds(value)})
        rule = first_rule(standing)
        then = solver.thens[rule]
        events = solver.events and standing >> len(solver.thens)
        if not isinstance(then, NextStep):
            return rule, self._ended(state.step, then, effect, state.held | events, (score, throws), split)
        held = state.held | events & solver.lasting
        if effect.bags and runs_out(self.rules, then.place, effect.bags):
            return rule, self._stopped(Stop.RUNS_OUT, held)
        after = replace(state, step=then.place, score=score, throws=throws, bags=effect.bags, held=held)
        after = self.lookaheads[then.place].canonical(after, split=split)
        return rule, self._stopped(Stop.OVERFLOWS, held) if abs(int(after.score)) > self._largest_score else after

    def _stopped(self, stop: Stop, held: int) -> Node:
        return stop

    def _ended(
        self, step: int, result: Result, effect: Effect, held: int, counts: tuple[int, int], split: bool
    ) -> Node:
        """`counts` are the score and the throws. They are whole if `split`, or if a formula works on them."""
        value: Value = None
        if result.by and result.by.traits.of_go and not split:
            return Unsplit(result)
        if result.by:
            value = self.solvers[step].read(result.by, effect, from_units(counts[0], self._denominator), counts[1])
        if (result.name, value) not in self._endings:
            self._endings[result.name, value] = self.rules.ending(result, value)
        return self._endings[result.name, value]
