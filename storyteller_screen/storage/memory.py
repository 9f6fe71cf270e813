"""The open campaign in memory, shared between the window and the threads that save it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from storyteller_screen.model.campaign.records import Line, Record
from storyteller_screen.model.campaign.store import Commit, LineQuery, UndoStep
from storyteller_screen.storage import pictures
from storyteller_screen.storage.database import Database, check_storable
from storyteller_screen.storage.errors import BadFile


class Memory:
    """A `Store` that other threads can take snapshots of. Its guard is never held while the disk is used."""

    def __init__(self, database: Database, read_whole: Callable[[], Database] | None = None) -> None:
        """With `read_whole`, the `database` lacks the journal's older lines until `complete`."""
        self._database, self._read_whole = database, read_whole
        self._completing = threading.Lock()
        self.refusal: BadFile | None = None  # why the whole could not be read
        self._guard = threading.Lock()
        self.commits = 0  # since it was opened
        self.campaign_id = database.campaign_id
        self.pictures = database.pictures

    def complete(self) -> None:
        """Read and check the rest, or raise `BadFile`. Nothing is changed, saved or backed up before this."""
        with self._completing:
            if self._read_whole and not self.refusal:
                try:
                    whole = self._read_whole()
                except BadFile as refusal:
                    self.refusal = refusal
                    self._tell_status()
                else:
                    whole.pictures = self.pictures
                    with self._guard, closing(self._database):
                        self._database, self._read_whole = whole, None
            if self.refusal:
                raise self.refusal

    def _tell_status(self) -> None:
        """For whatever shows the campaign."""

    @property
    def fingerprint(self) -> tuple[object, ...]:
        self.complete()
        with self._guard:
            return self._database.fingerprint

    def records(self) -> Sequence[Record]:
        with self._guard:
            return self._database.records()

    def lines(self, query: LineQuery) -> Sequence[Line]:
        with self._guard:
            found = self._database.lines(query)
            if not self._read_whole or len(found) == query.limit:
                return found
        self.complete()
        return self.lines(query)

    def line(self, id_: str) -> Line | None:
        with self._guard:
            found = self._database.line(id_)
            if not self._read_whole or found:
                return found
        self.complete()
        return self.line(id_)

    def last_line_id(self) -> str:
        with self._guard:
            return self._database.last_line_id()

    def step(self, id_: int) -> UndoStep | None:
        with self._guard:
            return self._database.step(id_)

    def lines_of_step(self, id_: int) -> Sequence[Line]:
        with self._guard:
            return self._database.lines_of_step(id_)

    def next_undo(self) -> UndoStep | None:
        with self._guard:
            return self._database.next_undo()

    def next_redo(self) -> UndoStep | None:
        with self._guard:
            return self._database.next_redo()

    def keep_picture(self, data: bytes) -> None:
        self.pictures.keep(data)

    def picture(self, digest: str) -> bytes | None:
        return self.pictures.get(digest)

    def needed_pictures(self) -> set[str]:
        with self._guard:
            return pictures.needed(self._database.connection)

    def write(self, commit: Commit) -> None:
        self.complete()
        for edit in commit.edits:
            check_storable(edit.record)
        with self._guard:
            self._database.write(commit)
            self.commits += 1

    @contextmanager
    def snapshot(self) -> Iterator[tuple[Database, int]]:
        """A private copy, and how many commits it holds."""
        self.complete()
        with self._guard:
            copy, commits = self._database.copy(), self.commits
        with closing(copy):
            yield copy, commits

    def close(self) -> None:
        with self._guard:
            self._database.close()
