"""Lists that are steered from the field above them, so that typing and choosing need no change of focus."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from storyteller_screen.ui.theme import SMALL_SIZE
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import as_list_key, step_of
from storyteller_screen.ui.widgets.rows import RowList


class Listed(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def is_heading(self) -> bool: ...


Item = TypeVar("Item", bound=Listed)


class SteeredList(RowList[Item]):
    """Its headings are passed over."""

    chosen = Signal()  # the current row is another

    def __init__(self, name: str, draw: Callable[[Canvas, Item], float], *, empty: str, height: float = 0) -> None:
        super().__init__(name, draw, lambda item: item.key, empty=empty, height=height)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.selectionModel().currentChanged.connect(self._on_moved)

    def choice(self) -> Item | None:
        item = self.current()
        return None if item is None or item.is_heading else item

    def choose_first(self) -> None:
        self.scrollToTop()
        if first := next((item for item in self.items if not item.is_heading), None):
            self.select(first.key)

    def step(self, by: int) -> None:
        places = [place for place, item in enumerate(self.items) if not item.is_heading]
        now = self.currentIndex().row()
        place = places.index(now) + by if now in places else 0
        if place <= 0:
            self.choose_first()
        else:
            self.select(self.items[places[min(place, len(places) - 1)]].key)

    def _on_moved(self) -> None:
        self.chosen.emit()

    def selectionCommand(self, index: Any, event: Any = None) -> Any:
        if index.isValid() and self.items[index.row()].is_heading:
            return self.selectionModel().SelectionFlag.Clear
        return super().selectionCommand(index, event)


def draw_heading(canvas: Canvas, title: str, height: float) -> float:
    canvas.text(title, 6, height - 22, canvas.width - 12, tone="accent", size=SMALL_SIZE, bold=True)
    canvas.line(6, height - 2, canvas.width - 6, height - 2)
    return height


class Finder(LineEdit):
    """The field for a list without headings. It takes over the list's arrow keys and its focus."""

    def __init__(self, name: str, rows: RowList[Any], hint: str) -> None:
        super().__init__(name, hint=hint)
        self._rows = rows
        rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        rows.steered_from(self)
        rows.pressed.connect(self._take_focus)

    def _take_focus(self) -> None:
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step_of(event):
            QApplication.sendEvent(self._rows, as_list_key(event))
            self._rows.scrollTo(self._rows.currentIndex())
            event.accept()
        else:
            super().keyPressEvent(event)
