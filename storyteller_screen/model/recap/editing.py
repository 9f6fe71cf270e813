"""An evening's recap as it now stands: the Storyteller's own words where there are some, and the story elsewhere."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import EditedRecap, Line
from storyteller_screen.model.recap.evenings import Evening
from storyteller_screen.model.recap.events import Event, events_of
from storyteller_screen.model.recap.story import HEADING, rolls_in, story
from storyteller_screen.rules.errors import Refusal


class Paragraph(Struct, frozen=True):
    text: str
    is_heading: bool = False


def paragraphs_of(text: str) -> list[Paragraph]:
    """Each line is one. Nothing but a heading's mark is read as markup."""
    found = (Paragraph(line.removeprefix(HEADING).strip(), line.startswith(HEADING)) for line in text.splitlines())
    return [each for each in found if each.text]


class Told(Struct, frozen=True):
    """One evening's recap, ready to share."""

    title: str
    paragraphs: list[Paragraph]


def told(campaign: Campaign, evenings: Iterable[Evening], *, rolls: bool = False) -> list[Told]:
    """Oldest first, and only those with something to tell."""
    ordered = sorted(evenings, key=lambda each: each.first)
    every = (Told(each.title, paragraphs_of(recap_of(campaign, each, rolls=rolls))) for each in ordered)
    return [each for each in every if each.paragraphs]


def edits_of(campaign: Campaign, evening: Evening) -> list[EditedRecap]:
    """One whose lines have all been hidden since goes with the evening that follows them."""
    edits = (each for each in campaign.all(EditedRecap) if evening.after < each.last and each.first <= evening.last)
    return sorted(edits, key=lambda each: each.first)


def story_of(campaign: Campaign, lines: Sequence[Line], events: Sequence[Event], *, rolls: bool = False) -> str:
    return story(lines, events, lambda time: campaign.calendar.date(time, lines[-1].time), rolls=rolls)


def recap_of(campaign: Campaign, evening: Evening, *, rolls: bool = False) -> str:
    """What was played after an edit is told after it."""

    def built(after: str, before: str = "g") -> str:
        lines = [line for line in evening.lines if after < line.id < before]
        return story_of(campaign, lines, events_of(lines), rolls=rolls)

    parts: list[str] = []
    done = ""
    for edit in edits_of(campaign, evening):
        thrown = rolls_in([line for line in evening.lines if rolls and edit.first <= line.id <= edit.last])
        parts += built(done, edit.first), edit.text, thrown
        done = edit.last
    return "\n\n".join(filter(None, (*parts, built(done))))


def save(campaign: Campaign, evening: Evening, text: str, sitting: object = None) -> None:
    edits = edits_of(campaign, evening)
    with campaign.change("editing the recap", sitting):
        for edit in edits[1:]:
            campaign.remove(edit)
        id_ = edits[0].id if edits else campaign.new_id()
        campaign.put(EditedRecap(id=id_, first=evening.first, last=evening.last, text=text))


def rebuild(campaign: Campaign, evening: Evening) -> None:
    if not (edits := edits_of(campaign, evening)):
        raise Refusal("This recap has not been edited, so it already follows the journal.")
    with campaign.change("rebuilding the recap"):
        for edit in edits:
            campaign.remove(edit)
