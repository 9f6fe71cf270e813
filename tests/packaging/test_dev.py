"""Set-up, with every outside program replaced by a recorder, so that nothing is really installed."""

import importlib
import io
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture
def setup(monkeypatch, tmp_path, pytestconfig):
    monkeypatch.syspath_prepend(pytestconfig.rootpath / "packaging")
    dev, environment, system = map(importlib.import_module, ["dev", "dev_environment", "system_packages"])
    world = SimpleNamespace(dev=dev, environment=environment, system=system, calls=[], failing=None, options=None)

    def call(command, **options):
        line = " ".join([Path(command[0]).stem, *map(str, command[1:])])
        world.calls.append(line)
        world.options = options
        if "-m venv" in line:
            environment.program("python").parent.mkdir(parents=True, exist_ok=True)
            environment.program("python").touch()
        return int(bool(world.failing) and world.failing in line)

    def check_out(root):
        monkeypatch.setattr(environment, "ROOT", root)
        monkeypatch.setattr(environment, "VENV", root / ".venv")

    world.check_out, world.root = check_out, tmp_path / "checkout"
    world.root.mkdir()
    (world.root / "pyproject.toml").write_text("first")
    check_out(world.root)
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(returncode=0))
    monkeypatch.setattr(system, "FOR_A_WINDOW", ())
    monkeypatch.setattr(system, "FOR_TESTS", ())
    monkeypatch.setattr(system, "FOR_A_BUILD", ())
    monkeypatch.setattr(system, "VENV", system.VENV._replace(is_present=bool))
    return world


def steps(setup, *arguments):
    """Which set-up steps a command takes."""
    setup.calls.clear()
    setup.dev.main(list(arguments))
    return [step for step in ("-m venv", "pip install") if any(step in call for call in setup.calls)]


def test_a_first_run_installs_and_a_second_only_starts_the_app(setup):
    assert steps(setup, "run") == ["-m venv", "pip install"]
    steps(setup, "run", "--help")
    assert setup.calls == ["storyteller-screen --help"]


def test_a_changed_pyproject_is_installed_again(setup):
    steps(setup, "run")
    (setup.root / "pyproject.toml").write_text("second")
    assert steps(setup, "run") == ["pip install"]


def test_the_test_tools_are_added_only_when_needed(setup):
    steps(setup, "run")
    assert steps(setup, "test") == ["pip install"]
    assert setup.calls[0].endswith(".[dev]")
    assert steps(setup, "lint") == steps(setup, "run") == []


def test_a_failed_install_is_reported_and_tried_again(setup, capsys):
    setup.failing = "pip install"
    assert setup.dev.main(["run"]) == 2
    assert "pip could not install" in capsys.readouterr().err
    setup.failing = None
    assert steps(setup, "run") == ["pip install"]


def test_a_moved_checkout_gets_a_new_environment(setup, tmp_path):
    steps(setup, "run")
    setup.check_out(setup.root.rename(tmp_path / "moved"))
    assert steps(setup, "run") == ["-m venv", "pip install"]


def test_tests_run_offscreen_and_give_their_status(setup, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    setup.failing = "-k dice"
    assert setup.dev.main(["test", "-k", "dice"]) == 1
    assert setup.calls[-1] == "pytest -n auto -k dice"
    assert setup.options["env"]["QT_QPA_PLATFORM"] == "offscreen"


def test_lint_runs_every_check_even_after_one_fails(setup):
    setup.failing = "ruff check"
    assert setup.dev.main(["lint"]) == 1
    assert setup.calls[-4:] == ["ruff check", "ruff format --check", "mypy", "lint-imports"]


def test_a_build_installs_its_tools_and_gives_its_status(setup):
    setup.failing = "build_app.py"
    assert setup.dev.main(["build"]) == 1
    assert setup.calls[-2].endswith(".[build]")


def test_an_unknown_command_shows_the_usage(setup, capsys):
    assert setup.dev.main(["fly"]) == 2
    assert "usage:" in capsys.readouterr().err


def test_windows_keeps_its_programs_in_scripts(setup, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert setup.environment.program("pytest") == setup.root / ".venv" / "Scripts" / "pytest.exe"


@pytest.mark.parametrize(
    ("version", "machine", "libc", "way_out"),
    [
        ((3, 10), "x86_64", ("glibc", "2.36"), "3.11 or later"),
        ((3, 13), "aarch64", ("glibc", "2.36"), "Use Python 3.11 or 3.12"),
        ((3, 11), "ARM64", ("", ""), "3.12 or later"),
    ],
)
def test_a_python_without_qt_wheels_is_told_the_way_out(setup, version, machine, libc, way_out):
    with pytest.raises(setup.environment.SetupError, match=way_out):
        setup.environment.check_python(version, machine, libc)


@pytest.mark.parametrize(
    "python",
    [
        ((3, 12), "aarch64", ("glibc", "2.36")),
        ((3, 13), "aarch64", ("glibc", "2.39")),
        ((3, 13), "x86_64", ("glibc", "2.36")),
        ((3, 11), "arm64", ("", "")),
        ((3, 12), "ARM64", ("", "")),
    ],
)
def test_other_pythons_are_accepted(setup, python):
    assert setup.environment.check_python(*python) is None


@pytest.mark.parametrize(
    ("platform", "programs", "root", "answer", "installer", "message"),
    [
        ("linux", ["apt-get"], True, None, "env", ""),
        ("linux", ["apt-get", "sudo"], False, "y\n", "sudo", "Install libabsent1 with sudo"),
        ("linux", ["apt-get", "sudo"], False, "\n", None, "run: apt-get install libabsent1"),
        ("linux", ["apt-get", "sudo"], False, None, None, "run: apt-get install libabsent1"),
        ("linux", [], True, None, None, "Missing from this system: libabsent.so.1."),
        ("darwin", ["apt-get"], True, None, None, ""),
    ],
)
def test_missing_packages_are_installed_with_leave_or_else_named(
    setup, monkeypatch, capsys, platform, programs, root, answer, installer, message
):
    keyboard = io.StringIO(answer)
    keyboard.isatty = lambda: answer is not None
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(shutil, "which", programs.__contains__)
    monkeypatch.setattr(setup.system, "_is_root", lambda: root)
    package = setup.system.Package

    setup.system.provide(
        [package("libhere1", "libhere.so.1", bool), package("libabsent1", "libabsent.so.1", lambda _: False)]
    )

    installs = [call.split() for call in setup.calls if " install " in call]
    assert [(words[0], words[-2:]) for words in installs] == (
        [(installer, ["--no-install-recommends", "libabsent1"])] if installer else []
    )
    assert message in capsys.readouterr().err
