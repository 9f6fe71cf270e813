"""A campaign in SQLite: the schema, and reading and writing through one connection."""

import sqlite3
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from functools import lru_cache

import msgspec

from storyteller_screen.model.campaign.records import AnyRecord, Line, Picture, Record
from storyteller_screen.model.campaign.store import Commit, LineQuery, UndoStep
from storyteller_screen.storage import history, identity, line_search
from storyteller_screen.storage.pictures import Pictures
from storyteller_screen.storage.tables import CHECKED, LINES, RECORDS, UNDO_STEPS, Table

APPLICATION_ID = int.from_bytes(b"StSc")
FORMAT_VERSION = 2

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE identity (mark BLOB NOT NULL);
CREATE TABLE records (
    kind TEXT NOT NULL, id TEXT NOT NULL, body BLOB NOT NULL, crc INTEGER NOT NULL, PRIMARY KEY (kind, id)
);
CREATE TABLE lines (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, public INTEGER NOT NULL, session INTEGER NOT NULL,
    words TEXT NOT NULL, body BLOB NOT NULL, crc INTEGER NOT NULL
);
CREATE INDEX lines_by_kind ON lines (kind);
CREATE INDEX lines_by_session ON lines (session);
CREATE TABLE line_words (
    first INTEGER PRIMARY KEY, last INTEGER NOT NULL, line_count INTEGER NOT NULL, vocabulary TEXT NOT NULL,
    crc INTEGER NOT NULL
);
CREATE TABLE undo_steps (id INTEGER PRIMARY KEY, undone INTEGER NOT NULL, body BLOB NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE pictures (digest TEXT NOT NULL PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE totals (name TEXT NOT NULL, row_count INTEGER NOT NULL, crc_sum INTEGER NOT NULL);
CREATE TABLE stamp (writer TEXT NOT NULL, commits INTEGER NOT NULL, counter INTEGER NOT NULL);
INSERT INTO identity VALUES (x'');
INSERT INTO totals VALUES {", ".join(f"('{table.name}', 0, 0)" for table in CHECKED)};
INSERT INTO stamp VALUES ('', 0, 0);
"""

_IN_MEMORY = ("identity", "totals", "stamp", *(table.name for table in CHECKED))

_NEWEST = 100  # lines

_encode = msgspec.json.encode
_decode_record = msgspec.json.Decoder(AnyRecord).decode
_decode_line = lru_cache(maxsize=256)(msgspec.json.Decoder(Line).decode)  # several panels read the newest


class Database:
    """The model's `Store`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.pictures = Pictures()
        self._newest: list[tuple[int, Line]] = []  # by falling id; several panels read them at each change

    @classmethod
    def blank(cls) -> "Database":
        """An empty campaign, in memory."""
        database = cls(in_memory())
        database.connection.executescript(_SCHEMA)
        database.set_id(identity.new_id())
        return database

    def copy(self) -> "Database":
        """In memory, with the undo history."""
        copy = Database(in_memory())
        copy.pictures = self.pictures
        try:
            self.connection.backup(copy.connection)
        except BaseException:
            copy.close()
            raise
        return copy

    @classmethod
    def without_pictures(cls, uri: str, newest_lines: int | None = None) -> "Database":
        """A checked copy of a file's other tables. The pages that hold its pictures are never read.

        With `newest_lines`, it has only that much of the journal and no word index, and the rest is not checked.
        """
        with ExitStack() as on_failure:
            copy = cls.blank()
            on_failure.callback(copy.close)
            copy._take_tables(uri, newest_lines)
            if newest_lines:
                LINES.check_rows(copy.connection)
            copy._check_rows((RECORDS, UNDO_STEPS) if newest_lines else CHECKED)
            on_failure.pop_all()
        return copy

    def _take_tables(self, uri: str, newest_lines: int | None) -> None:
        parts = {"lines": f"ORDER BY id DESC LIMIT {newest_lines}", "line_words": "LIMIT 0"} if newest_lines else {}
        self.connection.execute("ATTACH ? AS file", (uri,))
        with self.connection as connection:
            connection.execute("BEGIN")  # one read lock, so that what is checked is what is copied
            version = connection.execute("PRAGMA file.user_version").fetchone()[0]
            if version != FORMAT_VERSION or not self._schema() <= self._schema("file"):
                raise sqlite3.DatabaseError("the tables are not this format's")
            if not newest_lines:
                for table in "sqlite_schema", *_IN_MEMORY:  # the first of them covers the list of free pages
                    _check_integrity(connection, "file", table)
            for table in _IN_MEMORY:
                connection.execute(f"DELETE FROM main.{table}")
                connection.execute(f"INSERT INTO main.{table} SELECT * FROM file.{table} {parts.get(table, '')}")
        self.connection.execute("DETACH file")
        self.set_id(self.campaign_id)

    def close(self) -> None:
        self.connection.close()

    @property
    def version(self) -> int:
        return int(self.connection.execute("PRAGMA user_version").fetchone()[0])

    @property
    def campaign_id(self) -> str:
        if (id_ := identity.stored_id(self.connection)) is None:
            raise sqlite3.DatabaseError("the id does not match its checksum")
        return id_

    def set_id(self, id_: str) -> None:
        with self.connection:
            identity.write_id(self.connection, id_)

    @property
    def fingerprint(self) -> tuple[object, ...]:
        """Equal for two campaigns that hold the same records and journal."""
        return RECORDS.totals(self.connection), LINES.totals(self.connection)

    @property
    def totals(self) -> tuple[object, ...]:
        """Equal for two copies of one file, if nothing was written to it between them."""
        return self.campaign_id, *(table.totals(self.connection) for table in CHECKED)

    def check(self) -> None:
        """Raises unless every page is sound, and every row is there and as it was written."""
        _check_integrity(self.connection)
        try:
            self.set_id(self.campaign_id)
        except sqlite3.OperationalError as error:
            raise sqlite3.DatabaseError("its header forbids writing") from error
        with closing(Database.blank()) as blank:
            if not blank._schema() <= self._schema():
                raise sqlite3.DatabaseError("the tables are not this format's")
        self._check_rows(CHECKED)

    def _check_rows(self, tables: Iterable[Table]) -> None:
        for table in tables:
            table.check(self.connection)
        if not self.connection.execute("SELECT writer, commits, counter FROM stamp").fetchone():
            raise sqlite3.DatabaseError("no stamp")
        self.records()  # a row can match its checksum and still be none that this version reads
        self.next_undo()
        self.next_redo()

    def _schema(self, of: str = "main") -> set[tuple[str, ...]]:
        return set(self.connection.execute(f"SELECT type, name, tbl_name, sql FROM {of}.sqlite_master"))

    def records(self) -> Sequence[Record]:
        return [_decode_record(body) for (body,) in self.connection.execute("SELECT body FROM records")]

    def lines(self, query: LineQuery) -> Sequence[Line]:
        before = int(query.before, 16) if query.before else None
        if query == LineQuery(before=query.before, limit=query.limit):
            newest = self._newest_lines()
            start = 0 if before is None else bisect_right(newest, -before, key=lambda each: -each[0])
            found = [line for _, line in newest[start:][: query.limit]]
            if len(found) == query.limit:
                return found
        tests: list[tuple[str, object]] = [
            ("kind = ?", query.kind),
            ("public = ?", query.public),
            ("session = ?", query.session),
        ]
        if needles := line_search.needles(query.words):
            source, order = "line_words CROSS JOIN lines ON id BETWEEN first AND last", "first DESC, id DESC"
            tests += [("first < ?", before), ("+id < ?", before)]  # the plus leaves the stretch to bound the search
            tests += [(f"instr({column}, ?)", needle) for column in ("vocabulary", "words") for needle in needles]
        else:
            source, order = "lines", "id DESC"
            tests.append(("id < ?", before))
        used = [(test, value) for test, value in tests if value is not None]
        rows = self.connection.execute(
            f"SELECT body FROM {source} WHERE {' AND '.join(test for test, _ in used) or 1} ORDER BY {order} LIMIT ?",
            (*(value for _, value in used), -1 if query.limit is None else query.limit),
        )
        return [_decode_line(body) for (body,) in rows]

    def _newest_lines(self) -> list[tuple[int, Line]]:
        if not self._newest:
            rows = self.connection.execute("SELECT id, body FROM lines ORDER BY id DESC LIMIT ?", (_NEWEST,))
            self._newest = [(id_, _decode_line(body)) for id_, body in rows]
        return self._newest

    def line(self, id_: str) -> Line | None:
        row = self.connection.execute("SELECT body FROM lines WHERE id = ?", (int(id_, 16),)).fetchone()
        return _decode_line(row[0]) if row else None

    def last_line_id(self) -> str:
        return next((line.id for line in self.lines(LineQuery(limit=1))), "")

    def step(self, id_: int) -> UndoStep | None:
        return history.done_step(self.connection, id_)

    def lines_of_step(self, id_: int) -> Sequence[Line]:
        return history.lines_of_step(self.connection, id_)

    def next_undo(self) -> UndoStep | None:
        return history.next_undo(self.connection)

    def next_redo(self) -> UndoStep | None:
        return history.next_redo(self.connection)

    def keep_picture(self, data: bytes) -> None:
        self.pictures.keep(data)

    def picture(self, digest: str) -> bytes | None:
        return self.pictures.get(digest)

    def write(self, commit: Commit) -> None:
        newest = self._newest
        with self.connection:
            self.apply([commit])
        written = {int(line.id, 16): line for edit in commit.edits if isinstance(line := edit.after, Line)}
        if newest and all(id_ > newest[0][0] for id_ in written):  # else they are read again
            self._newest = [*sorted(written.items(), reverse=True), *newest][:_NEWEST]

    def apply(self, commits: Sequence[Commit]) -> None:
        """In the caller's transaction."""
        for commit in commits:
            for edit in commit.edits:
                if edit.after is None:
                    RECORDS.delete(self.connection, "kind = ? AND id = ?", *history.key_of(edit.record))
            self._put([edit.after for edit in commit.edits if edit.after is not None])
            history.remember(self.connection, commit.step, fresh=commit.fresh)

    def fill(self, records: Iterable[Record]) -> None:
        """Outside the undo history, so only before there is one."""
        unique = list({history.key_of(record): self._unloaded(record) for record in records}.values())
        for record in unique:
            check_storable(record)
        with self.connection:
            self._put(unique)

    def _unloaded(self, record: Record) -> Record:
        if isinstance(record, Picture) and record.data:
            self.keep_picture(record.data)
            return msgspec.structs.replace(record, data=b"")
        return record

    def _put(self, records: Sequence[Record]) -> None:
        others = [(*history.key_of(record), _encode(record)) for record in records if not isinstance(record, Line)]
        lines = sorted(_line_row(record) for record in records if isinstance(record, Line))
        self._newest = []
        RECORDS.put(self.connection, others)
        LINES.put(self.connection, lines)
        line_search.index(self.connection, [(id_, words) for id_, _, _, _, words, _ in lines])


def _check_integrity(connection: sqlite3.Connection, of: str = "main", table: str = "") -> None:
    if (verdict := connection.execute(f"PRAGMA {of}.integrity_check({table or 1})").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict)


def check_storable(record: Record) -> None:
    """A value of the wrong type can be written, but the campaign would then never open again."""
    _decode_record(_encode(record))


def in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", uri=True, check_same_thread=False)


def _line_row(line: Line) -> tuple[int, str, int, int, str, bytes]:
    words = line_search.words_of(" ".join((line.text, line.working, line.aside, line.source)))
    return int(line.id, 16), line.kind, int(line.public), int(line.session), words, _encode(line)
