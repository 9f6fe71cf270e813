import gc
import sys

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
