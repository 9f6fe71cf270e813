"""The Encounter dock's place in the window."""

from functools import partial
from typing import cast

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.encounter.actions import add_party, ask_to_end, next_turn, roll_initiative
    from storyteller_screen.ui.panels.encounter.panel import EncounterPanel


def install(context: WindowContext) -> None:
    context.add_panel("encounter", "Encounter", EncounterPanel)
    context.add_link("attack", partial(_go_to_attack, context))
    context.add_command("Next turn", "Play", partial(next_turn, context), keywords="start fight round")
    context.add_command("Add the party to the encounter", "Play", partial(add_party, context), keywords="fight combat")
    context.add_command("Roll initiative", "Play", partial(roll_initiative, context), keywords="turn order")
    context.add_command("End the encounter…", "Play", partial(ask_to_end, context), keywords="fight combat over")
    context.add_command("Area effect…", "Play", partial(_go_to_attack, context, "area"), keywords="blast save damage")


def _go_to_attack(context: WindowContext, kind: str) -> None:
    box = cast(EncounterPanel, context.show_panel("encounter")).box
    if kind == "area":
        box.picking.type_area()
    elif kind == "again":
        box.picking.attack_again()
    box.take_focus()
