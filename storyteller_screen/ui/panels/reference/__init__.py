"""The Reference dock's place in the window, and the `rule:` link."""

from functools import partial
from typing import cast

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.library import reference
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.text import shortened

with on_first_use():
    from storyteller_screen.model.settings import toggle_pin
    from storyteller_screen.ui.panels.reference.panel import Reference


def install(context: WindowContext) -> None:
    context.add_panel("reference", "Reference", Reference)
    context.add_link("rule", partial(_read, context))
    context.add_link("pin", partial(toggle_pin, context.campaign))


def _read(context: WindowContext, id_: str) -> None:
    """The focus stays where it is if that is still in sight, so that a prompt can be answered straight after."""
    if (entry := reference.entry_with_id(context.campaign, id_)) is None:
        raise Refusal(f"The reference has no entry “{shortened(id_)}”.")
    context.way_back.visit(partial(_turn_to, context, f"{entry.rulebook}.{entry.see}" if entry.see else id_))


def _turn_to(context: WindowContext, id_: str) -> None:
    before = context.docks.focused()
    panel = cast(Reference, context.show_panel("reference", focus=False))
    panel.go_to(id_)
    if before and not before.in_front:
        panel.setFocus()
    else:
        context.way_back.beside = context.docks.all["reference"]
