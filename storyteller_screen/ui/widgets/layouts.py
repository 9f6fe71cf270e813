"""Rows, columns, wrapping and scrolling, in a line each."""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QLayoutItem, QScrollArea, QVBoxLayout, QWidget

from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.text import Label

Part = QWidget | QLayout | tuple[QWidget, int] | None
"""A widget, a layout, a widget with its stretch, or None for stretch alone."""


def row(*parts: Part, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def _filled(box: QBoxLayout, parts: tuple[Part, ...], gap: int, margin: int) -> QBoxLayout:
    box.setSpacing(px(gap))
    box.setContentsMargins(*[px(margin)] * 4)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        elif isinstance(part, tuple):
            box.addWidget(*part)
        else:
            box.addWidget(part)
    return box


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def labelled(field: QWidget) -> QBoxLayout:
    """The field under its name."""
    return column(Label(field.accessibleName(), "faint", "small"), field, gap=1)


def chain_tab_order(widgets: Iterable[QWidget]) -> None:
    for before, after in pairwise(widgets):
        QWidget.setTabOrder(before, after)


def join_tab_order(holder: QWidget, children: Iterable[QWidget]) -> None:
    """Widgets made late would come last in the whole window; these belong where their holder stands."""
    holder.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # only what takes the focus can anchor the order
    chain_tab_order([holder, *children])
    holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)


def discard(widget: QWidget) -> None:
    """Safe even from within one of the widget's own signals."""
    widget.hide()
    widget.deleteLater()


class Insulated(QWidget):
    """Its body fills it, and has no say in its size.

    So nothing inside can move a splitter, push the window off a small screen, or have the whole window laid out again.
    """

    def __init__(self, body: QWidget | None = None) -> None:
        super().__init__()
        self._body: QWidget | None = None
        if body:
            self.hold(body)

    def hold(self, body: QWidget) -> None:
        self._body = body
        body.setParent(self)
        body.setGeometry(self.contentsRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A change of margins comes here too."""
        if self._body:
            self._body.setGeometry(self.contentsRect())


class Scroll(QScrollArea):
    """Scrolls its content up and down, and sideways only if that cannot be narrower."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        content.setObjectName("scrolled")
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 24)


class Flow(QLayout):
    """Widgets side by side, wrapping like words or, if `even`, in equal columns that fill the width."""

    _height = -1, 0  # the last width that was asked about, and its height

    def __init__(self, parent: QWidget | None = None, gap: int = 4, *, even: bool = False) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self._gap, self._even = gap, even
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._height = -1, 0
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override, unused-ignore]
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override, unused-ignore]
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width != self._height[0]:
            self._height = width, max((place.bottom() + 1 for _, place in self._places(width)), default=0)
        return self._height[1]

    def minimumSize(self) -> QSize:
        return QSize(0, max((item.sizeHint().height() for item in self._items), default=0))

    def sizeHint(self) -> QSize:
        width = sum(item.sizeHint().width() + px(self._gap) for item in self._items if not item.isEmpty())
        return QSize(width, self.minimumSize().height())

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places, x, y, tallest, gap = [], 0, 0, 0, px(self._gap)
        sizes = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        if self._even and sizes:
            widest = min(max(size.width() for _, size in sizes), max(width // 2 - gap, 1))
            lines = ceil(len(sizes) / max(1, (width + gap) // (widest + gap)))
            share = (width + gap) // ceil(len(sizes) / lines) - gap
            sizes = [(item, QSize(share, size.height())) for item, size in sizes]
        for item, size in sizes:
            if size.width() > width and item.hasHeightForWidth():
                size.setHeight(item.heightForWidth(width))
            if x and x + size.width() > width:
                x, y, tallest = 0, y + tallest + gap, 0
            places.append((item, QRect(x, y, min(size.width(), width), size.height())))
            x, tallest = x + size.width() + gap, max(tallest, size.height())
        return places
