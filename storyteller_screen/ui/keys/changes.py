"""Which keys can be given to a command, and putting the Storyteller's choices in force."""

from storyteller_screen.ui.keys import keymap
from storyteller_screen.ui.keys.keymap import is_mac, keys_of, parts, usual_keys, written
from storyteller_screen.ui.keys.presses import is_key
from storyteller_screen.ui.keys.table import KEYS, PLACE_OF, WINDOW

_ARROWS = {"Left", "Right", "Up", "Down"}
_MOVING = {"Enter", "Esc", "Tab", "Backtab", "Space", *_ARROWS}
_EDITING = {"Backspace", "Delete", "Home", "End"}
_IN_FIELDS = {f"Ctrl+{key}" for key in ("A", "C", "V", "X", *_ARROWS)}
_TYPED_AT_LISTS = set("0123456789+-=*?−–")
_OF_A_PC = {"Alt+Tab", "Alt+Shift+Backtab", "Alt+F4", "Alt+Space", "Alt+Esc", "Ctrl+Esc", "Ctrl+Shift+Esc"}
_OF_A_MAC = {
    *(f"Ctrl+{key}" for key in ("Tab", "Shift+Backtab", "Space", "H", "M", "Q", "Shift+Q", "`", "~", "?", ".", "F5")),
    *(f"Ctrl+{key}" for key in "#$%"),  # the screenshots: Shift with 3, 4 and 5
    *(f"Ctrl+Alt+{key}" for key in ("H", "M", "D", "Esc", "Space", "8", "Shift+Q")),
    *(f"Ctrl+Meta+{key}" for key in ("Q", "D", "Space")),
    *(f"Meta+{key}" for key in ("Space", *_ARROWS, *"ABDEFHKLNOPTVY", *(f"F{n}" for n in range(1, 9)))),
}
_BY_DESIGN = {"keep", "Next turn"}  # the first has the key only while there is a card to keep


def objection(id_: str, key: str) -> str:
    """Why that key cannot do it, if it cannot."""
    if key in usual_keys(id_):
        return ""
    if not is_key(key):
        return "That key has no name here."
    (held, pressed), name = parts(key), written(key)
    held.discard("Shift")
    # VoiceOver has Control with Option, and a PC's desktop has the Windows key.
    if (key in _OF_A_MAC or held >= {"Meta", "Alt"}) if is_mac() else (key in _OF_A_PC or "Meta" in held):
        return f"{name} belongs to the system."
    if key in _IN_FIELDS or held == ({"Alt"} if is_mac() else {"Ctrl", "Alt"}):
        return f"{name} belongs to typing and moving."
    in_text = len(pressed) == 1 or pressed in _EDITING
    if not held and (pressed in _MOVING | _TYPED_AT_LISTS or (in_text and not PLACE_OF.get(id_, WINDOW).letters)):
        return f"{name} is needed for typing or moving there. Hold {written('Ctrl')} with it."
    return ""


def rivals(id_: str, key: str) -> list[str]:
    """What else has that key where this would be used."""

    def meets(other: str) -> bool:
        ours, theirs = PLACE_OF.get(id_, WINDOW), PLACE_OF.get(other, WINDOW)
        return ours is WINDOW or theirs is WINDOW or not set(ours.panels.split()).isdisjoint(theirs.panels.split())

    others = (other for other in KEYS | keymap.changed if other != id_ and {id_, other} != _BY_DESIGN)
    return [other for other in others if key in keys_of(other) and meets(other)]


def use(stored: object) -> None:
    """Whatever the preferences hold. An entry that cannot work is passed over, and leaves the usual key."""
    entries = stored.items() if isinstance(stored, dict) else ()
    keymap.changed = {id_: key for id_, key in entries if isinstance(key, str) and not (key and objection(id_, key))}
    while clash := next((id_ for id_, key in reversed(keymap.changed.items()) if rivals(id_, key)), None):
        del keymap.changed[clash]
