"""The commands about campaigns as a whole: each asks what it must, and leaves the rest to the controller."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.folders import free_path
from storyteller_screen.ui.app.recovery import Opener, Recovery
from storyteller_screen.ui.app.saving import CAMPAIGN_FILES, Saving
from storyteller_screen.ui.app.window import MainWindow
from storyteller_screen.ui.preferences import Preferences
from storyteller_screen.ui.widgets.notices import tell

with on_first_use():
    from storyteller_screen.exchange.packs.campaign_json import read_json, write_json
    from storyteller_screen.model import settings
    from storyteller_screen.ui.app import campaign_dialogs
    from storyteller_screen.ui.app.new_campaign import ask_new
    from storyteller_screen.ui.help.about import show_about
    from storyteller_screen.ui.widgets.dialogs import ask_file, ask_save, ask_text


class Host(Opener, Protocol):
    """What the commands need of the running app."""

    preferences: Preferences
    window: MainWindow | None
    file: CampaignFile | None
    recovery: Recovery

    def open_example(self) -> None: ...

    def create_by(self, fill: Callable[[Campaign], None]) -> None: ...

    def duplicate(self, name: str) -> None: ...


class CampaignCommands:
    def __init__(self, controller: Host) -> None:
        self._controller, self._folders = controller, controller.folders

    @property
    def _open_path(self) -> Path | None:
        return self._controller.file.path if self._controller.file else None

    def add_to(self, window: MainWindow, saving: Saving) -> None:
        campaign, add = window.context.campaign, window.context.add_command
        later = window.context.commands[:]  # the features' own, which follow these in the menu
        window.context.commands.clear()
        add("New campaign…", "Campaign", self.ask_new)
        add("Open a campaign…", "Campaign", self.ask_open)
        add("Recent campaigns…", "Campaign", self.ask_recent)
        add("New example campaign", "Campaign", self._controller.open_example)
        add("Rename this campaign…", "Campaign", partial(self._ask_name, campaign))
        add("Choose rulebooks…", "Games", partial(self._ask_rulebooks, campaign), keywords="games show hide")
        add("Duplicate this campaign…", "Copies and backups", partial(self._ask_duplicate, campaign), keywords="copy")
        add("Carry on in another file…", "Copies and backups", saving.ask_new_place, keywords="save as move stick")
        add("Back up now", "Copies and backups", self._back_up)
        add("Restore a backup…", "Copies and backups", self._ask_backup)
        add("Export the campaign as JSON…", "Export", partial(self._ask_export, campaign))
        add("Import a campaign from JSON…", "Import", self._ask_import)
        window.context.commands += later
        add("Quit", "Campaign", window.close, keywords="exit")
        add("About", "Help", self._show_about, keywords="version licenses credits data folder")

    def ask_new(self) -> None:
        def create(fill: Callable[[Campaign], None], to_edit: bool) -> None:
            left = self._controller.window
            self._controller.create_by(fill)
            if to_edit and (window := self._controller.window) and window is not left:
                window.context.open("game:")

        ask_new(self._controller.front, self._controller.rulebooks, create)

    def ask_open(self) -> None:
        ask_file(
            self._controller.front, "Open a campaign", CAMPAIGN_FILES, self._controller.open, self._folders.campaigns
        )

    def ask_recent(self) -> None:
        others = [path for path in map(Path, self._controller.preferences.recent) if path != self._open_path]
        campaign_dialogs.ask_recent(self._controller.front, others, self._controller.open)

    def _ask_backup(self) -> None:
        if file := self._controller.file:
            self._controller.recovery.ask_backup(file.path, file.campaign_id)

    def _ask_name(self, campaign: Campaign) -> None:
        ask_text(
            self._controller.front,
            "Rename the campaign",
            "Rename",
            partial(settings.rename, campaign),
            campaign.settings.name,
        )

    def _ask_rulebooks(self, campaign: Campaign) -> None:
        shown = campaign.shown_ids
        campaign_dialogs.ask_rulebooks(
            self._controller.front, list(campaign.rulebooks.values()), shown, partial(settings.show_rulebooks, campaign)
        )

    def _ask_duplicate(self, campaign: Campaign) -> None:
        ask_text(
            self._controller.front,
            "Name the duplicate",
            "Duplicate",
            self._controller.duplicate,
            f"{campaign.settings.name} copy",
        )

    def _back_up(self) -> None:
        if self._controller.file:
            tell(self._controller.front, f"Backed up as {self._controller.file.back_up().path}")

    def _ask_export(self, campaign: Campaign) -> None:
        start = free_path(Path.home(), campaign.settings.name).with_suffix(".json")
        ask_save(
            self._controller.front, "Export the campaign", "JSON (*.json)", partial(write_json, campaign.store), start
        )

    def _ask_import(self) -> None:
        ask_file(
            self._controller.front,
            "Import a campaign",
            "JSON (*.json)",
            lambda path: self._controller.create(path.stem, read_json(path)),
        )

    def _show_about(self) -> None:
        if self._controller.window and self._controller.file:
            show_about(self._controller.window.context, self._folders.data, self._controller.file.path)
