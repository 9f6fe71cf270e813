"""Makes .venv and keeps it in step with pyproject.toml."""

from __future__ import annotations

import hashlib
import platform
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import system_packages

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


class SetupError(Exception):
    """Set-up cannot go on; the message says why and what to do."""


def program(name: str, venv: Path | None = None) -> Path:
    venv = venv or VENV
    return venv / "Scripts" / f"{name}.exe" if sys.platform == "win32" else venv / "bin" / name


def prepare(packages: Sequence[system_packages.Package], extra: str = "") -> None:
    """Provide the system packages, and the project with one of its extras. Needs no network if nothing changed."""
    if _is_installed(extra):
        system_packages.provide(packages)
        return
    if _venv_works():
        system_packages.provide(packages)
    else:
        check_python(sys.version_info[:2], platform.machine(), platform.libc_ver())
        system_packages.provide([system_packages.VENV, *packages])
        _make_venv()
    _install(extra)


def check_python(version: tuple[int, int], machine: str, libc: tuple[str, str]) -> None:
    """Refuse a Python for which pip would only say that it finds no matching version."""
    if version < (3, 11):
        raise SetupError(f"Storyteller Screen needs Python 3.11 or later, and this is {version[0]}.{version[1]}.")
    if version < (3, 12) and machine == "ARM64":
        raise SetupError("On Windows on Arm, Qt needs Python 3.12 or later, as in: py -3.13 packaging/dev.py run")
    libc_name, libc_version = libc
    old_glibc = libc_name == "glibc" and [int(part) for part in libc_version.split(".")[:2]] < [2, 39]
    if version >= (3, 13) and machine == "aarch64" and old_glibc:
        raise SetupError(
            f"On aarch64, Qt for Python 3.13 and later needs glibc 2.39, and this system has {libc_version}. "
            "Use Python 3.11 or 3.12 instead, as in: python3.11 packaging/dev.py run"
        )


def _stamp(extra: str) -> Path:
    return VENV / f"installed-{extra or 'app'}.txt"


def _fingerprint() -> str:
    return f"{ROOT}\n{hashlib.sha256((ROOT / 'pyproject.toml').read_bytes()).hexdigest()}\n"


def _is_installed(extra: str) -> bool:
    stamp = _stamp(extra)
    return program("python").exists() and stamp.exists() and stamp.read_text("utf-8") == _fingerprint()


def _venv_works() -> bool:
    # A virtual environment holds absolute paths, so one that came along with a moved or copied checkout is no use.
    moved = any(not stamp.read_text("utf-8").startswith(f"{ROOT}\n") for stamp in VENV.glob("installed-*.txt"))
    if moved or not program("python").exists():
        return False
    return subprocess.run([program("python"), "-m", "pip", "--version"], capture_output=True).returncode == 0


def _make_venv() -> None:
    print(f"Making {VENV}", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        raise SetupError(f"Could not make {VENV}: see the message above.")


def _install(extra: str) -> None:
    print("Installing Storyteller Screen's libraries. This needs the network, once.", file=sys.stderr)
    project = f".[{extra}]" if extra else "."
    options = ["--disable-pip-version-check", "--editable", project]
    # To stderr, so that the output of a first `run odds 2d6 --json` is still JSON.
    if subprocess.call([program("python"), "-m", "pip", "install", *options], cwd=ROOT, stdout=sys.stderr):
        raise SetupError("pip could not install the libraries: see its message above, then try again.")
    for installed in {"", extra}:
        _stamp(installed).write_text(_fingerprint(), "utf-8")
