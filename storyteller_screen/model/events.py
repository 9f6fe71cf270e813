"""Telling the rulebooks what has happened, and doing what they ask in return."""

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.views import GameView
from storyteller_screen.rules.world import Event


def announce(campaign: Campaign, event: Event, only: str = "") -> None:
    """To every rulebook in use or, for an event on one game's sheet, `only` to that one."""
    # Effects raise events and events bring effects, so one of the two imports has to wait.
    from storyteller_screen.model.effects import apply_reaction

    for rulebook in [campaign.rulebooks[only]] if only else campaign.shown:
        if rulebook.react:
            apply_reaction(campaign, rulebook.id, list(rulebook.react(event, GameView(campaign, rulebook.id))))
