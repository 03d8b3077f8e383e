import sqlite3
from contextlib import closing

import pytest

from fairgames.files.store import Store, put_setting, read_setting


@pytest.fixture
def path(tmp_path):
    store = Store(tmp_path / "a #1 %20 é" / "state.sqlite")
    store.write(put_setting("word", "kept"), put_setting("filler", "x" * 20_000))
    store.close()
    return store.path


def word(store):
    return store.read(lambda database: read_setting(database, "word", str, "none"))


def run(path, sql):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(sql)


def test_what_is_written_is_read_even_if_the_file_was_never_closed(path):
    store = Store(path)
    assert word(store) == "kept"
    store.write(put_setting("word", "changed"))
    assert word(Store(path)) == "changed"
    store.close()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:9_000]),
        lambda path: path.write_bytes(path.read_bytes()[:8_192] + b"\xff" * 4_096 + path.read_bytes()[12_288:]),
        lambda path: run(path, "DROP TABLE settings"),
        lambda path: run(path, "UPDATE settings SET value = '{'"),
        lambda path: run(path, "PRAGMA user_version = 0"),
    ],
    ids=["junk", "cut short", "a page lost", "a table lost", "a value spoilt", "another program's"],
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(path, damage):
    earlier = path.with_stem("state-damaged-1")
    earlier.write_text("damaged before")
    damage(path)
    damaged, store = path.read_bytes(), Store(path)
    assert word(store) == "none"
    store.write(put_setting("word", "new"))
    store.close()
    assert store.set_aside.read_bytes() == damaged
    assert earlier.read_text() == "damaged before"
    assert word(Store(path)) == "new"


def test_an_empty_file_is_a_fresh_start(path):
    path.write_bytes(b"")
    store = Store(path)
    assert (word(store), store.set_aside, store.trouble) == ("none", None, "")


def test_a_newer_file_is_left_untouched(path):
    run(path, "PRAGMA user_version = 2")
    before, store = path.read_bytes(), Store(path)
    assert word(store) == "none"
    store.write(put_setting("word", "new"))
    store.close()
    assert "newer release" in store.trouble
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_full_disk_is_reported_and_caught_up_on_later(path):
    store, told = Store(path), []
    store.on_trouble = lambda: told.append(store.trouble)
    store.write(put_setting("first", 1))
    store._connection.execute("PRAGMA max_page_count = 1")
    store.write(put_setting("word", "y" * 50_000))
    assert "disk is full" in store.trouble
    store._connection.execute("PRAGMA max_page_count = 100000")
    store.write(put_setting("last", 1))
    store.close()
    assert [bool(trouble) for trouble in told] == [True, False]
    assert word(Store(path)) == "y" * 50_000


def test_a_folder_that_cannot_be_made_is_reported(path):
    store = Store(path / "inside a file" / "state.sqlite")
    assert word(store) == "none"
    store.write(put_setting("word", "new"))
    assert "Play goes on" in store.trouble
