"""Where the app keeps things, and what it calls a campaign's file."""

import hashlib
import os
import unicodedata
from itertools import count
from pathlib import Path

import platformdirs
from msgspec import Struct

from storyteller_screen.model.text.file_names import safe_stem

APP_NAME = "storyteller-screen"
SUFFIX = ".storyteller"
LABEL_STEM = 60  # letters, which keeps the path of a backup's picture within Windows' 260


class Folders(Struct, frozen=True):
    """None of them need exist: each is made when it is first written to."""

    data: Path
    config: Path

    @classmethod
    def for_user(cls) -> "Folders":
        places = platformdirs.PlatformDirs(APP_NAME, appauthor=False)
        return cls(places.user_data_path, places.user_config_path)

    @property
    def campaigns(self) -> Path:
        return self.data / "campaigns"

    @property
    def backups(self) -> Path:
        return self.data / "backups"

    @property
    def rescues(self) -> Path:
        return self.data / "rescues"

    @property
    def logs(self) -> Path:
        return self.data / "logs"

    @property
    def locks(self) -> Path:
        return self.data / "locks"


def free_path(folder: Path, name: str) -> Path:
    """An unused NAME.storyteller in this folder, whose name is valid on every system."""
    stem = safe_stem(name, "Campaign")
    # The folder may be copied to a stick, which cannot tell "Keep" from "keep".
    taken = {unicodedata.normalize("NFC", path.name).casefold() for path in folder.glob("*")}
    names = (f"{stem}{SUFFIX}" if number == 1 else f"{stem} {number}{SUFFIX}" for number in count(1))
    return folder / next(name for name in names if name.casefold() not in taken)


def label_of(path: Path) -> str:
    """A readable file name that stands for this campaign file and no other, whether or not it still exists.

    On Windows it is in lower case, so it is not for showing.
    """
    real = Path(os.path.normcase(path.resolve()))
    return f"{safe_stem(real.stem, 'Campaign')[:LABEL_STEM]}-{hashlib.sha256(os.fsencode(real)).hexdigest()[:10]}"
