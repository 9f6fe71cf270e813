"""Campaign files on the disk: connecting to one, its stamp, and writing a whole one."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from msgspec import Struct

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import pictures
from storyteller_screen.storage.database import Database
from storyteller_screen.storage.errors import cause
from storyteller_screen.storage.pictures import Source

PARTIAL = ".partial"
PATIENCE = 5  # seconds to wait for another program that is using the file
_COUNTER_OFFSET = 24


class Stamp(Struct, frozen=True):
    """Written with every transaction, to tell later whether the file is still as its writer left it."""

    writer: str  # random, for each opening
    commits: int  # how many of that writer's the file holds
    counter: int  # SQLite's change counter, which any other program's writing moves on


@contextmanager
def connected(path: Path, options: str = "mode=rw") -> Iterator[sqlite3.Connection]:
    """It never makes a file, and it reads one that is read-only."""
    with closing(sqlite3.connect(uri_of(path, options), timeout=PATIENCE, uri=True)) as connection:
        yield connection


def uri_of(path: Path, options: str = "mode=rw") -> str:
    # Not Path.as_uri: that makes a Windows share's server the URI's host, which SQLite refuses.
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def picture_in(path: Path, digest: str) -> bytes | None:
    """None if it is damaged or missing, or the file is out of reach."""
    with suppress(sqlite3.Error), connected(path, "mode=ro") as connection:
        return pictures.read(connection, digest)
    return None


def begin_writing(connection: sqlite3.Connection) -> None:
    # EXTRA is FULL, and also syncs the folder when the journal is deleted, which is the moment of commit.
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("BEGIN IMMEDIATE")


def open_header(path: Path) -> BinaryIO:
    """Close this only after any connection to the file: on POSIX, closing it drops the connection's locks."""
    return path.open("rb", buffering=0)


def change_counter(header: BinaryIO) -> int:
    header.seek(_COUNTER_OFFSET)
    return int.from_bytes(header.read(4))


def read_stamp(connection: sqlite3.Connection) -> Stamp:
    return Stamp(*connection.execute("SELECT writer, commits, counter FROM stamp").fetchone())


def write_stamp(connection: sqlite3.Connection, header: BinaryIO, writer: str, commits: int) -> None:
    counter_once_committed = (change_counter(header) + 1) % 2**32
    connection.execute(
        "UPDATE stamp SET writer = ?, commits = ?, counter = ?", (writer, commits, counter_once_committed)
    )


def new_writer() -> str:
    return os.urandom(8).hex()


def partial_beside(path: Path) -> Path:
    """A name under which to write it, until it is whole."""
    return path.with_name(f".{os.urandom(6).hex()}{PARTIAL}")


def write_whole(
    database: Database, path: Path, writer: str, commits: int, source: Source | None, *, replace: bool = False
) -> set[str]:
    """The file appears complete or not at all. It has the pictures that `source` could supply, which this gives."""
    partial = partial_beside(path)
    partial.touch(exist_ok=False)
    try:
        with open_header(partial) as header, connected(partial) as connection:
            connection.execute("PRAGMA journal_mode = OFF")
            database.connection.backup(connection)
            begin_writing(connection)
            write_stamp(connection, header, writer, commits)
            written = pictures.bring_in_line(connection, source) if source else set()
            connection.commit()
        if replace:
            shutil.copymode(path, partial)
        elif os.path.lexists(path):
            raise FileExistsError("a file of that name is already there")
        # A journal left by an earlier file of this name would be played into this one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    sync_folder(path.parent)
    return written


def write_new(database: Database, path: Path, source: Source | None) -> set[str]:
    """Makes the folder if need be, and never overwrites."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return write_whole(database, path.absolute(), new_writer(), 0, source)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"Cannot write {path.name}: {cause(error)}.") from error


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives have no such thing
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
