"""The pictures that explain the odds, as data: a sample-space grid, a tree, a Venn diagram and a two-way table."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace


class Shade(Enum):
    """How a question marks a part of its picture: `LIT` if asked for, and `GREY` if outside what is given."""

    PLAIN = auto()
    LIT = auto()
    GREY = auto()


Key = Sequence[tuple[Shade, str]]
"""What each shade of a question's picture stands for."""


def _key_words(key: Key) -> list[str]:
    return [f"Striped: {words}." if shade is Shade.LIT else f"Grey, and {words}." for shade, words in key]


def _described(diagram: "Diagram", parts: Iterable[str]) -> str:
    return " ".join(
        filter(None, [f"{diagram.name} of {diagram.title}.", *parts, *_key_words(diagram.key), diagram.note])
    )


class PicturedResult(Struct, frozen=True):
    """A result as it is pictured. `name` is what the tables call it, and `label` is for showing.

    `key` picks its colour and its shape. The parts of a split result share one, and differ in `shade`, from 0 to 1.
    """

    name: str
    label: str
    key: int
    shade: float | None = None


class Heading(Struct, frozen=True):
    """The heading of a row or a column, which stands for `weight` equally likely faces."""

    label: str
    weight: int = 1


class Square(Struct, frozen=True):
    """A square of a grid. `share` is its chance, if not all are equally likely. `told` says it all in a sentence."""

    outcome: PicturedResult | None = None
    text: str = ""
    share: str = ""
    told: str = ""
    possible: bool = True
    shade: Shade = Shade.PLAIN


class Grid(Struct, frozen=True):
    """A sample space, whose legend gives each chance. With no headings it lists faces, and may end in mid-row."""

    title: str
    down: str
    across: str
    rows: Sequence[Heading]
    columns: Sequence[Heading]
    squares: Sequence[Sequence[Square]]
    legend: Sequence[tuple[PicturedResult, str]]
    note: str = ""
    name: str = "Sample space"
    secret: bool = False
    """Whether even its blank form would give away what a secret piece holds."""
    key: Key = ()

    @property
    def outcomes(self) -> list[PicturedResult]:
        found = {square.outcome for row in self.squares for square in row if square.outcome}
        return sorted(found, key=lambda outcome: (outcome.key, outcome.shade or 0))

    @property
    def description(self) -> str:
        size = f"{self.down} down the side, {self.across} along the top." if self.rows and self.down else ""
        shares = (f"{outcome.label}: {share}." for outcome, share in self.legend if share)
        lit = (square.told for row in self.squares for square in row if square.shade is Shade.LIT)
        return _described(self, [size, *shares, *lit])

    def told_of(self, name: str) -> str:
        return " ".join(s.told for row in self.squares for s in row if s.outcome and s.outcome.name == name)

    def blank(self) -> "Grid | None":
        """To be filled in, or shown while answers are hidden."""
        squares = [
            [Square(text="" if self.down else square.text, possible=square.possible) for square in row]
            for row in self.squares
        ]
        return None if self.secret else replace(self, squares=squares, legend=(), note="", key=())


class Branch(Struct, frozen=True):
    """A branch of a tree. It leads to more `branches`, an `outcome`, or `back` to the fork so many from the start.

    An end with no outcome may have a `remark`. `working` multiplies out to `product`, the chance of ending here.
    """

    label: str
    chance: str
    branches: Sequence["Branch"] = ()
    outcome: PicturedResult | None = None
    back: int | None = None
    remark: str = ""
    working: str = ""
    product: str = ""
    told: str = ""
    shade: Shade = Shade.PLAIN
    probability: Fraction = Fraction(0)
    """The exact `product`."""
    people: str = ""
    """How many of the tree's `population` end here."""

    def ends(self) -> Iterator["Branch"]:
        if not self.branches:
            yield self
        for branch in self.branches:
            yield from branch.ends()

    def blank(self) -> "Branch":
        return Branch(self.label, "", [branch.blank() for branch in self.branches], None, self.back, self.remark)


class Tree(Struct, frozen=True):
    """A tree diagram, with a heading, perhaps empty, for each level of branches."""

    title: str
    headings: Sequence[str]
    branches: Sequence[Branch]
    note: str = ""
    name: str = "Tree diagram"
    secret: bool = False
    key: Key = ()
    """With one, it is a question's: its outcomes are regions, told apart by shade and not by colour."""
    ends_heading: str = "Result"
    population: str = ""
    premise: str = ""
    """The part of the note that a blank tree needs too."""

    @property
    def levels(self) -> list[Sequence[Branch]]:
        levels = [self.branches]
        while after := [branch for before in levels[-1] for branch in before.branches]:
            levels.append(after)
        return levels

    @property
    def in_order(self) -> list[Branch]:
        """Its branches as they are revealed: a level at a time, as on a blackboard."""
        return [branch for level in self.levels for branch in level]

    @property
    def ends(self) -> list[Branch]:
        return [end for branch in self.branches for end in branch.ends()]

    @property
    def outcomes(self) -> list[PicturedResult]:
        return list(dict.fromkeys(end.outcome for end in self.ends if end.outcome and not self.key))

    @property
    def description(self) -> str:
        return _described(self, (end.told for end in self.ends))

    def told_of(self, name: str) -> str:
        return " ".join(end.told for end in self.ends if end.outcome and end.outcome.name == name)

    def blank(self) -> "Tree | None":
        branches = [branch.blank() for branch in self.branches]
        return None if self.secret else replace(self, branches=branches, note=self.premise, key=(), population="")


class Region(Struct, frozen=True):
    """A part of a Venn diagram, or a cell of a two-way table. `figure` is its count or its probability."""

    name: str
    figure: str = ""
    shade: Shade = Shade.PLAIN

    @property
    def told(self) -> str:
        return f"{self.name}: {self.figure or 'blank'}."


class Venn(Struct, frozen=True):
    """A Venn diagram of one to three `events`. Bit `n` of a region's place says whether it is inside event `n`.

    `whole` is how many there are in all, if the figures are counts.
    """

    title: str
    events: Sequence[str]
    regions: Sequence[Region]
    whole: str = ""
    note: str = ""
    key: Key = ()
    name: str = "Venn diagram"

    @property
    def description(self) -> str:
        return _described(self, (region.told for region in reversed(self.regions)))

    def blank(self) -> "Venn":
        return replace(self, regions=[Region(region.name) for region in self.regions], whole="", note="", key=())


class TwoWayTable(Struct, frozen=True):
    """A two-way table. The last of its `rows` and of its `columns` are the totals."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Region]]
    note: str = ""
    key: Key = ()
    name: str = "Two-way table"
    secret: bool = False

    @property
    def description(self) -> str:
        return _described(self, (cell.told for row in self.cells for cell in row))

    def blank(self) -> "TwoWayTable | None":
        cells = [[Region(cell.name) for cell in row] for row in self.cells]
        return None if self.secret else replace(self, cells=cells, note="", key=())


Diagram = Grid | Tree | Venn | TwoWayTable
