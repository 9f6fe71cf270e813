"""The Foes panel: those kept for reuse and those outside the encounter, ready to be sent in."""

from functools import partial

from storyteller_screen.model.campaign.records import Character, Encounter, OwnCondition, Settings
from storyteller_screen.model.encounter import foes
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.characters.stepped_list import SteppedList
from storyteller_screen.ui.panels.foes.actions import VERBS, ask_afresh, ask_how_many, send_in
from storyteller_screen.ui.panels.foes.form import FoeForm
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.layouts import column, row
from storyteller_screen.ui.widgets.notices import attempt


class _Reserve(SteppedList):
    def type_digit(self, digit: str) -> None:
        ask_how_many(self, digit)


class FoesPanel(Panel):
    watches = (Character, Encounter, Settings, OwnCondition)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.rows = _Reserve(context, "Foes", VERBS, "")
        self.rows.opened.connect(self._send_one)
        new = Button("New foe", partial(FoeForm, context), name="Make a foe", key="characters.new")
        add = Button(
            "Add…", partial(ask_afresh, self.rows), name="Add the selected foes to the encounter", key="foes.add"
        )
        more = Button("More", lambda: self.rows.open_menu(more), "quiet", name="All that can be done with foes")
        self.setLayout(column(row(new, add, None, more, gap=4), (self.rows, 1), gap=2, margin=5))
        self.first_focus = self.rows

    def refresh(self) -> None:
        self.rows.empty = f"No foes in reserve. Press {key_name('characters.new')} here to make one."
        self.rows.show_characters(foes.in_reserve(self.campaign))

    def _send_one(self) -> None:
        attempt(self, lambda: send_in(self.context, self.rows.chosen_ids(), "1"))
