"""Writing the journal: lines, rolls and play sessions."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from datetime import date

from msgspec import Struct

from storyteller_screen import dice
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.records import Character, Line, LineKind, Session
from storyteller_screen.model.views import keeps_secret
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rolls import Roll, Throw, read_throws, throw
from storyteller_screen.rules.words import number


class _Author(Struct, frozen=True):
    source: str = ""
    procedure: str = ""
    secret: bool = False


_author = ContextVar("author", default=_Author())  # noqa: B039 (frozen)


@contextmanager
def written_by(source: str, procedure: str, *, secret: bool) -> Iterator[None]:
    """Lines written meanwhile name this run. If `secret`, none of them is public, whatever it says."""
    token = _author.set(_Author(source, procedure, secret))
    try:
        yield
    finally:
        _author.reset(token)


def in_secret(secret: bool) -> AbstractContextManager[None]:
    author = _author.get()
    return written_by(author.source, author.procedure, secret=secret or author.secret)


def write(
    campaign: Campaign,
    text: str,
    kind: LineKind = "result",
    *,
    public: bool = False,
    working: str = "",
    aside: str = "",
    alert: bool = False,
) -> Line:
    author, session = _author.get(), current_session(campaign)
    with campaign.change("journal line"):
        return campaign.put(
            Line(
                id=campaign.new_id(),
                text=text,
                kind=kind,
                working=working,
                aside=aside,
                public=public and not author.secret,
                time=campaign.clock.seconds,
                session=session.number if session else 0,
                source=author.source,
                procedure=author.procedure,
                alert=alert,
            )
        )


def set_public(campaign: Campaign, line_id: str, public: bool) -> None:
    with campaign.change("revealing a line" if public else "hiding a line"):
        campaign.put(campaign.need(Line, line_id), public=public)


def write_throw(campaign: Campaign, rulebook: str, thrown: Throw) -> Line:
    """The target goes in the aside, as it is often a foe's number."""
    roll = thrown.roll
    verdict = "" if roll.target is None and not roll.doomed else ", success" if thrown.passed else ", failure"
    remark = campaign.rulebooks[rulebook].remark
    remarked = f" · {said}" if remark and (said := remark(thrown)) else ""
    name = f"{roll.who}, {roll.title}" if roll.who.name else roll.title[:1].upper() + roll.title[1:]
    character = campaign.get(Character, roll.who.id)
    with campaign.change(f"{roll.title} roll"):
        line = write(
            campaign,
            f"{name}: {number(thrown.total)}{verdict}{remarked}",
            "roll",
            public=roll.shown and not keeps_secret(character),
            working=thrown.working,
            aside="" if roll.target is None else f"against {number(roll.target)}",
        )
        return campaign.put(line, rulebook=rulebook, throw=thrown)


def make_roll(campaign: Campaign, rulebook: str, roll: Roll, typed: str = "") -> Throw:
    """A roll outside any procedure, with real dice if any are typed."""
    thrown = read_throws([roll], typed)[0] if typed.strip() else throw(roll, campaign.rng)
    write_throw(campaign, rulebook, thrown)
    return thrown


def roll_dice(campaign: Campaign, text: str, faces: str = "", *, public: bool = False) -> dice.Roll:
    """Any expression, with its label and test. It is secret unless the Storyteller says otherwise."""
    expression = dice.parse(text)
    typed = bool(faces.strip())
    result = dice.from_faces(expression, dice.read_faces(faces)) if typed else dice.roll(expression, campaign.rng)
    verdict = "" if result.passed is None else ", success" if result.passed else ", failure"
    with campaign.change(f"{expression.label or expression.notation} roll"):
        write(
            campaign,
            f"{expression.label or expression.notation}: {number(result.total)}{verdict}",
            "roll",
            public=public,
            working=result.working + (" · typed in" if typed else ""),
            aside=str(expression.test or ""),
        )
    return result


def current_session(campaign: Campaign) -> Session | None:
    """The latest one. What is written after it has ended still belongs with it."""
    sessions = campaign.all(Session)
    return sessions[-1] if sessions else None


def start_session(campaign: Campaign) -> None:
    last = current_session(campaign)
    count = last.number + 1 if last else 1
    with campaign.change(f"start of session {count}"):
        if last and not last.ended:
            end_session(campaign)
        campaign.put(Session(id=campaign.new_id(), number=count, date=date.today().isoformat()))
        campaign.put(campaign.clock, together=campaign.clock.seconds, busy={})
        write(campaign, f"Session {count} begins", "time", public=True)


def end_session(campaign: Campaign) -> None:
    session = current_session(campaign)
    if session is None or session.ended:
        raise Refusal("No session is under way.")
    with campaign.change(f"end of session {session.number}"):
        write(campaign, f"Session {session.number} ends", "time", public=True)
        campaign.put(session, ended=True)
