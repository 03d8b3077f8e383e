"""Getting pages ready while the app is idle, so that a click on a tab has only to paint."""

import gc
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter, process_time
from types import CodeType

from PySide6.QtCore import QTimer, Slot

from fairgames.ui.window.panel import Panels
from fairgames.ui.window.tabs import Build

PAUSE_MS = 30
# The app is idle if it used less of the processor than this in a pause. An animation or a job uses more.
IDLE_SECONDS = 0.001
# Steps that are quick are taken together, for this long.
TURN_SECONDS = 0.012


class Ahead(QTimer):
    """A timer that builds the pages that are one click away, a step at a time, and stops when they are ready."""

    def __init__(self, tabs: Panels) -> None:
        super().__init__(tabs, interval=PAUSE_MS)
        self._tabs = tabs
        self._steps: Iterator[None] = iter(())
        self._used = 0.0
        self.timeout.connect(self._take_turn)
        tabs.currentChanged.connect(self.begin)
        tabs.game_shown.connect(self.begin)

    @Slot()
    def begin(self) -> None:
        self._steps = self._prepare()
        self.start()

    @Slot()
    def _take_turn(self) -> None:
        if process_time() - self._used < IDLE_SECONDS:
            end = perf_counter() + TURN_SECONDS
            for _ in self._steps:
                if perf_counter() > end:
                    self.start()
                    break
            else:
                self.stop()
        self._used = process_time()

    def _prepare(self) -> Iterator[None]:
        shown = self._tabs.panel
        near = [(shown, name) for name in shown.tab.pages] + [(each, each.page_name) for each in self._tabs.panels]
        for panel, name in near:
            yield from _load(panel.tab.pages[name])
            yield from panel.prepare(name, shown.currentWidget().size())
        for panel in self._tabs.panels:
            for build in panel.tab.pages.values():
                yield from _load(build)


def _load(build: Build) -> Iterator[None]:
    loaded = len(sys.modules)
    yield from _import_named(getattr(build, "func", build).__code__, set())
    if len(sys.modules) > loaded:
        # Modules last as long as the app, so the collector need never go through them.
        gc.freeze()


def _import_named(code: CodeType, seen: set[str]) -> Iterator[None]:
    """Import the app's modules that `code` names, those that they name first, so that each step loads just one.

    It is not a job, as PySide makes each of Qt's classes on first use, which two threads must not do at once.
    """
    for name in code.co_names:
        if name.startswith("fairgames.") and name not in sys.modules and name not in seen:
            seen.add(name)
            yield from _import_named(find_spec(name).loader.get_code(name), seen)  # type: ignore[union-attr]
            import_module(name)
            yield
