"""Cards of running timers."""

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Timer
from storyteller_screen.model.cards.card import Bar, Card, Prose, Row, Span, Table, Words, faint
from storyteller_screen.rules.time.game_time import DAY, span

with on_first_use():
    from storyteller_screen.model.time.events import due_in_words

_MOST_TIMERS = 12


def _left(campaign: Campaign, timer: Timer) -> Words:
    left = timer.due - campaign.clock.seconds
    said = due_in_words(campaign, timer.due) if timer.dated else span(left)
    return Span(said), Bar(left, timer.length, "accent" if 5 * left > timer.length else "bad")


def timer_card(campaign: Campaign, timer: Timer) -> Card:
    now = campaign.clock.seconds
    facts = (
        f"In {span(timer.due - now)}" if timer.dated else f"Due {campaign.calendar.moment(timer.due, now)}",
        f"every {span(timer.length)}" * timer.repeats,
        timer.dice,
    )
    blocks = Prose(_left(campaign, timer)), Prose((faint(" · ".join(filter(None, facts))),))
    hint = (faint(f"{'public' if timer.public else 'secret'} {'event' if timer.dated else 'timer'}"),)
    return Card(f"timer:{timer.id}", timer.name, blocks, hint, opens="" if timer.dated else "panel:timers")


def timers_card(campaign: Campaign) -> Card:
    """An event is left to the calendar until its last day."""
    soon = campaign.clock.seconds + DAY
    timers = sorted(
        (each for each in campaign.all(Timer) if not each.dated or each.due <= soon), key=lambda each: each.due
    )[:_MOST_TIMERS]
    rows = tuple(Row(((Span(each.name, about=f"timer:{each.id}"),), _left(campaign, each))) for each in timers)
    body = (
        Table(rows, right=(False, True)) if rows else Prose((Span("None is running. Try “timer torch 1h”.", "faint"),))
    )
    return Card("timers:", "Timers", (body,), opens="panel:timers")
