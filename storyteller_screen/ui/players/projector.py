"""Opening and closing the players' window, and handing it what has been revealed."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication

from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.timing import timer

if TYPE_CHECKING:
    from storyteller_screen.ui.players.window import PlayersWindow

_LAG = 20  # milliseconds; the Storyteller's own screen is painted first
_SETTLING = 500  # milliseconds; by then the desktop has placed the Storyteller's windows


def _name(monitor: QScreen) -> str:
    return repr((monitor.name(), monitor.model(), monitor.serialNumber()))


class Projector(QObject):
    """The only link between the campaign and that window, and it runs one way."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context = context
        self._window: PlayersWindow | None = None
        self._soon = timer(self, _LAG, self._project)
        if context.preferences.players_monitor:
            timer(self, _SETTLING, self._reopen).start()

    def _reopen(self) -> None:
        """Only on the monitor that it filled at the quit, and only if none of the Storyteller's windows is there."""
        preferences = self._context.preferences
        if self._window or not self._context.window.isVisible():
            return
        wanted, preferences.players_monitor = preferences.players_monitor, ""
        taken = [window.screen() for window in QApplication.topLevelWidgets() if window.isVisible()]
        for monitor in QApplication.screens():
            if _name(monitor) == wanted and monitor not in taken:
                self._open_on(monitor)

    def toggle(self) -> None:
        window = self._window or self._make_window()
        if window.isVisible():
            window.close()
            self._context.tell("The players’ window is closed.")
        else:
            self.open()

    def open(self) -> None:
        if self._window and self._window.isVisible():
            return
        other = next((each for each in QApplication.screens() if each is not self._context.window.screen()), None)
        self._open_on(other)
        if other:
            self._context.tell("The players’ window is on the other monitor.")
        else:
            self._context.tell("Drag the players’ window to their monitor, and double-click it to fill that.")

    def _open_on(self, monitor: QScreen | None) -> None:
        window = self._window or self._make_window()
        self._project()
        window.open_on(monitor)

    def _make_window(self) -> "PlayersWindow":
        from storyteller_screen.ui.players.miniature import Miniature
        from storyteller_screen.ui.players.window import PlayersWindow

        self._window = window = PlayersWindow()
        copy = Miniature(self._context, window)
        if len(QApplication.screens()) == 1:
            copy.tuck_theirs_away()
        self._context.changed.connect(self._on_changed)
        self._context.restyled.connect(window.refit)
        window.took_focus.connect(self._take_focus_back)
        self._context.window.installEventFilter(self)
        window.installEventFilter(self)
        self.destroyed.connect(window.deleteLater)
        return window

    def _take_focus_back(self) -> None:
        (QApplication.activeModalWidget() or self._context.window).activateWindow()

    def _on_changed(self) -> None:
        if self._window and self._window.isVisible() and not self._soon.isActive():
            self._soon.start()

    def _project(self) -> None:
        from storyteller_screen.model.players_view import reveal

        if self._window:
            self._window.show_revealed(reveal(self._context.campaign))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The main window hides once its closing is certain. Being minimised is the spontaneous kind."""
        if self._window and watched is self._window:
            if event.type() in (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Move, QEvent.Type.WindowStateChange):
                fills = self._window.isVisible() and self._window.isFullScreen()
                self._context.preferences.players_monitor = _name(self._window.screen()) if fills else ""
            if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
                self._context.players_watching = event.type() == QEvent.Type.Show
                self._context.watching_changed.emit()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous() and self._window:
            self._soon.stop()
            self._window.close()
        return False
