import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from storyteller_screen.storage.campaign_file import CampaignFile, read_only
from storyteller_screen.storage.errors import BadFile
from tests.storage.specimen import FIXTURES, campaign_in, contents
from tests.storage.watching import edit_by_hand, on_disk

SOUND = FIXTURES / "format-1.storyteller"


def with_bytes(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def with_sql(script):
    return lambda path: edit_by_hand(path, script)


def another_programs_database(path):
    """With a write-ahead log still to be folded in, which an ordinary connection would do."""
    live = path.parent.parent / "live"
    with closing(sqlite3.connect(live)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")
        shutil.copy(live, path)
        shutil.copy(f"{live}-wal", f"{path}-wal")


FAULTS = {
    "missing": (lambda path: path.unlink(), "no such file"),
    "empty": (with_bytes(lambda data: b""), "empty"),
    "text": (with_bytes(lambda data: b"Dear diary\n" * 50), "not a Storyteller Screen campaign"),
    "foreign": (another_programs_database, "not a Storyteller Screen campaign"),
    "newer": (with_sql("PRAGMA user_version = 99"), "newer"),
    "no version": (with_sql("PRAGMA user_version = 0"), "damaged"),
    "cut short": (with_bytes(lambda data: data[: len(data) // 2]), "damaged"),
    "a blank page": (with_bytes(lambda data: data[:8192] + bytes(4096) + data[12288:]), "damaged"),
    "a lost table": (with_sql("DROP TABLE changes"), "damaged"),
    "a lost index of words": (with_sql("DROP TABLE line_words"), "damaged"),
    "a broken index of words": (with_sql("UPDATE line_words_data SET block = x'07' WHERE id > 10"), "damaged"),
    "a lost stamp": (with_sql("DELETE FROM stamp"), "damaged"),
    "an unknown record": (with_sql("""UPDATE records SET body = '{"record":"dragon"}'"""), "damaged"),
    "a number for a record": (with_sql("UPDATE records SET body = 7"), "damaged"),
    "a broken old line": (with_sql("UPDATE lines SET body = '{' WHERE id = (SELECT min(id) FROM lines)"), "damaged"),
    "a broken history": (with_sql("UPDATE changes SET body = '[]' WHERE NOT undone"), "damaged"),
    "broken text": (with_bytes(lambda data: data.replace(b"Oren", b"Or\xff\xff")), "damaged"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_is_refused_by_name_and_cause_and_left_as_it_was(path, folders, fault):
    spoil, cause = FAULTS[fault]
    spoil(shutil.copy(SOUND, path))
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    for open_ in (lambda: CampaignFile.open(path, folders),) * 2 + (lambda: read_only(path),):
        with pytest.raises(BadFile, match=f"Cannot open {path.name}: .*{cause}"):
            open_()
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_a_folder_is_refused(path):
    with pytest.raises(BadFile, match="not a file"):
        read_only(path.parent)


def test_random_damage_is_either_refused_or_readable(path):
    rng, sound, readable = random.Random(2), SOUND.read_bytes(), 0
    for _ in range(150):
        at = rng.randrange(len(sound) - 16)
        path.write_bytes(sound[:at] + rng.randbytes(16) + sound[at + 16 :])
        with suppress(BadFile):
            on_disk(path, lambda store: (campaign_in(store), contents(store)))
            readable += 1
    assert 0 < readable < 150
