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
from fairgames.store.versions import PrintedSheet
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
    rules = game.rules
    stage, _, options = stage_choice(tallies, rules)
    options += [
        DropDownOption("Level", [level.capitalize() for level in LEVELS], LEVELS.index(model.level), model.set_level),
        sheet_option(model),
    ]
    other, library = _second_as_own(rules) if model.second else None, game.library
    if other and not any(it.title == other.title and library.rules(it.id) == other for it in library.own_games()):
        options.append(ButtonOption("Add its game to the Library", partial(library.file, other)))
    shown = sheets.on_screen(model.setting(stage))
    sheet = sheets.answered(shown) if key else shown
    # The foot of each page is how a teacher tells the piles apart, and a file's name the same.
    marks = [] if sheet.level == "core" else [sheet.level[0].upper()]
    if sheet.second or sheet.edition > 1:
        marks.append(f"{'B' if sheet.second else 'A'}{sheet.edition}")
    title = " ".join([sheet.rules.title, "answer key" if key else "worksheet", *marks])
    handout, issued = partial(_handout, sheet, key), partial(sheets.hand_out, sheet, key=key)
    paper = Paper(title, handout_blocks(handout()), options=options, issued=issued, handout=handout, filled=True)
    if key:
        which = sheets.options(shown)
        return paper._replace(
            options=[*which, *(options if sheet == shown else ())],
            subject=[option.choices for option in which],
            concealed=answers().hidden,
            notice=sheets.notice(shown),
        )
    model.refresh(stage)
    return paper._replace(editor=QuestionsOption(model))


def sheet_option(model: WorksheetModel) -> DropDownOption:
    second = "B, of the same game" if second_game(model.game.rules) == model.game.rules else "B, with other numbers"
    return DropDownOption("Sheet", ["A", second], model.second, model.set_sheet)


def _second_as_own(rules: Rules) -> Rules | None:
    """Sheet B's game, for pupils who play it on screen. None if it is Sheet A's."""
    if (other := second_game(rules)) == rules:
        return None
    return replace(other, title=rules.title[: LONGEST_TITLE - len(_SECOND)] + _SECOND, worksheet=AS_USUAL)


def _handout(sheet: PrintedSheet, key: bool) -> Work[Handout]:
    from fairgames.lesson.papers.worksheet import worksheet

    setting = Setting(sheet.stage, sheet.level, sheet.second)
    return (yield from worksheet(sheet.rules, setting, key=key, edition=sheet.edition))
