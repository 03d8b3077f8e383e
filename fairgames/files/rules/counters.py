"""The counters of a custom game in a rules file."""

from msgspec import field

from fairgames.common.errors import RulesError, at
from fairgames.common.numbers import read_stored_number
from fairgames.files.rules.pieces import plainly
from fairgames.files.tables import Number, Shape, Table, exact, given, read_whole, shaped
from fairgames.games import lists
from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.notation import decimal_text


class _Counter(Shape, kw_only=True):
    """An entry of `[counters]`."""

    start: Number = 0
    each: bool = False
    lowest: Number = 0
    track: Number = 0
    jumps: dict[str, Number] = field(default_factory=dict)


def read_counters(tables: Table) -> tuple[GameCounter, ...]:
    counters = []
    for name, table in tables.items():
        with at("counters", name[:40]):
            if not isinstance(table, dict):
                raise RulesError("Write { start = 5 } for a counter that starts at 5, or {} for one that starts at 0.")
            counters.append(_read_counter(" ".join(name.split()), shaped(table, _Counter)))
    return tuple(counters)


def _read_counter(name: str, counter: _Counter) -> GameCounter:
    with at("start"):
        start = read_stored_number(counter.start, "5") if isinstance(counter.start, str) else exact(counter.start)
    jumps = tuple(
        (read_whole(foot, "jumps"), read_whole(top, "jumps", foot[:40])) for foot, top in counter.jumps.items()
    )
    track, lowest = read_whole(counter.track, "track"), read_whole(counter.lowest, "lowest")
    return GameCounter(name, lists.exact(start), counter.each, track, jumps, lowest)


def write_counter(counter: GameCounter) -> Table:
    return given(
        start=plainly(decimal_text(counter.start)),
        each=counter.each,
        lowest=counter.lowest,
        track=counter.track,
        jumps={str(foot): top for foot, top in counter.jumps},
    )
