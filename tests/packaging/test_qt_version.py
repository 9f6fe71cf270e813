import gc
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from PySide6.QtCore import QObject


def test_calls_into_qt_do_not_lose_references_to_none():
    """Some PySide6 builds lose one per call. Short tests pass on them, and Python 3.11 aborts in the middle of play."""
    calls, target = 200, QObject()
    gc.collect()  # A collection in mid-count would release references too.
    before = sys.getrefcount(None)
    for _ in range(calls):
        target.setObjectName("probe")
    lost = before - sys.getrefcount(None)
    assert lost < calls / 2


@pytest.mark.parametrize(
    ("python", "machine", "wanted"),
    [
        ("3.11", "aarch64", "==6.7.3"),
        ("3.12", "AMD64", "==6.7.3"),
        ("3.12", "arm64", "==6.7.3"),
        ("3.12", "ARM64", ">=6.10"),
        ("3.13", "ARM64", ">=6.10"),
        ("3.13", "x86_64", ">=6.10"),
    ],
)
def test_each_python_asks_for_one_qt_that_has_wheels_for_it(python, machine, wanted):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    qts = [Requirement(each) for each in project["dependencies"] if each.startswith("PySide6")]
    system = {"python_version": python, "platform_machine": machine}
    assert [str(qt.specifier) for qt in qts if qt.marker.evaluate(system)] == [wanted]
