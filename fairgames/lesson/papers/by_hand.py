"""The parts of the cut-outs that may need the solver: the rules, and the horses of a race."""

from contextlib import suppress

from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.errors import InputError
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.horses import is_horse
from fairgames.games.custom.results import Ending
from fairgames.games.custom.strategies import RANDOM
from fairgames.games.rules import Rules
from fairgames.lesson.papers.cut_outs import CutOut, RaceTrack
from fairgames.lesson.papers.kinds import PAPERS, lesson_of
from fairgames.sheets.words.custom import custom_rules

MOST_LANES, UNNAMED_LANES = 40, 12
_RACE = "Race track"
_MARKING = "After each go, cross off the next square in the lane of its result. The first to cross off Finish wins."


def how_to_play(rules: Rules) -> Work[list[str]]:
    """Paragraphs for the players, which tell no secret."""
    if isinstance(rules, CustomGame):
        return custom_rules(rules, hidden=True)
    lesson = yield from lesson_of(rules, 0, hidden=True)
    return list((yield from PAPERS.of(rules).whole(rules, lesson, 0)).how)


def race_tracks(rules: Rules) -> Work[list[CutOut]]:
    """One, if the game is a race."""
    if not (isinstance(rules, CustomGame) and rules.race):
        return []
    lanes = yield from _lanes(rules)
    if len(lanes) > MOST_LANES:
        return [CutOut(_RACE, f"Its {write_number(len(lanes))} lanes are too many to print. Keep a tally instead.")]
    return [RaceTrack(_RACE, _MARKING if all(lanes) else f"Name the lanes as you go. {_MARKING}", lanes, rules.race)]


def _lanes(rules: CustomGame) -> Work[list[str]]:
    """Lanes are left unnamed where the values of a result are not known, or would tell what a secret piece holds."""
    endings, unnamed = [Ending(result.name) for result in rules.results if not result.by], 0
    if any(result.by for result in rules.results):
        unnamed = UNNAMED_LANES
        if not any(piece.secret for piece in rules.pieces):
            with suppress(InputError):
                endings, unnamed = list((yield from solve_custom(rules.under(RANDOM))).endings), 0
    horses = rules.in_order({Ending(it.result, it.value) for it in endings if is_horse(rules, it)})
    return [*(isolated(horse.label) for horse in horses), *[""] * unnamed]
