"""The campaign tree's place in the window."""

from typing import TYPE_CHECKING, cast

from storyteller_screen.ui.shell.window_context import Panel, WindowContext

if TYPE_CHECKING:
    from storyteller_screen.ui.panels.tree.panel import TreePanel


def install(context: WindowContext) -> None:
    context.add_panel("tree", "Campaign", _build)
    context.add_link("tree", lambda words: cast("TreePanel", context.show_panel("tree")).begin_filter(words))


def _build(context: WindowContext) -> Panel:
    from storyteller_screen.ui.panels.tree.panel import TreePanel

    return TreePanel(context)
