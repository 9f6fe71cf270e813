"""The page of the manual that lists every key, made from the table and the window's commands."""

import re

from storyteller_screen.ui.keys.keymap import all_keys, key_name, written
from storyteller_screen.ui.keys.prose import escaped
from storyteller_screen.ui.keys.table import PLACES, WINDOW, Fixed, Key
from storyteller_screen.ui.shell.window_context import WindowContext

KEYS_PAGE = "every-key.md"


def keys_page(context: WindowContext) -> str:
    """In Markdown."""
    groups: list[tuple[str, list[tuple[str, str]]]] = []
    for place in PLACES:
        if place is WINDOW:
            menus: dict[str, list[tuple[str, str]]] = {}
            for command in context.commands:
                menus.setdefault(command.menu, []).append((all_keys(command.id), command.title))
            groups += ((f"The {menu} menu", rows) for menu, rows in menus.items())
        else:
            groups.append((place.title, [(_keys_in(row), row.does) for row in place.rows]))
    lines = ["# Every key", "", "The search box finds any command by its name, and [keys can be changed](keys.md)."]
    for where, rows in groups:
        if keyed := [f"| **{escaped(keys)}** | {escaped(does)} |" for keys, does in rows if keys]:
            lines += ["", f"## {where}", "", "| Key | Does |", "|---|---|", *keyed]
    return "\n".join(lines)


def _keys_in(row: Key | Fixed) -> str:
    if isinstance(row, Key):
        return all_keys(row.id)
    return re.sub(r"{(.+?)}|Ctrl\S*|Backspace", lambda key: key_name(key[1]) if key[1] else written(key[0]), row.keys)
