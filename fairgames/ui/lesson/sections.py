"""What the classroom papers share: the choice of a stage, and their sections as blocks to print."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from fairgames.games.rules import Rules
from fairgames.lesson.kinds import stage_names
from fairgames.lesson.papers.parts import Content, Exercise, Opening, Pictured, Prose, Section
from fairgames.models.lesson.tally import TallyModel
from fairgames.sheets.sheet import Listing
from fairgames.ui.kit.theme import LIGHT
from fairgames.ui.paper.blocks import Block, PaperHeading, Text, note
from fairgames.ui.paper.forms import Lines, PaperForm
from fairgames.ui.paper.options import DropDownOption, Option
from fairgames.ui.paper.pictures import IllustratedText, PaperDiagram
from fairgames.ui.pieces.spread import Shown


def stage_choice(tallies: TallyModel, rules: Rules) -> tuple[int, str, list[Option]]:
    """The Tally page's stage, its name, and the option that changes it. With no choice, no name and no option."""
    if len(names := stage_names(rules)) < 2:
        return 0, "", []
    stage = min(tallies.stage, len(names) - 1)
    return stage, names[stage], [DropDownOption("Stage", names, stage, tallies.show_stage)]


def section_blocks(sections: Iterable[Section], picture: Sequence[Shown]) -> Iterator[Block]:
    for section in sections:
        yield PaperHeading(section.title)
        for content in section.contents:
            yield from _content(content, picture)


def _content(content: Content, picture: Sequence[Shown]) -> Iterator[Block]:
    match content:
        case Opening():
            yield IllustratedText(content.paragraphs, picture)
            if content.caution:
                yield note(content.caution)
        case Prose():
            yield Text(content.text, bold=content.strong, keep=content.leads)
        case Exercise():
            if content.text:
                yield Text(content.text, keep=True)
            if content.answer:
                yield Text(content.answer, colour=LIGHT.focus, keep=not content.lines)
            elif content.lines:
                yield Lines(content.lines)
        case Pictured():
            yield PaperDiagram(content.diagram, 12 if content.blank else 9)
        case Listing():
            yield PaperForm(content)
        case _:
            assert_never(content)
