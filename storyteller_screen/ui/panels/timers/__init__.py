"""The Timers dock's place in the window, and the commands for time, scenes and play sessions."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.model.journal.sessions import end_session, start_session
    from storyteller_screen.ui.panels.timers.dialogs import ask_scene, ask_span, ask_time, ask_timer, end_scene
    from storyteller_screen.ui.panels.timers.panel import TimersPanel


def install(context: WindowContext) -> None:
    campaign, add = context.campaign, context.add_command
    context.add_panel("timers", "Timers", TimersPanel)
    add("Let time pass…", "Play", partial(ask_span, context), keywords="advance clock wait")
    add("Set the clock…", "Play", partial(ask_time, context), keywords="day time")
    add("Add a timer…", "Play", partial(ask_timer, context), keywords="torch countdown alarm")
    add("Start a scene…", "Play", partial(ask_scene, context), keywords="new begin")
    add("End the scene", "Play", partial(end_scene, campaign))
    add("Start a session", "Play", partial(start_session, campaign), keywords="new begin evening")
    add("End the session", "Play", partial(end_session, campaign))
