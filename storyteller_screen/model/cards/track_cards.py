"""Cards of progress tracks and of unfinished work."""

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import ProgressTrack
from storyteller_screen.model.cards.card import Bar, Block, Card, Prose, Row, Span, Table, Words, faint, invitation
from storyteller_screen.model.cards.note_cards import prose_of
from storyteller_screen.model.runs.unfinished import Work, all_work
from storyteller_screen.model.time import filling

_MOST_PIPS = 8
_MOST_ROWS = 40
_GAP = Span("  ", printed=False)


def gauge(track: ProgressTrack) -> Words:
    """How full it is, with − and +."""

    def button(sign: str, by: int) -> Span:
        link = f"fill:{track.id}/{by}"
        return Span(sign, "faint", link, shape="button", says=f" {sign}1 on {track.name}", printed=False)

    shown: Words = Bar(track.filled, track.size, "bad" if track.is_full else "accent"), Span(track.standing)
    if track.size <= _MOST_PIPS:
        pips = "●" * track.filled + "○" * (track.size - track.filled)
        shown = (Span(pips, "bad" if track.is_full else "accent", says=track.standing),)
    return *shown, Span("\xa0", printed=False), button("−", -1), button("+", 1)


def track_card(campaign: Campaign, track: ProgressTrack, *, whole: bool = False) -> Card:
    coming, calendar, now = filling.steps_to_come(track), campaign.calendar, campaign.clock.seconds
    facts = (
        "public" if track.public else "secret",
        filling.pace_in_words(track),
        f"full on {calendar.moment(coming[-1], now)}" if coming else "",
    )
    blocks: list[Block] = [Prose((faint(" · ".join(filter(None, facts))),))]
    if track.when_full:
        blocks[:0] = prose_of(campaign, f"{'**Full:**' if track.is_full else 'When full:'} {track.when_full}")
    if whole:
        secrecy = "Hide\xa0from\xa0players" if track.public else "Show\xa0to\xa0players"
        links = {"Edit…": "edittrack:", secrecy: "showtrack:", "Keep\xa0on\xa0the\xa0Screen": "keep:track:"}
        offered = [span for text, link in links.items() for span in (_GAP, invitation(text, link + track.id))]
        blocks.append(Prose(tuple(offered[1:])))
    return Card(f"track:{track.id}", track.name, tuple(blocks), gauge(track))


def progress(work: Work) -> Words:
    return (Bar(work.done, work.goal, "accent"), Span(work.status)) if work.goal else (Span(work.status, "faint"),)


def work_card(work: Work) -> Card:
    offered = invitation("Resume", work.address), _GAP, invitation("Drop", f"dropwork:{work.id}")
    about = (Prose((faint(work.about),)),) if work.about else ()
    return Card(work.address, work.title, (*about, Prose((*progress(work), _GAP, *offered))))


def track_rows(campaign: Campaign) -> list[Row]:
    return [Row(((Span(each.name, link=f"track:{each.id}"),), gauge(each))) for each in campaign.all(ProgressTrack)]


def work_rows(campaign: Campaign) -> list[Row]:
    return [Row((_whose_work(each), progress(each))) for each in all_work(campaign)]


def _whose_work(work: Work) -> Words:
    who = (Span(f" · {work.kept.who}", "faint"),) if work.kept and work.kept.who else ()
    return Span(work.title, link=work.address), *who


def tracks_card(campaign: Campaign) -> Card:
    rows = [*track_rows(campaign), *work_rows(campaign)]
    blocks: list[Block] = [Table(tuple(rows[:_MOST_ROWS]), right=(False, True))] if rows else []
    if more := rows[_MOST_ROWS:]:
        blocks.append(Prose((faint(f"and {len(more)} more", "tracks:"),)))
    empty = Prose((Span("There are none. Try “track the siege 6”.", "faint"),))
    return Card("tracks:", "Tracks", tuple(blocks) or (empty,), (invitation("New…", "track:new"),))
