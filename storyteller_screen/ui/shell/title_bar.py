"""A dock's title bar, which shows the tabs of its whole group. A tab is whole or, for lack of room, in the menu."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QSizePolicy, QSpacerItem, QTabBar, QWidget

from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import MenuItem, as_caption, pop_menu
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.layouts import column
from storyteller_screen.ui.widgets.text import shortened

_HEIGHT = 32
_TEXT_SIZE = 13
_LONGEST = 32  # letters in a tab
_SIGN_WIDTH, _COUNT_WIDTH = 22, 20
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Tab(NamedTuple):
    dock: QDockWidget
    title: str

    @property
    def width(self) -> float:
        return Canvas(None, 0).measure(shortened(self.title, _LONGEST), _TEXT_SIZE) + 16


class _Tabs(QTabBar):
    """It leaves the mouse to the title bar, so that a tab can be dragged away as its dock."""

    stepped = Signal(int)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.shown: Sequence[Tab] = ()
        self.setObjectName("dockTabs")
        self.setAccessibleName("Tabs")
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_tabs(self, tabs: Sequence[Tab], current: Tab) -> None:
        self.blockSignals(True)
        if [tab.dock for tab in tabs] == [tab.dock for tab in self.shown]:
            before, self.shown = self.shown, tabs
            for place, tab in enumerate(tabs):
                if tab != before[place]:
                    self.setTabText(place, as_caption(tab.title, _LONGEST))
        else:
            while self.count():
                self.removeTab(0)
            self.shown = tabs
            for tab in tabs:
                self.addTab(as_caption(tab.title, _LONGEST))
        self.setCurrentIndex(tabs.index(current))
        self.blockSignals(False)

    def tabSizeHint(self, index: int) -> QSize:
        return QSize(px(self.shown[index].width), px(_HEIGHT))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.stepped.emit(_STEPS[event.key()])
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TitleBar(QWidget):
    """A click on another tab raises it. Anywhere else, the press goes on to Qt, which drags the dock."""

    chosen = Signal(QDockWidget)
    stepped_to = Signal(QDockWidget)  # by the arrow keys, which stay on the tabs
    maximise = Signal()
    float_or_dock = Signal()

    def __init__(self, dock: QDockWidget) -> None:
        super().__init__(dock)
        self._dock = dock
        self._group: Sequence[Tab] = ()
        self._in_menu: Sequence[Tab] = ()
        self._pressed: QDockWidget | None = None
        # Qt asks for this size thousands of times in laying docks out, so a spacer answers rather than Python.
        self._room = QSpacerItem(0, 0)
        self.setLayout(box := column())
        box.addSpacerItem(self._room)
        self.fit()

    @cached_property
    def tabs(self) -> _Tabs:
        """Made when first seen, so that the Tab key finds them just before their dock's content."""
        tabs = _Tabs(self)
        tabs.stepped.connect(self._step)
        tabs.currentChanged.connect(lambda place: self.chosen.emit(tabs.shown[place].dock))
        return tabs

    def fit(self) -> None:
        self._room.changeSize(100, px(_HEIGHT), QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.layout().invalidate()
        self.updateGeometry()
        self._arrange()

    def show_group(self, group: Sequence[Tab]) -> None:
        """With none, the dock is out of sight."""
        if group != self._group:
            self._group = group
            self.tabs.setVisible(bool(group))
            self._arrange()

    def _arrange(self) -> None:
        if (own := next((tab for tab in self._group if tab.dock is self._dock), None)) is None:
            return
        room = Canvas(None, self.width()).width - 4 - _SIGN_WIDTH
        room -= _COUNT_WIDTH * (sum(tab.width for tab in self._group) > room)
        fitting, left = [], room - own.width
        for tab in self._group:
            if tab is own or tab.width <= left:
                fitting.append(tab)
                left -= tab.width * (tab is not own)
        self._in_menu = [tab for tab in self._group if tab not in fitting]
        self.tabs.show_tabs(fitting, own)
        self.tabs.move(px(4), 0)
        # Unless its size is fixed, each new word in a tab has all the docks laid out again.
        self.tabs.setFixedSize(max(px(room) + len(fitting), 0), px(_HEIGHT))
        self.update()

    def _step(self, by: int) -> None:
        docks = [tab.dock for tab in self._group]
        self.stepped_to.emit(docks[(docks.index(self._dock) + by) % len(docks)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.width())
            canvas.box(0, 0, canvas.width, _HEIGHT + 8, "panel")
            canvas.line(0, _HEIGHT - 1, canvas.width, _HEIGHT - 1, "raised")
            sign, tone = (f"+{len(self._in_menu)} ⋯", "accent") if self._in_menu else ("⋯", "faint")
            canvas.text(sign, 0, 0, canvas.width - 6, _HEIGHT - 2, tone=tone, size=_TEXT_SIZE, align="right")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = None
        at = event.position().toPoint()
        place = self.tabs.tabAt(self.tabs.mapFromParent(at))
        hit = self.tabs.shown[place].dock if place >= 0 else self._dock
        if event.button() == Qt.MouseButton.MiddleButton:
            hit.close()
        elif event.button() == Qt.MouseButton.LeftButton and at.x() > self.tabs.geometry().right():
            self._menu(self.mapToGlobal(self.rect().bottomRight()))
        elif hit is not self._dock:
            self.chosen.emit(hit)
            self._pressed = hit
            self._pass_on(event)
        else:
            event.ignore()

    def _pass_on(self, event: QMouseEvent) -> None:
        """The press that raised another tab may go on to drag that dock."""
        if self._pressed is None:
            event.ignore()
            return
        at = event.globalPosition()
        local = self._pressed.mapFromGlobal(at)
        passed = QMouseEvent(event.type(), local, at, event.button(), event.buttons(), event.modifiers())
        QApplication.sendEvent(self._pressed, passed)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pass_on(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pass_on(event)
        self._pressed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._dock.isFloating():
            self._dock.setFloating(False)
        else:
            self.maximise.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._menu(event.globalPos())

    def _menu(self, at: QPoint) -> None:
        floating = self._dock.isFloating()
        items: list[MenuItem | None] = [(tab.title, partial(self.chosen.emit, tab.dock)) for tab in self._in_menu]
        items += [None] if items else []
        items += [] if floating else [("Maximize or restore", self.maximise.emit)]
        items += [("Dock" if floating else "Float", self.float_or_dock.emit), ("Close", self._dock.close)]
        pop_menu(self, items, at)
