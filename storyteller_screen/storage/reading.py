"""Reading a campaign file into memory, or saying why it cannot be read."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import identity
from storyteller_screen.storage.database import APPLICATION_ID, FORMAT_VERSION, Database
from storyteller_screen.storage.disk import connected, picture_in, uri_of
from storyteller_screen.storage.errors import DAMAGE, BadFile, Damaged, cause, is_damage, sqlite_code
from storyteller_screen.storage.tables import LINES

with on_first_use():
    from storyteller_screen.storage import migrations

RECENT_LINES = 2000  # several long evenings
_FOREIGN = "it is not a Storyteller Screen campaign, or its beginning is damaged"
_UNTOUCHED = "mode=ro&immutable=1"
_ID_WITHIN = 2**20  # bytes from the start; it is on the second page
_MOST_FREE = 1000  # pages; more were pictures once, and are not worth copying


def read_campaign(path: Path, before_upgrade: Callable[[Database, str], object] | None = None) -> Database:
    """A checked copy in this version's format. Nothing is written, except to roll back a crashed transaction.

    `before_upgrade` is given a sound campaign of an older format as it was, and its id.
    """
    with _refusing(path), ExitStack() as on_failure:
        database = _copy(path)
        on_failure.callback(database.close)
        if database.version < FORMAT_VERSION:
            with closing(database) as old:
                database = migrations.from_format_1(old.connection)
                on_failure.callback(database.close)
                database.check()
                if before_upgrade:
                    before_upgrade(old, database.campaign_id)
        database.pictures.in_file = partial(picture_in, path)
        on_failure.pop_all()
    return database


def read_recent(path: Path) -> Database | None:
    """A checked copy of all but a long journal's older lines. None if there are none, or anything is amiss."""
    with suppress(BadFile), _refusing(path):
        _glance(path)
        with connected(path) as connection:
            totals = LINES.totals(connection)
        if totals and totals[0] > RECENT_LINES:
            return Database.without_pictures(uri_of(path), RECENT_LINES)
    return None


def read_rest(path: Path, recent: Database) -> Callable[[], Database]:
    """How to read the whole campaign later, and know that it is the one that `recent` is a part of."""
    totals = recent.totals

    def read() -> Database:
        if (whole := read_campaign(path)).totals != totals:
            whole.close()
            raise BadFile(path, "something else changed it while it was being opened")
        return whole

    return read


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except OSError as error:
        raise BadFile(path, (error.strerror or str(error)).lower()) from error
    except DAMAGE as error:
        raise Damaged(path) if is_damage(error) else BadFile(path, cause(error)) from error


def read_id(path: Path) -> str | None:
    """The campaign's id, if any trace of it is left. Nothing is written."""
    with suppress(*DAMAGE), connected(path, _UNTOUCHED) as connection:
        old = Database(connection).version == 1
        return identity.format_1_id(connection) if old else identity.stored_id(connection)
    return _id_in_bytes(path)


def _id_in_bytes(path: Path) -> str | None:
    with suppress(OSError), path.open("rb") as file:
        return identity.id_among(file.read(_ID_WITHIN))
    return None


def _foreign(path: Path) -> BadFile:
    return Damaged(path) if _id_in_bytes(path) else BadFile(path, _FOREIGN)


def _copy(path: Path) -> Database:
    """Checked, unless it is of an older format."""
    _glance(path)
    with connected(path) as connection:
        connection.execute("BEGIN")  # one read lock for the checks and the copy
        _check_marks(path, connection)
        whole = Database(connection).version < FORMAT_VERSION or not _has_room_for_pictures(connection)
        copy = Database(connection).copy() if whole else None
    if copy is None:
        return Database.without_pictures(uri_of(path))
    with ExitStack() as on_failure:
        on_failure.callback(copy.close)
        if copy.version == FORMAT_VERSION:
            copy.check()
        on_failure.pop_all()
    return copy


def _has_room_for_pictures(connection: sqlite3.Connection) -> bool:
    """Otherwise all its pages are copied, which is quicker and checks more."""
    with suppress(*DAMAGE):
        holds_any = connection.execute("SELECT 1 FROM pictures NOT INDEXED LIMIT 1").fetchone()
        return bool(holds_any or connection.execute("PRAGMA freelist_count").fetchone()[0] > _MOST_FREE)
    return True


def _glance(path: Path) -> None:
    """Without locks or recovery, as an ordinary connection would tidy up another program's database."""
    if not path.is_file():
        raise BadFile(path, "it is not a file" if path.exists() else f"there is no such file in {path.parent}")
    if not path.stat().st_size:
        raise BadFile(path, "it is empty")
    try:
        with connected(path, _UNTOUCHED) as connection:
            _check_marks(path, connection)
    except sqlite3.Error as error:
        if sqlite_code(error) == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from error
        # Anything else may be a transaction that is under way, or that a crash cut short.


def _check_marks(path: Path, connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise _foreign(path)
    version = Database(connection).version
    if version > FORMAT_VERSION:
        raise BadFile(path, f"it was saved by a newer Storyteller Screen (format {version}). Update the app")
    if version < 1:
        raise Damaged(path)
