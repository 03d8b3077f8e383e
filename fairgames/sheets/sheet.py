"""What a page says, as data: a window and a printed report show the same sheet."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec import Struct

from fairgames.sheets.chart import Chart
from fairgames.sheets.columns import Column
from fairgames.sheets.diagrams.diagram import Diagram

WAITING = "Working out the probabilities…"


class Fact(Struct, frozen=True):
    """A figure. Under its group's title it may go by a shorter `caption`. `tone` is win, loss or nothing."""

    name: str
    text: str
    caption: str = ""
    tone: str = ""


class OddsParameter(Enum):
    """What a reader may choose on an Odds page."""

    ROLLS = auto()
    GAMES = auto()
    TARGET = auto()


class OddsField(Struct, frozen=True):
    """A parameter's field. `text` is the value that the sheet answers; `read` raises `InputError` for a bad one."""

    parameter: OddsParameter
    name: str
    text: str
    read: Callable[[str], int]


class FigureGroup(Struct, frozen=True):
    """Figures that belong together. If they depend on a `field`, the page puts it beside them."""

    title: str
    facts: Sequence[Fact]
    field: OddsField | None = None


class Cell(NamedTuple):
    """A cell of a `Listing`. It sorts by `key`, None last, and a spreadsheet gets `plain` in place of the text."""

    text: str
    key: Any = None
    plain: object = None
    result: str = ""
    """In a row's first cell: the result whose cells or branches light up with the row."""
    answer: bool = False
    """Whether it fills in, on a teacher's key, what the pupils' copy leaves empty."""


def text_row(cells: Iterable[str | Cell]) -> list[Cell]:
    """A row for paper, where nothing is sorted, so that a cell needs only its text."""
    return [Cell(cell) if isinstance(cell, str) else cell for cell in cells]


class Listing(Struct, frozen=True):
    """A table as data, for the screen, paper or a spreadsheet.

    The first `worded` columns are words, and the rest numbers. The `spare` one is the first to give way.
    """

    name: str
    titles: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    worded: int = 1
    spare: int | None = None
    total: Sequence[Cell] = ()
    shares: Sequence[float] = ()
    """The columns' relative widths on paper. Left out, they fit what they hold."""

    @property
    def columns(self) -> list[Column]:
        return [self._column(place) for place in range(len(self.titles))]

    def _column(self, place: int) -> Column:
        return Column(
            self.titles[place],
            lambda row: row[place].text,
            lambda row: row[place].key,
            right=place >= self.worded,
            plain=lambda row: row[place].text if row[place].plain is None else row[place].plain,
        )


class Picture(Struct, frozen=True):
    """A chart or a diagram on a sheet. `name` is short, for a tab. With no `drawing`, `empty` says what will come."""

    name: str
    drawing: Chart | Diagram | None
    empty: str = ""


class Pending(Struct, frozen=True):
    """What is still being worked out, and the share done, if known. `detail` is only seen under More."""

    text: str
    done: float | None
    detail: bool = False


class Sheet(Struct, frozen=True):
    """What an Odds or Simulate page says. All but the answer, four figures, one picture and one table is detail.

    `note` is what every reader needs to take the figures rightly, and `small_print` is detail.
    """

    answer: str
    figures: Sequence[Fact] = ()
    pictures: Sequence[Picture] = ()
    listings: Sequence[Listing] = ()
    groups: Sequence[FigureGroup] = ()
    note: str = ""
    small_print: str = ""
    pending: Pending | None = None
    front: int = 1
    """How many pictures, and how many tables, are not detail."""

    @property
    def has_detail(self) -> bool:
        return bool(self.groups or self.pictures[self.front :] or self.listings[self.front :] or self.small_print)
