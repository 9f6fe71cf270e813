"""Why a campaign cannot be opened or written, in words for the Storyteller."""

import errno
import sqlite3
import sys
from pathlib import Path

from storyteller_screen.model.upgrades import MALFORMED
from storyteller_screen.rules.errors import Refusal

# What reading a damaged file raises. SQLite answers an absurd length with MemoryError.
DAMAGE = (sqlite3.Error, MemoryError, *MALFORMED)

_NOT_DAMAGE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)

_FULL = "the disk is full"
_READ_ONLY = "the file or its folder is read-only"
# Windows gives the same error for a file that another program holds open.
_DENIED = f"{_READ_ONLY}, or another program is using it" if sys.platform == "win32" else _READ_ONLY
_GONE = "its folder or drive is not there"
_FAILED = "the drive reported an error"
_SYSTEM_CAUSES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _DENIED,
    errno.EPERM: _READ_ONLY,
    errno.ENOENT: _GONE,
    errno.ENOTDIR: _GONE,
    errno.ENODEV: _GONE,
    errno.EIO: _FAILED,
}
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is out of reach",
    sqlite3.SQLITE_IOERR: f"{_FAILED}, or is full",
    sqlite3.SQLITE_BUSY: "another program is using the file",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged",
}


class BadFile(Refusal):
    """Damaged, foreign, newer or missing. The file is left as it was."""

    def __init__(self, path: Path, because: str) -> None:
        super().__init__(f"Cannot open {path.name}: {because}.")
        self.path = path


class Damaged(BadFile):
    """A campaign file, of which a part may still be read."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "it is damaged")


class AlreadyOpen(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} is already open in another window.")
        self.path = path


def sqlite_code(error: BaseException) -> int:
    """The primary result code, without its extension. 0 if the error is not SQLite's."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: BaseException) -> bool:
    """Whether one of `DAMAGE` is the file's own fault, and not its drive's or another program's."""
    return sqlite_code(error) not in _NOT_DAMAGE


def cause(error: BaseException) -> str:
    """A clause to follow a colon."""
    if isinstance(error, OSError):
        return _SYSTEM_CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
    return _SQLITE_CAUSES.get(sqlite_code(error)) or str(error)
