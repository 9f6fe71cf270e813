"""The players' window. It has no parent, no context and no campaign: only a `Revealed`."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QWidget

from storyteller_screen.model.players_view import Revealed
from storyteller_screen.ui.players.fitting import Fitted, arrange
from storyteller_screen.ui.theme import ink
from storyteller_screen.ui.widgets.speech import transcribe

_SIZE = (960, 540)


class PlayersWindow(QWidget):
    took_focus = Signal()  # some desktops hand it over although it is refused
    refitted = Signal()

    def __init__(self) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.revealed = Revealed()
        self._parts: list[Fitted] = []
        self.setWindowTitle("Players’ window")
        self.setAccessibleName("Players’ window")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(128, 72)
        self.resize(*_SIZE)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenRemoved.connect(self._leave_full_screen)

    def open_on(self, monitor: QScreen | None) -> None:
        """It fills that or, with none, is an ordinary window."""
        if monitor:
            self.setScreen(monitor)
            self.move(monitor.geometry().topLeft())
        # Not showFullScreen, which also takes the focus.
        self.setWindowState(Qt.WindowState.WindowFullScreen if monitor else Qt.WindowState.WindowNoState)
        self.show()

    def _leave_full_screen(self) -> None:
        """When the TV is unplugged, this window would otherwise land on the Storyteller's and cover it."""
        self.setWindowState(Qt.WindowState.WindowNoState)

    def show_revealed(self, revealed: Revealed) -> None:
        if revealed != self.revealed:
            self.revealed = revealed
            self.refit()

    def refit(self) -> None:
        self._parts = arrange(self.revealed, QRectF(self.rect()))
        self.setAccessibleDescription(" | ".join(text for part in self._parts for text in part.said if text))
        self.update()
        self.refitted.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.took_focus.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        transcribe(self, self.accessibleDescription)
        with QPainter(self) as painter:
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), ink("panel"))
        for part in self._parts:
            part.paint(painter)
