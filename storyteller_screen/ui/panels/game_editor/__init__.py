"""The commands for a game of the Storyteller's own."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.game_editor.game_files import ask_import
    from storyteller_screen.ui.panels.game_editor.opening import ask_new, edit, export

_WORDS = "own homebrew custom system rules"


def install(context: WindowContext) -> None:
    add = context.add_command
    add("Edit my game…", "Games", partial(edit, context, ""), keywords=f"{_WORDS} editor remove")
    add("Add a game of my own…", "Games", partial(ask_new, context), keywords=f"{_WORDS} new starter extend")
    add("Import a game…", "Import", partial(ask_import, context), keywords=f"{_WORDS} toml")
    add("Export my game…", "Export", partial(export, context), keywords=f"{_WORDS} toml share")
    context.add_link("game", partial(edit, context))
