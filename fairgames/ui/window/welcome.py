"""Shows a player, a teacher and a fair organiser where to begin, until they have chosen or dismissed it."""

from functools import partial

from PySide6.QtCore import QSettings, Signal, Slot

from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import button
from fairgames.ui.kit.notice import Notice
from fairgames.ui.pages.names import PageName
from fairgames.ui.window.panel import Panels
from fairgames.ui.window.tabs import MY_GAMES, SCHOOL_FAIR, Tab

AGAINST_THE_COMPUTER = "ready/two-player-pig"
TO_TEACH = "The answers are now hidden from the class. Open a game, then its Tally page, for worksheets and results."


class Welcome(Notice):
    """The notice that offers a new user somewhere to begin."""

    game_chosen = Signal(str, str)
    """A game of the library, and the page to show it on."""

    def __init__(self, tabs: Panels) -> None:
        play = button("Play the computer", self._play, "small", tip="A game of dice and nerve")
        teach = button("Teach a lesson", self._teach, "small", tip="Choose or build a game")
        plan = button("Plan a school fair", partial(self._lead_to, SCHOOL_FAIR), "small", tip="Price and stock stalls")
        super().__init__("Welcome", play, teach, plan)
        self._tabs, self._choices = tabs, (play, teach, plan)

    def greet(self) -> None:
        if not QSettings().value("welcomed", False, bool):
            self.tell("Welcome! Click a piece to play, or:")

    @Slot()
    def dismiss(self) -> None:
        QSettings().setValue("welcomed", True)
        super().dismiss()

    def _lead_to(self, tab: Tab) -> None:
        self.dismiss()
        self._tabs.show_tab(tab).setCurrentIndex(0)

    @Slot()
    def _play(self) -> None:
        self.dismiss()
        self.game_chosen.emit(AGAINST_THE_COMPUTER, PageName.PLAY)

    @Slot()
    def _teach(self) -> None:
        answers().hide()
        self._lead_to(MY_GAMES)
        for choice in self._choices:
            choice.hide()
        self.tell(TO_TEACH)
        self._tabs.page_changed.connect(self._follow_teacher)

    @Slot()
    def _follow_teacher(self) -> None:
        if self.isVisible() and self._tabs.panel.page_name not in (PageName.LIBRARY, PageName.PLAY):
            self.dismiss()
