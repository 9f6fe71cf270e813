"""Changing the values on a sheet, within their bounds."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from storyteller_screen import dice
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import Character, Counter, Impact
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.effects import afford
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.sheets import Sheet, Stat, Value
from storyteller_screen.rules.words import number, signed
from storyteller_screen.rules.world import ValueChanged

LARGEST_NUMBER = 999_999_999


def pools(rulebook: Rulebook) -> list[Stat]:
    """The first is the one that damage comes off."""
    return [stat for stat in rulebook.stats if stat.kind == "pool"]


def lowest(campaign: Campaign, id_: str, stat: Stat) -> int:
    sinks = stat.sinks and any(each.id == id_ for each in campaign.encounter.combatants)
    return -LARGEST_NUMBER if sinks else stat.low


def check_value(stat: Stat, value: Value | None) -> None:
    if stat.kind == "dice" and isinstance(value, str):
        dice.parse(value)
    if isinstance(value, int) and not stat.low <= value <= LARGEST_NUMBER:
        raise Refusal(f"{stat.label} must be from {number(stat.low)} to {LARGEST_NUMBER:,}.")


def set_value(campaign: Campaign, id_: str, rulebook: str, key: str, value: Value | None, by_hand: bool = True) -> None:
    """None drops what is stored, so that the derived value or the default stands again."""
    character = campaign.need(Character, id_)
    stat = campaign.rulebooks[rulebook].stat[key]
    check_value(structs.replace(stat, low=lowest(campaign, id_, stat)), value)
    before = sheet_of(campaign, character, rulebook)
    values = {name: stored for name, stored in before.stored.items() if name != key}
    if value is not None:
        values[key] = value
    with campaign.change(f"{character.name}’s {stat.label}"):
        after = sheet_of(campaign, campaign.put(character, sheets=character.sheets | {rulebook: values}), rulebook)
        numbers = [key] * (stat.kind in ("number", "pool", "flag"))
        for each in dict.fromkeys((*numbers, *(name for name, other in before.stats.items() if other.watched))):
            if before.number(each) != after.number(each):
                moved = ValueChanged(character.who, each, before.number(each), after.number(each), by_hand)
                campaign.announce(moved, rulebook)
        for pool, _, most in overfull(campaign, rulebook, before):
            if pool != key:
                set_value(campaign, id_, rulebook, pool, most, by_hand=False)


def hold_pools(campaign: Campaign, rulebook: str, before: Sheet) -> None:
    """A pool that was never changed would follow its maximum. Where that has since moved, it keeps what it held."""
    character = campaign.need(Character, before.who.id)
    after = sheet_of(campaign, character, rulebook)
    following = (pool for pool in pools(campaign.rulebooks[rulebook]) if pool.key not in after.stored)
    if held := {pool.key: was for pool in following if (was := before.held(pool.key)) != after.held(pool.key)}:
        campaign.put(character, sheets=character.sheets | {rulebook: {**after.stored, **held}})


def overfull(campaign: Campaign, rulebook: str, before: Sheet) -> Iterator[tuple[str, int, int]]:
    """Each pool whose maximum has since fallen below what it holds: its key, what it holds, and what it may."""
    after = sheet_of(campaign, campaign.need(Character, before.who.id), rulebook)
    for pool in pools(campaign.rulebooks[rulebook]):
        most = after.number(pool.cap)
        if most < before.number(pool.cap) and not pool.overflows and after.held(pool.key) > most:
            yield pool.key, after.held(pool.key), max(pool.low, most)


def raised(sheet: Sheet, key: str, by: int, *, past_cap: bool) -> int:
    """With that much added, as far as its cap allows."""
    stat, before = sheet.stats[key], sheet.held(key)
    capped = stat.kind == "pool" and not (past_cap or stat.overflows)
    return min(before + by, max(before, sheet.number(stat.cap)) if capped else LARGEST_NUMBER)


def adjust(
    campaign: Campaign,
    id_: str,
    rulebook: str,
    key: str,
    by: int,
    *,
    reason: str = "",
    past_cap: bool = False,
    by_hand: bool = True,
    cost: bool = False,
) -> None:
    """Add to a number within its bounds, and journal it. A foe's numbers stay secret."""
    character = campaign.need(Character, id_)
    sheet = sheet_of(campaign, character, rulebook)
    stat, before = sheet.stats[key], sheet.held(key)
    after = max(lowest(campaign, id_, stat), raised(sheet, key, by, past_cap=past_cap))
    if after == before and not (by < 0 and journal.in_event()):  # a blow that finds nothing left is still a blow
        return
    with campaign.change(f"{signed(by)} {stat.label} for {character.name}"):
        text, working = moved(stat, after - before), f"{number(before)} → {number(after)}"
        impact = Impact(id_, rulebook, key, by, after - before, before, cost)
        told = text if character.kind == "hero" else ""
        journal.write_about(campaign, character, text, told, working=working, aside=reason, impact=impact)
        set_value(campaign, id_, rulebook, key, after, by_hand)


def moved(stat: Stat, by: int) -> str:
    """As the journal tells it, after the character's name."""
    return f": {stat.label} {signed(by)}"


def spend(campaign: Campaign, id_: str, rulebook: str, key: str, amount: int, reason: str = "") -> None:
    sheet = sheet_of(campaign, campaign.need(Character, id_), rulebook)
    if amount > 0:
        afford(sheet.who, sheet.number(key), amount, sheet.stats[key].label)
        adjust(campaign, id_, rulebook, key, -amount, reason=reason, by_hand=False, cost=True)


def set_counters(campaign: Campaign, id_: str, counters: Sequence[Counter]) -> None:
    character = campaign.need(Character, id_)
    with campaign.change(f"{character.name}’s counters"):
        campaign.put(character, counters=tuple(counters))
