"""What the classroom papers share: the choice of a stage, and their sections as blocks to print."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import assert_never

from fairgames.common.work import Work
from fairgames.games.rules import Rules
from fairgames.lesson.kinds import stage_names
from fairgames.lesson.papers.parts import Content, Exercise, Handout, Opening, Pictured, Prose
from fairgames.models.lesson.tally import TallyModel
from fairgames.sheets.sheet import Listing
from fairgames.ui.paper.blocks import Block, PaperHeading, Space, Title, note
from fairgames.ui.paper.forms import Blanks, Lines, PaperForm
from fairgames.ui.paper.fractions import MathText
from fairgames.ui.paper.options import DropDownOption, Option
from fairgames.ui.paper.pictures import IllustratedText, PaperDiagram, picture_beside

HANG = 13


def stage_choice(tallies: TallyModel, rules: Rules) -> tuple[int, str, list[Option]]:
    """The Tally page's stage, its name, and the option that changes it. With no choice, no name and no option."""
    if len(names := stage_names(rules)) < 2:
        return 0, "", []
    stage = min(tallies.stage, len(names) - 1)
    return stage, names[stage], [DropDownOption("Stage", names, stage, tallies.show_stage)]


def handout_blocks(work: Work[Handout]) -> Iterator[Block | None]:
    handout = yield from work
    yield Title(handout.title, handout.beneath)
    if handout.blanks:
        yield Blanks(handout.blanks)
    for section in handout.sections:
        if section.title:
            yield PaperHeading(section.title)
        for content, after in zip_longest(section.contents, section.contents[1:]):
            if isinstance(content, Exercise) and content is not section.contents[0]:
                yield Space()
            yield from _content(content, handout, leads=isinstance(after, Pictured | Listing))


def _content(content: Content, handout: Handout, *, leads: bool) -> Iterator[Block]:
    """One that `leads` is followed by a table or a diagram."""
    match content:
        case Opening():
            yield IllustratedText(content.paragraphs, picture_beside(content, handout))
            if content.caution:
                yield note(content.caution)
        case Prose():
            yield MathText(content.text, bold=content.strong, keep=content.leads)
        case Exercise():
            if content.text:
                yield MathText(content.text, keep=bool(leads or content.answer or content.lines), hang=HANG)
            if content.answer:
                yield MathText(content.answer, keep=leads, hang=HANG, answer=True)
            elif content.lines:
                yield Lines(content.lines, content.exact, keep=leads)
        case Pictured():
            yield PaperDiagram.of(content)
        case Listing():
            yield PaperForm(content)
        case _:
            assert_never(content)
