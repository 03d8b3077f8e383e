"""msgspec hides a `Struct` of plain values from the garbage collector, so one that caches itself is never freed."""

import gc
from functools import cached_property
from types import FunctionType, ModuleType

from msgspec import Struct

from fairgames.files.presets import custom_names, preset


def held_by(root):
    """All that it refers to, however indirectly, but for code."""
    seen, waiting = {}, gc.get_referents(root)
    while waiting:
        if id(each := waiting.pop()) not in seen and not isinstance(each, type | FunctionType | ModuleType):
            seen[id(each)] = each
            waiting += gc.get_referents(each)
    return seen


def test_no_part_of_a_game_caches_itself():
    looping, tried = set(), set()
    for game in map(preset, custom_names()):
        for part in (game, *(each for each in held_by(game).values() if isinstance(each, Struct))):
            for name, member in vars(type(part)).items():
                if isinstance(member, cached_property):
                    tried.add(called := f"{type(part).__name__}.{name}")
                    if id(part) in held_by([getattr(part, name)]):
                        looping.add(called)
    assert {"Reading.places", "Piece.faces", "CustomGame.thrown"} <= tried
    assert not looping
