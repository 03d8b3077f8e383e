"""The chances of a custom game's rules and results, worked out in the background as the game is edited."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from fairgames.analysis.exact.custom.fair import FairAmount, pay_for_edge, price_for_edge
from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.errors import InputError
from fairgames.common.words import isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Ending
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.games.fields import same_odds
from fairgames.models.kit.jobs import Runner
from fairgames.models.rules import standings
from fairgames.sheets.odds.solved import Standing, standing_of
from fairgames.sheets.words import rule_notes

if TYPE_CHECKING:
    from fairgames.analysis.exact.race import RaceOdds

# Until then the last figures stay, so that quick answers do not flicker.
PATIENCE_MS = 250
# A game that was slow to solve is left alone until typing has paused for this long.
PAUSE_MS = 500
_ANY_PLAY = ""
"""Among the trials, this is the one in which everyone plays at random, and so does all that can be done."""


class RuleChecks(QObject):
    """Steps, rules and results are given by place."""

    changed = Signal()
    chosen = Signal(object)
    """`playing`, when a strategy has been picked, or one that is followed has been renamed."""

    def __init__(self) -> None:
        super().__init__()
        self.rules: CustomGame | None = None
        self._odds: CustomOdds | None = None
        self._race: RaceOdds[Ending] | None = None
        self._refusal = ""
        self.playing: tuple[str, ...] = ()
        """The strategy that each player follows, if the game has a choice."""
        self._solving: CustomGame | None = None
        self._trials: dict[str, object] = {}
        self._standings: dict[str, Standing | None] = {}
        self._trial_runner = Runner(self)
        self._trial_runner.produced.connect(self._take_standing)
        self._runner = Runner(self)
        self._runner.produced.connect(self._take)
        self._runner.failed.connect(self._fail)
        self._runner.finished.connect(self._finish)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._forget)
        self._was_slow = self._due = self._put_off = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._carry_on)

    @property
    def busy(self) -> bool:
        return self._runner.busy or self._trial_runner.busy or self._pause.isActive()

    @property
    def slow(self) -> bool:
        """Whether there is nothing to show until the work is done."""
        return self._odds is None and not self._refusal

    @property
    def verdict(self) -> str:
        if self._odds:
            return rule_notes.verdict(self._odds, self._race)
        return "This game is too large to solve." if self._refusal else "Working out the odds…"

    @property
    def strategies(self) -> list[str]:
        return self.rules.strategy_names if self.rules else list(self.playing)

    @property
    def measure(self) -> str:
        return standings.measure(self.rules) if self.rules else ""

    def follow(self, rules: CustomGame, *, solve: bool = True) -> None:
        """Without `solve`, the work waits for a later call."""
        names, earlier, self.rules = rules.strategy_names, self.rules.strategy_names if self.rules else [], rules
        missing = set(self.playing).difference(names)
        if missing and missing <= set(earlier) and len(names) == len(earlier) and names[0] == earlier[0]:
            self.playing = tuple(names[earlier.index(name)] if name in missing else name for name in self.playing)
            self.chosen.emit(self.playing)
        if len(self.playing) != rules.players or not set(self.playing) <= set(names):
            self.playing = rules.played_by
        before, self._solving = self._solving, standings.played_by(rules, self.playing)
        if changed := before is None or not same_odds(before, self._solving):
            self._runner.stop()
            self._due = True
            if solve and not self._patience.isActive():
                self._patience.start()
        trials = {name: standings.trial_key(rules, name) for name in (_ANY_PLAY, *names) if rules.has_choice}
        same = {name for name in trials.keys() & self._trials.keys() if trials[name] == self._trials[name]}
        if trials.keys() != same or self._trials.keys() != same:
            self._trials, self._standings = trials, {name: it for name, it in self._standings.items() if name in same}
            changed = True
        changed, self._put_off = changed or self._put_off, not solve
        if changed and solve:
            self._trial_runner.stop()
            if self._was_slow and not rules.is_plain:
                self._pause.start()
            else:
                self._carry_on()

    def play_by(self, player: int, strategy: str) -> None:
        """It takes effect at the next `follow`."""
        self.playing = (*self.playing[:player], strategy, *self.playing[player + 1 :])
        self.chosen.emit(self.playing)

    def of_strategy(self, name: str) -> str:
        """How well it does, by `measure`."""
        if name not in self._standings:
            return "…"
        return "too large to work out" if (found := self._standings[name]) is None else standings.standing(found)

    def avoided(self, step: int, rule: int) -> str:
        """What to say of a rule that never decides, if that may be only because of the strategy."""
        odds = self._at_random
        chances = odds.steps[step].rules if odds and step < len(odds.steps) else ()
        return self._never if rule >= len(chances) or chances[rule] else ""

    def avoided_result(self, name: str) -> str:
        odds = self._at_random
        return self._never if not odds or odds.results.get(name) else ""

    @property
    def _at_random(self) -> CustomOdds | None:
        return odds if isinstance(odds := self._standings.get(_ANY_PLAY), CustomOdds) else None

    @property
    def _never(self) -> str:
        if not self._trials:
            return ""
        best, random = self._standings.get(BEST), self._standings.get(RANDOM)
        if self.playing == (BEST,) and best and random and standings.are_level(best, random):
            return "no choice\nis better"
        return f"never with\n{isolated(self.playing[0][:16]) if len(set(self.playing)) == 1 else 'these strategies'}"

    def clear(self) -> None:
        """Stop, and forget the game."""
        self._trials, self._standings, self._solving = {}, {}, None
        self._runner.stop()
        self._trial_runner.stop()
        self._patience.stop()
        self._pause.stop()
        self._was_slow = self._due = False
        self.rules, self._odds, self._refusal, self.playing = None, None, "", ()

    def of_rule(self, step: int, rule: int, rules: int) -> tuple[Fraction | float | None, str]:
        """Its `rule_figure`, if the step has this many `rules`. One more is for when none decides."""
        if not self._odds or step >= len(self._odds.steps) or len(self._odds.steps[step].rules) != rules + 1:
            return None, ""
        return rule_notes.rule_figure(self._odds, step, rule)

    def is_shadowed(self, step: int, rule: int) -> bool:
        return bool(self._odds and step < len(self._odds.steps) and rule in self._odds.steps[step].shadowed)

    def of_result(self, result: int, results: int) -> Fraction | float | None:
        if not self._odds or len(self._odds.rules.results) != results:
            return None
        return rule_notes.chance_of(self._odds, self._odds.rules.results[result].name)

    def parts_of(self, result: str, hidden: bool) -> str:
        return rule_notes.parts_of(self._odds, result) if self._odds and not hidden else ""

    def winners(self, result: str, hidden: bool) -> str:
        return rule_notes.winners(self._odds, result) if self._odds and not hidden else ""

    def other_results(self, hidden: bool) -> str:
        return rule_notes.other_results(self._odds) if self._odds and not hidden else ""

    def warnings(self, hidden: bool) -> str:
        at_random = self._at_random
        return rule_notes.warnings(odds, hidden=hidden, at_random=at_random) if (odds := self._odds) else self._unsolved

    @property
    def _unsolved(self) -> str:
        growing = rule_notes.growth_warning(self.rules) if self.rules else ""
        return "\n".join(filter(None, [self._refusal, growing]))

    @property
    def odds(self) -> CustomOdds | None:
        """None unless they are of the rules in force."""
        return self._odds if self._odds and self._solving and same_odds(self._odds.rules, self._solving) else None

    def solve(self, result: int | None, edge: Fraction) -> FairAmount:
        """The pay of `result`, or with none the price, that gives this edge."""
        if not (odds := self.odds):
            raise InputError(self._refusal or "The odds are still being worked out. Try again in a moment.")
        if result is not None and result >= len(odds.rules.results):
            raise InputError("That result is not in force yet.")
        return (
            price_for_edge(odds, edge) if result is None else pay_for_edge(odds, odds.rules.results[result].name, edge)
        )

    @Slot(object)
    def _take(self, solved: "tuple[CustomOdds, RaceOdds[Ending] | None]") -> None:
        odds, self._race = solved
        self._show(odds, "")

    @Slot()
    def _carry_on(self) -> None:
        """The strategies wait for the game's own odds, which are wanted first."""
        self._pause.stop()
        waiting = [name for name in self._trials if name not in self._standings]
        if self._due and self._solving:
            self._due, self._was_slow = False, False
            if not self._patience.isActive():
                self._patience.start()
            self._runner.start(_solved(self._solving))
        elif waiting and self.rules and not self._runner.busy:
            self._trial_runner.start(_tried(self.rules, waiting), after_paint=True)

    @Slot()
    def _finish(self) -> None:
        if not self._pause.isActive():
            self._carry_on()

    @Slot(object)
    def _take_standing(self, standing: tuple[str, Standing | None]) -> None:
        self._standings.update([standing])
        self.changed.emit()

    @Slot(str)
    def _fail(self, refusal: str) -> None:
        self._show(None, refusal)
        self._finish()

    @Slot()
    def _forget(self) -> None:
        self._was_slow = True
        self._show(None, "")

    def _show(self, odds: CustomOdds | None, refusal: str) -> None:
        self._patience.stop()
        self._odds, self._refusal = odds, refusal
        self.changed.emit()


def _solved(rules: CustomGame) -> Iterator["tuple[CustomOdds, RaceOdds[Ending] | None] | None"]:
    odds = yield from solve_custom(rules)
    race = None
    if rules.race:
        from fairgames.analysis.exact.race import solve_race

        race = yield from solve_race(odds)
    yield odds, race


def _tried(rules: CustomGame, names: list[str]) -> Iterator[tuple[str, Standing | None] | None]:
    """Best is already known, and the user's own are being waited for. Once Best is refused, so is all that needs it."""
    rules, no_best = rules.without_questions, False
    for name in sorted(names, key=lambda name: (name != BEST, name == _ANY_PLAY, name == RANDOM)):
        odds: Standing | None = None
        with suppress(InputError):
            if name == _ANY_PLAY:
                odds = yield from solve_custom(standings.played_by(rules, (RANDOM,) * rules.players))
            elif BEST not in (trial := standings.trial_of(rules, name)).played_by or not no_best:
                odds = yield from standing_of(trial)
        no_best = no_best or (name == BEST and odds is None)
        yield name, odds
