"""Builds the standalone app, and this system's packages of it, in dist/. `dev.py build` runs this inside .venv."""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import debian_package
from bundle import DIST, HERE, NAME, TITLE, WORK, size
from dev_environment import SetupError

from storyteller_screen import __version__

MIB = 2**20
SIZE_LIMIT = 180 * MIB

_STEM = f"{NAME}-{__version__}-{platform.system().lower().replace('darwin', 'macos')}-{platform.machine().lower()}"


def freeze() -> Path:
    shutil.rmtree(WORK, ignore_errors=True)
    places = ["--workpath", str(WORK), "--distpath", str(DIST)]
    options = ["--noconfirm", "--log-level", "WARN", *places]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / f"{NAME}.spec"], check=True)
    app = DIST / NAME
    if sys.platform == "linux":
        strip_python(app / "_internal")
    return app


def strip_python(folder: Path) -> None:
    """A Python built from source has 25 MiB of debug symbols. Only its own files: strip breaks NumPy's libraries."""
    files = [*folder.glob("libpython3*"), *folder.glob("python3*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *files], check=True)


def check_size(app: Path) -> None:
    if size(app) > SIZE_LIMIT:
        raise SetupError(
            f"{app} is {size(app) / MIB:.1f} MiB, over the limit of {SIZE_LIMIT // MIB}. "
            "Leave out what the app does not use, in packaging/bundle.py."
        )


def tarball(app: Path, path: Path) -> Path:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        return member

    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(app, app.name, filter=anonymous)
    return path


def for_linux(app: Path) -> list[Path]:
    made = [tarball(app, DIST / f"{_STEM}.tar.gz")]
    if not shutil.which("dpkg-shlibdeps"):
        print("No .deb was made: that needs dpkg-dev.", file=sys.stderr)
        return made
    return [*made, debian_package.build(app, __version__, WORK, DIST)]


def for_windows(app: Path) -> list[Path]:
    made = [Path(shutil.make_archive(str(DIST / _STEM), "zip", DIST, app.name))]
    compiler = shutil.which("iscc")
    if not compiler:
        print("No installer was made: that needs Inno Setup's iscc on PATH.", file=sys.stderr)
        return made
    defines = [f"/DVersion={__version__}", f"/DApp={app}", f"/DIcon={WORK / NAME}.ico"]
    script = HERE / "windows" / "installer.iss"
    subprocess.run([compiler, "/Q", *defines, f"/O{DIST}", f"/F{_STEM}-setup", script], check=True)
    return [*made, DIST / f"{_STEM}-setup.exe"]


def for_macos(app: Path) -> list[Path]:
    bundle, archive = app.with_name(f"{TITLE}.app"), DIST / f"{_STEM}.zip"
    # Unlike zipfile, ditto keeps the bundle's links and its signature.
    subprocess.run(["ditto", "-c", "-k", "--keepParent", bundle, archive], check=True)
    return [archive]


def main() -> int:
    try:
        # So that a failed build leaves no older package to be taken for its result.
        for package in DIST.glob(f"{NAME}[-_][0-9]*"):
            package.unlink()
        app = freeze()
        check_size(app)
        packages = {"win32": for_windows, "darwin": for_macos}.get(sys.platform, for_linux)(app)
    except (SetupError, subprocess.CalledProcessError) as error:
        reason = error if isinstance(error, SetupError) else "see the message above."
        print(f"The build failed: {reason}", file=sys.stderr)
        return 1
    for path, length in [(app, size(app)), *((package, package.stat().st_size) for package in packages)]:
        print(f"{length / MIB:6.1f} MiB  {path}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
