"""Getting words to the system's screen reader."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QListView, QListWidget, QWidget

from storyteller_screen.ui.widgets import voice_over

_MAC = sys.platform == "darwin"
_MOST_KEPT = 100


class Announcements(QListWidget):
    """A list too small to see. A row is spoken by telling the reader that it has the focus, while the keys stay put.

    Qt 6.7 has no event for announcements, and a change of focus is the only one that NVDA, Narrator and Orca all get.
    NVDA also checks that the thing claims the focus, which a list's current row always does.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAccessibleName("Announcements")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("background: transparent; border: none")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setUniformItemSizes(True)
        self.setFixedSize(1, 1)
        self.show()

    def add(self, text: str) -> None:
        if self.count() >= _MOST_KEPT:
            self.clear()
        self.addItem(text)
        self.setCurrentRow(self.count() - 1)


def say(window: QWidget, text: str) -> bool:
    """True if the reader had to be taken from the focus."""
    found = next((child for child in window.children() if isinstance(child, Announcements)), None)
    (listed := found or Announcements(window)).add(text)
    voice_over.announce(text) if _MAC else point_reader_at(listed)
    return not _MAC


def point_reader_at(widget: QWidget) -> None:
    event = QAccessibleEvent(widget, QAccessible.Event.Focus)
    event.setChild(widget.currentIndex().row() if isinstance(widget, QListView) else -1)
    QAccessible.updateAccessibility(event)
