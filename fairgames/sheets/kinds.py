"""The one table of what the Odds and Simulate pages say of each kind of game. It loads NumPy, so jobs import it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from fairgames.analysis.judge import Theory
from fairgames.analysis.simulate.sample import Sample
from fairgames.common.kind_table import KindTable
from fairgames.common.work import Work
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.custom.game import CustomGame
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp
from fairgames.sheets.diagrams import games as diagrams
from fairgames.sheets.diagrams.diagram import Diagram
from fairgames.sheets.odds import trials
from fairgames.sheets.odds.choices import any_custom_sheets, any_hidden_custom
from fairgames.sheets.odds.chuck_a_luck import chuck_a_luck_sheets, hidden_chuck_a_luck
from fairgames.sheets.odds.custom_trials import CustomTheory, custom_experiment, custom_theory, race_experiment
from fairgames.sheets.odds.experiment import Experiment, experiment_sheet
from fairgames.sheets.odds.sweepstakes import hidden_sweepstakes, sweepstakes_sheets
from fairgames.sheets.odds.two_up import hidden_two_up, two_up_sheets
from fairgames.sheets.sheet import OddsParameter, Sheet
from fairgames.sheets.words.stated import stated

AnyTheory = Theory | CustomTheory


class SheetKind(NamedTuple):
    """What makes one kind of game's sheets. Each function takes rules of that kind first."""

    diagrams: Callable[[Any], Work[list[Diagram]]]
    odds: Callable[[Any, Mapping[OddsParameter, int]], Iterator[Sheet | None]]
    hidden: Callable[[Any], Iterator[Sheet | None]]
    """The Odds sheet with no answer in it."""
    theory: Callable[[Any], Work[AnyTheory]]
    experiment: Callable[[Any, Sample, Any], Experiment]


KINDS = KindTable[SheetKind](
    {
        Sweepstakes: SheetKind(
            diagrams.sweepstakes_diagrams,
            sweepstakes_sheets,
            hidden_sweepstakes,
            trials.sweepstakes_theory,
            trials.sweepstakes_experiment,
        ),
        ChuckALuck: SheetKind(
            diagrams.chuck_a_luck_diagrams,
            chuck_a_luck_sheets,
            hidden_chuck_a_luck,
            trials.chuck_a_luck_theory,
            trials.chuck_a_luck_experiment,
        ),
        TwoUp: SheetKind(
            diagrams.two_up_diagrams, two_up_sheets, hidden_two_up, trials.two_up_theory, trials.two_up_experiment
        ),
        CustomGame: SheetKind(
            diagrams.custom_diagrams, any_custom_sheets, any_hidden_custom, custom_theory, custom_experiment
        ),
    }
)


def diagrams_of(rules: Rules) -> Work[list[Diagram]]:
    return KINDS.of(rules).diagrams(rules)


def odds_sheets(
    rules: Rules, asked: Mapping[OddsParameter, int] | None = None, *, hidden: bool = False
) -> Iterator[Sheet | None]:
    """A job whose last sheet is the whole one. Any before it is `pending`."""
    kind = KINDS.of(rules)
    return kind.hidden(rules) if hidden else kind.odds(rules, asked or {})


def theory_for(rules: Rules) -> Work[AnyTheory]:
    return KINDS.of(rules).theory(rules)


def simulated_sheet(
    theory: AnyTheory | None, sample: Sample, goal: int = 0, *, hidden: bool = False, races: bool = False
) -> Sheet:
    """With answers `hidden` the sheet is made without the theory, so none of it can show."""
    make: Callable[[Any, Sample, Any], Experiment] = race_experiment if races else KINDS.of(sample.rules).experiment
    sheet = experiment_sheet(make(sample.rules, sample, None if hidden else theory), sample, goal)
    return replace(sheet, answer=stated(sample.rules, sheet.answer)) if sample.trials else sheet
