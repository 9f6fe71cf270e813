"""The Storyteller's own tables: the panel's commands and links."""

from typing import cast

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.tables.panel import TablesPanel


def install(context: WindowContext) -> None:
    def panel(*, focus: bool = True) -> TablesPanel:
        return cast(TablesPanel, context.show_panel("tables", focus=focus))

    context.add_panel("tables", "Tables", TablesPanel)
    context.add_link("table", lambda id_: panel().ask_typed() if id_ == "new" else panel().open_table(id_))
    context.add_link("rolltable", lambda id_: panel(focus=False).roll_table(id_))
    context.add_command("Paste a table…", "Edit", lambda: panel().paste(), keywords="random clipboard")
    context.add_command("Type a new table…", "Edit", lambda: panel().ask_typed(), keywords="random add")
    context.add_command("Import tables…", "Import", lambda: panel().ask_file(), keywords="random csv xlsx foundry")
