"""What the players may see, and keeping the rest from them."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.players.blank import Blank
from storyteller_screen.ui.players.projector import Projector
from storyteller_screen.ui.players.showing import add_showing
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.model import settings


def install(context: WindowContext) -> None:
    projector, blank = Projector(context), Blank(context)
    context.add_command("Players’ window", "View", projector.toggle, keywords="second monitor tv display show")
    add_showing(context, projector)
    context.add_command(
        "Show players how hurt foes look", "View", partial(_toggle_wounds, context), keywords="wounds hide"
    )
    context.add_command("Blank my screen", "View", blank.lower, keywords="hide peek privacy cover")


def _toggle_wounds(context: WindowContext) -> None:
    settings.show_wounds(context.campaign, shown := not context.campaign.settings.shows_wounds)
    context.tell(f"The players’ window {'now says' if shown else 'no longer says'} how hurt each foe looks.")
