import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import Struct

from fairgames.common.errors import InputError
from fairgames.store import store as storing
from fairgames.store.records import Records
from fairgames.store.schema import FORMAT
from fairgames.store.store import Store

WORDS = Records("word", str, "word")
FILLERS = 400


@pytest.fixture
def path(tmp_path):
    store = Store(tmp_path / "a #1 %20 é" / "state.sqlite")
    store.write(WORDS.put("kept"), *(WORDS.put("x" * 500, str(key)) for key in range(FILLERS)))
    store.close()
    return store.path


@pytest.fixture
def open_store(path):
    opened = []

    def open_(file=path, **options):
        opened.append(Store(file, **options))
        return opened[-1]

    yield open_
    for store in opened:
        store.close()


def word(store):
    return store.read(WORDS.read).get("", "none")


def run(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


def test_what_is_written_is_read_even_if_the_file_was_never_closed(open_store):
    open_store().write(WORDS.put("changed"))
    assert word(open_store(barred="a test")) == "changed"


def test_records_keep_their_order_their_game_and_their_kind(open_store):
    store, numbers = open_store(), Records("number", int, "number")
    store.write(numbers.put(1, "z"), numbers.put(2, "a"), numbers.put(3, "m"), numbers.put(4, "z", game="g"))
    store.write(numbers.put(5, "z"), numbers.delete("m"))
    assert list(store.read(numbers.read).items()) == [("z", 5), ("a", 2)]
    assert store.read(numbers.read_by_game) == {"g": {"z": 4}}


@pytest.mark.parametrize("spoilt", ["'{'", "'12'", "CAST(x'22ff22' AS TEXT)", "x'00ff'", "''"])
def test_a_row_that_cannot_be_read_is_set_aside_alone_and_reported_once(open_store, path, spoilt):
    run(path, f"UPDATE records SET value = {spoilt} WHERE id = '7'")
    store = open_store()
    assert len(store.read(WORDS.read)) == FILLERS
    assert ([row.what for row in store.damage], store.set_aside) == (["word"], None)
    ((source, cells),) = run(path, "SELECT source, cells FROM set_aside")
    assert source == "records"
    assert cells.startswith('["word", "", "7", ')
    store.close()
    store = open_store()
    assert (word(store), store.damage) == ("kept", [])


@pytest.mark.parametrize(("fault", "is_damage"), [(InputError, True), (TypeError, False), (ValueError, False)])
def test_a_bug_is_not_damage(open_store, path, fault, is_damage):
    class Checked(Struct):
        def __post_init__(self):
            raise fault

    store = open_store()
    store.write(Records("checked", dict, "thing").put({}))
    if is_damage:
        assert store.read(Records("checked", Checked, "thing").read) == {}
    else:
        with pytest.raises(ValueError):  # noqa: PT011
            store.read(Records("checked", Checked, "thing").read)
    assert (len(run(path, "SELECT * FROM set_aside")), store.set_aside) == (is_damage, None)


def test_a_mistake_in_our_sql_is_raised_and_costs_nothing_else(open_store):
    store = open_store()
    with pytest.raises(sqlite3.OperationalError):
        store.read(lambda database: database.execute("SELECT nothing_here FROM records"))
    with pytest.raises(sqlite3.OperationalError):
        store.write(("DELETE FROM no_table", [()]))
    store.write(WORDS.put("new"))
    assert (word(store), store.set_aside, store.trouble) == ("new", None, "")


def lose_a_page(path):
    saved = path.read_bytes()
    middle = len(saved) // 8_192 * 4_096
    path.write_bytes(saved[:middle] + b"\xff" * 4_096 + saved[middle + 4_096 :])


@pytest.mark.parametrize(
    ("damage", "least", "most"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), 0, 0),
        (lambda path: run(path, "PRAGMA user_version = 0"), 0, 0),
        (lambda path: path.write_bytes(path.read_bytes()[:-40_960]), FILLERS - 100, FILLERS),
        (lose_a_page, FILLERS - 12, FILLERS),
        (lambda path: run(path, "DROP TABLE plays"), FILLERS + 1, FILLERS + 1),
    ],
    ids=["junk", "another program's", "cut short", "a page lost", "a table lost"],
)
def test_a_damaged_file_is_kept_as_it_is_and_what_can_be_read_is_saved(open_store, path, damage, least, most):
    earlier = path.with_stem("state-damaged-1")
    earlier.write_text("damaged before")
    damage(path)
    damaged, store = path.read_bytes(), open_store()
    assert least <= len(store.read(WORDS.read)) == store.salvaged <= most
    store.write(WORDS.put("new"))
    store.close()
    assert store.set_aside.read_bytes() == damaged
    assert earlier.read_text() == "damaged before"
    store = open_store()
    assert (word(store), store.set_aside) == ("new", None)


def test_an_empty_file_is_a_fresh_start(open_store, path):
    path.write_bytes(b"")
    store = open_store()
    assert (word(store), store.set_aside, store.trouble) == ("none", None, "")


def test_a_newer_file_is_left_untouched(open_store, path):
    run(path, f"PRAGMA user_version = {FORMAT + 1}")
    before, store = path.read_bytes(), open_store()
    assert word(store) == "none"
    store.write(WORDS.put("new"))
    store.close()
    assert "newer release" in store.trouble
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_full_disk_is_reported_and_caught_up_on_later(open_store):
    store, told = open_store(), []
    store.on_trouble = lambda: told.append(store.trouble)
    store.write()
    store._connection.execute("PRAGMA max_page_count = 1")
    store.write(WORDS.put("y" * 50_000))
    assert store.trouble.endswith("is full. Play goes on.")
    store._connection.execute("PRAGMA max_page_count = 100000")
    store.write()
    assert [bool(trouble) for trouble in told] == [True, False]
    assert word(store) == "y" * 50_000


def test_another_programs_lock_is_reported_and_waited_out(open_store, path):
    store = open_store()
    store.write()
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        store.write(WORDS.put("late"))
        assert f"another program has {path} locked" in store.trouble
    store.write()
    assert (word(store), store.trouble) == ("late", "")


def test_a_file_that_is_locked_at_the_start_is_not_taken_for_damaged(open_store, path, monkeypatch):
    monkeypatch.setattr(storing, "PATIENCE_SECONDS", 0.01)
    run(path, "PRAGMA journal_mode = DELETE")
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        word(store := open_store())
    store.write(WORDS.put("over what was never read"))
    assert ("locked" in store.trouble, store.set_aside, word(open_store())) == (True, None, "kept")


@pytest.mark.parametrize(("number", "cause"), [(errno.ENOSPC, "is full"), (errno.EROFS, "is read-only")])
def test_the_disk_is_asked_why_sqlite_cannot_open_a_file(open_store, path, monkeypatch, number, cause):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    store = open_store(path.parent)
    assert word(store) == "none"
    assert f"{cause}. Play goes on." in store.trouble


def test_a_folder_that_cannot_be_made_is_reported(open_store, path):
    store = open_store(path / "inside a file" / "state.sqlite")
    assert word(store) == "none"
    store.write(WORDS.put("new"))
    assert "cannot be written" in store.trouble


def test_a_network_drive_gets_no_wal_and_our_own_reading_is_no_trouble(open_store, path):
    store = open_store(remote=True)

    def write_while_reading(database):
        rows = database.execute("SELECT * FROM records")
        rows.fetchone()
        store.write(WORDS.put("new"))
        assert (store.behind, store.trouble) == (True, "")

    store.read(write_while_reading)
    assert (word(store), list(path.parent.iterdir())) == ("new", [path])
    assert run(path, "PRAGMA journal_mode") == [("delete",)]


@pytest.mark.parametrize("remote", [False, True])
def test_what_another_window_saved_is_never_written_over(open_store, remote):
    first, second = open_store(remote=remote), open_store(remote=remote)
    first.write(WORDS.put("first"))
    second.write(WORDS.put("second"))
    first.write(WORDS.put("over it"))
    assert (word(second), second.trouble) == ("second", "")
    assert "another program has saved" in first.trouble


def test_nothing_is_written_to_a_network_drive_that_another_computer_has_taken(open_store):
    store = open_store(remote=True)
    store.write(WORDS.put("mine"))
    store.taken_over = lambda: "it is taken"
    store.write(WORDS.put("too late"))
    assert (word(store), store.trouble) == ("mine", "Nothing is being saved: it is taken. Play goes on.")


def test_the_log_beside_a_linked_file_is_found(open_store, path, tmp_path):
    try:
        (link := tmp_path / "link.sqlite").symlink_to(path)
    except OSError:
        pytest.skip("Windows lets few users make links")
    open_store(link).write(WORDS.put("only in the log"))
    assert word(open_store(link, barred="a test")) == "only in the log"


def test_writes_made_together_are_saved_as_one_at_the_end(open_store):
    store, saves = open_store(remote=True), []
    store.taken_over = lambda: saves.append(1) or ""
    store.read(WORDS.read)
    saves.clear()
    with store.together():
        for key in range(3 * storing.SHORT_BACKLOG):
            store.write(WORDS.put("later", f"new {key}"))
    assert len(saves) == 1
    assert not store.behind
    assert list(store.read(WORDS.read).values()).count("later") == 3 * storing.SHORT_BACKLOG
