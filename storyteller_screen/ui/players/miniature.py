"""The Storyteller's small copy of the players' window, which lies over a corner of the main one."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from storyteller_screen.ui.players.room import Loan
from storyteller_screen.ui.players.window import PlayersWindow
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.speech import transcribe
from storyteller_screen.ui.widgets.timing import timer

_WIDEST, _LOWEST = 192, 72  # of the picture
_SHARE = 8  # the picture has at most this part of the window's height
_WORDS, _LINE = 82, 20  # the room for those beside it


class Miniature(QWidget):
    """In its corner the panel under it makes room. It can be dragged elsewhere, but not closed."""

    def __init__(self, context: WindowContext, theirs: PlayersWindow) -> None:
        super().__init__(context.window)
        self._context, self._theirs = context, theirs
        self._inset = self._corner = QPoint(px(10), px(30))  # from the bottom right
        self._loan = Loan(context.window, context.docks)
        self._pressed: tuple[QPoint, QPoint] | None = None  # where, and the inset at that time
        self.setAccessibleName("What the players see")
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        context.window.installEventFilter(self)
        context.window.statusBar().installEventFilter(self)  # a long message makes it taller
        context.docks.settled.connect(self._place)
        context.watching_changed.connect(self._follow)
        self._soon = timer(self, 0, self._share_room)
        for signal in (context.watching_changed, context.docks.laid_out, context.restyled):
            signal.connect(self._soon.start)
        theirs.refitted.connect(self._follow)
        self.hide()

    def tuck_theirs_away(self) -> None:
        """Their window takes this copy's size and place, so that it covers no panel either."""
        window = self._context.window
        size = self._picture_size()
        corner = window.mapToGlobal(window.rect().bottomRight()) - self._corner
        self._theirs.setGeometry(QRect(corner - QPoint(size.width(), size.height()), size))

    def _picture_size(self) -> QSize:
        """Larger type leaves the panels less to spare, so there it gets smaller."""
        spared = max(self._context.window.height() * 100 // px(100) // _SHARE, _LOWEST)
        height = min(spared, px(_WIDEST) * 9 // 16)
        return QSize(height * 16 // 9, height)

    def _follow(self) -> None:
        self.setAccessibleDescription(self._theirs.accessibleDescription())
        self.setVisible(self._context.players_watching)
        self._place()
        self.update()

    def _place(self) -> None:
        window = self._context.window
        self.resize(self._picture_size() + QSize(px(_WORDS) + 1, 2))
        room = window.size() - self.size()
        x, y = room.width() - self._inset.x(), room.height() - max(self._inset.y(), window.statusBar().height())
        self.move(max(0, min(x, room.width())), max(0, y))
        self.raise_()
        for dock in self._context.docks.all.values():
            dock.keep_clear_of(self._taken() if dock.in_front else QRect())

    def _taken(self) -> QRect:
        """The room that the panels give up."""
        in_corner = not self.isHidden() and (self._inset - self._corner).manhattanLength() < px(_LINE)
        return self.geometry() if in_corner else QRect()

    def _share_room(self) -> None:
        self._place()
        self._loan.make_up_for(self._taken())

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
            room = _WORDS - 8
            canvas.text("Players see", 6, 2, room, _LINE, tone="faint", size=SMALL_SIZE)
            if self._theirs.revealed.handout:
                canvas.text("Take down", 6, height - _LINE - 2, room, _LINE, tone="accent", size=SMALL_SIZE)
            box, theirs = self._picture_size(), self._theirs.size()
            scale = min(box.width() / theirs.width(), box.height() / theirs.height())
            left, top = (box.width() - theirs.width() * scale) / 2, (box.height() - theirs.height() * scale) / 2
            painter.translate(px(_WORDS) + left, 1 + top)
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
        on_words = at.x() < px(_WORDS) and at.y() > self.height() - px(_LINE + 2)
        if on_words and moved < QApplication.startDragDistance() and self._theirs.revealed.handout:
            attempt(self, lambda: self._context.open("takedown:"))
        elif moved:
            self._share_room()
