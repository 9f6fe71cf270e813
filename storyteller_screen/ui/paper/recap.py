"""The session recap, as pages."""

from storyteller_screen.exchange.recap import Recap, RecapLine, recap
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.records import Session
from storyteller_screen.model.store import LineQuery
from storyteller_screen.ui.paper.matter import Chapter, Heading, Passage, Prose, Span, plain

_TIME_WIDTH = 31  # points


def recap_of(campaign: Campaign, session: int | None, *, full: bool) -> Recap:
    """Of one session, or of all."""
    lines = campaign.store.lines(LineQuery(session=session, limit=None))
    return recap(campaign.settings.name, campaign.all(Session), lines, full)


def as_chapter(told: Recap) -> Chapter:
    """A day or a time is given only where it changes."""
    passages: list[Passage] = []
    for session in told.sessions:
        passages.append([Heading(session.title, "section", session.date)])
        last_day = last_time = ""
        for line in session.lines:
            day, _, time = line.time.partition(", ")
            if day != last_day:
                passages.append([Heading(day)])
            passages.append([Prose(_spans(line), "" if (day, time) == (last_day, last_time) else time, _TIME_WIDTH)])
            last_day, last_time = day, time
    return Chapter(
        told.title,
        "The full journal" if told.full else "The story so far",
        passages or [[plain("Nothing to tell yet.", "faint")]],
        size=9,
        footer="For the Storyteller only: this recap holds secrets." if told.full else "",
    )


def _spans(line: RecapLine) -> tuple[Span, ...]:
    details = "".join(f" · {detail}" for detail in (line.working, line.aside) if detail)
    marks = ", ".join(mark for mark, applies in (("secret", line.secret), ("undone", line.undone)) if applies)
    return (line.text, "faint" if line.undone else "plain"), (details, "faint"), (marks and f" ({marks})", "bold")
