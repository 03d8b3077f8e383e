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
from fairgames.files.endings import ENDING  # noqa: E402
from resources.packaging import contents, icon, notices  # noqa: E402

analysis = Analysis(
    [str(ROOT / "fairgames/__main__.py")],
    pathex=[str(ROOT)],
    # These libraries import from compiled code, which PyInstaller cannot see.
    hiddenimports=[
        *collect_submodules("chardet"),
        *collect_submodules("msgspec"),
    ],
    datas=contents.own_resources(ROOT),
    excludes=contents.UNUSED_MODULES,
    # It opens its templates by way of docx/parts/.., so that folder must be there.
    module_collection_mode={"docx.parts": "pyz+py"},
)
binaries = contents.used_binaries(analysis.binaries)
datas = contents.with_lean_locales(contents.used_data(analysis.datas, binaries), WORK)
# These hooks would import multiprocessing at every start, which the app does not use.
scripts = [script for script in analysis.scripts if "multiprocess" not in script[0]]
picture, file_picture = (icon.write(ROOT / f"resources/icons/{name}.svg", WORK) for name in ("fairgames", "file"))


def version_resource():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)  # noqa: RUF048
    words = {"ProductName": "Fair Games", "FileDescription": "Fair Games", "CompanyName": "The Fair Games project"}
    words |= {"ProductVersion": __version__, "FileVersion": __version__, "OriginalFilename": "fairgames.exe"}
    # American English, in Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    parts = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])]
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), parts)


program = EXE(
    PYZ(analysis.pure),
    scripts,
    name="fairgames",
    exclude_binaries=True,
    console=False,
    upx=False,
    icon=None if sys.platform == "linux" else str(picture),
    version=version_resource() if sys.platform == "win32" else None,
)
notice = notices.write([*analysis.pure, *binaries], WORK)
datas.append((notice.name, str(notice), "DATA"))
if sys.platform == "darwin":
    datas.append((file_picture.name, str(file_picture), "DATA"))
folder = COLLECT(program, contents.stripped(binaries, WORK), datas, name="fairgames", upx=False)
# People look beside the program, not in its _internal folder.
for shown in (notice, picture if sys.platform == "linux" else file_picture):
    Path(folder.name, shown.name).write_bytes(shown.read_bytes())

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Fair Games.app",
        icon=str(picture),
        bundle_identifier="org.fairgames.fairgames",
        version=__version__,
        info_plist={
            "CFBundleVersion": __version__,
            # That of NumPy's and Qt's wheels for Apple silicon.
            "LSMinimumSystemVersion": "14.0",
            "LSApplicationCategoryType": "public.app-category.education",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Fair Games file",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": file_picture.name,
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": ["org.fairgames.file"],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": "org.fairgames.file",
                    "UTTypeDescription": "Fair Games file",
                    "UTTypeConformsTo": ["public.plain-text"],
                    "UTTypeIconFile": file_picture.name,
                    "UTTypeTagSpecification": {"public.filename-extension": [ENDING]},
                }
            ],
        },
    )
