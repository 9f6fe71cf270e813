"""Blanking the Storyteller's own screen against peeking.

Each window is covered rather than hidden, so its layout stays put and whatever is half typed is not committed.
"""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QToolTip, QWidget
from shiboken6 import isValid

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.keys.keymap import key_name, keys_of
from storyteller_screen.ui.keys.presses import pressed
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.theme import ink
from storyteller_screen.ui.widgets.canvas import Canvas
from storyteller_screen.ui.widgets.keys import bind_keys, follow_keys
from storyteller_screen.ui.widgets.speech import listening, speaker
from storyteller_screen.ui.widgets.text import Label
from storyteller_screen.ui.widgets.timing import timer

_COMMAND = "Blank my screen"
_UNLISTED = "qt_rubberband"  # Qt keeps a widget of this name, and all that is in it, from a screen reader

_Type = QEvent.Type
_INPUT = {
    _Type.KeyPress,
    _Type.KeyRelease,
    _Type.ShortcutOverride,
    _Type.Shortcut,
    _Type.InputMethod,
    _Type.FocusOut,
    _Type.MouseButtonPress,
    _Type.MouseButtonDblClick,
    _Type.Wheel,
    _Type.ContextMenu,
    _Type.ToolTip,
    _Type.DragEnter,
    _Type.Drop,
}
_UNCOVERING = {_Type.Show, _Type.Resize, _Type.ZOrderChange, _Type.FocusIn}


class Cover(Label):
    """Over the whole of one window. The title of any but the main one is put away too, as it may name a foe."""

    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.setParent(window)
        self._title, self._name = window.windowTitle(), window.accessibleName()
        self._unlisted: dict[QWidget, str] = {}  # with their own names
        self._focus: QWidget | None = None
        self.setAccessibleName(f"The screen is blank. {key_name(_COMMAND)} brings it back.")
        if not isinstance(window, QMainWindow):
            window.setWindowTitle(" ")
            window.setAccessibleName("")

    def keep_reader_out(self) -> None:
        """It takes the focus too, since a reader can get from there to all that is around it."""
        window = self.window()
        # A floating dock lists its title bar and its ground, whatever they are called.
        for holder in window.children() if isinstance(window, QDockWidget) else [window]:
            for part in holder.children():
                if isinstance(part, QWidget) and part is not self and not part.isWindow():
                    self._unlisted.setdefault(part, part.objectName())
                    part.setObjectName(_UNLISTED)
        if (focus := window.focusWidget()) is not self:
            self._focus = focus
            self.setFocus()

    def remove(self) -> None:
        for part, name in self._unlisted.items():
            if isValid(part):
                part.setObjectName(name)
        if not isinstance(window := self.window(), QMainWindow):
            window.setWindowTitle(self._title)
            window.setAccessibleName(self._name)
        if self._focus and isValid(self._focus):
            self._focus.setFocus(Qt.FocusReason.ActiveWindowFocusReason)
        elif self.hasFocus():
            self.focusNextChild()
        self.setParent(None)
        self.deleteLater()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ink("window"))
            canvas = Canvas(painter, self.width())
            height = self.height() / canvas.scale
            canvas.text(
                f"{key_name(_COMMAND)} brings the screen back", 0, 0, canvas.width, height, tone="faint", align="centre"
            )


class Blank(QObject):
    """It filters the application's events only while it is down, so it costs nothing in play."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self._app, self._context, self._window = app, context, context.window
        app.focusChanged.connect(self._lend_key)
        context.closing.connect(self._lift)
        timer(self, 0, lambda: follow_keys(self._window, self._widen_key)).start()  # once the keys are bound

    def lower(self) -> None:
        if not keys_of(_COMMAND):
            raise Refusal("Give this command a key first, in Help › Change keys: only its key brings the screen back.")
        QToolTip.hideText()
        for window in self._windows():
            if window.windowType() == Qt.WindowType.Popup:
                window.close()
        self._context.blank = True
        self._app.installEventFilter(self)
        speaker().silence()
        for window in self._windows():
            self._cover(window)

    def _lift(self) -> None:
        self._app.removeEventFilter(self)
        self._context.blank = False
        speaker().resume()
        covers: Iterable[Cover] = self._window.findChildren(Cover)
        for cover in covers:
            cover.remove()

    def _windows(self) -> list[QWidget]:
        return [window for window in QApplication.topLevelWidgets() if window.isVisible() and self._owns(window)]

    def _owns(self, widget: QObject | None) -> bool:
        while widget is not None and widget is not self._window:
            widget = widget.parent()
        return widget is not None

    def _cover(self, window: QWidget) -> None:
        cover = next((child for child in window.children() if isinstance(child, Cover)), None) or Cover(window)
        cover.setGeometry(window.rect())
        cover.show()
        cover.raise_()
        if listening():
            cover.keep_reader_out()

    def _widen_key(self) -> None:
        """Unlike the window's other keys, this one must work while a menu is open."""
        for child in self._window.children():
            if isinstance(child, QShortcut) and child.objectName() == _COMMAND:
                child.setContext(Qt.ShortcutContext.ApplicationShortcut)

    def _lend_key(self) -> None:
        """A modal dialog shuts out even that, so it gets the key for itself."""
        focus = QApplication.focusWidget()
        window = focus.window() if focus else None
        if window and window.isModal() and self._owns(window) and not window.property("blanks"):
            window.setProperty("blanks", True)
            bind_keys(window, {_COMMAND: self.lower}, Qt.ShortcutContext.WindowShortcut)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _INPUT:
            if kind == _Type.KeyPress and _is_the_key(event):
                self._lift()
            event.accept()  # which keeps an overridden shortcut from firing
            return True
        if kind in _UNCOVERING and isinstance(watched, QWidget) and not isinstance(watched, Cover):
            window = watched.window()
            if window.isVisible() and self._owns(window):
                self._cover(window)
        return False


def _is_the_key(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and not event.isAutoRepeat() and pressed(event, _COMMAND)
