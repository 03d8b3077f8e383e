"""A fair of 30 stalls in an offscreen window: from a change to the new figures, from its file, and to its pack.

Beside each time are the processor's, and the longest that the window went without answering. The median of five
rounds is kept.
"""

import os
import tempfile
from fractions import Fraction
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter, process_time

os.environ.update(QT_QPA_PLATFORM="offscreen", OPENBLAS_NUM_THREADS="1")

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from fairgames.app import set_up
from fairgames.common.money import Currency
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import fair_text
from fairgames.fair.files.ready_stalls import READY_SALES, READY_STALLS, ready_stall
from fairgames.fair.files.stall_figures import StallFigures
from fairgames.fair.stall import relabelled
from fairgames.files.presets import preset
from fairgames.models.kit.jobs import favour_gui_thread
from fairgames.models.window.fairground import Fairground
from fairgames.ui.paper.output import write_pdf
from fairgames.ui.window.main_window import MainWindow
from tests.benchmarks.stall_page import wait
from tests.screen import find, go

POUNDS = Currency("GBP")
STALL_TARGET, FAIR_TARGET = 0.2, 1.0


def fair_of(turn):
    """No stall is like another, or like one of another turn, so nothing is worked out once for two."""
    kinds = [ready_stall(name, POUNDS) for name in READY_STALLS[:9]]
    kinds.append(relabelled(StallFigures(price=22_00).stall(preset("sweepstakes")), POUNDS))
    stalls = (
        replace(stall, rules=replace(stall.rules, title=f"{stall.title} {turn}.{place}")).set(
            goes=300 - place, leftovers="kept" if place // 10 == 1 else "lost"
        )
        for place, stall in enumerate(islice(cycle(kinds), 30))
    )
    return Fair(f"Fair {turn}", POUNDS, tuple(stalls))


def unlike(stall, place):
    """It follows the visitors at a rate of its own."""
    stall = replace(stall, rules=replace(stall.rules, title=f"{stall.title} {place}"))
    return stall if stall.sells else stall.set(per_visitor=1 - Fraction(place, 100))


def timed(name, act, done, target=None):
    rounds = []
    for turn in range(5):
        start, used = perf_counter(), process_time()
        act(turn)
        held = perf_counter() - start
        seconds, gap = wait(done)
        rounds.append((held + seconds, max(held, gap), process_time() - used))
    seconds, gap, used = (sorted(each)[2] for each in zip(*rounds, strict=True))
    share = f", {seconds / target:.2f} of the target" if target else ""
    print(f"{name:34}{seconds * 1e3:6.0f} ms{share}; processor {used * 1e3:.0f} ms; held for {gap * 1e3:.0f} ms")


def main(folder):
    os.environ["FAIRGAMES_DATA"] = str(folder)
    set_up(app := QApplication([]))
    favour_gui_thread()
    fairground = Fairground(folder)
    fairground.open()
    window, model = MainWindow(fairground), fairground.fairs
    window.show()
    page = go(window, "School fair", "Stalls")
    wait(lambda: model.current)
    paths = [folder / f"{turn}.fairgames" for turn in range(5)]
    for turn, path in enumerate(paths):
        path.write_text(fair_text(fair_of(turn)), "utf-8")
    before = []

    def open_file(turn):
        before.append(model.key)
        window.opener.open_files([paths[turn]])

    timed("30 stalls, from their file", open_file, lambda: model.key not in before and model.current, FAIR_TARGET)
    timed("choosing a stall", lambda turn: model.select(turn + 1), lambda: True)
    for place, name in ((4, "Goes"), (10, "Tickets"), (7, "Goes"), (19, "Goes")):
        model.select(place)
        wait(lambda: True)
        field, title = find(page, name), model.stall.title.rpartition(" ")[0]
        timed(f"{title}: {name}", lambda n, it=field: it.setText(str(350 + n)), lambda: model.current, STALL_TARGET)
    kinds = [ready_stall(name, POUNDS) for name in (*READY_STALLS, *READY_SALES)]
    model.add_fair(Fair("By visitors", POUNDS, tuple(map(unlike, islice(cycle(kinds), 30), range(30)))))
    wait(lambda: model.current)
    visitors = find(page, "Visitors")
    timed("30 stalls: Visitors", lambda n: visitors.setText(str(400 + 70 * n)), lambda: model.current, FAIR_TARGET)
    pack = folder / "pack.pdf"
    timed(
        "whole pack", lambda _: (pack.unlink(True), write_pdf(window, page.own_papers()[0].make(), pack)), pack.exists
    )
    window.close()
    app.processEvents()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
