"""AZERTY and Cyrillic keyboards. A place is a key's scan code on a PC, and its virtual key code on a Mac."""

import pytest
from PySide6.QtGui import QGuiApplication

from tests.ui.keys.keyboards import ALT, CTRL, NONE, SHIFT, Held, send

PLACES = {"1": (2, 18), "2": (3, 19), "5": (6, 23), "6": (7, 22), "=": (13, 24), "P": (25, 35), "F": (33, 3),
          "H": (35, 4), "K": (37, 40), "V": (47, 9), "B": (48, 11)}  # fmt: skip


@pytest.fixture(params=["linux", "win32", "darwin"])
def name(request):
    return request.param


@pytest.fixture
def table(seated, name):
    return seated(name)


@pytest.fixture
def hit(table, name):
    """The key in that place of a US keyboard, which gives `text` in the layout at hand."""

    def press(place, text, held=NONE):
        scan, virtual = PLACES[place]
        if name == "darwin":
            send(table, text.upper(), CTRL | Held.MetaModifier if held == ALT else held, text, virtual=virtual)
        else:
            send(table, text.upper(), held, text, scan=scan + 8 * (name == "linux"))

    return press


def test_cyrillic_letters_are_keys_in_lists_and_text_in_fields(table, hit):
    hit("K", "л", CTRL)
    hit("P", "з")
    QGuiApplication.clipboard().setText("мея")
    hit("V", "м", CTRL)
    assert table.window.search.text() == "змея"
    table.press("Escape")
    table.say("2 orc")
    rows = table.panel("encounter").rows
    hit("P", "з")
    assert len(rows.items) == 4
    table.command("Next turn")
    hit("B", "и")
    hit("H", "Р", SHIFT)
    assert [each.name for each in rows.items if each.hidden] == ["Orc 2"]


def test_azerty_digits_are_keys_without_shift(table, hit):
    hit("2", "é", CTRL)
    assert table.window.layouts.current == "Combat"
    table.context.open("start:untitled.contest")
    table.settle()
    hit("6", "-", ALT)
    assert "no offer" in table.notice
    hit("6", "-", CTRL)
    assert table.context.preferences.zoom < 100
    table.command("Normal text size")


def test_altgr_types_and_is_no_shortcut(seated):
    table = seated("win32")
    table.press("Ctrl+K")
    for place, key, text in (("5", "(", "["), ("=", "=", "}"), ("2", "É", "~")):
        send(table, key, CTRL | ALT, text, scan=PLACES[place][0])
    assert table.window.search.text() == "[}~"
    assert (table.window.layouts.current, table.context.preferences.zoom) == ("Explore", 100)


def test_a_bracket_typed_with_altgr_moves_a_card(seated):
    table = seated("win32")
    view = table.panel("screen").view
    first, second = (card.address for card in view.cards[:2])
    view.go_to(second)
    send(table, "(", CTRL | ALT, "[", scan=6)
    assert [card.address for card in view.cards[:2]] == [second, first]
