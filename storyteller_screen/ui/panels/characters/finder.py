"""A field that filters a list, and steers it without giving up the focus."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.rows import RowList

_STEERING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Finder(LineEdit):
    def __init__(self, name: str, rows: RowList[Any], hint: str) -> None:
        super().__init__(name, hint=hint)
        self._rows = rows
        rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        rows.pressed.connect(self._take_focus)

    def _take_focus(self) -> None:
        self.setFocus()

    def select_first(self) -> None:
        if self._rows.items:
            self._rows.select(self._rows.key(self._rows.items[0]))
            self._rows.scrollToTop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEERING:
            QApplication.sendEvent(self._rows, event)
            self._rows.scrollTo(self._rows.currentIndex())
            event.accept()
        else:
            super().keyPressEvent(event)
