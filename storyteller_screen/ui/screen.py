"""The running app: which campaign is open, and going from one to another."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.model import journal, settings
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.records import Record, Settings
from storyteller_screen.model.store import LineQuery
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.storage import backups
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.database import Database
from storyteller_screen.storage.errors import BadFile
from storyteller_screen.storage.folders import Folders, free_path
from storyteller_screen.ui import preferences, theme
from storyteller_screen.ui.shell import campaign_dialogs
from storyteller_screen.ui.shell.lobby import Lobby
from storyteller_screen.ui.shell.saving import CAMPAIGN_FILES, Saving
from storyteller_screen.ui.widgets.dialogs import ask, ask_file, ask_save, ask_text
from storyteller_screen.ui.widgets.notices import tell
from storyteller_screen.ui.widgets.timing import timer
from storyteller_screen.ui.window import MainWindow

_REMEMBER_EVERY = 20_000  # milliseconds; so that the layout survives a crash too


class Screen(QObject):
    def __init__(self, rulebooks: Sequence[Rulebook], folders: Folders) -> None:
        super().__init__()
        self.rulebooks, self.folders = rulebooks, folders
        self._preferences_path = folders.config / "preferences.json"
        self.preferences = preferences.load(self._preferences_path)
        self.window: MainWindow | None = None
        self.file: CampaignFile | None = None
        self.saving: Saving | None = None
        self.lobby: Lobby | None = None
        self._remembering = timer(self, _REMEMBER_EVERY, self._remember, repeats=True)

    def start(self, path: Path | None = None) -> None:
        """That campaign, the last one, or on a first start the example. If it will not open, the app still starts."""
        path = path or next(map(Path, self.preferences.recent), None)
        try:
            self._show(CampaignFile.open(path, self.folders)) if path else self.open_example()
        except (Refusal, OSError) as refusal:
            theme.apply(self.preferences.theme, self.preferences.zoom)
            restorable = path and isinstance(refusal, BadFile) and backups.backups_of(path, self.folders)
            choices = {"Restore a backup…": partial(self.ask_backup, path)} if restorable else {}
            others = {"New campaign…": self.ask_new, "Open…": self.ask_open, "Recent…": self.ask_recent}
            self.lobby = Lobby(str(refusal), choices | others | {"The example": self.open_example})

    @property
    def _front(self) -> QWidget:
        front = self.window or self.lobby
        assert front is not None
        return front

    def announce(self, text: str) -> None:
        if self.window or self.lobby:
            tell(self._front, text, "bad")

    def open(self, path: Path) -> None:
        if self.file and self.file.path == path.resolve():
            raise Refusal(f"{path.name} is the campaign that is open.")
        if not self._may_leave(partial(self.open, path)):
            return
        try:
            self._show(CampaignFile.open(path, self.folders))
        except BadFile as refusal:
            if not backups.backups_of(path, self.folders):
                raise
            ask(
                self._front,
                "This campaign cannot be opened",
                str(refusal),
                [("Restore a backup…", partial(self.ask_backup, path))],
            )

    def create(self, name: str, records: Iterable[Record]) -> None:
        if self._may_leave(partial(self.create, name, records)):
            self.folders.campaigns.mkdir(parents=True, exist_ok=True)
            self._show(CampaignFile.create(free_path(self.folders.campaigns, name), self.folders, records))

    def open_example(self) -> None:
        from storyteller_screen.model.example import furnish

        self._create_by(furnish)
        tell(self._front, "An example to play with. Ctrl+L opens a short note on where to start.")

    def _create_by(self, fill: Callable[[Campaign], None]) -> None:
        """It is filled in memory first, so that its making is not in its undo history."""
        with closing(Database.blank()) as database:
            fill(campaign := Campaign(self.rulebooks, database))
            records = [*database.records(), *database.lines(LineQuery(limit=None))]
        self.create(campaign.settings.name, records)

    def _may_leave(self, then: partial[None]) -> bool:
        if self.window:
            self.window.desk.closing.emit()
        return self.saving is None or self.saving.confirm_leaving(then)

    def _show(self, file: CampaignFile) -> None:
        leaving = self.window or self.lobby
        if self.window:
            self.window.remember()
        try:
            window = MainWindow(Campaign(self.rulebooks, file), self.preferences)
            saving = Saving(window, file, self._note_opened)
            self._add_commands(window, saving)
            window.close_asked.connect(partial(self._on_close, window, file))
            window.present()
        except BaseException:
            file.close()
            raise
        if leaving:
            leaving.close()
            leaving.deleteLater()
        self.window, self.file, self.saving, self.lobby = window, file, saving, None
        self._note_opened(file.path)
        self._remembering.start()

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
            window.desk.worker.stop()
            file.close()

    def _add_commands(self, window: MainWindow, saving: Saving) -> None:
        campaign, add = window.desk.campaign, window.desk.add_command
        later = window.desk.commands[:]
        window.desk.commands.clear()
        add("New campaign…", "Campaign", self.ask_new, "Ctrl+N")
        add("Open a campaign…", "Campaign", self.ask_open, "Ctrl+O")
        add("Recent campaigns…", "Campaign", self.ask_recent, "Ctrl+Shift+O")
        add("New example campaign", "Campaign", self.open_example)
        add("Rename this campaign…", "Campaign", partial(self._ask_name, campaign))
        add("Choose rulebooks…", "Campaign", partial(self._ask_rulebooks, campaign), keywords="games show hide")
        add("Duplicate this campaign…", "Campaign", partial(self._ask_duplicate, campaign), keywords="copy")
        add("Carry on in another file…", "Campaign", saving.ask_new_place, keywords="save as move stick")
        add("Back up now", "Campaign", self._back_up)
        add("Restore a backup…", "Campaign", self.ask_backup)
        add("Export the campaign as JSON…", "Campaign", partial(self._ask_export, campaign))
        add("Import a campaign from JSON…", "Campaign", self._ask_import)
        window.desk.commands += later
        add("Quit", "Campaign", window.close, "Ctrl+Q", "exit")
        add("About", "Help", self._show_about, keywords="version licenses credits data folder")

    def ask_new(self) -> None:
        def create(name: str, rulebooks: list[str]) -> None:
            def begin(campaign: Campaign) -> None:
                with campaign.change("a new campaign"):
                    campaign.put(Settings(name=name, rulebooks=tuple(rulebooks)))
                    journal.start_session(campaign)

            self._create_by(begin)

        campaign_dialogs.ask_new(self._front, self.rulebooks, create)

    def ask_open(self) -> None:
        ask_file(self._front, "Open a campaign", CAMPAIGN_FILES, self.open, self.folders.campaigns)

    def ask_recent(self) -> None:
        others = [path for path in map(Path, self.preferences.recent) if not self.file or path != self.file.path]
        campaign_dialogs.ask_recent(self._front, others, self.open)

    def ask_backup(self, path: Path | None = None) -> None:
        if path := path or (self.file.path if self.file else None):
            found = backups.backups_of(path, self.folders)
            campaign_dialogs.ask_backup(self._front, path, found, lambda b: self.open(backups.restore(b, self.folders)))

    def _ask_name(self, campaign: Campaign) -> None:
        ask_text(
            self._front, "Rename the campaign", "Rename", partial(settings.rename, campaign), campaign.settings.name
        )

    def _ask_rulebooks(self, campaign: Campaign) -> None:
        shown = [rulebook.id for rulebook in campaign.shown]
        campaign_dialogs.ask_rulebooks(self._front, self.rulebooks, shown, partial(settings.show_rulebooks, campaign))

    def _ask_duplicate(self, campaign: Campaign) -> None:
        ask_text(self._front, "Name the duplicate", "Duplicate", self.duplicate, f"{campaign.settings.name} copy")

    def duplicate(self, name: str) -> None:
        """The copy opens; the original stays as it is."""
        if not name.strip():
            raise Refusal("A campaign needs a name.")
        if self.file and self._may_leave(partial(self.duplicate, name)):
            self.folders.campaigns.mkdir(parents=True, exist_ok=True)
            self.file.copy_to(path := free_path(self.folders.campaigns, name))
            self.open(path)
            if self.window:
                settings.rename(self.window.desk.campaign, name)

    def _back_up(self) -> None:
        if self.file:
            tell(self._front, f"Backed up as {self.file.back_up().path}")

    def _ask_export(self, campaign: Campaign) -> None:
        from storyteller_screen.exchange.campaign_json import write_json

        start = free_path(Path.home(), campaign.settings.name).with_suffix(".json")
        ask_save(self._front, "Export the campaign", "JSON (*.json)", partial(write_json, campaign.store), start)

    def _ask_import(self) -> None:
        from storyteller_screen.exchange.campaign_json import read_json

        ask_file(
            self._front, "Import a campaign", "JSON (*.json)", lambda path: self.create(path.stem, read_json(path))
        )

    def _show_about(self) -> None:
        from storyteller_screen.ui.shell.help import show_about

        if self.window and self.file:
            show_about(self.window.desk, self.folders.data, self.file.path)
