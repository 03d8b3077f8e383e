"""Says why no window can open. Nothing here needs Qt, and a good start never imports it."""

import ctypes
import os
import shutil
import subprocess
import sys

from fairgames import libraries

TITLE = "Fair Games"
_BOXES = (
    ["zenity", "--error", "--no-markup", f"--title={TITLE}", "--text"],
    ["kdialog", "--title", TITLE, "--error"],
    ["xmessage", "-center", "-title", TITLE],
    ["notify-send", "--urgency=critical", TITLE],
)


def explain_import(error: ImportError) -> None:
    missing = "" if isinstance(error, ModuleNotFoundError) else _missing_libraries()
    _report(missing or f"a part of it cannot be loaded ({error}).\nInstalling it again may mend that.")


def explain_platform(qt_said: list[str]) -> None:
    """Qt blames xcb-cursor for every failure, so the cause is looked for afresh."""
    displays = [f"{name}={value}" for name in ("DISPLAY", "WAYLAND_DISPLAY") if (value := os.environ.get(name))]
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform and not platform.startswith(("xcb", "wayland")):
        cause = f"Qt cannot use QT_QPA_PLATFORM={platform}.\nUnset that variable, and try again."
    elif not displays:
        cause = (
            "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set).\n"
            "Start it from a desktop, or connect with ssh -X. With no screen at all, use xvfb-run (package xvfb)."
        )
    elif any("could not connect to display" in line for line in qt_said):
        cause = f"the display does not answer, or refuses this user ({', '.join(displays)})."
    elif missing := _missing_libraries():
        cause = missing
    else:
        cause = "\n".join(["Qt cannot open a window.", *(line for line in qt_said if "xcb-cursor" not in line)])
    _report(cause)


def show(text: str) -> None:
    """Put `text` in a box of the system's own, for someone who has no terminal to read."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, 0)
    elif os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        # The bundle's own libraries would not suit the system's programs.
        environment = {**os.environ, "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
        if box := next((box for box in _BOXES if shutil.which(box[0])), None):
            quiet = subprocess.DEVNULL
            subprocess.Popen([*box, text], env=environment, stdin=quiet, stdout=quiet, stderr=quiet)


def _missing_libraries() -> str:
    if sys.platform != "linux" or not (faults := libraries.faults()):
        return ""
    return "\n".join(
        [
            "Qt cannot load system libraries that it needs.",
            *(f"  {words}" for words in dict.fromkeys(faults.values())),
            "On Debian or Ubuntu, install them with:",
            f"  sudo apt install {' '.join(libraries.missing_packages())}",
            "On another system, install the packages that hold those files.",
        ]
    )


def _report(cause: str) -> None:
    text = f"Fair Games cannot start: {cause}"
    if sys.stderr:
        print(text, file=sys.stderr, flush=True)
    if not (sys.stderr and sys.stderr.isatty()):
        show(text)
