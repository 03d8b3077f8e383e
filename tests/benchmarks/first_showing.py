"""The block on first showing each page, and on getting pages ready while idle. The figures are given as in `window`.

Pages share modules, so each is shown in a process of its own. Name tabs or pages to time only those. With `--at-once`
the click comes before anything has been got ready.
"""

import subprocess
import sys
from time import thread_time

from PySide6.QtCore import QEventLoop

from fairgames.ui.window.ahead import Ahead
from fairgames.ui.window.tabs import TABS
from tests.benchmarks.window import application, at_rest, shown, wait, watch


class TimedAhead(Ahead):
    """A beating timer would keep the app from being idle, so each turn is timed instead."""

    longest = 0

    def timerEvent(self, event):
        start = thread_time()
        super().timerEvent(event)
        self.longest = max(self.longest, thread_time() - start)

    def finish(self):
        loop = QEventLoop()
        self.timeout.connect(lambda: self.isActive() or loop.quit())
        self.begin()
        loop.exec()


def show(tab, page):
    with application() as folder, shown(folder) as window:
        place = [each.name for each in TABS].index(tab)
        window.tabs.setCurrentIndex(0 if page == next(iter(TABS[place].pages)) else place)
        wait(at_rest())
        ahead = TimedAhead(window.tabs)
        if "--at-once" not in sys.argv:
            ahead.finish()
        watch(
            f"{tab}: {page} (ahead: {ahead.longest * 1e3:.0f} ms)",
            lambda: (window.tabs.setCurrentIndex(place), window.panel.show_page(page)),
            at_rest(),
        )


def main(words):
    wanted, options = words - {"--at-once"}, words & {"--at-once"}
    for place in [(tab.name, page) for tab in TABS for page in tab.pages][1:]:
        if not wanted or wanted.intersection(place):
            subprocess.run([sys.executable, "-m", __spec__.name, "--only", *place, *options], check=True)


if __name__ == "__main__":
    show(*sys.argv[2:4]) if sys.argv[1:2] == ["--only"] else main(set(sys.argv[1:]))
