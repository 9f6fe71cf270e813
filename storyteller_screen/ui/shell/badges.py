"""The rulebooks' badges in the top bar. One that cannot be shown says why, and offers a way out."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Kept
from storyteller_screen.model.text.faults import cause_of
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import Action, Chip
from storyteller_screen.ui.widgets.text import shortened

with on_first_use():
    from storyteller_screen.model.campaign.game_view import TracedView
    from storyteller_screen.model.runs.unplayable import in_words
    from storyteller_screen.ui.widgets.dialogs import ask


def badge_chips(context: WindowContext, book: Rulebook) -> list[Chip]:
    view = TracedView(context.campaign, book.id)
    try:
        return [
            Chip(badge.text, partial(_start, context, badge.procedure), "alarm" if badge.tone == "bad" else "chip")
            for badge in (book.badges(view) if book.badges else ())
        ]
    except Exception as error:
        cause = cause_of(error)
        explain = partial(_explain, context, book.title, cause, f"{book.id}/{view.last_read}")
        return [Chip(f"▲ {book.title}", explain, "alarm", f"This cannot be shown. {cause}")]


def _start(context: WindowContext, procedure: str) -> None:
    if procedure:
        context.open(f"start:{procedure}")


def _explain(context: WindowContext, game: str, cause: str, kept_id: str) -> None:
    campaign = context.campaign
    choices: list[tuple[str, Action]] = [(f"Undo {campaign.undo_label}", campaign.undo)] if campaign.undo_label else []
    if kept := campaign.get(Kept, kept_id):
        cause += f" The record “{kept.id.partition('/')[2]}” holds: {shortened(in_words(kept.value), 200)}"
        choices.append(("Delete the record", partial(_delete, campaign, kept)))
    ask(context.window, f"A badge of {game} cannot be shown", cause, choices)


def _delete(campaign: Campaign, kept: Kept) -> None:
    with campaign.change("deleting a game’s record"):
        campaign.remove(kept)
