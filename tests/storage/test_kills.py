import os
import random
import time
from contextlib import closing

from storyteller_screen.model.store import LineQuery
from storyteller_screen.storage.backups import backups_of
from storyteller_screen.storage.campaign_file import CampaignFile
from tests.storage.specimen import told
from tests.storage.watching import child, on_disk

KILLS = int(os.environ.get("STORYTELLER_KILLS", "10"))


def test_a_hard_kill_loses_no_confirmed_change_and_leaves_none_half_made(path, folders):
    CampaignFile.create(path, folders).close()
    rng, in_mid_transaction = random.Random(5), 0
    for _ in range(KILLS):
        with child("stream", path, folders) as process:
            first = process.stdout.readline()
            time.sleep(rng.uniform(0, 0.1))
            process.kill()
            confirmed = int((first + process.stdout.read()).split()[-1])
        in_mid_transaction += path.with_name(f"{path.name}-journal").exists()
        on_disk(backups_of(path, folders)[0].path)
        with closing(CampaignFile.open(path, folders)) as file:
            (tally,) = file.records()
            assert int(tally.title) >= confirmed
            assert told(file) == [str(number + 1) for number in range(int(tally.title))]
            assert [line.text for line in file.lines(LineQuery(tally.title))] == [tally.title]
            assert file.next_undo().edits[-1].after == tally
            assert file.flush(20)
        assert list(path.parent.iterdir()) == [path]
    print(f"{KILLS} kills, {in_mid_transaction} in mid-transaction, {confirmed} changes")
