"""The table is sound on each system, and nothing else names a key."""

import ast
import re

import pytest

from storyteller_screen.model.manual import shipped_pages
from storyteller_screen.ui.keys import changes, keymap, prose
from storyteller_screen.ui.keys.presses import is_key
from storyteller_screen.ui.keys.table import KEYS, PLACES, WINDOW, Key

# From Apple's lists of the system's shortcuts, and of those for editing text.
APPLE = re.compile(r"⌘(⇥|Space|[HM`.,ACVX←→])|⇧⌘([345Q/`⇥])|⌘\?|⌃⌘([QD]|Space)|⌃([A-Z0-9←→↑↓]|Space)|.*⌥.*")
NEEDS_FN = re.compile(r"F\d|Insert|⌦|Home|End|Page")
FIXED_THERE = {("own-material.md", "Ctrl+Enter"), ("looking-up.md", "Backspace")}
ITS_OWN_JOB = {"Quit": ["⌘Q"], "Full screen": ["⌃⌘F"]}
RELEASED = {
    "Reference": "F2", "Procedures": "F3", "Party": "F4", "Encounter": "F5", "Next panel": "F6", "Conditions": "F7",
    "Journal": "F8", "Dice": "F9", "Menu": "F10", "Blank my screen": "F12", "Help": "F1", "Search": "Ctrl+K",
    "Undo": "Ctrl+Z", "Next turn": "Ctrl+Enter", "Back to the open procedure": "Ctrl+.", "Larger text": "Ctrl++",
    "Explore layout": "Ctrl+1", "Your own layout 5": "Ctrl+9", "Tables": "Ctrl+B", "Foes": "Ctrl+E", "Odds": "Ctrl+G",
    "Write in the journal": "Ctrl+J", "Notes": "Ctrl+L", "Maximize or restore the panel": "Ctrl+M", "Print": "Ctrl+P",
    "New campaign": "Ctrl+N", "Secret party check": "Ctrl+R", "Players’ window": "Ctrl+Shift+P", "Timers": "Ctrl+T",
    "Close the panel": "Ctrl+W", "offer.1": "Alt+1", "wizard.again": "Alt+A", "wizard.back": "Alt+Left",
    "wizard.outcome": "Alt+O", "wizard.show": "Alt+P", "wizard.rule": "Alt+R", "wizard.setup": "Alt+S",
    "encounter.earlier_place": "Ctrl+Shift+Up", "second": "Shift+Enter",
}  # fmt: skip


@pytest.mark.parametrize("name", ["linux", "win32", "darwin"])
def test_every_key_can_be_pressed_and_none_clashes(system, name):
    system(name)
    assert len(KEYS) == sum(isinstance(row, Key) for place in PLACES for row in place.rows)
    for id_ in KEYS:
        for key in keymap.keys_of(id_):
            assert (is_key(key), changes.rivals(id_, key)) == (True, []), (id_, key)
            assert not {"Ctrl", "Alt"} <= keymap.parts(key)[0], "that is AltGr"


def test_a_mac_needs_no_fn_and_keeps_the_systems_keys(system):
    system("darwin")
    for id_ in KEYS:
        assert not NEEDS_FN.search(keymap.first_key(id_)), id_
        assert not any(APPLE.fullmatch(keymap.written(key)) for key in keymap.keys_of(id_)), id_
    assert {id_: keymap.all_keys(id_).split(" or ") for id_ in ITS_OWN_JOB} == ITS_OWN_JOB


@pytest.mark.parametrize("name", ["linux", "win32"])
def test_the_keys_of_release_1_stay(system, name):
    system(name)
    assert {id_: keymap.first_key(id_) for id_ in RELEASED} == RELEASED


def test_each_row_of_the_window_is_one_command(sitting):
    ids = [command.id for command in sitting("d20").context.commands]
    assert len(ids) == len(set(ids))
    assert {row.id for row in WINDOW.rows} <= set(ids)


def sources(root):
    """The text and the names of each module outside the table's package, without its docstrings."""
    for path in (root / "storyteller_screen" / "ui").rglob("*.py"):
        if path.parent.name != "keys" and path.name != "keys.py":
            nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
            docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
            yield path.name, [node for node in nodes if id(node) not in docstrings]


def test_no_key_is_written_outside_the_table(pytestconfig):
    in_text = re.compile(
        r"\b(Alt|Shift|Meta|Cmd)\+|\bCtrl\+|^F\d\d?$|[ (]F\d\d?\b"
        r"|Page (Up|Down)|Pg(Up|Down)|[Pp]ress [A-Z]\b|\([A-Z]\)$"
    )
    shared = [
        "Escape",
        "Return",
        "Enter",
        "Space",
        "Tab",
        "Backtab",
        "Backspace",
        "Left",
        "Right",
        "Up",
        "Down",
        "Home",
        "End",
    ]
    found, used = [], set()
    for name, nodes in sources(pytestconfig.rootpath):
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                used.add(node.value)
                found += [(name, node.value)] * bool(in_text.search(node.value))
            elif isinstance(node, ast.Attribute) and node.attr.startswith("Key_") and node.attr[4:] not in shared:
                found.append((name, node.attr))
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("QShortcut", "QKeySequence"):
                found.append((name, node.func.id))
    assert found == []
    panels = {id_.partition(".")[0] for id_ in KEYS if "." in id_}
    named = {text for text in used if re.fullmatch(r"[a-z]+\.[a-z_]+", text) and text.partition(".")[0] in panels}
    assert named <= set(KEYS)
    composed = ("offer.", "editor.condition", "editor.page", "editor.foe")
    assert {id_ for id_ in KEYS if "." in id_ and not id_.startswith(composed)} <= used


def test_each_key_in_the_manual_is_one_row_of_the_table():
    for path, text in shipped_pages().items():
        named = [found[0] for found in prose._KEY.finditer(text) if not found["code"]]
        for key in named if path != "keys.md" else ():
            fixed = key in ("Ctrl", "Ctrl+C", "Ctrl+V") or (path, key) in FIXED_THERE
            assert len(prose.ids_meant(key, path.removesuffix(".md"))) == (not fixed), (path, key)
