"""The file that an open campaign is saved to, and whether it is still ours to write."""

import errno
import os
import sqlite3
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

from storyteller_screen.model.campaign.store import Commit
from storyteller_screen.storage import disk
from storyteller_screen.storage.database import Database
from storyteller_screen.storage.errors import sqlite_code
from storyteller_screen.storage.memory import Memory
from storyteller_screen.storage.pictures import DamagedPicture, bring_in_line, concerns_pictures, read

OUTDATED = -1  # stands for the commits in a file that has to be written afresh
_SWEEP_EVERY = 100  # commits


class ChangedElsewhere(Exception):
    def __init__(self) -> None:
        super().__init__("something else has changed the file, so save this campaign under another name")


class Destination:
    """The file is opened by name for each transaction, as a kept handle would go on writing to a deleted one.

    A stamp in the file says how many of this opening's commits it holds. That settles a commit that reported
    failure but landed, and an earlier copy that has been put back.
    """

    def __init__(self, path: Path, stamp: disk.Stamp, holds: int, *, rescue: bool = False) -> None:
        """`stamp` is the file's now, when it `holds` that many of the commits made in memory.

        A `rescue` copy takes only the pictures that are held in memory, so it is quick and needs little room.
        """
        self.path = path
        self._rescue = rescue
        self._doubts = 0  # about pictures, that have been looked into
        self._sweep_at = 0  # the commit at which pictures that have left the undo history are next dropped
        self._writer = disk.new_writer()
        self._device = path.parent.stat().st_dev
        self._seen = self._look() if holds != OUTDATED else None
        with disk.open_header(path) as header:
            self._found = (stamp, disk.change_counter(header))
        self._found_holding = holds

    @classmethod
    def just_written(cls, path: Path, holds: int, *, rescue: bool = False) -> "Destination":
        with disk.connected(path) as connection:
            stamp = disk.read_stamp(connection)
        return cls(path, stamp, holds, rescue=rescue)

    @property
    def undisturbed(self) -> bool:
        """A cheap test that the file is as it was last seen to be."""
        try:
            return self._seen == self._look()
        except OSError:
            return False

    def owes_pictures(self, memory: Memory) -> bool:
        return not self._rescue and self._doubts != memory.pictures.doubts and bool(memory.pictures.doubted)

    def _look(self) -> tuple[int, ...]:
        facts = self.path.stat()
        return facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns

    def check_writable(self) -> None:
        """The folder counts too, as the journal is made in it."""
        if not all(os.access(place, os.W_OK) for place in (self.path, self.path.parent)):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    def bring_up_to_date(self, memory: Memory, written: int, waiting: Sequence[Commit]) -> int:
        """`waiting` follow the first `written` commits. Returns how many the file now holds."""
        memory.complete()
        if not self.path.exists():
            # An unplugged drive can leave its mount point behind, as an empty folder on another device.
            if self.path.parent.stat().st_dev != self._device:
                raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
            return self._rewrite(memory, replace=False)
        self.check_writable()
        if self._append(memory, written, waiting):
            return written + len(waiting)
        return self._rewrite(memory, replace=True)

    def _append(self, memory: Memory, written: int, waiting: Sequence[Commit]) -> bool:
        """False if the file is too far behind for that, or is better written afresh."""
        with disk.open_header(self.path) as header, disk.connected(self.path) as connection:
            holds = self._begin(connection, header)
            if holds < written:
                return False
            if (missing := waiting[holds - written :]) or self.owes_pictures(memory):
                disk.write_stamp(connection, header, self._writer, holds + len(missing))
                Database(connection).apply(missing)
                if not self._commit(connection, memory, holds + len(missing), missing):
                    return False
            seen = self._look()
            if not os.path.samestat(os.fstat(header.fileno()), self.path.stat()):
                raise ChangedElsewhere
        self._seen, self._device = seen, self.path.parent.stat().st_dev
        return True

    def _commit(self, connection: sqlite3.Connection, memory: Memory, holds: int, commits: Sequence[Commit]) -> bool:
        """With any pictures that belong to it. False if a picture is damaged, or most of the file would be empty."""
        if holds < self._sweep_at and not self.owes_pictures(memory) and not any(map(concerns_pictures, commits)):
            connection.commit()
            return True
        shared, doubts, free_before = memory.pictures, memory.pictures.doubts, _pages(connection, "freelist_count")
        try:
            if self._rescue:
                settled = bring_in_line(connection, shared.held)
            else:
                settled = bring_in_line(connection, shared.spare, shared.doubted)
        except DamagedPicture:
            return False
        if _pages(connection, "freelist_count") > max(free_before, _pages(connection, "page_count") // 2):
            return False
        connection.commit()
        self._note_pictures(memory, settled, doubts, holds)
        return True

    def _note_pictures(self, memory: Memory, settled: set[str], doubts: int, holds: int) -> None:
        self._doubts, self._sweep_at = doubts, holds + _SWEEP_EVERY
        if not self._rescue:
            memory.pictures.reached("file", settled)

    def _begin(self, connection: sqlite3.Connection, header: BinaryIO) -> int:
        """Take the write lock, and find how many commits the file holds."""
        try:
            disk.begin_writing(connection)
            stamp = disk.read_stamp(connection)
        except sqlite3.DatabaseError as error:
            if sqlite_code(error) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):  # the second is "no such table"
                raise ChangedElsewhere from error
            raise
        counter = disk.change_counter(header)
        if (stamp.writer, stamp.counter) == (self._writer, counter):
            return stamp.commits
        if (stamp, counter) == self._found:
            return self._found_holding
        raise ChangedElsewhere

    def _rewrite(self, memory: Memory, *, replace: bool) -> int:
        doubts, source = memory.pictures.doubts, memory.pictures.get
        if self._rescue:
            source = memory.pictures.held
        elif replace:
            source = partial(self._last_chance, memory)
        with memory.snapshot() as (database, commits):
            written = disk.write_whole(database, self.path, self._writer, commits, source, replace=replace)
        self._seen = self._look()
        self._note_pictures(memory, written, doubts, commits)
        return commits

    def _last_chance(self, memory: Memory, digest: str) -> bytes | None:
        """A file that is busy for a moment raises here, rather than be replaced by one without its pictures."""
        with disk.connected(self.path, "mode=ro") as connection:
            return memory.pictures.spare(digest) or read(connection, digest)


def _pages(connection: sqlite3.Connection, count: str) -> int:
    return int(connection.execute(f"PRAGMA {count}").fetchone()[0])
