"""The keys in force, and how this system writes them."""

import re
import sys

from storyteller_screen.ui.keys.table import KEYS, OFFERS

system = sys.platform
changed: dict[str, str] = {}  # by id, the key that the Storyteller chose, or "" for none

_UNCHANGING = ("Up", "Down", "Left", "Right", "Esc")
_MAC_MODIFIERS = {"Meta": "⌃", "Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}  # in the order that Apple writes them
_MAC_SIGNS = {
    "Enter": "↩",
    "Backspace": "⌫",
    "Delete": "⌦",
    "Tab": "⇥",
    "Left": "←",
    "Right": "→",
    "Up": "↑",
    "Down": "↓",
}


def is_mac() -> bool:
    return system == "darwin"


def usual_keys(id_: str) -> list[str]:
    """An arrow or Esc may stand among ids, for itself."""
    if (row := KEYS.get(id_)) is None:
        return [id_] if id_ in _UNCHANGING else []
    return (row.mac or row.usual.replace("Alt+", "Ctrl+Meta+") if is_mac() else row.usual).split(" or ")


def keys_of(id_: str) -> list[str]:
    return list(filter(None, [changed[id_]])) if id_ in changed else usual_keys(id_)


def parts(key: str) -> tuple[set[str], str]:
    """What is held, and what is pressed."""
    *held, pressed = re.split(r"\+(?=.)", key)
    return set(held), pressed


def written(key: str) -> str:
    if not is_mac():
        return key
    held, pressed = parts(key)
    signs = "".join(sign for name, sign in _MAC_MODIFIERS.items() if name in held)
    return signs + (_MAC_SIGNS | _MAC_MODIFIERS).get(pressed, pressed)


def first_key(id_: str) -> str:
    """As it is written, or "" if there is none."""
    return next(map(written, keys_of(id_)), "")


def all_keys(id_: str) -> str:
    return " or ".join(map(written, keys_of(id_)))


def title_of(id_: str) -> str:
    return (KEYS[id_].does if id_ in KEYS else "") or id_


def key_name(id_: str) -> str:
    """For a sentence. What has been left without a key goes by its title."""
    return first_key(KEYS[id_].id) or f"“{title_of(id_)}”"


def offer_key(number: int) -> str:
    return first_key(OFFERS[number - 1]) if number <= len(OFFERS) else ""


def with_key(text: str, id_: str) -> str:
    """For a tooltip or a menu item: "Add a hero (N)"."""
    return f"{text} ({key})" if (key := first_key(KEYS[id_].id)) else text
