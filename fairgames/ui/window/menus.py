"""The menu bar. File and Edit act on the tab that is showing."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Slot
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from fairgames.games.rules import Rules
from fairgames.models.window.fairground import Fairground
from fairgames.ui.kit.dialogs import confirm, put_out, recent_files
from fairgames.ui.kit.host import Host
from fairgames.ui.pages.names import PageName
from fairgames.ui.pages.page import SaveOffer
from fairgames.ui.window.opening import FileOpener
from fairgames.ui.window.panel import Panels
from fairgames.ui.window.paper_menu import PaperMenu
from fairgames.ui.window.undo_actions import UndoActions
from fairgames.ui.window.view_menu import ViewMenu

if TYPE_CHECKING:
    from fairgames.ui.window.manual import Manual

_Keys = QKeySequence.StandardKey


class Menus(QObject):
    """The window's menus, and what their items do."""

    def __init__(self, window: Host, file: QMenu, tabs: Panels, fairground: Fairground, opener: FileOpener) -> None:
        super().__init__(window)
        self._window, self._tabs, self._fairground, self._opener = window, tabs, fairground, opener
        self._manual: Manual | None = None
        bar = window.menuBar()
        bar.setAccessibleName("Menus")

        file.addAction("&Open…", QKeySequence(_Keys.Open), opener.choose)
        self._recent = file.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        self._presets = file.addMenu("Pr&esets")
        self._presets.aboutToShow.connect(self._list_presets)
        self._save = file.addAction("&Save…", QKeySequence(_Keys.Save), self._save_tab)
        file.addSeparator()
        self.recently_removed = file.addAction("Recently re&moved")
        file.addSeparator()
        self.papers = PaperMenu(file, tabs, fairground)
        file.addSeparator()
        file.addAction("&Quit", QKeySequence("Ctrl+Q"), window.close).setMenuRole(QAction.MenuRole.QuitRole)

        edit = bar.addMenu("&Edit")
        undoing = UndoActions(tabs, self)
        edit.addActions([undoing.undo, undoing.redo])
        edit.addSeparator()
        edit.addAction("&Copy", QKeySequence(_Keys.Copy), self._copy)
        edit.addAction("&Paste", QKeySequence(_Keys.Paste), self._paste)
        edit.addSeparator()
        edit.addAction("Currency for &new games…", self._ask_currency)

        play = bar.addMenu("&Play")
        play.addAction("Set &seed…", QKeySequence("Ctrl+R"), self._ask_seed)
        self._reset = play.addAction("&Reset", self._reset_game)
        play.addAction("Start &afresh…", self._ask_to_start_afresh)

        bar.addMenu(view := ViewMenu(window, tabs))

        help_ = bar.addMenu("&Help")
        help_.addAction("&Manual", QKeySequence("F1"), self._show_manual)
        if sys.platform == "linux":
            help_.addAction("Add to applications men&u", self._add_to_applications)
        help_.addAction("&About Fair Games", self._show_about).setMenuRole(QAction.MenuRole.AboutRole)

        # Edit is left out, as Copy and Paste may be meant for the cell that is being typed.
        for menu in (file, play, view, help_):
            menu.aboutToShow.connect(self._finish_editing)
            for action in menu.actions():
                action.installEventFilter(self)
        tabs.page_changed.connect(self._follow_page)
        self._follow_page()

    def eventFilter(self, action: QObject, event: QEvent) -> bool:
        """A shortcut leaves the focus where it is, so nothing else would keep what is half typed."""
        if event.type() == QEvent.Type.Shortcut:
            self._finish_editing()
        return False

    @Slot()
    def _finish_editing(self) -> None:
        self._tabs.panel.page().finish_editing()

    def _saving(self) -> SaveOffer | None:
        panel = self._tabs.panel
        if (own := panel.page().own_save()) or not panel.game:
            return own
        return SaveOffer("Save rules…", self._save_game)

    def _save_game(self) -> None:
        from fairgames.ui.rules.files import save_game

        if game := self._tabs.panel.game:
            save_game(self._window, game.library, game.game_id)

    @Slot()
    def _follow_page(self) -> None:
        saving = self._saving()
        self._save.setText(f"&{saving.text}" if saving else "&Save…")
        self._save.setEnabled(bool(saving))
        # Only where Undo would take it back.
        self._reset.setEnabled(self._tabs.panel.page_name == PageName.PLAY)

    @Slot()
    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            self._recent.addAction(str(path).replace("&", "&&"), partial(self._opener.open_files, [path]))
        if self._recent.isEmpty():
            self._recent.addAction("No files yet").setEnabled(False)

    @Slot()
    def _list_presets(self) -> None:
        from fairgames.ui.rules.files import add_presets

        add_presets(self._presets, self._fairground.games, self._use_preset)

    def _use_preset(self, rules: Rules) -> None:
        panel = self._tabs.panel
        if panel.page_name == PageName.RULES and panel.game and panel.tab.kind == rules.game:
            panel.game.adopt_rules(rules)
        else:
            self._fairground.open_rules(rules)

    @Slot()
    def _save_tab(self) -> None:
        self._tabs.finish_editing()
        if saving := self._saving():
            saving.save()

    @Slot()
    def _copy(self) -> None:
        getattr(QApplication.focusWidget(), "copy", self._tabs.panel.page().copy)()

    @Slot()
    def _paste(self) -> None:
        getattr(QApplication.focusWidget(), "paste", self._tabs.panel.page().paste)()

    @Slot()
    def _ask_currency(self) -> None:
        from fairgames.ui.window.menu_dialogs import CurrencyDialog

        CurrencyDialog(self._window).open()

    @Slot()
    def _ask_seed(self) -> None:
        from fairgames.ui.window.menu_dialogs import SeedDialog

        SeedDialog(self._window, self._fairground).open()

    @Slot()
    def _reset_game(self) -> None:
        if game := self._tabs.panel.game:
            game.reset()

    @Slot()
    def _ask_to_start_afresh(self) -> None:
        detail = (
            "The Play pages and simulations are cleared, and new tallies begin. Your games, earlier tallies, fairs "
            "and test results stay."
        )
        question = "Clear all plays for the next class?"
        confirm(self._window, question, detail, "Start afresh", self._fairground.start_afresh)

    @Slot()
    def _show_manual(self) -> None:
        from fairgames.ui.window.manual import Manual

        self._manual = self._manual or Manual(self._window)
        self._manual.show_page(self._tabs.panel.tab.help_for(self._tabs.panel.page_name))

    @Slot()
    def _add_to_applications(self) -> None:
        from fairgames.ui.window.menu_entry import add_to_menu, own_command

        def adding() -> Iterator[Callable[[], None]]:
            add_to_menu(own_command())
            yield partial(self._window.tell, "Fair Games is now in your applications menu, and opens its own files.")

        put_out(self._window, adding())

    @Slot()
    def _show_about(self) -> None:
        from fairgames.ui.window.menu_dialogs import about

        about(self._window, self._fairground.store.path).open()
