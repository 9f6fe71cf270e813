import json

import pytest

from storyteller_screen.model.campaign.records import Timer
from storyteller_screen.ui.keys import changes, keymap
from storyteller_screen.ui.widgets.buttons import Button


def give(table, words, *keys):
    table.say("change keys")
    table.type(f"{words}\n")
    table.press(*keys)
    return table.dialog.notice.text()


def click(table, text):
    (button,) = [each for each in table.dialog.findChildren(Button) if each.text() == text]
    button.click()


def test_a_changed_key_works_is_shown_and_is_kept(sitting):
    table = sitting("d20")
    assert give(table, "menu", "Ctrl+U") == "“Menu” is now Ctrl+U."
    table.press("Escape")
    assert table.window.top_bar.menu_button.accessibleName() == "Menu (Ctrl+U)"
    give(table, "party", "Ctrl+Shift+Y")
    table.press("Escape", "F3", "F4")
    assert table.context.docks.focused().id == "procedures"
    table.close()
    again = sitting()
    again.press("Ctrl+Shift+Y")
    assert again.context.docks.focused().id == "party"
    again.press("Shift+F1")
    assert "Press Ctrl+Shift+Y for the party" in again.dialog.page.toPlainText()


def test_a_command_without_a_key_is_found_and_can_have_one(sitting):
    table = sitting("d20")
    for command in table.context.commands:
        assert command.title in [hit.document.title for hit in table.window.search.searcher.find(command.id)]
    give(table, "start a scene", "Alt+Q")
    table.press("Escape", "Alt+Q")
    assert "scene" in table.dialog.windowTitle()


def test_a_letter_of_a_list_changes_with_its_hint(sitting):
    table = sitting("d20")
    party = table.panel("party")
    give(table, "add a hero, or", "Q")
    table.press("Escape", "F4")
    assert "Press Q here" in party.rows.empty
    table.type("q")
    assert "hero" in table.dialog.windowTitle()


def test_a_list_that_searches_by_letter_gives_a_chosen_letter_up(sitting):
    table = sitting("d20")
    table.say("timer torch 1h")
    assert len(table.campaign.all(Timer)) == 1
    give(table, "remove the timer", "Q")
    table.press("Escape", "Ctrl+T", "Down", "Q")
    assert not table.campaign.all(Timer)


def test_a_clash_is_named_and_taken_only_when_pressed_again(sitting):
    table = sitting("d20")
    assert give(table, "dice", "Alt+S").startswith(
        "Alt+S is the key of “Open or fold the setup” (A wizard) and “The stats”"
    )
    table.press("Ctrl+K")
    assert ("“Search” (Edit)" in table.dialog.notice.text(), keymap.changed) == (True, {})
    table.press("Ctrl+K")
    assert table.context.preferences.keys == {"Search": "", "Dice": "Ctrl+K"}
    table.dialog.finder.setText("search")
    click(table, "Reset")
    assert "Change that first" in table.dialog.notice.text()
    click(table, "Reset all")
    table.press("Escape", "Ctrl+K")
    assert (table.context.preferences.keys, table.window.search.hasFocus()) == ({}, True)


def test_the_screen_is_not_blanked_without_a_key_to_bring_it_back(sitting):
    table = sitting("d20")
    table.say("change keys")
    table.type("blank")
    click(table, "No key")
    table.press("Escape")
    table.say("blank my screen")
    assert "key first" in table.notice


@pytest.mark.parametrize(
    ("name", "key", "why"),
    [
        ("win32", "Q", "typing"),
        ("win32", "Ctrl+Alt+E", "typing"),
        ("win32", "Ctrl+V", "typing"),
        ("win32", "Alt+F4", "system"),
        ("linux", "Enter", "moving"),
        ("darwin", "Alt+E", "typing"),
        ("darwin", "Alt+Left", "typing"),
        ("darwin", "Ctrl+Space", "system"),
        ("darwin", "Ctrl+Alt+H", "system"),
        ("darwin", "Meta+Left", "system"),
    ],
)
def test_keys_that_cannot_work_are_refused(system, name, key, why):
    system(name)
    assert why in changes.objection("Dice", key)


@pytest.mark.parametrize(
    "stored",
    [
        7,
        ["Ctrl+U"],
        {"Party": 4, "Search": None},
        {"Party": "Ctrl+Bogus", "Search": "Ctrl+K, Ctrl+J", "Dice": "+", "Odds": "Ctrl+"},
        {"Party": "Ctrl+K", "Of a later version": "Ctrl+U"},
    ],
)
def test_bad_stored_keys_leave_the_usual_ones_and_lose_nothing(sitting, stored):
    first = sitting("d20")
    path = first.folders.config / "preferences.json"
    first.close()
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"keys": stored, "paper": "a4"}))
    table = sitting()
    table.press("F4")
    assert table.context.docks.focused().id == "party"
    table.press("Ctrl+K")
    assert table.window.search.hasFocus()
    table.close()
    assert [json.loads(path.read_bytes())[name] for name in ("keys", "paper")] == [stored, "a4"]
