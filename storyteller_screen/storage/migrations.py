"""Bringing a campaign of an older format up to this version's."""

import sqlite3
from collections.abc import Callable

from storyteller_screen.storage.database import Database

# The first takes format 1 to 2, and so on. With each new one, raise FORMAT_VERSION and add a fixture: see
# tests/storage/specimen.py. They run in memory, so one that fails leaves the file as it was.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = []


def latest_version() -> int:
    return 1 + len(MIGRATIONS)


def migrate(database: Database) -> None:
    for version, migration in enumerate(MIGRATIONS[database.version - 1 :], database.version + 1):
        with database.connection as connection:
            # The undo history holds records in their old shape.
            connection.execute("DELETE FROM changes")
            migration(connection)
            connection.execute(f"PRAGMA user_version = {version}")
