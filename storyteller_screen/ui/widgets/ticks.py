"""A list of things to tick, for choosing what to import or export."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.keys import is_enter
from storyteller_screen.ui.widgets.rows import RowList
from storyteller_screen.ui.widgets.speech import announce

_HEIGHT = 26
_BOX_ENDS = 30


class Tickable(NamedTuple):
    key: str
    name: str
    detail: str
    tone: str = "faint"


class TickList(RowList[Tickable]):
    """Space or a click on the box ticks a row. Enter is left to the dialog."""

    def __init__(self, name: str, items: Sequence[Tickable], most_rows: int) -> None:
        super().__init__(name, self._draw, lambda item: item.key, height=_HEIGHT)
        self.ticked = {item.key for item in items}
        self.show_items(items)
        self.select_first()
        self.setFixedHeight(px(_HEIGHT) * min(len(items), most_rows) + 4)

    def tick_all(self, ticked: bool) -> None:
        self.ticked = {item.key for item in self.items if ticked}
        self.viewport().update()

    def _toggle(self, item: Tickable | None) -> None:
        if item:
            self.ticked ^= {item.key}
            announce(self.words_of(item))
            self.viewport().update()

    def _draw(self, canvas: Canvas, item: Tickable) -> float:
        ticked = item.key in self.ticked
        canvas.tick_box(8, 6, ticked)
        half = canvas.width / 2
        taken = canvas.text(item.detail, half, 0, half - 8, _HEIGHT, tone=item.tone, size=SMALL_SIZE, align="right")
        room = canvas.width - taken - _BOX_ENDS - 20
        canvas.text(item.name, _BOX_ENDS, 0, room, _HEIGHT, tone="plain" if ticked else "faint")
        return _HEIGHT

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.current())
        elif is_enter(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.position().x() < px(_BOX_ENDS):
            self._toggle(self.item_at(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle(self.item_at(event.position().toPoint()))
