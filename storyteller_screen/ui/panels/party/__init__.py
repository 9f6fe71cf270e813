"""The Party dock's place in the window."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.party.actions import ask_for_hero, offer_games
    from storyteller_screen.ui.panels.party.check import ask_for_check
    from storyteller_screen.ui.panels.party.panel import PartyPanel


def install(context: WindowContext) -> None:
    context.add_panel("party", "Party", PartyPanel)
    context.add_command("Add a hero…", "Play", partial(ask_for_hero, context), keywords="new character player party")
    context.add_command(
        "Secret party check…", "Play", partial(ask_for_check, context), keywords="roll skill perception all"
    )
    context.add_command(
        "Switch the game being played…", "Play", partial(offer_games, context), keywords="rulebook system"
    )
