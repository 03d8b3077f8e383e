"""Gathers the licence notices of what the bundle really holds into one file."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from resources.packaging.contents import Entry, is_from_wheel

LICENCES = Path(__file__).with_name("licences")
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")


def write(entries: list[Entry], folder: Path) -> Path:
    sources = {Path(source) for _, source, _ in entries if source}
    notices = dict([*_of_python(), *_of_wheels(sources), *_of_system(entries)])
    # Qt's wheels carry no licence text.
    notices |= {path.stem: _text(path) for path in sorted(LICENCES.glob("*.txt"))}
    # Debian's notices point to its shared copies of the long licences.
    shared = sorted({name for text in notices.values() for name in _COMMON.findall(text)})
    notices |= {name: _text(Path(name)) for name in shared if Path(name).is_file()}
    parts = ["Fair Games comes with the software below, each under its own licence.\n", *notices]
    parts += [f"\n{'=' * 79}\n{name}\n{'=' * 79}\n{text}" for name, text in notices.items()]
    path = folder / "NOTICES.txt"
    path.write_text("\n".join(parts), encoding="utf-8")
    return path


def _of_python() -> Iterator[tuple[str, str]]:
    places = (Path(place, "LICENSE.txt") for place in (sysconfig.get_path("stdlib"), sys.base_prefix))
    yield f"Python {platform.python_version()}", _text(next(path for path in places if path.exists()))


def _of_wheels(sources: set[Path]) -> Iterator[tuple[str, str]]:
    for wheel in sorted(distributions(), key=lambda wheel: wheel.name.lower()):
        files = {Path(str(file.locate())) for file in wheel.files or []}
        # The program itself is PyInstaller's bootloader.
        if wheel.name == "pyinstaller" or (wheel.name != "fairgames" and files & sources):
            yield f"{wheel.name} {wheel.version}", _notice_of(wheel)


def _notice_of(wheel: Distribution) -> str:
    about = wheel.metadata
    terms = about.get_all("License-Expression") or about.get_all("License") or []
    files = (file for file in wheel.files or [] if file.parts[0].endswith("-info") and _NOTICE.search(str(file)))
    return "\n\n".join([*terms, *(_text(Path(str(file.locate()))) for file in files)])


def _of_system(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    if sys.platform != "linux":
        return
    for place, source, kind in entries:
        if kind == "BINARY" and not is_from_wheel(source) and not place.startswith("libpython"):
            if package := _debian_package(Path(source)):
                yield f"{package} ({place})", _text(Path("/usr/share/doc", package, "copyright"))
            else:
                print(f"WARNING: add the licence of {source} to {LICENCES} before sharing this bundle.")


def _debian_package(library: Path) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    owner = subprocess.run(["dpkg-query", "-S", f"*/{library.resolve().name}"], capture_output=True, text=True)
    package = owner.stdout.partition(":")[0]
    return package if Path("/usr/share/doc", package, "copyright").is_file() else ""


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
