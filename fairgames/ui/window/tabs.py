"""The tabs and their pages. A page's module is imported when it is first shown, to keep the start quick."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from fairgames.ui.pages.names import PageName
from fairgames.ui.pages.page import Page

if TYPE_CHECKING:
    from fairgames.models.play.game import GameModel
    from fairgames.models.window.fairground import Fairground, TabModel

Build = Callable[["Fairground"], Page]
GameOf = Callable[["Fairground"], "GameModel[Any]"]

PAGE_MANUALS: dict[str, str] = {
    PageName.TALLY: "classroom.md",
    PageName.ODDS: "odds.md",
    PageName.QUESTIONS: "questions.md",
    PageName.SIMULATE: "odds.md",
    PageName.STALL: "stall.md",
}
CUSTOM_MANUALS: dict[str, str] = {PageName.PLAY: "playing.md", PageName.RULES: "building-games.md"}


class Tab(NamedTuple):
    """The description of a tab: its name, its page of the manual, and how to build its model and pages."""

    name: str
    manual: str
    model: Callable[["Fairground"], "TabModel"]
    pages: dict[str, Build]
    kind: str = ""
    """The kind of game that the tab plays, as rules files name it, if it plays one."""

    def help_for(self, page: str) -> str:
        if self is MY_GAMES and page in CUSTOM_MANUALS:
            return CUSTOM_MANUALS[page]
        return PAGE_MANUALS.get(page, self.manual)


def _game_tab(name: str, kind: str, play: Build, rules: Build, more: dict[str, Build] | None = None) -> Tab:
    """Every kind of game has the same Tally, Odds and Simulate pages, and a page of the manual named after it."""

    def game(fairground: "Fairground") -> "GameModel[Any]":
        return fairground.model_of(kind)

    shared: dict[str, Build] = {
        PageName.TALLY: partial(_tally, game),
        PageName.ODDS: partial(_odds, game),
        PageName.SIMULATE: partial(_simulate, game),
    }
    return Tab(name, f"{kind}.md", game, {PageName.PLAY: play, **shared, PageName.RULES: rules, **(more or {})}, kind)


def _tally(game: GameOf, fairground: "Fairground") -> Page:
    from fairgames.ui.lesson.tally_page import TallyPage
    from fairgames.ui.window.papers import game_papers

    return TallyPage(
        fairground.tallies[game(fairground)], partial(game_papers, fairground, game(fairground), PageName.TALLY)
    )


def _odds(game: GameOf, fairground: "Fairground") -> Page:
    from fairgames.ui.odds.exact import OddsPage

    return OddsPage(fairground.odds[game(fairground)])


def _simulate(game: GameOf, fairground: "Fairground") -> Page:
    from fairgames.ui.odds.simulate import SimulatePage

    return SimulatePage(game(fairground), fairground.simulations[game(fairground)])


def _sweepstakes_play(fairground: "Fairground") -> Page:
    from fairgames.ui.sweepstakes.play import SweepstakesPlay

    return SweepstakesPlay(fairground.sweepstakes)


def _sweepstakes_rules(fairground: "Fairground") -> Page:
    from fairgames.ui.rules.sweepstakes import SweepstakesRules

    return SweepstakesRules(fairground.sweepstakes)


def _stall(fairground: "Fairground") -> Page:
    from fairgames.ui.fair.sweepstakes_stall import StallPage

    return StallPage(fairground.sweepstakes, fairground.stall)


def _chuck_a_luck_play(fairground: "Fairground") -> Page:
    from fairgames.ui.chuck_a_luck.play import ChuckALuckPlay

    return ChuckALuckPlay(fairground.chuck_a_luck)


def _chuck_a_luck_rules(fairground: "Fairground") -> Page:
    from fairgames.ui.rules.chuck_a_luck import ChuckALuckRules

    return ChuckALuckRules(fairground.chuck_a_luck)


def _two_up_play(fairground: "Fairground") -> Page:
    from fairgames.ui.two_up.play import TwoUpPlay

    return TwoUpPlay(fairground.two_up)


def _two_up_rules(fairground: "Fairground") -> Page:
    from fairgames.ui.rules.two_up import TwoUpRules

    return TwoUpRules(fairground.two_up)


def _marks(fairground: "Fairground") -> Page:
    from fairgames.ui.marks.page import MarksPage

    return MarksPage(fairground.marks)


def _library(fairground: "Fairground") -> Page:
    from fairgames.ui.library.page import LibraryPage

    return LibraryPage(fairground)


def _custom_play(fairground: "Fairground") -> Page:
    from fairgames.ui.custom.play import CustomPlay

    return CustomPlay(fairground.custom)


def _questions(fairground: "Fairground") -> Page:
    from fairgames.models.questions.model import QuestionsModel
    from fairgames.ui.questions.page import QuestionsPage

    return QuestionsPage(QuestionsModel(fairground.custom))


def _custom_rules(fairground: "Fairground") -> Page:
    from fairgames.ui.rules.custom.page import CustomRules

    return CustomRules(fairground.custom)


def _stalls(fairground: "Fairground") -> Page:
    from fairgames.ui.fair.stalls import StallsPage
    from fairgames.ui.kit.dialogs import tell

    page = StallsPage(fairground)
    fairground.fairs.told.connect(partial(tell, page))
    return page


def _shopping(fairground: "Fairground") -> Page:
    from fairgames.ui.fair.shopping import ShoppingPage

    return ShoppingPage(fairground.fairs)


def _count_up(fairground: "Fairground") -> Page:
    from fairgames.ui.fair.count_up import CountUpPage

    return CountUpPage(fairground.fairs)


_CUSTOM = _game_tab("My games", "custom", _custom_play, _custom_rules)
_PAGES = [(PageName.LIBRARY, _library), *_CUSTOM.pages.items()]
_PAGES.insert(list(dict(_PAGES)).index(PageName.SIMULATE), (PageName.QUESTIONS, _questions))
MY_GAMES = _CUSTOM._replace(manual="library.md", pages=dict(_PAGES))
MARKS = Tab("Test results", "test-results.md", lambda it: it.marks, {PageName.RESULTS: _marks})
SCHOOL_FAIR = Tab(
    "School fair",
    "school-fair.md",
    lambda it: it.fairs,
    {PageName.STALLS: _stalls, PageName.SHOPPING_LIST: _shopping, PageName.COUNT_UP: _count_up},
)
TABS = (
    _game_tab("Sweepstakes", "sweepstakes", _sweepstakes_play, _sweepstakes_rules, {PageName.STALL: _stall}),
    _game_tab("Chuck-a-luck", "chuck-a-luck", _chuck_a_luck_play, _chuck_a_luck_rules),
    _game_tab("TwoUP", "two-up", _two_up_play, _two_up_rules),
    MARKS,
    MY_GAMES,
    SCHOOL_FAIR,
)
