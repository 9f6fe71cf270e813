"""Notes on a character, saved at each pause in the typing."""

from functools import partial

from PySide6.QtGui import QFocusEvent

from storyteller_screen.model import sheet_edits
from storyteller_screen.model.records import Character
from storyteller_screen.ui.desk import Desk
from storyteller_screen.ui.widgets.inputs import TextEdit
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.timing import timer

_PAUSE = 1500  # milliseconds


class SheetNotes(TextEdit):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Notes", "For your eyes only")
        self._campaign = desk.campaign
        self._id, self._stored = "", ""
        self._pause = timer(self, _PAUSE, self.save)
        self.textChanged.connect(self._pause.start)
        self.modificationChanged.connect(partial(desk.set_typing, self))
        desk.closing.connect(self.save)

    def show_notes(self, character: Character) -> None:
        """Typing that is not saved yet stands, unless the notes have changed beneath it."""
        if (character.id, character.notes) != (self._id, self._stored):
            self._id, self._stored = character.id, character.notes
            self.setPlainText(character.notes)
            self.document().setModified(False)

    def save(self) -> None:
        if self.document().isModified() and self._campaign.get(Character, self._id):
            self._stored = self.text()
            if attempt(self, partial(sheet_edits.set_notes, self._campaign, self._id, self._stored)):
                self.document().setModified(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save()
