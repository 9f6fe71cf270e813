"""Wraps the built folder as a .deb, with a menu entry, an icon, AppStream data and the campaign file type."""

import hashlib
import shutil
import subprocess
from pathlib import Path

import app_icons
from bundle import HERE, NAME, TITLE, size

# What the menu entry and the file type rest on, which no binary links to.
_UNLINKED = "hicolor-icon-theme, shared-mime-info"

_CONTROL = """\
Package: {name}
Version: {version}
Architecture: {architecture}
Maintainer: {title}
Installed-Size: {kibibytes}
Depends: {depends}
Section: games
Priority: optional
Description: offline game master's screen
 Rules reference, dice, exact odds and a wizard for every procedure, for
 five tabletop role-playing games. It never uses the network.
"""


def build(app: Path, version: str, work: Path, out: Path) -> Path:
    root = work / "debian" / NAME
    shutil.rmtree(root.parent, ignore_errors=True)
    lay_out(app, root)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = _CONTROL.format(
        name=NAME,
        title=TITLE,
        version=version,
        architecture=architecture,
        kibibytes=size(root) // 1024,
        depends=f"{_linked_packages(root, work)}, {_UNLINKED}",
    )
    _write(root / "DEBIAN" / "md5sums", _checksums(root).encode())
    _write(root / "DEBIAN" / "control", control.encode())
    # Whatever the builder's umask, every user must be able to run it.
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)
    package = out / f"{NAME}_{version}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", root, package], check=True)
    return package


def lay_out(app: Path, root: Path) -> None:
    usr = root / "usr"
    shutil.copytree(app, usr / "lib" / NAME, symlinks=True)
    shutil.copytree(HERE / "linux", usr / "share")
    icons = usr / "share" / "icons" / "hicolor"
    _write(icons / "scalable" / "apps" / f"{NAME}.svg", app_icons.SVG.read_bytes())
    for side in (48, 64, 128):
        _write(icons / f"{side}x{side}" / "apps" / f"{NAME}.png", app_icons.png(side))
    for link, target in {
        usr / "bin" / NAME: f"../lib/{NAME}/{NAME}",
        usr / "share" / "doc" / NAME / "licences": f"../../../lib/{NAME}/_internal/licences",
    }.items():
        link.parent.mkdir(parents=True)
        link.symlink_to(target)


def _linked_packages(root: Path, work: Path) -> str:
    """The packages, with their least versions, that hold what the app's binaries link to and it does not carry."""
    app = root / "usr" / "lib" / NAME
    binaries = [app / NAME, *(path for path in app.rglob("*.so*") if not path.is_symlink())]
    folders = sorted({f"-l{binary.parent}" for binary in binaries})
    # dpkg-shlibdeps insists on these two, to know which libraries are the package's own.
    (root / "DEBIAN").mkdir()
    _write(work / "debian" / "control", f"Source: {NAME}\n\nPackage: {NAME}\nArchitecture: any\n".encode())
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", *folders, *map(str, binaries)]
    return subprocess.check_output(command, cwd=work, text=True).strip().removeprefix("shlibs:Depends=")


def _checksums(root: Path) -> str:
    files = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
    return "".join(f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n" for path in files)


def _write(path: Path, contents: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)
