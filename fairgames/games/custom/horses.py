"""The horses of a race: goes are repeated until one of them has come up `rules.race` times."""

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import NOTHING, UNFINISHED, Ending


def is_horse(rules: CustomGame, ending: Ending) -> bool:
    return ending.result not in (UNFINISHED, rules.result_named[NOTHING].name)
