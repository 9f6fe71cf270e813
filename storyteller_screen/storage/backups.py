"""Backups: taking them, thinning them by age, finding and restoring them."""

import logging
import re
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import disk
from storyteller_screen.storage.database import Database
from storyteller_screen.storage.folders import SUFFIX, Folders, free_path, label_of
from storyteller_screen.storage.memory import Memory
from storyteller_screen.storage.reading import read_campaign

FIRST_AFTER = 0.5  # seconds, in which the window has the campaign to itself
EVERY = 10 * 60.0
# The newest backup is kept from each of the last so many moments, hours, days and months that have one. Counting only
# those means that a campaign picked up after a year does not lose all its backups at once.
KEPT = {"%Y%m%d%H%M%S%f": 6, "%Y%m%d%H": 8, "%Y%m%d": 14, "%Y%m": 24}

_MOMENT = "%Y-%m-%d %H.%M.%S.%f"
_BEFORE_UPGRADE = " before upgrade"

_log = logging.getLogger(__name__)


class Backup(Struct, frozen=True):
    path: Path
    when: datetime  # aware, in local time


def backups_of(path: Path, folders: Folders) -> list[Backup]:
    """Newest first. They are found by where the campaign file is or was, so it may be damaged or gone."""
    found = []
    for file in (folders.backups / label_of(path)).glob(f"*{SUFFIX}"):
        with suppress(ValueError):  # somebody's own file
            when = datetime.strptime(file.stem.removesuffix(_BEFORE_UPGRADE), _MOMENT)
            found.append(Backup(file, when.replace(tzinfo=UTC).astimezone()))
    return sorted(found, key=lambda backup: backup.when, reverse=True)


def restore(backup: Backup, folders: Folders) -> Path:
    """As a new campaign file. Nothing is replaced."""
    name = re.sub(r"-[0-9a-f]+$", "", backup.path.parent.name)
    path = free_path(folders.campaigns, f"{name[:36]} from {backup.when:%Y-%m-%d %H.%M}")
    with closing(read_campaign(backup.path)) as database:
        disk.write_new(database, path)
    return path


def take_before_upgrade(database: Database, path: Path, folders: Folders) -> Backup:
    """It is never thinned out."""
    try:
        return _take(database, path, folders, _BEFORE_UPGRADE)
    except Refusal as refusal:
        raise Refusal(f"{path.name} has an older format, and needs a backup before its upgrade. {refusal}") from refusal


def _take(database: Database, path: Path, folders: Folders, remark: str = "") -> Backup:
    now = datetime.now(UTC)
    name = f"{now:{_MOMENT}}{remark}{SUFFIX}"
    backup = Backup(folders.backups / label_of(path) / name, now.astimezone())
    disk.write_new(database, backup.path)
    return backup


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """Of these, newest first, the ones that thinning removes."""
    kept = {backup for backup in backups if backup.path.stem.endswith(_BEFORE_UPGRADE)}
    for period, count in KEPT.items():
        newest: dict[str, Backup] = {}
        for backup in backups:
            newest.setdefault(f"{backup.when:{period}}", backup)
        kept.update(list(newest.values())[:count])
    return [backup for backup in backups if backup not in kept]


class BackupKeeper:
    """Backs up from memory, so that the evening is kept even while the campaign's own drive is away."""

    def __init__(self, memory: Memory, path: Path, folders: Folders) -> None:
        self._memory, self._path, self._folders = memory, path, folders
        self._backed_up: int | None = None  # the commits in the last one
        self._one_at_a_time = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, name="backups", daemon=True)
        self._thread.start()

    def back_up(self) -> Backup:
        with self._one_at_a_time:
            with self._memory.snapshot() as (database, commits):
                backup = _take(database, self._path, self._folders)
            self._backed_up = commits
            self._thin(backup)
        return backup

    def stop(self, timeout: float) -> None:
        """After a last backup, if anything has changed."""
        self._stopping.set()
        self._thread.join(timeout)

    def _thin(self, latest: Backup) -> None:
        # If the laptop's clock was set back, the latest is not the newest.
        old = [backup.path for backup in surplus(backups_of(self._path, self._folders)) if backup.path != latest.path]
        for path in *old, *latest.path.parent.glob(f".*{disk.PARTIAL}"):
            with suppress(OSError):
                path.unlink()

    def _work(self) -> None:
        pause = FIRST_AFTER
        while not self._stopping.wait(pause):
            self._back_up_changes()
            pause = EVERY
        self._back_up_changes()

    def _back_up_changes(self) -> None:
        try:
            if self._backed_up != self._memory.commits:
                self.back_up()
        except Exception:  # a failing backup never disturbs play
            _log.warning("Cannot back up %s", self._path, exc_info=True)
