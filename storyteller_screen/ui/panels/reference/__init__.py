"""The Reference dock's place in the window, and the `rule:` link."""

from functools import partial
from typing import TYPE_CHECKING, cast

from storyteller_screen.model import settings
from storyteller_screen.model.library import reference
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.shell.window_context import Panel, WindowContext
from storyteller_screen.ui.widgets.text import shortened

if TYPE_CHECKING:
    from storyteller_screen.ui.panels.reference.panel import Reference


def install(context: WindowContext) -> None:
    context.add_panel("reference", "Reference", _build)
    context.add_link("rule", partial(_read, context))
    context.add_link("pin", partial(settings.toggle_pin, context.campaign))


def _build(context: WindowContext) -> Panel:
    from storyteller_screen.ui.panels.reference.panel import Reference

    return Reference(context)


def _read(context: WindowContext, id_: str) -> None:
    """The focus stays where it is if that is still in sight, so that a prompt can be answered straight after."""
    if (entry := reference.entry_with_id(context.campaign, id_)) is None:
        raise Refusal(f"The reference has no entry “{shortened(id_)}”.")
    context.way_back.visit(partial(_turn_to, context, f"{entry.rulebook}.{entry.see}" if entry.see else id_))


def _turn_to(context: WindowContext, id_: str) -> None:
    before = context.docks.focused()
    panel = cast("Reference", context.show_panel("reference", focus=False))
    panel.go_to(id_)
    if before and not before.in_front:
        panel.setFocus()
    else:
        context.way_back.beside = context.docks.all["reference"]
