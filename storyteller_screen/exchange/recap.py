"""The journal as a recap by session, for the players or in full."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from storyteller_screen.model.records import Line, Session
from storyteller_screen.rules.words import moment

# Besides CommonMark's: tables, strike-through, and the maths, highlights and tags of note-taking apps.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|=(?==)|%(?=%)")


class RecapLine(Struct, frozen=True):
    time: str  # in the game: "Day 1, 08:00"
    text: str
    working: str = ""
    # Only a full recap has these.
    aside: str = ""
    secret: bool = False
    undone: bool = False


class RecapSession(Struct, frozen=True):
    title: str
    date: str  # the real one; empty before the first session
    lines: tuple[RecapLine, ...]


class Recap(Struct, frozen=True):
    title: str
    full: bool
    sessions: tuple[RecapSession, ...]  # only those with something to show


def recap(campaign_name: str, sessions: Iterable[Session], lines: Iterable[Line], full: bool = False) -> Recap:
    """Lines may come in any order. Unless `full`, nothing in the result depends on a secret or undone line."""
    dates = {session.number: session.date for session in sessions}
    by_session = defaultdict(list)
    for line in sorted(lines, key=lambda line: line.id):
        if full:
            shown = RecapLine(moment(line.time), line.text, line.working, line.aside, not line.public, line.undone)
            by_session[line.session].append(shown)
        elif line.public and not line.undone:
            by_session[line.session].append(RecapLine(moment(line.time), line.text, line.working))
    parts = (
        RecapSession(f"Session {number}" if number else "Before the first session", dates.get(number, ""), tuple(told))
        for number, told in sorted(by_session.items())
    )
    return Recap(campaign_name, full, tuple(parts))


def as_markdown(recap: Recap) -> str:
    blocks = [f"# {_escaped(recap.title)}"]
    if recap.full:
        blocks.append("*The full journal, with secrets.*")
    for session in recap.sessions:
        blocks.append(f"## {session.title}" + (f", {_escaped(session.date)}" if session.date else ""))
        blocks.append("\n".join(map(_item, session.lines)))
    if not recap.sessions:
        blocks.append("Nothing to tell yet.")
    return "\n\n".join(blocks) + "\n"


def _item(line: RecapLine) -> str:
    words = " · ".join(filter(None, map(_escaped, (line.text, line.working, line.aside))))
    marks = [mark for mark, applies in (("secret", line.secret), ("undone", line.undone)) if applies]
    return f"- **{line.time}** {words}" + (f" *({', '.join(marks)})*" if marks else "")


def _escaped(text: str) -> str:
    """On one line, so that nothing in it can begin a block."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
