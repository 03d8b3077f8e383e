"""Jobs that say where a finished play falls among all that could have happened."""

from collections.abc import Iterator

from fairgames.games.sweepstakes import Entry
from fairgames.games.two_up import Punter


def luck_of_entry(entry: Entry) -> Iterator[str | None]:
    yield None


def luck_of_punter(punter: Punter) -> Iterator[str | None]:
    yield None
