"""The folders that hold a campaign's backups or its rescue copies, and finding them after its file has moved.

A folder is named for the file's path and the campaign's id. One from format 1 is named for the path alone.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from storyteller_screen.storage.folders import LABEL_STEM, SUFFIX, Folders, label_of
from storyteller_screen.storage.identity import ID_LENGTH
from storyteller_screen.storage.reading import read_id

_NAME = re.compile(rf"(.{{0,{LABEL_STEM}}}).*(-[0-9a-f]{{10}})([0-9a-f]{{{ID_LENGTH}}})?")  # format 1 cut no stem
_PLACE = "campaign-path.txt"


class _Folder(Struct, frozen=True):
    path: Path
    label: str
    stem: str
    id: str | None


def own_folder(root: Path, path: Path, campaign_id: str) -> Path:
    return root / f"{label_of(path)}{campaign_id}"


def note_place(folder: Path, path: Path) -> None:
    """Which tells a campaign that has moved from a copy of one that is still there."""
    with suppress(OSError):
        if noted_place(folder) != path:
            (folder / _PLACE).write_bytes(os.fsencode(path))


def campaign_name(folder: Path) -> str:
    """As its file was called."""
    return place.stem if (place := noted_place(folder)) else _stem_of(folder.name)


def _stem_of(name: str) -> str:
    return match[1] if (match := _NAME.fullmatch(name)) else name


def related(root: Path, path: Path, campaign_id: str) -> list[Path]:
    """Every folder of this path or this id. It looks at nothing but their names."""
    label = label_of(path)
    return [folder.path for folder in _all(root) if folder.label == label or folder.id == campaign_id]


def folders_of(root: Path, path: Path, folders: Folders, campaign_id: str | None = None) -> list[Path]:
    """Those of this path, and those of the places that this campaign has left. The file may be damaged or gone."""
    label, campaign_id = label_of(path), campaign_id or read_id(path)
    every = _all(root)
    here = [folder for folder in every if folder.label == label]
    others = [folder for folder in every if folder.label != label]
    if ids := {campaign_id} if campaign_id else set(filter(None, map(_id_of, here))):
        others = [folder for folder in others if _id_of(folder) in ids]
    else:  # all that is left to go by is the file's name
        others = [folder for folder in others if not here and folder.stem == _stem_of(label)]
    nearby = [*known_campaigns(folders), *path.parent.glob(f"*{SUFFIX}")] if others else []
    homes = {label_of(file): file for file in nearby}
    left = [each for each in others if _has_left(homes.get(each.label), each)]
    return [folder.path for folder in (*here, *left)]


def known_campaigns(folders: Folders) -> list[Path]:
    """The files in the default place, and those elsewhere that have been backed up. Last changed first."""
    places = [noted_place(folder.path) for root in (folders.backups, folders.rescues) for folder in _all(root)]
    changed = {}
    for file in filter(None, [*folders.campaigns.glob(f"*{SUFFIX}"), *places]):
        with suppress(OSError, ValueError):
            changed[file.resolve()] = file.stat().st_mtime
    return sorted(changed, key=lambda file: -changed[file])


def _all(root: Path) -> list[_Folder]:
    matches = [(folder, _NAME.fullmatch(folder.name)) for folder in sorted(root.glob("*"))]
    return [_Folder(folder, match[1] + match[2], match[1], match[3]) for folder, match in matches if match]


def _has_left(home: Path | None, folder: _Folder) -> bool:
    return home is None or read_id(home) not in (None, _id_of(folder))


def _id_of(folder: _Folder) -> str | None:
    if folder.id:
        return folder.id
    return next(filter(None, map(read_id, sorted(folder.path.glob(f"*{SUFFIX}"), reverse=True))), None)


def noted_place(folder: Path) -> Path | None:
    try:
        return Path(os.fsdecode(data)) if (data := (folder / _PLACE).read_bytes()) else None
    except (OSError, ValueError):
        return None
