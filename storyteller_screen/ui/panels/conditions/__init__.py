"""The Conditions dock's place in the window, and the ways to its dialogs."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign.records import OwnCondition
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.conditions.apply import open_apply_dialog
    from storyteller_screen.ui.panels.conditions.form import ConditionForm
    from storyteller_screen.ui.panels.conditions.in_play import InPlayPanel
    from storyteller_screen.ui.panels.conditions.listing import Picker
    from storyteller_screen.ui.panels.conditions.panel import ConditionsPanel


def install(context: WindowContext) -> None:
    context.add_panel("conditions", "Conditions", ConditionsPanel)
    context.add_panel("in_play", "In play", InPlayPanel)
    context.docks.companions["in_play"] = "conditions"
    context.add_link("condition", partial(_pick_or_edit, context))
    context.add_link("afflict", partial(_ask_who, context))
    context.add_command("Apply a condition…", "Play", partial(Picker, context), keywords="status effect")
    context.add_command(
        "Define a condition…", "Play", partial(ConditionForm, context, None), keywords="new own custom status"
    )


def _ask_who(context: WindowContext, target: str) -> None:
    rulebook, _, condition = target.partition("/")
    open_apply_dialog(context, rulebook, condition)


def _pick_or_edit(context: WindowContext, id_: str) -> None:
    if id_ == "pick":
        Picker(context)
    else:
        ConditionForm(context, context.campaign.need(OwnCondition, id_))
