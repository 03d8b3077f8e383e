"""How soon a ready-made game's answer follows an edit on the Questions page, with its working and picture painted."""

from statistics import median
from time import perf_counter, process_time

from PySide6.QtCore import QEventLoop
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fairgames.files.presets import custom_names
from tests.benchmarks.window import application, shown
from tests.screen import click, find, go, settle


def answered(page):
    while page.model.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    settle()
    settle()


def following(page, edit):
    """The median of five in ms: by the clock, and in processor time, which holds on a busy machine."""
    times = []
    for turn in range(5):
        QTest.qWait(50)
        start = perf_counter(), process_time()
        edit(turn)
        answered(page)
        times.append((1e3 * (perf_counter() - start[0]), 1e3 * (process_time() - start[1])))
    return tuple(map(median, zip(*times, strict=True)))


def main():
    with application() as folder, shown(folder) as window:
        fairground = window.fairground
        page = go(window, "My games", "Questions")
        waits = {"A key in an event, which solves the game again": [], "A change of question": []}
        for name in custom_names():
            fairground.open_game(f"ready/{name}")
            go(window, "My games", "Questions")
            if not page.model.rules.questions:
                click(page, "Answer it")
            if not page.model.rules.events:
                click(page, "Add event")
            if not page.model.rules.questions[0].given:
                click(page, "Add given")
            answered(page)
            edits = lambda _: find(page, "Event 1: name").insert("x"), lambda _: find(page, "Given: not").click()
            for found, edit in zip(waits.values(), edits, strict=True):
                found.append((*following(page, edit), name))
        for edit, found in waits.items():
            for place, clock in enumerate(("by the clock", "of processor time")):
                slowest, usual = max(found, key=lambda each: each[place]), median(each[place] for each in found)
                print(f"{edit}: {usual:.0f} ms {clock}, at most {slowest[place]:.0f} ({slowest[2]})")


if __name__ == "__main__":
    main()
