"""Reading a campaign file into memory, or saying why it cannot be read."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import msgspec

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import migrations
from storyteller_screen.storage.database import APPLICATION_ID, Database
from storyteller_screen.storage.disk import connected
from storyteller_screen.storage.errors import BadFile, cause, sqlite_code

_FOREIGN = "it is not a Storyteller Screen campaign, or its beginning is damaged"
_NOT_DAMAGE = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


def read_campaign(path: Path, before_upgrade: Callable[[Database], object] | None = None) -> Database:
    """A checked copy in this version's format. Nothing is written, except to roll back a crashed transaction."""
    try:
        with ExitStack() as on_failure:
            database = _copy(path)
            on_failure.callback(database.close)
            if database.version < migrations.latest_version():
                if before_upgrade:
                    before_upgrade(database)
                migrations.migrate(database)
            database.check()
            on_failure.pop_all()
            return database
    except Refusal:
        raise
    except OSError as error:
        raise BadFile(path, (error.strerror or str(error)).lower()) from error
    except (sqlite3.Error, msgspec.DecodeError, ValueError, TypeError) as error:
        raise BadFile(path, cause(error) if sqlite_code(error) in _NOT_DAMAGE else "it is damaged") from error


def _copy(path: Path) -> Database:
    if not path.is_file():
        raise BadFile(path, "it is not a file" if path.exists() else f"there is no such file in {path.parent}")
    if not path.stat().st_size:
        raise BadFile(path, "it is empty")
    _glance(path)
    with connected(path) as connection:
        connection.execute("BEGIN")  # one read lock for the checks and the copy
        _check_marks(path, connection)
        return Database(connection).copy()


def _glance(path: Path) -> None:
    """Without locks or recovery, as an ordinary connection would tidy up another program's database."""
    try:
        with connected(path, "mode=ro&immutable=1") as connection:
            _check_marks(path, connection)
    except sqlite3.Error as error:
        if sqlite_code(error) == sqlite3.SQLITE_NOTADB:
            raise BadFile(path, _FOREIGN) from error
        # Anything else may be a transaction that is under way, or that a crash cut short.


def _check_marks(path: Path, connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise BadFile(path, _FOREIGN)
    version = Database(connection).version
    if version > migrations.latest_version():
        raise BadFile(path, f"it was saved by a newer Storyteller Screen (format {version}). Update the app")
    if version < 1:
        raise BadFile(path, "it is damaged")
