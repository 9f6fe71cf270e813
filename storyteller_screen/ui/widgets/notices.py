"""How any widget gets a word to the Storyteller, without knowing the window."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from storyteller_screen.dice import DiceError
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.widgets import right_of_way


def tell(origin: QObject, text: str, tone: str = "plain") -> None:
    """The nearest ancestor with `show_notice` shows it: a dialog, or the window."""
    _listener(origin)(text, tone)


def attempt(origin: QObject, action: Callable[[], object]) -> bool:
    """Do something that may be refused, and say why if it is."""
    right_of_way.claim()
    listener = _listener(origin)  # first, as the action may well delete `origin`
    try:
        action()
    except (Refusal, DiceError) as refusal:
        listener(str(refusal), "bad")
    except OSError as error:
        listener(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}", "bad")
    else:
        return True
    return False


def _listener(origin: QObject) -> Callable[[str, str], None]:
    holder: QObject | None = origin
    while holder is not None:
        if found := getattr(holder, "show_notice", None):
            listener: Callable[[str, str], None] = found
            return listener
        holder = holder.parent()
    return lambda text, tone: None
