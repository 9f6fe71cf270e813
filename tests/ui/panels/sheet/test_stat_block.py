import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from storyteller_screen import rulebooks
from storyteller_screen.model.campaign.records import Counter
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.model.characters import characters, conditions, sheet_edits, sheet_values
from storyteller_screen.rules.sheets import Item
from storyteller_screen.ui.panels.sheet.block import StatBlock
from tests.ui.panels.seating import called, readings, seat

BANDIT = {"max_health": 14, "weapon": "Shortsword", "weapon_level": 5, "defense_level": 4, "armor": "light"}
BANDIT |= {"armor_level": 1, "range": "melee", "cover": False}


@pytest.fixture
def table(sitting):
    return seat(sitting)


def opened(table, name):
    table.context.open(f"character:{called(table, name).id}")
    return table.panel("sheet").block


def words(block):
    return block.text.replace("\xa0", " ")


def click(table, block, says):
    spot = next(each for each in block.placed[0].layout.spots if says in each.says)
    QTest.mouseClick(block.viewport(), Qt.MouseButton.LeftButton, pos=block.area_of(block.placed[0], spot).center())
    table.settle()


def test_a_foes_fighting_numbers_and_notes_fit_a_small_dock_with_no_defaults(table):
    bandit = characters.add(table.campaign, "Bandit", "foe", {"untitled": BANDIT})
    sheet_edits.set_notes(table.campaign, bandit.id, "Runs at half Health.")
    block = StatBlock(table.context)
    block.resize(350, 160 - 32)
    block.show_character(called(table, "Bandit"))
    seen = [mark.what for mark in block.placed[0].layout.marks if mark.y + mark.height <= block.height()]
    text = "".join(getattr(each, "text", "") for each in seen).replace("\xa0", " ")
    for wanted in ("Health 14/14", "Shortsword 2d8+5", "Defense 2d6+4", "Armor 1d4", "Runs at half Health."):
        assert wanted in text
    assert not any(default in block.text for default in ("Range", "cover", "Shield", "Faith", "Race"))
    block.deleteLater()


def test_a_click_rolls_dice_or_steps_a_pool_or_a_counter(table):
    sheet_values.set_counters(table.campaign, called(table, "Ada").id, [Counter("Arrows", 3)])
    block = opened(table, "Ada")
    click(table, block, "−1 Health")
    click(table, block, "+1 Arrows")
    assert (readings(table, "Ada")["Health"], readings(table, "Ada")["Arrows"]) == (19, 4)
    click(table, block, "Perception")
    assert table.journal()[-1].startswith("Ada, Perception: ")


def test_an_ability_shows_its_note_and_rolls_under_its_name(table):
    fireball = Item("Fireball", details=(("cost", 2), ("area", "3d6")))
    sheet_values.set_value(table.campaign, called(table, "Ada").id, "untitled", "attacks", (fireball,))
    block = opened(table, "Ada")
    assert "3d6 Stamina cost 2" in words(block)
    click(table, block, "Fireball")
    who, _, total = table.journal()[-1].partition(": ")
    assert who == "Ada, Fireball" and 3 <= int(total) <= 18


def test_real_dice_and_changes_are_typed_at_it(table):
    conditions.afflict(table.campaign, [called(table, "Ada").id], "untitled", "shaken")
    block = opened(table, "Ada")
    assert "Shaken" in words(block)
    click(table, block, "Perception")
    table.type("3 4\n")
    assert table.journal()[-1] == f"Ada, Perception: {3 + 4 + 6 - 2}"
    table.press("Shift+Return")
    assert [line.public for line in table.campaign.store.lines(LineQuery(kind="roll"))] == [False, True, True]
    table.type("-7\n")
    assert readings(table, "Ada")["Health"] == 13 and block.hasFocus()


def test_one_key_edits_with_room_to_do_it_and_one_goes_back(table):
    dock = table.context.docks.all["sheet"]
    table.window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)  # out of its group, as by a drag
    table.window.tabifyDockWidget(table.context.docks.all["journal"], dock)
    table.context.docks.settle()
    block = opened(table, "Ada")
    before = dock.geometry()
    table.press("E")
    assert dock.width() > 1000 and not block.isVisible()
    table.type("12")
    table.press("Escape")
    assert (dock.geometry(), block.hasFocus(), readings(table, "Ada")["Health"]) == (before, True, 12)


def test_it_follows_the_target_without_the_focus_but_never_from_under_an_edit(table):
    panel = table.panel("sheet")
    table.press("Ctrl+K")
    table.context.targeted.emit(called(table, "Bo").id)
    assert words(panel.block).startswith("Bo") and QApplication.focusWidget() is table.window.search
    editor = table.panel("sheet").edit()
    table.context.targeted.emit(called(table, "Cy").id)
    assert editor.name.text() == "Bo" and editor.isVisible()


def test_a_condition_held_several_times_is_one_chip(sitting):
    table = sitting("true20")
    ada = characters.add(table.campaign, "Ada")
    for _ in range(3):
        conditions.afflict(table.campaign, [ada.id], "true20", "hurt")
    assert "Hurt ×3" in words(table.panel("sheet").block)


def test_another_character_is_chosen_from_it(table):
    block = opened(table, "Ada")
    table.press("O", "Down", "Return")
    assert words(block).startswith("Bo")


@pytest.mark.parametrize("game", [book.id for book in rulebooks.load_all()])
def test_every_games_stat_block_can_be_made_and_all_its_dice_roll(sitting, game):
    table = sitting(game)
    characters.add(table.campaign, "Ada")
    block = table.panel("sheet").block
    assert words(block).startswith("Ada")
    for spot in block.placed[0].layout.spots:
        if spot.link.startswith(("check:", "roll:")):
            table.context.cards.follow(spot.link, block, block.pos())
            assert table.journal()[-1].startswith("Ada, ")
