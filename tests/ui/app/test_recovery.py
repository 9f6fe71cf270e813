"""What the app offers for damage, for work in a rescue copy, and for damaged preferences."""

import os
import shutil

import pytest

from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters import characters
from storyteller_screen.model.journal import journal
from storyteller_screen.storage import backups, reading
from storyteller_screen.storage.backups import backups_of
from storyteller_screen.storage.rescue import rescues_of
from storyteller_screen.ui.widgets.text import Label
from tests.ui.sitting import PATIENCE


def names(table):
    return [each.name for each in table.campaign.all(Character)]


def said(widget):
    return " ".join(label.text() for label in widget.findChildren(Label))


def choose(table, buttons, text):
    next(button for button in buttons if button.text() == text).click()
    table.settle()


def spoil_mira(path):
    path.write_bytes(path.read_bytes().replace(b'"name":"Mira"', b'"name":"Mirb"'))


@pytest.fixture
def played(sitting):
    """A closed campaign, of which one backup has only Oren and a later one has Mira too."""
    table = sitting("d20")
    characters.add(table.campaign, "Oren")
    table.controller.file.back_up()
    characters.add(table.campaign, "Mira")
    table.close()
    return table.controller.file.path, table.folders


@pytest.fixture
def stale(sitting, tmp_path):
    """The path of a campaign that was left without asking while Oren could not be saved."""
    table = sitting("d20")
    (drive := tmp_path / "stick").mkdir()
    table.controller.saving.move_to(path := drive / "Test.storyteller")
    drive.rename(tmp_path / "pocket")
    characters.add(table.campaign, "Oren")
    table.controller.leave_now()
    table.controller.leave_now()
    table.close()
    (tmp_path / "pocket").rename(drive)
    return path


def test_damage_in_the_older_part_of_a_long_journal_ends_in_the_same_offers(sitting, qtbot, monkeypatch):
    monkeypatch.setattr(reading, "RECENT_LINES", 1)
    table = sitting("d20")
    for words in "The gate fell", "They fled":
        journal.write(table.campaign, words)
    path = table.controller.file.path
    table.close()
    path.write_bytes(before := path.read_bytes().replace(b" the gate fell", b" the gate held"))
    table = sitting()
    qtbot.waitUntil(lambda: table.controller.open_failed is not None)
    assert "it is damaged. Its last good backup is from" in table.controller.open_failed.cause.text()
    assert (table.controller.window, path.read_bytes()) == (None, before)
    choose(table, table.controller.open_failed.choices.buttons, "Open that backup")
    assert [line.text for line in journal.newest_first(table.campaign)][:2] == ["They fled", "The gate fell"]


def test_a_long_journal_taken_away_during_the_start_opens_once_it_is_back(sitting, qtbot, monkeypatch):
    monkeypatch.setattr(reading, "RECENT_LINES", 200)
    monkeypatch.setattr(backups, "FIRST_AFTER", PATIENCE)
    table = sitting("d20")
    with table.campaign.change("a long year"):
        for number in range(300):
            journal.write(table.campaign, f"Day {number}")
    path = table.controller.file.path
    table.close()
    table = sitting()
    away = path.rename(path.with_suffix(".away"))
    assert not table.controller.file.flush(PATIENCE)
    qtbot.waitUntil(lambda: table.controller.open_failed is not None)
    away.rename(path)
    table.controller.open(path)
    assert next(journal.newest_first(table.campaign)).text == "Day 299"


def test_a_damaged_backup_is_passed_over_for_the_last_good_one(played, sitting):
    path, folders = played
    for file in path, *(backup.path for backup in backups_of(path, folders)):
        spoil_mira(file)
    table = sitting()
    assert "it is damaged. Its last good backup is from" in table.controller.open_failed.cause.text()
    table.press("Return")
    assert names(table) == ["Oren"]


def test_opening_a_damaged_file_offers_the_rest_and_lists_what_is_lost(played, sitting):
    path, folders = played
    shutil.rmtree(folders.backups)
    spoil_mira(path)
    before, table = path.read_bytes(), sitting("d20")
    table.controller.open(path)
    table.settle()
    choose(table, table.dialog.buttons, "Recover the rest…")
    assert "A character: “Mirb”" in said(table.dialog)
    choose(table, table.dialog.buttons, "Open the rest")
    assert (names(table), table.controller.file.path.stem, path.read_bytes()) == (["Oren"], "Test recovered", before)


def test_newer_work_is_offered_until_it_is_taken(stale, sitting):
    table = sitting()
    assert (table.dialog.windowTitle(), names(table)) == ("Newer work exists", [])
    table.press("Escape")
    assert table.window.banner.isVisible()
    table.close()
    table = sitting()
    choose(table, table.dialog.buttons, "Open the rescue copy")
    assert (names(table), table.window.banner.isVisible()) == (["Oren"], False)
    assert rescues_of(stale, table.folders) == []


def test_newer_work_that_is_declined_is_not_offered_again(stale, sitting):
    table = sitting()
    choose(table, table.dialog.buttons, "Keep this file")
    assert (names(table), table.window.banner.isVisible(), rescues_of(stale, table.folders)) == ([], False, [])


def test_the_rescue_copy_is_offered_while_the_stick_is_still_out(stale, sitting):
    shutil.rmtree(stale.parent)
    table = sitting()
    assert "rescue copy" in table.controller.open_failed.cause.text()
    table.press("Return")
    assert names(table) == ["Oren"]


def test_the_banner_says_when_the_rescue_copy_fails_too(sitting, qtbot):
    table = sitting("d20")
    table.folders.rescues.write_text("in the way")
    pocket = table.folders.campaigns.rename(table.folders.data / "pocket")
    characters.add(table.campaign, "Oren")
    qtbot.waitUntil(lambda: "only in memory" in table.window.banner.text.text(), timeout=PATIENCE * 1000)
    assert table.window.saved.text() == "▲ Not saved"
    table.press("Ctrl+Q")
    assert "may be lost" in said(table.dialog)
    pocket.rename(table.folders.campaigns)


@pytest.mark.parametrize("content", [b"", b'{"recent": 7}', b'{"theme": "\xff"}'])
def test_damaged_preferences_say_so_and_offer_the_campaigns(played, sitting, content):
    path, folders = played
    (folders.config / "preferences.json").write_bytes(content)
    table = sitting()
    table.controller.leave_now()
    assert "preferences were damaged" in table.controller.open_failed.cause.text()
    table.press("Return")
    assert (table.controller.file.path, list(folders.campaigns.iterdir())) == (path, [path])


def test_without_preferences_every_campaign_that_was_backed_up_is_offered(played, sitting, tmp_path):
    table = sitting("d20")
    table.controller.saving.move_to(elsewhere := tmp_path / "Elsewhere.storyteller")
    table.close()
    os.utime(elsewhere, (2**32, 2**32))
    (table.folders.config / "preferences.json").unlink()
    table = sitting()
    choose(table, table.controller.open_failed.choices.buttons, "All 3 campaigns…")
    table.press("Return")
    assert table.controller.file.path == elsewhere
