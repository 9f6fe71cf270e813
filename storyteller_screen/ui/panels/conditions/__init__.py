"""The Conditions dock's place in the window, and the ways to its dialogs."""

from functools import partial

from storyteller_screen.model.campaign.records import OwnCondition
from storyteller_screen.ui.shell.window_context import Panel, WindowContext


def install(context: WindowContext) -> None:
    context.add_panel("conditions", "Conditions", _build)
    context.add_panel("in_play", "In play", _build_in_play)
    context.docks.companions["in_play"] = "conditions"
    context.add_link("condition", partial(_pick_or_edit, context))
    context.add_link("afflict", partial(_ask_who, context))
    context.add_command("Apply a condition…", "Play", partial(pick_condition, context), keywords="status effect")
    context.add_command("Define a condition…", "Play", partial(define, context), keywords="new own custom status")


def _build(context: WindowContext) -> Panel:
    from storyteller_screen.ui.panels.conditions.panel import ConditionsPanel

    return ConditionsPanel(context)


def _build_in_play(context: WindowContext) -> Panel:
    from storyteller_screen.ui.panels.conditions.in_play import InPlayPanel

    return InPlayPanel(context)


def _ask_who(context: WindowContext, target: str) -> None:
    from storyteller_screen.ui.panels.conditions.apply import open_apply_dialog

    rulebook, _, condition = target.partition("/")
    open_apply_dialog(context, rulebook, condition)


def _pick_or_edit(context: WindowContext, id_: str) -> None:
    if id_ == "pick":
        pick_condition(context)
    else:
        define(context, context.campaign.need(OwnCondition, id_))


def define(context: WindowContext, own: OwnCondition | None = None) -> None:
    from storyteller_screen.ui.panels.conditions.form import ConditionForm

    ConditionForm(context, own)


def pick_condition(context: WindowContext) -> None:
    from storyteller_screen.ui.panels.conditions.listing import Picker

    Picker(context)
