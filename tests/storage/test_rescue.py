import shutil

from storyteller_screen.storage import backups, rescue
from storyteller_screen.storage.backups import backups_of
from storyteller_screen.storage.folders import Folders
from storyteller_screen.storage.rescue import rescues_of
from tests.storage.watching import LONG, eventually, on_disk, say


def rescued(path, folders):
    return [on_disk(each.path) for each in rescues_of(path, folders)]


def play_without_the_stick(file, *texts):
    pocket = file.path.parent.rename(file.path.parent.with_name("pocket"))
    say(file, *texts)
    eventually(lambda: file.rescue_status.saved)
    return lambda: pocket.rename(file.path.parent)


def test_when_a_sync_folder_swaps_the_file_everything_is_rescued_and_theirs_is_left(
    file, opened, path, folders, tmp_path
):
    theirs = shutil.copy(path, tmp_path / "theirs.storyteller")
    say(other := opened(theirs, Folders(tmp_path / "other", tmp_path / "other")), "theirs")
    other.close()
    say(file, "shown as saved")
    assert file.flush(LONG)
    before = theirs.replace(path).read_bytes()
    eventually(lambda: file.rescue_status.saved)
    assert rescued(path, folders) == [["before", "shown as saved"]]
    for text in "one", "two":
        say(file, text)
        eventually(lambda: file.rescue_status.saved)
        assert rescued(path, folders)[0][-1] == text
    file.close()
    assert path.read_bytes() == before
    assert [on_disk(each.path) for each in opened(path).earlier_rescues()] == [
        ["before", "shown as saved", "one", "two"]
    ]


def test_the_rescue_copy_goes_once_the_file_has_caught_up(file, path, folders):
    play_without_the_stick(file, "away")()
    eventually(lambda: not rescues_of(path, folders, file.campaign_id))
    assert on_disk(path) == ["before", "away"]


def test_the_rescue_copy_goes_once_everything_is_saved_elsewhere(file, path, folders, tmp_path):
    play_without_the_stick(file, "away")
    file.save_as(tmp_path / "Elsewhere.storyteller")
    assert rescued(path, folders) == []


def test_a_rescue_copy_that_holds_nothing_new_is_not_offered(file, opened, path, folders):
    put_back = play_without_the_stick(file)
    file.close()
    put_back()
    assert (opened(path).earlier_rescues(), rescued(path, folders)) == ([], [])


def test_a_rescue_copy_outlasts_later_play_and_a_move_until_it_is_declined(file, opened, path, folders, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", {})
    monkeypatch.setattr(backups, "LATEST", 1)
    put_back = play_without_the_stick(file, "away")
    file.close()
    put_back()
    say(stale := opened(path), "later")
    stale.close()
    moved = opened(path.rename(path.with_name("Moved.storyteller")))
    (offered,) = moved.earlier_rescues()
    rescue.decline(offered, folders)
    assert moved.earlier_rescues() == []
    moved.close()
    opened(moved.path.rename(path)).back_up()
    assert ["before", "away"] in [on_disk(backup.path) for backup in backups_of(path, folders)]


def test_a_rescue_copy_that_cannot_be_written_is_named_and_tried_again(file, path, folders):
    folders.rescues.write_text("in the way")
    shutil.rmtree(path.parent)
    say(file, "away")
    assert file.rescue_problem(LONG).startswith("Cannot write a rescue copy: ")
    assert not file.rescue_status.saved
    folders.rescues.unlink()
    eventually(lambda: file.rescue_status.saved)
    assert rescued(path, folders) == [["before", "away"]]
