"""The Dice dock's place in the window, and the `roll:` link."""

from functools import partial

from storyteller_screen.model import journal
from storyteller_screen.rules.words import number
from storyteller_screen.ui.desk import Desk, Panel


class _Placeholder(Panel):
    def refresh(self) -> None:
        pass


def install(desk: Desk) -> None:
    desk.add_panel("dice", "Dice", "F9", _Placeholder)
    desk.add_link("roll", partial(_roll, desk))


def _roll(desk: Desk, text: str) -> None:
    rolled = journal.roll_dice(desk.campaign, text)
    desk.tell(f"{rolled.working} = {number(rolled.total)}")
