"""From a thing's address to its card."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import (
    Character,
    Note,
    Picture,
    PreparedEncounter,
    ProgressTrack,
    SavedSetup,
    StoredTable,
    Timer,
)
from storyteller_screen.model.cards import character_cards, rule_cards
from storyteller_screen.model.cards.card import Card, Prose, Span
from storyteller_screen.model.cards.viewpoint import Viewpoint
from storyteller_screen.model.library import reference
from storyteller_screen.model.text.faults import cause_of
from storyteller_screen.rules.words import name_key

with on_first_use():
    from storyteller_screen.model.cards import (
        library_cards,
        note_cards,
        picture_cards,
        prepared_cards,
        stat_block,
        time_cards,
        track_cards,
        treasure_cards,
    )
    from storyteller_screen.model.cards.calendar_card import calendar_card
    from storyteller_screen.model.cards.last_time import last_time_card
    from storyteller_screen.model.library import mentions
    from storyteller_screen.model.runs.unfinished import work_with_id


def card_at(campaign: Campaign, address: str, view: Viewpoint | None = None, *, whole: bool = False) -> Card | None:
    """None if there is no such thing, or it has no card. One that cannot be made says why."""
    try:
        return _card(campaign, address, view or Viewpoint(), whole)
    except Exception as error:
        return Card(address, "This card cannot be shown", (Prose((Span(cause_of(error), "bad"),)),))


def _card(campaign: Campaign, address: str, view: Viewpoint, whole: bool) -> Card | None:
    scheme, _, id_ = address.partition(":")
    match scheme:
        case "rule" if entry := reference.entry_with_id(campaign, id_):
            return rule_cards.rule_card(campaign, entry, view, whole=whole)
        case "name" if found := mentions.targets(campaign).get(name_key(id_)):
            return _card(campaign, found[0].link, view, whole)
        case "conditions" if id_ in campaign.rulebooks:
            return rule_cards.conditions_card(campaign, id_)
        case "party" if id_ in campaign.rulebooks:
            return character_cards.party_card(campaign, id_)
        case "character" if character := campaign.get(Character, id_):
            return stat_block.character_card(campaign, character, whole=whole)
        case "table" if stored := campaign.get(StoredTable, id_):
            return library_cards.table_card(campaign, stored.table, view, whole=whole)
        case "note" if note := campaign.get(Note, id_.partition("#")[0]):
            reading = note_cards.Reading(campaign, note, partial(card_at, campaign, view=view))
            return reading.card(id_.partition("#")[2], whole=whole, on_paper=view.on_paper)
        case "setup" if saved := campaign.get(SavedSetup, id_):
            return library_cards.setup_card(campaign, saved)
        case "timer" if timer := campaign.get(Timer, id_):
            return time_cards.timer_card(campaign, timer)
        case "picture" if picture := campaign.get(Picture, id_):
            return picture_cards.picture_card(campaign, picture, whole=whole)
        case "prepared" if prepared := campaign.get(PreparedEncounter, id_):
            return prepared_cards.prepared_card(campaign, prepared, view, whole=whole)
        case "treasure":
            return treasure_cards.treasure_card(campaign)
        case "track" if track := campaign.get(ProgressTrack, id_):
            return track_cards.track_card(campaign, track, whole=whole)
        case "work" if work := work_with_id(campaign, id_):
            return track_cards.work_card(work)
        case "tracks":
            return track_cards.tracks_card(campaign)
        case "calendar" if not id_:
            return calendar_card(campaign)
        case "last-time":
            return last_time_card(campaign, whole=whole)
        case "timers":
            return time_cards.timers_card(campaign)
    return None
