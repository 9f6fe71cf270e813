"""A package is imported a little at each turn, and never leaves the window waiting for a turn that it holds back."""

import sys
from importlib import import_module

import pytest

from storyteller_screen.ui import sliced_loading
from storyteller_screen.ui.sliced_loading import Loading
from tests.ui.sitting import PATIENCE


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    """Call it for the parts that have been imported so far. Each takes longer than a slice."""
    monkeypatch.setattr(sliced_loading, "_SLICE", -1)
    (tmp_path / "tome").mkdir()
    (tmp_path / "tome" / "__init__.py").write_text("from tome import one, two\n")
    for name in "one", "two":
        (tmp_path / "tome" / f"{name}.py").write_text("READ = True\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda: [name for name in ("one", "two") if hasattr(sys.modules.get(f"tome.{name}"), "READ")]
    for name in "tome", "tome.one", "tome.two":
        sys.modules.pop(name, None)


def test_each_turn_loads_one_more_module(loaded):
    loading, seen = Loading(lambda: import_module("tome"), ("tome",), PATIENCE), []
    while not loading.done:
        loading.step()
        seen.append(loaded())
    assert seen == [[], [], ["one"], ["one", "two"]]


def test_the_window_can_import_what_is_half_loaded(loaded):
    Loading(lambda: import_module("tome"), ("tome",)).step()
    assert import_module("tome").two.READ


def test_a_package_that_fails_to_load_ends_the_loading(loaded):
    loading = Loading(lambda: import_module("no_such_tome"), ())
    loading.step()
    assert loading.done
