"""What a classroom paper is made of, as data."""

from collections.abc import Sequence

from msgspec import Struct

from fairgames.games.rules import Rules
from fairgames.sheets.diagrams.diagram import Diagram
from fairgames.sheets.sheet import Listing


class Prose(Struct, frozen=True):
    """A paragraph. One that `leads` stays with what follows it."""

    text: str
    strong: bool = False
    leads: bool = False


class Opening(Struct, frozen=True):
    """How to play, beside a picture of the pieces, and any `caution` in small type."""

    paragraphs: Sequence[str]
    caution: str
    rules: Rules | None = None
    """Whose pieces are pictured, if not the handout's."""


class Exercise(Struct, frozen=True):
    """A question with `lines` to write on; or, in the key, with its `answer`, whose working is a line to each step.

    A table or a diagram that follows it is part of it.
    """

    text: str
    answer: str = ""
    lines: int = 1
    exact: bool = False
    """Whether it has just so many lines, even on a page with room to spare."""


class Pictured(Struct, frozen=True):
    """A grid or a tree, which may be left blank to fill in."""

    diagram: Diagram
    blank: bool


Content = Pictured | Prose | Opening | Exercise | Listing


class Section(Struct, frozen=True):
    """A headed part of a paper."""

    title: str
    contents: Sequence[Content]


class Handout(Struct, frozen=True):
    """A whole paper. Each of its `blanks` has a caption, a share of the width, and what is written there.

    Its opening pictures the pieces of `rules`, or of one `stage` of them; if `hidden`, without their secrets.
    """

    title: str
    beneath: str
    blanks: Sequence[tuple[str, float, str]]
    sections: Sequence[Section]
    rules: Rules
    hidden: bool
    stage: int | None = None
