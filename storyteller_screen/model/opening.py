"""Opening a campaign on a store, with the rulebooks reacting to what happens in it."""

import random
from collections.abc import Sequence

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.store import Store
from storyteller_screen.rules.rulebook import Rulebook

with on_first_use():
    from storyteller_screen.model.runs.reactions import react


def open_campaign(rulebooks: Sequence[Rulebook], store: Store, rng: random.Random | None = None) -> Campaign:
    return Campaign(rulebooks, store, react, rng or random.SystemRandom())
