"""Which computer is using a data folder. A network drive may not pass locks on, so this goes by a file alone."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

LEASE_FILE = "fairgames.lease"
RENEW_SECONDS = 30
# Long enough for two computers' clocks to differ.
LEASE_SECONDS = 300


class Lease:
    """A claim on a data folder: a file that names this computer and this run, and is touched while the run lasts."""

    def __init__(self, folder: Path, computer: str) -> None:
        self._file = folder / LEASE_FILE
        self._text = f"{computer}\n{os.urandom(8).hex()}\n"
        self._taken = False
        self._ended = threading.Event()

    @property
    def holder(self) -> str:
        """The computer that took it last and has not given it up, if any."""
        return self._read().partition("\n")[0]

    @property
    def lapsed(self) -> bool:
        return age_of(self._file) > LEASE_SECONDS

    def take(self) -> None:
        self._file.write_text(self._text, encoding="utf-8")
        self._taken = True

    def keep(self) -> None:
        """Renew it until it is given up. A drive may be slow to answer, so that has a thread."""
        threading.Thread(target=self._renew, name="lease", daemon=True).start()

    def lost_to(self) -> str:
        """The computer that has taken it since this run did, as may happen while this one sleeps."""
        text = self._read()
        return text.partition("\n")[0] if self._taken and text != self._text else ""

    def give_up(self) -> None:
        self._ended.set()
        if self._read() == self._text:
            with suppress(OSError):
                self._file.unlink()

    def _renew(self) -> None:
        while not self._ended.wait(RENEW_SECONDS) and not self.lost_to():
            with suppress(OSError):
                os.utime(self._file)

    def _read(self) -> str:
        with suppress(OSError):
            return self._file.read_text(encoding="utf-8", errors="replace")
        return ""


def age_of(file: Path) -> float:
    """In seconds. One that cannot be seen counts as new."""
    with suppress(OSError):
        return time.time() - file.stat().st_mtime
    return 0
