"""A note as it is read. Only the parts near the window are made and laid out, so its length costs little."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractScrollArea

from storyteller_screen.model.cards.card import Card, Image, lines_of
from storyteller_screen.model.library.note_text import Part
from storyteller_screen.ui.cards.cursor import Pointed
from storyteller_screen.ui.cards.flow import Placed
from storyteller_screen.ui.cards.layout import READING, Layout, lay_out
from storyteller_screen.ui.cards.links import CardLinks
from storyteller_screen.ui.cards.view import CardsView
from storyteller_screen.ui.cards.wording import read_out
from storyteller_screen.ui.panels.notes.embedding import can_embed
from storyteller_screen.ui.shell.way_back import WayBack
from storyteller_screen.ui.widgets.keys import is_enter

_WIDEST = 900  # longer lines are hard to follow
_PICTURE, _ROOM_FOR_PICTURE = 290, 620  # widths
_READ_ELSEWHERE = ("character:", "table:", "rule:")
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Place(NamedTuple):
    """A line of the text, and how many pixels below the top of the window it stands."""

    line: float = 0
    down: float = 0


class Reader(CardsView):
    write_at = Signal(Place)
    dropped = Signal(QMimeData, object)  # with the line before which it goes, or None for the end

    def __init__(self, links: CardLinks, way_back: WayBack) -> None:
        super().__init__("Note", links, type_=READING)
        self._way_back = way_back
        self._parts: Sequence[Part] = ()
        self._make: Callable[[Part], Card] = lambda _: Card("", "")
        self._made: dict[int, Card] = {}
        self._heights: list[float] = []  # guessed, until a part has been laid out
        self._tops: list[float] = [0]
        self._arranging = False
        self._walking = False  # the keys are on a link

    @property
    def text(self) -> str:
        return "\n".join(line for index in range(len(self._parts)) for line in lines_of(self._card(index).blocks))

    @property
    def pointed(self) -> Pointed | None:
        pointed = super().pointed if self._walking else None
        return pointed if pointed and pointed.spot and pointed.spot.link else None

    def read_out(self) -> str:
        return read_out(map(self._card, range(len(self._parts))))

    def show_parts(self, parts: Sequence[Part], make: Callable[[Part], Card], place: Place | None = None) -> None:
        """Without a place, it stays where it is."""
        known = dict(zip((part.text for part in self._parts), self._heights, strict=True))
        self._walking &= place is None
        anchor = self._anchor()
        self._parts, self._make, self._made = parts, make, {}
        self._heights = [known.get(part.text) or _guessed_height(part.text) for part in parts]
        if place is None:
            self._arrange_from(min(anchor[0], len(parts) - 1), anchor[1])
        else:
            index = max(bisect_right(parts, place.line, key=lambda part: part.line) - 1, 0)
            self._arrange_from(index, 0)
            share = min(max(place.line - parts[index].line, 0) / _lines_in(parts[index]), 1)
            self._arrange_from(index, share * self._heights[index] - place.down / self._scale)

    def place_at(self, down: float = 0) -> Place:
        index, within = self._anchor(down)
        if not self._parts:
            return Place()
        share = min(within / max(self._heights[index], 1), 1)
        return Place(self._parts[index].line + share * _lines_in(self._parts[index]), down)

    def _anchor(self, down: float = 0) -> tuple[int, float]:
        """The part at that height in the window, and how far into it that is."""
        y = (self.verticalScrollBar().value() + down) / self._scale
        index = max(min(bisect_right(self._tops, y), len(self._parts)) - 1, 0) if y else 0
        return index, y - self._tops[index]

    def _card(self, index: int) -> Card:
        if index not in self._made:
            self._made[index] = self._make(self._parts[index])
        return self._made[index]

    def _arrange(self) -> None:
        self._arrange_from(*self._anchor())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._arrange()

    def _arrange_from(self, anchor: int, within: float) -> None:
        """That point of that part is at the top of the window, whatever the heights above it turn out to be."""
        if self._arranging or not self._parts:
            return
        bar, tall = self.verticalScrollBar(), self.height() / self._scale
        width = min((self.width() - bar.sizeHint().width()) / self._scale, _WIDEST)
        layouts = self._beside_picture(width)
        for indices, reach in (
            (range(anchor, len(self._parts)), 2 * tall + within),
            (range(anchor - 1, -1, -1), tall - within),
        ):
            for index in indices:
                if index not in layouts:
                    layouts[index] = lay_out(self._card(index), width, READING)
                    self._heights[index] = layouts[index].height
                if (reach := reach - self._heights[index]) < 0:
                    break
        self._tops = list(accumulate(self._heights, initial=0.0))
        self.placed = [
            Placed(layout, width - _PICTURE if layout.width == _PICTURE and not index else 0, self._tops[index])
            for index, layout in sorted(layouts.items())
        ]
        self._pictures = {key: picture for key, picture in self._pictures.items() if key[0] in layouts.values()}
        self._hovered, self._arranging = None, True
        bar.setRange(0, max(round(self._tops[-1] * self._scale) - self.height(), 0))
        bar.setPageStep(self.height() * 9 // 10)
        bar.setSingleStep(round(2 * READING.pitch * self._scale))
        bar.setValue(round((self._tops[anchor] + within) * self._scale))
        self._arranging = False
        self.viewport().update()

    def _beside_picture(self, width: float) -> dict[int, Layout]:
        """A picture that opens a note stands at the right of the first words."""
        if width < _ROOM_FOR_PICTURE or len(self._parts) < 2 or not _is_picture(self._parts[0], self._card(0)):
            return {}
        layouts = {0: lay_out(self._card(0), _PICTURE, READING)}
        left, self._heights[0] = layouts[0].height, 0
        for index, part in enumerate(self._parts[1:], 1):
            if left <= 0 or "![[" in part.text:
                break
            layouts[index] = lay_out(self._card(index), width - _PICTURE, READING)
            self._heights[index] = layouts[index].height
            left -= layouts[index].height
        self._heights[len(layouts) - 1] += max(left, 0)
        return layouts if len(layouts) > 1 else {}

    def _follow(self, pointed: Pointed) -> None:
        """From a sheet, a table or a rule that it opens, Escape comes back."""
        follow = partial(super()._follow, pointed)
        self._way_back.visit(follow) if pointed.spot and pointed.spot.link.startswith(_READ_ELSEWHERE) else follow()

    def _links_near(self) -> list[Pointed]:
        return [Pointed(each, spot) for each in self.placed for spot in each.layout.spots if spot.link]

    def _walk(self, by: int) -> bool:
        """To the next link, starting from those in sight. False if there is none that way."""
        bar, window = self.verticalScrollBar(), self.viewport().rect()
        before, now = bar.value(), self.pointed
        links = self._links_near()[::by]
        if now in links and now and window.intersects(self.area_of(*now)):
            links = links[links.index(now) + 1 :]
        else:
            links = [
                each
                for each in links
                if (area := self.area_of(*each)) and (area.top() >= 0 if by > 0 else area.bottom() <= window.bottom())
            ]
        if not links:
            bar.setValue(before + by * bar.pageStep())
            self._walking &= bar.value() != before
            return bar.value() != before
        self._cursor.move_to(links[0])
        self._walking = True
        self._reveal(self.area_of(*links[0]).adjusted(0, -8, 0, 8))
        self.viewport().update()
        return True

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return self._walk(1 if forwards else -1) or super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.key() in _STEPS:
            self._walk(_STEPS[event.key()])
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            index = 0 if event.key() == Qt.Key.Key_Home else len(self._parts) - 1
            self._arrange_from(index, 0)
            bar.setValue(bar.maximum() if event.key() == Qt.Key.Key_End else 0)
        elif is_enter(event) or event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            QAbstractScrollArea.keyPressEvent(self, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pointed = self._at(event.position())
        if pointed and pointed.spot:
            super().mouseDoubleClickEvent(event)
        else:
            self.write_at.emit(self.place_at(event.position().y()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(can_embed(event.mimeData()))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.dropped.emit(event.mimeData(), self.line_near(event.position().y()))

    def line_near(self, down: float) -> int | None:
        """The first of a part, at the nearer end of the one at that height. None is the end of the note."""
        index, within = self._anchor(down)
        index += within > self._heights[index] / 2
        return self._parts[index].line if index < len(self._parts) else None


def _lines_in(part: Part) -> int:
    return part.text.rstrip().count("\n") + 1


def _guessed_height(text: str) -> float:
    return READING.pitch * (text.count("\n") + len(text) // 120 + 0.5)


def _is_picture(part: Part, card: Card) -> bool:
    """With no words after it on its line."""
    return not part.text.partition("]]")[2].strip() and bool(card.blocks) and isinstance(card.blocks[0], Image)
