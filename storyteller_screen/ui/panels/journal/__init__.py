"""The Journal dock's place in the window."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.journal.correcting import ask_correction
    from storyteller_screen.ui.panels.journal.panel import JournalPanel
    from storyteller_screen.ui.panels.journal.writing import ask_line


def install(context: WindowContext) -> None:
    context.add_panel("journal", "Journal", JournalPanel)
    context.add_command("Write in the journal…", "Play", partial(ask_line, context), keywords="note log line")
    correct = partial(ask_correction, context)
    context.add_command("Correct the last event…", "Edit", correct, keywords="mistake wrong target take back")
    context.add_link("correct", correct)
