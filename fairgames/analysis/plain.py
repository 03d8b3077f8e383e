"""What the API hands out for each kind of game: plain values only, as every later release must keep them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from fairgames.analysis.distribution import Distribution
from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.policies import policies
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.analysis.exact.edge import MATCH_WAYS, ROLLS, roll_edge
from fairgames.analysis.exact.race import solve_race
from fairgames.analysis.exact.sweepstakes import solve_sweepstakes
from fairgames.analysis.exact.two_up import solve_two_up
from fairgames.analysis.joint import JointDistribution
from fairgames.analysis.simulate.sample import Sample
from fairgames.common.work import Work, finish
from fairgames.games.chuck_a_luck import ChuckALuck, dice_stream
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go, Visit, go_stream
from fairgames.games.custom.horses import is_horse
from fairgames.games.custom.policies import Choosers, Policy, choice_stream
from fairgames.games.custom.results import Ending
from fairgames.games.report import report
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Entry, Sweepstakes, stage_streams
from fairgames.games.two_up import Punter, TwoUp, coin_stream

Value = int | Fraction
N = TypeVar("N", int, Fraction)
K = TypeVar("K")


class Play(Struct, frozen=True, repr_omit_defaults=True):
    """One entry, roll, punter or go: its value, what happened in words, and the result of a custom game."""

    value: Value
    text: str
    result: str | None = None


class Odds(Struct, frozen=True):
    """The exact odds of one trial's value, and a custom game's results, the answers to its questions and its race."""

    mean: Fraction | float
    chances: dict[Value, Fraction | float]
    edge: Fraction | float | None
    results: dict[str, Fraction | float] = {}
    answers: list[Fraction | float | None] = []
    race: dict[str, Fraction | float] = {}

    def __repr__(self) -> str:
        names = _names(self) + (f", race=<{len(self.race):,} names>" if self.race else "")
        return f"Odds(mean={self.mean!r}, edge={self.edge!r}, chances=<{len(self.chances):,} values>{names})"


class Simulation(Struct, frozen=True):
    """The counts of many trials' values, and a custom game's results and the answers to its questions."""

    trials: int
    mean: float
    counts: dict[Value, int]
    results: dict[str, int] = {}
    answers: list[float | None] = []

    def __repr__(self) -> str:
        counts = f"<{len(self.counts):,} values>"
        return f"Simulation(trials={self.trials}, mean={self.mean!r}, counts={counts}{_names(self)})"


def _names(answer: Odds | Simulation) -> str:
    results = f", results=<{len(answer.results):,} names>" if answer.results else ""
    return f"{results}, answers={answer.answers!r}" if answer.answers else results


def entries(rules: Sweepstakes, seed: int, _pick: int) -> Iterator[Play]:
    streams = stage_streams(seed)
    while True:
        entry = Entry.new(rules)
        for stage in range(len(rules.stages)):
            entry = entry.play(stage, streams[stage])
        yield Play(entry.total + entry.consolation, report(entry))


def rolls(rules: ChuckALuck, seed: int, pick: int) -> Iterator[Play]:
    stream = dice_stream(seed)
    while True:
        roll = rules.roll(pick, 100, stream)
        yield Play(rules.gain(roll.matches), roll.told_in(rules.currency))


def punters(rules: TwoUp, seed: int, _pick: int) -> Iterator[Play]:
    stream = coin_stream(seed)
    while True:
        punter = Punter.new(rules)
        yield Play(sum(1 for _ in punter.play_out(stream)), punter.told)


def players(rules: CustomGame) -> Work[tuple[Policy, ...]]:
    """The policy of each, if there is anything to choose."""
    return (yield from policies(rules)) if rules.has_choice else ()


def goes(rules: CustomGame, seed: int, _pick: int) -> Iterator[Play]:
    stream, go, choosers = go_stream(seed), Go(rules), Choosers(finish(players(rules)), choice_stream(seed))
    while True:
        go = go.play_out(stream, choosers)
        assert go.ending
        acts = "; ".join(_told(go, visit) for visit in go.visits if not visit.automatic)
        yield Play(go.ending.gain, f"{acts}: {go.ending.name}" if acts else go.ending.name, go.ending.name)
        go = go.next_go()


def _told(go: Go, visit: Visit) -> str:
    """`4, 2`, `chose Hold` or `kept 6, 6 and got 6, 6, 1`; after the player, if there are several."""
    rules, faces = go.rules, [face.name for face in go.faces(visit)] if visit.shown else []
    if visit.option is None:
        told = ", ".join(faces)
    elif not faces:
        told = f"chose {rules.steps[visit.step].options[visit.option].name}"
    else:
        kept = ", ".join(face for letter, face in enumerate(faces) if visit.option >> letter & 1)
        told = f"kept {kept or 'none'} and got {', '.join(faces)}"
    return f"({visit.player + 1}) {told}" if rules.players > 1 else told


def entry_odds(rules: Sweepstakes) -> Odds:
    odds = finish(solve_sweepstakes(rules))
    return Odds(odds.mean_payout, _chances(odds.payout), None)


def roll_odds(rules: ChuckALuck) -> Odds:
    ways = _by_gain(rules, dict(enumerate(MATCH_WAYS)))
    return Odds(-roll_edge(rules), {gain: Fraction(ways[gain], ROLLS) for gain in ways}, roll_edge(rules))


def punter_odds(rules: TwoUp) -> Odds:
    odds = finish(solve_two_up(rules))
    return Odds(float(odds.mean), _chances(odds.lifetime.games), odds.edge)


def go_odds(rules: CustomGame) -> Odds:
    odds = finish(solve_custom(rules))
    mean = odds.mean if odds.exact else float(odds.mean)
    answers: list[Fraction | float | None] = []
    if rules.questions:
        joint = finish(solve_joint(rules))
        answers += map(joint.answer, rules.questions) if joint.exact else _decimals(joint, rules)
    # A plain game is inexact only if it is endless, and then its chances are exact as far as they go.
    exact = odds.exact or rules.is_plain
    edge = odds.edge if exact or odds.edge is None else float(odds.edge)
    results, race = _as_known(_by_name(rules, odds.endings, Fraction()), exact), {}
    if rules.race:
        raced = finish(solve_race(odds))
        race = _as_known(_by_name(rules, raced.wins, Fraction(), horses=True), raced.exact)
    return Odds(mean, _as_known(dict(odds.gains.items()), exact), edge, results, answers, race)


def _as_known(chances: Mapping[K, Fraction], exact: bool) -> dict[K, Fraction | float]:
    return {key: chance if exact else min(1.0, float(chance)) for key, chance in chances.items()}


def value_counts(_rules: Rules, sample: Sample) -> Simulation:
    seen = sample.values()
    return Simulation(sample.trials, sample.mean, dict(zip(seen.values.tolist(), map(int, seen.ways), strict=True)))


def roll_counts(rules: ChuckALuck, sample: Sample) -> Simulation:
    by_matches = {int(matches): count for matches, count in value_counts(rules, sample).counts.items()}
    return Simulation(sample.trials, sample.mean, _by_gain(rules, by_matches))


def go_counts(rules: CustomGame, sample: Sample) -> Simulation:
    results, answers = _by_name(rules, sample.endings, 0), _decimals(sample.joint, rules) if rules.questions else []
    return Simulation(sample.trials, sample.mean, dict(sample.gains.items()), results, answers)


def _decimals(joint: JointDistribution, rules: CustomGame) -> list[float | None]:
    return [None if answer is None else float(answer) for answer in map(joint.answer, rules.questions)]


def _chances(spread: Distribution) -> dict[Value, Fraction | float]:
    pairs = zip(spread.values.tolist(), spread.ways.tolist(), strict=True)
    return {value: spread.chance(ways) for value, ways in pairs if ways}


def _by_gain(rules: ChuckALuck, by_matches: dict[int, int]) -> dict[Value, int]:
    counts: Counter[Value] = Counter()
    for matches, count in by_matches.items():
        counts[rules.gain(matches)] += count
    return dict(sorted(counts.items()))


def _by_name(rules: CustomGame, endings: Mapping[Ending, N], zero: N, *, horses: bool = False) -> dict[str, N]:
    """A listed result that is not split is there even if it never comes up, so that it can always be looked up."""
    named: dict[str, N] = {}
    for ending in rules.in_order({*endings, *(rules.ending(result) for result in rules.results if not result.by)}):
        if not horses or is_horse(rules, ending):
            named[ending.name] = named.get(ending.name, zero) + endings.get(ending, zero)
    return named
