"""A widget that is painted from data, with spots that can be clicked or reached by Tab."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Action
from storyteller_screen.ui.widgets.canvas import Canvas, Shown
from storyteller_screen.ui.widgets.keys import is_enter
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.pointing import CardOffer, shown_by
from storyteller_screen.ui.widgets.speech import Topic, give_topics, transcribe
from storyteller_screen.ui.widgets.text import as_tip


class Spot(NamedTuple):
    name: str
    area: QRectF  # in the canvas's own pixels
    action: Action
    tip: str = ""


class Painted(QWidget):
    """Give it `draw`, and call `redraw` when its data change. Where spots overlap, the later one is on top."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._heights: dict[int, int] = {}
        self._at = 0
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        CardOffer(self, self._shown)
        give_topics(self, self._topics)

    def read_out(self) -> str:
        self.draw(canvas := Canvas(None, self.width()), [])
        return ", ".join(filter(None, canvas.said))

    def _topics(self) -> list[Topic]:
        spots = self.spots[self._at : self._at + 1] if self.hasFocus() else ()
        return [Topic((self._at, spot.name), f"{spot.name}\n{spot.tip * (spot.tip != spot.name)}") for spot in spots]

    def _shown(self, point: QPoint | None) -> list[Shown]:
        spots: list[Spot] = []
        shown = shown_by(lambda canvas: self.draw(canvas, spots), self.width())
        if point is None and self.hasFocus() and self._at < len(spots):
            area = QTransform.fromScale(px(100) / 100, px(100) / 100).mapRect(spots[self._at].area)
            return [each for each in shown if area.contains(each.area.center())]
        return shown

    def draw(self, canvas: Canvas, spots: list[Spot]) -> float:
        """Add to `spots`, and give the height taken."""
        raise NotImplementedError

    @property
    def spots(self) -> list[Spot]:
        self.draw(Canvas(None, self.width()), found := list[Spot]())
        return found

    def redraw(self) -> None:
        before, self._heights = self._heights.get(self.width()), {}
        if self.heightForWidth(self.width()) != before:
            self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            canvas, spots = Canvas(None, width), list[Spot]()
            self._heights[width] = round(self.draw(canvas, spots) * canvas.scale)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if spots else Qt.FocusPolicy.NoFocus)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(200, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        transcribe(self, self.read_out)
        with QPainter(self) as painter:
            self.draw(canvas := Canvas(painter, self.width()), spots := list[Spot]())
            if self.hasFocus() and self._at < len(spots):
                area = spots[self._at].area
                canvas.box(area.x(), area.y(), area.width(), area.height(), edge="plain")

    def _under(self, point: QPointF) -> Spot | None:
        scale = px(100) / 100
        return next(
            (spot for spot in reversed(self.spots) if spot.area.contains(point.x() / scale, point.y() / scale)), None
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._under(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (spot := self._under(event.position())):
            attempt(self, spot.action)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            spot = self._under(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), as_tip(spot.tip if spot else ""), self)
            return True
        return super().event(event)

    def _go_to(self, place: int) -> bool:
        if not 0 <= place < len(self.spots):
            return False
        self._at = place
        self.update()
        return True

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._go_to(len(self.spots) - 1 if event.reason() == Qt.FocusReason.BacktabFocusReason else 0)

    def focusNextPrevChild(self, onward: bool) -> bool:
        return (self.hasFocus() and self._go_to(self._at + (1 if onward else -1))) or super().focusNextPrevChild(onward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pressed = is_enter(event) or event.key() == Qt.Key.Key_Space
        if pressed and self.hasFocus() and self._at < len(spots := self.spots):
            attempt(self, spots[self._at].action)
        else:
            super().keyPressEvent(event)
