"""The card of the last evening's story, and of all that was left open."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import combatants
from storyteller_screen.model.campaign.records import Character, Note, Run, Timer
from storyteller_screen.model.cards.card import Block, Card, Prose, Row, Span, Table, Words, faint, invitation
from storyteller_screen.model.cards.track_cards import track_rows, work_rows
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.journal.journal import current_session
from storyteller_screen.model.library.note_text import open_tasks
from storyteller_screen.model.recap.editing import paragraphs_of
from storyteller_screen.model.recap.events import Event
from storyteller_screen.model.recap.last_time import LastTime, last_time
from storyteller_screen.model.runs.unfinished import kept_work
from storyteller_screen.model.runs.unplayable import title_of
from storyteller_screen.model.runs.view import view_if_playable
from storyteller_screen.model.time.events import due_in_words
from storyteller_screen.rules.time.game_time import span

_SHORT = 200  # characters of the story, unless the card is whole
_MOST_OF_A_KIND = 4
Item = TypeVar("Item")


def last_time_card(campaign: Campaign, *, whole: bool = False) -> Card:
    last = last_time(campaign)
    blocks: list[Block] = [*_story(last, whole)] if last else [Prose((Span("No evening is over yet.", "faint"),))]
    blocks += _next_session(campaign, last)
    kinds = [list(kind(campaign)) for kind in (_fight, _runs, work_rows, _conditions, track_rows, _timers)]
    rows = tuple(replace(row, ruled=False) for kind in kinds for row in _first_few(kind, whole, _more_row))
    left: list[Block] = [Table(rows, right=(False, True))] if rows else []
    left += _first_few(list(_tasks(campaign)), whole, lambda more: Prose((more,)))
    blocks += [Prose((faint("Left open"),)), *left] if left else []
    hint = invitation("Recap", f"recap:{last.evening.last if last else ''}")
    return Card("last-time:", "Last time", tuple(blocks), (faint(f"{last.evening.title} · " if last else ""), hint))


def _next_session(campaign: Campaign, last: LastTime | None) -> Iterator[Prose]:
    """Until one has been started since that evening."""
    session = current_session(campaign)
    if (session and session.ended) or (last and last.evening.session == (session.number if session else 0)):
        yield Prose((invitation(f"Start session {session.number + 1 if session else 1}", "start-session:"),))


def _story(last: LastTime, whole: bool) -> Iterator[Prose]:
    paragraphs = paragraphs_of(last.text)
    if whole:
        yield from (Prose((Span(each.text, bold=each.is_heading),)) for each in paragraphs)
        return
    told = " ".join(each.text for each in paragraphs if not each.is_heading)
    short = _weightiest(last) or told
    if len(short) > 1.5 * _SHORT:
        short = f"{short[:_SHORT].rsplit(' ', 1)[0].rstrip('.,;:')}…"
    more = (Span(" "), invitation("Read it all", f"recap:{last.evening.last}")) if short != told else ()
    yield Prose((Span(short), *more))


def _weightiest(last: LastTime) -> str:
    """The latest of what mattered most, in the order that it happened."""
    chosen: list[Event] = []
    room = _SHORT
    for event in sorted(last.events, key=lambda each: (each.weight, each.place), reverse=True):
        if chosen and len(event.text) > room:
            break
        chosen.append(event)
        room -= len(event.text)
    return " ".join(each.text for each in sorted(chosen, key=lambda each: each.place))


def _row(text: str, link: str, state: Words | str) -> Row:
    return Row(((Span(text, link=link),), (faint(state),) if isinstance(state, str) else state))


def _first_few(items: Sequence[Item], whole: bool, holding: Callable[[Span], Item]) -> Sequence[Item]:
    if whole or len(items) <= _MOST_OF_A_KIND + 1:
        return items
    return [
        *items[:_MOST_OF_A_KIND],
        holding(invitation(f"and {len(items) - _MOST_OF_A_KIND} more", "last-time:whole")),
    ]


def _more_row(more: Span) -> Row:
    return Row(((more,), ()))


def _fight(campaign: Campaign) -> Iterator[Row]:
    fight = campaign.encounter
    if fight.round:
        acting = campaign.get(Character, fight.turn)
        yield _row("The fight", "panel:encounter", f"round {fight.round}" + (f", {acting.name}" if acting else ""))
    elif any(each.kind != "hero" for each in combatants(campaign)):
        yield _row("The fight", "panel:encounter", "not begun")


def _runs(campaign: Campaign) -> Iterator[Row]:
    """Those that are set aside, or that take up kept work, are among the unfinished work."""
    begun = [run for run in campaign.all(Run) if run.begun and not (run.quick or run.aside)]
    listed = {work.run for work in kept_work(campaign)} if begun else ()
    for run in begun:
        if run.id not in listed and not ((now := view_if_playable(campaign, run)) and now.over):
            yield _row(title_of(campaign, run), f"run:{run.id}", "under way")


def _conditions(campaign: Campaign) -> Iterator[Row]:
    for character in sorted(campaign.all(Character), key=lambda each: each.kind != "hero"):
        held = character.afflictions if character.kind != "template" else ()
        lasting = [(conditions.definition(campaign, e).name, conditions.time_left(campaign, e.ending)) for e in held]
        for name, left in dict.fromkeys(lasting):
            times = f" ×{many}" if (many := lasting.count((name, left))) > 1 else ""
            yield _row(f"{character.name} is {name}{times}", f"character:{character.id}", left or "until ended")


def _timers(campaign: Campaign) -> Iterator[Row]:
    for timer in sorted(campaign.all(Timer), key=lambda each: each.due):
        if timer.dated:
            yield _row(timer.name, "panel:calendar", due_in_words(campaign, timer.due))
        else:
            yield _row(timer.name, "panel:timers", f"in {span(timer.due - campaign.clock.seconds)}")


def _tasks(campaign: Campaign) -> Iterator[Prose]:
    for note in campaign.all(Note):
        for line, task in open_tasks(note.text):
            yield _task(note.id, line, task)


@lru_cache(maxsize=16_384)
def _task(note_id: str, line: int, task: str) -> Prose:
    box = Span("☐", link=f"tick:{note_id}/{line}", says=f"To do: {task}")
    words = Span(re.sub(r"!?\[\[(?:[^\]|]*\|)?|\]\]|\*\*|==", "", task[:120]), link=f"note:{note_id}")
    return Prose((words,), marker=box)
