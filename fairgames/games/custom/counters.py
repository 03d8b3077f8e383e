"""The counters of a custom game: numbers that a go remembers."""

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from fairgames.common.errors import RulesError, at
from fairgames.common.names import check_text, same_name
from fairgames.common.numbers import check_count, write_number
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.limits import LARGEST_FACE, LONGEST_LABEL, LONGEST_TRACK, MOST_JUMPS

OTHER = "other "
"""Before a counter's name, it means the next player's."""


class GameCounter(Struct, frozen=True, dict=True, cache_hash=True):
    """A number that a go remembers; one for `each` player, perhaps. Its board, if it has one, is `lowest` to `track`.

    A value that `jumps` lists becomes the other at once, one time.
    """

    name: str
    start: Exact = 0
    each: bool = False
    track: int = 0
    jumps: tuple[tuple[int, int], ...] = ()
    lowest: int = 0

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_LABEL)
            if not re.fullmatch(r"[^\W\d]\w*(?: \w+)*", self.key):
                raise RulesError("A counter's name starts with a letter, and has only letters, digits and spaces.")
        with at("track"):
            check_count(self.track, 0, LONGEST_TRACK)
        if self.lowest and not self.track:
            raise RulesError("“lowest” is the first square of a board, so give its last as “track”.", "lowest")
        if self.lowest and not self.track - LONGEST_TRACK <= self.lowest < self.track:
            least, most = write_number(self.track - LONGEST_TRACK), write_number(self.track - 1)
            raise RulesError(f"Give a first square from {least} to {most}.", "lowest")
        for key, numbers in (("start", [self.start]), ("jumps", [end for jump in self.jumps for end in jump])):
            if any(not -LARGEST_FACE <= it <= LARGEST_FACE or it.denominator > LARGEST_FACE for it in numbers):
                most = write_number(LARGEST_FACE)
                raise RulesError(f"Give a number from -{most} to {most}, with at most nine decimals.", key)
        if len(self.jumps) > MOST_JUMPS:
            raise RulesError(f"A counter has at most {MOST_JUMPS} jumps.", "jumps")
        if len(self.jumped_to) < len(self.jumps):
            raise RulesError("Two jumps start from the same number. Keep one of them.", "jumps")

    @property
    def key(self) -> str:
        """Its name as a reading."""
        return same_name(self.name)

    @property
    def length(self) -> int:
        """How many moves its board's last square is from its first."""
        return self.track - self.lowest

    @cached_property
    def jumped_to(self) -> dict[Exact, int]:
        return dict(self.jumps)


class Slots:
    """The layout of a state's `counters`: each counter in turn, with a slot for each player if it has one for each."""

    def __init__(self, counters: Sequence[GameCounter] = (), players: int = 1) -> None:
        self.players = players
        self.counters = tuple(counter for counter in counters for _ in range(players if counter.each else 1))
        """The counter in each slot."""
        self._first = {counter.key: slot for slot, counter in reversed(list(enumerate(self.counters)))}

    def of(self, name: str, player: int = 0) -> int:
        """The slot that a reading such as `bank` or `other bank` means, on this player's turn."""
        first = self._first[name.removeprefix(OTHER)]
        return first + self.whose(name, player) if self.counters[first].each else first

    def whose(self, name: str, player: int) -> int:
        return (player + name.startswith(OTHER)) % self.players
