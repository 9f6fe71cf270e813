"""The Party panel: every hero's pools, counters and conditions at a glance."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.game_view import heroes
from storyteller_screen.model.campaign.records import Character, Clock, OwnCondition, Settings
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.characters import verbs
from storyteller_screen.ui.panels.characters.listing import ROW_HEIGHT
from storyteller_screen.ui.panels.characters.stepped_list import SteppedList
from storyteller_screen.ui.panels.party.actions import VERBS, ask_for_hero, offer_games
from storyteller_screen.ui.panels.party.check import ask_for_check
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.layouts import column, holding, row
from storyteller_screen.ui.widgets.text import set_tip

_LEAST_IN_VIEW = 4  # heroes


class PartyPanel(Panel):
    watches = (Settings, OwnCondition, Clock)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.rows = SteppedList(context, "Party", VERBS, "")
        self.rows.opened.connect(self._open_sheet)
        self.game = Button("", lambda: offer_games(context, self.game), "quiet")
        set_tip(self.game, "The game being played: its pools, checks and initiative are the ones used")
        check = Button(
            "Check",
            partial(ask_for_check, context),
            "quiet",
            name="Secret check for the whole party",
            key="Secret party check",
        )
        add = Button("+", partial(ask_for_hero, context), "quiet", name="Add a hero", key="characters.new")
        more = Button("More", lambda: self.rows.open_menu(more), "quiet", name="All that can be done with the party")
        for button in (self.game, check, add, more):
            button.setProperty("look", "small")
        self.footer = holding(row(self.game, None, check, add, more, gap=0))
        self.setLayout(column((self.rows, 1), self.footer, gap=0, margin=5))
        self.first_focus = self.rows

    def cares_about(self, changed: Changed) -> bool:
        records = [record for edit in changed.edits for record in (edit.before, edit.after)]
        return super().cares_about(changed) or any(isinstance(r, Character) and r.kind == "hero" for r in records)

    def refresh(self) -> None:
        self.rows.empty = f"No heroes yet. Press {key_name('characters.new')} here to add one, or import a roster."
        self.rows.show_characters(heroes(self.campaign))
        self.game.set_text(self.campaign.playing.title, 15)
        self.game.setAccessibleName(f"The game being played: {self.campaign.playing.title}")
        self._fit_footer()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_footer()

    def _fit_footer(self) -> None:
        """In a very low dock the heroes come first; the keys and the context menu do all that the footer does."""
        rows = px(ROW_HEIGHT * min(len(self.rows.items), _LEAST_IN_VIEW))
        self.footer.setVisible(self.height() >= rows + self.footer.sizeHint().height() + px(10))

    def _open_sheet(self) -> None:
        self.rows.perform(verbs.SHEET)
