"""The odds' thread keeps out of the window's way."""

import threading
import time

from storyteller_screen.ui.widgets import right_of_way
from storyteller_screen.ui.widgets.notices import attempt


def test_earlier_work_pauses_for_an_action_and_the_actions_own_does_not(sitting, qtbot, monkeypatch):
    table, acted, done = sitting("d20"), threading.Event(), []
    worker = table.context.worker
    monkeypatch.setattr(right_of_way, "PAINTING", 10_000)

    def work(watch):
        acted.wait()
        watch()

    earlier = worker.submit(work, lambda _: done.append("earlier"), done.append)
    time.sleep(0.02)  # a tick of the coarsest clock
    attempt(table.window, acted.set)
    worker.submit(work, lambda _: done.append("own"), done.append)
    qtbot.waitUntil(lambda: bool(done))
    assert not earlier.finished.wait(0.05)
    monkeypatch.setattr(right_of_way, "PAINTING", 0)
    worker.submit(work, lambda _: None, done.append)
    table.settle()
    assert done == ["own", "earlier"]
