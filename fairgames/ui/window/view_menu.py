"""The View menu, and where the keyboard lands when another page is shown."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QTabBar, QWidget

from fairgames.common.numbers import write_percent
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.dialogs import mention
from fairgames.ui.kit.layout import controls_in, scroll_to
from fairgames.ui.kit.theme import SCALES, theme
from fairgames.ui.window.panel import Panels
from fairgames.ui.window.preferences import MODES, keep_view

_Keys = QKeySequence.StandardKey


class ViewMenu(QMenu):
    """The View menu: tabs and pages, the look, and Hide answers."""

    def __init__(self, window: QMainWindow, tabs: Panels) -> None:
        super().__init__("&View", window.menuBar())
        self._window, self._tabs = window, tabs
        self._focus = PageFocus(tabs, self)
        for place in range(tabs.count()):
            self.addAction(tabs.tabText(place), QKeySequence(f"Ctrl+{place + 1}"), partial(self._show_tab, place))
        self.addAction("&Next page", QKeySequence("Ctrl+PgDown"), partial(self._turn_page, 1))
        self.addAction("&Previous page", QKeySequence("Ctrl+PgUp"), partial(self._turn_page, -1))
        self.addSeparator()
        modes = QActionGroup(self)
        for mode, text in MODES.items():
            action = QAction(text, modes, checkable=True, checked=mode == theme().mode)
            action.setData(mode)
        modes.triggered.connect(self._set_mode)
        self.addActions(modes.actions())
        self.addSeparator()
        larger = self.addAction("La&rger text", partial(self._step_scale, 1))
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self.addAction("S&maller text", QKeySequence(_Keys.ZoomOut), partial(self._step_scale, -1))
        self.addAction("Normal &text", QKeySequence("Ctrl+0"), partial(self._step_scale, 0))
        self.addSeparator()
        full_screen = self.addAction("&Full screen", self._switch_full_screen)
        keys = {key.toString() for key in QKeySequence.keyBindings(_Keys.FullScreen)} | {"F11"}
        full_screen.setShortcuts([QKeySequence(key) for key in sorted(keys, key=len)])
        animations = QAction("&Animations", self, checkable=True, checked=theme().animated)
        animations.toggled.connect(self._set_animated)
        self.addAction(animations)
        self._hiding = self.addAction("&Hide answers", QKeySequence("Ctrl+Shift+H"))
        self._hiding.setCheckable(True)
        self._hiding.toggled.connect(answers().set_hidden)
        answers().changed.connect(self._follow_answers)
        self._follow_answers()

    @Slot()
    def _follow_answers(self) -> None:
        self._hiding.setChecked(answers().hidden)

    def _show_tab(self, place: int) -> None:
        self._tabs.setCurrentIndex(place)
        self._focus.enter_page()

    def _turn_page(self, step: int) -> None:
        pages = self._tabs.panel
        pages.setCurrentIndex((pages.currentIndex() + step) % pages.count())
        self._focus.enter_page()

    @Slot(QAction)
    def _set_mode(self, action: QAction) -> None:
        theme().mode = action.data()
        keep_view()

    def _step_scale(self, step: int) -> None:
        place = min(max(SCALES.index(theme().scale) + step, 0), len(SCALES) - 1)
        theme().scale = SCALES[place] if step else 1.0
        keep_view()
        mention(self._window, f"Text size {write_percent(theme().scale, 0)}")

    @Slot(bool)
    def _set_animated(self, animated: bool) -> None:
        theme().animated = animated
        keep_view()

    @Slot()
    def _switch_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)


class PageFocus(QObject):
    """What gives a newly shown page the focus. Qt would go back to the last thing clicked, or to nothing in sight."""

    def __init__(self, tabs: Panels, parent: QObject) -> None:
        super().__init__(parent)
        self._tabs = tabs
        tabs.page_changed.connect(self._follow)

    def enter_page(self) -> None:
        """After a shortcut, wherever the focus was."""
        if chosen := self._choose():
            chosen.setFocus()
            scroll_to(chosen)

    def _choose(self) -> QWidget | None:
        panel = self._tabs.panel
        page = panel.page()
        choices = page.main_control(), page.focusWidget(), *controls_in(page), panel.tabBar(), self._tabs.tabBar()
        return next((each for each in choices if each and each.isVisible() and each.isEnabled()), None)

    @Slot()
    def _follow(self) -> None:
        focused = QApplication.focusWidget()
        # The arrow keys go on along a bar of tabs.
        entered = focused and self._tabs.panel.isAncestorOf(focused) and not isinstance(focused, QTabBar)
        if entered and (chosen := self._choose()):
            chosen.setFocus()
