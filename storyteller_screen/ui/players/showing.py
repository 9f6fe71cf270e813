"""Showing a picture or a passage to the players by a link or a key, and taking it down."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QApplication

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.cards.view import CardsView
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.players.projector import Projector
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import pop_menu
from storyteller_screen.ui.widgets.text import shortened

with on_first_use():
    from storyteller_screen.model.library.handouts import show_passage, show_picture, take_down

_LINKS = ("show:", "showpart:")


def add_showing(context: WindowContext, projector: Projector) -> None:
    context.add_link("show", partial(_show, context, projector, show_picture))
    context.add_link("showtext", partial(_show, context, projector, show_passage))
    context.add_link("takedown", lambda _: _take_down(context))
    context.add_command(
        "Show the handout in sight", "View", partial(_show_in_sight, context), keywords="picture players"
    )
    context.add_command("Take down the handout", "View", partial(_take_down, context), keywords="picture players hide")


def _show(context: WindowContext, projector: Projector, show: Callable[[Campaign, str], None], what: str) -> None:
    show(context.campaign, what)
    context.tell(f"The players see it. {key_name('Take down the handout')} takes it down.")
    projector.open()


def _take_down(context: WindowContext) -> None:
    take_down(context.campaign)
    context.tell("Taken down.")


def _show_in_sight(context: WindowContext) -> None:
    """The one that has the keys, or the only one in sight. It never guesses between several."""
    focus = QApplication.focusWidget()
    found, at = (_in_sight(focus), focus.pointed) if isinstance(focus, CardsView) else ({}, None)
    chosen = [at.spot.link] if at and at.spot and at.spot.link in found else list(found)
    if len(chosen) == 1:
        context.open(chosen[0])
        return
    views: Iterable[CardsView] = () if found else context.window.findChildren(CardsView)
    for view in views:
        found |= _in_sight(view)
    if not found:
        raise Refusal("No picture or passage to show is in sight. Open one, or its note.")
    items = [(words, partial(context.open, link)) for link, words in found.items()]
    pop_menu(context.window, items, context.window.mapToGlobal(context.window.rect().center()))


def _in_sight(view: CardsView) -> dict[str, str]:
    """Each link, with a few words that tell which it is."""
    seen = view.viewport().visibleRegion()
    return {
        spot.link: shortened(spot.says, 60)
        for placed in view.placed
        for spot in placed.layout.spots
        if spot.link.startswith(_LINKS) and seen.intersects(view.area_of(placed, spot).adjusted(0, -80, 0, 0))
    }
