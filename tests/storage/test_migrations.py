import shutil
import sqlite3
from contextlib import closing
from typing import get_args

import pytest

from storyteller_screen.exchange.campaign_json import read_json
from storyteller_screen.model.records import AnyRecord, Character
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import migrations
from storyteller_screen.storage.backups import backups_of
from storyteller_screen.storage.database import FORMAT_VERSION
from storyteller_screen.storage.errors import BadFile
from tests.storage.specimen import FIXTURES, campaign_in, contents
from tests.storage.watching import LONG, on_disk, say


def version_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def renaming(old, new):
    return lambda connection: connection.execute("UPDATE records SET body = replace(body, ?, ?)", (old, new))


def names(store):
    return [character.name for character in campaign_in(store).all(Character)]


@pytest.fixture
def old(path, monkeypatch):
    """A file that is two formats behind. The second migration only has an effect after the first."""
    later = [renaming("Oren", "Orin"), renaming("Orin", "Orrin")]
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, *later])
    return shutil.copy(FIXTURES / f"format-{FORMAT_VERSION}.storyteller", path)


def test_there_is_a_migration_to_each_version():
    assert migrations.latest_version() == FORMAT_VERSION


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_file_and_an_export_of_every_version_open(opened, path, version):
    fixture = FIXTURES / f"format-{version}.storyteller"
    assert version_of(shutil.copy(fixture, path)) == version
    file = opened(path)
    records, lines = contents(file)
    assert (campaign_in(file).settings.name, names(file)) == ("Соль & Iron", ["Oren", "Wolf"])
    assert sorted(map(repr, read_json(fixture.with_suffix(".json")))) == sorted(map(repr, [*records.values(), *lines]))
    say(file, "Play goes on")
    assert file.flush(LONG)


def test_the_latest_fixture_holds_every_kind_of_record():
    records, lines = on_disk(FIXTURES / f"format-{FORMAT_VERSION}.storyteller", contents)
    assert set(map(type, [*records.values(), *lines])) == set(get_args(AnyRecord))


def test_migrations_run_in_order_after_a_backup(old, opened, folders):
    file = opened(old)
    say(file, "Play goes on")
    assert file.flush(LONG)
    assert (version_of(old), on_disk(old, names)) == (FORMAT_VERSION + 2, ["Orrin", "Wolf"])
    assert on_disk(old)[-1] == "Play goes on"
    assert version_of(backups_of(old, folders)[-1].path) == FORMAT_VERSION


def test_an_upgrade_clears_the_undo_history(old, opened):
    file = opened(old)
    assert (file.next_undo(), file.next_redo()) == (None, None)


def test_reading_an_old_file_upgrades_only_the_snapshot(old):
    assert (on_disk(old, names), version_of(old)) == (["Orrin", "Wolf"], FORMAT_VERSION)


def test_a_failing_migration_leaves_the_file_as_it_was(old, opened):
    before = old.read_bytes()
    migrations.MIGRATIONS.append(lambda connection: connection.execute("DROP TABLE dragons"))
    with pytest.raises(BadFile):
        opened(old)
    assert old.read_bytes() == before


def test_without_a_backup_there_is_no_upgrade(old, opened, folders):
    folders.data.write_text("in the way")
    with pytest.raises(Refusal, match="needs a backup"):
        opened(old)
    assert version_of(old) == FORMAT_VERSION
