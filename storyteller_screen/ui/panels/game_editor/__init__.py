"""The commands for a game of the Storyteller's own. The editor and the compiler's forms are loaded on first use."""

from functools import partial

from storyteller_screen.ui.shell.window_context import WindowContext

_WORDS = "own homebrew custom system rules"


def install(context: WindowContext) -> None:
    add = context.add_command
    add("Edit my game…", "Games", partial(_edit, context, ""), keywords=f"{_WORDS} editor remove")
    add("Add a game of my own…", "Games", partial(_add, context), keywords=f"{_WORDS} new starter extend")
    add("Import a game…", "Import", partial(_import, context), keywords=f"{_WORDS} toml")
    add("Export my game…", "Export", partial(_export, context), keywords=f"{_WORDS} toml share")
    context.add_link("game", partial(_edit, context))


def _edit(context: WindowContext, game_id: str) -> None:
    from storyteller_screen.ui.panels.game_editor.opening import edit

    edit(context, game_id)


def _add(context: WindowContext) -> None:
    from storyteller_screen.ui.panels.game_editor.opening import ask_new

    ask_new(context)


def _import(context: WindowContext) -> None:
    from storyteller_screen.ui.panels.game_editor.game_files import ask_import

    ask_import(context)


def _export(context: WindowContext) -> None:
    from storyteller_screen.ui.panels.game_editor.opening import export

    export(context)
