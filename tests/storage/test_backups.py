from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import backups
from storyteller_screen.storage.backups import Backup, backups_of, restore, surplus
from tests.storage.specimen import campaign_in, told
from tests.storage.watching import LONG, eventually, on_disk, say


@pytest.fixture(autouse=True)
def prompt_first_backup(monkeypatch):
    monkeypatch.setattr(backups, "FIRST_AFTER", 0)


def stories(path, folders):
    return [on_disk(backup.path) for backup in backups_of(path, folders)]


def test_backups_are_taken_after_opening_and_on_closing(opened, path, folders):
    file = opened(path)
    eventually(lambda: backups_of(path, folders))
    say(file, "one")
    file.close()
    assert stories(path, folders) == [["one"], []]


def test_periodic_backups_are_taken_only_while_there_are_changes(opened, path, folders, monkeypatch):
    monkeypatch.setattr(backups, "EVERY", 0.005)
    file = opened(path)
    eventually(lambda: backups_of(path, folders))
    say(file, "one")
    eventually(lambda: len(backups_of(path, folders)) == 2)
    file.close()
    assert stories(path, folders) == [["one"], []]


@pytest.mark.parametrize("fate", [Path.unlink, lambda path: path.write_text("ruined")])
def test_a_lost_campaign_is_restored_as_a_new_copy(opened, path, folders, fate):
    file = opened(path)
    say(file, "one")
    file.close()
    fate(path)
    newest = backups_of(path, folders)[0]
    first, second = restore(newest, folders), restore(newest, folders)
    assert first.parent == folders.campaigns
    assert first.name.startswith("Salt #1 100% from 2")
    assert len({path, first, second}) == 3
    restored = opened(first)
    assert (told(restored), campaign_in(restored).undo_label) == (["one"], "journal line")


def test_campaigns_of_one_name_in_different_folders_do_not_mix(opened, path, folders, tmp_path):
    for place in (path, tmp_path / path.name):
        file = opened(place)
        say(file, place.parent.name)
        file.close()
    assert {text for story in stories(path, folders) for text in story} == {"stick"}


def test_a_data_folder_that_cannot_be_written_never_disturbs_play(opened, path, folders):
    folders.data.write_text("in the way")
    file = opened(path)
    say(file, "one")
    with pytest.raises(Refusal, match="Cannot write"):
        file.back_up()
    assert file.flush(LONG)
    file.close()
    assert (on_disk(path), backups_of(path, folders)) == (["one"], [])


def test_thinning_removes_old_backups_and_nobody_elses_files(opened, path, folders, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", {"%H%M%S%f": 2})
    file = opened(path)
    eventually(lambda: backups_of(path, folders))
    theirs = file.back_up().path.with_name("Keep this.storyteller")
    theirs.touch()
    for text in "abc":
        say(file, text)
        file.back_up()
    assert stories(path, folders) == [["a", "b", "c"], ["a", "b"]]
    assert theirs.exists()


def test_backups_grow_sparser_with_age():
    last = datetime(2030, 6, 30, 23, 50, tzinfo=UTC)
    every_ten_minutes = [Backup(Path(str(n)), last - timedelta(minutes=10 * n)) for n in range(6 * 24 * 70)]
    upgrade = Backup(Path("x before upgrade.storyteller"), every_ten_minutes[-1].when - timedelta(minutes=1))
    removed = set(surplus([*every_ten_minutes, upgrade]))
    kept = [f"{backup.when:%m-%d %H:%M}" for backup in every_ten_minutes if backup not in removed]
    assert kept == [
        *(f"06-30 23:{minute}0" for minute in range(5, -1, -1)),
        *(f"06-30 {hour}:50" for hour in range(22, 15, -1)),
        *(f"06-{day} 23:50" for day in range(29, 16, -1)),
        "05-31 23:50",
        "04-30 23:50",
    ]
    assert upgrade not in removed
