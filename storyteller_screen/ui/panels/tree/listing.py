"""The rows of the campaign's tree, which are dragged onto folders and into notes."""

from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from storyteller_screen.model.campaign_tree import Entry
from storyteller_screen.ui.cards.dragging import DRAGGED_THING
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.rows import RowList

_HEIGHT, _INDENT = 24, 13
_DRAGGED_ROW = "application/x-storyteller-row"  # a thing's address, or a folder's


class Listing(RowList[Entry]):
    moved = Signal(str, str)  # an address, and the folder that it was dropped in

    def __init__(self) -> None:
        super().__init__(
            "Campaign", self._draw, lambda each: each.address, empty="Nothing has that name.", height=_HEIGHT
        )
        self._pressed: QPoint | None = None
        self._landing = ""
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def address_of(self, item: Entry) -> str:
        return "" if item.path else item.address

    def _draw(self, canvas: Canvas, entry: Entry) -> float:
        x = 6 + _INDENT * (entry.folder.count("/") + bool(entry.folder))
        if not entry.path:
            canvas.text(entry.name, x, 0, canvas.width - x - 4, _HEIGHT)
            return _HEIGHT
        if entry.path == self._landing:
            canvas.box(0, 0, canvas.width, _HEIGHT, edge="accent", radius=4)
        canvas.text("+" if not entry.holds else "▾" if entry.is_open else "▸", x, 0, _INDENT, _HEIGHT, tone="faint")
        said = entry.name if entry.is_open or not entry.holds else f"{entry.name}  {entry.holds}"
        canvas.text(said, x + _INDENT, 0, canvas.width - x - _INDENT - 4, _HEIGHT, tone="faint")
        canvas.said = [said, "folder", "empty" if not entry.holds else "open" if entry.is_open else "closed"]
        return _HEIGHT

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint() if event.button() == Qt.MouseButton.LeftButton else None
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has opened a folder already."""
        if not ((entry := self.item_at(event.position().toPoint())) and entry.path):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._pressed if event.buttons() & Qt.MouseButton.LeftButton else None
        is_far = (
            start is not None
            and (event.position().toPoint() - start).manhattanLength() > QApplication.startDragDistance()
        )
        if start is not None and is_far and (entry := self.item_at(start)):
            self._pressed = None
            drag = QDrag(self)
            drag.setMimeData(dragged(entry))
            drag.setPixmap(self.viewport().grab(self.visualRect(self.indexAt(start))))
            drag.setHotSpot(QPoint(-12, -12))
            drag.exec(Qt.DropAction.CopyAction)

    def _folder_at(self, event: QDropEvent) -> str:
        entry = self.item_at(event.position().toPoint())
        return entry.path or entry.folder if entry else ""

    def _mark(self, landing: str) -> None:
        self._landing = landing
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(_DRAGGED_ROW))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        y, bar = event.position().y(), self.verticalScrollBar()
        bar.setValue(bar.value() + _HEIGHT * ((y > self.height() - _HEIGHT) - (y < _HEIGHT)))
        self._mark(self._folder_at(event))
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._mark("")

    def dropEvent(self, event: QDropEvent) -> None:
        self._mark("")
        event.accept()
        self.moved.emit(bytes(event.mimeData().data(_DRAGGED_ROW).data()).decode(), self._folder_at(event))


def dragged(entry: Entry) -> QMimeData:
    data = QMimeData()
    data.setData(_DRAGGED_ROW, entry.address.encode())
    if not entry.path:
        data.setData(DRAGGED_THING, f"![[{entry.name}]]".encode())
    return data
