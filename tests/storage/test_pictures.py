import random
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from hashlib import blake2b

import pytest

from storyteller_screen.exchange.packs.campaign_json import read_json, write_json
from storyteller_screen.model.campaign.records import Picture
from storyteller_screen.model.library import handouts, notes, pictures
from storyteller_screen.model.opening import open_campaign
from storyteller_screen.rulebooks import load_all
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import backups, destination, history, picture_backups, rescue
from storyteller_screen.storage.campaign_file import CampaignFile, read_only
from storyteller_screen.storage.errors import BadFile
from storyteller_screen.storage.folders import Folders
from storyteller_screen.storage.salvage import salvage
from tests.storage.watching import LONG, on_disk, say

MILL, MAP = (random.Random(seed).randbytes(60_000) for seed in (1, 2))


def digest(data):
    return blake2b(data, digest_size=32).hexdigest()


def add(file, data, name="mill.png"):
    return pictures.add(open_campaign(load_all(), file), name, data, 4, 3)


def stored(path):
    with closing(sqlite3.connect(path)) as connection:
        return {data for (data,) in connection.execute("SELECT data FROM pictures")}


def beside_backups(folders):
    return {file.read_bytes() for file in folders.backups.glob("*/pictures/*")}


def spoil(path, data):
    image = bytearray(path.read_bytes())
    image[image.index(data[30_000:30_016])] ^= 1
    path.write_bytes(image)


@pytest.fixture
def elsewhere(tmp_path):
    """Another computer's folders."""
    return Folders(tmp_path / "other data", tmp_path / "other config")


@pytest.fixture
def closed(file, path):
    """A closed campaign with two pictures."""
    add(file, MILL), add(file, MAP, "map.png")
    file.close()
    return path


def test_a_picture_is_saved_with_its_record_and_then_leaves_memory(file, path):
    picture = add(file, MILL)
    assert file.flush(LONG)
    assert stored(path) == {MILL}
    file.back_up()
    assert file.pictures.held(picture.digest) is None
    assert file.picture(picture.digest) == MILL


def test_the_copy_in_memory_and_its_undo_history_hold_no_picture(closed, opened):
    with opened(closed).snapshot() as (database, _):
        image = database.connection.serialize()
    assert MILL[:16] not in image and len(image) < 100_000
    assert on_disk(closed) == ["before"]


def test_undoing_a_deletion_after_a_restart_on_another_computer_brings_it_back(closed, opened, elsewhere):
    campaign = open_campaign(load_all(), file := opened(closed))
    pictures.delete(campaign, campaign.all(Picture)[0].id)
    file.close()
    campaign = open_campaign(load_all(), opened(closed, elsewhere))
    campaign.undo()
    assert [campaign.store.picture(each.digest) for each in campaign.all(Picture)] == [MILL, MAP]


def test_bytes_are_dropped_once_no_undo_step_needs_them_and_the_file_shrinks(file, path, monkeypatch):
    monkeypatch.setattr(history, "UNDO_DEPTH", 3)
    monkeypatch.setattr(destination, "_SWEEP_EVERY", 1)
    campaign = open_campaign(load_all(), file)
    pictures.add(campaign, "kept", MILL, 4, 3)
    big = pictures.add(campaign, "big", MAP * 20, 4, 3)
    handouts.show_picture(campaign, big.id)
    pictures.delete(campaign, big.id)
    for still_needed in True, True, False:
        notes.add(campaign, "Note")
        assert file.flush(LONG)
        assert stored(path) == ({MILL, MAP * 20} if still_needed else {MILL})
    assert path.stat().st_size < 200_000


def test_a_deleted_file_is_written_again_with_its_pictures(closed, opened):
    file = opened(closed)
    closed.unlink()
    assert file.flush(LONG)
    assert stored(closed) == {MILL, MAP}


def test_an_earlier_copy_that_is_put_back_gets_the_later_pictures(file, path):
    earlier = path.read_bytes()
    add(file, MILL)
    assert file.flush(LONG)
    file.back_up()
    path.write_bytes(earlier)
    assert file.flush(LONG)
    assert stored(path) == {MILL}


def test_with_the_stick_out_the_rescue_copy_and_saving_elsewhere_have_every_picture(closed, opened, folders, tmp_path):
    file = opened(closed)
    closed.parent.rename(tmp_path / "pocket")
    add(file, b"new" * 1000, "new.png")
    assert not file.flush(LONG)
    assert file.rescue_problem(LONG) == ""
    (copy,) = rescue.rescues_of(closed, folders, file.campaign_id)
    assert stored(copy.path) == {b"new" * 1000}
    assert stored(backups.restore(copy, folders)) == {MILL, MAP, b"new" * 1000}
    file.save_as(tmp_path / "Moved.storyteller")
    assert stored(file.path) == {MILL, MAP, b"new" * 1000}


def test_a_duplicate_has_them_with_no_help_from_the_backups(closed, opened, elsewhere, tmp_path):
    opened(closed, elsewhere).copy_to(twin := tmp_path / "Twin.storyteller")
    assert stored(twin) == {MILL, MAP}


def test_backups_share_one_copy_and_each_restores_whole_without_the_campaign(closed, opened, folders):
    file = opened(closed)
    taken = [file.back_up() for _ in range(3)]
    file.close()
    closed.unlink()
    assert [stored(each.path) for each in taken] == [set()] * 3
    assert len(list(folders.backups.glob("*/pictures/*"))) == 2
    assert stored(backups.restore(taken[0], folders)) == {MILL, MAP}


def test_a_backup_copied_by_hand_takes_its_pictures_on_this_computer_only(closed, opened, folders, elsewhere, tmp_path):
    shutil.copy(backups.backups_of(closed, folders)[0].path, copy := tmp_path / "By hand.storyteller")
    away = opened(copy, elsewhere)
    assert away.picture(digest(MILL)) is None
    away.close()
    say(here := opened(copy), "after")
    assert here.flush(LONG)
    assert stored(copy) == {MILL, MAP}


def test_a_backed_up_picture_goes_only_with_the_last_backup_that_needs_it(file, folders, monkeypatch):
    campaign = open_campaign(load_all(), file)
    pictures.add(campaign, "mill", MILL, 4, 3)
    file.back_up()
    campaign.undo()
    notes.add(campaign, "No redo now")
    file.back_up()
    assert beside_backups(folders) == {MILL}
    monkeypatch.setattr(backups, "KEPT", {})
    monkeypatch.setattr(backups, "LATEST", 1)
    file.back_up()
    assert beside_backups(folders) == set()


def test_a_damaged_picture_costs_only_itself_and_adding_it_again_mends_it(closed, opened, elsewhere):
    spoil(closed, MILL)
    file = opened(closed, elsewhere)
    assert (file.picture(digest(MILL)), file.picture(digest(MAP))) == (None, MAP)
    say(file, "after")
    assert file.flush(LONG)
    add(file, MILL)
    file.close()
    assert stored(closed) == {MILL, MAP}
    assert on_disk(closed) == ["before", "after"]


def test_checking_mends_either_copy_from_the_other(closed, opened, folders):
    spoil(closed, MILL)
    spoil(next(folders.backups.glob(f"*/pictures/{digest(MAP)}")), MAP)
    file = opened(closed)
    keeper = picture_backups.PictureKeeper(file, file.path, folders)
    keeper.stop(LONG)
    keeper.check(digest(MILL)), keeper.check(digest(MAP))
    assert file.flush(LONG)
    assert stored(closed) == beside_backups(folders) == {MILL, MAP}


def test_a_flipped_bit_is_refused_or_changes_nothing_but_a_picture_that_is_then_missing(closed, tmp_path):
    image, rng, outcomes = closed.read_bytes(), random.Random(3), set()
    with closing(read_only(closed)) as whole:
        expected = whole.records(), whole.next_undo()
    for _ in range(300):
        page, flipped = rng.randrange(len(image) // 4096) * 4096, bytearray(image)
        flipped[page + rng.choice([rng.randrange(16), 4095 - rng.randrange(200)])] ^= 1 << rng.randrange(8)
        (path := tmp_path / "Flipped.storyteller").write_bytes(flipped)
        try:
            with closing(read_only(path)) as database:
                assert (database.records(), database.next_undo()) == expected
                found = [database.picture(digest(each)) for each in (MILL, MAP)]
        except BadFile:
            outcomes.add("refused")
        else:
            assert found[0] in (MILL, None) and found[1] in (MAP, None)
            outcomes.add("whole" if all(found) else "picture lost")
    assert outcomes == {"refused", "whole", "picture lost"}


def test_salvage_keeps_the_pictures_and_names_one_that_is_lost(closed, folders, tmp_path):
    spoil(closed, MILL)
    alone = salvage(closed, load_all())
    assert alone.lost == ["What the picture “mill.png” shows", "The undo history"]
    assert {each.data for each in alone.records if isinstance(each, Picture)} == {b"", MAP}
    helped = salvage(closed, load_all(), partial(picture_backups.backed_up, folders))
    assert helped.lost == ["The undo history"]
    CampaignFile.create(recovered := tmp_path / "Recovered.storyteller", folders, helped.records).close()
    assert stored(recovered) == {MILL, MAP}


def test_an_export_of_an_open_campaign_imports_with_its_pictures(file, path, elsewhere, tmp_path):
    add(file, MILL)
    assert file.flush(LONG)
    with closing(read_only(path)) as store:
        write_json(store, out := tmp_path / "all.json")
    with closing(CampaignFile.create(tmp_path / "Back.storyteller", elsewhere, read_json(out))) as back:
        assert back.records() == file.records()
    assert stored(back.path) == {MILL}
    out.write_text(out.read_text().replace('"data":"', '"data":"AAAA'))
    with pytest.raises(Refusal, match="png” is damaged"):
        read_json(out)
