"""A question that a worksheet may ask."""

from collections.abc import Sequence

from msgspec import Struct

from fairgames.games.worksheet import LEVELS, Level
from fairgames.lesson.papers.parts import Content
from fairgames.sheets.sheet import Cell

NO_LEVEL: tuple[Level, ...] = ()
SUPPORT: tuple[Level, ...] = ("support",)
UP_TO_CORE: tuple[Level, ...] = ("support", "core")
FROM_CORE: tuple[Level, ...] = ("core", "extension")
EXTENSION: tuple[Level, ...] = ("extension",)
OWN = "Pupils’ own."
ONE_PROBABILITY = "one probability"


class Setting(Struct, frozen=True):
    """Which of a game's worksheets is wanted. The `second` is Sheet B."""

    stage: int = 0
    level: Level = "core"
    second: bool = False


def sheet_name(setting: Setting, edition: int) -> str:
    """`Sheet B2`, which heads a worksheet and its key. The number rises with each change to what was printed."""
    return f"Sheet {'B' if setting.second else 'A'}{edition}"


class Task(Struct, frozen=True):
    """A question, or a `heading`, with the `levels` that have it unless the teacher says otherwise.

    Its `id` is saved, so it never changes. Its `figures` are blank, or filled in if they were made for the key.
    """

    id: str
    text: str
    answer: str = ""
    lines: int = 0
    figures: Sequence[Content] = ()
    levels: tuple[Level, ...] = LEVELS
    heading: bool = False


def heading(name: str, text: str) -> Task:
    return Task(f"heading {name}", text, heading=True)


def steps(*lines: str) -> str:
    """Working, a line to each step."""
    return "\n".join(filter(None, lines))


def answer_cell(text: str, *, shown: bool) -> Cell:
    return Cell(text, answer=True) if shown else Cell("")
