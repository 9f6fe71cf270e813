"""The Procedures dock's place in the window."""

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.procedures.panel import Procedures


def install(context: WindowContext) -> None:
    context.add_panel("procedures", "Procedures", Procedures)
