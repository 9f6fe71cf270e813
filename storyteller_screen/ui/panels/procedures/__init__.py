"""The Procedures dock's place in the window."""

from storyteller_screen.ui.shell.window_context import Panel, WindowContext


def install(context: WindowContext) -> None:
    context.add_panel("procedures", "Procedures", _build)


def _build(context: WindowContext) -> Panel:
    from storyteller_screen.ui.panels.procedures.panel import Procedures

    return Procedures(context)
