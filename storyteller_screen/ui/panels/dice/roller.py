"""Free rolls, from the Dice panel or from a link."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from storyteller_screen.dice import Roll
from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.model.journal import rolling


class Rolled(NamedTuple):
    text: str
    rolls: list[Roll]
    line_id: str


class Roller(QObject):
    """Remembers the last roll, which may have been made before the panel was built."""

    rolled = Signal()

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context = context
        self.last: Rolled | None = None

    def roll(self, text: str, faces: str = "", *, public: bool = False) -> Rolled:
        campaign = self._context.campaign
        rolls = rolling.roll_freely(campaign, text, faces, public=public)
        self.last = Rolled(text, rolls, campaign.store.last_line_id())
        self.rolled.emit()
        return self.last

    def follow(self, text: str) -> None:
        """Always in secret: the panel's switch may be out of sight, and long forgotten."""
        rolled = self.roll(text.strip())
        if not self._context.docks.all["dice"].in_front:
            self._tell(rolled.line_id)

    def again(self) -> None:
        """The app throws it, even if the last was made with real dice."""
        campaign = self._context.campaign
        if (line := rolling.last_roll(campaign)).throw:
            rolling.make_roll(campaign, line.rulebook, line.throw.roll)
        else:
            self.roll(line.dice)
        self._tell(campaign.store.last_line_id())

    def _tell(self, line_id: str) -> None:
        if line := self._context.campaign.store.line(line_id):
            self._context.tell(f"{line.text} · {line.working} {line.aside}".strip())
