"""The latest evening that is over, kept in mind so that tonight's play never reads the journal again."""

import time
from functools import partial
from weakref import WeakKeyDictionary

from msgspec import Struct

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign, Changed
from storyteller_screen.model.campaign.records import ROUTINE, Character, EditedRecap, Line, Session, StoredCalendar
from storyteller_screen.model.characters.conditions import names_known
from storyteller_screen.model.recap.evenings import Evening, evenings, is_long_ago
from storyteller_screen.rules.rolls import Person

with on_first_use():
    from storyteller_screen.model.recap import editing
    from storyteller_screen.model.recap.events import Event, Weight, events_of

_MOST_LINES = 4000  # several times a long evening
_FRESH = 600  # seconds, after which a window that was left open looks again
_FEWEST = 20  # public lines; fewer, with no fight or note, were probably a try-out while preparing


class LastTime(Struct, frozen=True):
    evening: Evening
    text: str
    events: list[Event]  # for the short version; none if the text was edited


class _Memory:
    def __init__(self) -> None:
        self.found: LastTime | None = None
        self.until = 0.0

    def forget(self, changed: Changed) -> None:
        last = self.found.evening.last if self.found else ""
        rewritten = any(isinstance(edit.record, Line) and edit.record.id <= last for edit in changed.edits)
        if rewritten or changed.touches(Session, EditedRecap, StoredCalendar):
            self.until = 0


_memories: WeakKeyDictionary[Campaign, _Memory] = WeakKeyDictionary()


def last_time(campaign: Campaign) -> LastTime | None:
    if (memory := _memories.get(campaign)) is None:
        memory = _memories[campaign] = _Memory()
        campaign.listeners.insert(0, memory.forget)  # before any panel redraws
    if time.time() >= memory.until:
        memory.found, memory.until = _find(campaign), time.time() + _FRESH
    return memory.found


def _find(campaign: Campaign) -> LastTime | None:
    slight = None
    for place, evening in enumerate(evenings(campaign, _MOST_LINES)):
        earlier = any(line.id <= campaign.opened_after and line.gist != ROUTINE for line in evening.lines)
        is_over = place or evening.ended or earlier or is_long_ago(evening.last)
        if not is_over:
            continue
        edited = editing.edits_of(campaign, evening)
        events = [] if edited else events_of(evening.lines)
        if text := editing.recap_of(campaign, evening) if edited else editing.story_of(campaign, evening.lines, events):
            found = LastTime(evening, text, events and events_of(evening.lines, partial(_still_has, campaign)))
            has_story = any(each.weight == Weight.MAJOR for each in found.events)
            if edited or evening.ended or has_story or len(evening.lines) >= _FEWEST:
                return found
            slight = slight or found
    return slight


def _still_has(campaign: Campaign, who: Person, condition: str) -> bool:
    """The short version may have no room for the end of a condition, so it never begins one that is over."""
    hero = campaign.get(Character, who.id)
    return hero is not None and any(condition in names_known(campaign, each) for each in hero.afflictions)


def follows_a_break(campaign: Campaign) -> bool:
    """The last session was ended, or nothing has been written for hours. It reads one line."""
    sessions, last = campaign.all(Session), campaign.store.last_line_id()
    return bool(last) and (is_long_ago(last) or (bool(sessions) and sessions[-1].ended))
