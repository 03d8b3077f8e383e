"""What goes in the bundle, and what is left out."""

import pickle
import re
import subprocess
import sys
import tomllib
from pathlib import Path

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its place in the bundle, its source, and its kind."""

# Libraries import these only if they happen to be installed, or for features that the app does not use.
UNUSED_MODULES = [
    *("IPython", "OpenGL", "PIL", "h5py", "hypothesis", "matplotlib", "mypy", "numba", "pandas", "pygments"),
    *("pytest", "rich", "scipy", "setuptools", "yaml", "numpy.f2py", "numpy.testing"),
    *("curses", "readline", "ssl", "tkinter", "PySide6.QtTest", "PySide6.QtUiTools", "fairgames.resources"),
    *("lxml.html", "lxml.isoschematron", "lxml.objectify"),
]
_PLUGINS = re.compile(
    r"iconengines/|platformthemes/|printsupport/|styles/|wayland-decoration-client/|wayland-shell-integration/libxdg"
    r"|imageformats/(lib)?q(gif|ico|jpeg|svg|webp)\.|platforminputcontexts/lib(compose|ibus)"
    r"|platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)\."
)
# Many desktops lack these. Every other library of Qt's must be the desktop's own, to match its drivers and themes.
_SCARCE = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.so")
_MONEY_FORMATS = {"currency_formats", "currency_symbols", "decimal_formats", "number_symbols", "locale_id"}
_DESKTOPS_OWN = re.compile(r"lib(gcc_s|stdc\+\+|z)\.so")


def own_resources(root: Path) -> list[tuple[str, str]]:
    """The files that a wheel holds as `fairgames.resources`."""
    settings = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
    resources = root / "resources"
    return [
        (str(path), str("fairgames" / path.parent.relative_to(root)))
        for pattern in ["__init__.py", *settings["package-data"]["fairgames.resources"]]
        for path in resources.glob(pattern)
        if path.is_file()
    ]


def used_binaries(binaries: list[Entry]) -> list[Entry]:
    kept = [entry for entry in binaries if _is_used(Path(entry[0]).as_posix())]
    return _linked(kept) if sys.platform == "linux" else kept


def used_data(datas: list[Entry], binaries: list[Entry]) -> list[Entry]:
    """All but Qt's translations, and links to libraries that are left out."""
    kept = {place for place, _, _ in binaries}
    return [
        (place, source, kind)
        for place, source, kind in datas
        if "translations" not in Path(place).parts and (kind != "SYMLINK" or source in kept or sys.platform != "linux")
    ]


def with_lean_locales(datas: list[Entry], folder: Path) -> list[Entry]:
    """Babel's locales take 30 MB, nearly all of it dates and names. The app reads only how money is written."""
    lean = []
    for place, source, kind in datas:
        if Path(place).parent.name == "locale-data" and place.endswith(".dat"):
            kept = _MONEY_FORMATS | ({"currency_names"} if Path(place).stem == "en" else set())
            locale = pickle.loads(Path(source).read_bytes())
            source = str(folder / f"locale-{Path(place).name}")
            Path(source).write_bytes(pickle.dumps({key: locale[key] for key in sorted(kept & locale.keys())}))
        lean.append((place, source, kind))
    return lean


def stripped(binaries: list[Entry], folder: Path) -> list[Entry]:
    """A Python built from source carries 25 MB of debugging data. Wheels come patched, and strip can break them."""
    lean = []
    for place, source, kind in binaries:
        if sys.platform == "linux" and kind != "SYMLINK" and not is_from_wheel(source):
            copy = str(folder / Path(place).name)
            subprocess.run(["strip", "--strip-debug", "-o", copy, source], check=True)
            source = copy
        lean.append((place, source, kind))
    return lean


def is_from_wheel(source: str) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(source).parts)


def _is_used(place: str) -> bool:
    _, is_plugin, plugin = place.partition("/plugins/")
    return bool(_PLUGINS.match(plugin)) if is_plugin else not place.endswith("opengl32sw.dll")


def _linked(binaries: list[Entry]) -> list[Entry]:
    """Drops the libraries that only a dropped plugin needed, and those that Qt takes from the desktop."""
    from PyInstaller.depend.bindepend import get_imports

    starts, shipped = [], set()
    for place, source, kind in binaries:
        name = Path(place).name
        if kind == "EXTENSION" or "/plugins/" in place or name.startswith("libpython") or _SCARCE.match(name):
            starts.append((place, source))
        if is_from_wheel(source):
            shipped.add(name)
    linked = set()
    for place, source in starts:
        needs = {name for name, _ in get_imports(source)}
        of_desktop = place.startswith("PySide6") or _SCARCE.match(place)
        linked |= {Path(place).name, *(needs & shipped if of_desktop else needs)}
    return [entry for entry in binaries if Path(entry[0]).name in linked and not _DESKTOPS_OWN.match(entry[0])]
