"""The main window: the awning, the tabs, notices and the status bar."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QByteArray, QChildEvent, QSettings, QSize, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from fairgames.ui.kit.awning import Awning
from fairgames.ui.kit.host import Host
from fairgames.ui.kit.layout import column, controls_in, finish_layouts, frame, scroll_to
from fairgames.ui.kit.notice import Notice
from fairgames.ui.kit.text import announce
from fairgames.ui.kit.theme import theme
from fairgames.ui.pages.names import PageName
from fairgames.ui.window.panel import Panel, Panels
from fairgames.ui.window.tabs import MY_GAMES
from fairgames.ui.window.welcome import Welcome

if TYPE_CHECKING:
    from fairgames.models.play.game import GameModel
    from fairgames.models.window.fairground import Fairground
    from fairgames.store.removed import Removal
    from fairgames.ui.window.removed import Removals

SIZE = QSize(1280, 720)
TITLE_BAR = 50
MENTION_MS = 4_000
# A window that starts minimised is never painted.
PAINT_PATIENCE_MS = 1_000


class MainWindow(Host):
    """The app's window. It can be shown before there is a `Fairground`, whose modules take as long to load."""

    painted = Signal()
    """Once, after the first paint: the time for whatever could wait."""
    closed = Signal()

    def __init__(self, fairground: "Fairground | None" = None) -> None:
        super().__init__()
        self.setWindowTitle("Fair Games")
        self.setAcceptDrops(True)
        self._is_open = False
        self._first_paint = QTimer(self, singleShot=True)
        self._first_paint.timeout.connect(self.painted)
        self._first_paint.start(PAINT_PATIENCE_MS)
        self._requests: list[tuple[int | None, list[Path]]] = []
        self.tabs = Panels()
        self.panels = self.tabs.panels
        self.notice = Notice("Notice")
        self.warning = Notice("Warning", closable=False)
        self.welcome = Welcome(self.tabs)
        self._notices = frame(column(self.warning, self.notice, self.welcome, gap=4), "", (14, 0))
        centre = QWidget()
        centre.setLayout(column(Awning(), self._notices, (self.tabs, 1), gap=4))
        self.setCentralWidget(centre)
        self.file_menu = self.menuBar().addMenu("&File")
        theme().restyled.connect(self._dress)
        self._dress()
        self._restore_settings()
        if fairground:
            self.open_for(fairground)

    def open_for(self, fairground: "Fairground") -> None:
        from fairgames.store.reports import take_upgrade_report
        from fairgames.ui.window.menus import Menus
        from fairgames.ui.window.mysteries import Mysteries
        from fairgames.ui.window.opening import FileOpener
        from fairgames.ui.window.status import Status

        self.fairground = fairground
        fairground.open()
        for panel in self.panels:
            panel.open_for(fairground)
        Mysteries(self.tabs, fairground)
        self.setStatusBar(status := Status(self.tabs, fairground))
        # At once, so that the page is laid out only in the room that it leaves.
        status.show()
        if self.panel.tab is MY_GAMES and fairground.custom.in_progress:
            self.panel.show_page(PageName.PLAY)
        page = self.panel.page()
        self.opener = FileOpener(self.tabs, fairground)
        self.menus = Menus(self, self.file_menu, self.tabs, fairground, self.opener)
        self.menus.recently_removed.triggered.connect(self._show_removed)
        fairground.removed.added.connect(self._tell_removed)
        fairground.game_opened.connect(self._show_game)
        self.welcome.game_chosen.connect(fairground.open_game)
        fairground.damage_found.connect(self._tell_damage)
        fairground.trouble_changed.connect(self._warn)
        self.closed.connect(fairground.close)
        self._is_open = True
        main = page.main_control()
        (main if main and main.isEnabled() else self.tabs).setFocus()
        self._warn()
        if report := take_upgrade_report(fairground.store):
            # A notice of its own, as it is given once, and the next message would replace it.
            self._add_notice(Notice("Upgrade")).tell(report)
        self._tell_damage()
        self._serve_requests()

    @property
    def panel(self) -> Panel:
        return self.tabs.panel

    def request(self, seed: int | None, *files: Path | None) -> None:
        """Act on a command line, this run's own or a later one's, as soon as the saved state is open."""
        self._requests.append((seed, list(filter(None, files))))
        if self._is_open:
            self._serve_requests()

    @Slot(object, object)
    def come_forward(self, seed: int | None, file: Path | None) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.request(seed, file)

    def mention(self, text: str) -> None:
        self.statusBar().showMessage(text, MENTION_MS)
        announce(self, text)

    def tell(self, text: str) -> None:
        self.notice.tell(text)

    def withdraw(self, text: str) -> None:
        if self.notice.text.text() == text:
            self.notice.dismiss()

    def show_control(self, page: str, name: str) -> None:
        self._give_keyboard(self.panel.show_page(page), name)

    def _give_keyboard(self, shown: QWidget, name: str) -> None:
        if shown.isVisible() and not shown.isEnabled():  # large rules are still being set out
            QTimer.singleShot(50, shown, partial(self._give_keyboard, shown, name))
            return
        for control in (it for it in controls_in(shown) if it.accessibleName() == name):
            control.setFocus()
            QTimer.singleShot(0, control, partial(self._scroll_to, control))

    def _scroll_to(self, control: QWidget) -> None:
        finish_layouts()
        scroll_to(control, self.height() // 3)

    def choose_file(self) -> None:
        self.opener.choose()

    def childEvent(self, event: QChildEvent) -> None:
        """A menu, dialog or bar that joins the window takes its look before it is first measured."""
        if event.polished() and isinstance(child := event.child(), QWidget) and child is not self.centralWidget():
            theme().dress(child)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._first_paint.isActive():
            self._first_paint.start(0)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.request(None, *files)

    def closeEvent(self, event: QCloseEvent) -> None:
        from fairgames.models.kit.jobs import Runner
        from fairgames.ui.kit.dialogs import PUTTING_OUT

        self.tabs.finish_editing()
        if saving := next((runner for runner in self.findChildren(Runner, PUTTING_OUT) if runner.busy), None):
            self.mention("Closing as soon as the saving or printing is done…")
            saving.finished.connect(self.close)
            event.ignore()
            return
        settings = QSettings()
        settings.setValue("geometry", self.saveGeometry())
        settings.setValue("tab", self.tabs.currentIndex())
        self.closed.emit()

    @cached_property
    def _removals(self) -> "Removals":
        from fairgames.ui.window.removed import Removals

        removals = Removals(self.tabs, self.fairground)
        self._add_notice(removals.notice)
        return removals

    def _add_notice(self, notice: Notice) -> Notice:
        cast(QLayout, self._notices.layout()).addWidget(notice)
        return notice

    @Slot()
    def _show_removed(self) -> None:
        self._removals.show_dialog()

    @Slot(object)
    def _tell_removed(self, removal: "Removal") -> None:
        self._removals.announce(removal)

    @Slot()
    def _dress(self) -> None:
        around = [
            child for child in self.children() if isinstance(child, QWidget) and child is not self.centralWidget()
        ]
        for part in (*around, self._notices, *self.tabs.frame_parts()):
            theme().dress(part)

    def _restore_settings(self) -> None:
        settings = QSettings()
        geometry = settings.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(SIZE.boundedTo(room))
            if room.height() < SIZE.height() + TITLE_BAR:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.tabs.setCurrentIndex(cast(int, settings.value("tab", 0, int)))

    @Slot(object, str)
    def _show_game(self, game: "GameModel[Any]", page: str) -> None:
        self.tabs.show_game(game, page)
        if self.panel.page_name == PageName.PLAY and (control := self.panel.page().main_control()):
            control.setFocus()

    @Slot()
    def _tell_damage(self) -> None:
        if report := self.fairground.damage_report:
            self.tell(report)

    def _serve_requests(self) -> None:
        while self._requests:
            seed, files = self._requests.pop(0)
            if seed is not None:
                self.fairground.set_seed(seed)
            if files:
                self.opener.open_files(files)

    @Slot()
    def _warn(self) -> None:
        self.warning.tell(self.fairground.store.trouble)
