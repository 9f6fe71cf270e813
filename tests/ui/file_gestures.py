"""Dropping a file on the window, and choosing where to save one."""

from functools import partial

from PySide6 import __version_info__
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication


def drag_enter(at, *rest, kind=QDragEnterEvent):
    """Qt 6.12 deprecates the constructor that takes whole pixels, and before that there is no other."""
    return kind(QPointF(at) if __version_info__ >= (6, 12) else at, *rest)


drag_move = partial(drag_enter, kind=QDragMoveEvent)


def drop(table, path, text=None, on=None):
    """Unless `on` is given, on the search box, which would gladly take the file's name as text."""
    if text is not None:
        path.write_text(text, encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    on = on or table.window.search
    at = on.mapTo(on.window(), QPoint(20, 10))
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    for kind in (drag_enter, QDropEvent):
        event = kind(at, actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(on.window().windowHandle(), event)
    table.settle()
    return event.dropAction()


def save_as(table, path):
    dialog = table.dialog
    dialog.fileSelected.emit(str(path))
    dialog.close()
    table.settle()
