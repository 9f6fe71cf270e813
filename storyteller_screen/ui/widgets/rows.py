"""A list whose rows are painted. Only those in view cost anything, so it may be as long as the campaign."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem

from storyteller_screen.ui import theme
from storyteller_screen.ui.keys.presses import key_of
from storyteller_screen.ui.widgets.canvas import Canvas, Shown
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import is_enter
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.placeholder import draw_or_explain
from storyteller_screen.ui.widgets.pointing import CardOffer, peeker_of, shown_by
from storyteller_screen.ui.widgets.reading import Reading
from storyteller_screen.ui.widgets.speech import Topic, give_topics, listening

_MOST_PICTURES, _MOST_HEIGHTS = 80, 5000
_MOST_READ = 500  # rows

Item = TypeVar("Item")
_Index = QModelIndex | QPersistentModelIndex


class RowList(QListView, Generic[Item]):
    """`draw(canvas, item)` paints one row from (0, 0) and gives its height; it is also called just to measure.

    `key(item)` keeps the selection across `show_items`. With `height`, all rows are that tall and none is measured.
    """

    opened = Signal(object)  # by Enter or a double click
    fills_selected = True  # false where `draw` marks the selected rows itself

    def __init__(
        self,
        name: str,
        draw: Callable[[Canvas, Item], float],
        key: Callable[[Item], str],
        *,
        empty: str = "",
        height: float = 0,
    ) -> None:
        super().__init__()
        self.items: Sequence[Item] = ()
        self._draw_item, self.key, self.empty, self.row_height = draw, key, empty, height
        # All that a row's look depends on. With it, the row is drawn once, on a panel's ground, and then copied.
        self.look_of: Callable[[Item], object] | None = None
        self._looks: list[object] = []  # of the pictures; the last used is first
        self._pictures: list[QPixmap] = []
        self.rows = _Rows(self)
        self.setAccessibleName(name)
        self.setModel(self.rows)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._heights = _Heights(self)
        self.setItemDelegate(self._heights)
        self.setUniformItemSizes(bool(height))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.doubleClicked.connect(self._open)
        CardOffer(self, self._shown_in_row)

    def address_of(self, item: Item) -> str:
        """Of the card that the row as a whole stands for, if any. Space then shows it."""
        return ""

    def _shown_in_row(self, point: QPoint | None) -> list[Shown]:
        index = self.currentIndex() if point is None else self.indexAt(point)
        if (item := self._item(index)) is None:
            return []
        top, width = self.visualRect(index).top(), self.viewport().width()
        whole = Shown(QRectF(0, top, width, self.visualRect(index).height()), about=self.address_of(item))
        return [whole, *shown_by(lambda canvas: self.draw(canvas, item), width, top)]

    def draw(self, canvas: Canvas, item: Item) -> float:
        """A row that cannot be drawn says why, and can still be chosen, opened and deleted."""
        name = getattr(item, "name", "") or getattr(item, "title", "")
        called = name if name and isinstance(name, str) else "This"
        return draw_or_explain(canvas, partial(self._draw_item, canvas, item), called)

    def draw_over(self, canvas: Canvas, item: Item) -> None:
        """What changes too often to be part of a row's look."""

    def show_items(self, items: Sequence[Item]) -> None:
        """Only the selection, the current row and the scroll position carry over."""
        same_rows = len(items) == len(self.items) and all(
            new is old or self.key(new) == self.key(old) for new, old in zip(items, self.items, strict=True)
        )
        if same_rows:
            self.items = items
            if self.row_height:
                self.viewport().update()
            else:
                self.scheduleDelayedItemsLayout()
            return
        chosen, current = {self.key(item) for item in self.selected()}, self.current()
        scrolled = self.verticalScrollBar().value()
        self.items = items
        self.rows.setStringList([""] * len(items))
        flag = self.selectionModel().SelectionFlag
        for place, item in enumerate(items if current is not None or chosen else ()):
            if current is not None and self.key(item) == self.key(current):
                self.selectionModel().setCurrentIndex(self.rows.index(place), flag.NoUpdate)
            if self.key(item) in chosen:
                self.selectionModel().select(self.rows.index(place), flag.Select)
        self.verticalScrollBar().setValue(scrolled)

    def current(self) -> Item | None:
        return self._item(self.currentIndex())

    def item_at(self, point: QPoint) -> Item | None:
        return self._item(self.indexAt(point))

    def _item(self, index: QModelIndex) -> Item | None:
        return self.items[index.row()] if 0 <= index.row() < len(self.items) else None

    def selected(self) -> list[Item]:
        return [self.items[place] for place in sorted(index.row() for index in self.selectedIndexes())]

    def select(self, key: str) -> None:
        for place, item in enumerate(self.items):
            if self.key(item) == key:
                flag = self.selectionModel().SelectionFlag.ClearAndSelect
                self.selectionModel().setCurrentIndex(self.rows.index(place), flag)
                return

    def select_first(self) -> None:
        if self.items:
            self.select(self.key(self.items[0]))
            self.scrollToTop()

    def words_of(self, item: Item) -> str:
        self.draw(canvas := Reading(self.viewport().width()), item)
        return canvas.in_order()

    def read_out(self) -> str:
        """Of a long list, the rows from the first in view."""
        first = max(self.indexAt(QPoint(1, 1)).row(), 0) if len(self.items) > _MOST_READ else 0
        return "\n".join(map(self.words_of, self.items[first : first + _MOST_READ])) or self.empty

    def steered_from(self, field: LineEdit) -> None:
        """A screen reader hears the current row from there. It also needs Tab to stop here, to go through the rows."""
        give_topics(field, lambda: self.current_as_topics(field.text()))
        if listening():
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def current_as_topics(self, typed: str) -> list[Topic]:
        """Typing cuts the reader short, so the row is said again after it."""
        if (item := self.current()) is None or not self.isVisible():
            return [Topic(typed, self.empty)] * (self.isVisible() and not self.items)
        place = f"{self.currentIndex().row() + 1} of {len(self.items)}"
        return [Topic((typed, self.key(item)), f"{self.words_of(item)}, {place}")]

    def beside_current(self) -> QPoint:
        """Where a menu opens."""
        return self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center())

    def _open(self) -> None:
        if (item := self.current()) is not None:
            self.opened.emit(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        item, is_space = self.current(), key_of(event) == "Space"
        if is_enter(event) and item is not None:
            self._open()
        elif is_space and item is not None and self.address_of(item) and (peeker := peeker_of(self)):
            attempt(self, peeker.show_focused)
        else:
            super().keyPressEvent(event)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 24)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own would prepare a style for every row between the first and the last that have changed."""
        if listening() and (description := "" if self.items else self.empty) != self.accessibleDescription():
            self.setAccessibleDescription(description)
        rows, chosen = list(self._rows_within(event)), self.selectionModel()
        focused = self.currentIndex().row() if self.hasFocus() else -1
        with QPainter(self.viewport()) as painter:
            canvas = Canvas(painter, width := self.viewport().width())
            setting = (width, self.devicePixelRatioF(), canvas.scale, theme.colours())
            if not self.items:
                canvas.paragraph(self.empty, 6, 6, canvas.width - 12, tone="faint")
            for place, top, height in rows:
                item, edge = self.items[place], "accent" * (place == focused)
                fill = "lit" * (self.fills_selected and chosen.isRowSelected(place))
                painter.setTransform(QTransform.fromTranslate(0, top))
                if fill or edge:
                    canvas.box(0, 0, canvas.width, height / canvas.scale, fill, edge, radius=4)
                if fill or edge or (look := self.look_of and self.look_of(item)) is None:
                    self.draw(canvas, item)
                else:
                    painter.drawPixmap(0, 0, self._picture(item, height, (self.key(item), look, height, setting)))
                self.draw_over(canvas, item)

    def _rows_within(self, event: QPaintEvent) -> Iterator[tuple[int, int, int]]:
        """The place, top and height of each that is to be painted."""
        region, bounds = event.region(), event.rect()
        first, bottom = self.indexAt(QPoint(0, bounds.top())), bounds.bottom()
        top, width, every = self.visualRect(first).top(), self.viewport().width(), theme.px(self.row_height)
        for place in range(first.row(), len(self.items)) if first.isValid() else ():
            if top > bottom:
                break
            if region.intersects(QRect(0, top, width, height := every or self._heights.given[place])):
                yield place, top, height
            top += height

    def _picture(self, item: Item, height: int, look: object) -> QPixmap:
        """Earlier looks are kept too, as a row often goes back to one."""
        if look in self._looks:
            picture = self._pictures.pop(place := self._looks.index(look))
            del self._looks[place]
        else:
            width, ratio = self.viewport().width(), self.devicePixelRatioF()
            picture = QPixmap(ceil(width * ratio), ceil(height * ratio))
            picture.setDevicePixelRatio(ratio)
            picture.fill(theme.ink("panel"))
            with QPainter(picture) as painter:
                self.draw(Canvas(painter, width), item)
        self._looks.insert(0, look)
        self._pictures.insert(0, picture)
        del self._looks[_MOST_PICTURES:], self._pictures[_MOST_PICTURES:]
        return picture


class _Rows(QStringListModel):
    """A blank for each item, so that Qt counts the rows itself. It asks twice for each row that it lays out."""

    def __init__(self, view: RowList[Any]) -> None:
        super().__init__(view)
        self._view = view

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        return self._view.words_of(self._view.items[index.row()])


class _Heights(QStyledItemDelegate):
    def __init__(self, view: RowList[Any]) -> None:
        super().__init__(view)
        self._view = view
        self._known: dict[str, tuple[object, float]] = {}
        self.given: dict[int, int] = {}  # by place, the heights that the rows were laid out with

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        view, place = self._view, index.row()
        self.given[place] = theme.px(view.row_height or self._measure(view.items[place]))
        return QSize(1, self.given[place])

    def _measure(self, item: Any) -> float:
        """Qt asks again for every row whenever one is added."""
        view = self._view
        key, width, look = view.key(item), view.viewport().width(), view.look_of and view.look_of(item)
        measured, height = self._known.get(key, (None, 0))
        if measured != (look, width, theme.px(100)):
            height = view.draw(Canvas(None, width), item)
            if look:
                if len(self._known) > _MOST_HEIGHTS:
                    self._known.clear()
                self._known[key] = (look, width, theme.px(100)), height
        return height
