# pyinstaller resources/packaging/fairgames.spec
# builds dist/fairgames/ on Linux and Windows, and dist/Fair Games.app on macOS.

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_submodules

ROOT, WORK = Path(CONF["specpath"]).parents[1], Path(CONF["workpath"])
sys.path.insert(0, str(ROOT))

from fairgames import __version__  # noqa: E402
from resources.packaging import contents, icon, notices  # noqa: E402

analysis = Analysis(
    [str(ROOT / "fairgames/__main__.py")],
    pathex=[str(ROOT)],
    # Pages are imported by name, and these libraries import from compiled code: PyInstaller can see neither.
    hiddenimports=[
        *contents.own_modules(ROOT),
        *collect_submodules("chardet"),
        *collect_submodules("msgspec"),
    ],
    datas=contents.own_resources(ROOT),
    excludes=contents.UNUSED_MODULES,
)
binaries = contents.used_binaries(analysis.binaries)
datas = contents.used_data(analysis.datas, binaries)
# These hooks would import multiprocessing at every start, and the app starts no process.
scripts = [script for script in analysis.scripts if "multiprocess" not in script[0]]
picture = icon.write(ROOT / "resources/icons/fairgames.svg", WORK)

program = EXE(
    PYZ(analysis.pure),
    scripts,
    name="fairgames",
    exclude_binaries=True,
    console=False,
    upx=False,
    icon=None if sys.platform == "linux" else str(picture),
)
notice = notices.write([*analysis.pure, *binaries], WORK)
datas.append((notice.name, str(notice), "DATA"))
folder = COLLECT(program, contents.stripped(binaries, WORK), datas, name="fairgames", upx=False)
# People look beside the program, not in its _internal folder.
for shown in (notice, picture) if sys.platform == "linux" else (notice,):
    Path(folder.name, shown.name).write_bytes(shown.read_bytes())

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Fair Games.app",
        icon=str(picture),
        bundle_identifier="org.fairgames.fairgames",
        version=__version__,
        info_plist={"LSApplicationCategoryType": "public.app-category.education"},
    )
