"""The Screen's pages in one row. Other games' pages, and those that do not fit, wait behind "More"."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QContextMenuEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.model.campaign.records import Page
from storyteller_screen.model.cards.pages import game_of
from storyteller_screen.ui.theme import SMALL_SIZE, px
from storyteller_screen.ui.widgets.buttons import Action, Chip, ChipRow, MenuItem, pop_menu
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.text import shortened

_AROUND, _FOR_THE_REST = 24, 100  # widths
_NEW = "New page"
Others = Callable[[], Sequence[Page]]  # not asked until "More" is, since it loads the other games


class PageRow(QWidget):
    def __init__(self, turn_to: Callable[[str], None], add: Action, offer: Callable[[Page, QPoint], None]) -> None:
        super().__init__()
        self._turn_to, self._add, self._offer = turn_to, add, offer
        self._near: Sequence[Page] = ()
        self._others: Others | None = None
        self._current: Page | None = None
        self._shown: list[Page] = []
        self._drawn: object = None
        self.chips = ChipRow()
        self.chips.setParent(self)

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(22))

    def show_pages(self, near: Sequence[Page], others: Others | None, current: Page | None) -> None:
        self._near, self._others, self._current = near, others, current
        self._shown = self._fitting()
        chips = [
            Chip(shortened(each.name, 24), partial(self._choose, each.id), checked=each == current)
            for each in self._shown
        ]
        more = others is not None or any(page not in self._shown for page in near)
        chips += [Chip("More ▾", self._offer_rest)] * more + [Chip("+", self._add, tip=_NEW)]
        if (drawn := ([(c.text, c.checked) for c in chips], [each.id for each in self._shown])) != self._drawn:
            self._drawn = drawn
            self.chips.show_chips(chips)

    def _choose(self, id_: str) -> None:
        self._drawn = None  # the click has switched its chip, even if that was the present page's
        self._turn_to(id_)

    @property
    def _rest(self) -> list[Page]:
        return [page for page in (*self._near, *(self._others() if self._others else ())) if page not in self._shown]

    def _fitting(self) -> list[Page]:
        """The present one is always among them."""
        ruler = Canvas(None, self.width())
        room, fitting = ruler.width - _FOR_THE_REST, list[Page]()
        wanted = [*self._near, *([self._current] if self._current and self._current not in self._near else [])]
        for page in sorted(wanted, key=lambda each: each != self._current):
            room -= ruler.measure(shortened(page.name, 24), SMALL_SIZE) + _AROUND
            if room >= 0 or not fitting:
                fitting.append(page)
        return [page for page in wanted if page in fitting]

    def _offer_rest(self) -> None:
        items: list[MenuItem | None] = []
        for _, pages in groupby(self._rest, lambda page: game_of(page.id)):
            items += [None, *((each.name, partial(self._turn_to, each.id)) for each in pages)]
        pop_menu(self.chips.buttons[len(self._shown)], items[1:])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.chips.setGeometry(self.rect())
        self.show_pages(self._near, self._others, self._current)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        chips = zip(self._shown, self.chips.buttons, strict=False)
        under = (page for page, button in chips if button.geometry().contains(event.pos()))
        if page := next(under, self._current):
            self._offer(page, event.globalPos())
