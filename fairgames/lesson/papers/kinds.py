"""The one table of what the classroom papers say of each kind of game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fairgames.common.kind_table import KindTable
from fairgames.common.work import Work
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp
from fairgames.lesson.papers import first_games
from fairgames.lesson.papers.custom import custom_lesson
from fairgames.lesson.papers.lesson import Lesson, Whole, as_one
from fairgames.sheets.diagrams.diagram import Diagram
from fairgames.sheets.kinds import diagrams_of


class PaperKind(NamedTuple):
    """How one kind of game is taught. `alone` gives one stage as a game of its own."""

    lesson: Callable[[Any, int, bool], Work[Lesson]]
    whole: Callable[[Any, Lesson, int], Work[Whole]] = as_one
    """Given the first stage's lesson, and the price of a ticket, for a game whose rules name none."""
    alone: Callable[[Any, int], Rules] = lambda rules, stage: rules


PAPERS: KindTable[PaperKind] = KindTable(
    {
        Sweepstakes: PaperKind(first_games.sweepstakes_lesson, first_games.whole_sweepstakes, first_games.stage_alone),
        ChuckALuck: PaperKind(first_games.chuck_a_luck_lesson),
        TwoUp: PaperKind(first_games.two_up_lesson, first_games.whole_two_up),
        CustomGame: PaperKind(custom_lesson),
    }
)


def lesson_of(rules: Rules, stage: int, *, hidden: bool) -> Work[Lesson]:
    """With `hidden` it leaves out what a secret piece holds, but still has the answers."""
    return PAPERS.of(rules).lesson(rules, stage, hidden)


def sample_space(rules: Rules, stage: int, *, blank: bool) -> Work[Diagram | None]:
    """The grid or the tree. None if it is too large to draw, or if even a blank one would tell a secret."""
    if isinstance(rules, CustomGame) and rules.has_choice and BEST in rules.played_by:
        # Pupils could not draw it without being told what Best does.
        return None
    diagrams = yield from diagrams_of(PAPERS.of(rules).alone(rules, stage))
    return None if not diagrams else diagrams[0].blank() if blank else diagrams[0]
