"""The pictures of a campaign's backups and rescue copies, which share one file for each in a folder beside them."""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from storyteller_screen.rules.errors import Refusal
from storyteller_screen.storage import copy_folders, disk, pictures
from storyteller_screen.storage.errors import DAMAGE, cause, is_damage
from storyteller_screen.storage.folders import SUFFIX, Folders
from storyteller_screen.storage.memory import Memory

FOLDER = "pictures"
FIRST_AFTER = 0.5  # seconds, in which the window has the campaign to itself
BETWEEN_CHECKS = 0.25  # seconds

_log = logging.getLogger(__name__)


def backed_up(folders: Folders, digest: str) -> bytes | None:
    """From any campaign's backups, as a digest means the same picture in all of them."""
    with suppress(OSError):
        copies = (pictures.sound(digest, _bytes_of(file)) for file in folders.backups.glob(f"*/{FOLDER}/{digest}"))
        return next(filter(None, copies), None)
    return None


def _bytes_of(file: Path) -> bytes | None:
    with suppress(OSError):
        return file.read_bytes()
    return None


def _write(file: Path, data: bytes) -> None:
    """Unless it is there already, and sound."""
    if _bytes_of(file) == data:
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = disk.partial_beside(file)
    try:
        with partial.open("xb") as opened:
            opened.write(data)
            opened.flush()
            os.fsync(opened.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
    disk.sync_folder(file.parent)


def _needed_by(copies: Iterable[Path]) -> set[str]:
    """It raises if one is out of reach, and passes over one that is damaged or of format 1."""
    found = set()
    for copy in copies:
        try:
            with disk.connected(copy, "mode=ro") as connection:
                found |= pictures.needed(connection)
        except DAMAGE as error:
            if not is_damage(error):
                raise
    return found


class PictureKeeper:
    """A thread that backs up each new picture at once, and checks both copies of the others after each opening."""

    def __init__(self, memory: Memory, path: Path, folders: Folders) -> None:
        self._memory, self._path, self._folders = memory, path, folders
        self._folder = copy_folders.own_folder(folders.backups, path, memory.campaign_id) / FOLDER
        self._one_at_a_time = threading.Lock()
        self._woken, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._work, name="pictures", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self, timeout: float) -> None:
        self._stopping = True
        self.wake()
        self._thread.join(timeout)

    def fill(self) -> None:
        """Copy each picture that the folder lacks."""
        shared = self._memory.pictures
        with self._one_at_a_time:
            for digest in sorted(self._memory.needed_pictures(), key=lambda digest: not shared.held(digest)):
                try:
                    if (shared.held(digest) or not (self._folder / digest).exists()) and (data := shared.get(digest)):
                        _write(self._folder / digest, data)
                        shared.reached("backups", [digest])
                except OSError as error:
                    raise Refusal(f"Cannot back up the pictures: {cause(error)}.") from error

    def prune(self) -> None:
        """Remove those that no backup or rescue copy needs, nor the campaign itself."""
        places = self._folder.parent, self._folders.rescues / self._folder.parent.name
        with self._one_at_a_time, suppress(OSError, sqlite3.Error):
            if surplus := {file.name for file in self._folder.iterdir()} - self._memory.needed_pictures():
                for name in surplus - _needed_by(copy for place in places for copy in place.glob(f"*{SUFFIX}")):
                    (self._folder / name).unlink()

    def check(self, digest: str) -> None:
        """Mend either copy from the other."""
        with disk.connected(self._path, "mode=ro") as connection:
            data = pictures.read(connection, digest)
        if data:
            with self._one_at_a_time:
                _write(self._folder / digest, data)
        elif self._memory.pictures.spare(digest):
            self._memory.pictures.doubt(digest)

    def _work(self) -> None:
        unchecked: list[str] | None = None
        pause: float | None = FIRST_AFTER
        while True:
            if woken := self._woken.wait(pause):
                self._woken.clear()
            if self._stopping:
                return
            try:
                if unchecked is None:
                    woken, unchecked = True, sorted(self._memory.needed_pictures())
                if woken:
                    self.fill()
                elif unchecked:
                    self.check(unchecked.pop())
            except Exception:  # a failing backup never disturbs play
                _log.warning("Cannot back up the pictures of %s", self._path, exc_info=True)
            pause = BETWEEN_CHECKS if unchecked else None
