"""The Calendar dock's place in the window, and the commands and links for dates."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign.records import Timer
from storyteller_screen.rules.time.game_time import DAY
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.model.time import events
    from storyteller_screen.ui.panels.calendar.form import CalendarForm
    from storyteller_screen.ui.panels.calendar.panel import CalendarPanel
    from storyteller_screen.ui.panels.timers.dialogs import ask_destination, ask_event


def install(context: WindowContext) -> None:
    campaign, add = context.campaign, context.add_command
    context.add_panel("calendar", "Calendar", CalendarPanel)
    add("Go to a date…", "Play", partial(ask_destination, context), keywords="calendar skip advance day")
    add("Add an event…", "Play", partial(ask_event, context), keywords="calendar date new")
    add("Set up the calendar…", "Play", partial(CalendarForm, context), keywords="months weekdays year date real")
    context.add_link("calendar", partial(_show_month, context))
    context.add_link("goto", lambda day: events.go_to(campaign, int(day) * DAY + events.MORNING))
    context.add_link("newevent", lambda day: ask_event(context, int(day)))
    context.add_link("timer", partial(_open_timer, context))


def _show_month(context: WindowContext, day: str) -> None:
    if isinstance(panel := context.show_panel("calendar"), CalendarPanel):
        panel.turn_to(int(day) if day else None)


def _open_timer(context: WindowContext, id_: str) -> None:
    if (timer := context.campaign.need(Timer, id_)).dated:
        ask_event(context, event=timer)
    else:
        context.show_panel("timers")
