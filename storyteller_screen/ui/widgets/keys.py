"""Reading key presses, and giving a widget keys of its own."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from storyteller_screen.ui.keys.keymap import keys_of
from storyteller_screen.ui.keys.presses import chosen_by
from storyteller_screen.ui.widgets.notices import attempt

ARROWS = {int(Qt.Key.Key_Down): 1, int(Qt.Key.Key_Up): -1}
_PAGE = 8  # rows
_DELETING = dict.fromkeys(("delete", "screen.remove", "timers.remove", "procedures.delete"), True)


def step_of(event: QKeyEvent) -> int:
    """How many rows down a list that key goes."""
    return chosen_by(event, {"page.down": _PAGE, "page.up": -_PAGE}) or ARROWS.get(event.key(), 0)


def as_list_key(event: QKeyEvent) -> QKeyEvent:
    """A key that steps, as Qt's own lists know it."""
    key = {_PAGE: Qt.Key.Key_PageDown, -_PAGE: Qt.Key.Key_PageUp}.get(step_of(event))
    return QKeyEvent(event.type(), key, Qt.KeyboardModifier.NoModifier) if key else event


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_held_delete(event: QKeyEvent) -> bool:
    """Held a moment too long, it would empty a list."""
    return event.isAutoRepeat() and bool(chosen_by(event, _DELETING))


def has_shift(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


def has_control(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


def bind_keys(
    widget: QWidget,
    actions: Mapping[str, Callable[[], object]],
    context: Qt.ShortcutContext = Qt.ShortcutContext.WidgetWithChildrenShortcut,
) -> None:
    """By their ids in the table, for while the focus is in the widget. A refusal says why."""
    shortcuts: dict[str, QShortcut] = {}

    def set_keys() -> None:
        for id_, action in actions.items():
            keys = keys_of(id_)
            if keys and id_ not in shortcuts:  # most commands have none
                shortcut = shortcuts[id_] = QShortcut(widget)
                shortcut.setObjectName(id_)
                shortcut.setContext(context)
                shortcut.activated.connect(partial(attempt, widget, action))
            if id_ in shortcuts:
                main_enter = [key.replace("Enter", "Return") for key in keys if key.endswith("Enter")]
                shortcuts[id_].setKeys([QKeySequence(key) for key in (*keys, *main_enter)])

    follow_keys(widget, set_keys)


def follow_keys(widget: QWidget, show: Callable[[], object]) -> None:
    """For what names a key and is not redrawn: `show` is called now, and whenever a key is changed."""
    _Follower(widget, show)
    show()


def show_new_keys(window: QWidget) -> None:
    followers: Iterable[_Follower] = window.findChildren(_Follower)
    for follower in followers:
        follower.show()


class _Follower(QObject):
    def __init__(self, widget: QWidget, show: Callable[[], object]) -> None:
        super().__init__(widget)
        self.show = show


def intercept_keys(widget: QWidget, on_key: Callable[[QKeyEvent], bool]) -> None:
    """`on_key` hears of each key before the widget does, and says whether it has dealt with it."""
    widget.installEventFilter(_Interceptor(widget, on_key))


class _Interceptor(QObject):
    def __init__(self, widget: QWidget, on_key: Callable[[QKeyEvent], bool]) -> None:
        super().__init__(widget)
        self._on_key = on_key

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._on_key(event)


def claim_keys(widget: QWidget, action_for: Callable[[QKeyEvent], Callable[[], object] | None]) -> None:
    """A key for which there is an action is taken from the widget, and even from the window's shortcuts."""
    widget.installEventFilter(_Claimer(widget, action_for))


class _Claimer(QObject):
    def __init__(self, widget: QWidget, action_for: Callable[[QKeyEvent], Callable[[], object] | None]) -> None:
        super().__init__(widget)
        self._action_for = action_for

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if (action := self._action_for(event)) is None:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            attempt(self, action)
        return True
