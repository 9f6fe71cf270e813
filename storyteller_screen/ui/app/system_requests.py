"""What a Mac asks of the application as a whole: to open a file from the Finder, and to quit from its menu."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, Qt

from storyteller_screen.ui.app.application import Application
from storyteller_screen.ui.app.controller import Controller
from storyteller_screen.ui.widgets.notices import attempt, tell


@contextmanager
def answered(app: Application, controller: Controller) -> Iterator[None]:
    """Once the controller has started. A file that was asked for during the start opens now."""
    open_file, close_first = partial(_open_file, app, controller), partial(_close_window_first, app, controller)
    app.file_asked.connect(open_file, Qt.ConnectionType.QueuedConnection)
    app.quit_asked.connect(close_first)
    app.file_asked.emit()
    try:
        yield
    finally:
        app.file_asked.disconnect(open_file)
        app.quit_asked.disconnect(close_first)


def _open_file(app: Application, controller: Controller) -> None:
    path, app.file_to_open = app.file_to_open, None
    if path is None or (controller.file and controller.file.path == path.resolve()):
        return
    if dialog := app.activeModalWidget():
        tell(dialog, f"Close this dialog first, then open {path.name} again.", "bad")
    else:
        attempt(controller.front, partial(controller.open, path))


def _close_window_first(app: Application, controller: Controller, event: QEvent) -> None:
    """Qt would close the floating docks before it, and the layout would be remembered without them."""
    while dialog := app.activeModalWidget():
        if not dialog.close():
            event.ignore()
            return
    if (window := controller.window) and window.isVisible() and not window.close():
        event.ignore()
