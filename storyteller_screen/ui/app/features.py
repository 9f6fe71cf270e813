"""Everything that the window offers. The order is that of the tabs and of the menus."""

from storyteller_screen.ui import help, players, printing
from storyteller_screen.ui.panels import (
    calendar,
    conditions,
    dice,
    encounter,
    foes,
    game_editor,
    journal,
    notes,
    odds,
    party,
    pictures,
    prepared,
    procedures,
    recap,
    reference,
    screen,
    sheet,
    tables,
    timers,
    tracks,
    transfers,
    tree,
)
from storyteller_screen.ui.shell import narration
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.wizard import docking

FEATURES = (
    screen,
    notes,
    tree,
    reference,
    tables,
    party,
    conditions,
    encounter,
    foes,
    prepared,
    journal,
    recap,
    timers,
    tracks,
    calendar,
    dice,
    procedures,
    sheet,
    odds,
    docking,
    game_editor,
    transfers,
    pictures,
    players,
    printing,
    narration,
    help,
)


def install(context: WindowContext) -> None:
    for feature in FEATURES:
        feature.install(context)
