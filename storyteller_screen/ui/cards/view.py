"""Cards on screen: one widget paints any number of them, and finds what the mouse or the keys point at."""

from collections.abc import Collection, Sequence
from functools import partial
from math import ceil, floor

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from storyteller_screen.model.cards.card import Card, in_words
from storyteller_screen.ui import theme
from storyteller_screen.ui.cards.cursor import Cursor, Pointed, nearest_towards
from storyteller_screen.ui.cards.dragging import DRAGGED_CONDITION
from storyteller_screen.ui.cards.flow import Placed, flow
from storyteller_screen.ui.cards.layout import COMPACT, Layout, Spot
from storyteller_screen.ui.cards.links import CardLinks
from storyteller_screen.ui.cards.wording import read_out
from storyteller_screen.ui.cards.words import Type
from storyteller_screen.ui.widgets.canvas import Canvas, Shown
from storyteller_screen.ui.widgets.keys import has_control, is_enter
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.pointing import CardOffer, shown_by
from storyteller_screen.ui.widgets.speech import Topic, give_topics, transcribe

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_PictureKey = tuple[Layout, theme.Colours, float]
_MOST_REPLACED = 4  # pictures kept of cards that went earlier, as a fight returns to the same few
_OVERHANG = 3  # how far a letter may reach beyond its line
_TALLEST_KEPT = 1200  # a taller card is painted afresh each time, rather than kept as a picture


class CardsView(QAbstractScrollArea):
    """They stand one under another. A condition can be dragged from one onto a name in another."""

    menu_asked = Signal(str, QPoint)  # a card's address

    ground = "panel"  # the colour between them

    def __init__(self, name: str, links: CardLinks, *, type_: Type = COMPACT) -> None:
        super().__init__()
        self.cards: Sequence[Card] = ()
        self.placed: list[Placed] = []
        self._links, self._type = links, type_
        self._folded: Collection[str] = ()
        self._pictures: dict[_PictureKey, QPixmap] = {}
        self._replaced: dict[str, tuple[_PictureKey, QPixmap]] = {}  # those that last went, by address
        self._arranged_for = QSize()
        self._cursor = Cursor()
        self._hovered: Pointed | None = None
        self._pressed: tuple[QPoint, Pointed | None] | None = None
        self._landing: QRectF | None = None
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(True)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        CardOffer(self, self._shown)
        give_topics(self, self._topics)

    def read_out(self) -> str:
        return read_out(self.cards)

    def _read_in_view(self) -> str:
        in_view = (each for each in self.placed if self.area_of(each).intersects(self.viewport().rect()))
        return read_out(each.layout.card for each in in_view)

    def _topics(self) -> list[Topic]:
        """A card's title stands for the whole card. Where the keys are on nothing, it is what is in view."""
        if not ((pointed := self.pointed) and pointed.spot):
            return [Topic(words := self._read_in_view(), words)]
        card, place = pointed.placed.layout.card, pointed.placed.layout.spots.index(pointed.spot)
        if not place:
            return [Topic(card.address, ""), Topic((card.address, 0), read_out([card]))]
        return [Topic(card.address, card.title), Topic((card.address, place), pointed.spot.says)]

    @property
    def _scale(self) -> float:
        return theme.px(100) / 100

    @property
    def text(self) -> str:
        return "\n\n".join(map(in_words, self.cards))

    @property
    def content_height(self) -> int:
        return round(max((each.bottom for each in self.placed), default=0) * self._scale)

    @property
    def pointed(self) -> Pointed | None:
        """Where the keys are."""
        return self._cursor.among(self.placed)

    def show_cards(self, cards: Sequence[Card], folded: Collection[str] = ()) -> None:
        self.cards, self._folded = cards, folded
        self._arrange()

    def _flow(self, room: float) -> list[Placed]:
        return flow(self.cards, room, 1, self._folded, self._type)

    def _widths(self) -> Sequence[int]:
        """Without a scroll bar, and with one."""
        return self.width(), self.width() - self.verticalScrollBar().sizeHint().width()

    def _arrange(self) -> None:
        """Room for the scroll bar is left only if it is needed, and decided here so that it cannot flicker."""
        bar, before, self._arranged_for = self.verticalScrollBar(), set(self.placed), self.size()
        widths = self._widths()
        if bar.maximum() and self._far_too_long(widths[-1]):
            widths = widths[-1:]
        for width in widths:
            self.placed = self._flow(width / self._scale)
            if (over := self.content_height - self.height()) <= 0:
                break
        bar.setRange(0, max(over, 0))
        bar.setPageStep(self.height())
        bar.setSingleStep(theme.px(36))
        shown = {each.layout for each in self.placed}
        if gone := {key[0].card.address: (key, each) for key, each in self._pictures.items() if key[0] not in shown}:
            self._replaced = dict([*self._replaced.items()][-_MOST_REPLACED:]) | gone
        self._pictures = {key: picture for key, picture in self._pictures.items() if key[0] in shown}
        self._hovered = self._at(self.viewport().mapFromGlobal(QCursor.pos())) if self._hovered else None
        self._repaint(before.symmetric_difference(self.placed))

    def _far_too_long(self, width: int) -> bool:
        """The scroll bar's room would not make them fit, so they need not be laid out with that too."""
        return any(each.bottom * self._scale > 1.25 * self.height() for each in self._flow(width / self._scale))

    def _repaint(self, changed: Collection[Placed]) -> None:
        """Where one card replaces another, only the lines that differ."""
        areas = [self.area_of(each) for each in changed]
        if len(areas) == 2 and areas[0] == areas[1] and not (self.hasFocus() or self._hovered):
            one, other = changed
            if one.layout.images == other.layout.images:
                top, bottom = one.layout.differs_from(other.layout)
                areas = [
                    self.area_of(one, Spot(0, top - _OVERHANG, one.layout.width, bottom - top + 2 * _OVERHANG, ""))
                ]
        for area in areas:
            self.viewport().update(area.adjusted(-1, -1, 1, 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """It also comes with the scroll bar, for which there is room already."""
        if self.size() != self._arranged_for:
            self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 24)

    def area_of(self, placed: Placed, spot: Spot | None = None) -> QRect:
        """In the viewport."""
        x, y, width, height = spot[:4] if spot else (0, 0, placed.layout.width, placed.layout.height)
        area = QRectF(*(each * self._scale for each in (placed.x + x, placed.y + y, width, height)))
        return area.translated(0, -self.verticalScrollBar().value()).toRect()

    def go_to(self, address: str) -> None:
        """Put the keys on that card, and scroll to it or to its lit row."""
        if placed := next((each for each in self.placed if each.layout.card.address == address), None):
            self._cursor.move_to(Pointed(placed, placed.layout.spots[0]))
            self._reveal(self.area_of(placed))
            if placed.layout.lit is not None:
                self._reveal(self.area_of(placed, Spot(0, placed.layout.lit, 1, 60, "")))
            self.viewport().update()

    def _reveal(self, area: QRect) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + min(area.top(), max(0, area.bottom() - self.viewport().height())))

    def paintEvent(self, event: QPaintEvent) -> None:
        transcribe(self.viewport(), self._read_in_view)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.ink(self.ground))
            region = event.region()
            for placed in self.placed:
                if region.intersects(area := self.area_of(placed)):
                    self._paint_card(painter, placed.layout, area)
            self._paint_over(painter)

    def _paint_over(self, painter: QPainter) -> None:
        """Where the mouse and the keys are, and where a drop would land."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for pointed, tone in ((self._hovered, "line"), (self.pointed if self.hasFocus() else None, "accent")):
            if pointed and pointed.spot:
                painter.setPen(theme.ink(tone))
                painter.drawRoundedRect(QRectF(self.area_of(*pointed)).adjusted(-2.5, 0.5, 2.5, -0.5), 4, 4)
        if self._landing:
            painter.setPen(theme.ink("accent"))
            painter.drawRoundedRect(self._landing, 3, 3)

    def _paint_card(self, painter: QPainter, layout: Layout, area: QRect) -> None:
        if layout.height > _TALLEST_KEPT or layout.images:
            painter.translate(area.topLeft())
            self._draw(painter, layout, -area.top() / self._scale, (self.height() - area.top()) / self._scale)
            painter.translate(-area.topLeft())
            return
        key = (layout, theme.colours(), self.devicePixelRatioF())
        if key not in self._pictures:
            self._pictures[key] = self._picture(key, area.size() * key[2])
        painter.drawPixmap(area.topLeft(), self._pictures[key])

    def _picture(self, key: _PictureKey, size: QSize) -> QPixmap:
        """Of a card that replaces one of its size, only the lines that differ are painted."""
        layout, (earlier, picture) = key[0], self._replaced.pop(key[0].card.address, (key, QPixmap()))
        if picture.size() == size and earlier[1:] == key[1:]:
            top, bottom = layout.differs_from(earlier[0])
        else:
            picture, top, bottom = QPixmap(size), 0, layout.height
            picture.setDevicePixelRatio(key[2])
        first, last = floor((top - _OVERHANG) * self._scale), ceil((bottom + _OVERHANG) * self._scale)
        with QPainter(picture) as painter:
            painter.setClipRect(band := QRect(0, first, size.width() + 1, last - first))
            painter.fillRect(band, theme.ink(self.ground))
            self._draw(painter, layout, top - 3 * _OVERHANG, bottom + 3 * _OVERHANG)
        return picture

    def _draw(self, painter: QPainter, layout: Layout, top: float, bottom: float) -> None:
        canvas = Canvas(painter, layout.width * self._scale)
        canvas.box(0, 0, layout.width, layout.height, "panel")
        layout.paint(canvas, top, bottom)

    def _at(self, point: QPoint | QPointF, *, rows: bool = False) -> Pointed | None:
        x, y = point.x() / self._scale, (point.y() + self.verticalScrollBar().value()) / self._scale
        if (placed := next((each for each in self.placed if each.holds(x, y)), None)) is None:
            return None
        spots = placed.layout.rows if rows else self._spots(placed)
        return Pointed(placed, next((each for each in spots if each.holds(x - placed.x, y - placed.y)), None))

    def _spots(self, placed: Placed) -> Sequence[Spot]:
        return placed.layout.spots

    def _on_screen(self, pointed: Pointed) -> QRect:
        area = self.area_of(*pointed)
        return QRect(self.viewport().mapToGlobal(area.topLeft()), area.size())

    def _shown(self, point: QPoint | None) -> list[Shown]:
        """The spot that the keys are on, or the plain words under the mouse, which may name something."""
        if (pointed := self.pointed if point is None else self._at(point)) is None:
            return []
        layout, area = pointed.placed.layout, QRectF(self.area_of(*pointed))
        if point is None and pointed.spot:
            whole = layout.card.opens or layout.card.address
            return [Shown(area, about=each) for each in (pointed.spot.about, whole)] if self.hasFocus() else []
        words = [] if pointed.spot else shown_by(layout.paint, area.width())
        return [each._replace(area=each.area.translated(area.topLeft())) for each in words]

    def _follow(self, pointed: Pointed) -> None:
        if pointed.spot and pointed.spot.link:
            attempt(self, partial(self._links.follow, pointed.spot.link, self, self._on_screen(pointed).bottomLeft()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed and (point - self._pressed[0]).manhattanLength() > QApplication.startDragDistance():
            start, self._pressed = self._pressed[0], None
            self._drag_from(start)
        elif (pointed := self._at(point)) != self._hovered:
            self._hover(pointed)

    def _hover(self, pointed: Pointed | None) -> None:
        self._hovered, spot = pointed, pointed and pointed.spot
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if spot and spot.link else Qt.CursorShape.ArrowCursor
        )
        self.viewport().update()
        self._links.peek.rest_on(spot.about if spot else "", self._on_screen(pointed) if pointed else QRect())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position().toPoint(), self._at(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a − count twice. On anything else they count once."""
        pointed = self._at(event.position())
        if pointed and pointed.spot and pointed.spot.repeats:
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and (pointed := pressed[1]):
            self._cursor.move_to(pointed)
            self.viewport().update()
            self._follow(pointed)

    def _draggable(self, start: QPoint) -> tuple[QMimeData, Pointed] | None:
        """What a drag from there carries, and the part that is pictured."""
        pointed = self._at(start, rows=True)
        if not (pointed and pointed.spot and pointed.spot.drags):
            return None
        data = QMimeData()
        data.setData(DRAGGED_CONDITION, pointed.spot.drags.encode())
        return data, pointed

    def _drag_from(self, start: QPoint) -> None:
        if found := self._draggable(start):
            self._links.peek.hide()
            drag = QDrag(self)
            drag.setMimeData(found[0])
            drag.setPixmap(self.viewport().grab(self.area_of(*found[1])))
            drag.setHotSpot(QPoint(-12, -12))
            drag.exec(Qt.DropAction.CopyAction)

    def character_at(self, point: QPoint | None) -> str:
        """The id of the one whose card or row is at that point of the viewport or, without one, has the keys."""
        pointed = self.pointed if point is None else self._at(point, rows=True)
        return (pointed.spot and pointed.spot.takes) or pointed.placed.layout.card.takes if pointed else ""

    def _target(self, event: QDropEvent) -> tuple[str, QRectF] | None:
        """The character that a drop would go to, and the place to mark."""
        pointed = self._at(point := event.position().toPoint(), rows=True)
        if pointed and (takes := self.character_at(point)):
            return takes, QRectF(self.area_of(*pointed))
        return None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(DRAGGED_CONDITION))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        target = self._target(event)
        self._mark(target[1] if target else None)
        event.setAccepted(target is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._mark(None)

    def _mark(self, landing: QRectF | None) -> None:
        self._landing = landing
        self.viewport().update()

    def dropEvent(self, event: QDropEvent) -> None:
        self._mark(None)
        if target := self._target(event):
            event.accept()
            attempt(self, partial(self._take_drop, event.mimeData(), target[0]))

    def _take_drop(self, data: QMimeData, target: str) -> None:
        self._links.afflict(target, bytes(data.data(DRAGGED_CONDITION).data()).decode())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if pointed := self._at(event.pos()) if by_mouse else self.pointed:
            at = event.globalPos() if by_mouse else self._on_screen(pointed).bottomLeft()
            self.menu_asked.emit(pointed.placed.layout.card.address, at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pointed = self.pointed
        if pointed and event.key() in _ARROWS:
            self._step(pointed, event)
        elif pointed and is_enter(event):
            self._follow(pointed)
        elif pointed and pointed.spot and event.key() == Qt.Key.Key_Space:
            about = pointed.spot.about or pointed.placed.layout.card.opens or pointed.placed.layout.card.address
            self._links.peek.toggle(about, self._on_screen(pointed))
        else:
            super().keyPressEvent(event)

    def _step(self, pointed: Pointed, event: QKeyEvent) -> None:
        """To the nearest spot that way or, with Ctrl, to the next card. Where none is near, it scrolls."""
        way = _ARROWS[event.key()]
        found = nearest_towards(self.placed, pointed, way, whole_cards=has_control(event))
        reach = self.viewport().rect().adjusted(0, -theme.px(60), 0, theme.px(60))
        if found and (has_control(event) or not way[1] or reach.intersects(self.area_of(*found))):
            self._cursor.move_to(found)
            self._reveal(self.area_of(*found).adjusted(0, -8, 0, 8))
        else:
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + way[1] * theme.px(54))
        self.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
