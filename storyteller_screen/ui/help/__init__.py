"""The Help window's place in the menu."""

from functools import partial

from storyteller_screen.ui.shell.window_context import WindowContext


def install(context: WindowContext) -> None:
    context.add_command("Help", "Help", partial(_open, context, ""), keywords="shortcuts keys keyboard")
    context.add_command("The manual", "Help", partial(_open, context, "playing.md"), keywords="help guide how")
    context.add_command("Change keys…", "Help", partial(_change_keys, context), keywords="shortcuts keyboard rebind")
    context.add_link("help", partial(_open, context))


def _open(context: WindowContext, target: str) -> None:
    from storyteller_screen.ui.help.window import HelpWindow  # slow to import, so not before the first paint

    HelpWindow(context, target)


def _change_keys(context: WindowContext) -> None:
    from storyteller_screen.ui.help.change_keys import KeysDialog

    KeysDialog(context)
