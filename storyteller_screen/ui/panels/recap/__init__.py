"""The places of Last time and the Recap in the window, and the moments at which each comes forward."""

from functools import partial

from PySide6.QtCore import QObject

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Line, Session
from storyteller_screen.model.recap.last_time import follows_a_break
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from storyteller_screen.model.journal import sessions
    from storyteller_screen.ui.panels.recap.editor import RecapPanel
    from storyteller_screen.ui.panels.recap.last_time import LastTimePanel


def install(context: WindowContext) -> None:
    context.add_panel("last_time", "Last time", LastTimePanel)
    context.add_dock("recap", "Recap", partial(RecapPanel, context))
    context.add_command("Recap of the evening", "Play", partial(_open, context), keywords="story session share edit")
    context.add_link("recap", partial(_open, context))
    context.add_link("last-time", partial(_show_last_time, context))
    context.add_link("start-session", lambda _: sessions.start_session(context.campaign))
    _Reminder(context)


def _show_last_time(context: WindowContext, how: str) -> None:
    if isinstance(panel := context.show_panel("last_time"), LastTimePanel):
        panel.show_whole(how == "whole")


def _open(context: WindowContext, line_id: str = "", *, focus: bool = True) -> None:
    if isinstance(panel := context.show_panel("recap", focus=focus), RecapPanel):
        panel.turn_to(line_id)


class _Reminder(QObject):
    """Neither panel takes the focus. Last time gives way to the tab that it covered as soon as play begins."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context, self._covered = context, ""
        self._greeting, self._offering = timer(self, 0, self._greet), timer(self, 0, self._offer)
        if follows_a_break(context.campaign):
            self._greeting.start()
        context.changed.connect(self._on_changed)

    def _greet(self) -> None:
        docks = self._context.docks
        if self._context.window.isVisible():
            before = [dock for dock in docks.all.values() if dock.in_front]
            docks.reveal("last_time", focus=False)
            self._covered = next((dock.id for dock in before if not dock.in_front), "journal")

    def _offer(self) -> None:
        _open(self._context, focus=False)
        self._context.tell("The session has ended. Here is its recap, to edit and share.")

    def _on_changed(self, changed: Changed) -> None:
        lines, docks = changed.new(Line), self._context.docks
        plays = any(line.public or line.kind == "roll" for line in lines) and not changed.new(Session)
        if plays and self._covered:
            covered, self._covered = self._covered, ""
            if docks.all["last_time"].in_front and docks.all.get(covered) in docks.all["last_time"].group:
                docks.reveal(covered, focus=False)
        if not changed.new(Session) and any(line.gist and line.gist.topic == "session-end" for line in lines):
            self._offering.start()
