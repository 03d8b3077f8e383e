"""The named results of a custom game, and how one go ended."""

import re
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import force_setattr

from fairgames.common.errors import RulesError, at
from fairgames.common.names import check_text
from fairgames.common.numbers import check_count
from fairgames.games.custom.faces import Exact, Face
from fairgames.games.custom.limits import LONGEST_LABEL, MOST_OF_A_PRIZE
from fairgames.games.custom.notation import decimal_text, number_label
from fairgames.games.custom.readings import Reading

NOTHING = "Nothing"
"""The result when no rule holds. A game may list it, to give it a pay."""
UNFINISHED = "Not finished"
"""The result of a go that had to be stopped. It is void: its gain is 0."""
WINNERS = {"player": Reading("player"), "other": Reading("other player")}

# Python converts no more than 4,300 digits.
_DECIMAL = re.compile(r"(?:0|-?[1-9][0-9]{0,39})|-?(?:0|[1-9][0-9]{0,39})\.[0-9]{0,4000}[1-9]")
_FRACTION = re.compile(r"-?[1-9][0-9]{0,4000}/[1-9][0-9]{0,4000}")


class Result(Struct, frozen=True):
    """A way for a go to end. `by` splits it into one for each value, which pays `pays` + `each` × the value.

    Money is in cents. `prizes` are how many of each of the game's items, by name. One that a player `wins` is split by
    the winner's number, and so has that as its `by`.
    """

    name: str
    pays: int = 0
    by: Reading | None = None
    each: int = 0
    prizes: tuple[tuple[str, int], ...] = ()
    wins: str = ""

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_LABEL)
        if self.wins:
            if self.wins not in WINNERS:
                raise RulesError("The winner is “player”, whose turn it is, or “other”.", "wins")
            if self.each or self.by not in (None, *WINNERS.values()):
                raise RulesError("A result that is won is split by its winner, so it has no “by” or “each”.", "wins")
            force_setattr(self, "by", WINNERS[self.wins])
        if self.each and not self.by:
            raise RulesError("“each” is paid for each one of a reading, so name that reading with “by”.", "each")
        with at("prizes"):
            if len(dict(self.prizes)) < len(self.prizes):
                raise RulesError("Name each prize once, with how many of it are won.")
            for name, count in self.prizes:
                with at(name[:40]):
                    check_count(count, 1, MOST_OF_A_PRIZE)


class Ending(Struct, frozen=True, gc=False):
    """One part of the sample space: a result, the `value` that splits it if any, and the money in cents."""

    result: str
    value: Exact | str | None = None
    pays: int = 0
    gain: int = 0

    @property
    def name(self) -> str:
        """`Win`, `Total 7` or `Total 2.5`, in every region."""
        return self.result if self.value is None else f"{self.result} {value_text(self.value)}"

    @property
    def label(self) -> str:
        """The name to show: `Total 2,5` in Germany."""
        return self.result if self.value is None else f"{self.result} {self.value_label}"

    @property
    def value_label(self) -> str:
        if self.value is None or isinstance(self.value, str):
            return self.value or ""
        return number_label(self.value)


STOPPED = Ending(UNFINISHED)


def face_value(face: Face) -> Exact | str:
    """What it splits a result by. A word, a card and a face such as `00` keep their names."""
    return face.number if face.numeral and face.number is not None else face.name


def value_text(value: Exact | str) -> str:
    """An ending's value as it is stored: `7`, `2.5`, `7/3` or `red`."""
    return value if isinstance(value, str) else decimal_text(value)


def read_value(text: str) -> Exact | str:
    """The reverse of `value_text`, unless the game has a word that looks like a number: see `CustomGame.read_value`."""
    if _FRACTION.fullmatch(text) and decimal_text(Fraction(text)) == text:
        return Fraction(text)
    if not _DECIMAL.fullmatch(text):
        return text
    return Fraction(text) if "." in text else int(text)
