"""What Qt, the tests and a build need from a Linux system. On Windows and macOS, Qt's wheels bring everything."""

from __future__ import annotations

import ctypes
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple


class Package(NamedTuple):
    """Looked for by what it provides, because names differ between distributions and even between releases."""

    debian_name: str
    provides: str
    is_present: Callable[[str], object]


def _library_loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _font_exists(name: str) -> bool:
    return any(Path("/usr/share/fonts").rglob(name))


def _python_is_shared(_: str) -> bool:
    """Debian's own Python keeps the library that PyInstaller needs in a package of its own."""
    return sys.base_prefix != "/usr" or _library_loads(f"libpython3.{sys.version_info.minor}.so.1.0")


VENV = Package(f"python3.{sys.version_info.minor}-venv", "ensurepip", importlib.util.find_spec)
FOR_A_WINDOW = (
    Package("libegl1", "libEGL.so.1", _library_loads),
    Package("libgl1", "libGL.so.1", _library_loads),
    Package("libglib2.0-0", "libglib-2.0.so.0", _library_loads),
    Package("libfontconfig1", "libfontconfig.so.1", _library_loads),
    Package("libxkbcommon0", "libxkbcommon.so.0", _library_loads),
    Package("libdbus-1-3", "libdbus-1.so.3", _library_loads),
    Package("libxcb-cursor0", "libxcb-cursor.so.0", _library_loads),
    Package("libxcb-icccm4", "libxcb-icccm.so.4", _library_loads),
    Package("libxcb-keysyms1", "libxcb-keysyms.so.1", _library_loads),
    Package("libxcb-shape0", "libxcb-shape.so.0", _library_loads),
    Package("libxkbcommon-x11-0", "libxkbcommon-x11.so.0", _library_loads),
    Package("libsm6", "libSM.so.6", _library_loads),
    Package("libice6", "libICE.so.6", _library_loads),
    Package("fonts-dejavu-core", "DejaVuSans.ttf", _font_exists),
)
FOR_TESTS = (
    *FOR_A_WINDOW,
    Package("xvfb", "Xvfb", shutil.which),
    Package("xauth", "xauth", shutil.which),
    Package("xdotool", "xdotool", shutil.which),
    Package("poppler-utils", "pdftotext", shutil.which),
)
# The .deb's dependencies are read from the libraries that Qt links to, so even its optional ones must be here.
FOR_A_BUILD = (
    *FOR_A_WINDOW,
    Package("binutils", "objdump", shutil.which),
    Package("dpkg-dev", "dpkg-shlibdeps", shutil.which),
    Package("libcups2", "libcups.so.2", _library_loads),
    Package("libwayland-client0", "libwayland-client.so.0", _library_loads),
    Package("libwayland-cursor0", "libwayland-cursor.so.0", _library_loads),
    Package("libwayland-egl1", "libwayland-egl.so.1", _library_loads),
    Package(f"libpython3.{sys.version_info.minor}", "a shared libpython", _python_is_shared),
)


def provide(packages: Sequence[Package]) -> None:
    """Install what is missing, or else name it. Never fatal: a Wayland desktop, for one, needs no X11 libraries."""
    if sys.platform != "linux":
        return
    missing = [package for package in packages if not package.is_present(package.provides)]
    if not missing:
        return
    names = [package.debian_name for package in missing]
    if not shutil.which("apt-get"):
        files = ", ".join(package.provides for package in missing)
        print(f"Missing from this system: {files}. Install them with your package manager.", file=sys.stderr)
    elif not _install_with_apt(names):
        print(f"Some system packages are missing. As root, run: apt-get install {' '.join(names)}", file=sys.stderr)


def _install_with_apt(names: list[str]) -> bool:
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]
    if not _is_root():
        if not (shutil.which("sudo") and _agrees(f"Install {' '.join(names)} with sudo apt-get?")):
            return False
        apt.insert(0, "sudo")
    # One unreachable source fails the update, though the packages may well install from the others.
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    return subprocess.call([*apt, "install", "-y", "--no-install-recommends", *names], stdout=sys.stderr) == 0


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _agrees(question: str) -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
