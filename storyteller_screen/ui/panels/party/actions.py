"""What can be done with the party."""

from functools import partial

from PySide6.QtWidgets import QWidget

from storyteller_screen.model import settings
from storyteller_screen.model.characters import characters
from storyteller_screen.ui.panels.characters import verbs
from storyteller_screen.ui.panels.characters.listing import Verb
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import pop_menu, with_tick
from storyteller_screen.ui.widgets.dialogs import ask_text


def ask_for_hero(context: WindowContext) -> None:
    def add(name: str) -> None:
        hero = characters.add(context.campaign, name)
        context.selected = (hero.id,)
        context.open(f"character:{hero.id}")

    ask_text(context.window, "Name the new hero", "Add", add)


def offer_games(context: WindowContext, under: QWidget | None = None) -> None:
    campaign, window = context.campaign, context.window
    games = [
        (with_tick(book.title, book is campaign.playing), partial(settings.play, campaign, book.id))
        for book in campaign.shown
    ]
    pop_menu(under or window, games, None if under else window.mapToGlobal(window.rect().center()))


VERBS = (
    verbs.CHANGE,
    verbs.AFFLICT,
    verbs.END_CONDITION,
    verbs.SHEET,
    verbs.TO_SCREEN,
    Verb("characters.new", "Add a hero…", lambda rows: ask_for_hero(rows.context)),
    Verb("party.game", "Switch the game being played…", lambda rows: offer_games(rows.context, rows)),
    verbs.DELETE,
)
