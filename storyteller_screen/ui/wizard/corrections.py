"""The rolls of a group's last answer, each of which can be given other dice while the rest stand."""

from collections.abc import Sequence
from functools import partial

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Run
from storyteller_screen.model.runs import runs
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Throw, split_flat
from storyteller_screen.rules.words import number
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.widgets.buttons import pop_menu
from storyteller_screen.ui.widgets.dialogs import ask_text
from storyteller_screen.ui.widgets.text import shortened
from storyteller_screen.ui.wizard.lines import Line, Lines, Link


def _dice_of(thrown: Throw) -> str:
    return " ".join(map(str, thrown.faces)) or number(thrown.natural - split_flat(thrown.roll.notation)[1])


class Corrections(Lines):
    def __init__(self, campaign: Campaign, run_id: str) -> None:
        super().__init__("Rolls to correct")
        self._campaign, self._run_id = campaign, run_id
        self._links: Sequence[Link] = ()

    def show_run(self, run: Run) -> None:
        throws = runs.last_throws(run)
        self._links = [
            Link(
                f"{shortened(each.roll.who.name or each.roll.title, 16)} {shortened(_dice_of(each), 14)}",
                partial(self._ask, line, each),
                f"{each.roll.title}: {each.working}" if len(throws) > 1 else "",
            )
            for line, each in enumerate(throws)
        ]
        self.show_lines(
            [Line(f"{key_name('wizard.correct')} corrects", links=self._links)] if len(self._links) > 1 else []
        )

    def offer(self) -> None:
        if not self._links:
            raise Refusal("The last answer has no roll to correct.")
        if len(self._links) == 1:
            self._links[0].action()
        else:
            pop_menu(self, [(link.text, link.action) for link in self._links])

    def _ask(self, line: int, thrown: Throw) -> None:
        title = f"The right dice for {shortened(thrown.roll.who.name or thrown.roll.title, 40)}"
        ask_text(self, title, "Correct", partial(runs.correct, self._campaign, self._run_id, line), _dice_of(thrown))
