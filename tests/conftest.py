"""Every test gets a data folder of its own, and fails if it leaves a window or a job behind."""

import gc
import os
import threading

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":
    # There the offscreen platform finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from fairgames.app import set_up
from fairgames.models.kit.jobs import Runner, favour_gui_thread
from fairgames.models.window.fairground import Fairground
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import theme
from fairgames.ui.window.display import Application
from fairgames.ui.window.main_window import MainWindow

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRGAMES_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def answers_shown():
    """The switch is the whole process's, so a test must not inherit it."""
    answers().hidden = False


@pytest.fixture(scope="session")
def qapp_cls():
    return Application


@pytest.fixture(scope="session")
def gui(qapp):
    qapp.setStyle("Fusion")
    favour_gui_thread(freezing=False)
    return qapp


@pytest.fixture
def open_fairground(gui, qtbot, data_folder):
    """Opens the saved state; calling it again is a restart."""
    set_up(gui)
    theme().animated = False
    threads, opened = threading.active_count(), []

    def open_(seed=1):
        if opened:
            opened[-1].close()
        fairground = Fairground(data_folder)
        opened.append(fairground)
        fairground.open()
        fairground.build_games()
        if seed is not None:
            fairground.set_seed(seed)
        return fairground

    yield open_
    for fairground in opened:
        fairground.close()
    Runner.stop_all()
    for owner in (*QApplication.topLevelWidgets(), *opened):
        if isinstance(owner, MainWindow | Fairground):
            owner.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    assert threading.active_count() <= threads


@pytest.fixture
def fairground(open_fairground):
    return open_fairground()


@pytest.fixture
def open_window(qtbot):
    def open_(fairground):
        window = MainWindow(fairground)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    return open_


@pytest.fixture
def window(fairground, open_window):
    return open_window(fairground)
