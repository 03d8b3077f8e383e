"""A game's graph, followed far enough and with Best's choices made; and the cache through which pages share it."""

from collections.abc import Hashable
from contextlib import suppress
from math import inf
from threading import Lock
from typing import NamedTuple

import numpy as np

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.odds import NEGLIGIBLE, TooLargeError
from fairgames.analysis.exact.custom.positions.beliefs import BeliefExplorer
from fairgames.analysis.exact.custom.positions.codes import Array
from fairgames.analysis.exact.custom.positions.explorer import Explorer
from fairgames.analysis.exact.custom.positions.flows import follow
from fairgames.analysis.exact.custom.positions.graph import End, Graph
from fairgames.analysis.exact.custom.positions.induction import Induction, Solution
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import NOTHING
from fairgames.games.custom.state import Stop
from fairgames.games.custom.strategies import BEST
from fairgames.games.fields import odds_fields

TOO_LARGE = (
    "A go can pass through too many positions to work out{what}, counting each step, counter and what is left in a "
    "bag. Make the game smaller, or simulate it{how}."
)
TOO_LONG = (
    "A counter or the score can grow without end, or a go last too long, to work out{what}. "
    "Add a rule that ends the go, or simulate it{how}."
)
TOO_MANY_CLUES = (
    "A go can last so long, with ever more clues to its secrets, that there is no end to working out{what}. "
    "Add a rule that ends the go, or simulate it{how}."
)

FIRST_HORIZON = 48
# A game is tried before it has closed only once it is this deep or this large, so that a small one stays exact.
DEEP, LARGE = 150, 100_000
TOO_LARGE_TO_TRY = 2_000_000
MOST_KEPT, MOST_MOVES_KEPT = 24, 8_000_000


class Solved(NamedTuple):
    """A graph, what found it, and Best's `solution` if any player follows Best."""

    explorer: Explorer | BeliefExplorer
    graph: Graph
    solution: Solution | None

    @property
    def chosen(self) -> Array | None:
        return self.solution.chosen if self.solution else None

    def move_worths(self, moves: Array | slice) -> Array:
        """To the player who makes them."""
        assert self.solution
        worths = self.solution.worths[self.graph.targets[moves]]
        return np.where(self.graph.passes[self.graph.labelled[moves]] % 2, -worths, worths)

    def as_shown(self, worth: float) -> float:
        """With two players, the probability of winning."""
        if (rules := self.explorer.rules).aims_at_money:
            return worth
        return min(1.0, max(0.0, (worth + 1) / 2 if rules.players > 1 else worth))

    def option_worths(self, node: int) -> dict[int, float]:
        """As shown, by the code of each move from a free node. Those that tie with the best are equal to it."""
        assert self.solution
        worths = self.move_worths(moves := self.graph.moves(node))
        worths[self.solution.ties(worths, worths.max())] = worths.max()
        return dict(zip(self.graph.codes[moves].tolist(), map(self.as_shown, worths.tolist()), strict=True))


class Progress(NamedTuple):
    """How many positions have been found, and once all are, the share of them that Best has `done`."""

    positions: int = 0
    done: float | None = None


def plays_best(rules: CustomGame) -> bool:
    return rules.has_choice and BEST in rules.played_by


def refusal(rules: CustomGame, message: str = TOO_LARGE) -> str:
    best = plays_best(rules)
    return message.format(what=" Best" if best else " its odds", how=" with another strategy" if best else "")


def new_effort(rules: CustomGame) -> Effort:
    effort = Effort()
    effort.refusal = refusal(rules)
    return effort


class _Shared:
    """One calculation, which any number of jobs may drive in turn, and leave to be taken up again."""

    def __init__(self, rules: CustomGame) -> None:
        self.solver, self._lock = _Solver(rules), Lock()
        self._work = self.solver.solve()
        self._answer: Solved | str | None = None

    def answer(self) -> Work[Solved]:
        while self._answer is None:
            with self._lock:
                if self._answer is None:
                    self._step()
            yield
        if isinstance(self._answer, str):
            raise TooLargeError(self._answer)
        return self._answer

    def _step(self) -> None:
        try:
            next(self._work)
        except StopIteration as end:
            self._answer = end.value
        except TooLargeError as error:
            self._answer, self.solver.moves = str(error), 0
        except BaseException:
            self._work = self.solver.solve()
            raise


class _Solver:
    """The solver of one game, with its `progress` and how many `moves` it holds."""

    def __init__(self, rules: CustomGame) -> None:
        self._rules = rules
        self.progress, self.moves = Progress(), 0

    def solve(self) -> Work[Solved]:
        rules, effort = self._rules, new_effort(self._rules)
        explorer = (BeliefExplorer if rules.secrets and plays_best(rules) else Explorer)(rules, effort)
        yield from explorer.prepare()
        horizon, trying = FIRST_HORIZON, new_effort(rules)
        trying.refusal = refusal(rules, TOO_MANY_CLUES if isinstance(explorer, BeliefExplorer) else TOO_LONG)
        doubt, shrinking = inf, True
        while True:
            while not explorer.closed and explorer.depth < horizon:
                yield from explorer.deepen()
                self.progress, self.moves = Progress(explorer.size), explorer.moves
            if explorer.closed:
                graph = yield from explorer.graph()
                return Solved(explorer, graph, (yield from self._best(graph, new_effort(rules))))
            worth_trying = (horizon > DEEP or explorer.moves > LARGE) and explorer.moves < TOO_LARGE_TO_TRY
            if explorer.spreading and worth_trying and shrinking:
                graph = yield from explorer.graph()
                solved = Solved(explorer, graph, (yield from self._best(graph, trying)))
                before, doubt = doubt, (yield from self._doubt(solved, trying))
                if doubt < NEGLIGIBLE / 4:
                    return solved
                shrinking = horizon < 4 * DEEP or doubt < 0.99 * before
            if explorer.spreading and horizon > 2 * DEEP:
                effort.refusal = trying.refusal
            horizon *= 2

    def _doubt(self, solved: Solved, effort: Effort) -> Work[float]:
        """The chance of reaching what was cut; or if that is negligible, how much the best of it might tempt Best."""
        graph = solved.graph
        chain = yield from follow(graph, solved.chosen, 1, 0, effort)
        visits, _ = yield from chain.from_the_start(effort)
        cut = np.zeros(graph.size, bool)
        cut[graph.cut] = True
        left = float(visits[cut[chain.nodes]].sum())
        if left >= NEGLIGIBLE / 4 or not (modest := solved.solution):
            return left
        hopeful = yield from self._best(graph, effort, hopeful=True)
        assert hopeful
        return float(abs(hopeful.worths[0] - modest.worths[0]) / (1 + abs(modest.worths[0])))

    def _best(self, graph: Graph, effort: Effort, *, hopeful: bool = False) -> Work[Solution | None]:
        """What was cut is worth as little as any end, or if `hopeful`, more than any."""
        if not plays_best(rules := self._rules):
            return None
        rewards = np.zeros(graph.size)
        for node, end in graph.ends.items():
            rewards[node] = reward(rules, end)
            if effort.spend(3):
                yield
        if len(graph.cut):
            least, most = (-1, 1) if rules.players > 1 else (rewards.min(), 2 * rewards.max() + 1)
            rewards[graph.cut] = most if hopeful else least

        def report(done: float) -> None:
            self.progress = Progress(graph.size, done)

        return (yield from Induction(graph, rewards, rules.players > 1, effort).solve(report))


def reward(rules: CustomGame, end: End) -> float:
    """What an end is worth to the player whose turn it is."""
    if isinstance(end.how, Stop):
        return 0
    if rules.players > 1:
        return 0 if not end.how.wins else -1 if end.value else 1
    if rules.aims_at_money:
        goods = rules.prize_costs[rules.results.index(end.how)] if rules.prize_costs and end.how.prizes else 0
        return float(rules.ending(end.how, end.value).gain + goods)
    return int(end.how == rules.result_named[rules.aim or next(iter(rules.result_named), NOTHING)])


_kept: dict[Hashable, _Shared] = {}
_keeping = Lock()


def play_key(rules: CustomGame) -> Hashable:
    """Strategies that nobody follows make no difference, so that editing one does not lose Best."""
    followed = tuple(strategy for strategy in rules.strategies if strategy.name in rules.played_by)
    return odds_fields(rules, "strategies", "race"), followed, rules.events, rules.means


def solved_graph(rules: CustomGame) -> Work[Solved]:
    """Raises `TooLargeError` within a few seconds if it cannot be had."""
    if not plays_best(rules):
        return (yield from _Solver(rules).solve())
    with _keeping:
        shared = _kept.pop(play_key(rules), None) or _Shared(rules)
        while len(_kept) >= MOST_KEPT or sum(each.solver.moves for each in _kept.values()) > MOST_MOVES_KEPT:
            del _kept[next(iter(_kept))]
        _kept[play_key(rules)] = shared
    return (yield from shared.answer())


def progress(rules: CustomGame) -> Progress:
    """That of Best for these rules. Any thread may ask."""
    with suppress(KeyError):
        return _kept[play_key(rules.without_questions)].solver.progress
    return Progress()
