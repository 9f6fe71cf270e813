import multiprocessing
import os
import random
import sys
import time
from contextlib import closing, suppress

from storyteller_screen.model.campaign.records import Note, Picture
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.storage.backups import backups_of
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.disk import picture_in
from tests.storage.child import picture_numbered, stream
from tests.storage.specimen import told
from tests.storage.watching import LONG, on_disk

KILLS = int(os.environ.get("STORYTELLER_KILLS", "10"))
_KILLS_OF_ONE_CAMPAIGN = 25  # checking one that grew without end would take most of the time


def last_confirmed_before_a_kill(path, folders, rng):
    processes = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    if sys.platform != "win32":
        processes.set_forkserver_preload([stream.__module__])
    hearing, telling = processes.Pipe(duplex=False)
    process = processes.Process(target=stream, args=(path, folders, rng.random(), telling))
    process.start()
    telling.close()
    with hearing:
        try:
            confirmed = hearing.recv()
            time.sleep(rng.uniform(0, 0.1))
        finally:
            process.kill()
            process.join()
        with suppress(EOFError):
            while True:
                confirmed = hearing.recv()
    return confirmed


def test_a_hard_kill_loses_no_confirmed_change_and_leaves_none_half_made(path, folders):
    rng, in_mid_transaction = random.Random(5), 0
    for kill in range(KILLS):
        if kill % _KILLS_OF_ONE_CAMPAIGN == 0:
            path.unlink(missing_ok=True)
            CampaignFile.create(path, folders).close()
        confirmed = last_confirmed_before_a_kill(path, folders, rng)
        in_mid_transaction += path.with_name(f"{path.name}-journal").exists()
        on_disk(backups_of(path, folders)[0].path)
        with closing(CampaignFile.open(path, folders)) as file:
            (tally,) = [each for each in file.records() if isinstance(each, Note)]
            added = {int(each.name): each.digest for each in file.records() if isinstance(each, Picture)}
            assert sorted(added) == list(range(5, int(tally.title) + 1, 5))
            assert all(picture_in(path, digest) == picture_numbered(number) for number, digest in added.items())
            assert int(tally.title) >= confirmed
            assert told(file) == [str(number + 1) for number in range(int(tally.title))]
            assert [line.text for line in file.lines(LineQuery(tally.title))] == [tally.title]
            assert file.next_undo().edits[-1].after == tally
            assert file.flush(LONG)
        assert list(path.parent.iterdir()) == [path]
    print(f"{KILLS} kills, {in_mid_transaction} in mid-transaction")
