"""Key presses as each system hands them to a window."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent

Held, Key = Qt.KeyboardModifier, Qt.Key
NONE, CTRL, ALT, SHIFT = Held.NoModifier, Held.ControlModifier, Held.AltModifier, Held.ShiftModifier

# Qt's documents: Command is ControlModifier, Control is MetaModifier, and an arrow has KeypadModifier.
_MAC_HELD = {"⌘": CTRL, "⌃": Held.MetaModifier, "⌥": ALT, "⇧": SHIFT}
_MAC_ARROWS = {"←": Key.Key_Left, "→": Key.Key_Right, "↑": Key.Key_Up, "↓": Key.Key_Down}
_MAC_OTHERS = {"↩": (Key.Key_Return, "\r"), "⌫": (Key.Key_Backspace, "\x7f"), "⎋": (Key.Key_Escape, "\x1b")}
_NO_LETTER = 127  # a Mac's virtual key code 0 is A


def send(table, key, held=NONE, text="", *, scan=0, virtual=0):
    """`key` is a Qt key, or the character that stands for one."""
    code = ord(key) if isinstance(key, str) else key
    for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        window = QGuiApplication.focusWindow() or table.window.windowHandle()  # none has it once a menu has closed
        QGuiApplication.sendEvent(window, QKeyEvent(kind, code, held, scan, virtual, 0, text))
        table.settle()


def on_a_mac(table, *presses):
    """Each as it is printed there, such as "⇧⌘F", "⌫" or "b"."""
    for *signs, last in presses:
        held = NONE
        for sign in signs:
            held |= _MAC_HELD[sign]
        if last in _MAC_ARROWS:
            send(table, _MAC_ARROWS[last], held | Held.KeypadModifier, virtual=_NO_LETTER)
        else:
            key, text = _MAC_OTHERS.get(last, (last.upper(), last))
            send(table, key, held, "" if held & CTRL else text, virtual=_NO_LETTER)
