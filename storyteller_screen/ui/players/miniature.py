"""The Storyteller's small copy of the players' window, which lies over a corner of the main one."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from storyteller_screen.ui.players.window import PlayersWindow
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.speech import transcribe

_WIDTH, _TALLEST, _FOOT = 192, 144, 20
_TAKE_DOWN = 76  # the width of those words


class Miniature(QWidget):
    """In its corner the panel under it makes room. It can be dragged elsewhere, but not closed."""

    def __init__(self, context: WindowContext, theirs: PlayersWindow) -> None:
        super().__init__(context.window)
        self._context, self._theirs = context, theirs
        self._inset = self._corner = QPoint(px(10), px(30))  # from the bottom right
        self._pressed: tuple[QPoint, QPoint] | None = None  # where, and the inset at that time
        self.setAccessibleName("What the players see")
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        context.window.installEventFilter(self)
        context.window.statusBar().installEventFilter(self)  # a long message makes it taller
        context.docks.settled.connect(self._place)
        context.watching_changed.connect(self._follow)
        theirs.refitted.connect(self._follow)
        self.hide()

    def tuck_theirs_away(self) -> None:
        """Their window takes this copy's size and place, so that it covers no panel either."""
        window = self._context.window
        size = QSize(px(_WIDTH), px(_WIDTH) * 5 // 8)
        corner = window.mapToGlobal(window.rect().bottomRight()) - self._corner
        self._theirs.setGeometry(QRect(corner - QPoint(size.width(), size.height()), size))

    def _follow(self) -> None:
        copy = self._theirs.size().scaled(px(_WIDTH), px(_TALLEST), Qt.AspectRatioMode.KeepAspectRatio)
        self.resize(QSize(px(_WIDTH) + 2, copy.height() + px(_FOOT) + 1))
        self.setAccessibleDescription(self._theirs.accessibleDescription())
        self.setVisible(self._context.players_watching)
        self._place()
        self.update()

    def _place(self) -> None:
        window = self._context.window
        room = window.size() - self.size()
        x, y = room.width() - self._inset.x(), room.height() - max(self._inset.y(), window.statusBar().height())
        self.move(max(0, min(x, room.width())), max(0, y))
        self.raise_()
        in_corner = not self.isHidden() and (self._inset - self._corner).manhattanLength() < px(_FOOT)
        for dock in self._context.docks.all.values():
            dock.keep_clear_of(self.geometry() if in_corner and dock.in_front else QRect())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        transcribe(self, self.accessibleDescription)
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.width())
            height = self.height() / canvas.scale
            canvas.box(0, 0, canvas.width, height, "raised", "accent", radius=2)
            y, room = height - _FOOT, canvas.width - 12
            canvas.text("Players see", 6, y, room, _FOOT, tone="faint", size=SMALL_SIZE)
            if self._theirs.revealed.handout:
                canvas.text("Take down", 6, y, room, _FOOT, tone="accent", size=SMALL_SIZE, align="right")
            scale = (self.height() - px(_FOOT) - 1) / self._theirs.height()
            painter.translate((self.width() - self._theirs.width() * scale) / 2, 1)
            painter.scale(scale, scale)
            painter.setClipRect(self._theirs.rect())
            self._theirs.paint(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        room = self._context.window.size() - self.size()
        self._pressed = event.globalPosition().toPoint(), QPoint(room.width(), room.height()) - self.pos()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            self._inset = self._pressed[1] - (event.globalPosition().toPoint() - self._pressed[0])
            self._place()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, at = self._pressed, None, event.position()
        moved = (event.globalPosition().toPoint() - pressed[0]).manhattanLength() if pressed else 0
        on_words = at.x() > self.width() - px(_TAKE_DOWN) and at.y() > self.height() - px(_FOOT)
        if on_words and moved < QApplication.startDragDistance() and self._theirs.revealed.handout:
            attempt(self, lambda: self._context.open("takedown:"))
