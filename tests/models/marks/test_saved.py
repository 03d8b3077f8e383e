"""What is in the saved state, whenever the process ends."""

import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QTimer

from fairgames.common.work import finish
from fairgames.marks.controller import Test
from fairgames.marks.lists import Details
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.removed import RecentlyRemoved
from fairgames.models.marks.model import MarksModel
from fairgames.models.marks.opening import ScoreOpener
from fairgames.models.window.fairground import STATE_FILE
from fairgames.store.store import Store

LARGE = 2_000


def large_list(model):
    tests = [Test(n, f"Pupil {n}", n % 100) for n in range(LARGE)]
    model.shelf.keep_samples()
    model.put_lists("open", [finish(model.shelf.prepare(Details("Large"), tests))])


def pages(fairground):
    with closing(sqlite3.connect(fairground.store.path)) as database:
        return set(database.execute("SELECT * FROM results"))


def test_one_edit_writes_one_page(fairground):
    large_list(fairground.marks)
    before = pages(fairground)
    fairground.marks.edit(1000, 2, "77")
    assert len(before) > 15
    assert len(pages(fairground) - before) == 1


def test_an_emptied_list_stays_empty(open_fairground):
    open_fairground().marks.remove(range(4))
    assert open_fairground().marks.table.rowCount() == 0


def test_a_large_list_is_read_only_when_it_is_wanted(open_fairground, qtbot):
    large_list(open_fairground().marks)
    model = open_fairground().marks
    assert (model.list.name, model.loading, model.table.rowCount()) == ("Large", True, 0)
    model.load()
    qtbot.waitUntil(lambda: not model.loading, timeout=30_000)
    assert model.whole.passed == "1,200 of 2,000 passed"


def test_a_list_whose_opening_was_undone_leaves_the_file_at_the_next_start(open_fairground, qtbot):
    fairground = open_fairground()
    large_list(fairground.marks)
    fairground.marks.undo_stack.undo()
    fairground = open_fairground()
    assert fairground.marks.shelf.names() == ["Sample rows"]
    qtbot.waitUntil(lambda: len(pages(fairground)) == 1, timeout=30_000)


@pytest.mark.parametrize("page", ['[[128,"1","a",1]]', '[[0,"x","a",1]]', '[[128,"","a",1]]', "[[128,", b"\xff"])
def test_a_damaged_page_is_set_aside_alone_and_reported(open_fairground, page):
    fairground = open_fairground()
    large_list(fairground.marks)
    fairground.store.write(("UPDATE results SET tests = ? WHERE page = 1", [(page,)]))
    fairground = open_fairground()
    fairground.marks.load_at_once()
    assert fairground.marks.table.rowCount() == LARGE - 128
    assert "page of marks" in fairground.damage_report


def test_a_list_whose_only_page_is_damaged_never_becomes_the_samples(open_fairground):
    fairground = open_fairground()
    fairground.marks.edit(0, 2, "1")
    fairground.store.write(("UPDATE results SET tests = ?", [("?",)]))
    fairground = open_fairground()
    assert (fairground.marks.table.rowCount(), "page of marks" in fairground.damage_report) == (0, True)
    assert open_fairground().marks.table.rowCount() == 0


def test_a_list_whose_details_are_damaged_keeps_its_marks(open_fairground):
    fairground = open_fairground()
    large_list(fairground.marks)
    fairground.store.write(("UPDATE records SET value = '?' WHERE value LIKE ?", [("%Large%",)]))
    fairground = open_fairground()
    assert "Recovered list" in fairground.marks.shelf.names()
    assert fairground.damage_report
    model = open_fairground().marks
    model.load_at_once()
    assert (model.shelf.names(), model.table.rowCount()) == (["Recovered list", "Sample rows"], LARGE)


def started(folder):
    store = Store(folder / STATE_FILE)
    model = MarksModel(store, RecentlyRemoved(store))
    model.restore(store.read(model.read))
    model.load_at_once()
    return store, model


def keep_busy(folder):
    """Open large lists without end, while edits go on. Each edit is printed once it is finished."""
    app = QCoreApplication()
    _, model = started(folder)
    opener, ticks = ScoreOpener(model, model), count(1_000)
    opener.differs.connect(opener.keep_both)

    def tick():
        if not opener.busy:
            opener.paste("ID\tName\tScore\n" + "".join(f"{n}\tPupil\t1\n" for n in range(LARGE)))
        model.edit(0, 2, str(score := next(ticks)))
        print(score, model.list.name, flush=True)

    QTimer(app, interval=3, timeout=tick).start()
    app.exec()


def test_a_kill_during_a_large_open_loses_no_edit_and_leaves_no_half_list(gui, tmp_path):
    for delay in (0.05, 0.3, 0.9):
        command = [sys.executable, "-m", "tests.models.marks.test_saved", str(tmp_path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[3]) as process:
            printed = process.stdout.readline()
            time.sleep(delay)
            assert process.poll() is None
            process.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
            printed += process.stdout.read()
        score, name = printed[: printed.rindex("\n")].splitlines()[-1].split(" ", 1)
        store, model = started(tmp_path)
        rows = {each.name: finish(model.shelf.read(each)).rows for each in model.shelf.lists}
        Runner.stop_all()
        store.close()
        assert not store.damage
        assert {len(each) for each in rows.values()} <= {4, LARGE}
        assert rows[name][0].score - int(score) in (0, 1)


if __name__ == "__main__":
    keep_busy(Path(sys.argv[1]))
