"""Random actions in the real window. An exception or a Qt warning fails any test; this one also watches memory."""

import gc
import os
from functools import lru_cache
from importlib import import_module

import pytest
from PySide6.QtWidgets import QApplication

from storyteller_screen.rules.odds import solver
from tests.ui.held_timers import elapse
from tests.ui.monkey import Monkey

ACTIONS = int(os.environ.get("STORYTELLER_MONKEY", "400"))
SEED = int(os.environ.get("STORYTELLER_MONKEY_SEED", "1"))
ROUNDS = 5


def empty_bounded_caches():
    """They cannot leak, but fill too slowly to be told from a leak."""
    kind = type(lru_cache(print))
    for each in gc.get_objects():
        if type(each) is kind and each.cache_info().maxsize:
            each.cache_clear()


def holdings(table):
    """Widgets and Python objects alive once a fresh example is open, so that the campaign's own growth is left out."""
    while above := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        above.close()
    for command in ("Normal text size", "Explore layout", "Reset this layout", "New example campaign"):
        table.command(command)
    solver.forget()
    empty_bounded_caches()
    gc.collect()
    return len(QApplication.allWidgets()), len(gc.get_objects())


@pytest.fixture
def monkey(sitting, tmp_path, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    import_module("storyteller_screen.ui.widgets.plot_view")  # or it would load in whichever round had the time
    return Monkey(sitting(), SEED)


def test_random_actions_raise_nothing_and_leave_nothing_behind(monkey, monkeypatch):
    faults = []
    monkeypatch.setattr("sys.excepthook", lambda *fault: faults.append(fault[1]))
    counts = []
    for _ in range(ROUNDS):
        for _ in range(ACTIONS // ROUNDS):
            monkey.act()
            elapse(500)
            if faults:
                raise AssertionError(monkey.done) from faults[0]
        counts.append(holdings(monkey.table))
    print(f"widgets and objects after each round: {counts}")
    widgets, objects = zip(*counts, strict=True)
    assert widgets[-1] <= min(widgets) + 100
    # PySide lets go of a closed window's objects only now and then, so the lower of two rounds is the true count.
    assert min(objects[-2:]) <= 1.25 * min(objects[:2])
