import subprocess
import sys
import threading
import time
from itertools import count

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from fairgames.common.errors import InputError
from fairgames.models.kit.jobs import Runner
from tests.screen import settle


@pytest.fixture
def runner(qapp):
    owner = QObject()
    runner = Runner(owner)
    runner.got = []
    runner.produced.connect(runner.got.append)
    yield runner
    Runner.stop_all()


def test_a_job_runs_off_the_gui_thread_and_its_values_arrive_in_order(runner, qtbot):
    runner.start(threading.current_thread() if step == 2 else step or None for step in range(4))
    qtbot.waitUntil(lambda: not runner.busy)
    first, thread, last = runner.got
    assert (first, last) == (1, 3)
    assert thread is not threading.main_thread()


def test_nothing_of_a_replaced_job_arrives_and_it_is_closed(runner, qtbot):
    begun, closed = threading.Event(), threading.Event()

    def old():
        try:
            begun.set()
            yield from count()
        finally:
            closed.set()

    runner.start(old())
    assert begun.wait(10)
    runner.start(iter(["new"]))
    qtbot.waitUntil(lambda: not runner.busy)
    assert (runner.got, closed.is_set()) == (["new"], True)


def test_a_job_ends_when_its_runner_is_deleted(runner, qtbot):
    doomed = Runner(runner)
    doomed.start(count())
    time.sleep(0.1)  # for the job to hand over its first value, and wait
    doomed.deleteLater()
    settle()
    qtbot.waitUntil(lambda: not Runner._threads)


def test_a_runner_may_be_deleted_while_its_job_hands_over_a_value(runner, qapp):
    """This once crashed Python, as when a preview was closed while it painted."""
    for turn in range(3_000):
        doomed = Runner(runner)
        doomed.start(count())
        for _ in range(1 + turn % 5):
            qapp.processEvents()
        doomed.deleteLater()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    Runner.stop_all()
    assert not Runner._threads


def test_a_runner_may_be_deleted_before_it_hears_that_its_job_has_ended(runner, qapp):
    doomed = Runner(runner)
    doomed.start(iter(()))
    doomed._thread.join()
    doomed.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qapp.processEvents()


def test_a_function_that_a_job_yields_is_called_on_the_gui_thread(runner, qtbot):
    called = []
    runner.start(iter([lambda: called.append(threading.current_thread())]))
    qtbot.waitUntil(lambda: not runner.busy)
    assert (called, runner.got) == ([threading.main_thread()], [])


def failing(error):
    yield None
    raise error


def test_bad_input_is_a_message(runner, qtbot):
    with qtbot.waitSignal(runner.failed) as failed:
        runner.start(failing(InputError("No such prize.")))
    assert failed.args == ["No such prize."]


def test_any_other_error_is_raised_on_the_gui_thread(runner, qtbot):
    with qtbot.captureExceptions() as caught:
        runner.start(failing(KeyError("bug")))
        qtbot.waitUntil(lambda: not runner.busy)
    assert [kind for kind, *_ in caught] == [KeyError]


def test_a_job_can_wait_for_the_window_and_be_stopped_while_it_waits(runner, qtbot):
    begun = threading.Event()

    def work():
        begun.set()
        yield "read"

    runner.start(work(), after_paint=True)
    assert runner.busy
    assert not begun.wait(0.05)
    Runner.stop_all()
    assert not begun.is_set()
    runner.start(work(), after_paint=True)
    qtbot.waitUntil(lambda: runner.got == ["read"])


def test_a_job_that_waits_for_the_window_does_not_begin_before_the_paint(runner, qtbot):
    begun, early = threading.Event(), []

    class Slow(QWidget):
        def paintEvent(self, event):
            early.append(begun.wait(0.05))

    def work():
        begun.set()
        yield

    qtbot.addWidget(widget := Slow())
    with qtbot.waitExposed(widget):
        widget.show()
    settle()
    early.clear()
    runner.start(work(), after_paint=True)
    time.sleep(0.02)  # as when the rest of a click takes a while
    widget.update()
    qtbot.waitUntil(begun.is_set)
    assert early == [False]


def test_what_outlives_a_slow_collection_is_collected_once_the_app_is_left():
    script = """
import gc, weakref
from PySide6.QtCore import QAbstractEventDispatcher, Qt
from PySide6.QtGui import QGuiApplication
from fairgames.models.kit import jobs
app, jobs.SLOW_COLLECTION_SECONDS = QGuiApplication(["", "-platform", "offscreen"]), -1
jobs.favour_gui_thread()
def circle(): pass
circle.me, watched, ballast = circle, weakref.ref(circle), [[] for _ in range(5_000)]
QAbstractEventDispatcher.instance().aboutToBlock.emit()
del circle
gc.collect()
print(watched() is None)
app.applicationStateChanged.emit(Qt.ApplicationState.ApplicationInactive)
print(watched() is None)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]
