import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication

from storyteller_screen.ui import preferences
from storyteller_screen.ui.keys.keymap import keys_of
from storyteller_screen.ui.shell.layouts import PLANS
from storyteller_screen.ui.theme import ink


def fronts(table):
    return {id_.partition("-")[0] for id_, dock in table.context.docks.all.items() if dock.in_front}


def places(table):
    return {id_: dock.geometry() for id_, dock in table.context.docks.all.items() if dock.in_front}


def test_a_first_start_shows_the_example_on_the_screen(sitting):
    table = sitting()
    assert table.window.windowTitle() == "The Siege of Karrow – Storyteller Screen"
    assert fronts(table) == {"screen", "journal", "dice"}
    assert table.context.docks.focused().id == "screen"


@pytest.mark.parametrize(("place", "name"), list(enumerate(PLANS, 1)))
def test_each_layout_is_one_key_and_fits_the_laptop(sitting, place, name):
    table = sitting("d20")
    table.press(f"Ctrl+{place}")
    assert fronts(table) == {tabs[0] for groups in PLANS[name] for _, tabs in groups}
    assert (table.window.width(), table.window.height()) == (1366, 768)
    assert all(table.window.rect().contains(area) for area in places(table).values())


def test_open_procedures_follow_into_every_layout(sitting):
    table = sitting()
    table.press("Ctrl+.")
    for key in ("Ctrl+3", "Ctrl+1"):
        table.press(key)
        assert "run" in fronts(table)


def test_a_closed_dock_comes_back_on_its_key_and_one_with_no_place_finds_one(sitting):
    table = sitting("d20")
    table.press("F4", "Ctrl+W")
    assert "party" not in fronts(table)
    table.press("F4", "Ctrl+G")
    assert {"party", "odds"} <= fronts(table)


def test_a_dock_is_maximized_and_restored(sitting):
    table = sitting()
    before = places(table)
    table.press("F8", "Ctrl+M")
    assert fronts(table) == {"journal"}
    assert places(table)["journal"].width() > 1300
    table.press("Ctrl+M")
    assert places(table) == before


def test_the_layout_is_remembered_between_starts_and_can_be_reset(sitting):
    first = sitting()
    first.press("Ctrl+3", "F4", "Ctrl+W", "F7")
    first.command("Float or dock the panel")
    first.close()
    second = sitting()
    assert "party" not in fronts(second)
    assert second.context.docks.all["conditions"].isFloating()
    second.command("Reset this layout")
    assert "party" in fronts(second)
    assert not second.context.docks.all["conditions"].isFloating()


def test_a_layout_of_ones_own_gets_the_next_key(sitting):
    table = sitting("d20")
    table.press("Ctrl+G")
    table.command("Save this layout as")
    table.type("D&D\n")
    table.press("Ctrl+2")
    assert "odds" not in fronts(table)
    table.press("Ctrl+5")
    assert "odds" in fronts(table)


@pytest.mark.parametrize("damage", ["state", "file"])
def test_a_layout_that_cannot_be_read_gives_the_default(sitting, damage):
    first = sitting()
    default = fronts(first)
    first.close()
    path = first.folders.config / "preferences.json"
    kept = preferences.load(path)
    kept.arrangements["Explore"].state = b"not a layout"
    if damage == "state":
        preferences.save(kept, path)
    else:
        path.write_text("{")
    second = sitting()
    if damage == "file":
        second.press("Return")  # the offer of the last campaign
        second.window.activateWindow()
    assert fronts(second) == default


def test_what_was_left_on_an_unplugged_monitor_comes_back(sitting):
    first = sitting()
    first.press("F8")
    first.command("Float or dock the panel")
    first.context.docks.all["journal"].move(9000, 200)
    first.window.move(-9000, 0)
    first.close()
    second = sitting()
    screen = QGuiApplication.primaryScreen().availableGeometry()
    assert screen.intersects(second.window.geometry())
    assert screen.intersects(second.context.docks.all["journal"].geometry())


def test_f6_visits_every_panel_in_sight(sitting):
    table = sitting()
    visited = set()
    for _ in fronts(table):
        table.press("F6")
        visited.add(table.context.docks.focused().id.partition("-")[0])
    assert visited == fronts(table)


def test_f1_lists_every_command_that_has_a_key(sitting):
    table = sitting()
    table.press("F1")
    listed = table.dialog.page.toPlainText()
    assert all(command.title in listed for command in table.context.commands if keys_of(command.id))


def test_a_dock_left_over_from_another_layout_joins_its_companion_after_a_restart(sitting):
    first = sitting()
    first.press("Ctrl+2")
    first.close()
    second = sitting()
    second.press("Ctrl+L")
    assert "reference" in [dock.id for dock in second.context.docks.all["notes"].group]


def test_the_saved_layout_does_not_grow_with_the_procedures_played(sitting):
    table, sizes = sitting("d20"), set()
    for _ in range(4):
        table.context.open("start:d20.chase")
        table.press("Ctrl+W")
        sizes.add(len(table.context.docks.arrangement().state))
    assert len(sizes) == 1


@pytest.mark.parametrize("layout", ["Ctrl+2", "Ctrl+3", "Ctrl+4"])
def test_maximizing_brings_back_no_dock_of_another_layout(sitting, layout):
    table = sitting()
    table.press(layout, "F4")
    before = places(table)
    table.press("Ctrl+M", "Ctrl+M")
    assert places(table) == before


def test_a_floating_dock_is_maximized_too(sitting):
    table = sitting()
    table.press("F8")
    table.command("Float or dock the panel")
    table.context.docks.toggle_maximised(journal := table.context.docks.all["journal"])
    assert journal.isMaximized()


def test_the_run_last_turned_to_stays_in_front_through_a_change_of_layout(sitting):
    table = sitting()
    table.press("Ctrl+.")
    battle = table.wizard.run_id
    table.press("Ctrl+3", "Ctrl+1")
    table.context.open("start:d20.chase")
    chase = table.wizard.run_id
    table.press("Ctrl+3")
    assert table.wizard.run_id == chase
    table.context.show_panel(f"run-{battle}")
    table.press("Ctrl+G", "Ctrl+.")
    assert table.wizard.run_id == battle


@pytest.fixture
def upgraded(sitting, tmp_path):
    """With the four layouts as release 1.0.0 kept them, and its Combat saved as a layout of one's own."""
    (tmp_path / "config").mkdir()
    shutil.copy(Path(__file__).parents[2] / "released/written/preferences.json", tmp_path / "config")
    return sitting("untitled")


def test_an_upgrade_brings_the_new_layouts_once(upgraded, sitting):
    for key, middle in {"Ctrl+1": "screen", "Ctrl+4": "notes", "Ctrl+2": "encounter"}.items():
        upgraded.press(key)
        assert max(places(upgraded).items(), key=lambda place: place[1].width())[0] == middle
    upgraded.press("Shift+F7")
    upgraded.command("Float or dock the panel")
    upgraded.close()
    assert sitting().context.docks.all["in_play"].isFloating()


def test_an_upgrade_keeps_a_layout_of_ones_own_and_every_dock_finds_a_place_in_it(upgraded):
    upgraded.press("Ctrl+5")
    assert places(upgraded)["encounter"].width() < 400
    for id_, dock in upgraded.context.docks.all.items():
        upgraded.panel(id_)
        assert dock.in_front
        assert upgraded.window.rect().contains(dock.geometry())
    assert len(places(upgraded)) == 6


def test_the_saved_layout_does_not_grow_with_resets_and_starts(sitting):
    sizes = []
    for _ in range(3):
        table = sitting()
        table.command("Reset this layout")
        sizes.append(len(table.context.docks.arrangement().state))
        table.close()
    assert len(set(sizes)) == 1


def test_tabs_stand_in_their_layouts_order(sitting):
    table = sitting("d20")
    for key, first in {"Ctrl+2": "encounter", "Ctrl+1": "screen", "Ctrl+4": "notes"}.items():
        table.press(key)
        assert table.context.docks.all[first].group[0].id == first


def test_a_floating_dock_has_an_edge_and_is_in_front_when_docked_again(sitting):
    table = sitting()
    table.press("F8")
    journal = table.context.docks.all["journal"]
    journal.toggle_floating()
    table.settle()
    assert journal.grab().toImage().pixelColor(0, journal.height() // 2) == ink("faint")
    journal.toggle_floating()
    table.settle()
    assert journal.in_front and not journal.isFloating()
