"""The papers that each game offers. Their modules load on use, to keep the start quick."""

from functools import cache, partial
from typing import TYPE_CHECKING, Any

from fairgames.models.play.game import GameModel
from fairgames.models.window.fairground import Fairground
from fairgames.ui.lesson.handed_out import SheetChoice
from fairgames.ui.pages.names import PageName
from fairgames.ui.paper.paper import Paper, PaperOffer

if TYPE_CHECKING:
    from fairgames.models.lesson.open_report import OpenReport
    from fairgames.ui.cut_outs.paper import CutOutPaper


def game_papers(fairground: Fairground, game: GameModel[Any], page: str) -> list[PaperOffer]:
    """The first is the one that suits `page`."""
    sheets = SheetChoice(game)
    lesson = [
        PaperOffer("Worksheet", partial(_worksheet, fairground, game, sheets, key=False)),
        PaperOffer("Answer key", partial(_worksheet, fairground, game, sheets, key=True)),
    ]
    # One report is open for as long as these offers are.
    report = cache(partial(_open_report, fairground, game))
    project = PaperOffer("Project report", lambda: _project(fairground, game, report()))
    offers = [*lesson, project] if page in (PageName.LIBRARY, PageName.PLAY, PageName.TALLY) else [project, *lesson]
    offers += _cut_outs(game)
    if game is fairground.sweepstakes:
        offers.insert(
            0 if page == PageName.PLAY else len(offers), PaperOffer("Sweepstakes report", partial(_entry, fairground))
        )
    return offers


def _worksheet(fairground: Fairground, game: GameModel[Any], sheets: SheetChoice, *, key: bool) -> Paper:
    from fairgames.ui.lesson.papers import worksheet_paper

    return worksheet_paper(fairground.tallies[game], key=key, sheets=sheets)


def _cut_outs(game: GameModel[Any]) -> list[PaperOffer]:
    """Nothing, where ordinary coins, dice and cards are enough for both sheets."""
    from fairgames.lesson.papers.cut_outs import has_cut_outs
    from fairgames.lesson.papers.second_sheet import second_game

    paper = cache(partial(_cut_out_paper, game))
    needed = has_cut_outs(game.rules) or has_cut_outs(second_game(game.rules))
    return [PaperOffer("Cut-outs", lambda: paper().make())] if needed else []


def _cut_out_paper(game: GameModel[Any]) -> "CutOutPaper":
    from fairgames.ui.cut_outs.paper import CutOutPaper

    return CutOutPaper(game)


def _open_report(fairground: Fairground, game: GameModel[Any]) -> "OpenReport":
    from fairgames.ui.lesson.report_paper import open_report

    return open_report(fairground, game)


def _project(fairground: Fairground, game: GameModel[Any], report: "OpenReport") -> Paper:
    from fairgames.ui.lesson.report_paper import project_paper

    return project_paper(fairground, game, report)


def _entry(fairground: Fairground) -> Paper:
    from fairgames.ui.sweepstakes import report_paper as entry

    return entry.paper(fairground.sweepstakes)
