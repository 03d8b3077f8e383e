"""One window for each data folder: a second start hands its arguments to the first, and ends."""

import json
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QLockFile, QObject, Signal, Slot

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

# Long enough for a first window that is still opening, or closing.
PATIENCE_SECONDS = 8


class Handover(QObject):
    asked = Signal(object, object)
    """The seed and the file of a later start."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.barred = ""
        """Why this run must not save, if it could not have the folder to itself."""
        self._folder = folder
        self._name = f"fairgames-{sha256(bytes(folder.resolve())).hexdigest()[:16]}"
        self._lock = QLockFile(str(folder / "fairgames.lock"))
        # A lock is stale when its process has gone, and not for being old.
        self._lock.setStaleLockTime(0)
        self._server: QLocalServer | None = None

    def hand_over(self, seed: int | None, file: Path | None) -> bool:
        """True if another window has taken the arguments, and false if this one is to open."""
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._lock.tryLock(0):
            if self._lock.error() != QLockFile.LockError.LockFailedError:
                self.barred = f"{self._folder} cannot be written, as it is read-only or the disk is full"
                break
            if self._send(json.dumps([seed, file and str(file)])):
                return True
            if time.monotonic() > deadline:
                self.barred = f"another Fair Games is using {self._folder}, and does not answer"
                break
            time.sleep(0.05)
        return False

    @Slot()
    def listen(self) -> None:
        from PySide6.QtNetwork import QLocalServer

        if not self.barred:
            QLocalServer.removeServer(self._name)
            self._server = QLocalServer(self)
            self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
            self._server.newConnection.connect(self._receive)
            self._server.listen(self._name)

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._lock.unlock()

    def _send(self, message: str) -> bool:
        from PySide6.QtNetwork import QLocalSocket

        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(500):
            return False
        socket.write(f"{message}\n".encode())
        return socket.waitForReadyRead(PATIENCE_SECONDS * 1000)

    @Slot()
    def _receive(self) -> None:
        assert self._server
        socket = self._server.nextPendingConnection()
        socket.disconnected.connect(socket.deleteLater)
        socket.readyRead.connect(self._read)

    @Slot()
    def _read(self) -> None:
        socket = cast("QLocalSocket", self.sender())
        if socket.canReadLine():
            seed, file = json.loads(bytes(socket.readLine().data()))
            socket.write(b"\n")
            socket.flush()
            self.asked.emit(seed, file and Path(file))
