# PyInstaller's recipe for Linux, Windows and macOS. Run it with: python3 packaging/dev.py build

import shutil
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

import app_icons
import bundle
import licence_texts
from bundle import NAME, TITLE, WORK

from storyteller_screen import __version__

package = bundle.stage(WORK / "source")
analysis = Analysis(
    [str(package / "__main__.py")],
    pathex=[str(package.parent)],
    hiddenimports=bundle.modules(package),
    datas=bundle.data_files(package),
    excludes=bundle.UNUSED_MODULES,
)
if sys.platform == "linux":
    # A system library is carried only where dpkg can supply its licence.
    analysis.exclude_system_libraries(bundle.CARRIED_SYSTEM_LIBRARIES if shutil.which("dpkg-query") else [])
binaries = [entry for entry in analysis.binaries if bundle.is_used(Path(entry[0]))]
datas = [entry for entry in analysis.datas if bundle.is_used(Path(entry[0]))]
sources = [Path(source) for _, source, kind in binaries if kind != "SYMLINK"]
licence_texts.collect(WORK / "licences", sources, "pyinstaller")
datas += Tree(str(WORK / "licences"), prefix="licences")
code = PYZ(analysis.pure)


def program(name, **options):
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    # A Windows program either has a console or cannot print, so the window and the commands get one program each.
    icon = str(app_icons.write_ico(WORK / f"{NAME}.ico"))
    programs = [program(TITLE, console=False, icon=icon), program(NAME, console=True, icon=icon)]
elif sys.platform == "darwin":
    programs = [program(NAME, console=False)]
else:
    programs = [program(NAME)]

folder = COLLECT(*programs, binaries, datas, name=NAME, upx=False)

if sys.platform == "darwin":
    identifier = "local.storytellerscreen.StorytellerScreen"
    campaign, description = f"{identifier}.campaign", f"{TITLE} campaign"
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=str(app_icons.write_icns(WORK / f"{NAME}.icns")),
        bundle_identifier=identifier,
        version=__version__,
        info_plist={
            "CFBundleVersion": __version__,
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "NSHighResolutionCapable": True,
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": description,
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": f"{NAME}.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign,
                    "UTTypeDescription": description,
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["storyteller"]},
                }
            ],
        },
    )
