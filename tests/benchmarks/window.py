"""The real window on a data folder of its own, started as the app starts it, and how long it is kept waiting.

A 1 ms timer beats in the window. A block is the longest gap between beats. It is given by the clock, and in brackets by
the processor time of the window's own thread, which other programs cannot stretch.
"""

import gc
import os
from contextlib import contextmanager
from itertools import pairwise
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, thread_time
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fairgames.__main__ import _load_qt
from fairgames.app import load_libraries, set_up
from fairgames.models.kit.jobs import Runner, favour_gui_thread
from fairgames.models.window.fairground import Fairground
from fairgames.ui.window.main_window import MainWindow
from tests.screen import find


class Timing(NamedTuple):
    """In ms: the whole work and its block, each by the clock and in processor time."""

    taken: float
    used: float
    block: float
    own_block: float

    def __str__(self):
        return f"{self.taken:6.0f} ms ({self.used:.0f}); blocked {self.block:3.0f} ms ({self.own_block:.0f})"


@contextmanager
def application():
    """Gives the data folder."""
    with TemporaryDirectory() as scratch:
        os.environ["FAIRGAMES_DATA"] = scratch
        _load_qt()
        app = QApplication(["fairgames"])
        favour_gui_thread()
        yield set_up(app)


@contextmanager
def shown(folder):
    """Gives the window, once the app would have loaded what it loads after its first page."""
    window = MainWindow(Fairground(folder))
    window.resize(1280, 720)
    window.show()
    window.fairground.build_games()
    list(load_libraries())
    gc.freeze()
    try:
        yield window
    finally:
        window.close()


def timed(act, done, beat_ms=1):
    """Do `act` from the event loop, and keep the loop going until `done`."""
    loop, timer = QEventLoop(), QTimer(interval=beat_ms, timerType=Qt.TimerType.PreciseTimer)
    beats = []

    def beat():
        beats.append((perf_counter(), thread_time(), process_time()))
        if len(beats) == 1:
            act()
        elif done():
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    timer.stop()
    whole = (beats[-1][n] - beats[0][n] for n in (0, 2))
    blocks = (max(later[n] - earlier[n] for earlier, later in pairwise(beats)) for n in (0, 1))
    return Timing(*(1e3 * seconds for seconds in (*whole, *blocks)))


def wait(done):
    timed(lambda: None, done, beat_ms=10)


def watch(name, act, done):
    print(f"{name:52}{timed(act, done)}")


def watch_five(name, act, done):
    """The median of five rounds. `act` is given the round's number."""
    rounds = [timed(lambda turn=turn: act(turn), done) for turn in range(5)]
    print(f"{name:52}{Timing(*map(median, zip(*rounds, strict=True)))}")


def after(seconds):
    end = perf_counter() + seconds
    return lambda: perf_counter() > end


def at_rest(seconds=0.1):
    """For `done`: no job has run for so long, which leaves time for what follows one to be drawn."""
    last = [None]

    def done():
        if Runner._threads or last[0] is None:
            last[0] = perf_counter()
        return not Runner._threads and perf_counter() > last[0] + seconds

    return done


def press(page, name):
    QTest.mouseClick(find(page, name), Qt.MouseButton.LeftButton)
