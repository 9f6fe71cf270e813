"""The reference as one campaign has it: with its own conditions, its pins and its house rules."""

import re
from functools import lru_cache

from storyteller_screen import dice
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import OwnCondition
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.house import House
from storyteller_screen.rules.reference import Entry, RuleTable, condition_entry
from storyteller_screen.rules.rulebook import Rulebook


def entries_of(campaign: Campaign, rulebook: str) -> list[Entry]:
    own = [condition_entry(rulebook, own.condition) for own in campaign.all(OwnCondition) if own.rulebook == rulebook]
    return [*campaign.rulebooks[rulebook].entries, *own]


def entry_with_id(campaign: Campaign, id_: str) -> Entry | None:
    rulebook = id_.partition(".")[0]
    if rulebook not in campaign.rulebooks:
        return None
    return _by_id(campaign.rulebooks[rulebook], campaign.house(rulebook)).get(id_)


@lru_cache(maxsize=32)
def _by_id(rulebook: Rulebook, house: House) -> dict[str, Entry]:
    """The house has the Storyteller's own conditions. Of two with one id, the first is found."""
    conditions = (condition_entry(rulebook.id, each) for each in house.conditions.values())
    return {each.id: each for each in reversed((*_screen_cards(rulebook, house), *rulebook.entries, *conditions))}


def screen_cards(campaign: Campaign, rulebook: str) -> tuple[Entry, ...]:
    """Those that the game makes for its pages, with this table's house rules in their figures."""
    return _screen_cards(campaign.rulebooks[rulebook], campaign.house(rulebook))


@lru_cache(maxsize=16)
def _screen_cards(rulebook: Rulebook, house: House) -> tuple[Entry, ...]:
    return rulebook.screen(house).cards if rulebook.screen else ()


def pinned_entries(campaign: Campaign) -> list[Entry]:
    """A pin waits, unseen, while its rulebook is not shown."""
    shown = set(campaign.shown_ids)
    entries = (entry_with_id(campaign, id_) for id_ in campaign.settings.pinned)
    return [entry for entry in entries if entry and entry.rulebook in shown]


def condition_of(entry_id: str) -> str:
    """ "RULEBOOK/CONDITION", or nothing if the entry is not a condition's."""
    rulebook, is_condition, condition = entry_id.partition(".condition-")
    return f"{rulebook}/{condition}" if is_condition else ""


def roll_on_table(campaign: Campaign, entry: Entry, table: RuleTable) -> int:
    """Journal a roll, in secret, and give the place of its row."""
    result = dice.roll(dice.parse(table.die), campaign.rng)
    for place, (span, *cells) in enumerate(table.rows):
        ends = [int(end) for end in re.findall(r"\d+", span)]
        if ends and ends[0] <= result.total <= ends[-1]:
            title = table.title or entry.title
            with campaign.change(f"{title} roll"):
                journal.write(campaign, f"{title}: {' — '.join(cells)}", "roll", working=result.working)
            return place
    raise Refusal(f"This table has no row for {result.total}.")
