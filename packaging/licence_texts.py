"""Gathers the licence of everything that the built app carries, one folder each."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib.metadata import Distribution, distribution
from pathlib import Path

from bundle import CARRIED_SYSTEM_LIBRARIES, HERE, NAME
from dev_environment import ROOT, SetupError
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# Their wheels hold no licence text, so the texts are kept in packaging/licences/.
_QT = ("pyside6", "shiboken6")


def collect(folder: Path, binaries: Iterable[Path], *tools: str) -> None:
    """`tools` are the build's own libraries of which a part ends up in the app."""
    shutil.rmtree(folder, ignore_errors=True)
    qt = shutil.copytree(HERE / "licences", folder / f"Qt-and-PySide6-{distribution('shiboken6').version}")
    _copy(ROOT / "resources" / "fonts" / "LICENSE.txt", folder / "Inter" / "LICENSE.txt")
    _copy(_python_licence(), folder / "Python" / "LICENSE.txt")
    for library in [*libraries(NAME).values(), *map(distribution, tools)]:
        own = qt if library.name.lower().startswith(_QT) else folder / f"{library.name}-{library.version}"
        if own != qt:
            _copy_from_wheel(library, own)
        if (notices := HERE / "notices" / f"{canonicalize_name(library.name)}.txt").exists():
            _copy(notices, own / "THIRD-PARTY.txt")
            if (covered := version_in(notices)) != library.version:
                print(f"{notices} is for {covered}, but the app carries {library.version}.", file=sys.stderr)
    for binary in binaries:
        if binary.is_relative_to("/lib") or binary.is_relative_to("/usr/lib"):
            _copy_from_debian(binary, folder)


def version_in(notices: Path) -> str:
    """packaging/notices/ credits the code that a wheel embeds but does not credit. A first line ends in its version."""
    return notices.read_text("utf-8").partition("\n")[0].split()[-1]


def libraries(name: str) -> dict[str, Distribution]:
    """What a project needs in order to run here, directly or not."""
    found: dict[str, Distribution] = {}
    for requirement in map(Requirement, distribution(name).requires or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            library = distribution(requirement.name)
            found |= {library.name: library, **libraries(library.name)}
    return found


def _python_licence() -> Path:
    return Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")) / "LICENSE.txt"


def _copy_from_wheel(library: Distribution, folder: Path) -> None:
    texts = [
        file
        for file in library.files or ()
        if file.parts[0].endswith(".dist-info") and re.search("licen[cs]e|copying", str(file), re.IGNORECASE)
    ]
    if not texts:
        raise SetupError(f"{library.name} comes with no licence text, so it cannot be shipped.")
    for text in texts:
        _copy(Path(text.locate()), folder.joinpath(*(part for part in text.parts[1:] if part != "licenses")))


def _copy_from_debian(binary: Path, folder: Path) -> None:
    if any(fnmatch(binary.name, pattern) for pattern in CARRIED_SYSTEM_LIBRARIES):
        owner = subprocess.check_output(["dpkg-query", "--search", f"*/{binary.name}"], text=True).partition(":")[0]
        _copy(Path("/usr/share/doc", owner, "copyright"), folder / owner / "copyright")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
