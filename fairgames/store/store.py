"""The saved state: one SQLite file, written as things change."""

import errno
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from fairgames.common.errors import InputError
from fairgames.store.database import Damage, DamageError, Database, Statement
from fairgames.store.faults import DAMAGED, LOCKED, cause_of, code_of, is_bug
from fairgames.store.schema import FORMAT, SCHEMAS, add_tables, format_of, made_of

# While the disk stays full, trying a long backlog at every click would slow play.
SHORT_BACKLOG = 100
RETRY_SECONDS = 2
# How long another program's lock is waited for: on opening or reading, and at a click.
PATIENCE_SECONDS = 2.0
CLICK_MS = 20
SCRUB_SECONDS = 10

T = TypeVar("T")


class _NewerFormatError(Exception):
    """The error for a saved state that a later release wrote."""


class Store:
    """The saved state. A fault of the disk or the file never raises: `trouble` says what is not being saved."""

    def __init__(self, path: Path, *, barred: str = "", remote: bool = False) -> None:
        """`barred` is a reason never to write, if there is one. `remote` is for a file on a network drive."""
        self.path = path
        self.trouble = ""
        self.set_aside: Path | None = None
        """Where a damaged file is kept. `salvaged` is how many of its rows were saved."""
        self.salvaged = 0
        self.damage: list[Damage] = []
        self.on_trouble: Callable[[], None] = lambda: None
        self.on_damage: Callable[[], None] = lambda: None
        self.taken_over: Callable[[], str] = str
        """Gives a reason to stop saving, if there is one. It is asked before each write to a network drive."""
        # SQLite keeps its log beside the file that a link leads to.
        self.file = Path(os.path.realpath(path))
        self._remote = remote
        self._opened = self._barred = False
        self._connection: Database | None = None
        self._stand_in: Database | None = None
        """A copy in memory, to read from when the file cannot be used as it is."""
        self._backlog: list[tuple[Statement, ...]] = []
        self._gathering = False
        self._failed_at = 0.0
        self._data_version = 0
        self._readers = 0
        self._lock = threading.RLock()
        if barred:
            self.bar(barred)

    @property
    def behind(self) -> bool:
        """Whether anything that could not be written is waiting for another try."""
        return bool(self._backlog) and not self._barred

    def read(self, reader: Callable[[Database], T]) -> T:
        """What `reader` makes of the file, or of an empty one where the file cannot be used. From any thread."""
        with self._lock:
            self._open()
            self._readers += 1
        try:
            return self._read(reader)
        except (sqlite3.Error, OSError) as error:
            if is_bug(error):
                raise
            with self._lock:
                if not (code_of(error) in DAMAGED and self._start_again()):
                    self.bar(cause_of(error, self.file))
                    self._make_stand_in(copy=False)
            return self._read(reader)
        finally:
            with self._lock:
                self._readers -= 1
                if self.behind and not self.trouble:
                    self._flush()

    def set_rows_aside(self, *damage: Damage) -> None:
        """Move rows that cannot be read to the table `set_aside`, and report them. From any thread."""
        if new := [row for row in damage if row not in self.damage]:
            self.write(*self.read(lambda database: database.setting_aside(new)))
            self.damage += new
            self.on_damage()

    def write(self, *statements: Statement) -> None:
        """Save all of `statements` or none, from any thread. What fails is tried again with the next write."""
        with self._lock:
            self._open()
            if self._barred:
                return
            self._backlog.append(statements)
            due = (
                len(self._backlog) <= SHORT_BACKLOG
                or not self.trouble
                or time.monotonic() > self._failed_at + RETRY_SECONDS
            )
            if due and not self._gathering:
                self._flush()

    @contextmanager
    def together(self) -> Iterator[None]:
        """Save the writes made within as one, at its end. Until then, reads do not see them."""
        with self._lock:
            was, self._gathering = self._gathering, True
            try:
                yield
            finally:
                self._gathering = was
                if self._backlog:
                    self.write()

    def scrub(self) -> Iterator[None]:
        """A job that writes the file afresh and empties its log, as both keep the bytes of deleted rows."""
        self._execute("PRAGMA temp_store = MEMORY")
        for sql in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
            deadline = time.monotonic() + SCRUB_SECONDS
            while not self._execute(sql):
                if time.monotonic() > deadline:
                    raise InputError("Erasing will be finished at the next start: another program has the file open.")
                yield None

    def bar(self, reason: str) -> None:
        """Save nothing more."""
        if not self._barred:
            self._barred = True
            self._report(f"Nothing is being saved: {reason}. Play goes on.")

    def close(self) -> None:
        with self._lock:
            if self.behind:
                self._flush()
            self._barred = True
            self._let_go()

    def _execute(self, sql: str) -> bool:
        """Run what cannot be part of a transaction. False if a reader is in its way."""
        with self._lock:
            if self.trouble or not self._connection:
                raise InputError(f"Erasing could not be finished. {self.trouble}")
            try:
                return not self.behind and not (self._connection.execute(sql).fetchone() or [0])[0]
            except sqlite3.Error as error:
                if code_of(error) in LOCKED:
                    return False
                raise InputError(f"Erasing will be finished at the next start: {cause_of(error, self.file)}.") from None

    def _read(self, reader: Callable[[Database], T]) -> T:
        with closing(self._connect_to_stand_in() if self._stand_in else self._connect_to_read(self.file)) as database:
            state = reader(database)
        self.set_rows_aside(*database.damage)
        return state

    def _open(self) -> None:
        if self._opened:
            return
        self._opened = True
        try:
            if not self._barred:
                self._connection = self._connect()
        except _NewerFormatError:
            self.bar(f"{self.path} is from a newer release of Fair Games, and is left untouched")
        except (sqlite3.Error, OSError, DamageError) as error:
            if is_bug(error):
                self.bar("an error in Fair Games stopped your saved games from opening, and they are left untouched")
                self._make_stand_in(copy=False)
                raise
            if isinstance(error, DamageError) or code_of(error) in DAMAGED:
                self._start_again()
            else:
                # What was saved may be unread or out of date, and writing beside it would spoil it.
                self.bar(cause_of(error, self.file))
        if not self._connection:
            self._make_stand_in(copy=True)

    def _connect(self) -> Database:
        """Open the file to write, bringing it to this format."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        if self.file.exists() and not os.access(self.file, os.W_OK):
            # SQLite would leave a read-only log beside it, which would still bar saving once the file was mended.
            raise PermissionError(errno.EACCES, "read-only")
        database = _connect(self.file)
        try:
            version = _checked_format(database)
            # With WAL a commit survives a kill without waiting for the disk, but it needs memory that is shared.
            database.execute(f"PRAGMA journal_mode = {'DELETE' if self._remote else 'WAL'}")
            database.execute(f"PRAGMA synchronous = {'FULL' if self._remote else 'NORMAL'}")
            # Some builds write over all that is deleted, which makes clearing a long history slow.
            database.execute("PRAGMA secure_delete = FAST")
            if 0 < version < FORMAT:
                self._back_up(database, version)
            self._bring_up_to_date(database)
            database.execute(f"PRAGMA busy_timeout = {CLICK_MS}")
            self._data_version = _data_version(database)
        except BaseException:
            database.close()
            raise
        return database

    def _bring_up_to_date(self, database: Database) -> None:
        if not (version := format_of(database)):
            with database:
                database.execute("BEGIN IMMEDIATE")
                add_tables(database, FORMAT)
        elif version < FORMAT:
            from fairgames.store.migrations import migrate

            migrate(database)
            self.damage += database.damage

    def _back_up(self, database: Database, version: int) -> None:
        backup = self.file.with_stem(f"{self.file.stem}-format-{version}")
        draft = backup.with_suffix(".saving")
        try:
            for path in _files_of(draft):
                path.unlink()
            with closing(_connect(draft)) as copy:
                database.backup(copy)
            draft.replace(backup)
        finally:
            with suppress(OSError):
                draft.unlink()

    def _start_again(self) -> bool:
        """Keep a damaged file under another name, and go on with what can be read of it."""
        from fairgames.store.salvage import salvage

        if self._barred or self.set_aside:
            return False
        self._let_go()
        names = (self.file.with_stem(f"{self.file.stem}-damaged-{number}") for number in count(1))
        aside, draft = next(name for name in names if not name.exists()), self.file.with_suffix(".saving")
        try:
            for path in _files_of(draft):
                path.unlink()
            with closing(self._connect_to_read(self.file)) as damaged, closing(_connect(draft)) as fresh:
                self.salvaged = salvage(damaged, fresh)
            for path in reversed(_files_of(self.file)):
                path.rename(f"{aside}{path.name.removeprefix(self.file.name)}")
            draft.rename(self.file)
            self.set_aside = aside
            self._connection = self._connect()
        except (sqlite3.Error, OSError) as error:
            self.bar(f"the saved file is damaged, and cannot be mended, as {cause_of(error, self.file)}")
            return False
        self.on_damage()
        return True

    def _make_stand_in(self, *, copy: bool) -> None:
        self._let_go()
        self._stand_in = self._connect_to_stand_in()
        if copy:
            faults = sqlite3.Error, OSError, DamageError, _NewerFormatError
            with suppress(*faults), closing(self._connect_to_read(self.file)) as saved:
                _checked_format(saved)
                saved.backup(self._stand_in)
        self._bring_up_to_date(self._stand_in)

    def _connect_to_stand_in(self) -> Database:
        return _connect(f"file:state-{id(self)}?mode=memory&cache=shared")

    def _connect_to_read(self, file: Path) -> Database:
        # Neither way changes the file. `immutable` also makes none beside it, but would miss a log.
        how = "mode=ro" if self._connection or len(_files_of(file)) > 1 else "immutable=1&mode=ro"
        # An empty host keeps a Windows network path whole.
        address = file.as_uri().replace("file://", "file:////", file.drive.startswith("\\\\"))
        return _connect(f"{address}?{how}")

    def _let_go(self) -> None:
        for database in (self._connection, self._stand_in):
            if database:
                database.close()
        self._connection = self._stand_in = None

    def _flush(self) -> None:
        assert self._connection
        statements = self._backlog[-1]
        if self._remote and (reason := self.taken_over()):
            self.bar(reason)
            return
        try:
            with self._connection as database:
                database.execute("BEGIN IMMEDIATE")
                # What this run knows of the file is then out of date, so any write might replace the other's rows.
                if _data_version(database) != self._data_version:
                    self.bar(f"another program has saved in {self.file} since this window opened it")
                    return
                for statements in self._backlog:
                    for sql, rows in statements:
                        database.executemany(sql, rows)
        except Exception as error:
            if is_bug(error):
                self._backlog.remove(statements)
                raise
            self._failed_at = time.monotonic()
            if code_of(error) in DAMAGED and self._start_again():
                self._flush()
            # A reader of our own will call again when it has done.
            elif not self._barred and not (code_of(error) in LOCKED and self._readers):
                self._report(f"Nothing new is being saved: {cause_of(error, self.file)}. Play goes on.")
        else:
            self._backlog.clear()
            self._report("")

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self.on_trouble()


def _connect(file: Path | str) -> Database:
    uri = isinstance(file, str)
    return Database(file, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=uri)


def _data_version(database: Database) -> int:
    """It changes when any other connection commits."""
    return int(database.execute("PRAGMA data_version").fetchone()[0])


def _checked_format(database: Database) -> int:
    """0 for a file that was made but never filled."""
    if (version := format_of(database)) > FORMAT:
        raise _NewerFormatError
    tables = made_of(database)
    if (version or tables) and not (version in SCHEMAS and tables.issuperset(SCHEMAS[version])):
        raise DamageError
    # This takes as long as the file is, so it is only for one that is about to be rewritten.
    if 0 < version < FORMAT and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DamageError
    return version


def _files_of(file: Path) -> list[Path]:
    return [path for ending in ("", "-wal", "-shm", "-journal") if (path := Path(f"{file}{ending}")).exists()]
