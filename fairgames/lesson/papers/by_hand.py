"""What goes with the cut-outs: the rules, and the track of a race, whose horses the solver finds."""

from contextlib import suppress

from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.errors import InputError
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.custom.faces import write_names
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.horses import is_horse
from fairgames.games.custom.results import Ending
from fairgames.games.custom.strategies import RANDOM
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.lesson.papers.cut_outs import CutOut, RaceTrack
from fairgames.sheets.words.custom import custom_rules
from fairgames.sheets.words.rules import consoling, holding, multiplying
from fairgames.sheets.words.values import cut_list

MOST_LANES, UNNAMED_LANES = 40, 12
_RACE = "Race track"
_MARKING = "After each go, cross off the next square in the lane of its result. The first to cross off Finish wins."


def how_to_play(rules: Rules) -> list[str]:
    """Paragraphs for the players, which tell no secret."""
    if isinstance(rules, CustomGame):
        return custom_rules(rules, hidden=True)
    assert isinstance(rules, Sweepstakes)
    paragraphs = []
    for number, stage in enumerate(rules.stages, 1):
        device, opening = stage.device, f"Stage {number}:" if len(rules.stages) > 1 else ""
        prizes = "; ".join(
            f"{isolated(prize.name)} ({rules.currency.short(prize.value)}{', a booby prize' if prize.booby else ''})"
            f" for {cut_list(list(map(isolated, write_names(prize.on, ' to '))))}"
            for prize in stage.prizes
        )
        told = opening, f"{device.instruction}.", holding(device), prizes and f"Prizes: {prizes}."
        paragraphs.append(" ".join(filter(None, [*told, multiplying(device)])))
    return [*paragraphs, *filter(None, [consoling(rules)])]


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
