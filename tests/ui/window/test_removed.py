"""Recently removed keeps a game, tally, fair or list for 30 days, and Erase now leaves no trace of it."""

import shutil
import time

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QMessageBox

from fairgames.common.money import DOLLARS
from fairgames.fair.fair import Fair
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.lesson.tally import Group
from fairgames.lesson.write_up import WriteUp
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.removed import DAY, DAYS_KEPT
from fairgames.ui.kit.dialogs import recent_files, remember_file
from tests.files.released.showing import FOLDER
from tests.screen import cells, choose, click, find, settle, words

NAMES = [f"Pupil Zq{number:03}x" for number in range(60)]
KINDS = ["game", "tally", "fair", "list"]


def load_fairs(fairground, qtbot):
    fairground.fairs.load()
    qtbot.waitUntil(lambda: fairground.fairs.loaded)


def make_and_remove(kind, fairground, qtbot):
    """A thing called Doomed that holds `NAMES`, and was saved many times on the way."""
    if kind == "list":
        fairground.marks.new_list("Doomed")
        fairground.marks.paste([[str(number), name, "7"] for number, name in enumerate(NAMES, 1)], [], 0)
        fairground.marks.edit(0, 2, "9")
        fairground.marks.remove_list()
    elif kind == "fair":
        load_fairs(fairground, qtbot)
        stall = ready_stall("tombola", DOLLARS)
        stalls = tuple(replace(stall, rules=replace(stall.rules, title=name)) for name in NAMES)
        fairground.fairs.add_fair(Fair("Doomed", DOLLARS, stalls))
        fairground.fairs.remove_fair()
    else:
        model = fairground.custom
        tallies = fairground.tallies[model]
        tallies.rename("Doomed")
        for name in NAMES:
            tallies.edit("pooling", lambda it, name=name: it.with_group(len(it.groups), Group(name, {"1": 3})))
        # The first edit copies the ready-made game, with its tally.
        model.set_rules(replace(model.rules, title="Doomed" if kind == "game" else "Mine"))
        model.play_out()
        model.land()
        if kind == "game":
            fairground.write_ups.keep(model.game_id, WriteUp(NAMES[0], "It is fair."))
            fairground.library.remove(model.game_id)
        else:
            tallies.remove()


def names_in_use(kind, fairground, qtbot):
    if kind == "list":
        return [row.test.name for row in fairground.marks.roster.rows]
    if kind == "fair":
        load_fairs(fairground, qtbot)
        return [stall.title for stall in fairground.fairs.fair.stalls]
    if kind == "game":
        (game,) = fairground.library.own_games()
        fairground.open_game(game.id)
        assert fairground.custom.goes == 1
    return [group.name for group in fairground.tallies[fairground.custom].tally.groups]


def traces(folder, names):
    held = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    return [name for name in names if name.encode() in held]


def erase(window, qtbot):
    click(window, "Erase now")
    click(window.findChild(QMessageBox), "Erase")
    qtbot.waitUntil(lambda: window.statusBar().currentMessage().startswith("Erased"), timeout=30_000)
    qtbot.waitUntil(lambda: not any(runner.busy for runner in window.findChildren(Runner, "putting out")))


def days_later(monkeypatch, days):
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + days * DAY)


@pytest.mark.parametrize("kind", KINDS)
def test_it_comes_back_whole_after_restarts_within_thirty_days(open_fairground, open_window, qtbot, monkeypatch, kind):
    make_and_remove(kind, first := open_fairground(), qtbot)
    first.open_game("ready/craps")
    days_later(monkeypatch, DAYS_KEPT - 0.1)
    _ = open_fairground().marks
    window = open_window(fairground := open_fairground())
    choose(window, "Recently removed")
    (name, _, days), *others = cells(find(window.findChild(QDialog), "Recently removed"))
    assert (name, days, others) == ("Doomed", "1", [])
    click(window, "Bring back")
    assert names_in_use(kind, fairground, qtbot) == NAMES
    again = open_fairground()
    assert (names_in_use(kind, again, qtbot), again.removed.removals, again.damage_report) == (NAMES, [], "")


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_erase_now_leaves_no_name_in_any_byte(open_fairground, open_window, qtbot, data_folder, kind, restart):
    window = open_window(fairground := open_fairground())
    make_and_remove(kind, fairground, qtbot)
    remember_file(data_folder / f"{NAMES[1]}.fairgames")
    if restart:
        window.close()
        window = open_window(open_fairground())
        choose(window, "Recently removed")
    shutil.copyfile(fairground.store.path, data_folder / "fairgames-damaged-1.sqlite")
    (data_folder / "fairgames.log").write_text(f"KeyError: {NAMES[2]}")
    settle()
    assert traces(data_folder, NAMES) == NAMES
    erase(window, qtbot)
    assert (traces(data_folder, [*NAMES, "Doomed"]), recent_files()) == ([], [])
    for dialog in window.findChildren(QDialog):
        dialog.reject()
    window.close()
    again = open_fairground()
    assert (traces(data_folder, NAMES), again.removed.removals, again.damage_report) == ([], [], "")


def test_erasing_reaches_the_backup_of_an_update_and_spares_the_rest(open_fairground, open_window, qtbot, data_folder):
    data_folder.mkdir(exist_ok=True)
    shutil.copyfile(FOLDER / "ordinary.sqlite", data_folder / "fairgames.sqlite")
    window = open_window(fairground := open_fairground())
    games, lists = fairground.library.own_games(), fairground.marks.shelf.names()
    assert fairground.marks.list.name == "Out of 20"
    fairground.marks.remove_list()
    click(window, "Erase now")
    assert "older copies of your data" in window.findChild(QMessageBox).informativeText()
    window.findChild(QMessageBox).reject()
    settle()
    assert traces(data_folder, ["Pupil Bravo"]) == ["Pupil Bravo"]
    erase(window, qtbot)
    assert traces(data_folder, ["Pupil Bravo", "Pupil Charlie", "Out of 20"]) == []
    again = open_fairground()
    assert (again.library.own_games(), {*again.marks.shelf.names(), "Out of 20"}) == (games, set(lists))


@pytest.mark.parametrize("kind", KINDS)
def test_after_thirty_days_it_is_erased(open_fairground, qtbot, monkeypatch, data_folder, kind):
    make_and_remove(kind, open_fairground(), qtbot)
    days_later(monkeypatch, DAYS_KEPT + 0.1)
    again = open_fairground()
    qtbot.waitUntil(lambda: not any(runner.busy for runner in again.findChildren(Runner)), timeout=30_000)
    assert (traces(data_folder, NAMES), again.removed.removals) == ([], [])


def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(open_fairground, qtbot, monkeypatch, data_folder):
    make_and_remove("list", fairground := open_fairground(), qtbot)
    shutil.copyfile(f"{fairground.store.path}-wal", data_folder / "fairgames-format-2.sqlite")
    monkeypatch.setattr(fairground.store, "scrub", lambda: iter([None]))
    next(fairground.erase(fairground.removed.removals))
    again = open_fairground()
    assert traces(data_folder, NAMES)
    qtbot.waitUntil(lambda: not any(runner.busy for runner in again.findChildren(Runner)), timeout=30_000)
    assert (traces(data_folder, NAMES), open_fairground().removed.scrub_due) == ([], False)


def test_where_nothing_is_saved_erasing_is_refused_and_nothing_is_forgotten(window, fairground, qtbot):
    make_and_remove("list", fairground, qtbot)
    fairground.store.bar("the folder is read-only")
    click(window, "Erase now")
    click(window.findChild(QMessageBox), "Erase")
    assert ("Nothing was erased" in words(window.notice), len(fairground.removed.removals)) == (True, 1)


def test_the_dialog_opens_on_the_latest_and_acts_on_that_alone(window, fairground, qtbot):
    for name in ("craps", "pig"):
        fairground.library.remove(fairground.library.copy(f"ready/{name}"))
    earlier, latest = reversed(fairground.removed.removals)
    choose(window, "Recently removed")
    click(window, "Bring back")
    assert [game.id for game in fairground.library.own_games()] == [latest.key]
    assert (fairground.removed.removals, window.panel.page_name) == ([earlier], "Library")


def test_undo_takes_a_thing_off_the_list_and_an_unused_copy_never_joins_it(window, fairground):
    fairground.library.remove(fairground.library.copy("ready/craps"))
    assert "“Craps (copy)” was removed" in words(window)
    fairground.library.undo_stack.undo()
    fairground.two_up.set_rules(replace(fairground.two_up.rules, title="Slip"))
    fairground.two_up.rules_undo_stack.undo()
    assert (fairground.removed.removals, "was removed" in words(window)) == ([], False)
