"""What is offered for a campaign that cannot be opened, or whose newer work is in a rescue copy."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign.records import Record
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.storage import backups, rescue
from storyteller_screen.storage.backups import Backup
from storyteller_screen.storage.errors import BadFile, Damaged
from storyteller_screen.storage.folders import Folders
from storyteller_screen.storage.picture_backups import backed_up

with on_first_use():
    from storyteller_screen.storage.salvage import salvage
    from storyteller_screen.ui.app import campaign_dialogs

Choices = dict[str, Callable[[], object]]


class Opener(Protocol):
    rulebooks: Sequence[Rulebook]
    folders: Folders

    @property
    def front(self) -> QWidget: ...

    def open(self, path: Path) -> None: ...

    def create(self, name: str, records: Iterable[Record]) -> None: ...


class Recovery:
    def __init__(self, opener: Opener) -> None:
        self._opener, self._folders = opener, opener.folders

    def offers(self, refusal: BadFile) -> tuple[str, Choices]:
        """What to say, and the ways on with the best first. Each opens a new copy."""
        path, said = refusal.path, [str(refusal)]
        choices: Choices = {}
        if rescues := rescue.rescues_of(path, self._folders):
            said.append(f"Work that could not be saved is in a rescue copy from {_moment(rescues[0])}.")
            choices["Open the rescue copy"] = partial(self._open_rescue, rescues[0])
        if backup := backups.last_good_backup(path, self._folders):
            said.append(f"Its last good backup is from {_moment(backup)}.")
            choices["Open that backup"] = partial(self._restore, backup)
        if isinstance(refusal, Damaged):
            choices["Recover the rest…"] = partial(self._ask_salvage, path)
        if backup:
            choices["Restore a backup…"] = partial(self.ask_backup, path)
        if choices:
            said.append("What you choose opens as a new copy, and nothing is replaced.")
        return " ".join(said), choices

    def ask_backup(self, path: Path, campaign_id: str | None = None) -> None:
        found = backups.backups_of(path, self._folders, campaign_id)
        campaign_dialogs.ask_backup(self._opener.front, path, found, self._restore)

    def ask_about_rescue(self, path: Path, copy: Backup, declined: Callable[[], object]) -> None:
        def decline() -> None:
            rescue.decline(copy, self._folders)
            declined()

        campaign_dialogs.ask_rescue(self._opener.front, path, copy, partial(self._open_rescue, copy), decline)

    def _restore(self, backup: Backup) -> None:
        self._opener.open(backups.restore(backup, self._folders))

    def _open_rescue(self, copy: Backup) -> None:
        path = backups.restore(copy, self._folders, "rescued")
        rescue.remove(copy.path)
        self._opener.open(path)

    def _ask_salvage(self, path: Path) -> None:
        rest = salvage(path, self._opener.rulebooks, partial(backed_up, self._folders))
        create = partial(self._opener.create, f"{path.stem} recovered", rest.records)
        campaign_dialogs.ask_salvage(self._opener.front, path, rest.lost, create)


def _moment(copy: Backup) -> str:
    return f"{copy.when:{campaign_dialogs.MOMENT}}"
