"""Prepared encounters and the party's treasure: their links and commands. Both are read on their cards."""

from collections.abc import Callable
from functools import partial

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.records import Line, Treasure
from storyteller_screen.ui.panels.prepared.chances import WantedChances
from storyteller_screen.ui.shell.window_context import WindowContext

with on_first_use():
    from storyteller_screen.ui.panels.prepared.actions import begin, fight, make_foe, open_prepared
    from storyteller_screen.ui.panels.prepared.editor import edit
    from storyteller_screen.ui.panels.prepared.loot import ask_to_add, ask_to_take, offer_moves


def install(context: WindowContext) -> None:
    WantedChances(context)
    context.changed.connect(partial(_ask_if_found, context))
    links: dict[str, Callable[[WindowContext, str], object]] = {
        "prepared": open_prepared,
        "editprepared": edit,
        "begin": begin,
        "fight": fight,
        "makefoe": make_foe,
        "treasure": lambda context, _: context.open("read:treasure:"),
        "loot": lambda context, new: ask_to_add(context) if new else ask_to_take(context),
        "item": offer_moves,
    }
    for scheme, follow in links.items():
        context.add_link(scheme, partial(follow, context))
    context.add_command("Prepare an encounter…", "Edit", partial(edit, context, ""), keywords="new fight foes ambush")
    context.add_command(
        "Begin a prepared encounter…", "Play", partial(begin, context, ""), keywords="reinforcements fight"
    )
    context.add_command(
        "Party treasure", "Play", partial(context.open, "treasure:"), keywords="loot items money inventory"
    )


def _ask_if_found(context: WindowContext, changed: Changed) -> None:
    """An undo or a redo writes no new line, and so asks nothing."""
    if changed.new(Line) and any(item.offered for item in changed.new(Treasure)):
        ask_to_take(context)
