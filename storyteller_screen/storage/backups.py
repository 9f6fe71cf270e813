"""Backups: taking them, thinning them, finding and restoring them."""

import logging
import re
import threading
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from msgspec import Struct

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import copy_folders, disk, identity
from storyteller_screen.storage.database import Database
from storyteller_screen.storage.errors import BadFile
from storyteller_screen.storage.folders import SUFFIX, Folders, free_path
from storyteller_screen.storage.memory import Memory
from storyteller_screen.storage.picture_backups import PictureKeeper, backed_up
from storyteller_screen.storage.reading import read_campaign, read_id

FIRST_AFTER = 0.5  # seconds, in which the window has the campaign to itself
EVERY = 10 * 60.0
LATEST = 6  # backups that are always kept
# The last backup is also kept from each of the last so many hours, days and months that have one. Counting only
# those means that a campaign picked up after a year does not lose all its backups at once.
KEPT = {"%Y%m%d%H": 8, "%Y%m%d": 14, "%Y%m": 24}
BEFORE_UPGRADE, DECLINED = " before upgrade", " declined rescue"  # a backup with either remark is never thinned

_MOMENT = "%Y-%m-%d %H.%M.%S.%f"
_NAME = re.compile(rf"(\S+ \S+)(?: no\. ([0-9]+))?(?:{BEFORE_UPGRADE}|{DECLINED})?")

_log = logging.getLogger(__name__)


class Backup(Struct, frozen=True):
    """A campaign file in the data folder, whose pictures are kept beside it. A rescue copy is one too."""

    path: Path
    when: datetime  # aware, in local time
    number: int = 0  # in order of taking, whatever the clock said; 0 for those of format 1


def backups_of(path: Path, folders: Folders, campaign_id: str | None = None) -> list[Backup]:
    """Last taken first. The campaign's file may have been moved, or be damaged or gone."""
    return backups_in(copy_folders.folders_of(folders.backups, path, folders, campaign_id))


def backups_in(places: Iterable[Path]) -> list[Backup]:
    found = []
    for file in (file for place in places for file in place.glob(f"*{SUFFIX}")):
        if name := _NAME.fullmatch(file.stem):
            with suppress(ValueError):  # somebody's own file
                when = datetime.strptime(name[1], _MOMENT).replace(tzinfo=UTC).astimezone()
                found.append(Backup(file, when, int(name[2] or 0)))
    return sorted(found, key=lambda backup: (backup.number, backup.when), reverse=True)


def last_good_backup(path: Path, folders: Folders) -> Backup | None:
    """The last one that passes every check. Those of another campaign that once had this path come second."""
    campaign_id = read_id(path)
    found = backups_of(path, folders, campaign_id)
    for backup in sorted(found, key=lambda backup: bool(campaign_id) and read_id(backup.path) != campaign_id):
        with suppress(BadFile), closing(read_campaign(backup.path)):
            return backup
    return None


def restore(backup: Backup, folders: Folders, called: str = "from") -> Path:
    """As a new campaign, with an id of its own. Nothing is replaced."""
    name = copy_folders.campaign_name(backup.path.parent)
    path = free_path(folders.campaigns, f"{name[:36]} {called} {backup.when:%Y-%m-%d %H.%M}")
    with closing(read_campaign(backup.path)) as database:
        database.set_id(identity.new_id())
        original = copy_folders.noted_place(backup.path.parent) or backup.path
        database.pictures.elsewhere = partial(backed_up, folders), partial(disk.picture_in, original)
        disk.write_new(database, path, database.pictures.get)
    return path


def take_before_upgrade(old: Database, path: Path, campaign_id: str, folders: Folders) -> Backup:
    try:
        return _take(old, path, campaign_id, folders, BEFORE_UPGRADE)
    except Refusal as refusal:
        raise Refusal(f"{path.name} has an older format, and needs a backup before its upgrade. {refusal}") from refusal


def next_in(root: Path, path: Path, campaign_id: str, remark: str = "") -> Backup:
    """Where this campaign's next copy goes."""
    earlier = backups_in(copy_folders.related(root, path, campaign_id))
    now, number = datetime.now(UTC), earlier[0].number + 1 if earlier else 1
    name = f"{now:{_MOMENT}} no. {number}{remark}{SUFFIX}"
    return Backup(copy_folders.own_folder(root, path, campaign_id) / name, now.astimezone(), number)


def _take(database: Database, path: Path, campaign_id: str, folders: Folders, remark: str = "") -> Backup:
    backup = next_in(folders.backups, path, campaign_id, remark)
    disk.write_new(database, backup.path, None)
    copy_folders.note_place(backup.path.parent, path)
    return backup


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """Of these, last taken first, the ones that thinning removes. Setting the clock back begins a new period."""
    kept = {backup for backup in backups if backup.path.stem.endswith((BEFORE_UPGRADE, DECLINED))}
    kept.update(backups[:LATEST])
    for period, count in KEPT.items():
        last_of_each = [
            backup
            for backup, later in zip(backups, [None, *backups], strict=False)
            if not later or later.when < backup.when or f"{later.when:{period}}" != f"{backup.when:{period}}"
        ]
        kept.update(last_of_each[:count])
    return [backup for backup in backups if backup not in kept]


class BackupKeeper:
    """Backs up from memory, so that the evening is kept even while the campaign's own drive is away."""

    def __init__(self, memory: Memory, path: Path, folders: Folders) -> None:
        self._memory, self._path, self._folders = memory, path, folders
        self.pictures = PictureKeeper(memory, path, folders)
        self._backed_up: int | None = None  # the commits in the last one
        self._one_at_a_time = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, name="backups", daemon=True)
        self._thread.start()

    def back_up(self) -> Backup:
        with self._one_at_a_time:
            with self._memory.snapshot() as (database, commits):
                backup = _take(database, self._path, database.campaign_id, self._folders)
            self._thin(backup)
            self.pictures.prune()
            self.pictures.fill()
            self._backed_up = commits
        return backup

    def stop(self, timeout: float) -> None:
        """After a last backup, if anything has changed."""
        self._stopping.set()
        self._thread.join(timeout)
        self.pictures.stop(timeout)

    def _thin(self, latest: Backup) -> None:
        old = [backup.path for backup in surplus(backups_in([latest.path.parent]))]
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
            else:
                self.pictures.fill()
        except Exception:  # a failing backup never disturbs play
            _log.warning("Cannot back up %s", self._path, exc_info=True)
