"""The Foes dock's place in the window."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.foes.form import FoeForm
    from storyteller_screen.ui.panels.foes.panel import FoesPanel


def install(context: WindowContext) -> None:
    context.add_panel("foes", "Foes", FoesPanel)
    context.add_command("Make a foe…", "Play", partial(FoeForm, context), keywords="new add monster npc enemy")
