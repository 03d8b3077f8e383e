"""The one table of what simulates each kind of game, and of what the API hands out for it. It loads NumPy."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any, NamedTuple

from fairgames.analysis import plain
from fairgames.analysis.limits import MOST_RACES, most_trials
from fairgames.analysis.simulate.goes import GoSimulator
from fairgames.analysis.simulate.punters import PunterSimulator
from fairgames.analysis.simulate.races import RaceSimulator
from fairgames.analysis.simulate.sample import Sample, run_trials
from fairgames.analysis.simulate.trials import EntrySimulator, RollSimulator, Simulator
from fairgames.common.errors import InputError
from fairgames.common.kind_table import KindTable
from fairgames.common.numbers import write_number
from fairgames.common.work import Work, finish, reporting
from fairgames.games.chance import fresh_seed
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.custom.game import CustomGame
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp


class AnalysisKind(NamedTuple):
    """A kind of game's simulator, and its answers for the API. `plays` takes rules, a seed and chuck-a-luck's pick."""

    simulator: Callable[[Any], Work[Simulator]]
    plays: Callable[[Any, int, int], Iterator[plain.Play]]
    odds: Callable[[Any], plain.Odds]
    counts: Callable[[Any, Sample], plain.Simulation]


def _at_once(simulator: Callable[[Any], Simulator], rules: Rules) -> Work[Simulator]:
    yield from ()
    return simulator(rules)


def _with_policies(simulator: type[GoSimulator | RaceSimulator], rules: CustomGame) -> Work[Simulator]:
    """Best must first be found, and the simulator gets nothing else from the solver."""
    return simulator(rules, (yield from plain.players(rules)))


KINDS = KindTable[AnalysisKind](
    {
        Sweepstakes: AnalysisKind(
            partial(_at_once, EntrySimulator), plain.entries, plain.entry_odds, plain.value_counts
        ),
        ChuckALuck: AnalysisKind(partial(_at_once, RollSimulator), plain.rolls, plain.roll_odds, plain.roll_counts),
        TwoUp: AnalysisKind(partial(_at_once, PunterSimulator), plain.punters, plain.punter_odds, plain.value_counts),
        CustomGame: AnalysisKind(partial(_with_policies, GoSimulator), plain.goes, plain.go_odds, plain.go_counts),
    }
)


def simulate(sample: Sample, trials: int, threads: int | None = None) -> Generator[Sample, None, Sample]:
    """Add `trials` to the sample, giving it as it stands every few milliseconds."""
    most = most_trials(sample.rules)
    if not 1 <= trials <= most:
        raise InputError(f"The number of trials must be from 1 to {write_number(most)}.")
    return (yield from _run(sample, KINDS.of(sample.rules).simulator(sample.rules), trials, threads))


def simulate_races(sample: Sample, races: int, threads: int | None = None) -> Generator[Sample, None, Sample]:
    """As `simulate`, for a sample of its own whose trials are whole races. Its `endings` count each horse's wins."""
    assert isinstance(sample.rules, CustomGame)
    if not 1 <= races <= MOST_RACES:
        raise InputError(f"The number of races must be from 1 to {write_number(MOST_RACES)}.")
    return (yield from _run(sample, _with_policies(RaceSimulator, sample.rules), races, threads))


def _run(sample: Sample, making: Work[Simulator], trials: int, threads: int | None) -> Generator[Sample, None, Sample]:
    simulator = yield from reporting(making, lambda _: sample)
    return (yield from run_trials(sample, simulator, trials, threads))


def simulation(rules: Rules, trials: int, seed: int | None = None, *, threads: int | None = None) -> Sample:
    """Play this many entries, rolls, punters or goes."""
    return finish(simulate(Sample(rules, fresh_seed() if seed is None else seed), trials, threads))
