"""The Dice dock's place in the window, and the `roll:` link."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.panels.dice.roller import Roller
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.dice.panel import DicePanel


def install(context: WindowContext) -> None:
    roller = Roller(context)
    context.add_panel("dice", "Dice", partial(DicePanel, roller=roller))
    context.add_link("roll", roller.follow)
    context.add_command("Repeat the last roll", "Play", roller.again, keywords="dice again reroll")
