"""The Party panel: every hero's pools, counters and conditions at a glance."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from storyteller_screen.model import characters, settings
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.records import Character, Clock, OwnCondition, Settings
from storyteller_screen.model.views import heroes
from storyteller_screen.ui.desk import Desk, Panel
from storyteller_screen.ui.panels import character_verbs as verbs
from storyteller_screen.ui.panels.character_list import ROW_HEIGHT, CharacterList, Verb
from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Button, pop_menu
from storyteller_screen.ui.widgets.dialogs import ask_text
from storyteller_screen.ui.widgets.layouts import column, holding, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.text import set_tip

_LEAST_IN_VIEW = 3  # heroes


def install(desk: Desk) -> None:
    desk.add_panel("party", "Party", "F4", PartyPanel)
    desk.add_command("Add a hero…", "Play", partial(ask_for_hero, desk), keywords="new character player party")
    desk.add_command("Secret party check…", "Play", partial(_secret_check, desk), "Ctrl+R", "roll skill perception all")
    desk.add_command("Switch the game being played…", "Play", partial(_offer_games, desk), keywords="rulebook system")
    verbs.list_keys(desk, "Party", _VERBS, {"Enter": "Open the sheet"})


def ask_for_hero(desk: Desk) -> None:
    def add(name: str) -> None:
        hero = characters.add(desk.campaign, name)
        desk.selected = (hero.id,)
        desk.open(f"character:{hero.id}")

    ask_text(desk.window, "Name the new hero", "Add", add)


def _secret_check(desk: Desk) -> None:
    from storyteller_screen.ui.panels.party_check import ask_for_check

    ask_for_check(desk)


def _offer_games(desk: Desk, under: QWidget | None = None) -> None:
    campaign, window = desk.campaign, desk.window
    games = [
        (book.title + " ✓" * (book is campaign.playing), partial(settings.play, campaign, book.id))
        for book in campaign.shown
    ]
    pop_menu(under or window, games, None if under else window.mapToGlobal(window.rect().center()))


_VERBS = (
    verbs.CHANGE,
    verbs.AFFLICT,
    verbs.END_CONDITION,
    verbs.SHEET,
    Verb("N", "Add a hero…", lambda rows: ask_for_hero(rows.desk)),
    Verb("G", "Switch the game being played…", lambda rows: _offer_games(rows.desk, rows)),
    verbs.DELETE,
)


class PartyPanel(Panel):
    watches = (Settings, OwnCondition, Clock)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.rows = CharacterList(desk, "Party", _VERBS, "No heroes yet. Press N here to add one, or import a roster.")
        self.rows.opened.connect(self._open_sheet)
        self.game = Button("", lambda: _offer_games(desk, self.game), "quiet")
        set_tip(self.game, "The game being played: its pools, checks and initiative are the ones used")
        check = Button("Check", partial(_secret_check, desk), "quiet", name="Secret check for the whole party (Ctrl+R)")
        add = Button("+", partial(ask_for_hero, desk), "quiet", name="Add a hero (N)")
        more = Button("More", lambda: self.rows.open_menu(more), "quiet", name="All that can be done with the party")
        for button in (self.game, check, add, more):
            button.setProperty("look", "small")
        self.footer = holding(row(self.game, None, check, add, more, gap=0))
        self.setLayout(column((self.rows, 1), self.footer, gap=0, margin=5))
        self.setFocusProxy(self.rows)

    def cares_about(self, changed: Changed) -> bool:
        records = [record for edit in changed.edits for record in (edit.before, edit.after)]
        return super().cares_about(changed) or any(isinstance(r, Character) and r.kind == "hero" for r in records)

    def refresh(self) -> None:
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
        attempt(self, partial(verbs.SHEET.act, self.rows))
