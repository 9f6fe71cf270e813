"""The Timers dock's place in the window, and the commands for time, scenes and play sessions."""

from functools import partial

from storyteller_screen.model.journal import sessions
from storyteller_screen.ui.panels.timers.dialogs import ask_scene, ask_span, ask_time, ask_timer, end_scene
from storyteller_screen.ui.shell.window_context import Panel, WindowContext


def install(context: WindowContext) -> None:
    campaign, add = context.campaign, context.add_command
    context.add_panel("timers", "Timers", _build)
    add("Let time pass…", "Play", partial(ask_span, context), keywords="advance clock wait")
    add("Set the clock…", "Play", partial(ask_time, context), keywords="day time")
    add("Add a timer…", "Play", partial(ask_timer, context), keywords="torch countdown alarm")
    add("Start a scene…", "Play", partial(ask_scene, context), keywords="new begin")
    add("End the scene", "Play", partial(end_scene, campaign))
    add("Start a session", "Play", partial(sessions.start_session, campaign), keywords="new begin evening")
    add("End the session", "Play", partial(sessions.end_session, campaign))


def _build(context: WindowContext) -> Panel:
    from storyteller_screen.ui.panels.timers.panel import TimersPanel

    return TimersPanel(context)
