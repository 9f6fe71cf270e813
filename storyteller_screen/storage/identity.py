"""A campaign's id, by which its backups and rescue copies are found wherever its file has gone."""

import hashlib
import os
import re
import sqlite3
from zlib import crc32

ID_LENGTH = 12  # hexadecimal digits

_MARK = re.compile(rb"StSc-id:([0-9a-f]{%d}):([0-9a-f]{8})" % ID_LENGTH)


def new_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


def write_id(connection: sqlite3.Connection, id_: str) -> None:
    """With a label and a checksum of its own, so that it can be picked out of a file that SQLite cannot read."""
    mark = b"StSc-id:%s:%08x" % (id_.encode(), crc32(id_.encode()))
    connection.execute("UPDATE identity SET mark = ?", (mark,))


def id_among(data: bytes) -> str | None:
    return next((id_.decode() for id_, crc in _MARK.findall(data) if crc32(id_) == int(crc, 16)), None)


def stored_id(connection: sqlite3.Connection) -> str | None:
    row = connection.execute("SELECT CAST(mark AS BLOB) FROM identity").fetchone()
    return id_among(row[0] or b"") if row else None


def format_1_id(connection: sqlite3.Connection) -> str | None:
    """Format 1 stores none. The microsecond of its first journal line is the same in a file and in its backups."""
    (first,) = connection.execute("SELECT min(id) FROM lines").fetchone()
    return None if first is None else hashlib.sha256(str(first).encode()).hexdigest()[:ID_LENGTH]
