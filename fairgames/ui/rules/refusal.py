"""The notice that a page was left with a change that is not in force."""

from PySide6.QtCore import QObject, SignalInstance, Slot
from PySide6.QtWidgets import QWidget

from fairgames.common.errors import RulesError, place_words
from fairgames.common.words import isolated
from fairgames.ui.kit.host import host_of


class RefusalNotice(QObject):
    """A page's notice of a refused change. It stays until it is withdrawn, or another game is opened."""

    def __init__(self, page: QWidget, game_switched: SignalInstance) -> None:
        super().__init__(page)
        self._page, self._text = page, ""
        game_switched.connect(self.withdraw)

    def tell(self, title: str, fault: RulesError, where: str = "") -> None:
        where = where or place_words(fault.place[:2])
        self._text = f"One change to “{isolated(title)}” is not in force ({where}): {fault.cause}"
        if host := host_of(self._page):
            host.tell(self._text)

    @Slot()
    def withdraw(self) -> None:
        if self._text and (host := host_of(self._page)):
            host.withdraw(self._text)
        self._text = ""
