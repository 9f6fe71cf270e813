"""The Odds dock's place in the window, and the `odds:` link."""

from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign.records import Run
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.odds.panel import OddsPanel


def install(context: WindowContext) -> None:
    context.add_panel("odds", "Odds", OddsPanel)
    context.add_link("odds", partial(_follow, context))


def _follow(context: WindowContext, run_id: str) -> None:
    procedure = context.campaign.procedure(context.campaign.need(Run, run_id).procedure)
    if not procedure.odds:
        raise Refusal(f"Dice do not decide {procedure.title}, so it has no odds.")
    panel = context.show_panel("odds")
    assert isinstance(panel, OddsPanel)
    panel.show_run(run_id)
