"""Finding Best in the background, while play goes on."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from fairgames.games.custom.game import CustomGame
from fairgames.models.kit.jobs import Runner

if TYPE_CHECKING:
    from fairgames.analysis.exact.custom.positions.best import Best

PROGRESS_MS = 200


class BestFinder(QObject):
    """Best for the rules that are wanted. It is `given_up` if it was stopped, or refused with the reason `trouble`."""

    changed = Signal()
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.best: Best | None = None
        self.given_up = False
        self.trouble = ""
        self.done: float | None = None
        """The share of the work that is done, once that can be told."""
        self._rules: CustomGame | None = None
        self._measure: Callable[[], float | None] | None = None
        self._runner = Runner(self)
        self._runner.failed.connect(self._give_up)
        self._poll = QTimer(self, interval=PROGRESS_MS)
        self._poll.timeout.connect(self._report)

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def want(self, rules: CustomGame | None, *, begin: bool) -> None:
        if rules != self._rules:
            self._halt()
            self._rules, self.best, self.given_up, self.trouble, self.done = rules, None, False, "", None
        if begin and rules and not (self.best or self.given_up or self.busy):
            self._runner.start(self._find(rules), after_paint=True)

    @Slot()
    def stop(self) -> None:
        if self.busy:
            self._give_up("")

    @Slot()
    def resume(self) -> None:
        self.given_up = False
        self.want(self._rules, begin=True)
        self.changed.emit()

    def _find(self, rules: CustomGame) -> Iterator[object]:
        from fairgames.analysis.exact.custom.policies import best_policy, progress

        yield partial(self._follow, lambda: progress(rules).done)
        yield partial(self._take, (yield from best_policy(rules)))

    def _follow(self, measure: Callable[[], float | None]) -> None:
        self._measure = measure
        self._poll.start()

    def _take(self, best: "Best") -> None:
        self._halt()
        self.best = best
        self.changed.emit()

    @Slot(str)
    def _give_up(self, trouble: str) -> None:
        self._halt()
        self.given_up, self.trouble = True, trouble
        self.changed.emit()

    @Slot()
    def _report(self) -> None:
        if self._measure:
            self.done = self._measure()
            self.progressed.emit()

    def _halt(self) -> None:
        self._poll.stop()
        self._runner.stop()
