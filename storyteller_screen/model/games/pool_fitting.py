"""Keeping pools within the maximums that an edit of their game has lowered."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Character
from storyteller_screen.model.characters import sheet_values
from storyteller_screen.rules.sheets import Sheet, Stat

Cuts = dict[tuple[str, str, int], int]  # what a pool held, by its owner, its key and what it was cut to


@contextmanager
def pools_fitted(
    campaign: Campaign, rulebook: str, renamed: Mapping[str, str] | None = None, cuts: Cuts | None = None
) -> Iterator[None]:
    """Around an edit, inside its change. Edits that share `cuts` give back what an earlier one took.

    So the 1 on the way to a maximum of 12 costs nobody anything. A pool that was typed above its maximum stays there
    unless that maximum falls.
    """
    new, cuts = renamed or {}, {} if cuts is None else cuts
    before = {
        (sheet.who.id, new.get(pool.key, pool.key)): sheet.number(pool.cap)
        for sheet, pool in _stored_pools(campaign, rulebook)
    }
    yield
    cuts.update({(id_, new[key], left): held for (id_, key, left), held in cuts.items() if key in new})
    for sheet, pool in list(_stored_pools(campaign, rulebook)):
        id_, held, most = sheet.who.id, sheet.held(pool.key), sheet.number(pool.cap)
        if most == (was := before.get((id_, pool.key))):
            continue
        uncut = cuts.get((id_, pool.key, held), held)
        fitted = min(uncut, max(most, pool.low))
        if fitted > held or (fitted < held and (was is None or most < was)):
            cuts[id_, pool.key, fitted] = uncut
            sheet_values.set_value(campaign, id_, rulebook, pool.key, fitted, by_hand=False)


def _stored_pools(campaign: Campaign, rulebook: str) -> Iterator[tuple[Sheet, Stat]]:
    """Any other follows its maximum by itself."""
    book = campaign.rulebooks.get(rulebook)
    pools = [each for each in sheet_values.pools(book) if not each.overflows] if book else []
    for character in campaign.all(Character):
        if stored := [each for each in pools if each.key in character.sheets.get(rulebook, {})]:
            sheet = sheet_of(campaign, character, rulebook)
            yield from ((sheet, each) for each in stored)
