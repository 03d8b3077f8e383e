"""One window for each data folder: a second start hands its arguments to the first, and ends."""

import os
import sys
import time
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QLockFile, QObject, QSysInfo, Signal, Slot

from fairgames.store.disk import STATE_FILE, why_unwritable
from fairgames.store.lease import LEASE_SECONDS, Lease, age_of

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

# Long enough for a first window that is still opening, or closing.
PATIENCE_SECONDS = 8
# Long enough for a start that has just made the lock file to take hold of it.
SETTLING_SECONDS = 0.1
# Releases before 1.3 keep no lease, so only its age can show that such a lock was left by a crash.
UNLEASED_SECONDS = 24 * 60 * 60


class Handover(QObject):
    """The lock on a data folder, and the channel by which a later start reaches the window that holds it."""

    asked = Signal(object, object)
    """The seed and the file of a later start."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.barred = ""
        """Why this run must not save, if it could not have the folder to itself."""
        # Two folders may hold links to one saved state.
        self._folder = folder = Path(os.path.realpath(folder / STATE_FILE)).parent
        self._name = f"fairgames-{sha256(bytes(folder)).hexdigest()[:16]}"
        self._lock = QLockFile(str(folder / "fairgames.lock"))
        # A lock is stale when its process has gone, and not for being old.
        self._lock.setStaleLockTime(0)
        self._lease = Lease(folder, QSysInfo.machineHostName())
        self._server: QLocalServer | None = None

    def hand_over(self, seed: int | None, file: Path | None) -> bool:
        """True if another window has taken the arguments, and false if this one is to open."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            self._bar_as_unwritable()
            return False
        began = time.monotonic()
        # Qt would remove the lock of a computer that was cloned from this one, so it is not asked until that is known.
        while (elsewhere := self._computer_using()) or not self._lock.tryLock(0):
            waited = time.monotonic() - began
            if not elsewhere and self._lock.error() != QLockFile.LockError.LockFailedError:
                self._bar_as_unwritable()
                return False
            if self._send(seed, file):
                return True
            if elsewhere:
                self.barred = elsewhere
                return False
            if waited > SETTLING_SECONDS and self._lock.removeStaleLockFile():
                continue
            if waited > PATIENCE_SECONDS:
                self.barred = f"another Fair Games is using {self._folder}, and does not answer"
                return False
            time.sleep(0.02)
        try:
            self._lease.take()
        except OSError:
            self._bar_as_unwritable()
        return False

    def taken_over(self) -> str:
        """Why this run must stop saving, if another computer has taken the folder. From any thread."""
        computer = self._lease.lost_to()
        return computer and f"Fair Games on the computer {computer} has begun to use {self._folder}"

    def _computer_using(self) -> str:
        """Why not to save, if another computer may be using the folder. That its lock can be removed proves nothing."""
        lock = Path(self._lock.fileName())
        # On Windows a lock names its computer as COMPUTERNAME does, in capitals and cut short.
        own_names = QSysInfo.machineHostName(), os.environ.get("COMPUTERNAME")
        if computer := self._lease.holder:
            if computer in own_names or self._lease.lapsed:
                return ""
            advice = f"If it crashed there, start again in {LEASE_SECONDS // 60} minutes"
        else:
            try:
                computer = "".join(lock.read_text(encoding="utf-8", errors="replace").splitlines()[2:3])
                if computer in ("", *own_names):
                    return ""
            except FileNotFoundError:
                return ""
            except OSError:
                # A Windows share may not let a held lock be read. Its holder may be this computer, just starting.
                time.sleep(SETTLING_SECONDS)
                if self._lease.holder in own_names or not lock.exists():
                    return ""
            if age_of(lock) > UNLEASED_SECONDS:
                return ""
            advice = f"If it is not, delete {lock.name} there, and start again"
        where = f"the computer {computer}" if computer else "another computer"
        return f"Fair Games on {where} is using {self._folder}. {advice}"

    @Slot()
    def listen(self) -> None:
        from PySide6.QtNetwork import QLocalServer

        if not self.barred:
            self._lease.keep()
            QLocalServer.removeServer(self._name)
            self._server = QLocalServer(self)
            self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
            self._server.newConnection.connect(self._receive)
            self._server.listen(self._name)

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._lease.give_up()
        self._lock.unlock()

    def _bar_as_unwritable(self) -> None:
        self.barred = why_unwritable(Path(self._lock.fileName())) or f"{self._folder} cannot be written"

    def _send(self, seed: int | None, file: Path | None) -> bool:
        import json

        from PySide6.QtNetwork import QLocalSocket

        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(500):
            return False
        if sys.platform == "win32":
            import ctypes

            # Only the process that the user started may bring a window to the front, unless it passes that right on.
            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        socket.write(f"{json.dumps([seed, file and str(file)])}\n".encode())
        socket.flush()
        return bool(socket.bytesAvailable()) or socket.waitForReadyRead(PATIENCE_SECONDS * 1000)

    @Slot()
    def _receive(self) -> None:
        assert self._server
        socket = self._server.nextPendingConnection()
        socket.disconnected.connect(socket.deleteLater)
        socket.readyRead.connect(self._read)
        # On Windows the message can be here before anything listens for it.
        self._answer(socket)

    @Slot()
    def _read(self) -> None:
        self._answer(cast("QLocalSocket", self.sender()))

    def _answer(self, socket: "QLocalSocket") -> None:
        import json

        if socket.canReadLine():
            seed, file = json.loads(bytes(socket.readLine().data()))
            socket.write(b"\n")
            socket.flush()
            self.asked.emit(seed, file and Path(file))
