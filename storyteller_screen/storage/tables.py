"""Tables whose rows carry a checksum, and whose totals tell when a row has vanished."""

import sqlite3
from collections.abc import Sequence
from typing import Any
from zlib import crc32

import msgspec
from msgspec import Struct

Row = Sequence[Any]

_pack = msgspec.msgpack.Encoder().encode


def checksum(row: Row) -> int:
    """Of every column's type and value."""
    return crc32(_pack(row))


class Table(Struct, frozen=True):
    """Its first columns are its key, and its last is `crc`, which the rows handed in here are without."""

    name: str
    key: tuple[str, ...]

    def put(self, connection: sqlite3.Connection, rows: Sequence[Row]) -> None:
        """Each replaces any row of its key. No two of them have the same key."""
        if not rows:
            return
        find = f"SELECT crc FROM {self.name} WHERE {' AND '.join(f'{column} = ?' for column in self.key)}"
        replaced = [crc for row in rows for (crc,) in connection.execute(find, row[: len(self.key)])]
        sealed = [(*row, checksum(row)) for row in rows]
        connection.executemany(f"INSERT OR REPLACE INTO {self.name} VALUES ({'?, ' * len(rows[0])}?)", sealed)
        self._count(connection, len(rows) - len(replaced), sum(row[-1] for row in sealed) - sum(replaced))

    def delete(self, connection: sqlite3.Connection, where: str, *values: object) -> None:
        if gone := [crc for (crc,) in connection.execute(f"SELECT crc FROM {self.name} WHERE {where}", values)]:
            connection.execute(f"DELETE FROM {self.name} WHERE {where}", values)
            self._count(connection, -len(gone), -sum(gone))

    def totals(self, connection: sqlite3.Connection) -> tuple[int, int] | None:
        """How many rows it should have, and the sum of their checksums."""
        query = "SELECT row_count, crc_sum FROM totals WHERE name = ?"
        totals: tuple[int, int] | None = connection.execute(query, (self.name,)).fetchone()
        return totals

    def check(self, connection: sqlite3.Connection) -> None:
        if self.check_rows(connection) != self.totals(connection):
            raise sqlite3.DatabaseError(f"{self.name} does not match its totals")

    def check_rows(self, connection: sqlite3.Connection) -> tuple[int, int]:
        """Those that are there, whose totals it gives."""
        count = total = 0
        for row in connection.execute(f"SELECT * FROM {self.name}"):
            if crc32(_pack(row[:-1])) != row[-1]:
                raise sqlite3.DatabaseError(f"a row of {self.name} does not match its checksum")
            count, total = count + 1, total + row[-1]
        return count, total

    def _count(self, connection: sqlite3.Connection, rows: int, crcs: int) -> None:
        update = "UPDATE totals SET row_count = row_count + ?, crc_sum = crc_sum + ? WHERE name = ?"
        connection.execute(update, (rows, crcs, self.name))


RECORDS = Table("records", ("kind", "id"))
LINES = Table("lines", ("id",))
LINE_WORDS = Table("line_words", ("first",))
UNDO_STEPS = Table("undo_steps", ("id",))
CHECKED = (RECORDS, LINES, LINE_WORDS, UNDO_STEPS)
