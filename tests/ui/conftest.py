import gc
from functools import partial

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from storyteller_screen.ui.app import application, saving
from storyteller_screen.ui.keys import keymap
from storyteller_screen.ui.widgets import timing
from tests.ui.held_timers import HeldTimer
from tests.ui.sitting import PATIENCE, Sitting


@pytest.fixture
def sitting(qtbot, tmp_path, monkeypatch):
    """Call it for the real window on a campaign file: the example or, given rulebook ids, an empty campaign."""
    application.prepare()
    monkeypatch.setattr(keymap, "system", "linux")  # the tests press a PC's keys, wherever they run
    monkeypatch.setattr(keymap, "changed", {})
    monkeypatch.setattr(timing, "QTimer", HeldTimer)
    monkeypatch.setattr(saving, "_PATIENCE", PATIENCE)
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=PATIENCE * 1000)
    made = []

    def make(*rulebook_ids, **options):
        made.append(Sitting(tmp_path, *rulebook_ids, **options))
        return made[-1]

    yield make
    for each in made:
        each.close()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
