"""What a key press means, whatever the keyboard's layout."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QWindow

from storyteller_screen.ui.keys import keymap

Value = TypeVar("Value")

_Held = Qt.KeyboardModifier
_MODIFIERS = {"Ctrl": _Held.ControlModifier, "Meta": _Held.MetaModifier, "Alt": _Held.AltModifier}
_NAMES = {"Return": "Enter", "Del": "Delete", "Ins": "Insert", "PgUp": "Page Up", "PgDown": "Page Down"}
# What a US keyboard has at each scan code of a PC, and at each virtual key code of a Mac.
_PC_PLACES = dict(enumerate("  1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./"))
_MAC_PLACES = dict(enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM."))
_LINUX_OFFSET = 8  # which X11 and Wayland add to a scan code
_HELD_KEYS = (Qt.Key.Key_Alt, Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Meta, Qt.Key.Key_AltGr)


def is_modifier(event: QKeyEvent) -> bool:
    return event.key() in _HELD_KEYS


def _held(modifiers: Qt.KeyboardModifier) -> list[str]:
    """Without Shift, and without the keypad's flag, which a Mac sets on the arrows too."""
    return [name for name, flag in _MODIFIERS.items() if modifiers & flag]


def typed(event: QKeyEvent) -> str:
    """The character, unless a command is meant. A Mac types with Option, and Windows sends AltGr as Ctrl and Alt."""
    types = _held(event.modifiers()) in ([], ["Alt"] if keymap.is_mac() else ["Ctrl", "Alt"])
    return event.text() if types and event.text().isprintable() else ""


def is_command(event: QKeyEvent) -> bool:
    return bool(_held(event.modifiers())) and not typed(event)


def _in_its_place(event: QKeyEvent) -> str:
    if keymap.is_mac():
        return _MAC_PLACES.get(event.nativeVirtualKey(), "").strip()
    return _PC_PLACES.get(event.nativeScanCode() - _LINUX_OFFSET * (keymap.system != "win32"), "").strip()


def _stand_in(event: QKeyEvent) -> str:
    """The US key that is meant by a letter of another alphabet, or by a sign where AZERTY has a digit above it."""
    if not 0x20 < event.key() < Qt.Key.Key_Escape:
        return ""
    sign, there, held = chr(event.key()), _in_its_place(event), _held(event.modifiers())
    if there.isdecimal():
        zooms = sign in "+-" and held == ["Ctrl"]
        return there if held and not (zooms or typed(event) or event.modifiers() & _Held.ShiftModifier) else ""
    return "" if sign.isascii() else there


def letter_of(event: QKeyEvent) -> str:
    """A typed letter in lower case: the Latin one of that key, if it has one."""
    return (_stand_in(event) or text).lower() if (text := typed(event)).isalpha() else ""


def _spelled(name: str, modifiers: Qt.KeyboardModifier) -> str:
    """Shift is part of a sign or a digit, as layouts differ on which of them need it, and of a letter on its own."""
    shifted = modifiers & _Held.ShiftModifier and (len(name) > 1 or (name.isalpha() and _held(modifiers)))
    return "+".join([*_held(modifiers), *["Shift"] * bool(shifted), _NAMES.get(name, name)])


def key_of(event: QKeyEvent) -> str:
    """As the table writes it."""
    if (text := typed(event).strip()) and not text.isalpha():
        return text
    return _spelled(_stand_in(event) or QKeySequence(event.key()).toString(), event.modifiers())


def is_key(text: str) -> bool:
    """Whether some press has that name."""
    sequence = QKeySequence(text)
    if sequence.count() != 1 or (combination := sequence[0]).key() in _HELD_KEYS:  # type: ignore[index]
        return False
    return text == _spelled(QKeySequence(combination.key()).toString(), combination.keyboardModifiers())


def pressed(event: QKeyEvent, id_: str) -> bool:
    return key_of(event) in keymap.keys_of(id_)


def chosen_by(event: QKeyEvent, by_id: Mapping[str, Value]) -> Value | None:
    key = key_of(event)
    return next((value for id_, value in by_id.items() if key in keymap.keys_of(id_)), None)


class StandInKeys(QObject):
    """Qt's shortcuts and fields go by the character, so Ctrl+Л and Ctrl+& are sent again as Ctrl+K and Ctrl+1.

    It watches the windows, which hear of a key only if no shortcut has taken it, and of few other events.
    """

    def __init__(self, app: QGuiApplication) -> None:
        super().__init__(app)
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and is_command(event)):
            return False
        if not (meant := _stand_in(event)) or ord(meant) == event.key():
            return False
        again = QKeyEvent(event.type(), ord(meant), event.modifiers(), "", event.isAutoRepeat())
        QGuiApplication.sendEvent(watched, again)
        return True
