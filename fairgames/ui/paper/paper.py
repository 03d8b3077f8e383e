"""A paper, and the offer of one. Pages name these at start-up, so nothing that draws is imported here."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from fairgames.common.errors import InputError

if TYPE_CHECKING:
    from fairgames.common.work import Work
    from fairgames.lesson.papers.parts import Handout
    from fairgames.ui.paper.blocks import Block
    from fairgames.ui.paper.options import Option


class Paper(NamedTuple):
    """A document to print.

    `blocks` is read once, in a job, so it may be a generator that does slow work and yields None meanwhile.
    """

    title: str
    blocks: "Iterable[Block | None]"
    footed: bool = True
    """Whether each page bears the title and its number."""
    options: "Sequence[Option]" = ()
    """Shown beside the preview."""
    snug: bool = False
    """Whether it may be printed a little smaller, where that saves a page."""
    issued: Callable[[], None] = lambda: None
    """Called when it is printed or saved."""
    subject: object = None
    """What its options are about. When that changes, their controls are made afresh."""
    handout: "Callable[[], Work[Handout]] | None" = None
    """What its blocks are made from, for a writer of another format."""
    editor: "Option | None" = None
    """A tall option, which has the other side of the preview to itself."""
    filled: bool = False
    """Whether its pages are evened out, and their spare room is given to what is written on."""
    concealed: bool = False
    """Whether it is printed and saved without being shown, as it holds answers that are hidden."""
    large: bool = False
    """Whether it goes on paper of twice the usual size."""
    notice: str = ""
    """What to know before printing it. It stands above the preview."""


class PaperOffer(NamedTuple):
    """A paper that can be made, such as "Stall sign". `make` raises `InputError` if there is nothing to print."""

    name: str
    make: Callable[[], Paper]


class AnswersHiddenError(InputError):
    """The error for a paper that is all answers while they are hidden. The preview offers to reveal them."""
