"""A thing's card beside whatever the mouse rests on, or the keys ask about. It never takes the focus."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.cards.card import Card
from storyteller_screen.model.cards.names import addresses_by_name
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui import theme
from storyteller_screen.ui.cards.layout import Layout, lay_out
from storyteller_screen.ui.cards.subjects import Subject, offers_near, subjects_of
from storyteller_screen.ui.cards.wording import read_out
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.keys.presses import chosen_by, is_modifier, pressed
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.pointing import CardOffer
from storyteller_screen.ui.widgets.speech import announce, listening
from storyteller_screen.ui.widgets.timing import timer

_REST = 450  # milliseconds
_WIDTH, _WIDE, _TALLEST, _FOOT = 420, 680, 560, 22
_Type, _Key = QEvent.Type, Qt.Key
_ENDED_BY = (_Type.MouseButtonPress, _Type.Wheel, _Type.WindowDeactivate)


class Peek(QWidget):
    """One that the mouse brought up takes no key, as the Storyteller may be typing."""

    def __init__(
        self,
        window: QWidget,
        campaign: Campaign,
        card_at: Callable[[str], Card | None],
        open_link: Callable[[str], object],
    ) -> None:
        super().__init__(window, Qt.WindowType.ToolTip | Qt.WindowType.WindowTransparentForInput)
        self.layout_shown: Layout | None = None
        self._campaign, self._card_at, self._open = campaign, card_at, open_link
        self._wanted = self._subject = Subject("", QRect())
        self._coming: Sequence[Subject] = ()  # what the key shows next
        self._by_key, self._scrolled = False, 0.0
        self._resting = timer(self, _REST, lambda: self._show(self._wanted, by_key=False))

    def rest_on(self, address: str, beside: QRect) -> None:
        """`beside` is on the screen. With no address, the mouse has moved off."""
        if (subject := Subject(address, beside)) != self._wanted:
            self.hide()
            self._wanted = subject
            self._resting.start() if address else self._resting.stop()

    def toggle(self, address: str, beside: QRect) -> None:
        self.hide() if self.isVisible() else self._show_first([Subject(address, beside)])

    def show_under(self, offer: CardOffer, point: QPoint) -> bool:
        """The smallest thing there wins, so a chip shows its own card and not its row's."""
        at = offer.surface.mapToGlobal(point)
        there = [
            each for each in subjects_of(offer, point, addresses_by_name(self._campaign)) if each.area.contains(at)
        ]
        there.sort(key=lambda each: each.area.width() * each.area.height())
        return any(self._show(each, by_key=False) for each in there)

    def show_focused(self) -> None:
        known = addresses_by_name(self._campaign)
        for offers in offers_near(QApplication.focusWidget()):
            found: dict[str, Subject] = {}
            for subject in (each for offer in offers for each in subjects_of(offer, None, known)):
                found.setdefault(subject.address, subject)
            if self._show_first(list(found.values())):
                return
        raise Refusal("Nothing here has a card. Move to a name, a condition or a rule first.")

    def _show_first(self, subjects: Sequence[Subject]) -> bool:
        for place, subject in enumerate(subjects, 1):
            if self._show(subject, by_key=True):
                self._coming = subjects[place:]
                return True
        self.hide()
        return False

    def _show(self, subject: Subject, *, by_key: bool) -> bool:
        if (card := self._card_at(subject.address)) is None:
            return False
        self._subject = subject._replace(address=card.address)
        self._by_key, self._scrolled, self._coming = by_key, 0, ()
        beside = subject.area
        room = (QGuiApplication.screenAt(beside.center()) or self.screen()).availableGeometry()
        self.layout_shown = layout = lay_out(card, _WIDE if card.wide else _WIDTH)
        height = min(layout.height + 4 + _FOOT * bool(by_key or subject.note), _TALLEST)
        self.setFixedSize(theme.px(layout.width), min(theme.px(height), room.height()))
        self.move(_place(beside, self.width(), self.height(), room))
        self.setAccessibleName(card.title)
        if by_key and listening():
            announce(read_out([card]))
        self.show()
        self.update()
        if app := QApplication.instance():
            app.installEventFilter(self)
        return True

    def hide(self) -> None:
        self._resting.stop()
        if self.isVisible() and (app := QApplication.instance()):
            app.removeEventFilter(self)
        super().hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On the application, while it is shown."""
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind != _Type.KeyRelease and not is_modifier(event):
            return self._on_key(event)
        moved = kind == _Type.MouseMove and isinstance(event, QMouseEvent) and not self._by_key
        if kind in _ENDED_BY or (moved and not self._is_near(event)):
            self.hide()
        return False

    def _is_near(self, event: QEvent) -> bool:
        area = self._subject.area.adjusted(-3, -3, 3, 3)
        return isinstance(event, QMouseEvent) and area.contains(event.globalPosition().toPoint())

    def _on_key(self, event: QKeyEvent) -> bool:
        """Each key comes twice: first to ask whether it is claimed from the window's shortcuts."""
        if (action := self._action_for(event)) is None:
            self.hide()
            return False
        event.accept()
        if event.type() == _Type.KeyPress:
            attempt(self, action)
        return True

    def _action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        if not self._by_key:
            return None
        if event.key() == _Key.Key_Space or pressed(event, "Card of what has the focus"):
            return partial(self._show_first, self._coming)
        actions: dict[str, Callable[[], object]] = {
            "keep": self._keep,
            "page.down": partial(self._scroll, 1),
            "page.up": partial(self._scroll, -1),
        }
        return self.hide if event.key() == _Key.Key_Escape else chosen_by(event, actions)

    def _keep(self) -> None:
        self.hide()
        self._open(f"keep:{self._subject.address}")

    @property
    def _room(self) -> float:
        """For the card, above the line at the foot."""
        return self.height() * 100 / theme.px(100) - _FOOT

    @property
    def _unseen(self) -> float:
        """How much of the card is below the window's edge."""
        return max(0, self.layout_shown.height - self._scrolled - self._room) if self.layout_shown else 0

    def _scroll(self, pages: int) -> None:
        self._scrolled = max(0, self._scrolled + min(pages * (self._room - 40), self._unseen))
        self.update()

    def _foot(self) -> str:
        if not self._by_key:
            return self._subject.note.partition("\n")[0] or "There is more…" * (self._unseen > _FOOT)
        hints = {
            "Space: next": self._coming,
            f"{key_name('page.down')}: more": self._unseen > 1,
            f"{key_name('keep')} keeps it": True,
        }
        return " · ".join([*(hint for hint, applies in hints.items() if applies), "Esc"])

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.layout_shown:
            return
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.width())
            painter.fillRect(self.rect(), theme.ink("panel"))
            painter.translate(0, -self._scrolled * canvas.scale)
            self.layout_shown.paint(canvas, self._scrolled, self._scrolled + self._room + _FOOT)
            painter.resetTransform()
            if foot := self._foot():
                canvas.box(0, self._room, canvas.width, _FOOT, "raised", radius=0)
                canvas.text(foot, 9, self._room, canvas.width - 18, _FOOT, tone="faint", size=theme.SMALL_SIZE)
            canvas.box(0, 0, canvas.width, self._room + _FOOT, edge="accent", radius=0)


def _place(beside: QRect, width: int, height: int, room: QRect) -> QPoint:
    """Below it, else above it, else to one side."""
    x = max(room.left(), min(beside.left(), room.right() - width))
    if beside.bottom() + 4 + height <= room.bottom():
        return QPoint(x, beside.bottom() + 4)
    if beside.top() - 4 - height >= room.top():
        return QPoint(x, beside.top() - 4 - height)
    x = beside.right() + 12 if beside.right() + 12 + width <= room.right() else beside.left() - 12 - width
    return QPoint(max(x, room.left()), room.bottom() - height)
