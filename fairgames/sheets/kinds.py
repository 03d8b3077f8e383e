"""The one table of what the pages and papers say of each kind of game.

The Library and Tally pages need no NumPy, so whatever loads it is in a `Telling`, which a job imports on first use.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from fairgames.common.kind_table import KindTable
from fairgames.common.work import Work
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.custom.game import CustomGame
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp
from fairgames.sheets.diagram import Diagram
from fairgames.sheets.lesson import Lesson, Whole, as_one
from fairgames.sheets.library import chuck_a_luck_line, custom_line, custom_pieces, sweepstakes_line, two_up_line
from fairgames.sheets.sheet import OddsQuestion, Sheet
from fairgames.sheets.tally_rows import (
    Asked,
    TallyRow,
    chuck_a_luck_rows,
    custom_rows,
    sweepstakes_rows,
    sweepstakes_stages,
    two_up_rows,
)

if TYPE_CHECKING:
    from fairgames.analysis.judge import Theory
    from fairgames.analysis.simulate.sample import Sample
    from fairgames.sheets.odds.custom_trials import CustomTheory
    from fairgames.sheets.odds.experiment import Experiment

    AnyTheory = Theory | CustomTheory


class Telling(Struct, frozen=True):
    diagrams: Callable[[Any], Work[list[Diagram]]]
    odds: Callable[[Any, Mapping[OddsQuestion, int]], Iterator[Sheet | None]]
    hidden: Callable[[Any], Iterator[Sheet | None]]
    """The Odds sheet with no answer in it."""
    theory: Callable[[Any], "Work[AnyTheory]"]
    experiment: Callable[[Any, "Sample", Any], "Experiment"]
    lesson: Callable[[Any, int, bool], Work[Lesson]]
    whole: Callable[[Any, Lesson, int], Work[Whole]] = as_one
    alone: Callable[[Any, int], Rules] = lambda rules, stage: rules
    """One stage, as a game of its own."""


class SheetKind(Struct, frozen=True):
    """Each function here and in its `Telling` takes rules of its kind first."""

    game: str
    name: str
    line: Callable[[Any], str]
    rows: Callable[[Any, Asked], Work[list[TallyRow]]]
    telling: Callable[[], Telling]
    stages: Callable[[Any], list[str]] = lambda rules: []
    estimated: Callable[[Any], bool] = lambda rules: False
    pieces: Callable[[Any], list[str]] = lambda rules: []


def _sweepstakes() -> Telling:
    from fairgames.sheets import lesson_games
    from fairgames.sheets.diagram_games import sweepstakes_diagrams
    from fairgames.sheets.odds import trials
    from fairgames.sheets.odds.sweepstakes import hidden_sweepstakes, sweepstakes_sheets

    return Telling(
        sweepstakes_diagrams,
        sweepstakes_sheets,
        hidden_sweepstakes,
        trials.sweepstakes_theory,
        trials.sweepstakes_experiment,
        lesson_games.sweepstakes_lesson,
        lesson_games.whole_sweepstakes,
        lesson_games.stage_alone,
    )


def _chuck_a_luck() -> Telling:
    from fairgames.sheets import lesson_games
    from fairgames.sheets.diagram_games import chuck_a_luck_diagrams
    from fairgames.sheets.odds import trials
    from fairgames.sheets.odds.chuck_a_luck import chuck_a_luck_sheets, hidden_chuck_a_luck

    return Telling(
        chuck_a_luck_diagrams,
        chuck_a_luck_sheets,
        hidden_chuck_a_luck,
        trials.chuck_a_luck_theory,
        trials.chuck_a_luck_experiment,
        lesson_games.chuck_a_luck_lesson,
    )


def _two_up() -> Telling:
    from fairgames.sheets import lesson_games
    from fairgames.sheets.diagram_games import two_up_diagrams
    from fairgames.sheets.odds import trials
    from fairgames.sheets.odds.two_up import hidden_two_up, two_up_sheets

    return Telling(
        two_up_diagrams,
        two_up_sheets,
        hidden_two_up,
        trials.two_up_theory,
        trials.two_up_experiment,
        lesson_games.two_up_lesson,
        lesson_games.whole_two_up,
    )


def _custom() -> Telling:
    from fairgames.sheets.diagram_games import custom_diagrams
    from fairgames.sheets.lesson_custom import custom_lesson
    from fairgames.sheets.odds.custom import custom_sheets, hidden_custom
    from fairgames.sheets.odds.custom_trials import custom_experiment, custom_theory

    return Telling(custom_diagrams, custom_sheets, hidden_custom, custom_theory, custom_experiment, custom_lesson)


KINDS: KindTable[SheetKind] = KindTable(
    {
        Sweepstakes: SheetKind(
            Sweepstakes.game, "Sweepstakes", sweepstakes_line, sweepstakes_rows, _sweepstakes, sweepstakes_stages
        ),
        ChuckALuck: SheetKind(ChuckALuck.game, "Chuck-a-luck", chuck_a_luck_line, chuck_a_luck_rows, _chuck_a_luck),
        TwoUp: SheetKind(TwoUp.game, "TwoUP", two_up_line, two_up_rows, _two_up),
        CustomGame: SheetKind(
            CustomGame.game,
            "Custom game",
            custom_line,
            custom_rows,
            _custom,
            estimated=lambda game: game.has_skill,
            pieces=custom_pieces,
        ),
    }
)
KIND_NAMES = {kind.game: kind.name for kind in KINDS.values()}


def _telling(rules: Rules) -> Telling:
    return KINDS.of(rules).telling()


def line_about(rules: Rules) -> str:
    return KINDS.of(rules).line(rules)


def played_with(rules: Rules) -> list[str]:
    """Such as `dice`, for a search."""
    return KINDS.of(rules).pieces(rules)


def stage_names(rules: Rules) -> list[str]:
    """Of a game that is tallied one stage at a time."""
    return KINDS.of(rules).stages(rules)


def is_estimated(rules: Rules) -> bool:
    """Whether its chances rest on skill, and so are no theory."""
    return KINDS.of(rules).estimated(rules)


def chance_title(rules: Rules) -> str:
    return "Estimated probability" if is_estimated(rules) else "Theoretical probability"


def tally_rows(
    rules: Rules, stage: int = 0, counted: Collection[str] = (), *, hidden: bool = False
) -> Work[list[TallyRow]]:
    """With answers `hidden`, no row has its chance."""
    rows = yield from KINDS.of(rules).rows(rules, Asked(stage, counted, hidden))
    return [row._replace(chance=None) for row in rows] if hidden else rows


def diagrams_of(rules: Rules) -> Work[list[Diagram]]:
    return _telling(rules).diagrams(rules)


def odds_sheets(
    rules: Rules, asked: Mapping[OddsQuestion, int] | None = None, *, hidden: bool = False
) -> Iterator[Sheet | None]:
    """A job whose last sheet is the whole one. Any before it is `pending`."""
    telling = _telling(rules)
    return telling.hidden(rules) if hidden else telling.odds(rules, asked or {})


def theory_for(rules: Rules) -> "Work[AnyTheory]":
    return _telling(rules).theory(rules)


def simulated_sheet(theory: "AnyTheory | None", sample: "Sample", goal: int = 0, *, hidden: bool = False) -> Sheet:
    """With answers `hidden` the sheet is made without the theory, so none of it can show."""
    from fairgames.sheets.odds.experiment import experiment_sheet

    experiment = _telling(sample.rules).experiment(sample.rules, sample, None if hidden else theory)
    return experiment_sheet(experiment, sample, goal)


def lesson_of(rules: Rules, stage: int, *, hidden: bool) -> Work[Lesson]:
    """With `hidden` it leaves out what a secret piece holds, but still has the answers."""
    return _telling(rules).lesson(rules, stage, hidden)


def sample_space(rules: Rules, stage: int, *, blank: bool) -> Work[Diagram | None]:
    """The grid or the tree. None if it is too large to draw, or if even a blank one would tell a secret."""
    diagrams = yield from diagrams_of(_telling(rules).alone(rules, stage))
    return None if not diagrams else diagrams[0].blank() if blank else diagrams[0]


def whole_of(rules: Rules, first: Lesson, price: int) -> Work[Whole]:
    """`price` is that of a ticket, for a game whose rules name none."""
    return _telling(rules).whole(rules, first, price)
