"""The Screen dock's place in the window, and the link that keeps a card on it."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Page, Settings
from storyteller_screen.model.cards import pages
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.screen.choosing import ask_whose_chances
    from storyteller_screen.ui.panels.screen.panel import ScreenPanel


def install(context: WindowContext) -> None:
    _leave_other_games(context)
    context.changed.connect(partial(_follow_the_game, context))
    context.add_panel("screen", "Screen", ScreenPanel)
    context.add_link("keep", partial(_keep, context))
    context.add_link("chances", partial(ask_whose_chances, context))
    context.add_link("fold", lambda address: pages.toggle_fold(context.campaign, _page(context), address))


def _page(context: WindowContext) -> Page:
    return pages.page_with_id(context.campaign, context.preferences.page)


def _follow_the_game(context: WindowContext, changed: Changed) -> None:
    for edit in changed.edits:
        before, after = edit.before, edit.after
        if isinstance(before, Settings) and isinstance(after, Settings) and before.playing != after.playing:
            _leave_other_games(context)


def _leave_other_games(context: WindowContext) -> None:
    if pages.game_of(context.preferences.page) not in ("", context.campaign.playing.id):
        context.preferences.page = ""


def _keep(context: WindowContext, address: str) -> None:
    """On the page that was last in view. The focus stays where it is."""
    page = _page(context)
    pages.add_card(context.campaign, page, address)
    context.tell(f"{'Already' if address in page.cards else 'Kept'} on the Screen, on {page.name}.")
