"""The manual and the example's notes name the usual keys of a PC. Here they get the keys in force."""

import re

from storyteller_screen.ui.keys.keymap import key_name, keys_of, written
from storyteller_screen.ui.keys.table import KEYS, PLACE_OF, PLACES, Fixed

_NAMED = "Enter|Tab|Space|Left|Right|Up|Down|Delete|Backspace"
_ALONE = r"[A-Z/\[\]]|Delete|Backspace|Insert|Home"
_KEY = re.compile(
    r"(?P<code>```.*?```|`[^`\n]*`)"
    rf"|\b(?:(?:Ctrl|Alt|Shift)\+)+(?:{_NAMED}|F\d+|\w\b|[-+.=])|\bF\d\d?\b|\bPage (?:Up|Down)\b|\bCtrl\b"
    rf"|(?:(?<=\*\*)|(?<=\| )|(?<=, ))(?:{_ALONE})(?=\*\*| \||, (?:{_ALONE})[, ])",  # in bold, or in a table's cell
    re.DOTALL,
)


def ids_meant(key: str, page: str = "") -> list[str]:
    """The page tells apart those that have the same key. There are none if the key is a fixed one."""
    own = [place for place in PLACES if page in place.pages.split()]
    if any(isinstance(row, Fixed) and row.keys == key for place in own for row in place.rows):
        return []
    having = [id_ for id_, row in KEYS.items() if key in row.usual.split(" or ")]
    return [id_ for id_ in having if PLACE_OF[id_] in own] or having


def with_own_keys(markdown: str, page: str = "") -> str:
    def own(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        ids = ids_meant(found[0], page)
        name = key_name(ids[0]) if ids and found[0] not in keys_of(ids[0])[:1] else written(found[0])
        return name if name == found[0] else escaped(name)

    return _KEY.sub(own, markdown)


def escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&|!])", r"\\\1", text)
