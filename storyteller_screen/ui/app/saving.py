"""Telling the truth about saving: the word in the corner, the banner while it fails, and the question on quitting."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.storage.backups import Backup
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.folders import SUFFIX, free_path
from storyteller_screen.ui.app.recovery import Recovery
from storyteller_screen.ui.app.window import MainWindow

with on_first_use():
    from storyteller_screen.ui.widgets.dialogs import ask, ask_save

CAMPAIGN_FILES = f"Campaigns (*{SUFFIX})"
_PATIENCE = 3.0  # seconds that quitting waits for a slow drive before it asks


class Saving(QObject):
    refused = Signal()  # the rest of a long journal could not be read
    _status_changed = Signal()

    def __init__(
        self, window: MainWindow, file: CampaignFile, moved: Callable[[Path], None], recovery: Recovery
    ) -> None:
        super().__init__(window)
        self._window, self._file, self._moved, self._recovery = window, file, moved, recovery
        self._abandon = False
        self._trouble = ""  # what the banner says
        self._rescues: list[Backup] = []  # of earlier openings, until the Storyteller has decided
        self._status_changed.connect(self.show_status, Qt.ConnectionType.QueuedConnection)
        self._status_changed.connect(self._notice_refusal, Qt.ConnectionType.QueuedConnection)
        file.on_status = self._status_changed.emit
        window.context.changed.connect(self.show_status)
        window.context.typing_changed.connect(self.show_status)
        window.close_asked.connect(self._on_close)
        self.show_status()
        if file.refusal:
            raise file.refusal

    def _notice_refusal(self) -> None:
        if self._file.refusal and not self._file.closed:
            self.refused.emit()

    def show_status(self) -> None:
        status, rescue, typing = self._file.status, self._file.rescue_status, self._window.context.typing
        text, tone = ("● Saved", "good") if status.saved else ("○ Saving…", "faint")
        if typing:
            text, tone = "○ Typing…", "faint"
        if status.problem:
            text, tone = "▲ Not saved" if not status.saved else "▲ Cannot save", "bad"
            if rescue.saved and not typing:
                text = "▲ Rescued"
        self._window.saved.say(text, tone)
        if status.problem:
            in_memory = f"{rescue.problem} Your changes are only in memory, so keep the app open."
            fate = in_memory if rescue.problem else "Play on: each change goes to a rescue copy on this computer."
            self._show_trouble(f"Saving fails. {status.problem} {fate}", "Save somewhere else…", self.ask_new_place)
        else:
            newer = "Newer work exists: this file lacks what is in a rescue copy." if self._rescues else ""
            self._show_trouble(newer, "Decide…", self._ask_about_rescue)

    def _show_trouble(self, trouble: str, button: str, action: Callable[[], object]) -> None:
        if trouble and trouble != self._trouble:
            self._window.banner.show_trouble(trouble, [(button, action)])
        elif self._trouble and not trouble:
            self._window.banner.hide()
        self._trouble = trouble

    def offer_rescues(self) -> None:
        self._rescues = self._file.earlier_rescues()
        self._ask_about_rescue()

    def _ask_about_rescue(self) -> None:
        self.show_status()
        if self._rescues:
            self._recovery.ask_about_rescue(self._file.path, self._rescues[0], self._on_declined)

    def _on_declined(self) -> None:
        del self._rescues[0]
        self.show_status()

    def ask_new_place(self) -> None:
        start = free_path(Path.home(), self._window.context.campaign.settings.name)
        ask_save(self._window, "Save the campaign somewhere else", CAMPAIGN_FILES, self.move_to, start)

    def move_to(self, path: Path) -> None:
        self._file.save_as(path)
        self._moved(self._file.path)
        self.show_status()

    def confirm_leaving(self, then: Callable[[], object]) -> bool:
        """True if everything is saved. Otherwise it asks, and calls `then` if the Storyteller leaves all the same."""
        if self._abandon or self._file.closed or self._file.status.saved or self._file.flush(_PATIENCE):
            return True

        def abandon() -> None:
            self._abandon = True
            try:
                then()
            finally:
                self._abandon = False  # what was to follow may have been refused, and play goes on

        why = self._file.status.problem or "The drive has not answered yet."
        if problem := self._file.rescue_problem(_PATIENCE):
            fate, leave = f"{problem} If you leave, the changes may be lost.", "Leave without saving"
        else:
            fate, leave = "Your changes are in a rescue copy, which is offered at the next opening.", "Leave"
        choices = [("Save somewhere else…", self.ask_new_place), (leave, abandon)]
        ask(self._window, "Some changes are not saved", f"{why} {fate}", choices)
        return False

    def _on_close(self, event: QCloseEvent) -> None:
        if not self.confirm_leaving(self._window.close):
            event.ignore()
