"""The model of a Simulate page."""

import os
from collections.abc import Iterator
from contextlib import closing
from time import monotonic
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal, Slot

from fairgames.analysis.limits import MOST_RACES, most_trials
from fairgames.common.numbers import read_count
from fairgames.common.words import counted
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST
from fairgames.games.fields import same_odds
from fairgames.games.rules import Rules
from fairgames.models.kit.jobs import Runner
from fairgames.models.odds.strategy import stated_strategy
from fairgames.models.play.game import GameModel
from fairgames.sheets.sheet import Sheet

if TYPE_CHECKING:
    from fairgames.analysis.simulate.sample import Sample
    from fairgames.sheets.kinds import AnyTheory

# One core is left to the window.
THREADS = max(1, (os.cpu_count() or 1) - 1)
# Drawing holds Python's lock, which the trials need too. So sheets come quickly at first, and then less often.
FIRST_SHEET_SECONDS, MOST_SHEET_SECONDS = 0.3, 1.0
PROGRESS_SECONDS = 0.2
THEORY_WAIT_MS = 500
# A run's first moments are too slow to foretell its end.
SECONDS_TO_JUDGE_PACE = 0.4


class SimulationModel(QObject):
    """A simulation of the rules in force from the seed. A change of the seed or the odds clears it.

    The theory is worked out beside the trials, which never wait for it.
    """

    changed = Signal()
    progressed = Signal()
    failed = Signal(str)
    """Why a run had to stop. What was counted is kept."""

    def __init__(self, game: GameModel[Any]) -> None:
        super().__init__(game)
        self._game, self.strategy = game, stated_strategy(game)
        self._single_goes = False
        self.sample: Sample | None = None
        self.sheet: Sheet | None = None
        self.stale = True
        self._series = 1
        # Where the sample will stand after each run that has been asked for.
        self._goals: list[int] = []
        self._began = (0, 0.0)
        self._progressed_at = 0.0
        self._runner = Runner(self)
        self._runner.produced.connect(self._take)
        self._runner.failed.connect(self._give_up)
        self._hidden = False
        self._theory: AnyTheory | None = None
        self._solver = Runner(self)
        self._solver.produced.connect(self._take_theory)
        self._patience = QTimer(self, singleShot=True, interval=THEORY_WAIT_MS)
        self._patience.timeout.connect(self._go_on_without_theory)
        self.strategy.changed.connect(self._follow_rules)
        for signal in (game.seed_changed, game.cleared):
            signal.connect(self._begin_anew)

    @property
    def rules(self) -> Rules:
        """Those that the trials are counted under."""
        return self.sample.rules if self.sample and self.trials else self.strategy.rules

    @property
    def lacks_questions(self) -> bool:
        """Whether the trials began before the questions changed, and so have not counted what those ask."""
        return self.rules != self.strategy.rules

    @property
    def most(self) -> int:
        return MOST_RACES if self.races else most_trials(self._game.rules)

    @property
    def has_race(self) -> bool:
        return isinstance(rules := self._game.rules, CustomGame) and bool(rules.race)

    @property
    def races(self) -> bool:
        """Whether a trial is a whole race."""
        return self.has_race and not self._single_goes

    @Slot(bool)
    def run_races(self, races: bool) -> None:
        if races != self.races:
            self._single_goes = not races
            self._begin_anew()

    @property
    def trials(self) -> int:
        return self.sample.trials if self.sample else 0

    @property
    def busy(self) -> bool:
        return self._runner.busy or self._solver.busy

    @property
    def solving(self) -> bool:
        return self._solver.busy and not self._theory

    @property
    def needs_best(self) -> bool:
        rules = self.strategy.rules
        return isinstance(rules, CustomGame) and rules.has_choice and BEST in rules.played_by

    @property
    def running(self) -> bool:
        return bool(self._goals)

    @property
    def progress(self) -> float:
        start = self._began[0]
        return (self.trials - start) / (self._goals[-1] - start) if self._goals else 0.0

    @property
    def time_left(self) -> str:
        taken = monotonic() - self._began[1]
        if not self.progress or taken < SECONDS_TO_JUDGE_PACE:
            return ""
        seconds = taken * (1 - self.progress) / self.progress
        size, unit = (3_600, "hour") if seconds > 7_200 else (60, "minute") if seconds > 120 else (1, "second")
        return f"about {counted(max(1, round(seconds / size)), unit)} left"

    def read_trials(self, text: str) -> int:
        return read_count(text, 1, self.most)

    def hide_answers(self, hidden: bool) -> None:
        if hidden != self._hidden:
            self._hidden, self.sheet, self.stale = hidden, None, True
            if hidden:
                self._solver.stop()
            if self._runner.busy:
                self._start()
            self.changed.emit()

    def run(self, trials: int) -> None:
        """Add this many trials; in mid-run, after those already asked for."""
        if not self._goals:
            self._began = self.trials, monotonic()
        self._goals.append(max([self.trials, *self._goals]) + trials)
        self._start()

    @Slot()
    def stop(self) -> None:
        """Keep what has been counted."""
        if self._goals:
            self._goals = []
            self._start()

    @Slot()
    def clear(self) -> None:
        """The next sample gets fresh bits, or a class would see the same trials over again."""
        self._forget(self._series + bool(self.trials))
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        if not (self._hidden or self._theory or self._solver.busy):
            self._solver.start(_solve(self.rules))
            self._patience.start()
        # Before any trial, a sheet with no theory would only flicker, unless the theory is long in coming.
        if self.stale and (self.trials or self.sheet or not self.solving):
            self._start()

    def _start(self) -> None:
        self.stale = False
        game, theory = self._game, None if self._hidden else self._theory
        self._runner.start(
            _run(self.rules, game.seed, self._series, self.sample, list(self._goals), theory, self.races)
        )
        self.progressed.emit()

    @Slot(object)
    def _take_theory(self, theory: "AnyTheory") -> None:
        self._theory = theory
        self._start()

    @Slot()
    def _go_on_without_theory(self) -> None:
        if self.stale and self.solving:
            self._start()

    @Slot(str)
    def _give_up(self, why: str) -> None:
        self.stop()
        self.failed.emit(why)

    @Slot()
    def _follow_rules(self) -> None:
        old, new = self.rules, self.strategy.rules
        if not (self.sample and self.trials and same_odds(old, new)):
            self._drop_theory()
            self._begin_anew()
            return
        if _counted(old) == _counted(new):
            self._drop_theory()
            self.sample, self.sheet, self.stale = replace(self.sample, rules=new), None, True
            if self._runner.busy:
                self._start()
        self.changed.emit()

    def _drop_theory(self) -> None:
        self._solver.stop()
        self._theory = None

    @Slot(object)
    def _take(self, made: "tuple[Sample, Sheet | None]") -> None:
        self.sample, sheet = made
        self._goals = [goal for goal in self._goals if goal > self.trials]
        if sheet:
            self.sheet = sheet
            self.changed.emit()
        if sheet or monotonic() > self._progressed_at + PROGRESS_SECONDS:
            self._progressed_at = monotonic()
            self.progressed.emit()

    @Slot()
    def _begin_anew(self) -> None:
        self._forget(1)
        self.sheet = None
        self.changed.emit()

    def _forget(self, series: int) -> None:
        if self.lacks_questions:
            self._drop_theory()
            self.sheet = None
        self._runner.stop()
        self.sample, self.stale, self._series, self._goals = None, True, series, []
        self.progressed.emit()


def _counted(rules: Rules) -> object:
    """What a trial notes besides its result."""
    return (rules.events, rules.means) if isinstance(rules, CustomGame) else None


def _solve(rules: Rules) -> "Iterator[AnyTheory | None]":
    """The imports are inside the jobs to load NumPy in the background."""
    from fairgames.sheets.kinds import theory_for

    yield (yield from theory_for(rules))


def _run(
    rules: Rules,
    seed: int,
    series: int,
    sample: "Sample | None",
    goals: list[int],
    theory: "AnyTheory | None",
    races: bool,
) -> "Iterator[tuple[Sample, Sheet | None] | None]":
    """Gives each new sample, now and then with its sheet."""
    from fairgames.analysis.kinds import simulate, simulate_races
    from fairgames.analysis.simulate.sample import Sample
    from fairgames.sheets.kinds import simulated_sheet

    sample = told = drawn = sample or Sample(rules, seed, series)
    due = monotonic() + (gap := FIRST_SHEET_SECONDS)
    for goal in goals:
        with closing((simulate_races if races else simulate)(sample, goal - sample.trials, THREADS)) as run:
            for sample in run:
                if sample.trials == goals[-1]:
                    break
                if monotonic() > due:
                    yield sample, None if sample is drawn else simulated_sheet(theory, sample, goals[-1], races=races)
                    told = drawn = sample
                    due = monotonic() + (gap := min(3 * gap, MOST_SHEET_SECONDS))
                else:
                    yield None if sample is told else (sample, None)
                    told = sample
    yield sample, simulated_sheet(theory, sample, races=races)
