"""The one table of what is tallied in each kind of game, and of when two sets of rules have the same chances.

A key is saved together with the rules whose result it stands for, by that result's place.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from fairgames.common.kind_table import KindTable
from fairgames.common.names import same_name
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.custom.following import split_key, strategy_key
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Ending, value_text
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.games.custom_match import CustomMatch, match_custom, result_names
from fairgames.games.fields import amount_fields, chance_fields
from fairgames.games.pairing import Part, pair
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Prize, Stage, Sweepstakes
from fairgames.games.two_up import TwoUp

Rekey = Callable[[str], str | None]
"""Gives a result's key under other rules, or None if it has no sure counterpart there."""


class Kind(NamedTuple):
    """How a kind of game is tallied."""

    match: Callable[[Any, Any, bool], Rekey | None]
    """See `rekeying`."""
    key: Callable[[Any, Any], str]
    """Of what a go ended in."""
    amounts: Callable[[Any], dict[str, object]] = lambda rules: {}
    """What each result wins, by its key."""


def prize_key(rules: Sweepstakes, stage: int, prize: Prize | None) -> str:
    return f"{stage + 1}/{rules.stages[stage].prizes.index(prize) + 1 if prize else 0}"


def ending_key(game: CustomGame, ending: Ending) -> str:
    place = result_names(game).index(ending.result) + 1
    return str(place) if ending.value is None else f"{place}/{value_text(ending.value)}"


def ending_of(game: CustomGame, key: str) -> Ending | None:
    """The reverse of `ending_key`, less the money. None for a key that is not of this game."""
    place, _, text = key.partition("/")
    if not (name := {str(number): name for number, name in enumerate(result_names(game), 1)}.get(place)):
        return None
    return Ending(name, game.read_value(text) if text else None)


def _match_custom(old: CustomGame, new: CustomGame, edited: bool) -> Rekey | None:
    return partial(_custom_key, match) if (match := match_custom(old, new, edited)) else None


def _custom_key(match: CustomMatch, key: str) -> str | None:
    names, bare = split_key(key)
    if not (ending := ending_of(match.old, bare)):
        return key
    heirs = [heir for name in names if (heir := _same_strategy(match, name))]
    moved = match.ending(ending)
    return strategy_key(heirs, ending_key(match.new, moved)) if moved and len(heirs) == len(names) else None


def _same_strategy(match: CustomMatch, name: str) -> str | None:
    """What it is called in the new rules, if it is there and chooses as it did."""
    old, new = match.old, match.new
    if name == BEST:
        before, after = ([it.result_named[it.aim or next(iter(it.result_named))], *it.results] for it in (old, new))
        pays = [[(it.pays, it.each, it.wins) for it in results] for results in (before, after)]
        aim = match.ending(Ending(before[0].name))
        same = pays[0] == pays[1] and bool(old.aim) == bool(new.aim) and old.has_money == new.has_money
        return name if same and (not aim or aim.result == after[0].name) else None
    if name == RANDOM or name not in old.strategy_names:
        return name
    alike = [it.name for it in new.strategies if it.lines == old.strategy_named(name).lines]
    renamed = (it for it in alike if it not in old.strategy_names)
    return name if name in alike else next(renamed, None)


@lru_cache(maxsize=32)
def _match_stages(old: Sweepstakes, new: Sweepstakes, edited: bool) -> Rekey | None:
    if chance_fields(old, "stages") != chance_fields(new, "stages") or len(old.stages) != len(new.stages):
        return None
    keys: dict[str, str | None] = {}
    free = dict(enumerate(new.stages, 1))
    for number, stage in enumerate(old.stages, 1):
        # A stage may have been moved.
        for _, _, other in sorted((free[other] != stage, other != number, other) for other in free):
            if (prizes := _match_prizes(stage, free[other], edited)) is not None:
                keys |= {f"{number}/{at}": None if to is None else f"{other}/{to}" for at, to in prizes.items()}
                del free[other]
                break
        else:
            return None
    return lambda key: keys.get(key, key)


def _match_prizes(old: Stage, new: Stage, edited: bool) -> dict[int, int | None] | None:
    """The new number of each prize, where 0 is no prize."""
    frames = [
        (it.device.key, chance_fields(it.device, "contents"), chance_fields(it, "device", "prizes"))
        for it in (old, new)
    ]
    if frames[0] != frames[1] or not (faces := pair(_face_parts(old), _face_parts(new), edited=edited)):
        return None
    old_places = {face: faces.places[place] for place, face in enumerate(old.device.faces())}
    new_places = {face: place for place, face in enumerate(new.device.faces())}
    if not (prizes := pair(_prize_parts(old, old_places), _prize_parts(new, new_places), edited=edited)):
        return None
    guessed = {face for place, face in enumerate(old.device.faces()) if place in faces.guessed and not edited}
    numbers: dict[int, int | None] = {0: 0}
    for before, after in prizes.places.items():
        prize = old.prizes[before]
        sure = guessed.isdisjoint(prize.on) or same_name(prize.name) == same_name(new.prizes[after].name)
        numbers[before + 1] = after + 1 if sure else None
    return numbers


def _face_parts(stage: Stage) -> list[Part]:
    return [Part(same_name(face), ways) for face, ways in stage.device.faces().items()]


def _prize_parts(stage: Stage, places: dict[str, int]) -> list[Part]:
    return [
        Part(same_name(prize.name), (frozenset(places[face] for face in prize.on), chance_fields(prize, "on")))
        for prize in stage.prizes
    ]


def _match_fields(old: Rules, new: Rules, edited: bool) -> Rekey | None:
    """For a kind whose results never change their keys."""
    return str if chance_fields(old) == chance_fields(new) else None


def _result_amounts(game: CustomGame) -> dict[str, object]:
    return {ending_key(game, Ending(it.name)): amount_fields(it) for it in game.result_named.values()}


def _prize_amounts(rules: Sweepstakes) -> dict[str, object]:
    return {
        prize_key(rules, place, prize): (amount_fields(prize), tuple(stage.device.kinds().values()))
        for place, stage in enumerate(rules.stages)
        for prize in stage.prizes
    }


KINDS: KindTable[Kind] = KindTable(
    {
        Sweepstakes: Kind(_match_stages, lambda rules, won: prize_key(rules, won[0], won[1].prize), _prize_amounts),
        ChuckALuck: Kind(_match_fields, lambda _, roll: str(roll.matches)),
        TwoUp: Kind(_match_fields, lambda _, wager: wager.call),
        CustomGame: Kind(_match_custom, ending_key, _result_amounts),
    }
)


def rekeying(old: Rules, new: Rules, *, edited: bool = True) -> Rekey | None:
    """What carries counts from `old` to `new`; None if their chances differ. Names, order and money do not matter.

    Rules that were not `edited` from the others, such as a pupil's, are matched only where that is sure.
    """
    if old is new:
        return str
    return KINDS.of(old).match(old, new, edited) if type(old) is type(new) else None


def same_chances(one: Rules, other: Rules) -> bool:
    """Whether goes of the two are counted together."""
    return rekeying(one, other) is not None


def same_version(one: Rules, other: Rules) -> bool:
    """Whether each go of the two has the same chances, and costs and wins the same. Names and order do not matter."""
    if one is other:
        return True
    if amount_fields(one) != amount_fields(other) or not (rekey := rekeying(one, other)):
        return False
    before, after = KINDS.of(one).amounts(one), KINDS.of(other).amounts(other)
    return all(after.get(rekey(key) or "", amounts) == amounts for key, amounts in before.items())
