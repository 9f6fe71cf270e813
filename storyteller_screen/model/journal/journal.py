"""Writing lines in the journal."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from itertools import chain, repeat

from msgspec import Struct, structs

from storyteller_screen.model.campaign import Campaign, known
from storyteller_screen.model.campaign.records import ROUTINE, Character, Gist, Impact, Line, LineKind, Session
from storyteller_screen.model.campaign.store import LineQuery

_FIRST_PAGE, _PAGE = 8, 60  # most readers stop within the first few lines


class _Author(Struct, frozen=True):
    source: str = ""
    procedure: str = ""
    secret: bool = False
    event: str = ""
    reacting: bool = False
    run: str = ""
    minor: bool = False


_author = ContextVar("author", default=_Author())  # noqa: B039 (frozen)


@contextmanager
def _writing(**changed: str | bool) -> Iterator[None]:
    token = _author.set(structs.replace(_author.get(), **changed))
    try:
        yield
    finally:
        _author.reset(token)


def written_by(
    source: str, procedure: str, *, secret: bool, event: str = "", run: str = "", minor: bool = False
) -> AbstractContextManager[None]:
    """Lines written meanwhile name this run. If `secret`, none of them is public, whatever it says."""
    return _writing(source=source, procedure=procedure, secret=secret, event=event, run=run, minor=minor)


def in_secret(secret: bool) -> AbstractContextManager[None]:
    return _writing(secret=secret or _author.get().secret)


def part_of(event: str) -> AbstractContextManager[None]:
    return _writing(event=event)


def in_event() -> bool:
    return bool(_author.get().event)


def in_reaction() -> AbstractContextManager[None]:
    return _writing(reacting=True)


def write(
    campaign: Campaign,
    text: str,
    kind: LineKind = "result",
    *,
    public: bool = False,
    told: str = "",
    working: str = "",
    aside: str = "",
    alert: bool = False,
    gist: Gist | None = None,
) -> Line:
    """`told` is what the players read, where that is not `text`.

    With no `gist`, the recap tells a public line as it stands, unless it is a roll or a change.
    """
    author, session = _author.get(), current_session(campaign)
    if gist and gist.topic == "said" and author.minor:
        gist = structs.replace(gist, minor=True)
    with campaign.change("journal line"):
        return campaign.put(
            Line(
                id=campaign.new_id(),
                text=text,
                kind=kind,
                working=working,
                aside=aside,
                public=public and not author.secret,
                told=told if public and not author.secret and told != text else "",
                time=campaign.clock.seconds,
                session=session.number if session else 0,
                source=author.source,
                procedure=author.procedure,
                alert=alert,
                event=author.event,
                round=campaign.encounter.round,
                run=author.run,
                gist=gist if public and not author.secret else None,
            )
        )


def write_about(
    campaign: Campaign,
    character: Character,
    text: str,
    told: str,
    kind: LineKind = "change",
    *,
    working: str = "",
    aside: str = "",
    alert: bool = False,
    impact: Impact | None = None,
    gist: Gist = ROUTINE,
) -> None:
    """Both texts follow the character's name. The players get `told`, if there is one and the character is in sight."""
    public = bool(told) and known.in_sight(campaign, character)
    told = known.name(character) + told
    line = write(
        campaign,
        character.name + text,
        kind,
        public=public,
        told=told,
        working=working,
        aside=aside,
        alert=alert,
        gist=gist,
    )
    if impact:
        campaign.put(line, impacts=(structs.replace(impact, follows=_author.get().reacting),))


def newest_first(campaign: Campaign, *, after: str = "", before: str | None = None) -> Iterator[Line]:
    """The stored lines between two ids, read a page at a time."""
    pages = chain([_FIRST_PAGE], repeat(_PAGE))
    while page := campaign.store.lines(LineQuery(before=before, limit=next(pages))):
        yield from (line for line in page if line.id > after)
        if (before := page[-1].id) <= after:
            return


def since(campaign: Campaign, id_: str) -> list[Line]:
    """Oldest first, as the change under way has left them."""
    lines = {line.id: line for line in (*newest_first(campaign, after=id_), *campaign.all(Line))}
    return [line for _, line in sorted(lines.items()) if line.id > id_]


def folded_under(campaign: Campaign, summary: Line) -> list[Line]:
    """An event's working, oldest first. An event's id is older than any of its lines."""
    earlier = newest_first(campaign, after=summary.event, before=summary.id)
    return [line for line in earlier if line.event == summary.event and not line.sums_up][::-1]


def set_public(campaign: Campaign, line_id: str, public: bool) -> None:
    """What the Storyteller reveals by hand belongs in the recap, unless it is a character's roll or an attack."""
    line = campaign.need(Line, line_id)
    worth_telling = public and line.kind in ("roll", "change") and not (line.throw or line.event)
    with campaign.change("revealing a line" if public else "hiding a line"):
        campaign.put(line, public=public, gist=line.gist or (Gist("said") if worth_telling else None))


def current_session(campaign: Campaign) -> Session | None:
    """The latest one. What is written after it has ended still belongs with it."""
    sessions = campaign.all(Session)
    return sessions[-1] if sessions else None
