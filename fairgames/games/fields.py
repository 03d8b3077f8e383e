"""The one statement of which fields of the rules do not affect the chances.

Any field that is not named here counts, so one that is added later can never leave stale odds or pool unlike goes.
"""

from functools import cache

from msgspec import Struct

from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import Step
from fairgames.games.custom.values import Term
from fairgames.games.devices import Card, Wheel
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Prize, Sweepstakes
from fairgames.games.two_up import TwoUp

ONLY_SHOWN: dict[type, set[str]] = {
    Sweepstakes: {"title", "currency", "worksheet"},
    Prize: {"name", "detail"},
    ChuckALuck: {"title", "currency", "worksheet"},
    TwoUp: {"title", "currency", "worksheet"},
    CustomGame: {"title", "about", "hide_answers", "attachment", "events", "questions", "worksheet"},
    Piece: {"name", "secret", "tried"},
    Step: {"name"},
    GameCounter: {"name", "track", "lowest"},
    Result: {"name"},
    Term: {"text"},
}
"""These change neither the chances nor what is won."""
ONLY_WINNINGS: dict[type, set[str]] = {
    Sweepstakes: {"consolation"},
    Prize: {"value", "booby", "cash"},
    Wheel: {"multipliers"},
    Card: {"multipliers"},
    ChuckALuck: {"pays"},
    TwoUp: {"bankroll", "stakes", "strategy", "target"},
    CustomGame: {"price", "currency", "strategies", "aim", "race", "playing", "prize_costs"},
    Result: {"pays", "each", "prizes"},
}
"""These change what is won or how players choose, but not the chance of anything that is tallied."""
_HOW_PLAYED = {"currency", "strategies", "aim", "race", "playing", "prize_costs", "bankroll", "strategy", "target"}
"""Those of `ONLY_WINNINGS` that leave what each result gains as it is."""


def odds_fields(part: Struct, *apart: str) -> tuple[object, ...]:
    """Its values that affect the chances or what is won, less those that the caller compares `apart`."""
    return tuple(getattr(part, name) for name in _counted(type(part), winnings=True) if name not in apart)


def chance_fields(part: Struct, *apart: str) -> tuple[object, ...]:
    """Its values that affect the chances, less those that the caller compares `apart`."""
    return tuple(getattr(part, name) for name in _counted(type(part), winnings=False) if name not in apart)


def amount_fields(part: Struct) -> tuple[object, ...]:
    """Its values that say what a go costs or wins."""
    names = (name for base in type(part).__mro__ for name in sorted(ONLY_WINNINGS.get(base, set()) - _HOW_PLAYED))
    return tuple(getattr(part, name) for name in names)


def same_odds(one: Rules, other: Rules) -> bool:
    """Whether odds worked out for one serve for the other as they are. Their parts must be equal, names and all."""
    return odds_fields(one) == odds_fields(other)


@cache
def _counted(kind: type[Struct], *, winnings: bool) -> list[str]:
    tables = [ONLY_SHOWN] if winnings else [ONLY_SHOWN, ONLY_WINNINGS]
    ignored = {name for table in tables for base in kind.__mro__ for name in table.get(base, ())}
    return [name for name in kind.__struct_fields__ if name not in ignored]
