"""Games that hide their own answers, which stay hidden for as long as such a game is on show."""

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtWidgets import QApplication

from fairgames.models.window.fairground import Fairground
from fairgames.ui.kit.answers import answers
from fairgames.ui.window.panel import Panels
from fairgames.ui.window.tabs import MY_GAMES, SCHOOL_FAIR


class Mysteries(QObject):
    """Tells `answers` when the tab in front holds such a game: in My games, or as a stall."""

    def __init__(self, tabs: Panels, fairground: Fairground) -> None:
        super().__init__(tabs)
        self._tabs, self._fairground = tabs, fairground
        self._told: str | None = None
        tabs.currentChanged.connect(self._follow_tab)
        for tab in (MY_GAMES, SCHOOL_FAIR):
            answers().forget_reveal(tab.name)
        self._follow_tab()

    @Slot()
    def _follow_tab(self) -> None:
        panel, once = self._tabs.panel, Qt.ConnectionType.UniqueConnection
        if panel.tab is MY_GAMES:
            self._fairground.custom.game_replaced.connect(self._cover_again, once)
        if panel.tab is MY_GAMES or panel.tab is SCHOOL_FAIR:
            panel.model.changed.connect(self._follow, once)
        self._follow()

    @Slot()
    def _follow(self) -> None:
        tab, fairground = self._tabs.panel.tab, self._fairground
        games: list[object] = [fairground.custom.rules] if tab is MY_GAMES else []
        games += [stall.rules for stall in fairground.fairs.fair.stalls] if tab is SCHOOL_FAIR else []
        mystery = tab.name if any(getattr(rules, "hide_answers", False) for rules in games) else ""
        # A preview may still show the game that a file, opened from outside, has just put behind another tab.
        if mystery != self._told and (games or not QApplication.activeModalWidget()):
            self._told = mystery
            answers().show_mystery(mystery)

    @Slot()
    def _cover_again(self) -> None:
        answers().forget_reveal(MY_GAMES.name)
        self._told = None
