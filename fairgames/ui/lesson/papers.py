"""The classroom papers of any game: a worksheet and its answer key."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSettings

from fairgames.common.words import isolated
from fairgames.games.rules import Rules
from fairgames.models.lesson.tally import TallyModel
from fairgames.models.odds.strategy import stated_strategy
from fairgames.sheets.words.stated import with_strategy
from fairgames.ui.kit.answers import answers
from fairgames.ui.lesson.handed_out import SheetChoice
from fairgames.ui.lesson.sections import section_blocks, stage_choice
from fairgames.ui.paper.blocks import Block, Title
from fairgames.ui.paper.forms import Blanks
from fairgames.ui.paper.options import DropDownOption
from fairgames.ui.paper.paper import AnswersHiddenError, Paper
from fairgames.ui.pieces.kinds import picture_of

GOES = (10, 20, 30, 36, 50, 60, 100)
USUAL_GOES = 30
_SETTING = "worksheet goes"


def worksheet_paper(tallies: TallyModel, *, key: bool, sheets: SheetChoice | None = None) -> Paper:
    if key and answers().hidden:
        raise AnswersHiddenError("The answers are hidden. Reveal them first, to see the answer key.")
    sheets = sheets or SheetChoice(tallies.game)
    rules = stated_strategy(tallies.game).of(sheets.rules if key else tallies.game.rules)
    stage, name, options = stage_choice(tallies, rules)
    options += sheets.options() if key else []
    goes = next((each for each in GOES if each == QSettings().value(_SETTING, USUAL_GOES, int)), USUAL_GOES)
    how_many = DropDownOption("Goes to play", list(map(str, GOES)), GOES.index(goes), _keep_goes)
    title = f"{rules.title} answer key" if key else f"{rules.title} worksheet"
    paper = Paper(title, _worksheet_blocks(rules, stage, name, goes, key), options=[*options, how_many], snug=True)
    return paper if key else paper._replace(issued=partial(sheets.hand_out, tallies.game.rules))


def _keep_goes(place: int) -> None:
    QSettings().setValue(_SETTING, GOES[place])


def _worksheet_blocks(rules: Rules, stage: int, name: str, goes: int, key: bool) -> Iterator[Block | None]:
    from fairgames.lesson.papers.worksheet import worksheet

    sections = yield from worksheet(rules, stage, goes, key=key)
    yield Title(
        isolated(rules.title),
        " · ".join(filter(None, ["Answer key" if key else "Worksheet", name, with_strategy(rules)])),
    )
    if not key:
        yield Blanks([("Name", 5, ""), ("Class", 2, ""), ("Date", 2.5, "")])
    picture = picture_of(rules, hidden=not key)
    yield from section_blocks(sections, picture[stage : stage + 1] if name else picture)
