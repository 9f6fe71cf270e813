import hashlib
import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import backups
from storyteller_screen.storage.backups import Backup, backups_of, last_good_backup, restore, surplus
from storyteller_screen.storage.copy_folders import related
from storyteller_screen.storage.folders import label_of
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


def test_a_restored_campaign_keeps_its_capitals_where_paths_have_none(opened, path, folders, monkeypatch):
    monkeypatch.setattr(os.path, "normcase", lambda name: os.fspath(name).lower())
    assert restore(opened(path).back_up(), folders).name.startswith("Salt #1 100% from 2")


def test_the_longest_name_leaves_room_in_a_windows_path(opened, folders, tmp_path):
    folder = opened(tmp_path / f"{'x' * 100}.storyteller").back_up().path.parent
    data = rf"C:\Users\{'u' * 20}\AppData\Local\storyteller-screen"
    assert len(rf"{data}\backups\{folder.name}\pictures\{'0' * 64}") < 260


def test_a_long_names_backups_of_format_1_are_found(folders, specimens, tmp_path):
    lost = tmp_path.resolve() / f"{'x' * 70}.storyteller"
    code = hashlib.sha256(os.fsencode(os.path.normcase(lost))).hexdigest()[:10]
    (folder := folders.backups / f"{lost.stem}-{code}").mkdir(parents=True)
    old = shutil.copy(specimens[1], folder / "2024-05-01 20.00.00.000000.storyteller")
    assert related(folders.backups, lost, "") == [folder]
    assert [backup.path for backup in backups_of(lost, folders)] == [old]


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
    monkeypatch.setattr(backups, "KEPT", {})
    monkeypatch.setattr(backups, "LATEST", 2)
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


def test_backups_within_one_tick_of_a_coarse_clock_are_all_kept():
    assert surplus([Backup(Path(str(n)), datetime(2030, 6, 30, tzinfo=UTC), n) for n in (3, 2, 1)]) == []


def played(opened, path, *texts):
    say(file := opened(path), *texts)
    file.close()
    return path


def last_good(path, folders):
    return on_disk(last_good_backup(path, folders).path)


@pytest.mark.parametrize("spoil", [bytes, lambda data: bytes(4096) + data[4096:], lambda data: data[:9000]])
def test_a_campaign_that_was_moved_and_renamed_finds_its_backups(opened, path, folders, tmp_path, spoil):
    moved = played(opened, path, "one").rename(tmp_path / "Pepper.storyteller")
    moved.write_bytes(spoil(moved.read_bytes()))
    played(opened, path, "another campaign in its old place")
    assert last_good(moved, folders) == ["one"]


def test_a_moved_campaign_with_no_id_left_finds_its_backups_by_name(opened, path, folders, tmp_path):
    played(opened, path, "one").rename(tmp_path / path.name).write_text("ruined")
    assert last_good(tmp_path / path.name, folders) == ["one"]


def test_a_ruined_campaign_finds_the_backups_from_before_its_move(opened, path, folders, tmp_path):
    moved = played(opened, path, "one").rename(tmp_path / "Pepper.storyteller")
    played(opened, moved, "two").write_text("ruined")
    for backup in backups_of(moved, folders):
        if backup.path.parent.name.startswith(label_of(moved)):
            backup.path.write_bytes(backup.path.read_bytes().replace(b"one", b"0ne"))
    assert last_good(moved, folders) == ["one"]


def test_copies_keep_their_backups_apart(opened, path, folders, tmp_path):
    file = opened(played(opened, path, "shared"))
    file.copy_to(duplicate := tmp_path / "Duplicate.storyteller")
    copies = [duplicate, restore(file.back_up(), folders), shutil.copy(path, tmp_path / "By hand.storyteller")]
    file.close()
    for copy in copies:
        played(opened, copy, copy.name)
    for gone in copies[:2]:
        gone.unlink()
    assert {text for story in stories(path, folders) for text in story} == {"shared"}


def test_the_backups_of_format_1_are_found_after_a_move_and_an_upgrade(opened, path, folders, specimens, tmp_path):
    (folder := folders.backups / label_of(path)).mkdir(parents=True)
    old = shutil.copy(specimens[1], folder / "2024-05-01 20.00.00.000000.storyteller")
    assert [backup.path for backup in backups_of(path, folders)] == [old]
    moved = shutil.copy(specimens[1], tmp_path / "Pepper.storyteller")
    assert last_good_backup(moved, folders).path == old
    assert backups_of(played(opened, moved, "one"), folders)[-1].path == old


def test_a_clock_set_back_never_thins_tonights_backups(opened, path, folders, monkeypatch):
    class Clock(datetime):
        @classmethod
        def now(cls, zone):
            return moment

    monkeypatch.setattr(backups, "datetime", Clock)
    monkeypatch.setattr(backups, "FIRST_AFTER", LONG)
    file, start = opened(path), datetime(2030, 1, 1, tzinfo=UTC)
    for month in range(30):
        moment = start + timedelta(days=31 * month)
        file.back_up()
    for minutes in range(6):
        moment = datetime(2001, 1, 1, 20, minutes, tzinfo=UTC)
        say(file, str(minutes))
        file.back_up()
    assert [story[-1:] for story in stories(path, folders)[:7]] == [["5"], ["4"], ["3"], ["2"], ["1"], ["0"], []]
