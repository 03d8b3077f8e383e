"""Choosing a stall to add: from tiles while the fair is empty, and from a menu afterwards."""

from functools import cache, partial

from PySide6.QtCore import QSize, Qt, Signal, Slot
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from fairgames.common.errors import InputError
from fairgames.common.money import DOLLARS
from fairgames.common.words import isolated
from fairgames.fair.currencies import stall_in
from fairgames.fair.files.ready_stalls import READY_SALES, READY_STALLS, ready_stall
from fairgames.fair.selling import blank_sales
from fairgames.fair.stall import Stall
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.models.fair.sources import has_amounts, library_stall, ready_for, stall_games
from fairgames.models.library.model import Game
from fairgames.models.window.fairground import Fairground
from fairgames.ui.fair.tombola import ask_for_tombola
from fairgames.ui.kit.dialogs import choose_file, confirm, mention, tell
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, add_submenu, button, column, empty_menu
from fairgames.ui.kit.text import label, tip
from fairgames.ui.pieces.stalls import picture_icon

COMMONEST = (*READY_STALLS[:6], *READY_SALES[:4])


def _icon(name: str) -> QIcon:
    # The prize wheel's sign shows the game's own wheel.
    return picture_icon("wheel" if name == "prize-wheel" else ready_stall(name, DOLLARS).settings.sign.picture)


def _with_mnemonic(title: str, taken: set[str]) -> str:
    """At its first letter that is free, which joins those `taken`."""
    place = next((place for place, letter in enumerate(title.lower()) if letter not in taken), 0)
    taken.add(title[place].lower())
    return f"{title[:place]}&{title[place:]}"


class AddMenu(QMenu):
    """The menu that adds a stall: a ready-made one, a game from the Library, or a file."""

    line_wanted = Signal()

    def __init__(self, page: QWidget, fairground: Fairground) -> None:
        super().__init__(page)
        self.icon_of = cache(_icon)
        self._page, self._fairground, self._model = page, fairground, fairground.fairs
        self.library = QMenu("From the &Library", self)
        self.library.aboutToShow.connect(self._list_library)
        self.aboutToShow.connect(self._list)

    def add_ready(self, name: str) -> None:
        self.add(ready_for(self._model.fair, name))

    def add_sales(self) -> None:
        self.add(blank_sales(self._model.fair.currency))

    def add_tombola(self) -> None:
        ask_for_tombola(self._page, self._model.fair.currency, self.add)

    def add_game(self, game: Game) -> None:
        try:
            stall = library_stall(self._fairground.library, self._fairground.stall, game)
        except InputError as error:
            tell(self._page, f"{isolated(game.title)} cannot be a stall. {error}")
            return
        theirs, ours = stall.currency, self._model.fair.currency

        def add() -> None:
            mention(self._page, "The stall has its own copy of the rules: see This stall ▸ Change its rules.")
            self.add(stall_in(stall, ours), pricing=not stall.price)

        if theirs == ours or not has_amounts(stall):
            add()
        else:
            question = f"{isolated(stall.title)} is in {theirs.code}, and this fair in {ours.code}."
            detail = f"Nothing is converted: {theirs.short(5_00)} becomes {ours.short(5_00)}. Check each amount."
            confirm(self._page, question, detail, "Keep the numbers", add)

    def add(self, stall: Stall, *, pricing: bool = False) -> None:
        try:
            self._model.add_stall(stall, pricing=pricing)
        except InputError as error:
            tell(self._page, str(error))

    @Slot()
    def _list(self) -> None:
        if self.isEmpty():
            taken = set("sotlf -")
            for names in (READY_STALLS, READY_SALES):
                for name in names:
                    title = _with_mnemonic(ready_stall(name, DOLLARS).title, taken)
                    self.addAction(_icon(name), title, partial(self.add_ready, name))
                self.addSeparator()
            self.addAction("&Something else to sell", self.add_sales)
            self._line = self.addAction("&Other money: entry, a sponsor, a licence", self.line_wanted.emit)
            self.addAction("&Tombola from the prizes I have…", self.add_tombola)
            self.addMenu(self.library)
            self.addAction("From a &file…", partial(choose_file, self._page))
        # A line of money is shown in the budget, which an empty fair has not got.
        self._line.setVisible(bool(self._model.stall))

    @Slot()
    def _list_library(self) -> None:
        empty_menu(self.library)
        topics: dict[str, QMenu] = {}
        for game in stall_games(self._fairground.library):
            # A lesson's topic says nothing to someone who is looking for a sweepstakes.
            topic = "Sweepstakes" if game.kind == Sweepstakes.game else game.topic
            if game.ready_made and topic not in topics:
                topics[topic] = add_submenu(self.library, topic)
            menu = topics[topic] if game.ready_made else self.library
            menu.addAction(game.title.replace("&", "&&"), partial(self.add_game, game))


class _Tile(QToolButton):
    """A button for one kind of stall, which Enter presses too."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class StallTiles(QWidget):
    """What an empty fair shows: a tile for each of the commonest stalls, and the menu of them all."""

    def __init__(self, menu: AddMenu) -> None:
        super().__init__()
        tiles = []
        for name in COMMONEST:
            stall, tile = ready_stall(name, DOLLARS), _Tile()
            tile.setProperty("role", "tile")
            tile.setText(stall.title)
            tile.setToolTip(tip(getattr(stall.rules, "about", "")))
            tile.setIcon(menu.icon_of(name))
            tile.setIconSize(QSize(200, 140))
            tile.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            tile.setCursor(Qt.CursorShape.PointingHandCursor)
            tile.clicked.connect(partial(menu.add_ready, name))
            tiles.append(tile)
        more = button("More stalls", tip="Other games, things to sell, a game from the Library, or a file")
        more.setMenu(menu)
        others = more, button("Tombola from the prizes I have…", menu.add_tombola)
        self.setLayout(
            column(
                label(
                    "Check the currency above and say how many are coming, then choose your first stall.",
                    "answer",
                    wrap=True,
                ),
                label("You get what to buy and what it should raise. Every price and prize can be changed.", wrap=True),
                flow(*tiles, gap=10),
                flow(*others, gap=10),
                STRETCH,
            )
        )
