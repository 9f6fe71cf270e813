"""The Help window's place in the menu."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.help.change_keys import KeysDialog
    from storyteller_screen.ui.help.window import HelpWindow


def install(context: WindowContext) -> None:
    context.add_command("Help", "Help", partial(HelpWindow, context, ""), keywords="shortcuts keys keyboard")
    context.add_command("The manual", "Help", partial(HelpWindow, context, "playing.md"), keywords="help guide how")
    context.add_command("Change keys…", "Help", partial(KeysDialog, context), keywords="shortcuts keyboard rebind")
    context.add_link("help", partial(HelpWindow, context))
