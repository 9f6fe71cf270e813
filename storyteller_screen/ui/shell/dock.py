"""One dock."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from storyteller_screen.ui.shell.title_bar import Tab, TitleBar
from storyteller_screen.ui.theme import ink, px
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.layouts import Insulated, discard
from storyteller_screen.ui.widgets.text import set_title, shortened

_CORNER = 6


class _Ground(Insulated):
    """Under a dock's content. It is opaque, so that a change in it paints nothing beneath."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        foot = self.height() - px(_CORNER)
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), foot, ink("panel"))
            if event.rect().bottom() >= foot:
                painter.fillRect(0, foot, self.width(), px(_CORNER), ink("window"))
                canvas = Canvas(painter, self.width())
                canvas.box(0, foot / canvas.scale - _CORNER, canvas.width, 2 * _CORNER, "panel", radius=_CORNER)


class Dock(QDockWidget):
    """Its content is built when first seen, and hidden while another tab is in front, so that it costs nothing."""

    dismissed = Signal()  # closed by the Storyteller

    def __init__(self, window: QMainWindow, id_: str, title: str, build: Callable[[], QWidget]) -> None:
        super().__init__(window)
        self.id = id_
        self.setObjectName(id_)
        self.title = ""
        self.group: list[Dock] = [self]
        self.in_front = False
        self._build = build
        self._content: QWidget | None = None
        self._ground = _Ground()
        self._covered = QRect()
        self.setWidget(self._ground)
        self.widget().setMinimumSize(200, 70)
        self.title_bar = TitleBar(self)
        self.title_bar.float_or_dock.connect(self.toggle_floating)
        self.setTitleBarWidget(self.title_bar)
        self.set_title(title)
        set_title(self, title)
        self.hide()

    def set_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.setAccessibleName(shortened(title))  # a new window title would have all docks laid out again
            if self._content is not None:
                self._content.setAccessibleName(shortened(title))
            for dock in self.group:
                dock.show_tabs()

    def show_tabs(self) -> None:
        self.title_bar.show_group([Tab(dock, dock.title) for dock in self.group] if self.in_front else ())

    @property
    def content(self) -> QWidget:
        if self._content is None:
            self._content = self._build()
            self._content.setAccessibleName(shortened(self.title))
            self._content.hide()
            self._ground.hold(self._content)
        return self._content

    def rebuild(self) -> None:
        old, self._content = self._content, None
        focus = self.window().focusWidget()
        if old is not None:
            old.blockSignals(True)
            discard(old)
        self.set_in_front(self.in_front)
        if self.in_front and self.isAncestorOf(focus):
            self.content.setFocus()

    def set_in_front(self, in_front: bool) -> None:
        self.in_front = in_front
        self.show_tabs()
        if in_front or self._content is not None:
            self.content.setVisible(in_front)

    def keep_clear_of(self, area: QRect) -> None:
        """Its content ends above that part of the main window."""
        if area != self._covered or not area.isEmpty():
            self._covered = area
            is_under = not self.isFloating() and self.geometry().intersects(area)
            self._ground.setContentsMargins(0, 0, 0, self.geometry().bottom() + px(4) - area.top() if is_under else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.keep_clear_of(self._covered)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Afloat, it has no frame from the desktop, and would not be told from the panels under it."""
        if self.isFloating():
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), ink("faint"))
                painter.fillRect(self.rect().adjusted(1, 1, -1, -1), ink("window"))

    def toggle_floating(self) -> None:
        """It lifts off where it stands, at the size that it has."""
        area = QRect(self.mapToGlobal(QPoint(px(24), px(24))), self.size())
        self.setFloating(not self.isFloating())
        if self.isFloating():
            self.setGeometry(
                area.intersected(self.screen().availableGeometry()).united(QRect(area.topLeft(), QSize(200, 120)))
            )
        self.raise_()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.dismissed.emit()
