"""What goes into the built app, and where. The spec file hands these choices to PyInstaller."""

import re
import shutil
from pathlib import Path, PurePath

from dev_environment import ROOT

NAME = "storyteller-screen"
TITLE = "Storyteller Screen"
PACKAGE = "storyteller_screen"
HERE = ROOT / "packaging"
WORK = ROOT / "build" / "app"
DIST = ROOT / "dist"

# Libraries import these if they happen to be installed. The app has no use for them, nor for the network.
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "ssl", "_ssl", "_hashlib"),
    *("pyqtgraph.examples", "pyqtgraph.jupyter", "pyqtgraph.opengl", "numpy.f2py", "wcwidth._wcwidth_c"),
    *("numpy.random", "numpy.fft"),  # pyqtgraph wants them only for kinds of plot that we do not make
    *(f"PIL._{name}" for name in ("avif", "imagingcms", "imagingft", "imagingmath", "imagingmorph", "imagingtk")),
    *("tkinter", "curses", "readline", "setuptools", "pkg_resources"),
    *("pytest", "_pytest", "hypothesis", "mypy", "pygments", "rich", "click", "packaging"),
]

# Small libraries that a Linux desktop may lack, or have under another version number. The others (graphics, fonts,
# the C++ runtime) must be the system's own, or its drivers and themes fail to load.
CARRIED_SYSTEM_LIBRARIES = [
    f"lib{name}.so*"
    for name in (
        *("sqlite3", "ffi", "bz2", "lzma"),
        *("xcb-cursor", "xcb-icccm", "xcb-image", "xcb-keysyms", "xcb-render-util", "xcb-util"),
    )
]

_UNUSED_FILES = re.compile(
    r"""
    /translations/ | opengl32sw
    | Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF|WlShell)
    | /plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations)/
    | /plugins/wayland-graphics[^/]*/(?!libqt-plugin-wayland-egl)  # without this one, Qt draws no title bar
    | /plugins/imageformats/(?!(lib)?q(svg|jpeg))
    | /plugins/wayland-shell-integration/(?!libxdg)
    | /plugins/.*q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|wayland-egl|gtk3|tvirtualkeyboard)
    """,
    re.VERBOSE,
)


def is_used(path: PurePath) -> bool:
    """False for the parts of Qt that serve kiosks, QML, OpenGL, the network and other languages."""
    return path.parts[0] == PACKAGE or not _UNUSED_FILES.search(path.as_posix())


def stage(folder: Path) -> Path:
    """Copy the package as a wheel lays it out, with its mapped folders: PyInstaller cannot see pyproject's mapping."""
    package, litter = folder / PACKAGE, shutil.ignore_patterns("__pycache__", ".*")
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(ROOT / PACKAGE, package, ignore=litter)
    for mapped in ("resources", "docs"):
        shutil.copytree(ROOT / mapped, package / mapped, ignore=litter)
    return package


def modules(package: Path) -> list[str]:
    """All of them, because commands and rulebooks are imported by name."""
    paths = (path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__")


def data_files(package: Path) -> list[tuple[str, str]]:
    """Each file that is not code, with its folder in the app."""
    paths = (path for path in package.rglob("*") if path.is_file() and path.suffix not in (".py", ".pyc"))
    return [(str(path), str(path.parent.relative_to(package.parent))) for path in sorted(paths)]


def size(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())
