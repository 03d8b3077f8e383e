"""Start-up and wiring, in three steps: the window's frame, the first page, and what can wait."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLocale, QSettings, QStandardPaths, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from fairgames import __version__
from fairgames.models.window.handover import Handover
from fairgames.store.disk import LOG_FILE
from fairgames.ui.kit.style import ICONS
from fairgames.ui.window.display import open_display
from fairgames.ui.window.main_window import MainWindow
from fairgames.ui.window.preferences import restore_view

# Time for the first page to be painted before anything else is loaded.
REST_MS = 100
LOG_BYTES = 500_000


def set_up(app: QApplication) -> Path:
    """Name the app and give it its look. Returns the folder where its data is kept."""
    app.setApplicationName("fairgames")
    app.setApplicationDisplayName("Fair Games")
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(ICONS / "fairgames.svg")))
    # Qt has its own icons, and would otherwise first try thousands of paths in the desktop's themes for each.
    QIcon.setThemeSearchPaths([str(ICONS)])
    chosen = os.environ.get("FAIRGAMES_DATA")
    app.setOrganizationName("")
    folder = Path(chosen or QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)).absolute()
    # Only now, or the data folder would have the name twice over.
    app.setOrganizationName("fairgames")
    if chosen:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder / "settings"))
    restore_view()
    return folder


def run(seed: int | None, file: Path | None) -> int:
    app = open_display()
    # Every play is saved already, and Qt's loop would otherwise sit on Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    folder = set_up(app)
    handover = Handover(folder)
    if handover.hand_over(seed, file):
        return 0
    window = MainWindow()
    report_unexpected_errors(window, folder)
    window.request(seed, file)
    if not file:
        window.welcome.greet()
    app.file_given.connect(lambda path: window.come_forward(None, path))
    window.painted.connect(lambda: _open_fairground(window, folder, handover))
    window.show()
    status = app.exec()
    window.close()
    handover.close()
    return status


def _open_fairground(window: MainWindow, folder: Path, handover: Handover) -> None:
    """Fill the frame. Clicks made meanwhile wait in the queue, so none is lost."""
    from fairgames.common.region import use_system_formats
    from fairgames.models.kit.jobs import favour_gui_thread
    from fairgames.models.window.fairground import Fairground

    use_system_formats(QLocale().name())
    favour_gui_thread()
    fairground = Fairground(folder, barred=handover.barred)
    fairground.store.taken_over = handover.taken_over
    window.open_for(fairground)
    # What start-up made lasts as long as the app, so the collector need never go through it.
    gc.freeze()
    handover.asked.connect(window.come_forward)
    QTimer.singleShot(REST_MS, window, lambda: _load_the_rest(window, handover))


def _load_the_rest(window: MainWindow, handover: Handover) -> None:
    from fairgames.models.kit.jobs import Runner
    from fairgames.ui.window.ahead import Ahead

    handover.listen()
    window.fairground.build_games()
    loader = Runner(window)
    loader.produced.connect(lambda: gc.freeze())
    loader.finished.connect(Ahead(window.tabs).begin)
    loader.start(load_libraries())


def load_libraries() -> Iterator[bool | None]:
    """NumPy, Babel's table of currencies and the list of ready-made games, so that no click has to wait for them."""
    import numpy  # noqa: F401

    from fairgames.common.money import currency_codes, local_currency
    from fairgames.files.ready_made import ready_made

    for load in (local_currency, currency_codes, ready_made):
        yield None
        load()
    yield True


def report_unexpected_errors(window: MainWindow, folder: Path) -> None:
    """An exception in a slot does not stop Qt, so it is shown and logged."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        import logging.handlers

        log = logging.getLogger("fairgames")
        if not log.handlers:
            logging.basicConfig()
            with suppress(OSError):
                file = logging.handlers.RotatingFileHandler(folder / LOG_FILE, "a", LOG_BYTES, 1, "utf-8")
                file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
                log.addHandler(file)
        log.error("Unexpected error in Fair Games %s", __version__, exc_info=(kind, error, trace))
        details = f" The details are in {folder / LOG_FILE}." if log.handlers else ""
        window.tell(f"Something went wrong inside Fair Games ({kind.__name__}: {str(error)[:200]}).{details}")

    sys.excepthook = report
