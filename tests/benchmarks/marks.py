"""The Test results tab at 10,000 and 100,000 rows, in the real window: `python -m tests.benchmarks.marks`.

Each time is the median of five and includes the repaint. The baseline is a `QSortFilterProxyModel` over the leanest
Python model of the same rows, timed once a column; `--no-baseline` leaves it out. On a busy machine, `--cpu` counts
only processor time.
"""

import random
import statistics
import sys
import time
import tracemalloc
from functools import partial
from itertools import cycle

from PySide6.QtCore import QAbstractTableModel, QSortFilterProxyModel, Qt
from PySide6.QtWidgets import QApplication, QTableView

from fairgames.common.work import finish
from fairgames.marks.controller import Test
from fairgames.marks.lists import SAMPLE_HEADINGS as HEADINGS
from fairgames.marks.scores.saving import save_csv, save_xlsx
from tests.benchmarks.window import application, at_rest, shown, timed
from tests.screen import click_header, find, go

CLOCK = time.thread_time if "--cpu" in sys.argv else time.perf_counter
SIZES = 10_000, 100_000
SYLLABLES = ["al", "be", "ço", "da", "el", "fi", "go", "ha", "in", "jö", "ka", "lé", "mo", "nu", "ra", "si"]


class Plain(QAbstractTableModel):
    def __init__(self, tests):
        super().__init__()
        self.rows = [(test.id, test.name, test.score) for test in tests]

    def rowCount(self, parent=None):
        return len(self.rows)

    def columnCount(self, parent=None):
        return 3

    def data(self, index, role=0):
        return self.rows[index.row()][index.column()] if role == 0 else None


def pupils(count):
    chance = random.Random(count)

    def word():
        return "".join(chance.choices(SYLLABLES, k=3)).title()

    ids = chance.sample(range(1, 10 * count), count)
    return [Test(n, f"{word()} {word()}", chance.randrange(10_001) / 100 if n % 50 else None) for n in ids]


def median_of(window, action, between=lambda: None, times=5):
    taken = []
    for _ in range(times):
        between()
        QApplication.processEvents()
        start = CLOCK()
        action()
        for _ in range(3):  # the table's paint, then the chart's drawing and paint
            QApplication.processEvents()
        taken.append(1000 * (CLOCK() - start))
    return statistics.median(taken)


def opening(page, path):
    """How long `path` takes to open, and the longest that the window goes unanswered meanwhile."""
    found = timed(lambda: page.open_file(path), lambda: not page.opener.busy, beat_ms=5)
    assert page.opener.intake, page.opener.notice
    return (found.used, found.own_block) if CLOCK is time.thread_time else (found.taken, found.block)


def measure(window, folder, tests):
    fairground = window.fairground
    page, model, figures = go(window, "Test results"), fairground.marks, {}
    while not find(page, "Histogram").plot:
        QApplication.processEvents()
    # Under one heading, the second file would be known for the first, and not opened.
    for ending, save, headings in (("xlsx", save_xlsx, ("ID", "Name", "Mark")), ("csv", save_csv, HEADINGS)):
        path = folder / f"scores.{ending}"
        figures[f"save {ending}"] = median_of(
            window, lambda save=save, path=path, headings=headings: finish(save(path, headings, tests)), times=1
        )
        figures[f"open {ending}"], figures[f"longest pause, {ending}"] = opening(page, path)
    assert [row.test for row in model.table.rows] == tests
    for place, title in enumerate(HEADINGS):
        unsort = partial(page.grid.sortByColumn, (place + 1) % 3, Qt.SortOrder.AscendingOrder)
        figures[f"sort {title}"] = median_of(window, partial(click_header, page.grid, title), unsort)
    click_header(page.grid, "Test Name")
    search, passing = find(page, "Search"), find(page, "Passing only")
    for text in ("a", "jora", "al e"):
        figures[f"search “{text}”"] = median_of(window, partial(search.setText, text), search.clear)
    search.clear()
    figures["Passing only"] = median_of(window, passing.click, model.show_all)
    scores = cycle(["55", "66"])
    figures["edit a score"] = median_of(window, lambda: model.edit(5, 2, next(scores)))
    figures["remove a row"] = median_of(window, lambda: model.remove([5]))
    figures["undo that"] = median_of(window, model.undo_stack.undo)
    figures["read at start"] = median_of(window, lambda: fairground.store.read(model.read), times=1)
    figures["read when first shown"] = median_of(window, lambda: finish(model.shelf.read(model.list)), times=1)
    tracemalloc.start()
    held = finish(model.shelf.read(model.list))
    figures["memory, MB"] = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    del held
    return figures


def measure_size(folder, size):
    with shown(folder) as window:
        figures = measure(window, folder, pupils(size))
        go(window, "Sweepstakes")
    with shown(folder) as window:
        found = timed(lambda: go(window, "Test results"), at_rest(0))
    return figures | {"first showing, saved": found.taken, "longest pause, saved": found.block}


def baseline(tests, place):
    view, proxy, plain = QTableView(), QSortFilterProxyModel(), Plain(tests)
    proxy.setSourceModel(plain)
    view.setModel(proxy)
    view.show()
    return median_of(view, lambda: proxy.sort(place), times=1)


def main():
    with application() as folder:
        small, large = (measure_size(folder / str(size), size) for size in SIZES)
        print(f"{'ms':24}{SIZES[0]:>10,}{SIZES[1]:>10,}{'growth':>8}")
        for name, figure in large.items():
            print(f"{name:24}{small[name]:10,.1f}{figure:10,.1f}{figure / small[name]:7.1f}×", flush=True)
        for place, title in enumerate(HEADINGS if "--no-baseline" not in sys.argv else ()):
            taken = baseline(pupils(SIZES[1]), place)
            print(f"QSortFilterProxyModel, {title}: {taken:,.0f} ms, {taken / large[f'sort {title}']:.0f}× as long")


if __name__ == "__main__":
    main()
