"""A long run of cards that scrolls as one. Only those near the view are made and laid out."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent

from storyteller_screen.model.cards.card import Card
from storyteller_screen.ui import theme
from storyteller_screen.ui.cards.cursor import Pointed
from storyteller_screen.ui.cards.flow import Placed
from storyteller_screen.ui.cards.layout import READING, Layout, lay_out
from storyteller_screen.ui.cards.links import CardLinks
from storyteller_screen.ui.cards.view import CardsView

_GUESS = 220  # the height of a card that has not been laid out
_BETWEEN = 14
_LONGEST_LINE = 640
_NEAR = 80  # beyond the view's edges, so that an arrow key finds the next card


class Place(NamedTuple):
    """The card at the top of the view, and how far down it the view begins."""

    address: str = ""
    down: float = 0


class BookView(CardsView):
    """The place is held by its card, so nothing jumps when a guessed height gives way to the real one."""

    moved = Signal()

    def __init__(self, name: str, links: CardLinks) -> None:
        super().__init__(name, links, type_=READING)
        self.place = Place()
        self._addresses: Sequence[str] = ()
        self._card_at: Callable[[str], Card] = lambda address: Card(address, "")
        self._heights: dict[str, float] = {}
        self._tops: list[float] = []
        self._arranging = False
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def show_book(self, addresses: Sequence[str], card_at: Callable[[str], Card], place: Place) -> None:
        self._addresses, self._card_at = addresses, card_at
        self.place = place if place.address in addresses else Place(next(iter(addresses), ""))
        self._arrange()

    def show_lit_row(self) -> None:
        """Of the card at the top. It scrolls no further than it must."""
        if self._addresses and (lit := self._layout(self.place.address).lit) is not None:
            self.place = self.place._replace(down=max(0, lit + 70 - self.height() / self._scale))
            self._arrange()

    def _layout(self, address: str) -> Layout:
        card, room = self._card_at(address), self.viewport().width() / self._scale
        layout = lay_out(card, room if card.wide else min(room, _LONGEST_LINE), READING)
        self._heights[address] = layout.height + _BETWEEN
        return layout

    def _near(self) -> dict[int, Layout]:
        """By their places in the book."""
        first = last = self._addresses.index(self.place.address)
        layouts = {first: self._layout(self.place.address)}
        self.place = self.place._replace(down=min(self.place.down, layouts[first].height + _BETWEEN - 1))
        if first and self.place.down < _NEAR:
            layouts[first - 1] = self._layout(self._addresses[first - 1])
        filled = layouts[last].height - self.place.down
        while filled < self.height() / self._scale + _NEAR and (last := last + 1) < len(self._addresses):
            layouts[last] = self._layout(self._addresses[last])
            filled += layouts[last].height + _BETWEEN
        return dict(sorted(layouts.items()))

    def _arrange(self) -> None:
        layouts = self._near() if self._addresses and self.isVisible() else {}
        self._tops = tops = [0, *accumulate(self._heights.get(each, _GUESS) for each in self._addresses)]
        self.placed = [Placed(layout, 0, tops[place]) for place, layout in layouts.items()]
        self.cards = [layout.card for layout in layouts.values()]
        bar, self._arranging = self.verticalScrollBar(), True
        if layouts:  # the last card can come to the top too
            bar.setRange(0, round(max(tops[-2] * self._scale, tops[-1] * self._scale - self.height())))
            bar.setValue(round((tops[self._addresses.index(self.place.address)] + self.place.down) * self._scale))
        bar.setPageStep(max(self.height() - theme.px(42), 1))
        bar.setSingleStep(theme.px(36))
        self._arranging = False
        self._pictures = {key: picture for key, picture in self._pictures.items() if key[0] in layouts.values()}
        self._hovered = None
        self.viewport().update()

    def showEvent(self, event: object) -> None:
        self._arrange()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._arranging or not self._addresses:
            return
        y = self.verticalScrollBar().value() / self._scale
        place = min(bisect_right(self._tops, y + 1), len(self._addresses)) - 1
        address, below = self._addresses[place], self._tops[place + 1] - y
        rising = dy > 0 and place and address != self.place.address  # its foot is what comes into view
        down = self._layout(address).height + _BETWEEN - below if rising else y - self._tops[place]
        self.place = Place(address, max(down, 0))
        self._arrange()
        self.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for placed in self.placed:
                y = self.area_of(placed).bottom() + theme.px(_BETWEEN // 2)
                painter.fillRect(0, y, self.viewport().width(), 1, theme.ink("line"))

    def _point_at(self, pointed: Pointed) -> None:
        self._cursor.move_to(pointed)
        self._reveal(self.area_of(*pointed))
        self.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """By Tab, the keys begin on the first thing in view."""
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            spots = (Pointed(placed, spot) for placed in self.placed for spot in placed.layout.spots)
            if first := next((each for each in spots if self.area_of(*each).top() >= 0), None):
                self._point_at(first)
        super().focusInEvent(event)

    def focusNextPrevChild(self, onward: bool) -> bool:
        """Tab walks through one card, and then leaves the book."""
        if self.hasFocus() and (pointed := self.pointed) and pointed.spot:
            spots = pointed.placed.layout.spots
            if 0 <= (place := spots.index(pointed.spot) + (1 if onward else -1)) < len(spots):
                self._point_at(Pointed(pointed.placed, spots[place]))
                return True
        return super().focusNextPrevChild(onward)
