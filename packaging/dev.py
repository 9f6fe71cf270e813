"""Sets up this checkout and works with it, given nothing but Python 3.11 or later."""

from __future__ import annotations  # So that an older Python gets as far as being told that it is too old.

import os
import subprocess
import sys

import dev_environment
import system_packages
from dev_environment import ROOT, SetupError, program


def run(arguments: list[str]) -> int:
    """open the app; arguments go to storyteller-screen"""
    dev_environment.prepare(system_packages.FOR_A_WINDOW)
    return subprocess.call([program("storyteller-screen"), *arguments])


def test(arguments: list[str]) -> int:
    """run the tests on every core, with no display; arguments go to pytest"""
    dev_environment.prepare(system_packages.FOR_TESTS, extra="dev")
    offscreen = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    # pytest takes the last -n that it is given, so the caller's own wins.
    return subprocess.call([program("pytest"), "-n", "auto", *arguments], cwd=ROOT, env=offscreen)


def newest(arguments: list[str]) -> int:
    """run the tests of everything below ui/ on the newest Python to be had; arguments go to pytest"""
    return subprocess.call([sys.executable, ROOT / "packaging" / "newest_python.py", *arguments])


def lint(arguments: list[str]) -> int:
    """check style, formatting, types and layers"""
    if arguments:
        raise SetupError("lint takes no arguments.")
    dev_environment.prepare((), extra="dev")
    failed = []
    for check in ("ruff check", "ruff format --check", "mypy", "lint-imports"):
        print(f"== {check}", flush=True)
        name, *options = check.split()
        if subprocess.call([program(name), *options], cwd=ROOT):
            failed.append(check)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


def build(arguments: list[str]) -> int:
    """make the standalone app and this system's packages in dist/"""
    if arguments:
        raise SetupError("build takes no arguments.")
    dev_environment.prepare(system_packages.FOR_A_BUILD, extra="build")
    return subprocess.call([program("python"), ROOT / "packaging" / "build_app.py"], cwd=ROOT)


def bench(arguments: list[str]) -> int:
    """measure speed and memory beside their baselines; arguments name the groups"""
    dev_environment.prepare(system_packages.FOR_A_WINDOW, extra="dev")
    return subprocess.call([program("python"), ROOT / "packaging" / "bench", *arguments], cwd=ROOT)


def screenshots(arguments: list[str]) -> int:
    """make the manual's pictures"""
    dev_environment.prepare(system_packages.FOR_A_WINDOW)
    return subprocess.call([program("python"), ROOT / "packaging" / "screenshots.py", *arguments], cwd=ROOT)


# A command takes its arguments and gives an exit status. Its docstring is its line in the usage.
COMMANDS = {command.__name__: command for command in (run, test, newest, lint, build, bench, screenshots)}


def usage() -> str:
    lines = [f"  {name:12} {command.__doc__}" for name, command in COMMANDS.items()]
    python = "py" if sys.platform == "win32" else "python3"
    return "\n".join([f"usage: {python} packaging/dev.py COMMAND [ARGUMENTS]", "", *lines])


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"]):
        print(usage())
        return 0
    if not arguments or arguments[0] not in COMMANDS:
        print(usage(), file=sys.stderr)
        return 2
    try:
        return COMMANDS[arguments[0]](arguments[1:])
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
