"""The running app: which campaign is open, and going from one to another."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Record
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.model.opening import open_campaign
from storyteller_screen.model.text.faults import cause_of
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.copy_folders import known_campaigns
from storyteller_screen.storage.database import Database
from storyteller_screen.storage.errors import BadFile
from storyteller_screen.storage.folders import Folders, free_path
from storyteller_screen.ui import preferences, theme
from storyteller_screen.ui.app.campaign_commands import CampaignCommands
from storyteller_screen.ui.app.open_failed import CANNOT_OPEN, OpenFailed
from storyteller_screen.ui.app.recovery import Choices, Recovery
from storyteller_screen.ui.app.saving import Saving
from storyteller_screen.ui.app.window import MainWindow
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.widgets.notices import tell
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from storyteller_screen.model import settings
    from storyteller_screen.model.example import furnish
    from storyteller_screen.model.library.pictures import with_bytes
    from storyteller_screen.ui.app.campaign_dialogs import ask_recent
    from storyteller_screen.ui.keys.prose import with_own_keys
    from storyteller_screen.ui.widgets.dialogs import ask

_REMEMBER_EVERY = 20_000  # milliseconds; so that the layout survives a crash too
_PREFERENCES_DAMAGED = "The preferences were damaged, so the look, the layouts and the recent campaigns are reset."


class Controller(QObject):
    def __init__(self, rulebooks: Sequence[Rulebook], folders: Folders, *, frame_first: bool = False) -> None:
        """With `frame_first`, the first window is painted before its features are loaded."""
        super().__init__()
        self._frame_first = frame_first
        self.rulebooks, self.folders = rulebooks, folders
        self._preferences_path = folders.config / "preferences.json"
        loaded = preferences.load(self._preferences_path)
        self.preferences, self._preferences_damaged = loaded or preferences.Preferences(), loaded is None
        self.window: MainWindow | None = None
        self.file: CampaignFile | None = None
        self.saving: Saving | None = None
        self.open_failed: OpenFailed | None = None
        self.commands = CampaignCommands(self)
        self.recovery = Recovery(self)
        self._remembering = timer(self, _REMEMBER_EVERY, self._remember, repeats=True)

    def start(self, path: Path | None = None) -> None:
        """That campaign, the last one, or on a first start the example. If it will not open, the app still starts."""
        found = [] if self.preferences.recent else known_campaigns(self.folders)
        path = path or next(map(Path, self.preferences.recent), None)
        self.preferences.recent += map(str, found[: preferences.MOST_RECENT])
        try:
            if path:
                self._show(CampaignFile.open(path, self.folders, recent_first=True))
                if self._preferences_damaged:
                    self.announce(_PREFERENCES_DAMAGED)
            elif found or self._preferences_damaged:
                cause = _PREFERENCES_DAMAGED if self._preferences_damaged else "There is no record of the last one."
                self._wait(cause, self._openers(found), "Choose a campaign")
            else:
                self.open_example()
        except BadFile as refusal:
            self._wait(*self.recovery.offers(refusal))
        except Exception as fault:
            self._wait(cause_of(fault), {})

    def _openers(self, found: Sequence[Path]) -> Choices:
        """`found` has the last changed first."""
        choices: Choices = {f"Open {found[0].stem}": partial(self.open, found[0])} if found else {}
        if len(found) > 1:
            choices[f"All {len(found)} campaigns…"] = lambda: ask_recent(self.front, found, self.open)
        return choices

    def _wait(self, cause: str, choices: Choices, title: str = CANNOT_OPEN) -> None:
        theme.apply(self.preferences.theme, self.preferences.zoom)
        others: Choices = {
            "New campaign…": self.commands.ask_new,
            "Open…": self.commands.ask_open,
            "Recent…": self.commands.ask_recent,
            "The example": self.open_example,
        }
        self.open_failed = OpenFailed(cause, choices | others, title)

    @property
    def front(self) -> QWidget:
        """The parent for a dialog or a notice."""
        front = self.window or self.open_failed
        assert front is not None
        return front

    def announce(self, text: str) -> None:
        if self.window or self.open_failed:
            tell(self.front, text, "bad")

    def open(self, path: Path) -> None:
        if self.file and self.file.path == path.resolve():
            raise Refusal(f"{path.name} is the campaign that is open.")
        if not self._may_leave(partial(self.open, path)):
            return
        try:
            self._show(CampaignFile.open(path, self.folders))
        except BadFile as refusal:
            cause, choices = self.recovery.offers(refusal)
            if not choices:
                raise
            ask(self.front, "This campaign cannot be opened", cause, list(choices.items()))

    def create(self, name: str, records: Iterable[Record]) -> None:
        if self._may_leave(partial(self.create, name, records)):
            self._show(CampaignFile.create(self._new_path(name), self.folders, records))

    def open_example(self) -> None:
        self.create_by(lambda campaign: furnish(campaign, with_own_keys))
        tell(self.front, f"An example to play with. {key_name('Notes')} opens a short note on where to start.")

    def create_by(self, fill: Callable[[Campaign], None]) -> None:
        """It is filled in memory first, so that its making is not in its undo history."""
        with closing(Database.blank()) as database:
            fill(campaign := open_campaign(self.rulebooks, database))
            records = [*with_bytes(database, database.records()), *database.lines(LineQuery(limit=None))]
        self.create(campaign.settings.name, records)

    def _new_path(self, name: str) -> Path:
        self.folders.campaigns.mkdir(parents=True, exist_ok=True)
        return free_path(self.folders.campaigns, name)

    def _may_leave(self, then: partial[None]) -> bool:
        if self.window:
            self.window.context.closing.emit()
        return self.saving is None or self.saving.confirm_leaving(then)

    def _show(self, file: CampaignFile) -> None:
        leaving = self.window or self.open_failed
        if self.window:
            self.window.remember()
        window = None
        try:
            window = MainWindow(open_campaign(self.rulebooks, file), self.preferences)
            # An early frame would give the search box the dice that are meant for the prompt.
            if self._frame_first and not leaving and not window.context.campaign.is_at_a_prompt:
                window.show_first_frame()
            window.add_features()
            saving = Saving(window, file, self._note_opened, self.recovery)
            saving.refused.connect(self._withdraw)
            self.commands.add_to(window, saving)
            window.close_asked.connect(partial(self._on_close, window, file))
            window.present()
        except BaseException:
            if window:
                window.hide()
            file.close()
            raise
        if leaving:
            leaving.close()
            leaving.deleteLater()
        self.window, self.file, self.saving, self.open_failed = window, file, saving, None
        self._note_opened(file.path)
        self._remembering.start()
        saving.offer_rescues()

    def _withdraw(self) -> None:
        """The older part of a long journal failed its checks, so the start ends as if it had been refused."""
        assert self.window and self.file and self.file.refusal
        window = self.window
        self.file.close()  # nothing was changed, so the window need not ask, even if the file has gone
        self._wait(*self.recovery.offers(self.file.refusal))
        window.close()
        window.deleteLater()
        self.window = self.file = self.saving = None

    def _note_opened(self, path: Path) -> None:
        self.preferences.note_opened(path)
        preferences.save(self.preferences, self._preferences_path)

    def _remember(self) -> None:
        if self.window:
            self.window.remember()
        preferences.save(self.preferences, self._preferences_path)

    def _on_close(self, window: MainWindow, file: CampaignFile, event: QCloseEvent) -> None:
        if event.isAccepted() and window is self.window:
            self._remember()
            self._remembering.stop()
            window.context.worker.stop()
            file.close()

    def leave_now(self) -> None:
        """For a quit that cannot ask: commit what is being typed, and close the file. It shows nothing."""
        if not (self.window and self.file) or self.file.closed:
            return
        self._remembering.stop()
        try:
            self.window.context.closing.emit()
        finally:
            self.file.close()  # before anything else is asked of a display that may be gone
        self._remember()
        self.window.context.worker.stop()

    def duplicate(self, name: str) -> None:
        """The copy opens; the original stays as it is."""
        if not name.strip():
            raise Refusal("A campaign needs a name.")
        if self.file and self._may_leave(partial(self.duplicate, name)):
            self.file.copy_to(path := self._new_path(name))
            self.open(path)
            if self.window:
                settings.rename(self.window.context.campaign, name)
