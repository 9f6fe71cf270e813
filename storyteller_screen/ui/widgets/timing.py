"""A timer in one line."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def timer(owner: QObject, milliseconds: int, action: Callable[[], object], *, repeats: bool = False) -> QTimer:
    """It is not started, and it dies with its owner."""
    made = QTimer(owner)
    made.setInterval(milliseconds)
    made.setSingleShot(not repeats)
    made.timeout.connect(action)
    return made
