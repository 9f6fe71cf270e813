"""An open campaign: read and changed in memory, with every change saved to its file by another thread."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from storyteller_screen.model.campaign.records import Record
from storyteller_screen.model.campaign.store import Commit
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import backups, disk, identity, rescue
from storyteller_screen.storage.database import Database
from storyteller_screen.storage.destination import OUTDATED, Destination
from storyteller_screen.storage.folders import SUFFIX, Folders
from storyteller_screen.storage.lock import Lock
from storyteller_screen.storage.memory import Memory
from storyteller_screen.storage.picture_backups import backed_up
from storyteller_screen.storage.pictures import concerns_pictures
from storyteller_screen.storage.reading import read_campaign, read_recent, read_rest
from storyteller_screen.storage.saver import Saver, SaveStatus

__all__ = ["SUFFIX", "CampaignFile", "SaveStatus", "read_only"]

CLOSING_PATIENCE = 10.0  # seconds, for a drive that does not answer at all
_DATA_FOLDER_PATIENCE = 60.0  # seconds; the rescue copy is the last chance, so it is given longer

_log = logging.getLogger(__name__)


def read_only(path: Path) -> Database:
    """A snapshot in memory, which the caller closes. The campaign may be open elsewhere."""
    return read_campaign(path.resolve())


class CampaignFile(Memory):
    """The model's `Store`. Use it from one thread."""

    def __init__(
        self,
        database: Database,
        destination: Destination,
        lock: Lock,
        folders: Folders,
        read_whole: Callable[[], Database] | None = None,
    ) -> None:
        super().__init__(database, read_whole)
        self.on_status: Callable[[], None] | None = None  # called from any thread
        self._folders = folders
        self.closed = False
        self._carry_on_in(destination, lock)

    @classmethod
    def open(cls, path: Path, folders: Folders, *, recent_first: bool = False) -> "CampaignFile":
        """Raises `BadFile` or `AlreadyOpen`, or a plain `Refusal` if an older format cannot be backed up.

        With `recent_first`, a long journal's older lines are read and checked for the first backup, or when wanted
        if that is sooner. If that fails, `on_status` is called with `refusal` set, and the file is left as it was.
        """
        path = path.resolve()
        upgrades: list[backups.Backup] = []
        with ExitStack() as on_failure:
            lock = Lock(path, folders)
            on_failure.callback(lock.release)
            recent = read_recent(path) if recent_first else None
            database = recent or read_campaign(
                path, lambda old, id_: upgrades.append(backups.take_before_upgrade(old, path, id_, folders))
            )
            on_failure.callback(database.close)
            _make_one_file(path)
            destination = Destination(path, disk.read_stamp(database.connection), OUTDATED if upgrades else 0)
            on_failure.pop_all()
        return cls(database, destination, lock, folders, read_rest(path, recent) if recent else None)

    @classmethod
    def create(cls, path: Path, folders: Folders, records: Iterable[Record] = ()) -> "CampaignFile":
        """With no undo history. It never overwrites."""
        with ExitStack() as on_failure:
            database = Database.blank()
            on_failure.callback(database.close)
            database.fill(records)
            destination, lock = _move_in(database, 0, path, folders)
            on_failure.pop_all()
        return cls(database, destination, lock, folders)

    @property
    def status(self) -> SaveStatus:
        return self._saver.status

    @property
    def rescue_status(self) -> SaveStatus:
        """That of the rescue copy, which there is only while saving fails."""
        return self._rescuer.status

    def rescue_problem(self, timeout: float) -> str:
        """Try now to have every change in this file or a rescue copy. Empty if it is, or else a sentence."""
        self._rescuer.flush(timeout)
        rescued = self.rescue_status
        return "" if rescued.saved or self.status.saved else rescued.problem or "The rescue copy is not written yet."

    def earlier_rescues(self) -> list[backups.Backup]:
        """Work that an earlier opening could not save, and that is not in this file. Ask before changing anything."""
        found = rescue.rescues_of(self.path, self._folders, self.campaign_id)
        return [each for each in found if not rescue.remove_if_equal(each, self)]

    def write(self, commit: Commit) -> None:
        self._saver.write(commit, super().write)
        self._rescuer.note(commit)
        if concerns_pictures(commit):
            self._keeper.pictures.wake()

    def flush(self, timeout: float) -> bool:
        """Try now, and say whether everything is saved. It returns as soon as that attempt has failed."""
        return self.status.saved if self.closed else self._saver.flush(timeout)

    def save_as(self, path: Path) -> None:
        """Write everything to a new file, and carry on in that. If it is refused, nothing has changed."""
        if path.resolve() == self.path:
            if not self.flush(CLOSING_PATIENCE):
                raise Refusal(self.status.problem or f"{path.name} is still being written.")
            return
        with self.snapshot() as (database, commits):
            destination, lock = _move_in(database, commits, path, self._folders)
        self._leave(patience=1, superseded=True)
        self._carry_on_in(destination, lock)
        self._tell_status()

    def copy_to(self, path: Path) -> None:
        """A duplicate, with the undo history and an id of its own. It never overwrites."""
        with self.snapshot() as (database, _):
            database.set_id(identity.new_id())
            disk.write_new(database, path, self.picture)

    def back_up(self) -> backups.Backup:
        """Now, besides the automatic ones. Raises `Refusal` if it cannot."""
        return self._keeper.back_up()

    def close(self) -> None:
        """Makes one last attempt to save, and a last backup. What is still unsaved is left in a rescue copy."""
        if not self.closed:
            self.closed, self.on_status = True, None
            self._leave(CLOSING_PATIENCE, superseded=False)
            super().close()

    def _carry_on_in(self, destination: Destination, lock: Lock) -> None:
        self.path = destination.path
        self._lock = lock
        self.pictures.in_file = partial(disk.picture_in, self.path)
        self.pictures.elsewhere = [partial(backed_up, self._folders)]
        self._saver = Saver(self, destination, self._on_saver_status)
        self._rescuer = rescue.Rescuer(self, self._saver, self.path, self._folders, self._tell_status)
        self._saver.start()
        self._keeper = backups.BackupKeeper(self, self.path, self._folders)

    def _leave(self, patience: float, *, superseded: bool) -> None:
        self._saver.stop(patience)
        self._rescuer.stop(_DATA_FOLDER_PATIENCE, superseded=superseded)
        self._keeper.stop(patience)
        self._lock.release()

    def _on_saver_status(self) -> None:
        status = self._saver.status
        if status.saved or status.problem:  # a change that has only just been made is nothing to rescue
            self._rescuer.wake()
        self._tell_status()

    def _tell_status(self) -> None:
        try:
            if listener := self.on_status:
                listener()
        except Exception:  # a faulty listener must neither stop the saver nor undo a change
            _log.exception("Cannot report the save status")


def _move_in(database: Database, commits: int, path: Path, folders: Folders) -> tuple[Destination, Lock]:
    path = path.resolve()
    with ExitStack() as on_failure:
        lock = Lock(path, folders)
        on_failure.callback(lock.release)
        written = disk.write_new(database, path, database.picture)
        destination = Destination.just_written(path, commits)
        database.pictures.reached("file", written)
        on_failure.pop_all()
    return destination, lock


def _make_one_file(path: Path) -> None:
    """A database browser may have left it in write-ahead mode, or a crash left an unused journal beside it."""
    with suppress(sqlite3.Error), disk.connected(path) as connection:
        connection.execute("PRAGMA journal_mode = PERSIST")
        connection.execute("PRAGMA journal_mode = DELETE")  # leaving PERSIST deletes the journal, under SQLite's locks
