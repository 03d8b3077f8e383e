"""A real desktop under Xvfb. Things are found by their accessible names, through AT-SPI, and clicked with xdotool."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

PATIENCE_SECONDS = 120
SYSTEM_PYTHON = "/usr/bin/python3"


def lacking(what):
    """CI on Linux installs everything, so there a skip would hide a broken set-up."""
    (pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip)(f"needs {what}")


def need(*programs):
    if sys.platform != "linux":
        pytest.skip("needs Linux")
    if absent := [program for program in programs if not shutil.which(program)]:
        lacking(", ".join(absent))


def until(condition, fault):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, fault()
        time.sleep(0.05)
    return found


def clean_environment(home):
    """Nothing of the tester's own desktop, settings or Python."""
    (home / "run").mkdir(mode=0o700, parents=True, exist_ok=True)
    return {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "HOME": str(home),
        "XDG_RUNTIME_DIR": str(home / "run"),
        "FAIRGAMES_DATA": str(home / "app data"),
    }


@contextmanager
def running(command, **options):
    """A process that is ended on leaving, with all that it started."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def display(*options):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x800x24", "-noreset", "-nolisten", "tcp", *options]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"


def name_of(part):
    """A drop-down's choice stands in for its name."""
    return part.description if part.role == "combo box" else part.name


def names_of(parts):
    return set(map(name_of, parts))


class Desktop(ExitStack):
    def __init__(self, home):
        super().__init__()
        self.home = home
        # Qt would warn, at each reading, of an optional AT-SPI call that it lacks.
        readable = {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1", "QT_LOGGING_RULES": "qt.accessibility.atspi=false"}
        self.environment = clean_environment(home) | readable

    def open(self):
        need("Xvfb", "xdotool", "openbox", "dbus-daemon", "dbus-send", SYSTEM_PYTHON)
        if subprocess.run([SYSTEM_PYTHON, "-c", "import pyatspi"], capture_output=True).returncode:
            lacking("python3-pyatspi")
        self.environment["DISPLAY"] = self.enter_context(display())
        bus = self._serve("dbus-daemon", "--session", "--nofork", "--print-address")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        # Qt looks for the accessibility bus once, as it starts.
        self.run("dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress")
        self._serve("openbox", "--startup", "echo ready").stdout.readline()
        return self

    def run(self, *command, check=True):
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        assert not (check and done.returncode), done.stderr
        return done.stdout

    def start(self, *command, **variables):
        output = self.enter_context((self.home / "output").open("a"))
        options = {"env": self.environment | variables, "cwd": self.home, "stdout": output, "stderr": output}
        return self.enter_context(running([str(word) for word in command], **options))

    @property
    def output(self):
        """What the programs that were started have printed."""
        return (self.home / "output").read_text()

    def parts(self):
        # The reader fails if a part goes away as it is read, and is then asked again.
        found = self.run(SYSTEM_PYTHON, Path(__file__).with_name("screen_reader.py"), check=False)
        return [SimpleNamespace(**part) for part in json.loads(found or "[]")]

    def find(self, wanted, what):
        def look():
            assert "Traceback" not in self.output, self.output
            assert "cannot start" not in self.output, self.output
            return next(filter(wanted, self.parts()), None)

        return until(look, lambda: f"no {what} among {[part.name for part in self.parts()]}\n{self.output}")

    def showing(self, names):
        """Every part, once all of `names` are among them."""

        def look():
            parts = self.parts()
            return names <= names_of(parts) and parts

        return until(look, lambda: f"no {names - names_of(self.parts())}")

    def see(self, words):
        return self.find(lambda part: words in f"{part.name}\n{part.description}", words)

    def lose(self, name):
        """Wait until nothing of this name shows."""
        until(lambda: (parts := self.parts()) and name not in names_of(parts), lambda: f"{name} is still there")

    def click(self, name, role="button", button=1, times=1):
        part = self.find(lambda part: name_of(part) == name and part.role.endswith(role) and part.enabled, name)
        self.run("xdotool", "mousemove", *map(str, part.centre), "click", "--repeat", str(times), str(button))

    def choose_file(self, path):
        """In the file dialog that is opening."""
        self.find(lambda part: part.name == "File name:" and part.selected, "file dialog")
        self.press("ctrl+a")
        self.run("xdotool", "type", "--delay", "2", str(path))
        self.press("Return")
        self.lose("File name:")

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def _serve(self, *command):
        return self.enter_context(
            running(command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
