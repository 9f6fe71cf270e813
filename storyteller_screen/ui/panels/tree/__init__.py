"""The campaign tree's place in the window."""

from typing import cast

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.tree.panel import TreePanel


def install(context: WindowContext) -> None:
    context.add_panel("tree", "Campaign", TreePanel)
    context.add_link("tree", lambda words: cast(TreePanel, context.show_panel("tree")).begin_filter(words))
