"""Sets up whatever is missing, in .venv, and then runs one of these. Later arguments are passed on.

app     start Fair Games
test    run the tests
bundle  build the app that needs no Python, in dist/
pack    pack that bundle for download
"""

from __future__ import annotations

import os
import runpy
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
HAS_PIP = PYTHON.exists() and shutil.which("pip", path=str(PYTHON.parent))
TEST_PACKAGES = [
    *("xvfb", "xdotool", "openbox", "xclip", "imagemagick", "fonts-dejavu-core"),  # a real window
    *("at-spi2-core", "dbus-x11", "python3-pyatspi"),  # reading it as a screen reader does
    *("binutils", "desktop-file-utils", "git", "libglib2.0-bin", "poppler-utils", "shared-mime-info"),
    "libreoffice-calc",  # recalculating a fair's workbook
]
# Each task's extra in pyproject.toml, its Debian packages, and what Python then runs.
TASKS = {
    "app": ("", [], ["-P", "-m", "fairgames"]),
    "test": ("[test]", TEST_PACKAGES, ["-m", "pytest"]),
    "bundle": ("[bundle]", ["binutils"], ["-m", "PyInstaller", "--noconfirm", "resources/packaging/fairgames.spec"]),
    "pack": ("", [], ["-m", "resources.packaging.pack"]),
}


def is_installed(package: str) -> bool:
    query = subprocess.run(["dpkg-query", "-W", "-f=${db:Status-Status}", package], capture_output=True, text=True)
    return query.stdout.startswith("installed")


def install_debian_packages(task: str, wanted: list[str]) -> None:
    python = f"python{sys.version_info.major}.{sys.version_info.minor}"
    if task == "bundle" and sys.base_prefix == "/usr":
        wanted = [*wanted, f"lib{python}"]
    missing = [package for package in wanted if not is_installed(package)]
    missing += runpy.run_path(str(ROOT / "fairgames/libraries.py"))["missing_packages"]()
    if not find_spec("ensurepip") and not HAS_PIP:
        missing.append(f"{python}-venv")
    if not missing:
        return
    print("Installing system packages:", *missing, flush=True)
    sudo = ["sudo"] if os.geteuid() and shutil.which("sudo") else []
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    subprocess.run([*apt, "update"])
    if subprocess.run([*apt, "install", "-y", "--no-install-recommends", *missing]).returncode:
        print("Going on without them. An administrator can run: apt install", *missing, file=sys.stderr)


def install_project(extra: str) -> None:
    stamp = VENV / f"installed{extra}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing Fair Games in {VENV}. This needs the network, once.", flush=True)
    if not HAS_PIP:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}"]
    if subprocess.run(pip, cwd=ROOT).returncode:
        sys.exit("Fair Games could not be installed: pip's reason is above.")
    for done in (stamp, VENV / "installed"):
        done.write_bytes(wanted)


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Fair Games needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if task not in TASKS:
        sys.exit(f"usage: run.py {'|'.join(TASKS)} [ARGUMENT ...]\n\n{__doc__}")
    extra, packages, command = TASKS[task]
    if sys.platform == "linux" and shutil.which("apt-get"):
        install_debian_packages(task, packages)
    install_project(extra)
    # A file given to the app is relative to where the user is.
    if task != "app":
        os.chdir(ROOT)
    line = [str(PYTHON), *command, *arguments]
    if os.name == "nt":
        sys.exit(subprocess.run(line).returncode)
    os.execv(PYTHON, line)


if __name__ == "__main__":
    main(*sys.argv[1:])
