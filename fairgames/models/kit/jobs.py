"""Background work. A job is a generator: it runs off the GUI thread, and can be stopped at each yield."""

import gc
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import ClassVar

from PySide6.QtCore import QAbstractEventDispatcher, QCoreApplication, QEvent, QObject, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QGuiApplication

from fairgames.common.errors import InputError

# The longest that a job goes on without letting the window catch up.
TURN_SECONDS = 0.005
SLOW_COLLECTION_SECONDS = 0.025


class _Job:
    """A generator that is being run for its `owner`, and whether it has been stopped."""

    def __init__(self, work: Iterator[object], owner: object) -> None:
        self.work = work
        self.owner = owner
        self.stopped = False
        self.taken = threading.Semaphore(0)

    def stop(self) -> None:
        self.stopped = True
        self.taken.release()


class _Relay(QObject):
    """The carrier of what jobs yield to the GUI thread. It is never deleted, as a runner may be mid-emit."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    @Slot(object)
    def _pass_on(self, sent: "tuple[Runner, _Job, object]") -> None:
        runner, job, value = sent
        if not job.stopped and not runner._gone.is_set():
            runner._deliver(job, value)


@cache
def _relay() -> _Relay:
    return _Relay()


class Runner(QObject):
    """A runner of one job at a time. A new job stops the old one, and nothing more of that is delivered."""

    produced = Signal(object)
    """Each value that the job yields. None only marks a place to stop, and a function is called on the GUI thread."""
    failed = Signal(str)
    """The message of an `InputError`. Any other exception is raised again on the GUI thread."""
    finished = Signal()
    """The job ran to its end, with no fault."""
    busy_changed = Signal(bool)

    _threads: ClassVar[dict[threading.Thread, _Job]] = {}

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: _Job | None = None
        self._thread: threading.Thread | None = None
        # A job would wait for ever on a runner that went with its widget. `destroyed` cannot call a method of its own.
        self._gone = threading.Event()
        self.destroyed.connect(partial(_stop_jobs_of, self._gone))
        self._relay = _relay()

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Iterator[object], *, after_paint: bool = False) -> None:
        """With `after_paint`, the job waits until the window has shown what has just changed, so as not to slow it."""
        old, self._job = self._job, _Job(work, self._gone)
        if old:
            old.stop()
        if after_paint:
            QTimer.singleShot(1, self, partial(_paint_then_begin, self._job))
        else:
            self._job.taken.release()
        self._thread = threading.Thread(target=self._run, args=(self._job, self._thread), daemon=True)
        self._threads[self._thread] = self._job
        self._thread.start()
        if not old:
            self.busy_changed.emit(True)

    @Slot()
    def stop(self) -> None:
        if job := self._job:
            job.stop()
            self._job = None
            self.busy_changed.emit(False)

    @classmethod
    def stop_all(cls) -> None:
        """Stop every job, and wait for each to let go of what it holds."""
        running = cls._threads.copy()
        for job in running.values():
            job.stop()
        for thread in running:
            thread.join()

    def _run(self, job: _Job, earlier: threading.Thread | None) -> None:
        if earlier:
            earlier.join()
        job.taken.acquire()
        try:
            turn = time.monotonic()
            for value in job.work if not job.stopped else ():
                if not job.stopped and (value is not None or time.monotonic() > turn + TURN_SECONDS):
                    # Waiting leaves Python free while the window paints, and keeps results from piling up.
                    self._relay.sent.emit((self, job, value))
                    job.taken.acquire()
                    turn = time.monotonic()
                if job.stopped:
                    break
            else:
                raise StopIteration
        except Exception as ending:
            # Qt raises RuntimeError if the program is ending.
            with suppress(RuntimeError):
                if not job.stopped:
                    self._relay.sent.emit((self, job, ending))
        finally:
            if close := getattr(job.work, "close", None):
                close()
            del self._threads[threading.current_thread()]

    def _deliver(self, job: _Job, value: object) -> None:
        if isinstance(value, Exception):
            self.stop()
            if isinstance(value, InputError):
                self.failed.emit(str(value))
            elif isinstance(value, StopIteration):
                self.finished.emit()
            else:
                raise value
            return
        try:
            if callable(value):
                value()
            elif value is not None:
                self.produced.emit(value)
        finally:
            job.taken.release()


def _paint_then_begin(job: _Job) -> None:
    # Whether a timer or a waiting paint comes first depends on the system.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    job.taken.release()


def _stop_jobs_of(owner: threading.Event, _: object = None) -> None:
    # A job whose thread has ended is no longer listed, but word of its end may still be on the way.
    owner.set()
    for job in Runner._threads.copy().values():
        if job.owner is owner:
            job.stop()


def favour_gui_thread(*, freezing: bool = True) -> None:
    """Set Python up for jobs beside a window. Call it once, on the GUI thread. See `_Collector` for `freezing`."""
    # Painting a table takes Python's lock hundreds of times, and by default waits 5 ms for it each time.
    sys.setswitchinterval(0.0002)
    # Left to itself the collector runs in any thread, and Qt objects must be destroyed in their own.
    gc.disable()
    _Collector(freezing)


class _Collector(QObject):
    """The collector of garbage, which runs between events.

    Going through a few large games would take it a tenth of a second, time after time. So with `freezing`, what
    outlives a slow collection is left alone until the user turns to another program.
    """

    def __init__(self, freezing: bool) -> None:
        super().__init__(app := QGuiApplication.instance())
        assert isinstance(app, QGuiApplication)
        self._freezing, self._frozen = freezing, False
        QAbstractEventDispatcher.instance().aboutToBlock.connect(self._collect)
        app.applicationStateChanged.connect(self._thaw)

    @Slot()
    def _collect(self) -> None:
        counts, thresholds = gc.get_count(), gc.get_threshold()
        if counts[0] > thresholds[0]:
            start = time.thread_time()
            gc.collect(0 if counts[1] < thresholds[1] else 1 if counts[2] < thresholds[2] else 2)
            if self._freezing and time.thread_time() - start > SLOW_COLLECTION_SECONDS:
                gc.freeze()
                self._frozen = True

    @Slot(Qt.ApplicationState)
    def _thaw(self, state: Qt.ApplicationState) -> None:
        if self._frozen and state != Qt.ApplicationState.ApplicationActive:
            self._frozen = False
            gc.unfreeze()
            gc.collect()
            gc.freeze()
