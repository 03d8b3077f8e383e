"""The app as people get it. These need the network and a built bundle: run them with `-m packaged`."""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from fairgames import __version__
from fairgames.libraries import PACKAGES
from fairgames.ui.fair.papers.sign_pictures import PICTURE_ENDINGS
from tests.end_to_end import tour
from tests.end_to_end.desktop import lacking, need

pytestmark = pytest.mark.packaged
ROOT = Path(__file__).parents[2]
C_LIBRARY = re.compile(r"ld-linux|lib(c|dl|m|pthread|resolv|rt|util)\.so")


@pytest.fixture
def bundle():
    need("objdump")
    if not (ROOT / "dist/fairgames/fairgames").exists():
        lacking("the bundle: run.py bundle")
    return ROOT / "dist/fairgames"


@pytest.fixture
def deb(bundle):
    need("dpkg-deb")
    return next(bundle.parent.glob(f"fairgames_{__version__}_*.deb"), None) or lacking("the .deb: run.py pack")


def resources_in(folder):
    files = (
        path
        for kind in ("docs", "fonts", "icons", "rules", "stalls")
        for path in (folder / kind).rglob("*")
        if path.is_file()
    )
    return {path.relative_to(folder) for path in files}


def take_the_tour(desktop, fairground, program, **variables):
    desktop.start(program, "--seed", "1", **variables)
    tour.play_each_game(desktop, fairground)
    tour.play_the_computer(desktop)
    tour.open_score_files(desktop, [program])
    tour.save_each_kind(desktop)
    tour.plan_a_stall(desktop, [program])
    tour.put_pictures_on_its_sign(desktop)
    tour.visit_each_page(desktop)


def test_the_bundle_plays_opens_and_saves_with_no_python_on_the_path(bundle, desktop, fairground):
    assert resources_in(bundle / "_internal/fairgames/resources") == resources_in(ROOT / "resources")
    take_the_tour(desktop, fairground, bundle / "fairgames", PATH=str(desktop.home))


def test_the_bundle_is_under_200_mb(bundle):
    assert sum(path.lstat().st_size for path in bundle.rglob("*")) < 200_000_000


def test_the_bundle_carries_the_notices(bundle):
    notices = (bundle / "NOTICES.txt").read_text()
    for name in ("Python", "PySide6_Essentials", "numpy", "babel", "python-docx", "lxml", "Roboto", "libxcb-cursor0"):
        assert f"=\n{name} " in notices
    for words in ("The Rust crates inside python", "\ncalamine 0.", "The FreeType Project LICENSE", "Apache License"):
        assert words in notices
    for name in ("BSD-3-Clause", "Expat", "LGPL-2.1", "libmpdec", "libwebp", "Unicode-3.0", "Wayland", "Zlib"):
        assert f"=\n{name}\n" in notices
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices
    assert "=\npytest" not in notices


def test_the_bundle_reads_every_kind_of_picture_that_a_sign_offers(bundle):
    ask = """import sys; from PySide6 import QtCore, QtGui
QtCore.QCoreApplication.setLibraryPaths(sys.argv[1:])
print(*(kind.toStdString() for kind in QtGui.QImageReader.supportedImageFormats()))"""
    read = subprocess.check_output([sys.executable, "-c", ask, bundle / "_internal/PySide6/Qt/plugins"], text=True)
    assert (set(PICTURE_ENDINGS) - set(read.split()), "tiff" in read) == (set(), False)


def test_the_deb_depends_on_every_library_that_the_bundle_lacks(bundle, deb):
    files = [bundle / "fairgames", *bundle.rglob("*.so*")]
    # Qt does without these two plugins where GTK or CUPS is absent.
    vital = [path for path in files if not re.search("gtk3|cups", path.name)]
    linked = set(re.findall(r"NEEDED +(\S+)", subprocess.check_output(["objdump", "-p", *vital], text=True)))
    lacked = {name for name in linked - {path.name for path in files} if not C_LIBRARY.match(name)}
    depends = subprocess.check_output(["dpkg-deb", "--field", deb, "Depends"], text=True).strip().split(", ")
    assert {PACKAGES[name] for name in lacked} == {name for name in depends if not name.startswith("libc6")}


def test_the_deb_holds_a_valid_menu_entry_and_its_program(deb, tmp_path):
    need("desktop-file-validate")
    subprocess.run(["dpkg-deb", "--extract", deb, tmp_path], check=True)
    assert not subprocess.check_output(["desktop-file-validate", tmp_path / "usr/share/applications/fairgames.desktop"])
    assert "*.fairgames" in (tmp_path / "usr/share/mime/packages/fairgames.xml").read_text()
    program = tmp_path / (tmp_path / "usr/bin/fairgames").readlink().relative_to("/")
    assert subprocess.check_output([program, "--version"], text=True) == f"fairgames {__version__}\n"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_pip_install_runs_with_all_its_resources(source, desktop, fairground, tmp_path):
    need("git")
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], cwd=tmp_path, check=True)
    wanted = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    clean = tmp_path / "clean environment"
    venv.create(clean, with_pip=True, symlinks=os.name != "nt")
    subprocess.run([clean / "bin/python", "-m", "pip", "install", "--quiet", wanted], cwd=tmp_path, check=True)
    (installed,) = clean.glob("lib/*/site-packages/fairgames/resources")
    assert resources_in(installed) == resources_in(ROOT / "resources")
    take_the_tour(desktop, fairground, clean / "bin/fairgames")
