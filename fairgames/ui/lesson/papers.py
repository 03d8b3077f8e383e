"""The classroom papers of any game: a worksheet and its answer key."""

from functools import partial

from msgspec.structs import replace

from fairgames.common.names import LONGEST_TITLE
from fairgames.common.work import Work
from fairgames.games.rules import Rules
from fairgames.games.worksheet import AS_USUAL, LEVELS
from fairgames.lesson.papers.parts import Handout
from fairgames.lesson.papers.second_sheet import second_game
from fairgames.lesson.papers.tasks.task import Setting
from fairgames.models.lesson.tally import TallyModel
from fairgames.models.lesson.worksheet import WorksheetModel, worksheet_of
from fairgames.ui.kit.answers import answers
from fairgames.ui.lesson.handed_out import SheetChoice
from fairgames.ui.lesson.question_editor import QuestionsOption
from fairgames.ui.lesson.sections import handout_blocks, stage_choice
from fairgames.ui.paper.options import ButtonOption, DropDownOption
from fairgames.ui.paper.paper import Paper

_SECOND = " (Sheet B)"


def worksheet_paper(tallies: TallyModel, *, key: bool, sheets: SheetChoice | None = None) -> Paper:
    game, model = tallies.game, worksheet_of(tallies.game)
    sheets = sheets or SheetChoice(game)
    rules = sheets.rules if key else game.rules
    stage, _, options = stage_choice(tallies, rules)
    options += [
        DropDownOption("Level", [level.capitalize() for level in LEVELS], LEVELS.index(model.level), model.set_level),
        sheet_option(model),
    ]
    other, library = _second_as_own(rules) if model.second else None, game.library
    if other and not any(it.title == other.title and library.rules(it.id) == other for it in library.own_games()):
        options.append(ButtonOption("Add its game to the Library", partial(library.file, other)))
    setting = model.setting(stage)
    # The foot of each page is how a teacher tells the piles apart.
    marks = [*([] if model.level == "core" else [model.level[0].upper()]), *(["B"] if model.second else [])]
    title = " ".join([rules.title, "answer key" if key else "worksheet", *marks])
    handout = partial(_handout, rules, setting, key)
    paper = Paper(title, handout_blocks(handout()), options=options, handout=handout, filled=True)
    if key:
        return paper._replace(options=[*options, *sheets.options()], concealed=answers().hidden)
    model.refresh(stage)
    return paper._replace(editor=QuestionsOption(model), issued=partial(sheets.hand_out, rules))


def sheet_option(model: WorksheetModel) -> DropDownOption:
    return DropDownOption("Sheet", ["A", "B, with other numbers"], model.second, model.set_sheet)


def _second_as_own(rules: Rules) -> Rules | None:
    """Sheet B's game, for pupils who play it on screen. None if it is Sheet A's."""
    if (other := second_game(rules)) == rules:
        return None
    return replace(other, title=rules.title[: LONGEST_TITLE - len(_SECOND)] + _SECOND, worksheet=AS_USUAL)


def _handout(rules: Rules, setting: Setting, key: bool) -> Work[Handout]:
    from fairgames.lesson.papers.worksheet import worksheet

    return (yield from worksheet(rules, setting, key=key))
