"""The Library page: every game, ready-made or the user's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer, Slot
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShortcut, QShowEvent, QUndoStack
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QTabWidget

from fairgames.common.errors import InputError
from fairgames.common.words import isolated
from fairgames.games.custom.game import CustomGame, starter_game
from fairgames.models.kit.home_currency import home_currency
from fairgames.models.library.model import Game
from fairgames.models.library.shelves import Shelves
from fairgames.models.window.fairground import Fairground
from fairgames.ui.kit.dialogs import choose_file, tell
from fairgames.ui.kit.layout import STRETCH, button, fill_page, order_tabs, row
from fairgames.ui.kit.name_dialog import ask_name
from fairgames.ui.kit.text import label, named
from fairgames.ui.library.cards import Cards
from fairgames.ui.pages.names import PageName
from fairgames.ui.pages.page import Page, SaveOffer
from fairgames.ui.pieces.motion import ENTER_KEYS
from fairgames.ui.rules.files import save_game
from fairgames.ui.starts.menu import starts_button

_Keys = QKeySequence.StandardKey


class LibraryPage(Page):
    """The page on which games are found, opened, copied and removed."""

    def __init__(self, fairground: Fairground) -> None:
        super().__init__()
        self._fairground, self._library = fairground, fairground.library
        self._chosen = ""
        self._unmeant = ""
        """A game that is chosen, but not by the user on this visit."""
        self._own: set[str] = set()
        self._was_open = ""
        self._shelves = Shelves(self._library, self)
        self._cards = Cards(self._shelves)
        self._search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search")
        self._topic = named(QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents), "Topic")
        self._none = label("No game matches that. Try fewer words, or choose New game.", "hint", wrap=True)
        self._title = label(role="strong")
        self._title.setMinimumWidth(1)
        self._any_game = [
            button("Open", partial(self._act, self._open)),
            button("Copy", partial(self._act, self._copy), tip="Make a copy of your own"),
            button("Save…", partial(self._act, self._save), tip="Save it as a file, to send or keep"),
        ]
        self._own_game = [
            button("Rename…", partial(self._act, self._rename)),
            button("Remove", partial(self._act, self._remove)),
        ]
        new = button("New game", self._new_game, "primary", tip="Build a game of your own")
        opening = button("Open a file…", lambda: choose_file(self))
        top = row(new, starts_button(fairground), opening, STRETCH, self._topic, (self._search, 1))
        bottom = row((self._title, 1), *self._own_game, *self._any_game, gap=6)
        fill_page(self, top, self._none, (self._cards, 1), bottom)
        order_tabs(top)
        self.setTabOrder(self._search, self._cards)

        self._refreshing = QTimer(self, singleShot=True, interval=0)
        self._refreshing.timeout.connect(self._refresh)
        self._library.changed.connect(self._refreshing.start)
        self._following = QTimer(self, singleShot=True, interval=0)
        self._following.timeout.connect(self._follow_choice)
        fairground.game_opened.connect(self._settle_choice)
        self._cards.pressed.connect(self._mean_choice)
        self._search.textChanged.connect(self._narrow)
        self._topic.activated.connect(self._narrow)
        self._shelves.modelReset.connect(self._choose_again)
        self._cards.selectionModel().currentChanged.connect(self._show_chosen)
        self._cards.opened.connect(self._any_game[0].click)
        self._cards.typed.connect(self._search_for)
        self._cards.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._cards.customContextMenuRequested.connect(self._offer_menu)
        QShortcut(QKeySequence(_Keys.Find), self, partial(self._search_for, ""))
        QShortcut(QKeySequence(_Keys.New), self, self._new_game)

    def own_undo_stack(self) -> QUndoStack:
        return self._library.undo_stack

    def own_save(self) -> SaveOffer:
        return SaveOffer("Save game…", partial(self._act, self._save))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._choose_open_game()
        self._settle_choice()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._following.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the search box and the cards leave."""
        rename, remove = self._own_game
        if event.key() == Qt.Key.Key_Escape:
            self._search.clear()
        elif event.key() in ENTER_KEYS and self._search.hasFocus():
            # After `returnPressed` the key would travel on, and play the game that it had opened.
            self._any_game[0].click()
        elif event.key() == Qt.Key.Key_Down and self._search.hasFocus():
            self._cards.setFocus(Qt.FocusReason.TabFocusReason)
        elif event.key() == Qt.Key.Key_F2:
            rename.click()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self._cards.hasFocus():
            remove.click()
        else:
            super().keyPressEvent(event)

    @Slot()
    def _refresh(self) -> None:
        # The library changes at each key pressed on a Rules page.
        if self.isVisible():
            topic = self._topic.currentData()
            # The newest arrival is what the user has just made, or brought back with Undo.
            own = [game.id for game in self._library.own_games()]
            self._chosen = next((game for game in own if game not in self._own), self._chosen)
            self._own = set(own)
            self._shelves.refresh()
            self._topic.clear()
            self._topic.addItem("All games", "")
            for each in self._shelves.topics:
                self._topic.addItem(each, each)
            self._topic.setCurrentIndex(max(0, self._topic.findData(topic)))

    def _choose_open_game(self) -> None:
        """The one that Play and Rules show, if that has changed since the last visit."""
        model = self._fairground.custom
        if model.game_id != self._was_open:
            self._chosen = self._was_open = model.game_id
            self._choose_again()
            if model.game_id == model.default_game:  # a newcomer should see the list from its start
                self._cards.scrollToTop()
            else:  # on a first visit the cards have yet to get their width
                QTimer.singleShot(0, self, lambda: self._cards.scrollTo(self._cards.currentIndex()))

    @Slot()
    def _settle_choice(self) -> None:
        self._unmeant = game.id if (game := self._cards.game) else ""

    @Slot()
    def _mean_choice(self) -> None:
        self._unmeant = ""

    @Slot()
    def _follow_choice(self) -> None:
        """Whoever chooses a game and then turns to Play or Rules means that game."""
        game, pages = self._cards.game, self.parentWidget()
        while pages and not isinstance(pages, QTabWidget):
            pages = pages.parentWidget()
        turned = pages and pages.isVisible() and not self.isVisible()
        if turned and game and game.kind == CustomGame.game and game.id != self._unmeant:
            self._act(lambda chosen: self._fairground.open_game(chosen.id, ""))

    @Slot()
    def _narrow(self) -> None:
        self._chosen = ""
        self._shelves.narrow(self._search.text(), self._topic.currentData())
        self._settle_choice()

    @Slot(str)
    def _search_for(self, text: str) -> None:
        self._search.setFocus()
        self._search.selectAll()
        if text:
            self._search.insert(text)

    @Slot()
    def _choose_again(self) -> None:
        self._none.setVisible(not self._shelves.rows)
        self._cards.setCurrentIndex(self._shelves.index_of(self._chosen))
        self._show_chosen()

    @Slot()
    def _show_chosen(self) -> None:
        game = self._cards.game
        self._chosen = game.id if game else ""
        self._title.setText(isolated(game.title) if game else "")
        for each in self._any_game:
            each.setEnabled(bool(game))
        for each in self._own_game:
            each.setEnabled(own := bool(game and not game.ready_made))
            each.setVisible(own)

    @Slot(QPoint)
    def _offer_menu(self, spot: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for each in (*self._any_game, *self._own_game):
            menu.addAction(each.text(), each.click).setEnabled(each.isEnabled())
        menu.popup(self._cards.viewport().mapToGlobal(spot))

    def _act(self, action: Callable[[Game], object]) -> None:
        if game := self._cards.game:
            try:
                action(game)
            except InputError as error:
                tell(self, str(error))

    @Slot()
    def _new_game(self) -> None:
        self._fairground.open_rules(starter_game(home_currency().currency), PageName.RULES)

    def _open(self, game: Game) -> None:
        self._fairground.open_game(game.id, PageName.PLAY)

    def _copy(self, game: Game) -> None:
        copy = self._library.copy(game.id)
        self._search.clear()
        self._topic.setCurrentIndex(0)
        self._narrow()
        self._chosen = copy
        self._refresh()
        self._cards.setFocus()

    def _save(self, game: Game) -> None:
        save_game(self, self._library, game.id)

    def _rename(self, game: Game) -> None:
        ask_name(self, "Rename game", game.title, partial(self._library.rename, game.id))

    def _remove(self, game: Game) -> None:
        place = self._cards.currentIndex().row()
        rest = (shelved.game for shelved in self._shelves.rows[place + 1 :])
        self._chosen = next((other.id for other in rest if other), "")
        self._library.remove(game.id)
        self._refresh()
        self._cards.setFocus()
